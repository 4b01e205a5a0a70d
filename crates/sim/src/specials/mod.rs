//! Line and sector types: everything by which a map moves, lights, scrolls, hurts and ends itself.
//!
//! [`line_type`] says what a number means, [`activation`] decides whether a line goes off, and the
//! other modules carry out one family of actions each.

mod activation;
mod animations;
mod forces;
mod lights;
mod line_type;
mod locks;
mod map_specials;
mod motion;
mod movers;
mod neighbours;
mod schema;
mod scrollers;
mod sector_kind;
mod setup;
mod switches;
mod tables;
mod teleport;

pub(crate) use activation::BossEffect;
pub use animations::{Animation, AnimationFault, Animations, Frames};
pub(crate) use line_type::Direction;
pub use line_type::{CeilingAdvice, LineType, Purpose, Target};
pub use locks::KeyColour;
pub use map_specials::{Colormaps, MapSpecials, Translucency, names_colormap, names_tranmap};
pub use sector_kind::{Secret, SectorKind};
use serde::{Deserialize, Serialize};
pub use setup::{SkyTransfer, Transfers};
use smelt_units::IdVec;
pub use tables::SpecialTables;

use self::{
    forces::{FrictionZone, Pusher},
    lights::{Light, LightId},
    motion::{Motions, Surface},
    movers::{MoverId, Movers},
    scrollers::Scroller,
    switches::Button,
};
pub use crate::rules::SpecialRules;
use crate::{World, world::Thinker};

/// What ties a line to the sectors or lines that it acts on.
type Tag = i16;

/// The state of a level's specials.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Specials {
    movers: Movers,
    lights: IdVec<LightId, Light>,
    scrollers: Vec<Scroller>,
    friction_zones: Vec<FrictionZone>,
    pushers: Vec<Pusher>,
    buttons: Vec<Button>,
    motions: Motions,
    /// The pictures that a controlled scroller moved in the latest tic.
    pushed_pictures: Vec<Surface>,
}

/// A special's entry in the thinking order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SpecialId {
    Mover(MoverId),
    Light(LightId),
    /// All scrollers, friction zones and pushers. They are made together and never end, so nothing
    /// can come between them in the order.
    Passives,
}

impl Specials {
    /// Whether no floor or ceiling is moving, or waiting to.
    pub(crate) fn all_planes_rest(&self) -> bool {
        self.movers.are_all_done()
    }

    /// Whether every id in a deserialised state names something in `world`.
    pub(crate) fn fits(&self, world: &World) -> bool {
        let thinker_fits = |thinker: &Thinker| match *thinker {
            Thinker::Special(SpecialId::Mover(mover)) => self.movers.has(mover),
            Thinker::Special(SpecialId::Light(light)) => self.lights.has(light),
            _ => true,
        };
        let mut sectors = (self.lights.iter().map(|light| light.sector))
            .chain(self.friction_zones.iter().map(|zone| zone.sector))
            .chain(self.pushers.iter().map(|pusher| pusher.sector));
        sectors.all(|sector| world.sectors.has(sector))
            && world.thinkers.iter().all(thinker_fits)
            && world.sectors.iter().all(|sector| sector.transfers.fit(world))
            && self.movers.fit(world)
            && self.motions.fit(world)
            && self.scrollers.iter().all(|scroller| scroller.fits(world))
            && self.pushed_pictures.iter().all(|surface| surface.fits(world))
            && self.buttons.iter().all(|button| button.fits(world))
    }
}

impl World {
    /// Gives a special its tic. Returns whether it lives on.
    #[inline]
    pub(crate) fn run_special(&mut self, id: SpecialId) -> bool {
        match id {
            SpecialId::Mover(mover) => return self.run_mover(mover),
            SpecialId::Light(light) => self.run_light(light),
            SpecialId::Passives => {
                self.run_scrollers();
                self.run_friction_zones();
                self.run_pushers();
            }
        }
        true
    }

    /// What is left to do once everything has thought.
    #[doc(alias = "P_UpdateSpecials")]
    pub(crate) fn update_specials(&mut self) {
        self.release_buttons();
    }
}
