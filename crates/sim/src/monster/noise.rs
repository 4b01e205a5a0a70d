//! The noise of a weapon spreads through open sectors, and wakes the monsters in them.

use smelt_units::{IdVec, SectorId};

use crate::{ThingId, World};

/// How loud a noise is in a sector. Noise passes one sound-blocking line, but not a second.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Loudness {
    #[default]
    Silent,
    Muffled,
    Full,
}

/// Scratch space for spreading a noise.
#[derive(Clone, Default)]
pub(crate) struct Noise {
    loudness: IdVec<SectorId, Loudness>,
    /// The stack of sectors being visited, each with the next of its passages to try.
    stack: Vec<(SectorId, usize, Loudness)>,
}

impl World {
    /// Makes `target` the sound target of every sector that a noise from `emitter` reaches.
    #[doc(alias = "P_NoiseAlert")]
    pub(crate) fn noise_alert(&mut self, target: ThingId, emitter: ThingId) {
        if self.has_notarget(target) {
            return;
        }
        self.marks.begin_search();
        self.noise.loudness.fill(Loudness::Silent);
        self.noise.loudness.resize(self.sectors.len(), Loudness::Silent);
        self.reach_sector(self.things[emitter].sector, Loudness::Full, target);

        // The search is depth first, like the original's recursion, so that it leaves the same last opening
        // behind.
        while let Some((sector, next, loudness)) = self.noise.stack.last_mut() {
            let Some(&passage) = self.level.passages.from[*sector].get(*next) else {
                self.noise.stack.pop();
                continue;
            };
            *next += 1;
            let passed = match (passage.blocks_sound, *loudness) {
                (false, loudness) => loudness,
                (true, Loudness::Full) => Loudness::Muffled,
                (true, _) => Loudness::Silent,
            };
            let is_of_use =
                passed > self.noise.loudness[passage.beyond] || self.level.passages.last_opening_matters;
            if is_of_use && self.opening(passage.line).is_some_and(|opening| opening.height().is_positive()) {
                self.reach_sector(passage.beyond, passed, target);
            }
        }
    }

    #[inline]
    fn reach_sector(&mut self, sector: SectorId, loudness: Loudness, target: ThingId) {
        if loudness > self.noise.loudness[sector] {
            self.noise.loudness[sector] = loudness;
            self.sectors[sector].sound_target = Some(target);
            self.noise.stack.push((sector, 0, loudness));
        }
    }

    #[inline]
    pub(super) fn has_notarget(&self, id: ThingId) -> bool {
        self.things[id].player.is_some_and(|player| self.players[player].cheats.no_target)
    }
}
