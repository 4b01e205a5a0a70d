//! One tic of horizontal movement by momentum.

use smelt_defs::{StateId, ThingFlags};
use smelt_units::{Fixed, Point};

use super::{Ledges, NORMAL_FRICTION};
use crate::{ThingId, World, thing::Status};

const MAX_SPEED: Fixed = Fixed::from_int(30);
/// A longer move is split in halves, so that it does not pass through things.
const MAX_UNSPLIT_MOVE: Fixed = Fixed::from_int(15);
/// A thing that is slower than this stops.
const STOP_SPEED: Fixed = Fixed(0x1000);
/// A corpse that overhangs a step has no friction while it is faster than this, so that it slides off.
const SLIP_SPEED: Fixed = Fixed(0x4000);
const RUNNING_STATES: u32 = 4;

impl World {
    #[doc(alias = "P_XYMovement")]
    pub(crate) fn move_horizontally(&mut self, id: ThingId) {
        let thing = &mut self.things[id];
        if thing.momentum == Point::ZERO {
            return self.end_charge(id);
        }
        thing.momentum = thing.momentum.map(|speed| speed.clamp(-MAX_SPEED, MAX_SPEED));
        let (start, mut left) = (thing.position, thing.momentum);

        while left != Point::ZERO {
            let too_long = left.x.max(left.y) > MAX_UNSPLIT_MOVE
                || (self.compat.split_all_fast_moves && left.x.min(left.y) < -MAX_UNSPLIT_MOVE);
            // The original divides for the first half and shifts for the second, which round differently.
            let step = if too_long { left.map(|length| length / 2) } else { left };
            left = if too_long { left.map(|length| length >> 1) } else { Point::ZERO };
            if !self.try_move(id, self.things[id].position + step, Ledges::Fall)
                && !self.handle_blocked_move(id)
            {
                return;
            }
        }
        self.apply_friction(id, start);
    }

    /// Bounces, slides, stops or explodes a thing whose move was blocked. Returns false if the thing was
    /// removed.
    fn handle_blocked_move(&mut self, id: ThingId) -> bool {
        let thing = &self.things[id];
        let is_missile = thing.has(ThingFlags::MISSILE);
        let skids = || {
            !thing.counts_as_player()
                && self.probe.blocking_line.is_some()
                && thing.is_on_ground()
                && self.floor_friction(id).is_icy()
        };
        if self.compat.mbf_things && !is_missile && (thing.has(ThingFlags::BOUNCES) || skids()) {
            self.bounce_off_wall(id);
        } else if thing.counts_as_player() {
            self.slide(id);
        } else if !is_missile {
            self.things[id].momentum = Point::ZERO;
        } else if self.sky_beyond_probe().is_some_and(|sky| self.compat.sky_swallows_walls || thing.z > sky) {
            self.remove(id);
            return false;
        } else {
            self.explode_missile(id);
        }
        true
    }

    /// The ceiling height behind the line that last lowered the probe's ceiling, if that ceiling is sky.
    /// Missiles vanish there instead of exploding.
    pub(super) fn sky_beyond_probe(&self) -> Option<Fixed> {
        let beyond = self.level.lines[self.probe.ceiling_line?].back?;
        self.has_sky(beyond).then(|| self.sectors[beyond].ceiling_height)
    }

    fn bounce_off_wall(&mut self, id: ThingId) {
        let thing = &mut self.things[id];
        let Some(wall) = self.probe.blocking_line else {
            thing.momentum = Point::ZERO;
            return;
        };
        let along = self.level.lines[wall].ray.delta;
        let (dx, dy) = (along.x.to_int(), along.y.to_int());
        let parallel =
            along * ((thing.momentum.x * dx + thing.momentum.y * dy) / (dx * dx).wrapping_add(dy * dy));
        thing.momentum = parallel + parallel - thing.momentum;
        if !thing.has(ThingFlags::NO_GRAVITY) {
            thing.momentum = (thing.momentum + parallel).map(|speed| speed / 2);
        }
    }

    /// Slows a thing that is on the ground. `start` is where it was before this tic's move.
    fn apply_friction(&mut self, id: ThingId, start: Point) {
        let thing = &self.things[id];
        if thing.has(ThingFlags::MISSILE | ThingFlags::SKULL_FLY) || !thing.is_on_ground() {
            return;
        }
        let speed = thing.momentum.x.abs().max(thing.momentum.y.abs());
        let slides_off_steps = thing.has(ThingFlags::CORPSE)
            || thing.status.contains(Status::FALLING)
            || (thing.has(ThingFlags::BOUNCES) && thing.z > thing.drop_off_z);
        if slides_off_steps && speed > SLIP_SPEED && thing.floor_z != self.floor_under(id) {
            return;
        }
        if speed < STOP_SPEED && !self.is_kept_moving(id) {
            return self.stop_moving(id);
        }

        let friction = if self.compat.friction_from_sectors {
            if let Some(player) = self.player_of_body(id) {
                self.players[player].bob_momentum = self.players[player].bob_momentum * NORMAL_FRICTION;
            }
            self.floor_friction(id).friction
        } else if !self.level.has_friction {
            NORMAL_FRICTION
        } else {
            let blocked = self.compat.blocked_things_feel_no_ice && thing.position == start;
            let stamped = std::mem::replace(&mut self.things[id].friction, NORMAL_FRICTION);
            if blocked { NORMAL_FRICTION } else { stamped }
        };
        self.things[id].momentum = self.things[id].momentum * friction;
    }

    /// Whether a player's movement keys keep the thing from stopping. In Doom they keep voodoo dolls moving
    /// too.
    fn is_kept_moving(&self, id: ThingId) -> bool {
        let thing = &self.things[id];
        let Some(player) = thing.player.map(|player| &self.players[player]) else { return false };
        let on_conveyor = self.compat.conveyors_keep_dolls_moving && thing.status.contains(Status::CARRIED);
        let follows_player = player.body == id || !self.compat.dolls_stop_alone || on_conveyor;
        follows_player && (player.command.forward != 0 || player.command.side != 0)
    }

    fn stop_moving(&mut self, id: ThingId) {
        if let Some(player) = self.things[id].player {
            let body = self.players[player].body;
            let running = self.things[body].state.0.wrapping_sub(StateId::PLAYER_SEE.0) < RUNNING_STATES;
            if running && (body == id || self.compat.dolls_stop_alone) {
                self.set_state(body, StateId::PLAYER_SPAWN);
            }
            if body == id {
                self.players[player].bob_momentum = Point::ZERO;
            }
        }
        self.things[id].momentum = Point::ZERO;
    }
}
