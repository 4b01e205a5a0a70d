//! Teleports: Doom's, and Boom's silent ones to a destination thing or to a line.

use smelt_defs::ThingFlags;
use smelt_units::{Angle, Fixed, LineId, Point};
use smelt_wad::Face;

use super::{
    Tag,
    activation::{Attempt, Role},
    line_type::{Plane, Teleport},
};
use crate::{ThingId, World};

/// The fog appears this far in front of the destination.
const FOG_DISTANCE: Fixed = Fixed::from_int(20);
/// A player cannot move for this many tics after arriving.
const DAZED_TICS: i32 = 18;
/// The most that an arrival is moved to get it onto the right face of a line, in the smallest steps.
const NUDGES: usize = 10;

impl World {
    /// Returns whether the thing went. Teleports do not work from behind, so that one can step off them.
    #[doc(alias = "EV_Teleport")]
    pub(super) fn teleport(&mut self, kind: Teleport, attempt: Attempt) -> bool {
        if attempt.face == Face::Back || self.things[attempt.thing].has(ThingFlags::MISSILE) {
            return false;
        }
        let went = match kind {
            Teleport::Foggy => self.teleport_in_fog(attempt),
            Teleport::Silent => self.teleport_silently(attempt),
            Teleport::ToLine { reversed } => self.teleport_to_line(attempt, reversed),
        };
        if went.is_some() {
            self.things[attempt.thing].settle_picture();
            if let Some(player) = self.controller(attempt.thing) {
                let player = &mut self.players[player];
                (player.previous_view_z, player.previous_angle) =
                    (player.view_z, self.things[attempt.thing].angle);
            }
        }
        went.is_some()
    }

    /// The place and bearing of the oldest destination in the first tagged sector that has one.
    fn destination(&self, tag: Tag) -> Option<(Point, Angle)> {
        let spots = self.destinations.iter().map(|&spot| &self.things[spot]);
        let spot = spots.filter(|spot| self.sector_tag(spot.sector) == tag).min_by_key(|spot| spot.sector)?;
        Some((spot.position, spot.angle))
    }

    fn jump(&mut self, attempt: Attempt, to: Point) -> Option<()> {
        self.teleport_move(attempt.thing, to, attempt.role != Role::Monster).then_some(())
    }

    fn teleport_in_fog(&mut self, attempt: Attempt) -> Option<()> {
        let id = attempt.thing;
        let (to, angle) = self.destination(attempt.tag)?;
        let (from, from_z) = (self.things[id].position, self.things[id].z);
        self.jump(attempt, to)?;

        let lands = self.compat.specials.teleports_land;
        let thing = &mut self.things[id];
        thing.angle = angle;
        if lands {
            thing.z = thing.floor_z;
        }
        if attempt.role != Role::Monster {
            thing.reaction_time = DAZED_TICS;
        }
        thing.stop();
        let z = thing.z;
        if let Some(player) = self.controller(id) {
            let player = &mut self.players[player];
            player.effort = Point::ZERO;
            player.view_z = z + player.eye_height;
        }
        self.spawn_fog(from, from_z);
        self.spawn_fog(to + angle.vector(FOG_DISTANCE), z);
        Some(())
    }

    fn teleport_silently(&mut self, attempt: Attempt) -> Option<()> {
        let id = attempt.thing;
        let (to, angle) = self.destination(attempt.tag)?;
        let above_floor = self.things[id].z - self.things[id].floor_z;
        self.jump(attempt, to)?;
        let turn = self.bearing(attempt.line) - angle + Angle::DEG_90;
        self.carry_on(id, self.things[id].floor_z + above_floor, turn);
        Some(())
    }

    #[doc(alias = "EV_SilentLineTeleport")]
    fn teleport_to_line(&mut self, attempt: Attempt, reversed: bool) -> Option<()> {
        let (level, id) = (self.level.clone(), attempt.thing);
        let others = level.specials.lines_tagged(attempt.tag).iter().filter(|&&line| line != attempt.line);
        let (exit_id, behind) = others.copied().find_map(|line| Some((line, level.lines[line].back?)))?;
        let (entry, exit) = (&level.lines[attempt.line], &level.lines[exit_id]);

        let offset = self.things[id].position - entry.ray.from;
        let along = if is_wide(entry.ray.delta) {
            offset.x / entry.ray.delta.x
        } else {
            offset.y / entry.ray.delta.y
        };
        let (along, half_turn) =
            if reversed { (Fixed::ONE - along, Angle::ZERO) } else { (along, Angle::DEG_180) };
        let mut to = exit.to - exit.ray.delta * along;

        // A player is put on the higher floor, which keeps the view from jolting.
        let [front_floor, back_floor] = [exit.front, behind].map(|sector| self.height(sector, Plane::Floor));
        let steps_down = front_floor < back_floor && self.controller(id).is_some();
        let face = if reversed || steps_down { Face::Back } else { Face::Front };
        for _ in 0..NUDGES {
            if exit.side_of(to) == face {
                break;
            }
            to += nudge(exit.ray.delta, face);
        }

        let above_floor = self.things[id].z - self.things[id].floor_z;
        self.jump(attempt, to)?;
        let turn = half_turn + self.bearing(exit_id) - self.bearing(attempt.line);
        self.carry_on(id, front_floor.max(back_floor) + above_floor, turn);
        Some(())
    }

    fn bearing(&self, line: LineId) -> Angle {
        Angle::of(self.level.lines[line].ray.delta)
    }

    /// Ends a silent teleport: the thing goes on as it was, turned by `turn`.
    fn carry_on(&mut self, id: ThingId, z: Fixed, turn: Angle) {
        let thing = &mut self.things[id];
        let (Point { x, y }, sin, cos) = (thing.momentum, turn.sin(), turn.cos());
        thing.momentum = Point::new(x * cos - y * sin, y * cos + x * sin);
        thing.angle += turn;
        thing.z = z;
        if let Some(player) = self.controller(id) {
            // The view follows at once, without a tic's worth of rising from a landing.
            let rise = std::mem::take(&mut self.players[player].eye_speed);
            self.update_view(player);
            self.players[player].eye_speed = rise;
        }
    }
}

fn is_wide(delta: Point) -> bool {
    delta.x.abs() > delta.y.abs()
}

/// The smallest step across a line of that direction, toward `face`.
fn nudge(delta: Point, face: Face) -> Point {
    let step =
        |negative: bool| if negative == (face == Face::Back) { Fixed::EPSILON } else { -Fixed::EPSILON };
    if is_wide(delta) {
        Point::new(Fixed::ZERO, -step(delta.x.is_negative()))
    } else {
        Point::new(step(delta.y.is_negative()), Fixed::ZERO)
    }
}
