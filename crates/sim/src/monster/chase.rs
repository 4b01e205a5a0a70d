//! The two actions that make up most of a monster's life: `A_Look` while it is idle, and `A_Chase` once it is
//! awake.

use smelt_defs::{Mbf21Flags, ThingFlags};
use smelt_units::{Angle, Fixed};

use super::{BASE_THRESHOLD, sounds::MonsterSound, target::FieldOfView};
use crate::{ThingId, World, attack::Friends, random::RandomClass};

/// A melee range assumes a target of this radius. A wider target can be hit from further away.
const USUAL_RADIUS: Fixed = Fixed::from_int(20);
/// An arch-vile does not attack from beyond the first distance, and a revenant does not fire from within the
/// second.
const SHORT_MISSILE_RANGE: i32 = 896;
const LONG_MELEE_RANGE: i32 = 196;

impl World {
    /// The action of an idle monster, which wakes on hearing a noise or seeing a target.
    #[doc(alias = "A_Look")]
    pub(crate) fn look(&mut self, id: ThingId) {
        let thing = &mut self.things[id];
        let (sound_target, friendly) = (self.sectors[thing.sector].sound_target, thing.is_friend());
        thing.threshold = 0;
        if sound_target.is_some_and(|sound_target| self.has_notarget(sound_target)) {
            return;
        }
        self.things[id].pursue_count = 0;
        let wakes = (friendly && self.look_for_targets(id, FieldOfView::Ahead))
            || sound_target.is_some_and(|sound_target| self.wakes_to_noise(id, sound_target))
            || (!friendly && self.look_for_targets(id, FieldOfView::Ahead));
        if wakes {
            self.start_monster_sound(id, self.info(id).see_sound, MonsterSound::Sight);
            self.set_state(id, self.info(id).see_state);
        }
    }

    /// Whether a noise wakes a monster. One with the ambush flag takes the target, but wakes only if it can
    /// see it.
    fn wakes_to_noise(&mut self, id: ThingId, target: ThingId) -> bool {
        if !self.things[target].has(ThingFlags::SHOOTABLE) {
            return false;
        }
        self.things[id].target = Some(target);
        !self.things[id].has(ThingFlags::AMBUSH) || self.can_see(id, target)
    }

    /// The action of an awake monster, which attacks if it can, and otherwise takes a step.
    #[doc(alias = "A_Chase")]
    pub(crate) fn chase(&mut self, id: ThingId) {
        self.blockmap.prefetch_around(self.things[id].position);
        self.count_down_timers(id);
        self.turn_to_walk(id);
        let Some(target) =
            self.things[id].target.filter(|&target| self.things[target].has(ThingFlags::SHOOTABLE))
        else {
            if !self.look_for_targets(id, FieldOfView::AllRound) {
                self.set_state(id, self.info(id).spawn_state);
            }
            return;
        };
        if self.things[id].has(ThingFlags::JUST_ATTACKED) {
            self.things[id].flags.remove(ThingFlags::JUST_ATTACKED);
            if !self.rules().fast_monsters() {
                self.new_chase_direction(id);
            }
            return;
        }
        if self.start_attack(id, target)
            || (self.things[id].threshold == 0 && self.reconsider_target(id, target))
        {
            return;
        }

        let thing = &mut self.things[id];
        thing.strafe_count = thing.strafe_count.saturating_sub(1);
        thing.move_count = thing.move_count.wrapping_sub(1);
        if thing.move_count < 0 || !self.walk(id) {
            self.new_chase_direction(id);
        }
        let active_sound = self.info(id).active_sound;
        if !active_sound.is_none() && self.next_random(RandomClass::See) < 3 {
            self.start_sound(active_sound, id);
        }
    }

    fn count_down_timers(&mut self, id: ThingId) {
        let thing = &self.things[id];
        let keeps_threshold = thing.threshold != 0
            && (self.compat.doom_1_2_monsters
                || thing.target.is_some_and(|target| self.things[target].is_alive()));
        let thing = &mut self.things[id];
        thing.threshold = if keeps_threshold { thing.threshold - 1 } else { 0 };
        if thing.reaction_time != 0 {
            thing.reaction_time = thing.reaction_time.wrapping_sub(1);
        }
    }

    /// Turns a monster 45 degrees toward its direction of movement. One that is backing away faces its target
    /// instead.
    fn turn_to_walk(&mut self, id: ThingId) {
        let thing = &mut self.things[id];
        if thing.strafe_count != 0 {
            self.face_target(id);
        } else if let Some(heading) = thing.direction.angle() {
            let facing = Angle(thing.angle.0 & !(Angle::DEG_45.0 - 1));
            thing.angle = facing - Angle::DEG_45 * (facing - heading).signed().signum();
        }
    }

    /// Enters the melee or missile state if the monster attacks now, and returns whether it did.
    fn start_attack(&mut self, id: ThingId, target: ThingId) -> bool {
        let (melee, missile) = (self.info(id).melee_state, self.info(id).missile_state);
        if !melee.is_null() && self.is_in_melee_range(id, target) {
            self.start_sound(self.info(id).attack_sound, id);
            self.set_state(id, melee);
            if missile.is_null() {
                // MBF uses this flag to remember that a friend with no ranged attack is in a fight.
                self.things[id].flags.insert(ThingFlags::JUST_HIT);
            }
            return true;
        }
        let may_fire =
            !missile.is_null() && (self.things[id].move_count == 0 || self.rules().fast_monsters());
        if may_fire && self.decides_to_fire(id, target) {
            self.set_state(id, missile);
            self.things[id].flags.insert(ThingFlags::JUST_ATTACKED);
            return true;
        }
        false
    }

    /// Looks for a better target where the rules call for that, and returns whether the monster found one.
    fn reconsider_target(&mut self, id: ThingId, target: ThingId) -> bool {
        let multiplayer = self.rules().multiplayer.is_on();
        if !self.compat.mbf_monsters {
            return multiplayer
                && !self.can_see(id, target)
                && self.look_for_players(id, FieldOfView::AllRound);
        }
        if self.compat.monsters_help_friends && self.help_friend(id) {
            return true;
        }
        let thing = &mut self.things[id];
        if thing.pursue_count != 0 {
            thing.pursue_count -= 1;
            return false;
        }
        thing.pursue_count = BASE_THRESHOLD;

        let (friendly, other) = (thing.is_friend(), &self.things[target]);
        let is_enemy = other.is_friend() != friendly || (!friendly && self.compat.infighting);
        let keeps_target = other.is_alive()
            && ((self.compat.endless_pursuit && !multiplayer) || (is_enemy && self.can_see(id, target)));
        if !keeps_target && self.look_for_targets(id, FieldOfView::AllRound) {
            return true;
        }
        // A friend with no ranged attack returns to the player, unless it has been fighting.
        if !self.info(id).missile_state.is_null() || !self.things[id].is_friend() {
            return false;
        }
        let was_fighting = self.things[id].has(ThingFlags::JUST_HIT);
        self.things[id].flags.remove(ThingFlags::JUST_HIT);
        !was_fighting && self.look_for_players(id, FieldOfView::AllRound)
    }

    #[doc(alias = "P_CheckMeleeRange")]
    #[inline(always)]
    pub(crate) fn is_in_melee_range(&mut self, id: ThingId, target: ThingId) -> bool {
        self.can_reach(id, target, self.info(id).melee_range)
    }

    #[inline(always)]
    pub(crate) fn can_reach(&mut self, id: ThingId, target: ThingId, range: Fixed) -> bool {
        let allowance =
            if self.compat.doom_1_2_monsters { Fixed::ZERO } else { self.info(target).radius - USUAL_RADIUS };
        self.things[id].distance_to(&self.things[target]) < range + allowance
            && !self.are_friends(id, target)
            && self.can_see(id, target)
    }

    pub(super) fn are_friends(&self, one: ThingId, other: ThingId) -> bool {
        self.things[one].is_friend() && self.things[other].is_friend()
    }

    /// Whether a monster starts a ranged attack now. The nearer the target, the likelier it is.
    #[doc(alias = "P_CheckMissileRange")]
    fn decides_to_fire(&mut self, id: ThingId, target: ThingId) -> bool {
        if !self.can_see(id, target) {
            return false;
        }
        if self.things[id].has(ThingFlags::JUST_HIT) {
            self.things[id].flags.remove(ThingFlags::JUST_HIT);
            return self.strikes_back(id, target);
        }
        let thing = &self.things[id];
        if self.are_friends(id, target) || thing.reaction_time != 0 {
            return false;
        }

        let head_start = Fixed::from_int(if self.info(id).melee_state.is_null() { 192 } else { 64 });
        let mut distance = (thing.distance_to(&self.things[target]) - head_start).to_int();
        if (thing.has_mbf21(Mbf21Flags::SHORT_MISSILE_RANGE) && distance > SHORT_MISSILE_RANGE)
            || (thing.has_mbf21(Mbf21Flags::LONG_MELEE) && distance < LONG_MELEE_RANGE)
        {
            return false;
        }
        if thing.has_mbf21(Mbf21Flags::RANGE_HALF) {
            distance >>= 1;
        }
        let chance_to_hold_fire =
            distance.min(if thing.has_mbf21(Mbf21Flags::HIGHER_MISSILE_CHANCE) { 160 } else { 200 });
        self.next_random(RandomClass::MissileRange) >= chance_to_hold_fire && !self.would_hit_friend(id)
    }

    /// Whether a monster that has just been hurt fires back. An enemy always does. A friend never fires at a
    /// dead target, and only sometimes at another friend.
    fn strikes_back(&mut self, id: ThingId, target: ThingId) -> bool {
        let other = &self.things[target];
        if !self.things[id].is_friend() {
            true
        } else if !other.is_alive() || !other.is_friend() {
            other.is_alive()
        } else if other.counts_as_player() {
            self.compat.infighting || self.next_random(RandomClass::Defect) > 128
        } else {
            !other.has(ThingFlags::JUST_HIT) && self.next_random(RandomClass::Defect) > 128
        }
    }

    #[doc(alias = "P_HitFriend")]
    pub(super) fn would_hit_friend(&mut self, id: ThingId) -> bool {
        let thing = &self.things[id];
        let Some(target) = thing.target.filter(|_| thing.is_friend()) else { return false };
        self.aim_line_attack(
            id,
            thing.angle_to(&self.things[target]),
            thing.distance_to(&self.things[target]),
            Friends::Included,
        );
        self.aim.target.is_some_and(|hit| hit != target && self.things[hit].is_friend())
    }

    /// Turns a monster to face its target, if it has one, and returns the target.
    #[doc(alias = "A_FaceTarget")]
    pub(crate) fn face_target(&mut self, id: ThingId) -> Option<ThingId> {
        let target = self.things[id].target?;
        self.face(id, target);
        Some(target)
    }

    pub(super) fn face(&mut self, id: ThingId, other: ThingId) {
        let is_shadow = self.things[other].has(ThingFlags::SHADOW);
        let error = if is_shadow { self.random_turn(RandomClass::FaceShadow, 21) } else { Angle::ZERO };
        self.things[id].angle = self.things[id].angle_to(&self.things[other]) + error;
        self.things[id].flags.remove(ThingFlags::AMBUSH);
    }
}
