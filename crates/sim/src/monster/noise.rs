//! The noise of a weapon floods through every open sector, and wakes the monsters there.

use smelt_units::{IdVec, SectorId};
use smelt_wad::LineFlags;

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
    /// The sectors being flooded, each with the next of its lines to try.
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
            let Some(&id) = self.level.lines_of(*sector).get(*next) else {
                self.noise.route.pop();
                continue;
            };
            *next += 1;
            let line = &self.level.lines[id];
            let Some(back) = line.back.filter(|_| line.has(LineFlags::TWO_SIDED)) else { continue };
            let beyond = if line.front == *sector { back } else { line.front };
            let passed = match (line.has(LineFlags::BLOCK_SOUND), *loudness) {
                (false, loudness) => loudness,
                (true, Loudness::Full) => Loudness::Muffled,
                (true, _) => Loudness::Silent,
            };
            if self.opening(id).is_some_and(|gap| gap.height().is_positive()) {
                self.hear(beyond, passed, culprit);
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
