//! Spawning, steering and exploding missiles.

use smelt_defs::{ThingFlags, ThingType};
use smelt_units::{Angle, Fixed, Point};

use crate::{ThingId, World, movement::Ledges, random::RandomClass, thing::SpawnHeight};

/// Missiles leave from this far above their shooter's feet.
const LAUNCH_HEIGHT: Fixed = Fixed::from_int(32);

impl World {
    /// Fires a missile at another thing. Returns the missile, even if it exploded at once.
    #[doc(alias = "P_SpawnMissile")]
    pub(crate) fn spawn_missile(&mut self, shooter: ThingId, target: ThingId, kind: ThingType) -> ThingId {
        let target = &self.things[target];
        self.spawn_missile_toward(shooter, target.position, target.z, target.has(ThingFlags::SHADOW), kind)
    }

    pub(crate) fn spawn_missile_toward(
        &mut self,
        shooter: ThingId,
        at: Point,
        z: Fixed,
        is_shadow: bool,
        kind: ThingType,
    ) -> ThingId {
        let id = self.create_missile(shooter, kind);
        let (offset, rise) = (at - self.things[shooter].position, z - self.things[shooter].z);
        let error = if is_shadow { self.random_turn(RandomClass::ShadowAim, 20) } else { Angle::ZERO };
        self.set_missile_angle(id, Angle::of(offset) + error);
        self.things[id].momentum_z = rise / self.flight_time(id, offset);
        self.launch_missile(id);
        id
    }

    /// Fires a player's missile with autoaim. Returns the missile, unless it exploded at once.
    #[doc(alias = "P_SpawnPlayerMissile")]
    pub(crate) fn spawn_player_missile(&mut self, shooter: ThingId, kind: ThingType) -> Option<ThingId> {
        let (angle, slope) = self.autoaim(shooter);
        let id = self.create_missile(shooter, kind);
        self.set_missile_angle(id, angle);
        self.things[id].momentum_z = self.missile_speed(id) * slope;
        self.launch_missile(id).then_some(id)
    }

    fn create_missile(&mut self, shooter: ThingId, kind: ThingType) -> ThingId {
        let thing = &self.things[shooter];
        let id = self.spawn(kind, thing.position, SpawnHeight::At(thing.z + LAUNCH_HEIGHT));
        self.start_sound(self.info(id).see_sound, id);
        self.things[id].target = Some(shooter);
        id
    }

    /// Moves a new missile half a tic's distance, so that its explosion has a direction to push in if it hits
    /// at once. Returns whether it is still flying.
    #[doc(alias = "P_CheckMissileSpawn")]
    pub(crate) fn launch_missile(&mut self, id: ThingId) -> bool {
        self.shorten_state_randomly(id, RandomClass::MissileTics, 3);
        let missile = &mut self.things[id];
        missile.z += missile.momentum_z >> 1;
        let start = missile.position + missile.momentum.map(|speed| speed >> 1);
        let harmless = self.compat.mbf_things && !missile.has(ThingFlags::MISSILE);
        self.move_without_relinking(id, start);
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
        self.shorten_state_randomly(id, RandomClass::ExplosionTics, 3);
        self.things[id].flags.remove(ThingFlags::MISSILE);
        self.start_sound(self.info(id).death_sound, id);
    }

    /// The speed field of a missile is in fixed point, although a monster's is in whole units.
    pub(crate) fn missile_speed(&self, id: ThingId) -> Fixed {
        Fixed(self.info(id).speed)
    }

    /// Sets a missile's angle, and its horizontal momentum to match.
    pub(crate) fn set_missile_angle(&mut self, id: ThingId, angle: Angle) {
        self.things[id].angle = angle;
        self.things[id].momentum = angle.vector(self.missile_speed(id));
    }

    pub(crate) fn turn_missile(&mut self, id: ThingId, turn: Angle) {
        self.set_missile_angle(id, self.things[id].angle + turn);
    }

    /// The tics that a missile takes to cover a distance: at least one.
    pub(crate) fn flight_time(&self, id: ThingId, offset: Point) -> i32 {
        (offset.rough_length() / self.info(id).speed).0.max(1)
    }
}
