//! Line and sector types: doors, lifts, lights, scrollers, damaging floors, teleports and exits.
//!
//! `line_type` says what a type's number means, `activation` decides whether a line is activated, and each of
//! the other modules carries out one family of actions.

mod activation;
mod animations;
mod forces;
mod interpolation;
mod lights;
mod line_type;
mod locks;
mod looks;
mod map_specials;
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
pub use looks::{Look, SongChange};
pub use map_specials::{Colormaps, MapSpecials, Translucency, names_colormap, names_tranmap};
pub use sector_kind::{Secret, SectorKind};
use serde::{Deserialize, Serialize};
pub use setup::{SkyTransfer, Transfers};
use smelt_units::IdVec;
pub use tables::SpecialTables;

use self::{
    forces::{FrictionZone, Pusher},
    interpolation::{Motions, Surface},
    lights::{Light, LightId},
    looks::Looks,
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
    /// The surfaces that a displacement or accelerating scroller moved in the latest tic.
    scrolled_surfaces: Vec<Surface>,
    looks: Looks,
    /// Whether the exit that was taken sends the players on with a pistol.
    pub(crate) resets_inventory: bool,
}

/// A special's entry in the thinking order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SpecialId {
    Mover(MoverId),
    Light(LightId),
    /// All scrollers, friction zones and pushers. They are spawned together and never end, so they can share
    /// one place in the thinking order.
    Passives,
}

impl Specials {
    /// Whether no floor or ceiling is moving, or waiting to.
    pub(crate) fn all_planes_rest(&self) -> bool {
        self.movers.are_all_done()
    }

    /// Whether every id in a deserialised state names something in `world`.
    pub(crate) fn is_valid_for(&self, world: &World) -> bool {
        let thinker_is_valid = |thinker: &Thinker| match *thinker {
            Thinker::Special(SpecialId::Mover(mover)) => self.movers.has(mover),
            Thinker::Special(SpecialId::Light(light)) => self.lights.has(light),
            _ => true,
        };
        let mut sectors = (self.lights.iter().map(|light| light.sector))
            .chain(self.friction_zones.iter().map(|zone| zone.sector))
            .chain(self.pushers.iter().map(|pusher| pusher.sector));
        sectors.all(|sector| world.sectors.has(sector))
            && world.thinkers.iter().all(thinker_is_valid)
            && world.sectors.iter().all(|sector| sector.transfers.are_valid_for(world))
            && self.movers.are_valid_for(world)
            && self.motions.are_valid_for(world)
            && self.scrollers.iter().all(|scroller| scroller.is_valid_for(world))
            && self.scrolled_surfaces.iter().all(|surface| surface.is_valid_for(world))
            && self.buttons.iter().all(|button| button.is_valid_for(world))
    }
}

impl World {
    /// Runs one tic of a special, and returns false once it has finished.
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

    /// The specials' work at the end of a tic, after every thinker has run.
    #[doc(alias = "P_UpdateSpecials")]
    pub(crate) fn update_specials(&mut self) {
        self.release_buttons();
    }
}
