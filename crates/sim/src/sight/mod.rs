//! Whether one thing can see another.

mod doom_1_2;
mod sight_line;
mod walls;

use smelt_units::{Angle, Fixed};

use crate::{Thing, ThingId, World};
use sight_line::SightLine;

pub(crate) use walls::{Blocker, Walls};

/// A sector's floor and ceiling heights.
type Planes = (Fixed, Fixed);

/// The part of a target that is still in view (`topslope` and `bottomslope`). Both are heights above the
/// looker's eye, at the target's distance.
#[derive(Clone, Copy)]
struct SightWindow {
    eye: Fixed,
    top: Fixed,
    bottom: Fixed,
}

impl SightWindow {
    #[inline]
    fn new(looker: &Thing, target: &Thing) -> Self {
        let eye = looker.top() - (looker.height >> 2);
        Self { eye, top: target.top() - eye, bottom: target.z - eye }
    }

    /// Narrows the window to the opening between two sectors, at `fraction` of the way to the target. Returns
    /// whether any of the target is still in view.
    #[inline]
    fn narrow(&mut self, front: Planes, back: Planes, fraction: Fixed) -> bool {
        if front.0 != back.0 {
            self.bottom = self.bottom.max((front.0.max(back.0) - self.eye) / fraction);
        }
        if front.1 != back.1 {
            self.top = self.top.min((front.1.min(back.1) - self.eye) / fraction);
        }
        self.top > self.bottom
    }
}

impl World {
    /// Whether a straight line runs from one thing's eyes to any part of another.
    #[inline]
    #[doc(alias = "P_CheckSight")]
    pub(crate) fn can_see(&mut self, looker: ThingId, target: ThingId) -> bool {
        !self.level.rejects(self.things[looker].sector, self.things[target].sector)
            && self.has_clear_line(looker, target)
    }

    #[inline(never)]
    fn has_clear_line(&mut self, looker_id: ThingId, target_id: ThingId) -> bool {
        if self.compat.sight_by_blockmap {
            return self.has_clear_line_by_blockmap(looker_id, target_id);
        }
        let (looker, target) = (&self.things[looker_id], &self.things[target_id]);
        if self.is_hidden_by_fake_plane(looker, target) || self.is_hidden_by_fake_plane(target, looker) {
            return false;
        }
        if self.compat.sight_within_subsector && looker.subsector == target.subsector {
            return true;
        }

        let walls = &self.level.walls;
        let mut sight_line = SightLine::new(walls, &self.sectors, &self.compat, looker, target);
        if self.probe.interrupted {
            self.marks.begin_search();
            return sight_line.search_and_mark(walls.root, &mut self.marks);
        }
        let Some(blocker) = sight_line.find_blocker(looker.blocker) else { return true };
        self.things[looker_id].blocker = Some(blocker);
        false
    }

    /// Whether a fake floor or ceiling (line type 242) in the first thing's sector lies between the two
    /// things.
    #[inline]
    fn is_hidden_by_fake_plane(&self, inside: &Thing, other: &Thing) -> bool {
        let Some(control) = self.sectors[inside.sector].transfers.heights else { return false };
        let (surface, ceiling) = (self.sectors[control].floor_height, self.sectors[control].ceiling_height);
        // Boom uses the first thing's height in both tests, where the second test should use the other's.
        (inside.top() <= surface && other.z >= surface)
            || (inside.z >= ceiling && other.z + inside.height <= ceiling)
    }

    /// Whether a target is within a field of view. A width of zero means all round.
    #[doc(alias = "P_CheckFov")]
    pub(crate) fn is_in_view(&self, looker: ThingId, target: ThingId, width: Angle) -> bool {
        let (looker, half) = (&self.things[looker], Angle(width.0 / 2));
        width == Angle::ZERO || looker.angle_to(&self.things[target]) - (looker.angle - half) <= half + half
    }
}
