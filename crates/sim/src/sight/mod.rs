//! Whether one thing can see another.

mod early;
mod gaze;
mod walls;

use smelt_units::{Angle, Fixed};

use crate::{Thing, ThingId, World};
use gaze::Gaze;

pub(crate) use walls::{Blocker, Walls};

/// A sector's floor and ceiling.
type Planes = (Fixed, Fixed);

/// The part of a target that is still in view, as heights above the looker's eye at the target's distance.
#[derive(Clone, Copy)]
struct Window {
    eye: Fixed,
    top: Fixed,
    bottom: Fixed,
}

impl Window {
    #[inline]
    fn new(looker: &Thing, target: &Thing) -> Self {
        let eye = looker.top() - (looker.height >> 2);
        Self { eye, top: target.top() - eye, bottom: target.z - eye }
    }

    /// Looks through the gap between two sectors, that far along. Says whether anything is left in view.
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

    fn has_clear_line(&mut self, looker_id: ThingId, target_id: ThingId) -> bool {
        if self.compat.sight_by_blockmap {
            return self.has_clear_line_by_blockmap(looker_id, target_id);
        }
        let (looker, target) = (&self.things[looker_id], &self.things[target_id]);
        if self.is_screened(looker, target) || self.is_screened(target, looker) {
            return false;
        }
        if self.compat.sight_within_subsector && looker.subsector == target.subsector {
            return true;
        }

        let walls = &self.level.walls;
        let mut gaze = Gaze::new(walls, &self.sectors, &self.compat, looker, target);
        if self.probe.interrupted {
            self.marks.begin_search();
            return gaze.search_and_mark(walls.root, &mut self.marks);
        }
        let Some(blocker) = gaze.find_blocker(looker.blocker) else { return true };
        self.things[looker_id].blocker = Some(blocker);
        false
    }

    /// Whether the water surface or false ceiling of one thing's sector lies between it and the other.
    #[inline]
    fn is_screened(&self, inside: &Thing, other: &Thing) -> bool {
        let Some(control) = self.sectors[inside.sector].transfers.heights else { return false };
        let (surface, ceiling) = (self.sectors[control].floor_height, self.sectors[control].ceiling_height);
        // Boom takes the first thing's height for both.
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
