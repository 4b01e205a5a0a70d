//! The revenant's homing missile.

use smelt_defs::ThingType;
use smelt_units::{Angle, Fixed};

use crate::{ThingId, World, random::RandomClass, thing::SpawnHeight};

/// The missile starts this much higher than other missiles.
const SHOULDER: Fixed = Fixed::from_int(16);
const MAX_TURN: Angle = Angle(0x0c00_0000);
/// The missile aims at a point this far above its target's feet.
const AIM_HEIGHT: Fixed = Fixed::from_int(40);
const CLIMB_RATE: Fixed = Fixed(0x2000);

impl World {
    #[doc(alias = "A_SkelMissile")]
    pub(crate) fn revenant_missile(&mut self, id: ThingId) {
        let Some(target) = self.face_target(id) else { return };
        self.things[id].z += SHOULDER;
        let missile = self.spawn_missile(id, target, ThingType::REVENANT_MISSILE);
        self.things[id].z -= SHOULDER;
        self.move_without_relinking(missile, self.things[missile].position + self.things[missile].momentum);
        self.things[missile].tracer = self.things[id].target;
    }

    /// Steers a missile and leaves smoke. This happens only on every fourth tic of the game, so a missile
    /// whose action falls on other tics never homes.
    #[doc(alias = "A_Tracer")]
    pub(crate) fn steer_revenant_missile(&mut self, id: ThingId) {
        if !self.game_tic.is_multiple_of(4) {
            return;
        }
        let missile = &self.things[id];
        let (position, z, behind) = (missile.position, missile.z, missile.position - missile.momentum);
        self.spawn_puff(position, z);
        let smoke = self.spawn(ThingType::SMOKE, behind, SpawnHeight::At(z));
        self.things[smoke].momentum_z = Fixed::ONE;
        self.shorten_state_randomly(smoke, RandomClass::Smoke, 3);

        let missile = &self.things[id];
        let Some(tracer) =
            missile.tracer.map(|tracer| &self.things[tracer]).filter(|tracer| tracer.is_alive())
        else {
            return;
        };
        let error = missile.angle_to(tracer) - missile.angle;
        let turn = if error > Angle::DEG_180 { error.max(-MAX_TURN) } else { error.min(MAX_TURN) };
        let wanted_climb = (tracer.z + AIM_HEIGHT - z) / self.flight_time(id, tracer.position - position);
        self.turn_missile(id, turn);
        let climb = &mut self.things[id].momentum_z;
        *climb += if wanted_climb < *climb { -CLIMB_RATE } else { CLIMB_RATE };
    }
}
