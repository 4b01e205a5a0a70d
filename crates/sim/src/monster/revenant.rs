//! The revenant's homing missile.

use smelt_defs::ThingType;
use smelt_units::{Angle, Fixed};

use crate::{ThingId, World, random::Chance, thing::Height};

/// It fires from the shoulder.
const SHOULDER: Fixed = Fixed::from_int(16);
const MAX_TURN: Angle = Angle(0x0c00_0000);
/// It aims for this far above its target's feet.
const AIM_HEIGHT: Fixed = Fixed::from_int(40);
const CLIMB_RATE: Fixed = Fixed(0x2000);

impl World {
    #[doc(alias = "A_SkelMissile")]
    pub(crate) fn revenant_missile(&mut self, id: ThingId) {
        let Some(target) = self.face_target(id) else { return };
        self.things[id].z += SHOULDER;
        let missile = self.fire_at(id, target, ThingType::REVENANT_MISSILE);
        self.things[id].z -= SHOULDER;
        self.shift_thing(missile, self.things[missile].position + self.things[missile].momentum);
        self.things[missile].tracer = self.things[id].target;
    }

    /// Acts only on every fourth tic of the game, so a missile fired out of step never homes.
    #[doc(alias = "A_Tracer")]
    pub(crate) fn home(&mut self, id: ThingId) {
        if !self.game_tic.is_multiple_of(4) {
            return;
        }
        let missile = &self.things[id];
        let (position, z, behind) = (missile.position, missile.z, missile.position - missile.momentum);
        self.spawn_puff(position, z);
        let smoke = self.spawn(ThingType::SMOKE, behind, Height::At(z));
        self.things[smoke].momentum_z = Fixed::ONE;
        self.hasten(smoke, Chance::Smoke, 3);

        let missile = &self.things[id];
        let Some(quarry) =
            missile.tracer.map(|quarry| &self.things[quarry]).filter(|quarry| quarry.is_alive())
        else {
            return;
        };
        let error = missile.angle_to(quarry) - missile.angle;
        let turn = if error > Angle::DEG_180 { error.max(-MAX_TURN) } else { error.min(MAX_TURN) };
        let wanted_climb = (quarry.z + AIM_HEIGHT - z) / self.flight_time(id, quarry.position - position);
        self.veer(id, turn);
        let climb = &mut self.things[id].momentum_z;
        *climb += if wanted_climb < *climb { -CLIMB_RATE } else { CLIMB_RATE };
    }
}
