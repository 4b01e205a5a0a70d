//! A monster's choice of direction.

use smelt_defs::{ThingFlags, ThingType, WeaponFlags};
use smelt_units::{Angle, BoundingBox, Fixed, Point};

use super::Direction;
use crate::{PlayerId, ThingId, World, movement::MAX_STEP, random::Chance};

/// Along an axis, a goal this close is as good as reached.
const NEAR_ENOUGH: Fixed = Fixed::from_int(10);

impl World {
    #[doc(alias = "P_NewChaseDir")]
    pub(super) fn choose_direction(&mut self, id: ThingId) {
        let target = self.things[id].target.unwrap_or(ThingId::NOBODY);
        let mut goal = self.things[target].position - self.things[id].position;
        self.things[id].strafe_count = 0;
        if self.compat.mbf_monsters {
            if let Some(away) = self.way_off_ledge(id) {
                self.head_for(id, away);
                self.things[id].move_count = 1;
                return;
            }
            if self.crowds_friend(id, target) {
                goal = -goal;
            } else if self.keeps_its_distance(id, target) {
                self.things[id].strafe_count = self.draw(Chance::Strafe) as u8 & 15;
                goal = -goal;
            }
        }
        self.head_for(id, goal);
        let thing = &mut self.things[id];
        if thing.strafe_count != 0 {
            thing.move_count = thing.strafe_count.into();
        }
    }

    /// Tries the directions from the most promising, and turns round only as a last resort.
    fn head_for(&mut self, id: ThingId, goal: Point) {
        use Direction::{East, North, NorthEast, NorthWest, Nowhere, South, SouthEast, SouthWest, West};
        let old = self.things[id].direction;
        let back = old.opposite();
        let try_ahead = |world: &mut Self, direction| direction != back && world.start_walking(id, direction);

        let toward = |distance: Fixed, ahead, behind| match distance {
            _ if distance > NEAR_ENOUGH => ahead,
            _ if distance < -NEAR_ENOUGH => behind,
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
        if self.draw(Chance::ChaseAxis) > 200 || goal.y.abs() > goal.x.abs() {
            axes.reverse();
        }
        if [axes[0], axes[1], old].into_iter().any(|direction| try_ahead(self, direction)) {
            return;
        }
        let mut sweep = Direction::COMPASS;
        if self.draw(Chance::ChaseSweep) & 1 == 0 {
            sweep.reverse();
        }
        if !sweep.into_iter().any(|direction| try_ahead(self, direction)) && !self.start_walking(id, back) {
            self.things[id].direction = Nowhere;
        }
    }

    #[doc(alias = "P_TryWalk")]
    fn start_walking(&mut self, id: ThingId, direction: Direction) -> bool {
        if direction == Direction::Nowhere {
            return false;
        }
        self.things[id].direction = direction;
        let walked = self.walk(id);
        if walked {
            self.things[id].move_count = self.draw(Chance::Stride) as i16 & 15;
        }
        walked
    }

    /// For a monster that hangs over a drop, the way back from the edge.
    #[doc(alias = "P_AvoidDropoff")]
    fn way_off_ledge(&mut self, id: ThingId) -> Option<Point> {
        let thing = &self.things[id];
        let teeters = thing.floor_z - thing.drop_off_z > MAX_STEP
            && thing.is_on_ground()
            && !thing.has(ThingFlags::DROP_OFF | ThingFlags::FLOAT);
        if !teeters || self.compat.simple_ledges {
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

    /// Friends make room for each other, except on a lift or under a crusher.
    fn crowds_friend(&self, id: ThingId, target: ThingId) -> bool {
        let (thing, friend) = (&self.things[id], &self.things[target]);
        thing.is_friend()
            && friend.is_friend()
            && thing.distance_to(friend) < self.compat.friend_distance
            && !self.is_on_lift(friend.sector)
            && self.crusher_overhead(id).is_none()
    }

    /// A monster that can shoot backs away from an enemy that must come close.
    fn keeps_its_distance(&self, id: ThingId, target: ThingId) -> bool {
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
