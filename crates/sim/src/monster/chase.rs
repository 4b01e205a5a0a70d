//! The two actions that make up most of a monster's life: standing watch and giving chase.

use smelt_defs::{Mbf21Flags, ThingFlags};
use smelt_units::{Angle, Fixed};

use super::{GRUDGE, target::Outlook, voice::Cry};
use crate::{ThingId, World, attack::Friends, random::Chance};

/// A melee range is measured to a target of this radius, and reaches a wider one from further off.
const USUAL_RADIUS: Fixed = Fixed::from_int(20);
/// An arch-vile does not attack from beyond this, nor a revenant fire from within the other.
const SHORT_MISSILE_RANGE: i32 = 896;
const LONG_MELEE_RANGE: i32 = 196;

impl World {
    #[doc(alias = "A_Look")]
    pub(crate) fn look(&mut self, id: ThingId) {
        let thing = &mut self.things[id];
        let (heard, friendly) = (self.sectors[thing.sector].heard, thing.is_friend());
        thing.threshold = 0;
        if heard.is_some_and(|heard| self.is_unnoticeable(heard)) {
            return;
        }
        self.things[id].pursue_count = 0;
        let wakes = (friendly && self.find_target(id, Outlook::Ahead))
            || heard.is_some_and(|heard| self.wakes_to_noise(id, heard))
            || (!friendly && self.find_target(id, Outlook::Ahead));
        if wakes {
            self.cry_out(id, self.info(id).see_sound, Cry::Sight);
            self.set_state(id, self.info(id).see_state);
        }
    }

    /// A monster in ambush takes note of a noise, but waits until it can see who made it.
    fn wakes_to_noise(&mut self, id: ThingId, culprit: ThingId) -> bool {
        if !self.things[culprit].has(ThingFlags::SHOOTABLE) {
            return false;
        }
        self.things[id].target = Some(culprit);
        !self.things[id].has(ThingFlags::AMBUSH) || self.can_see(id, culprit)
    }

    #[doc(alias = "A_Chase")]
    pub(crate) fn chase(&mut self, id: ThingId) {
        self.cool_down(id);
        self.turn_to_walk(id);
        let Some(target) =
            self.things[id].target.filter(|&target| self.things[target].has(ThingFlags::SHOOTABLE))
        else {
            if !self.find_target(id, Outlook::AllRound) {
                self.set_state(id, self.info(id).spawn_state);
            }
            return;
        };
        if self.things[id].has(ThingFlags::JUST_ATTACKED) {
            self.things[id].flags.remove(ThingFlags::JUST_ATTACKED);
            if !self.rules().fast_monsters() {
                self.choose_direction(id);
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
            self.choose_direction(id);
        }
        let growl = self.info(id).active_sound;
        if !growl.is_none() && self.draw(Chance::Voice) < 3 {
            self.play(growl, id);
        }
    }

    fn cool_down(&mut self, id: ThingId) {
        let thing = &self.things[id];
        let grudge_holds = thing.threshold != 0
            && (self.compat.early_monsters
                || thing.target.is_some_and(|target| self.things[target].is_alive()));
        let thing = &mut self.things[id];
        thing.threshold = if grudge_holds { thing.threshold - 1 } else { 0 };
        if thing.reaction_time != 0 {
            thing.reaction_time = thing.reaction_time.wrapping_sub(1);
        }
    }

    /// Turns an eighth of a circle toward where it is going, unless it is backing away.
    fn turn_to_walk(&mut self, id: ThingId) {
        let thing = &mut self.things[id];
        if thing.strafe_count != 0 {
            self.face_target(id);
        } else if let Some(heading) = thing.direction.angle() {
            let facing = Angle(thing.angle.0 & !(Angle::DEG_45.0 - 1));
            thing.angle = facing - Angle::DEG_45 * (facing - heading).signed().signum();
        }
    }

    fn start_attack(&mut self, id: ThingId, target: ThingId) -> bool {
        let (melee, missile) = (self.info(id).melee_state, self.info(id).missile_state);
        if !melee.is_null() && self.is_in_melee_range(id, target) {
            self.play(self.info(id).attack_sound, id);
            self.set_state(id, melee);
            if missile.is_null() {
                // How a friend with no ranged attack remembers that it is in a fight.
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

    /// Says whether it found someone else.
    fn reconsider_target(&mut self, id: ThingId, target: ThingId) -> bool {
        let multiplayer = self.rules().multiplayer.is_on();
        if !self.compat.mbf_monsters {
            return multiplayer && !self.can_see(id, target) && self.find_player(id, Outlook::AllRound);
        }
        if self.compat.monsters_help_friends && self.help_friend(id) {
            return true;
        }
        let thing = &mut self.things[id];
        if thing.pursue_count != 0 {
            thing.pursue_count -= 1;
            return false;
        }
        thing.pursue_count = GRUDGE;

        let (friendly, other) = (thing.is_friend(), &self.things[target]);
        let is_foe = other.is_friend() != friendly || (!friendly && self.compat.infighting);
        let keeps_target = other.is_alive()
            && ((self.compat.endless_pursuit && !multiplayer) || (is_foe && self.can_see(id, target)));
        if !keeps_target && self.find_target(id, Outlook::AllRound) {
            return true;
        }
        // A friend that can only bite goes back to its owner unless it has been fighting.
        if !self.info(id).missile_state.is_null() || !self.things[id].is_friend() {
            return false;
        }
        let was_fighting = self.things[id].has(ThingFlags::JUST_HIT);
        self.things[id].flags.remove(ThingFlags::JUST_HIT);
        !was_fighting && self.find_player(id, Outlook::AllRound)
    }

    #[doc(alias = "P_CheckMeleeRange")]
    pub(crate) fn is_in_melee_range(&mut self, id: ThingId, target: ThingId) -> bool {
        self.can_reach(id, target, self.info(id).melee_range)
    }

    pub(crate) fn can_reach(&mut self, id: ThingId, target: ThingId, range: Fixed) -> bool {
        let allowance =
            if self.compat.early_monsters { Fixed::ZERO } else { self.info(target).radius - USUAL_RADIUS };
        self.things[id].distance_to(&self.things[target]) < range + allowance
            && !self.are_friends(id, target)
            && self.can_see(id, target)
    }

    pub(super) fn are_friends(&self, one: ThingId, other: ThingId) -> bool {
        self.things[one].is_friend() && self.things[other].is_friend()
    }

    /// The nearer the target, the likelier.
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

        let eagerness = Fixed::from_int(if self.info(id).melee_state.is_null() { 192 } else { 64 });
        let mut distance = (thing.distance_to(&self.things[target]) - eagerness).to_int();
        if (thing.has_mbf21(Mbf21Flags::SHORT_MISSILE_RANGE) && distance > SHORT_MISSILE_RANGE)
            || (thing.has_mbf21(Mbf21Flags::LONG_MELEE) && distance < LONG_MELEE_RANGE)
        {
            return false;
        }
        if thing.has_mbf21(Mbf21Flags::RANGE_HALF) {
            distance >>= 1;
        }
        let reluctance =
            distance.min(if thing.has_mbf21(Mbf21Flags::HIGHER_MISSILE_CHANCE) { 160 } else { 200 });
        self.draw(Chance::MissileRange) >= reluctance && !self.would_hit_friend(id)
    }

    /// An enemy always does. A friend spares the dead, and may forgive another friend.
    fn strikes_back(&mut self, id: ThingId, target: ThingId) -> bool {
        let other = &self.things[target];
        if !self.things[id].is_friend() {
            true
        } else if !other.is_alive() || !other.is_friend() {
            other.is_alive()
        } else if other.passes_for_player() {
            self.compat.infighting || self.draw(Chance::Defect) > 128
        } else {
            !other.has(ThingFlags::JUST_HIT) && self.draw(Chance::Defect) > 128
        }
    }

    #[doc(alias = "P_HitFriend")]
    pub(super) fn would_hit_friend(&mut self, id: ThingId) -> bool {
        let thing = &self.things[id];
        let Some(target) = thing.target.filter(|_| thing.is_friend()) else { return false };
        self.take_aim(
            id,
            thing.angle_to(&self.things[target]),
            thing.distance_to(&self.things[target]),
            Friends::Included,
        );
        self.aim.target.is_some_and(|hit| hit != target && self.things[hit].is_friend())
    }

    /// Faces its target if it has one, and returns it.
    #[doc(alias = "A_FaceTarget")]
    pub(crate) fn face_target(&mut self, id: ThingId) -> Option<ThingId> {
        let target = self.things[id].target?;
        self.face(id, target);
        Some(target)
    }

    pub(super) fn face(&mut self, id: ThingId, other: ThingId) {
        let blurred = self.things[other].has(ThingFlags::SHADOW);
        let error = if blurred { self.draw_turn(Chance::FaceShadow, 21) } else { Angle::ZERO };
        self.things[id].angle = self.things[id].angle_to(&self.things[other]) + error;
        self.things[id].flags.remove(ThingFlags::AMBUSH);
    }
}
