//! A shortcut that finds which of a monster's eight steps are blocked by other things.
//!
//! A monster in a crowd tries up to ten steps in a tic, and the original searches the blockmap for each.
//! Bumping into an ordinary thing has no side effect, so the order does not matter, and one search can answer
//! for all eight directions.

use smelt_defs::ThingFlags;
use smelt_units::{BoundingBox, Fixed};

use super::Direction;
use crate::{ThingId, World, movement::StepCheck, space::MAX_RADIUS};

/// A thing with any of these flags hurts, picks up or passes through what it meets, so the shortcut does not
/// apply.
const UNUSUAL: ThingFlags = ThingFlags::MISSILE
    .union(ThingFlags::SKULL_FLY)
    .union(ThingFlags::BOUNCES)
    .union(ThingFlags::PICKUP)
    .union(ThingFlags::NO_CLIP);
/// The shortcut applies only to radii and speeds below this, whose sums cannot overflow.
const MAX_SIZE: u32 = 256;
/// Nor does it apply with this many things near, which only a pile of monsters has.
const MAX_NEAR: usize = 16;

/// Whether a step is blocked, for each of the eight directions.
type Blocked = [bool; Direction::COMPASS.len()];

/// The result of the latest search, which is reused until anything in the blockmap changes.
#[derive(Clone, Default)]
pub(crate) struct BlockedSteps {
    /// What the search was for: the monster, its speed, and the revision of the blockmap.
    subject: Option<(ThingId, i32, u64)>,
    blocked: Option<Blocked>,
}

impl World {
    #[inline]
    pub(super) fn check_step_for_things(&mut self, id: ThingId, speed: i32) -> StepCheck {
        if !self.nesting.is_outermost() {
            return StepCheck::Unknown;
        }
        let subject = Some((id, speed, self.blockmap.revision()));
        if self.blocked_steps.subject != subject {
            self.blocked_steps = BlockedSteps { subject, blocked: self.blocked_directions(id, speed) };
        }
        let direction = self.things[id].direction as usize;
        match self.blocked_steps.blocked.as_ref().and_then(|blocked| blocked.get(direction)) {
            Some(true) => StepCheck::Blocked,
            Some(false) => StepCheck::Clear,
            None => StepCheck::Unknown,
        }
    }

    /// Which steps are blocked. It is `None` if the monster or a thing near it needs the full movement test.
    fn blocked_directions(&self, id: ThingId, speed: i32) -> Option<Blocked> {
        let (monster, grid) = (&self.things[id], &self.blockmap.grid);
        let (centre, reach) = (monster.position, monster.radius + Fixed::from_int(speed));
        let cells = grid.cells_over(&BoundingBox::around(centre, reach + MAX_RADIUS));
        let is_small = |size: i32| (size as u32) < MAX_SIZE;
        let is_ordinary = monster.flags & (UNUSUAL | ThingFlags::SOLID) == ThingFlags::SOLID
            && is_small(speed)
            && is_small(monster.radius.to_int())
            && !cells.is_empty();
        if !is_ordinary {
            return None;
        }

        // Which things are near is too random for a branch. Each is written down, and only those are counted.
        let (mut near, mut count) = ([None; MAX_NEAR], 0);
        cells.all(|cell| {
            for other in self.blockmap.entries(cell) {
                near[count % MAX_NEAR] = Some((other, cell));
                let may_block = (other.id != id) & other.has(ThingFlags::SOLID | ThingFlags::TOUCHY);
                count += usize::from(may_block & other.is_near(centre, reach));
            }
            true
        });

        // The x and y parts are in separate arrays, so that the compiler can test several directions with one
        // instruction.
        let steps = Direction::COMPASS.map(|direction| direction.step_offset(speed).unwrap_or_default());
        let (east, north) = (steps.map(|step| step.x), steps.map(|step| step.y));
        let mut blocked = [0; Direction::COMPASS.len()];
        for &(other, cell) in near[..MAX_NEAR - 1].get(..count)?.iter().flatten() {
            debug_assert!(other.is_current(&self.things[other.id]));
            if other.has(ThingFlags::TOUCHY | ThingFlags::NO_CLIP) || !is_small(other.radius.to_int()) {
                return None;
            }
            // A step is blocked if it overlaps the thing, and the original's search for that step would
            // reach the thing's cell.
            let touch = BoundingBox::around(other.position - centre, other.radius + monster.radius);
            let search = grid.area_of(cell, centre).grown(monster.radius + MAX_RADIUS);
            let (left, right) = (touch.left.max(search.left - Fixed::EPSILON), touch.right.min(search.right));
            let (bottom, top) = (touch.bottom.max(search.bottom - Fixed::EPSILON), touch.top.min(search.top));
            for ((blocked, x), y) in blocked.iter_mut().zip(east).zip(north) {
                *blocked |= -i32::from((left < x) & (x < right) & (bottom < y) & (y < top));
            }
        }
        Some(blocked.map(|lanes| lanes != 0))
    }
}
