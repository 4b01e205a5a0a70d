//! The noise of a weapon floods through every open sector, and wakes the monsters there.

use smelt_units::{IdVec, SectorId};

use crate::{ThingId, World};

/// How loud a noise is when it arrives. It passes one line that blocks sound, but not a second.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Loudness {
    #[default]
    Silent,
    Muffled,
    Full,
}

/// Working space for the flood.
#[derive(Clone, Default)]
pub(crate) struct Noise {
    loudness: IdVec<SectorId, Loudness>,
    /// The sectors being flooded, each with the next of its passages to try.
    route: Vec<(SectorId, usize, Loudness)>,
}

impl World {
    /// Makes every sector in earshot of `emitter` hear `culprit`.
    #[doc(alias = "P_NoiseAlert")]
    pub(crate) fn raise_alarm(&mut self, culprit: ThingId, emitter: ThingId) {
        if self.is_unnoticeable(culprit) {
            return;
        }
        self.marks.begin_search();
        self.noise.loudness.fill(Loudness::Silent);
        self.noise.loudness.resize(self.sectors.len(), Loudness::Silent);
        self.hear(self.things[emitter].sector, Loudness::Full, culprit);

        // Depth first, as the original's recursion is, so that the same gap is looked at last.
        while let Some((sector, next, loudness)) = self.noise.route.last_mut() {
            let Some(&passage) = self.level.passages.from[*sector].get(*next) else {
                self.noise.route.pop();
                continue;
            };
            *next += 1;
            let passed = match (passage.blocks_sound, *loudness) {
                (false, loudness) => loudness,
                (true, Loudness::Full) => Loudness::Muffled,
                (true, _) => Loudness::Silent,
            };
            let is_of_use =
                passed > self.noise.loudness[passage.beyond] || self.level.passages.last_gap_matters;
            if is_of_use && self.opening(passage.line).is_some_and(|gap| gap.height().is_positive()) {
                self.hear(passage.beyond, passed, culprit);
            }
        }
    }

    #[inline]
    fn hear(&mut self, sector: SectorId, loudness: Loudness, culprit: ThingId) {
        if loudness > self.noise.loudness[sector] {
            self.noise.loudness[sector] = loudness;
            self.sectors[sector].heard = Some(culprit);
            self.noise.route.push((sector, 0, loudness));
        }
    }

    #[inline]
    pub(super) fn is_unnoticeable(&self, id: ThingId) -> bool {
        self.things[id].player.is_some_and(|player| self.players[player].cheats.no_target)
    }
}
