//! What happens when the thing in a movement test touches another thing.
//!
//! Damaging or spawning a thing can start a nested test, which changes `probe.thing`. The code therefore
//! reads that field again after each such step, as the original reads `tmthing`.

use smelt_defs::{Mbf21Flags, ProjectileGroup, ThingFlags, ThingType};

use crate::{Thing, ThingId, World, random::RandomClass, space::Wanted, thing::Status};

/// A moving thing with any of these flags hurts or picks up what it meets.
pub(crate) const HURTS_OR_TAKES: ThingFlags =
    ThingFlags::MISSILE.union(ThingFlags::SKULL_FLY).union(ThingFlags::BOUNCES).union(ThingFlags::PICKUP);

impl Thing {
    /// Whether MBF's touchy flag makes the thing die on contact. A creature always does, and an object once
    /// it has come to rest.
    #[inline]
    pub(super) fn is_armed_touchy(&self) -> bool {
        self.has(ThingFlags::TOUCHY) && (self.status.contains(Status::ARMED) || self.is_sentient())
    }

    /// The things for which [`World::check_thing`] can do anything, when this is the one that moves.
    #[inline]
    pub(super) fn collides_with(&self) -> Wanted {
        if self.has(HURTS_OR_TAKES) { Wanted::Collidable } else { Wanted::Obstacles }
    }

    /// Whether this is a missile that [`World::check_thing`] would let pass a thing with no effect: over it, under it,
    /// or through its own shooter.
    #[inline]
    pub(super) fn flies_past(&self, other_id: ThingId, other: &Self) -> bool {
        self.flags & (ThingFlags::MISSILE | ThingFlags::SKULL_FLY) == ThingFlags::MISSILE
            && (!self.is_level_with(other)
                || (self.target == Some(other_id) && !other.has(ThingFlags::TOUCHY)))
    }

    fn is_set_off_by(&self, mover: &Self) -> bool {
        let same_species = match (self.kind, mover.kind) {
            (ThingType::PAIN_ELEMENTAL, ThingType::LOST_SOUL)
            | (ThingType::LOST_SOUL, ThingType::PAIN_ELEMENTAL) => true,
            (own, other) => own == other && own != ThingType::PLAYER,
        };
        mover.has(ThingFlags::SOLID) && self.is_alive() && !same_species && self.is_level_with(mover)
    }
}

impl World {
    /// Handles contact with another thing, and returns whether the move can continue.
    #[doc(alias = "PIT_CheckThing")]
    pub(super) fn check_thing(&mut self, other_id: ThingId) -> bool {
        use ThingFlags as Flag;
        let (mover, other) = (&self.things[self.probe.thing], &self.things[other_id]);
        if other.is_armed_touchy() && other.is_set_off_by(mover) {
            let outer = std::mem::replace(&mut self.probe.interrupted, true);
            self.kill_outright(other_id);
            self.probe.interrupted = outer;
            return true;
        }
        if mover.has(Flag::SKULL_FLY) {
            self.charge_hits(other_id);
            return false;
        }
        if mover.has(Flag::MISSILE) || (mover.has(Flag::BOUNCES) && !mover.has(Flag::SOLID)) {
            return !mover.is_level_with(other) || self.missile_hits(other_id);
        }

        let solid = other.has(Flag::SOLID);
        if other.has(Flag::SPECIAL) {
            if mover.has(Flag::PICKUP) {
                self.touch_item(other_id, self.probe.thing);
            }
            return !solid;
        }
        !solid
            || (self.compat.no_clip_blocks_nothing && other.has(Flag::NO_CLIP))
            || (self.compat.only_solids_collide && !mover.has(Flag::SOLID))
    }

    /// A charging lost soul hits a thing.
    fn charge_hits(&mut self, victim: ThingId) {
        let soul = self.probe.thing;
        let damage = self.random_damage(RandomClass::ChargeDamage, 8, self.info(soul).damage);
        self.damage(victim, Some(soul), Some(soul), damage);
        self.end_charge(self.probe.thing);
    }

    pub(super) fn end_charge(&mut self, id: ThingId) {
        self.things[id].flags.remove(ThingFlags::SKULL_FLY);
        self.things[id].stop();
        self.set_state(id, self.info(id).spawn_state);
    }

    /// A missile or a bouncing object hits a thing. Returns whether it keeps flying.
    fn missile_hits(&mut self, victim_id: ThingId) -> bool {
        let id = self.probe.thing;
        let (missile, victim) = (&self.things[id], &self.things[victim_id]);
        let shooter = missile.target;
        if shooter == Some(victim_id) {
            return true;
        }
        if shooter.is_some_and(|shooter| self.is_immune_to_missiles_of(victim_id, shooter)) {
            return false;
        }

        let passable = !victim.has(ThingFlags::SOLID);
        if !missile.has(ThingFlags::MISSILE) {
            if !passable {
                let rebound = -missile.momentum;
                self.things[id].momentum = if missile.has(ThingFlags::NO_GRAVITY) {
                    rebound
                } else {
                    rebound.map(|speed| speed >> 2)
                };
            }
            return passable;
        }
        if !victim.has(ThingFlags::SHOOTABLE) {
            return passable;
        }
        if missile.has_mbf21(Mbf21Flags::RIP) {
            self.rip_through(victim_id);
            return true;
        }
        let damage = self.random_damage(RandomClass::MissileDamage, 8, self.info(id).damage);
        self.damage(victim_id, Some(id), shooter, damage);
        false
    }

    fn rip_through(&mut self, victim: ThingId) {
        let damage =
            ((self.next_random(RandomClass::Mbf21) & 3) + 2).wrapping_mul(self.info(self.probe.thing).damage);
        if !self.things[victim].has(ThingFlags::NO_BLOOD) {
            let missile = &self.things[self.probe.thing];
            self.spawn_blood(missile.position, missile.z, damage);
        }
        let id = self.probe.thing;
        self.start_sound(self.info(id).rip_sound, id);
        self.damage(victim, Some(id), self.things[id].target, damage);
        self.probe.crossed.clear();
    }

    /// Whether a shooter's missiles explode on a victim without hurting it, as they do on its own species.
    fn is_immune_to_missiles_of(&self, victim: ThingId, shooter: ThingId) -> bool {
        let kind = self.things[victim].kind;
        let immune = match self.info(victim).projectile_group {
            ProjectileGroup::Nobody => false,
            ProjectileGroup::OwnType => kind == self.things[shooter].kind,
            group => group == self.info(shooter).projectile_group,
        };
        immune && kind != ThingType::PLAYER && !self.defs().misc.monsters_infight
    }
}
