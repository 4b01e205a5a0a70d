//! A shortcut that finds which of a monster's eight steps are blocked by other things.
//!
//! A monster in a crowd tries up to ten steps in a tic, and the original searches the blockmap for each.
//! Bumping into an ordinary thing has no side effect, so the order does not matter, and one search can answer
//! for all eight directions.

use smelt_defs::ThingFlags;
use smelt_units::{BoundingBox, Fixed};
use wide::i32x8;

use super::Direction;
use crate::{
    ThingId, World,
    movement::HURTS_OR_TAKES,
    space::{MAX_RADIUS, Wanted},
};

/// A thing with any of these flags hurts, picks up or passes through what it meets, so the shortcut does not
/// apply.
const UNUSUAL: ThingFlags = HURTS_OR_TAKES.union(ThingFlags::NO_CLIP);
/// The shortcut applies only to radii and speeds below this, whose sums cannot overflow.
const MAX_SIZE: u32 = 256;

/// The directions in which a step is blocked, a bit for each.
#[derive(Clone, Copy, Default)]
pub(super) struct Blocked(u8);

impl Blocked {
    #[inline]
    pub(super) fn includes(self, direction: Direction) -> bool {
        u32::from(self.0) >> direction as u32 & 1 != 0
    }
}

/// The result of the latest search, which is reused until anything in the blockmap changes.
#[derive(Clone, Default)]
pub(crate) struct BlockedSteps {
    /// What the search was for: the monster, its speed, and the revision of the blockmap.
    subject: Option<(ThingId, i32, u64)>,
    blocked: Option<Blocked>,
}

impl World {
    /// The steps that would fail and do nothing else, for as long as the blockmap stays as it is. Mud changes a step's
    /// length, and a dog takes a random number before each.
    #[inline]
    pub(super) fn hopeless_steps(&mut self, id: ThingId) -> Blocked {
        if (self.compat.monsters_feel_friction && self.level.has_friction) || self.is_dog_near_owner(id) {
            return Blocked::default();
        }
        self.blocked_steps(id, self.info(id).speed).unwrap_or_default()
    }

    /// Which steps are blocked. It is `None` if the monster or a thing near it needs the full movement test.
    #[inline(always)]
    pub(super) fn blocked_steps(&mut self, id: ThingId, speed: i32) -> Option<Blocked> {
        if !self.nesting.is_outermost() {
            return None;
        }
        let subject = Some((id, speed, self.blockmap.revision()));
        if self.blocked_steps.subject != subject {
            self.blocked_steps = BlockedSteps { subject, blocked: self.blocked_directions(id, speed) };
        }
        self.blocked_steps.blocked
    }

    #[inline(never)]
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

        let steps = Direction::COMPASS.map(|direction| direction.step_offset(speed).unwrap_or_default());
        let (east, north) =
            (i32x8::from_array(steps.map(|step| step.x.0)), i32x8::from_array(steps.map(|step| step.y.0)));
        let is_between = |steps: i32x8, low: Fixed, high: Fixed| steps.simd_gt(low.0) & steps.simd_lt(high.0);
        let mut blocked = 0;
        let all_are_ordinary = self.blockmap.all_near(
            cells,
            (centre, reach),
            Wanted::Obstacles,
            #[inline(always)]
            |other, cell| {
                debug_assert!(other.is_current(&self.things[other.id]));
                if other.id == id {
                    return true;
                }
                // A step is blocked if it overlaps the thing, and the original's search for that step would
                // reach the thing's cell.
                let touch = BoundingBox::around(other.position - centre, other.radius + monster.radius);
                let search = grid.area_of(cell, centre).grown(monster.radius + MAX_RADIUS);
                let (left, right) =
                    (touch.left.max(search.left - Fixed::EPSILON), touch.right.min(search.right));
                let (bottom, top) =
                    (touch.bottom.max(search.bottom - Fixed::EPSILON), touch.top.min(search.top));
                blocked |= (is_between(east, left, right) & is_between(north, bottom, top)).to_bitmask();
                !other.has(ThingFlags::TOUCHY | ThingFlags::NO_CLIP) && is_small(other.radius.to_int())
            },
        );
        all_are_ordinary.then_some(Blocked(blocked as u8))
    }
}
