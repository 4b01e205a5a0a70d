//! Launching missiles, and their end.

use smelt_defs::{ThingFlags, ThingType};
use smelt_units::{Angle, Fixed, Point};

use crate::{ThingId, World, movement::Ledges, random::Chance, thing::Height};

/// Missiles leave from this far above their shooter's feet.
const LAUNCH_HEIGHT: Fixed = Fixed::from_int(32);

impl World {
    /// Fires at another thing, and returns the missile even if it burst at once.
    #[doc(alias = "P_SpawnMissile")]
    pub(crate) fn fire_at(&mut self, shooter: ThingId, target: ThingId, kind: ThingType) -> ThingId {
        let target = &self.things[target];
        self.fire_toward(shooter, target.position, target.z, target.has(ThingFlags::SHADOW), kind)
    }

    pub(crate) fn fire_toward(
        &mut self,
        shooter: ThingId,
        at: Point,
        z: Fixed,
        blurred: bool,
        kind: ThingType,
    ) -> ThingId {
        let id = self.load_missile(shooter, kind);
        let (offset, rise) = (at - self.things[shooter].position, z - self.things[shooter].z);
        let error = if blurred { self.draw_turn(Chance::ShadowAim, 20) } else { Angle::ZERO };
        self.steer(id, Angle::of(offset) + error);
        self.things[id].momentum_z = rise / self.flight_time(id, offset);
        self.release_missile(id);
        id
    }

    /// Fires where a player's aim finds a target. Returns the missile unless it burst at once.
    #[doc(alias = "P_SpawnPlayerMissile")]
    pub(crate) fn fire_ahead(&mut self, shooter: ThingId, kind: ThingType) -> Option<ThingId> {
        let (angle, slope) = self.autoaim(shooter);
        let id = self.load_missile(shooter, kind);
        self.steer(id, angle);
        self.things[id].momentum_z = self.missile_speed(id) * slope;
        self.release_missile(id).then_some(id)
    }

    fn load_missile(&mut self, shooter: ThingId, kind: ThingType) -> ThingId {
        let thing = &self.things[shooter];
        let id = self.spawn(kind, thing.position, Height::At(thing.z + LAUNCH_HEIGHT));
        self.play(self.info(id).see_sound, id);
        self.things[id].target = Some(shooter);
        id
    }

    /// Starts it half a tic along, so that it has a direction to push in if it hits at once.
    #[doc(alias = "P_CheckMissileSpawn")]
    pub(crate) fn release_missile(&mut self, id: ThingId) -> bool {
        self.hasten(id, Chance::MissileTics, 3);
        let missile = &mut self.things[id];
        missile.z += missile.momentum_z >> 1;
        let start = missile.position + missile.momentum.map(|speed| speed >> 1);
        let harmless = self.compat.mbf_things && !missile.has(ThingFlags::MISSILE);
        self.shift_thing(id, start);
        let flies = harmless || self.try_move(id, start, Ledges::Avoid);
        if !flies {
            self.explode_missile(id);
        }
        flies
    }

    #[doc(alias = "P_ExplodeMissile")]
    pub(crate) fn explode_missile(&mut self, id: ThingId) {
        self.things[id].stop();
        self.set_state(id, self.info(id).death_state);
        self.hasten(id, Chance::ExplosionTics, 3);
        self.things[id].flags.remove(ThingFlags::MISSILE);
        self.play(self.info(id).death_sound, id);
    }

    /// A missile's speed is in fixed point, where a monster's is in whole units.
    pub(crate) fn missile_speed(&self, id: ThingId) -> Fixed {
        Fixed(self.info(id).speed)
    }

    /// Sends a missile in a direction at its own speed.
    pub(crate) fn steer(&mut self, id: ThingId, angle: Angle) {
        self.things[id].angle = angle;
        self.things[id].momentum = angle.vector(self.missile_speed(id));
    }

    pub(crate) fn veer(&mut self, id: ThingId, turn: Angle) {
        self.steer(id, self.things[id].angle + turn);
    }

    /// The tics that a missile takes to cover a distance: at least one.
    pub(crate) fn flight_time(&self, id: ThingId, offset: Point) -> i32 {
        (offset.rough_length() / self.info(id).speed).0.max(1)
    }
}
