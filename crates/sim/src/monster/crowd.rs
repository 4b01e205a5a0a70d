//! The directions in which other things bar a monster's step.
//!
//! One that is hemmed in tries up to ten steps in a tic. To a walker, other things are only in the way or
//! not, in whatever order it meets them, so one search of the blockmap serves for all eight directions.

use smelt_defs::ThingFlags;
use smelt_units::{BoundingBox, Fixed};

use super::Direction;
use crate::{ThingId, World, movement::Way, space::MAX_RADIUS};

/// A mover with any of these does more than bump into things, or less.
const UNUSUAL: ThingFlags = ThingFlags::MISSILE
    .union(ThingFlags::SKULL_FLY)
    .union(ThingFlags::BOUNCES)
    .union(ThingFlags::PICKUP)
    .union(ThingFlags::NO_CLIP);
/// Below this, no sum of sizes and speeds overflows.
const MAX_SIZE: u32 = 256;

/// Whether a step is barred, for each direction of the compass.
type Barred = [bool; Direction::COMPASS.len()];

/// What the latest search found.
#[derive(Clone, Default)]
pub(crate) struct Crowd {
    /// The walker, its speed, and the revision of the blockmap.
    subject: Option<(ThingId, i32, u64)>,
    barred: Option<Barred>,
}

impl World {
    #[inline]
    pub(super) fn look_ahead(&mut self, id: ThingId, speed: i32) -> Way {
        if !self.nesting.is_outermost() {
            return Way::Unknown;
        }
        let subject = Some((id, speed, self.blockmap.revision()));
        if self.crowd.subject != subject {
            self.crowd = Crowd { subject, barred: self.barred_directions(id, speed) };
        }
        match self.crowd.barred.as_ref().and_then(|barred| barred.get(self.things[id].direction as usize)) {
            Some(true) => Way::Blocked,
            Some(false) => Way::Clear,
            None => Way::Unknown,
        }
    }

    /// `None` unless the walker and all that is near it are ordinary.
    fn barred_directions(&self, id: ThingId, speed: i32) -> Option<Barred> {
        let (walker, grid) = (&self.things[id], &self.blockmap.grid);
        let (centre, reach) = (walker.position, walker.radius + Fixed::from_int(speed));
        let cells = grid.cells_over(&BoundingBox::around(centre, reach + MAX_RADIUS));
        let is_modest = |size: i32| (size as u32) < MAX_SIZE;
        let mut is_ordinary = walker.flags & (UNUSUAL | ThingFlags::SOLID) == ThingFlags::SOLID
            && is_modest(speed)
            && is_modest(walker.radius.to_int())
            && !cells.is_empty();
        if !is_ordinary {
            return None;
        }

        // Laid out so that the compiler tests several directions with each instruction.
        let strides = Direction::COMPASS.map(|direction| direction.stride(speed).unwrap_or_default());
        let (east, north) = (strides.map(|stride| stride.x), strides.map(|stride| stride.y));
        let mut barred = [0; Direction::COMPASS.len()];
        cells.all(|cell| {
            for other in self.blockmap.occupants(cell).filter(|other| other.is_near(centre, reach)) {
                if other.id == id || !other.has(ThingFlags::SOLID | ThingFlags::TOUCHY) {
                    continue;
                }
                debug_assert!(other.is_current(&self.things[other.id]));
                is_ordinary &=
                    !other.has(ThingFlags::TOUCHY | ThingFlags::NO_CLIP) & is_modest(other.radius.to_int());

                // The strides that overlap it, of those whose search would come to its cell.
                let touch = BoundingBox::around(other.position - centre, other.radius + walker.radius);
                let search = grid.area_of(cell, centre).grown(walker.radius + MAX_RADIUS);
                let (left, right) =
                    (touch.left.max(search.left - Fixed::EPSILON), touch.right.min(search.right));
                let (bottom, top) =
                    (touch.bottom.max(search.bottom - Fixed::EPSILON), touch.top.min(search.top));
                for ((barred, x), y) in barred.iter_mut().zip(east).zip(north) {
                    *barred |= -i32::from((left < x) & (x < right) & (bottom < y) & (y < top));
                }
            }
            true
        });
        is_ordinary.then(|| barred.map(|lanes| lanes != 0))
    }
}
