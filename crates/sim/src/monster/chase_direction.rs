//! How a monster chooses which of eight directions to walk in.

use smelt_defs::{ThingFlags, ThingType, WeaponFlags};
use smelt_units::{Angle, BoundingBox, Fixed, Point};

use super::Direction;
use crate::{PlayerId, ThingId, World, movement::MAX_STEP, random::RandomClass};

/// A monster does not move along an axis on which its goal is this close.
const AXIS_DEAD_ZONE: Fixed = Fixed::from_int(10);

impl World {
    #[doc(alias = "P_NewChaseDir")]
    pub(super) fn new_chase_direction(&mut self, id: ThingId) {
        let target = self.things[id].target.unwrap_or(ThingId::NOBODY);
        let mut goal = self.things[target].position - self.things[id].position;
        self.things[id].strafe_count = 0;
        if self.compat.mbf_monsters {
            if let Some(away) = self.direction_from_ledge(id) {
                self.try_directions(id, away);
                self.things[id].move_count = 1;
                return;
            }
            if self.is_too_close_to_friend(id, target) {
                goal = -goal;
            } else if self.should_back_away(id, target) {
                self.things[id].strafe_count = self.next_random(RandomClass::Strafe) as u8 & 15;
                goal = -goal;
            }
        }
        self.try_directions(id, goal);
        let thing = &mut self.things[id];
        if thing.strafe_count != 0 {
            thing.move_count = thing.strafe_count.into();
        }
    }

    /// Tries each direction until one is free: first those toward `goal`, then the old one, then the rest.
    /// Turning round is the last resort.
    fn try_directions(&mut self, id: ThingId, goal: Point) {
        use Direction::{East, North, NorthEast, NorthWest, Nowhere, South, SouthEast, SouthWest, West};
        let old = self.things[id].direction;
        let back = old.opposite();
        let (hopeless, revision) = (self.hopeless_steps(id), self.blockmap.revision());
        let try_walk = |world: &mut Self, direction| {
            if hopeless.includes(direction) && world.blockmap.revision() == revision {
                world.probe.note_blocked();
                return false;
            }
            direction != Nowhere && world.try_walk(id, direction)
        };
        let try_ahead = |world: &mut Self, direction| direction != back && try_walk(world, direction);

        let toward = |distance: Fixed, ahead, behind| match distance {
            _ if distance > AXIS_DEAD_ZONE => ahead,
            _ if distance < -AXIS_DEAD_ZONE => behind,
            _ => Nowhere,
        };
        let mut axes = [toward(goal.x, East, West), toward(goal.y, North, South)];
        let diagonal = match axes {
            [East, North] => NorthEast,
            [West, North] => NorthWest,
            [West, South] => SouthWest,
            [East, South] => SouthEast,
            _ => Nowhere,
        };
        if try_ahead(self, diagonal) {
            return;
        }
        if self.next_random(RandomClass::ChaseAxis) > 200 || goal.y.abs() > goal.x.abs() {
            axes.reverse();
        }
        if [axes[0], axes[1], old].into_iter().any(|direction| try_ahead(self, direction)) {
            return;
        }
        let mut sweep = Direction::COMPASS;
        if self.next_random(RandomClass::ChaseSweep) & 1 == 0 {
            sweep.reverse();
        }
        if !sweep.into_iter().any(|direction| try_ahead(self, direction)) && !try_walk(self, back) {
            self.things[id].direction = Nowhere;
        }
    }

    #[doc(alias = "P_TryWalk")]
    #[inline(never)]
    fn try_walk(&mut self, id: ThingId, direction: Direction) -> bool {
        self.things[id].direction = direction;
        let walked = self.walk(id);
        if walked {
            self.things[id].move_count = self.next_random(RandomClass::TryWalk) as i16 & 15;
        }
        walked
    }

    /// The direction away from the edge, if the monster overhangs a drop that is too deep to step down.
    #[doc(alias = "P_AvoidDropoff")]
    fn direction_from_ledge(&mut self, id: ThingId) -> Option<Point> {
        let thing = &self.things[id];
        let overhangs = thing.floor_z - thing.drop_off_z > MAX_STEP
            && thing.is_on_ground()
            && !thing.has(ThingFlags::DROP_OFF | ThingFlags::FLOAT);
        if !overhangs || self.compat.simple_ledges {
            return None;
        }

        let mut away = Point::ZERO;
        self.probe.bounds = BoundingBox::around(thing.position, thing.radius);
        self.marks.each_line_across(&self.level, &self.blockmap.grid, &self.probe.bounds, |line| {
            let Some(back) = line.back else { return };
            let (front, back) = (self.sectors[line.front].floor_height, self.sectors[back].floor_height);
            let drops = |from: Fixed, to: Fixed| from == thing.z && to < thing.z - MAX_STEP;
            let along = match (drops(back, front), drops(front, back)) {
                (true, _) => Angle::of(line.ray.delta),
                (_, true) => Angle::of(-line.ray.delta),
                _ => return,
            };
            away += Point::new(-along.sin() * 32, along.cos() * 32);
        });
        Some(away).filter(|&away| away != Point::ZERO)
    }

    /// Whether a friend should move away from the friend that it follows. It does not if that one is on a
    /// lift, or if it is itself under a crusher.
    fn is_too_close_to_friend(&self, id: ThingId, target: ThingId) -> bool {
        let (thing, friend) = (&self.things[id], &self.things[target]);
        thing.is_friend()
            && friend.is_friend()
            && thing.distance_to(friend) < self.compat.friend_distance
            && !self.is_on_lift(friend.sector)
            && self.crusher_overhead(id).is_none()
    }

    /// Whether a monster with a ranged attack should back away from a nearby enemy that fights in melee.
    fn should_back_away(&self, id: ThingId, target: ThingId) -> bool {
        let (thing, enemy) = (&self.things[id], &self.things[target]);
        let can_shoot = |thing| !self.info(thing).missile_state.is_null();
        let within =
            |reacher, reaches: i32| thing.distance_to(enemy) < self.info(reacher).melee_range * reaches;
        let wields_melee_weapon = |player: PlayerId| {
            within(self.players[player].body, 3)
                && self.weapon_info(player).flags.contains(WeaponFlags::FLEE_MELEE)
        };
        self.compat.monsters_back_away
            && enemy.is_alive()
            && enemy.is_friend() != thing.is_friend()
            && can_shoot(id)
            && thing.kind != ThingType::LOST_SOUL
            && ((!can_shoot(target) && within(target, 2)) || enemy.player.is_some_and(wields_melee_weapon))
    }
}
