//! Starts the specials that need no trigger, once a level's things are in place.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use smelt_units::{LineId, SectorId};
use smelt_wad::Face;

use super::{
    LineType, SpecialId,
    forces::Flow,
    interpolation::Motions,
    line_type::{Passive, Plane},
    movers::Movers,
};
use crate::{World, world::Thinker};

/// The properties that Boom's and MBF's transfer lines give a sector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transfers {
    /// The sector whose floor and ceiling are drawn as surfaces within this one, as for deep water.
    #[doc(alias = "heightsec")]
    pub heights: Option<SectorId>,
    /// The sector whose light the floor has.
    pub floor_light: Option<SectorId>,
    /// The sector whose light the ceiling has.
    pub ceiling_light: Option<SectorId>,
    /// The sky that the sector has in place of the level's.
    pub sky: Option<SkyTransfer>,
}

/// A sky that is the upper texture on the front of a line, moved by that side's offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SkyTransfer {
    /// The line that supplies the texture.
    pub line: LineId,
    /// True for type 272, which draws the texture the same way round as the level's sky. Type 271 mirrors it.
    pub flipped: bool,
}

impl Transfers {
    pub(super) fn are_valid_for(&self, world: &World) -> bool {
        [self.heights, self.floor_light, self.ceiling_light]
            .into_iter()
            .flatten()
            .all(|id| world.sectors.has(id))
            && self.sky.is_none_or(|sky| world.lines.has(sky.line))
    }
}

impl World {
    #[doc(alias = "P_SpawnSpecials")]
    pub(crate) fn spawn_specials(&mut self) {
        self.specials.movers = Movers::new(self.sectors.len());
        self.specials.motions = Motions::new(self.sectors.len(), self.sides.len());
        for sector in self.sectors.ids() {
            self.spawn_sector_special(sector);
        }
        // If a sector has several pusher things, the newest is used.
        let sources = self.point_sources().collect();
        for line in self.lines.ids() {
            let Some(line_type) = LineType::of(self.lines[line].special) else { continue };
            let Some(passive) = line_type.passive() else { continue };
            let exists = self.compat.specials.boom_lines || !line_type.needs_boom();
            if exists && !line_type.is_too_new_for(&self.compat) {
                self.spawn_passive(line, passive, &sources);
            }
        }
        self.thinkers.push(Thinker::Special(SpecialId::Passives));
    }

    fn spawn_passive(&mut self, line: LineId, passive: Passive, sources: &HashMap<SectorId, Flow>) {
        let front = Some(self.level.lines[line].front);
        match passive {
            Passive::Scroll(what, drive) => self.add_scrollers(line, what, drive),
            Passive::Friction => self.add_friction(line),
            Passive::Wind => self.add_pushers(line, |_| Some(Flow::Wind)),
            Passive::Current => self.add_pushers(line, |_| Some(Flow::Current)),
            Passive::PointPusher => self.add_pushers(line, |sector| sources.get(&sector).copied()),
            Passive::TransferHeights => self.transfer(line, |to| to.heights = front),
            Passive::TransferLight(Plane::Floor) => self.transfer(line, |to| to.floor_light = front),
            Passive::TransferLight(Plane::Ceiling) => self.transfer(line, |to| to.ceiling_light = front),
            Passive::TransferSky { flipped } => {
                self.transfer(line, |to| to.sky = Some(SkyTransfer { line, flipped }));
            }
            Passive::PlaceFlats { planes, shifts, turns } => self.place_flats(line, planes, shifts, turns),
            Passive::Tint => self.tint(line, Face::Front),
            Passive::Translucent => {}
        }
    }

    fn transfer(&mut self, line: LineId, set: impl Fn(&mut Transfers)) {
        for &sector in self.level.specials.sectors_tagged(self.level.lines[line].tag) {
            set(&mut self.sectors[sector].transfers);
        }
    }
}
