//! The arch-vile's resurrection of corpses, and its fire attack.

use smelt_defs::{SoundId, StateId, ThingFlags, ThingType};
use smelt_units::{BoundingBox, Fixed, Point};

use crate::{
    ThingId, World,
    space::MAX_RADIUS,
    thing::{SpawnHeight, Status},
};

/// The fire burns this far in front of its victim.
const FIRE_DISTANCE: Fixed = Fixed::from_int(24);
const BURN_DAMAGE: i32 = 20;
const BLAST_DAMAGE: i32 = 70;
/// The vertical momentum that the attack gives, before it is divided by the victim's mass.
const LAUNCH_THRUST: Fixed = Fixed::from_int(1000);

impl World {
    /// Resurrects a corpse that the monster's next step would touch, or else chases as usual.
    #[doc(alias = "A_VileChase", alias = "A_HealChase")]
    pub(crate) fn heal_or_chase(&mut self, id: ThingId, radius: Fixed, healing: StateId, sound: SoundId) {
        let Some(corpse) = self.find_corpse(id, radius) else { return self.chase(id) };
        self.face(id, corpse);
        self.set_state(id, healing);
        self.start_sound(sound, corpse);
        self.resurrect(corpse, id);
    }

    fn find_corpse(&mut self, id: ThingId, radius: Fixed) -> Option<ThingId> {
        let ahead = self.things[id].position + self.things[id].direction.step_offset(self.info(id).speed)?;
        let mut found = None;
        self.each_thing_near(BoundingBox::around(ahead, MAX_RADIUS * 2), |world, other| {
            found = Some(other).filter(|&other| {
                world.is_raisable_near(other, ahead, radius) && world.has_room_to_rise(other)
            });
            found.is_none()
        });
        found
    }

    fn is_raisable_near(&self, id: ThingId, centre: Point, radius: Fixed) -> bool {
        let thing = &self.things[id];
        let gap = (thing.position - centre).map(Fixed::abs);
        thing.has(ThingFlags::CORPSE)
            && thing.tics == -1
            && !self.info(id).raise_state.is_null()
            && gap.x.max(gap.y) <= self.info(id).radius + radius
    }

    fn has_room_to_rise(&mut self, id: ThingId) -> bool {
        let corpse = &mut self.things[id];
        corpse.momentum = Point::ZERO;
        let (position, radius, height) = (corpse.position, corpse.radius, corpse.height);
        if !self.compat.ghost_monsters {
            self.set_flags(id, ThingFlags::SOLID, true);
        }
        self.restore_size(id);
        let fits = self.check_position(id, position);
        self.resize_thing(id, radius, height);
        if !self.compat.ghost_monsters {
            self.set_flags(id, ThingFlags::SOLID, false);
        }
        fits
    }

    /// Gives a corpse its living size. Doom only multiplies the height by four, so a crushed corpse, whose
    /// size is zero, rises as a ghost.
    fn restore_size(&mut self, id: ThingId) {
        let (corpse, info) = (&self.things[id], self.info(id));
        if self.compat.ghost_monsters {
            self.resize_thing(id, corpse.radius, corpse.height << 2);
        } else {
            self.resize_thing(id, info.radius, info.height);
        }
    }

    fn resurrect(&mut self, id: ThingId, healer: ThingId) {
        self.set_state(id, self.info(id).raise_state);
        self.restore_size(id);
        let (flags, health, friendly) =
            (self.info(id).flags, self.info(id).health, self.things[healer].is_friend());
        self.things[id].flags = ThingFlags::empty();
        self.set_flags(id, flags, true);
        if self.compat.cubes_claim_raised_monsters && self.things[healer].status.contains(Status::FROM_CUBE) {
            self.things[id].status.insert(Status::FROM_CUBE);
        }
        let risen = &mut self.things[id];
        risen.flags.set(ThingFlags::FRIEND, friendly);
        risen.health = health;
        risen.target = None;
        if self.compat.mbf_monsters {
            risen.last_enemy = None;
            risen.flags.remove(ThingFlags::JUST_HIT);
        }

        let counts_again =
            risen.has(ThingFlags::COUNT_KILL) && !friendly && !risen.status.contains(Status::FROM_CUBE);
        if counts_again
            && let Some(player) = self.players.iter_mut().find(|player| player.in_game && player.kills > 0)
        {
            player.extra_kills = player.extra_kills.wrapping_add(1);
        }
        self.update_monster_list(id);
    }

    #[doc(alias = "A_VileTarget")]
    pub(crate) fn spawn_vile_fire(&mut self, id: ThingId) {
        let Some(target) = self.face_target(id) else { return };
        let (Point { x, y }, z) = (self.things[target].position, self.things[target].z);
        let position = Point::new(x, if self.compat.fire_confuses_axes { x } else { y });
        let fire = self.spawn(ThingType::ARCH_VILE_FIRE, position, SpawnHeight::At(z));
        self.things[id].tracer = Some(fire);
        self.things[fire].target = Some(id);
        self.things[fire].tracer = Some(target);
        self.move_vile_fire(fire);
    }

    /// Keeps the fire in front of its victim for as long as the arch-vile can see the victim.
    #[doc(alias = "A_Fire")]
    pub(crate) fn move_vile_fire(&mut self, fire: ThingId) {
        let Some(victim) = self.things[fire].tracer else { return };
        if self.can_see(self.things[fire].target.unwrap_or(ThingId::NOBODY), victim) {
            let victim = &self.things[victim];
            let (position, z) = (victim.position + victim.angle.vector(FIRE_DISTANCE), victim.z);
            self.things[fire].z = z;
            self.move_thing(fire, position, self.level.subsector_at(position));
        }
    }

    #[doc(alias = "A_VileAttack")]
    pub(crate) fn vile_attack(&mut self, id: ThingId) {
        let Some(target) = self.face_target(id).filter(|&target| self.can_see(id, target)) else { return };
        self.start_sound(SoundId::BARREL_EXPLODE, id);
        self.damage(target, Some(id), Some(id), BURN_DAMAGE);
        let target = self.things[id].target.unwrap_or(target);
        self.things[target].momentum_z = LAUNCH_THRUST / self.info(target).mass;
        if let Some(fire) = self.things[id].tracer {
            self.move_without_relinking(
                fire,
                self.things[target].position - self.things[id].angle.vector(FIRE_DISTANCE),
            );
            self.radius_attack(fire, Some(id), BLAST_DAMAGE, BLAST_DAMAGE);
        }
    }
}
