//! A tic of movement by momentum across the map.

use smelt_defs::{StateId, ThingFlags};
use smelt_units::{Fixed, Point};

use super::{Ledges, NORMAL_FRICTION};
use crate::{ThingId, World, thing::Status};

const MAX_SPEED: Fixed = Fixed::from_int(30);
/// A longer stride is taken in halves, so as not to pass through things.
const MAX_STRIDE: Fixed = Fixed::from_int(15);
/// Below this a thing stops dead.
const STOP_SPEED: Fixed = Fixed(0x1000);
/// Above this a corpse that hangs over a step keeps sliding.
const SLIP_SPEED: Fixed = Fixed(0x4000);
const RUNNING_STATES: u32 = 4;

impl World {
    #[doc(alias = "P_XYMovement")]
    pub(crate) fn move_across(&mut self, id: ThingId) {
        let thing = &mut self.things[id];
        if thing.momentum == Point::ZERO {
            return self.end_charge(id);
        }
        thing.momentum = thing.momentum.map(|speed| speed.clamp(-MAX_SPEED, MAX_SPEED));
        let (start, mut left) = (thing.position, thing.momentum);

        while left != Point::ZERO {
            let too_long = left.x.max(left.y) > MAX_STRIDE
                || (self.compat.split_all_fast_moves && left.x.min(left.y) < -MAX_STRIDE);
            // The two halves round differently.
            let stride = if too_long { left.map(|length| length / 2) } else { left };
            left = if too_long { left.map(|length| length >> 1) } else { Point::ZERO };
            if !self.try_move(id, self.things[id].position + stride, Ledges::Fall) && !self.run_aground(id) {
                return;
            }
        }
        self.slow_down(id, start);
    }

    /// Deals with a blocked stride. Says whether the thing is still there.
    fn run_aground(&mut self, id: ThingId) -> bool {
        let thing = &self.things[id];
        let is_missile = thing.has(ThingFlags::MISSILE);
        let skids = || {
            !thing.passes_for_player()
                && self.probe.blocking_line.is_some()
                && thing.is_on_ground()
                && self.floor_grip(id).is_icy()
        };
        if self.compat.mbf_things && !is_missile && (thing.has(ThingFlags::BOUNCES) || skids()) {
            self.bounce_off_wall(id);
        } else if thing.passes_for_player() {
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

    /// The height of the sky behind the line that lowered the probe's ceiling, if there is sky there.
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

    fn slow_down(&mut self, id: ThingId, start: Point) {
        let thing = &self.things[id];
        if thing.has(ThingFlags::MISSILE | ThingFlags::SKULL_FLY) || !thing.is_on_ground() {
            return;
        }
        let speed = thing.momentum.x.abs().max(thing.momentum.y.abs());
        let limp = thing.has(ThingFlags::CORPSE)
            || thing.status.contains(Status::FALLING)
            || (thing.has(ThingFlags::BOUNCES) && thing.z > thing.drop_off_z);
        if limp && speed > SLIP_SPEED && thing.floor_z != self.floor_under(id) {
            return;
        }
        if speed < STOP_SPEED && !self.is_kept_moving(id) {
            return self.come_to_rest(id);
        }

        let friction = if self.compat.friction_from_sectors {
            if let Some(player) = self.controller(id) {
                self.players[player].effort = self.players[player].effort * NORMAL_FRICTION;
            }
            self.floor_grip(id).friction
        } else {
            let blocked = self.compat.blocked_things_feel_no_ice && thing.position == start;
            let stamped = std::mem::replace(&mut self.things[id].friction, NORMAL_FRICTION);
            if blocked { NORMAL_FRICTION } else { stamped }
        };
        self.things[id].momentum = self.things[id].momentum * friction;
    }

    /// Whether its player's effort stops it from coming to rest. In Doom that goes for voodoo dolls too.
    fn is_kept_moving(&self, id: ThingId) -> bool {
        let thing = &self.things[id];
        let Some(player) = thing.player.map(|player| &self.players[player]) else { return false };
        let on_conveyor = self.compat.conveyors_keep_dolls_moving && thing.status.contains(Status::CARRIED);
        let follows_player = player.body == id || !self.compat.dolls_stop_alone || on_conveyor;
        follows_player && (player.command.forward != 0 || player.command.side != 0)
    }

    fn come_to_rest(&mut self, id: ThingId) {
        if let Some(player) = self.things[id].player {
            let body = self.players[player].body;
            let running = self.things[body].state.0.wrapping_sub(StateId::PLAYER_SEE.0) < RUNNING_STATES;
            if running && (body == id || self.compat.dolls_stop_alone) {
                self.set_state(body, StateId::PLAYER_SPAWN);
            }
            if body == id {
                self.players[player].effort = Point::ZERO;
            }
        }
        self.things[id].momentum = Point::ZERO;
    }
}
