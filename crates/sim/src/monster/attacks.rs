//! The attacks of the ordinary monsters: bullets, claws and fireballs.

use smelt_defs::{SoundId, ThingType};
use smelt_units::{Angle, Fixed};

use crate::{
    ThingId, World,
    attack::{BULLET_RANGE, Friends, MELEE_RANGE},
    random::RandomClass,
};

/// The angle between a mancubus's fireballs.
const MANCUBUS_SPREAD: Angle = Angle(Angle::DEG_90.0 / 8);

/// A melee attack. Its damage is a random number from 1 to `sides`, multiplied by `times`.
struct MeleeAttack {
    class: RandomClass,
    sides: i32,
    times: i32,
    sound: SoundId,
}

const IMP_CLAW: MeleeAttack =
    MeleeAttack { class: RandomClass::Imp, sides: 8, times: 3, sound: SoundId::CLAW };
const DEMON_BITE: MeleeAttack =
    MeleeAttack { class: RandomClass::Demon, sides: 10, times: 4, sound: SoundId::NONE };
const CACODEMON_BITE: MeleeAttack =
    MeleeAttack { class: RandomClass::Cacodemon, sides: 6, times: 10, sound: SoundId::NONE };
const BARON_CLAW: MeleeAttack =
    MeleeAttack { class: RandomClass::Baron, sides: 8, times: 10, sound: SoundId::CLAW };
const REVENANT_FIST: MeleeAttack =
    MeleeAttack { class: RandomClass::RevenantPunch, sides: 10, times: 6, sound: SoundId::REVENANT_PUNCH };

impl World {
    /// The hitscan attack of a zombie or the spider mastermind.
    pub(crate) fn fire_bullets(&mut self, id: ThingId, count: usize, sound: SoundId, class: RandomClass) {
        if self.face_target(id).is_none() {
            return;
        }
        self.start_sound(sound, id);
        let facing = self.things[id].angle;
        let slope = self.aim_line_attack(id, facing, BULLET_RANGE, Friends::Included);
        for _ in 0..count {
            let angle = facing + self.random_turn(class, 20);
            let damage = self.random_damage(class, 5, 3);
            self.line_attack(id, angle, BULLET_RANGE, slope, damage);
        }
    }

    /// Returns a monster to its see state, unless it has a clear shot at a living target. With a chance of
    /// `persistence` in 256 it keeps firing without checking.
    fn refire_or_stop(
        &mut self,
        id: ThingId,
        class: RandomClass,
        persistence: i32,
        spares_friend_when_blind: bool,
    ) {
        let target = self.face_target(id);
        let at_friend = target.is_some_and(|target| self.are_friends(id, target));
        let fires_on = if self.would_hit_friend(id) {
            false
        } else if self.next_random(class) < persistence {
            !(at_friend && spares_friend_when_blind)
        } else {
            (spares_friend_when_blind || !at_friend)
                && target.is_some_and(|target| self.things[target].is_alive() && self.can_see(id, target))
        };
        if !fires_on {
            self.set_state(id, self.info(id).see_state);
        }
    }

    pub(crate) fn chaingunner_refire(&mut self, id: ThingId) {
        self.refire_or_stop(id, RandomClass::ChaingunnerRefire, 40, true);
    }

    pub(crate) fn spider_refire(&mut self, id: ThingId) {
        self.refire_or_stop(id, RandomClass::SpiderRefire, 10, false);
    }

    /// Hurts the target if it is in melee range, and returns whether it was.
    fn try_melee(&mut self, id: ThingId, target: ThingId, attack: &MeleeAttack) -> bool {
        let lands = self.is_in_melee_range(id, target);
        if lands {
            self.start_sound(attack.sound, id);
            let damage = self.random_damage(attack.class, attack.sides, attack.times);
            self.damage(target, Some(id), Some(id), damage);
        }
        lands
    }

    fn melee_or_missile(
        &mut self,
        id: ThingId,
        target: Option<ThingId>,
        attack: &MeleeAttack,
        missile: ThingType,
    ) {
        if let Some(target) = target.filter(|&target| !self.try_melee(id, target, attack)) {
            self.spawn_missile(id, target, missile);
        }
    }

    pub(crate) fn imp_attack(&mut self, id: ThingId) {
        let target = self.face_target(id);
        self.melee_or_missile(id, target, &IMP_CLAW, ThingType::IMP_FIREBALL);
    }

    pub(crate) fn cacodemon_attack(&mut self, id: ThingId) {
        let target = self.face_target(id);
        self.melee_or_missile(id, target, &CACODEMON_BITE, ThingType::CACODEMON_FIREBALL);
    }

    /// Unlike the other monsters, a baron does not face its target as it attacks.
    pub(crate) fn baron_attack(&mut self, id: ThingId) {
        self.melee_or_missile(id, self.things[id].target, &BARON_CLAW, ThingType::BARON_FIREBALL);
    }

    pub(crate) fn demon_attack(&mut self, id: ThingId) {
        let Some(target) = self.face_target(id) else { return };
        if self.compat.doom_1_2_monsters {
            let damage = self.random_damage(DEMON_BITE.class, DEMON_BITE.sides, DEMON_BITE.times);
            self.line_attack(id, self.things[id].angle, MELEE_RANGE, Fixed::ZERO, damage);
        } else {
            self.try_melee(id, target, &DEMON_BITE);
        }
    }

    pub(crate) fn revenant_punch(&mut self, id: ThingId) {
        if let Some(target) = self.face_target(id) {
            self.try_melee(id, target, &REVENANT_FIST);
        }
    }

    pub(crate) fn fire_missile(&mut self, id: ThingId, kind: ThingType) {
        if let Some(target) = self.face_target(id) {
            self.spawn_missile(id, target, kind);
        }
    }

    /// Turns a mancubus by `turn`, and fires two fireballs that are turned by `veers`. All three angles are
    /// in halves of [`MANCUBUS_SPREAD`]. `None` leaves a fireball as it was aimed.
    pub(crate) fn mancubus_volley(&mut self, id: ThingId, turn: i32, veers: [Option<i32>; 2]) {
        let Some(target) = self.face_target(id) else { return };
        let halves = |count: i32| Angle(MANCUBUS_SPREAD.0 / 2) * count;
        self.things[id].angle += halves(turn);
        for veer in veers {
            let fireball = self.spawn_missile(id, target, ThingType::MANCUBUS_FIREBALL);
            if let Some(veer) = veer {
                self.turn_missile(fireball, halves(veer));
            }
        }
    }
}
