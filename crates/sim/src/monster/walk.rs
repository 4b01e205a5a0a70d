//! A monster's step, in one of eight directions.

use serde::{Deserialize, Serialize};
use smelt_defs::{ThingFlags, ThingType};
use smelt_units::{Angle, Fixed, Point};
use smelt_wad::Face;

use crate::{
    ThingId, World,
    movement::{FLOAT_SPEED, FloorFriction, Ledges, NORMAL_MOVE_FACTOR, Way},
    random::RandomClass,
    specials,
};

/// A dog jumps off a ledge only to follow a target within this distance.
const DOG_JUMP_DISTANCE: Fixed = Fixed::from_int(144);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Direction {
    #[default]
    East,
    NorthEast,
    North,
    NorthWest,
    West,
    SouthWest,
    South,
    SouthEast,
    Nowhere,
}

impl Direction {
    pub(super) const COMPASS: [Self; 8] = [
        Self::East,
        Self::NorthEast,
        Self::North,
        Self::NorthWest,
        Self::West,
        Self::SouthWest,
        Self::South,
        Self::SouthEast,
    ];

    pub(super) fn opposite(self) -> Self {
        if self == Self::Nowhere { self } else { Self::COMPASS[self as usize ^ 4] }
    }

    pub(super) fn angle(self) -> Option<Angle> {
        (self != Self::Nowhere).then(|| Angle::DEG_45 * self as i32)
    }

    /// The offset of a step of `speed` units. Doom's diagonal steps are 1.4% too long.
    #[inline]
    pub(super) fn step_offset(self, speed: i32) -> Option<Point> {
        const ONE: i32 = Fixed::ONE.0;
        const DIAGONAL: i32 = 47_000;
        const COSINES: [i32; 8] = [ONE, DIAGONAL, 0, -DIAGONAL, -ONE, -DIAGONAL, 0, DIAGONAL];
        let (cosine, sine) = (*COSINES.get(self as usize)?, COSINES[(self as usize + 6) % 8]);
        Some(Point::new(Fixed(cosine) * speed, Fixed(sine) * speed))
    }
}

impl World {
    /// Takes a step, and returns whether it succeeded.
    #[inline(always)]
    pub(super) fn walk(&mut self, id: ThingId) -> bool {
        if self.compat.mbf_monsters { self.walk_with_care(id) } else { self.step(id, Ledges::Avoid) }
    }

    /// MBF's step, after which the monster drops its direction if it has left a lift or come under a crusher.
    #[doc(alias = "P_SmartMove")]
    fn walk_with_care(&mut self, id: ThingId) -> bool {
        let on_lift = self.compat.monsters_stay_on_lifts && self.shares_lift_with_target(id);
        let was_safe = self.compat.monsters_avoid_crushers && self.crusher_overhead(id).is_none();
        let jumps = self.is_dog_near_owner(id) && self.next_random(RandomClass::DogJump) < 235;
        if !self.step(id, if jumps { Ledges::Jump } else { Ledges::Avoid }) {
            return false;
        }

        let left_lift = on_lift
            && self.next_random(RandomClass::StayOnLift) < 230
            && !self.is_on_lift(self.things[id].sector);
        if left_lift || (was_safe && self.avoids_crusher(id)) {
            self.things[id].direction = Direction::Nowhere;
        }
        true
    }

    fn shares_lift_with_target(&self, id: ThingId) -> bool {
        let thing = &self.things[id];
        let tag_under = |sector| self.sectors[sector].tag;
        thing.target.map(|target| &self.things[target]).is_some_and(|target| {
            target.is_alive()
                && tag_under(target.sector) == tag_under(thing.sector)
                && self.is_on_lift(thing.sector)
        })
    }

    /// The direction of the moving ceilings over a thing. If any is coming down, the answer is down.
    #[doc(alias = "P_IsUnderDamage")]
    pub(super) fn crusher_overhead(&self, id: ThingId) -> Option<specials::Direction> {
        if self.specials.all_planes_rest() {
            return None;
        }
        let headings = self.contacts.sectors_of(id).filter_map(|sector| self.ceiling_heading(sector));
        headings.max_by_key(|&heading| heading == specials::Direction::Down)
    }

    fn avoids_crusher(&mut self, id: ThingId) -> bool {
        self.crusher_overhead(id).is_some_and(|heading| {
            heading == specials::Direction::Down || self.next_random(RandomClass::AvoidCrusher) < 200
        })
    }

    pub(super) fn is_dog_near_owner(&self, id: ThingId) -> bool {
        let thing = &self.things[id];
        let is_helper = thing.kind == ThingType::DOG
            || (Some(thing.kind) == self.defs().misc.helper && thing.is_friend());
        self.compat.helpers_jump
            && is_helper
            && thing.target.map(|owner| &self.things[owner]).is_some_and(|owner| {
                owner.is_friend() == thing.is_friend() && thing.distance_to(owner) < DOG_JUMP_DISTANCE
            })
    }

    /// Moves a monster one step in its direction. Returns whether it moved, floated up or down, or opened a
    /// door.
    #[doc(alias = "P_Move")]
    #[inline(always)]
    fn step(&mut self, id: ThingId, ledges: Ledges) -> bool {
        let floor =
            if self.compat.monsters_feel_friction { self.take_friction(id) } else { FloorFriction::NORMAL };
        let (thing, speed) = (&self.things[id], speed_in_mud(self.info(id).speed, floor));
        let (from, direction) = (thing.position, thing.direction);
        let Some(step) = direction.step_offset(speed) else { return false };
        let way = match self.blocked_steps(id, speed) {
            Some(blocked) if blocked.includes(direction) => {
                self.probe.note_blocked();
                return false;
            }
            Some(_) => Way::FreeOfThings,
            None => Way::Unknown,
        };
        if !self.try_move_along(way, id, from + step, ledges) {
            return self.get_past_obstacle(id);
        }

        if floor.is_icy() {
            // On ice the step is undone, and becomes momentum instead.
            self.move_without_relinking(id, from);
            self.things[id].momentum += step * (floor.move_factor * 8);
        }
        let thing = &mut self.things[id];
        thing.flags.remove(ThingFlags::IN_FLOAT);
        let stays_aloft = thing.has(ThingFlags::FLOAT) || (self.probe.fell && self.compat.mbf_monsters);
        if !stays_aloft {
            thing.z = thing.floor_z;
        }
        true
    }

    /// Lets a blocked monster float up or down, or use the lines in its way. Returns whether that counts as a
    /// move.
    fn get_past_obstacle(&mut self, id: ThingId) -> bool {
        let thing = &mut self.things[id];
        if thing.has(ThingFlags::FLOAT) && self.probe.could_float {
            thing.z += if thing.z < self.probe.floor_z { FLOAT_SPEED } else { -FLOAT_SPEED };
            thing.flags.insert(ThingFlags::IN_FLOAT);
            return true;
        }
        let Some(&first) = self.probe.crossed.first() else { return false };
        thing.direction = Direction::Nowhere;

        let (mut used_any, mut used_blocker) = (false, false);
        while let Some(line) = self.probe.crossed.pop() {
            let left = self.probe.crossed.len();
            if self.use_line(line, Face::Front, id) {
                // A teleport clears the list, and the original then reads the line in its first slot.
                let used = if self.probe.crossed.len() < left { first } else { line };
                used_any = true;
                used_blocker |= Some(used) == self.probe.blocking_line;
            }
        }
        if !used_any || self.compat.monsters_stick_in_doors {
            used_any
        } else if self.compat.mbf_monsters {
            (self.next_random(RandomClass::OpenDoor) >= 230) != used_blocker
        } else {
            self.next_random(RandomClass::TryWalk) & 3 != 0
        }
    }
}

/// A monster's speed on a floor. Mud slows a monster half as much as a player, and never to zero.
fn speed_in_mud(speed: i32, floor: FloorFriction) -> i32 {
    if !floor.is_muddy() {
        return speed;
    }
    let factor = NORMAL_MOVE_FACTOR - (NORMAL_MOVE_FACTOR - floor.move_factor) / 2;
    match (factor * speed).0 / NORMAL_MOVE_FACTOR.0 {
        0 => 1,
        slowed => slowed,
    }
}
