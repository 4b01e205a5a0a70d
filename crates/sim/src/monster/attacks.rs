//! The attacks of the ordinary monsters: bullets, claws and fireballs.

use smelt_defs::{SoundId, ThingType};
use smelt_units::{Angle, Fixed};

use crate::{
    ThingId, World,
    attack::{BULLET_RANGE, Friends, MELEE_RANGE},
    random::Chance,
};

/// The angle between a mancubus's fireballs.
const MANCUBUS_SPREAD: Angle = Angle(Angle::DEG_90.0 / 8);

/// A blow at arm's length: a die with so many sides, times so much.
struct Blow {
    chance: Chance,
    sides: i32,
    times: i32,
    sound: SoundId,
}

const IMP_CLAW: Blow = Blow { chance: Chance::Imp, sides: 8, times: 3, sound: SoundId::CLAW };
const DEMON_BITE: Blow = Blow { chance: Chance::Demon, sides: 10, times: 4, sound: SoundId::NONE };
const CACODEMON_BITE: Blow = Blow { chance: Chance::Cacodemon, sides: 6, times: 10, sound: SoundId::NONE };
const BARON_CLAW: Blow = Blow { chance: Chance::Baron, sides: 8, times: 10, sound: SoundId::CLAW };
const REVENANT_FIST: Blow =
    Blow { chance: Chance::RevenantPunch, sides: 10, times: 6, sound: SoundId::REVENANT_PUNCH };

impl World {
    /// The attack of a zombie or the spider mastermind.
    pub(crate) fn fire_bullets(&mut self, id: ThingId, count: usize, sound: SoundId, chance: Chance) {
        if self.face_target(id).is_none() {
            return;
        }
        self.play(sound, id);
        let facing = self.things[id].angle;
        let slope = self.take_aim(id, facing, BULLET_RANGE, Friends::Included);
        for _ in 0..count {
            let angle = facing + self.draw_turn(chance, 20);
            let damage = self.roll(chance, 5, 3);
            self.shoot(id, angle, BULLET_RANGE, slope, damage);
        }
    }

    /// Goes back to walking unless it has a clear shot, or fires on blindly `persistence` times in 256.
    fn keep_firing(&mut self, id: ThingId, chance: Chance, persistence: i32, spares_friend_when_blind: bool) {
        let target = self.face_target(id);
        let at_friend = target.is_some_and(|target| self.are_friends(id, target));
        let fires_on = if self.would_hit_friend(id) {
            false
        } else if self.draw(chance) < persistence {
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
        self.keep_firing(id, Chance::ChaingunnerRefire, 40, true);
    }

    pub(crate) fn spider_refire(&mut self, id: ThingId) {
        self.keep_firing(id, Chance::SpiderRefire, 10, false);
    }

    /// Says whether the target was within reach.
    fn strike_blow(&mut self, id: ThingId, target: ThingId, blow: &Blow) -> bool {
        let lands = self.is_in_melee_range(id, target);
        if lands {
            self.play(blow.sound, id);
            let damage = self.roll(blow.chance, blow.sides, blow.times);
            self.damage(target, Some(id), Some(id), damage);
        }
        lands
    }

    fn strike_or_fire(&mut self, id: ThingId, target: Option<ThingId>, blow: &Blow, missile: ThingType) {
        if let Some(target) = target.filter(|&target| !self.strike_blow(id, target, blow)) {
            self.fire_at(id, target, missile);
        }
    }

    pub(crate) fn imp_attack(&mut self, id: ThingId) {
        let target = self.face_target(id);
        self.strike_or_fire(id, target, &IMP_CLAW, ThingType::IMP_FIREBALL);
    }

    pub(crate) fn cacodemon_attack(&mut self, id: ThingId) {
        let target = self.face_target(id);
        self.strike_or_fire(id, target, &CACODEMON_BITE, ThingType::CACODEMON_FIREBALL);
    }

    /// Alone among the attacks, it does not turn to its target first.
    pub(crate) fn baron_attack(&mut self, id: ThingId) {
        self.strike_or_fire(id, self.things[id].target, &BARON_CLAW, ThingType::BARON_FIREBALL);
    }

    pub(crate) fn demon_attack(&mut self, id: ThingId) {
        let Some(target) = self.face_target(id) else { return };
        if self.compat.early_monsters {
            let damage = self.roll(DEMON_BITE.chance, DEMON_BITE.sides, DEMON_BITE.times);
            self.shoot(id, self.things[id].angle, MELEE_RANGE, Fixed::ZERO, damage);
        } else {
            self.strike_blow(id, target, &DEMON_BITE);
        }
    }

    pub(crate) fn revenant_punch(&mut self, id: ThingId) {
        if let Some(target) = self.face_target(id) {
            self.strike_blow(id, target, &REVENANT_FIST);
        }
    }

    pub(crate) fn fire_missile(&mut self, id: ThingId, kind: ThingType) {
        if let Some(target) = self.face_target(id) {
            self.fire_at(id, target, kind);
        }
    }

    /// Turns, and fires two fireballs. All three angles are in halves of the spread; `None` is no change.
    pub(crate) fn mancubus_volley(&mut self, id: ThingId, turn: i32, veers: [Option<i32>; 2]) {
        let Some(target) = self.face_target(id) else { return };
        let halves = |count: i32| Angle(MANCUBUS_SPREAD.0 / 2) * count;
        self.things[id].angle += halves(turn);
        for veer in veers {
            let fireball = self.fire_at(id, target, ThingType::MANCUBUS_FIREBALL);
            if let Some(veer) = veer {
                self.veer(fireball, halves(veer));
            }
        }
    }
}
