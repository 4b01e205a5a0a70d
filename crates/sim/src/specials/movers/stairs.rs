//! Stairs: a chain of floors. Each step is the back sector of a line whose front is the step before.

use serde::{Deserialize, Serialize};
use smelt_units::{Fixed, SectorId};

use super::{
    Motion, Movers,
    floor::Floor,
    plane::{Force, PlaneMove},
};
use crate::{
    World,
    specials::line_type::{Plane, StairsAction},
};

/// A sector's link in a flight of generalized stairs, which cannot restart until every step has arrived.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[doc(alias = "stairlock")]
pub(super) struct Step {
    pub first: SectorId,
    pub next: Option<SectorId>,
    pub(super) built: bool,
}

impl Movers {
    /// Records that a sector's floor has arrived, and unlocks its flight if it was the last step to do so.
    pub(super) fn finish_step(&mut self, sector: SectorId) {
        let Some(step) = &mut self.active[sector].step else { return };
        step.built = true;
        let mut cursor = Some(step.first);
        let step_at = |sector: Option<SectorId>| self.active[sector?].step;
        let flight = std::iter::successors(step_at(cursor), |step| step_at(step.next));
        // The limit only matters for a damaged save, whose flight could be a loop.
        if flight.take(self.active.len()).all(|step| step.built) {
            while let Some(step) = cursor.and_then(|sector| self.active[sector].step.take()) {
                cursor = step.next;
            }
        }
    }
}

impl World {
    /// Builds a flight from each of `sectors`, which are in order.
    #[doc(alias = "EV_BuildStairs", alias = "EV_DoGenStairs")]
    pub(in crate::specials) fn start_stairs(&mut self, sectors: &[SectorId], action: StairsAction) -> bool {
        let rules = self.compat.specials;
        let from_last_step = rules.stairs_search_from_last_step && !action.generalized;
        let (mut started, mut rest) = (false, sectors);
        while let Some(&first) = rest.first() {
            let mut last = first;
            if self.can_be_step(first, action) {
                last = self.build_flight(first, action);
                started = true;
            }
            rest = if !from_last_step {
                &rest[1..]
            } else if rules.stairs_search_by_tag_chain && !self.share_tag_chain(first, last) {
                &[]
            } else {
                &sectors[sectors.partition_point(|&sector| sector <= last)..]
            };
        }
        started
    }

    /// Whether a search for one sector's tag can go on from the other.
    fn share_tag_chain(&self, one: SectorId, other: SectorId) -> bool {
        let bucket = |sector| self.sector_tag(sector) as u32 % self.sectors.len() as u32;
        self.sector_tag(one) == self.sector_tag(other)
            || (self.compat.specials.tag_chains_are_shared && bucket(one) == bucket(other))
    }

    fn can_be_step(&self, sector: SectorId, action: StairsAction) -> bool {
        let locked = action.generalized && self.specials.movers.active[sector].step.is_some();
        self.is_idle(sector, Plane::Floor) && !locked
    }

    /// Starts every step of one flight, and returns the last step.
    fn build_flight(&mut self, first: SectorId, action: StairsAction) -> SectorId {
        let StairsAction { direction, speed, generalized, .. } = action;
        let always_hurts = self.compat.specials.stairs_always_hurt;
        let force = if always_hurts { Force::HurtsButStops } else { Force::crushing_if(action.crush) };
        let mut sector = first;
        let mut target = self.height(first, Plane::Floor) + direction.signed(action.step);
        loop {
            let movement = PlaneMove { direction, speed, target, force };
            self.add_mover(sector, Motion::Floor(Floor { movement, on_arrival: None }));
            let next = self.next_step(sector, action);
            if generalized {
                let next = next.map(|(next, _)| next);
                self.specials.movers.active[sector].step = Some(Step { first, next, built: false });
            }
            let Some((next, rise)) = next else { return sector };
            sector = next;
            target += direction.signed(rise);
        }
    }

    /// The step after `sector`, and how much further than `sector` it moves.
    fn next_step(&self, sector: SectorId, action: StairsAction) -> Option<(SectorId, Fixed)> {
        let rules = &self.compat.specials;
        let busy_steps_count =
            if action.generalized { rules.busy_generalized_steps_count } else { rules.busy_steps_count };
        let flat_of = |sector: SectorId| self.flat_in_play(self.sectors[sector].floor_flat);
        let (passed_over, next) = (self.level.lines_of(sector).iter())
            .filter(|&&line| action.generalized || self.is_flagged_two_sided(line))
            .map(|&line| &self.level.lines[line])
            .filter_map(|line| line.back.filter(|_| line.front == sector))
            .filter(|&back| action.any_flat || flat_of(back) == flat_of(sector))
            .enumerate()
            .find(|&(_, back)| self.can_be_step(back, action))?;
        Some((next, action.step * if busy_steps_count { passed_over as i32 + 1 } else { 1 }))
    }
}
