//! Teleports: Doom's, and Boom's silent ones to a destination thing or to a line.

use smelt_defs::ThingFlags;
use smelt_units::{Angle, Fixed, LineId, Point};
use smelt_wad::Face;

use super::{
    Tag,
    activation::{Activation, Activator},
    line_type::{Plane, Teleport},
};
use crate::{ThingId, World};

/// The fog appears this far in front of the destination.
const FOG_DISTANCE: Fixed = Fixed::from_int(20);
/// A player cannot move for this many tics after arriving.
const FREEZE_TICS: i32 = 18;
/// The most times that an exit position is nudged by 1/65536 of a unit to get it onto the correct side of the
/// line.
const NUDGES: usize = 10;

impl World {
    /// Teleports a thing, and returns whether it moved. A line does not teleport from behind, so that a thing
    /// can walk off the pad.
    #[doc(alias = "EV_Teleport")]
    pub(super) fn teleport(&mut self, kind: Teleport, activation: Activation) -> bool {
        if activation.face == Face::Back || self.things[activation.thing].has(ThingFlags::MISSILE) {
            return false;
        }
        let went = match kind {
            Teleport::WithFog => self.teleport_in_fog(activation),
            Teleport::Silent => self.teleport_silently(activation),
            Teleport::ToLine { reversed } => self.teleport_to_line(activation, reversed),
        };
        if went.is_some() {
            self.things[activation.thing].reset_interpolation();
            if let Some(player) = self.player_of_body(activation.thing) {
                let player = &mut self.players[player];
                (player.previous_view_z, player.previous_angle) =
                    (player.view_z, self.things[activation.thing].angle);
                player.previous_bob.view = player.bob.view;
            }
        }
        went.is_some()
    }

    /// The position and angle of the oldest destination thing in the first tagged sector that has one.
    fn destination(&self, tag: Tag) -> Option<(Point, Angle)> {
        let spots = self.destinations.iter().map(|&spot| &self.things[spot]);
        let spot = spots.filter(|spot| self.sector_tag(spot.sector) == tag).min_by_key(|spot| spot.sector)?;
        Some((spot.position, spot.angle))
    }

    fn move_to_destination(&mut self, activation: Activation, to: Point) -> Option<()> {
        self.teleport_move(activation.thing, to, activation.activator != Activator::Monster).then_some(())
    }

    fn teleport_in_fog(&mut self, activation: Activation) -> Option<()> {
        let id = activation.thing;
        let (to, angle) = self.destination(activation.tag)?;
        let (from, from_z) = (self.things[id].position, self.things[id].z);
        self.move_to_destination(activation, to)?;

        let lands = self.compat.specials.teleports_land;
        let thing = &mut self.things[id];
        thing.angle = angle;
        if lands {
            thing.z = thing.floor_z;
        }
        if activation.activator != Activator::Monster {
            thing.reaction_time = FREEZE_TICS;
        }
        thing.stop();
        let z = thing.z;
        if let Some(player) = self.player_of_body(id) {
            let player = &mut self.players[player];
            player.bob_momentum = Point::ZERO;
            (player.view_z, player.bob.view) = (z + player.eye_height, Fixed::ZERO);
        }
        self.spawn_fog(from, from_z);
        self.spawn_fog(to + angle.vector(FOG_DISTANCE), z);
        Some(())
    }

    fn teleport_silently(&mut self, activation: Activation) -> Option<()> {
        let id = activation.thing;
        let (to, angle) = self.destination(activation.tag)?;
        let above_floor = self.things[id].z - self.things[id].floor_z;
        self.move_to_destination(activation, to)?;
        let turn = self.line_angle(activation.line) - angle + Angle::DEG_90;
        self.finish_silent_teleport(id, self.things[id].floor_z + above_floor, turn);
        Some(())
    }

    #[doc(alias = "EV_SilentLineTeleport")]
    fn teleport_to_line(&mut self, activation: Activation, reversed: bool) -> Option<()> {
        let (level, id) = (self.level.clone(), activation.thing);
        let others =
            level.specials.lines_tagged(activation.tag).iter().filter(|&&line| line != activation.line);
        let (exit_id, behind) = others.copied().find_map(|line| Some((line, level.lines[line].back?)))?;
        let (entry, exit) = (&level.lines[activation.line], &level.lines[exit_id]);

        let offset = self.things[id].position - entry.ray.from;
        let along = if is_wide(entry.ray.delta) {
            offset.x / entry.ray.delta.x
        } else {
            offset.y / entry.ray.delta.y
        };
        let (along, half_turn) =
            if reversed { (Fixed::ONE - along, Angle::ZERO) } else { (along, Angle::DEG_180) };
        let mut to = exit.to - exit.ray.delta * along;

        // A player exits on the side with the higher floor, which keeps the view from jolting.
        let [front_floor, back_floor] = [exit.front, behind].map(|sector| self.height(sector, Plane::Floor));
        let steps_down = front_floor < back_floor && self.player_of_body(id).is_some();
        let face = if reversed || steps_down { Face::Back } else { Face::Front };
        for _ in 0..NUDGES {
            if exit.side_of(to) == face {
                break;
            }
            to += nudge(exit.ray.delta, face);
        }

        let above_floor = self.things[id].z - self.things[id].floor_z;
        self.move_to_destination(activation, to)?;
        let turn = half_turn + self.line_angle(exit_id) - self.line_angle(activation.line);
        self.finish_silent_teleport(id, front_floor.max(back_floor) + above_floor, turn);
        Some(())
    }

    fn line_angle(&self, line: LineId) -> Angle {
        Angle::of(self.level.lines[line].ray.delta)
    }

    /// Sets a thing's height after a silent teleport, and turns its angle and momentum by `turn`.
    fn finish_silent_teleport(&mut self, id: ThingId, z: Fixed, turn: Angle) {
        let thing = &mut self.things[id];
        let (Point { x, y }, sin, cos) = (thing.momentum, turn.sin(), turn.cos());
        thing.momentum = Point::new(x * cos - y * sin, y * cos + x * sin);
        thing.angle += turn;
        thing.z = z;
        if let Some(player) = self.player_of_body(id) {
            // Boom updates the view at once. It zeroes the eye's speed meanwhile, so that recovery from a
            // landing does not gain a tic.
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
