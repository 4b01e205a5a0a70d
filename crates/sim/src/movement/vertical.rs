//! One tic of vertical movement: falling, floating and bouncing.

use smelt_defs::{Mbf21Flags, SoundId, ThingFlags};
use smelt_units::Fixed;

use super::FLOAT_SPEED;
use crate::{Player, Thing, ThingId, World, player::EYE_HEIGHT, thing::Status};

const GRAVITY: Fixed = Fixed::ONE;
const LOW_GRAVITY: Fixed = Fixed(0x2000);
/// A player who lands faster than this grunts and crouches.
const HARD_LANDING: Fixed = Fixed::from_int(-8);
/// Gravity's pull on a bouncing thing, for each unit of its mass.
const BOUNCING_GRAVITY: Fixed = Fixed(0x100);

impl Thing {
    /// The fraction of its vertical speed that a bouncing thing keeps when it hits the floor.
    fn elasticity(&self) -> Fixed {
        let percent = match (self.has(ThingFlags::FLOAT), self.has(ThingFlags::DROP_OFF)) {
            (true, true) => 85,
            (true, false) => 70,
            (false, _) => 45,
        };
        Fixed::from_int(percent) / 100
    }

    fn explodes_on_landing(&self) -> bool {
        self.has(ThingFlags::TOUCHY) && self.status.contains(Status::ARMED) && self.is_alive()
    }

    fn explodes_on_planes(&self) -> bool {
        self.has(ThingFlags::MISSILE) && !self.has(ThingFlags::NO_CLIP)
    }

    /// A shortcut for [`World::move_vertically`]. If the thing only rises or falls, and stays clear of the floor and the
    /// ceiling, moves it and returns true.
    #[inline]
    pub(crate) fn drift(&mut self) -> bool {
        let z = self.z + self.momentum_z;
        let drifts = !self.has(ThingFlags::FLOAT | ThingFlags::BOUNCES)
            && z.min(self.z) > self.floor_z
            && z + self.height <= self.ceiling_z;
        if drifts {
            self.z = z;
            self.feel_gravity();
        }
        drifts
    }

    #[inline]
    fn feel_gravity(&mut self) {
        let pull = if self.has_mbf21(Mbf21Flags::LOW_GRAVITY) {
            LOW_GRAVITY
        } else if self.has(ThingFlags::NO_GRAVITY) {
            Fixed::ZERO
        } else {
            GRAVITY
        };
        self.momentum_z -= if self.momentum_z.is_zero() { pull * 2 } else { pull };
    }

    fn bounce_soul_if(&mut self, rule: bool) {
        if rule && self.has(ThingFlags::SKULL_FLY) {
            self.momentum_z = -self.momentum_z;
        }
    }
}

impl World {
    #[doc(alias = "P_ZMovement")]
    pub(crate) fn move_vertically(&mut self, id: ThingId) {
        let thing = &self.things[id];
        if thing.has(ThingFlags::BOUNCES) && !thing.momentum_z.is_zero() {
            if !self.bounce(id) || !self.things[id].has(ThingFlags::FLOAT) || !self.things[id].is_sentient() {
                return;
            }
        } else {
            let step = thing.floor_z - thing.z;
            if thing.z < thing.floor_z
                && let Some(player) = self.viewer(id)
            {
                player.eye_height -= step;
                player.eye_speed = (EYE_HEIGHT - player.eye_height) >> 3;
            }
            let thing = &mut self.things[id];
            thing.z += thing.momentum_z;
        }
        self.float_toward_target(id);

        let thing = &mut self.things[id];
        if thing.is_on_ground() {
            self.land(id);
            if self.things[id].explodes_on_planes() {
                return self.explode_missile(id);
            }
        } else {
            thing.feel_gravity();
        }

        let thing = &mut self.things[id];
        if thing.top() > thing.ceiling_z {
            thing.bounce_soul_if(!self.compat.late_ceiling_bounce);
            thing.momentum_z = thing.momentum_z.min(Fixed::ZERO);
            thing.z = thing.ceiling_z - thing.height;
            thing.bounce_soul_if(self.compat.late_ceiling_bounce);
            if thing.explodes_on_planes() {
                self.explode_missile(id);
            }
        }
    }

    /// The player whose view dips when this thing climbs a step or lands.
    fn viewer(&mut self, id: ThingId) -> Option<&mut Player> {
        let player =
            if self.compat.dolls_move_view { self.things[id].player } else { self.player_of_body(id) };
        Some(&mut self.players[player?])
    }

    fn float_toward_target(&mut self, id: ThingId) {
        let thing = &self.things[id];
        let free = thing.has(ThingFlags::FLOAT) && !thing.has(ThingFlags::SKULL_FLY | ThingFlags::IN_FLOAT);
        let Some(target) = thing.target.filter(|_| free).map(|target| &self.things[target]) else { return };
        let rise = target.z + (thing.height >> 1) - thing.z;
        if thing.distance_to(target) < rise.abs() * 3 {
            self.things[id].z += if rise.is_negative() { -FLOAT_SPEED } else { FLOAT_SPEED };
        }
    }

    fn land(&mut self, id: ThingId) {
        let thing = &mut self.things[id];
        thing.bounce_soul_if(self.compat.souls_bounce_off_floors);
        let (speed, alive) = (thing.momentum_z, thing.is_alive());
        if speed.is_negative() {
            if thing.explodes_on_landing() {
                self.kill_outright(id);
            } else if speed < HARD_LANDING
                && let Some(player) = self.viewer(id)
            {
                player.eye_speed = speed >> 3;
                if alive || self.compat.sound_quirks {
                    self.start_sound(SoundId::OOF, id);
                }
            }
            self.things[id].momentum_z = Fixed::ZERO;
        }
        let thing = &mut self.things[id];
        thing.z = thing.floor_z;
        thing.bounce_soul_if(self.compat.late_floor_bounce);
    }

    /// Moves a bouncing thing vertically. Returns false if landing set it off.
    fn bounce(&mut self, id: ThingId) -> bool {
        let weight = BOUNCING_GRAVITY * self.info(id).mass;
        let under_sky = self.has_sky(self.things[id].sector);
        let thing = &mut self.things[id];
        let weightless = thing.has(ThingFlags::NO_GRAVITY);
        thing.z += thing.momentum_z;

        if thing.is_on_ground() {
            thing.z = thing.floor_z;
            if thing.momentum_z.is_negative() {
                thing.momentum_z = -thing.momentum_z;
                if !weightless {
                    let speed = thing.momentum_z * thing.elasticity();
                    thing.momentum_z = if speed.abs() <= weight * 4 { Fixed::ZERO } else { speed };
                }
                let explodes = thing.explodes_on_landing();
                if explodes {
                    self.kill_outright(id);
                }
                return !explodes;
            }
        } else if thing.z >= thing.ceiling_z - thing.height {
            thing.z = thing.ceiling_z - thing.height;
            if thing.momentum_z.is_positive() {
                if under_sky && thing.has(ThingFlags::MISSILE) {
                    self.remove(id);
                } else if !under_sky || weightless {
                    thing.momentum_z = -thing.momentum_z;
                }
                return true;
            }
        } else {
            if !weightless {
                thing.momentum_z -= weight;
            }
            return true;
        }

        // The thing touches a floor or ceiling that it was not moving toward.
        thing.momentum_z = Fixed::ZERO;
        if thing.has(ThingFlags::MISSILE) {
            if self.sky_beyond_probe().is_some_and(|sky| self.things[id].z > sky) {
                self.remove(id);
            } else {
                self.explode_missile(id);
            }
        }
        true
    }
}
