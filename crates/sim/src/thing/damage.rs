//! Damage and death.

use smelt_defs::{Mbf21Flags, ThingFlags, ThingType, WeaponFlags};
use smelt_units::{Angle, Fixed};

use super::{SpawnHeight, Status};
use crate::{
    Life, Multiplayer, PlayerId, Power, Skill, ThingId, World, monster::BASE_THRESHOLD, random::RandomClass,
};

/// Damage of at least this much gets through invulnerability.
const PIERCES_INVULNERABILITY: i32 = 1000;
const MAX_RED_FLASH: i32 = 100;
/// A light but fatal hit from more than this far below can make its victim fall forward.
const TOPPLING_HEIGHT: Fixed = Fixed::from_int(64);
const TOPPLING_DAMAGE: i32 = 40;

impl World {
    /// Hurts a thing. The inflictor is the missile or attacker that hit it, and pushes it. The source is the
    /// thing that gets the blame.
    #[doc(alias = "P_DamageMobj")]
    pub(crate) fn damage(
        &mut self,
        id: ThingId,
        inflictor: Option<ThingId>,
        source: Option<ThingId>,
        mut amount: i32,
    ) {
        let victim = &mut self.things[id];
        if !victim.has(ThingFlags::SHOOTABLE | ThingFlags::BOUNCES) || !victim.is_alive() {
            return;
        }
        if victim.has(ThingFlags::SKULL_FLY) {
            victim.stop();
        }
        let (player, is_fake_player) = (victim.player, victim.is_fake_player());
        if victim.counts_as_player() && self.rules().skill == Skill::Baby {
            amount >>= 1;
        }
        if let Some(inflictor) = inflictor {
            self.knock_back(id, inflictor, source, amount);
        }
        if self.compat.id24 && (source == Some(id) || inflictor == Some(id)) {
            let factor = self.defs().id24.things[self.things[id].kind].self_damage;
            amount = ((i64::from(amount) * i64::from(factor.0)) >> 16) as i32;
        }
        if let Some(player) = player {
            let Some(damage_taken) = self.hurt_player(player, id, source, amount) else { return };
            amount = damage_taken;
        } else if is_fake_player && self.god_mode_blocks(amount) {
            return;
        }

        self.note_damage(id, inflictor, source, amount);
        let victim = &mut self.things[id];
        victim.health = victim.health.wrapping_sub(amount);
        if victim.is_alive() { self.react_to_damage(id, source) } else { self.kill(id, source) }
    }

    pub(crate) fn kill_outright(&mut self, id: ThingId) {
        self.damage(id, None, None, self.things[id].health);
    }

    fn knock_back(&mut self, id: ThingId, inflictor: ThingId, source: Option<ThingId>, amount: i32) {
        let (victim, inflictor) = (&self.things[id], &self.things[inflictor]);
        let attacker = source.and_then(|source| self.things[source].player);
        if victim.has(ThingFlags::NO_CLIP)
            || attacker.is_some_and(|player| self.weapon_info(player).flags.contains(WeaponFlags::NO_THRUST))
        {
            return;
        }
        let mut angle = inflictor.angle_to(victim);
        let mut thrust = (Fixed::ONE >> 3) * amount * 100 / self.info(id).mass;
        let may_topple =
            amount < TOPPLING_DAMAGE && amount > victim.health && victim.z - inflictor.z > TOPPLING_HEIGHT;
        if may_topple && self.next_random(RandomClass::FallForward) & 1 != 0 {
            angle += Angle::DEG_180;
            thrust = thrust * 4;
        }
        self.things[id].momentum += angle.vector(thrust);
        self.things[id].reset_torque();
    }

    fn god_mode_blocks(&self, amount: i32) -> bool {
        amount < PIERCES_INVULNERABILITY || !self.compat.mortal_gods
    }

    /// Applies god mode, invulnerability and armour. Returns the damage left for the body, or `None` if the
    /// player is immune.
    fn hurt_player(
        &mut self,
        id: PlayerId,
        body: ThingId,
        source: Option<ThingId>,
        mut amount: i32,
    ) -> Option<i32> {
        let body = &self.things[body];
        if self.sectors[body.sector].kind.is_exit_damage() {
            amount = amount.min(body.health - 1);
        }
        let is_spared = self.players[id].cheats.god && self.god_mode_blocks(amount);
        let player = &mut self.players[id];
        if is_spared || (player.has_power(Power::Invulnerability) && amount < PIERCES_INVULNERABILITY) {
            return None;
        }

        if player.armor_class != 0 {
            let absorbed = amount / if player.armor_class == 1 { 3 } else { 2 };
            if player.armor <= absorbed {
                player.armor_class = 0;
            }
            let absorbed = absorbed.min(player.armor);
            player.armor = player.armor.wrapping_sub(absorbed);
            amount = amount.wrapping_sub(absorbed);
        }
        player.health = player.health.wrapping_sub(amount).max(0);
        player.attacker = source;
        player.damage_count = player.damage_count.wrapping_add(amount).min(MAX_RED_FLASH);
        Some(amount)
    }

    /// A thing that survived damage may enter its pain state, and may target its attacker.
    fn react_to_damage(&mut self, id: ThingId, source: Option<ThingId>) {
        let mbf = self.compat.mbf_monsters;
        if mbf {
            if self.things[id].counts_as_player() {
                self.things[id].target = source;
            }
            if !self.is_healthy(id) {
                self.monster_lists.put_first(id, self.things[id].is_friend());
            }
        }

        let in_pain = self.next_random(RandomClass::Pain) < self.info(id).pain_chance
            && !self.things[id].has(ThingFlags::SKULL_FLY);
        if in_pain {
            if !mbf {
                self.things[id].flags.insert(ThingFlags::JUST_HIT);
            }
            self.set_state(id, self.info(id).pain_state);
        }
        self.things[id].reaction_time = 0;
        if let Some(source) = source.filter(|&source| self.should_retaliate(id, source)) {
            self.retaliate(id, source);
        }

        // A friend that is following another friend does not fire back, unless that one was the attacker.
        let victim = &self.things[id];
        let follows_friend =
            victim.is_friend() && victim.target.is_some_and(|target| self.things[target].is_friend());
        if mbf && in_pain && (victim.target == source || !follows_friend) {
            self.things[id].flags.insert(ThingFlags::JUST_HIT);
        }
    }

    /// Whether a hurt thing makes its attacker its target.
    fn should_retaliate(&self, id: ThingId, source_id: ThingId) -> bool {
        let (victim, source) = (&self.things[id], &self.things[source_id]);
        let group = self.info(id).infighting_group;
        (source_id != id || self.compat.doom_1_2_monsters)
            && !source.has_mbf21(Mbf21Flags::DAMAGE_IGNORED)
            && (victim.threshold == 0 || victim.has_mbf21(Mbf21Flags::NO_THRESHOLD))
            && (source.is_friend() != victim.is_friend() || self.compat.infighting)
            && (group.is_none() || group != self.info(source_id).infighting_group)
    }

    /// Makes the attacker the thing's target, and wakes the thing if it was idle.
    fn retaliate(&mut self, id: ThingId, source: ThingId) {
        let victim = &self.things[id];
        let worth_remembering = victim.last_enemy.map(|enemy| &self.things[enemy]).is_some_and(|enemy| {
            let outranks_target = if self.compat.mbf_monsters {
                enemy.is_friend() != victim.is_friend() || victim.target == Some(source)
            } else {
                enemy.player.is_some()
            };
            enemy.is_alive() && outranks_target
        });
        let victim = &mut self.things[id];
        if !worth_remembering {
            victim.last_enemy = victim.target;
        }
        victim.target = Some(source);
        victim.threshold = BASE_THRESHOLD;

        let info = self.info(id);
        if self.things[id].state == info.spawn_state && !info.see_state.is_null() {
            self.set_state(id, info.see_state);
        }
    }

    #[doc(alias = "P_KillMobj")]
    fn kill(&mut self, id: ThingId, source: Option<ThingId>) {
        self.set_flags(id, ThingFlags::SHOOTABLE | ThingFlags::FLOAT | ThingFlags::SKULL_FLY, false);
        let victim = &mut self.things[id];
        if victim.kind != ThingType::LOST_SOUL {
            victim.flags.remove(ThingFlags::NO_GRAVITY);
        }
        victim.flags.insert(ThingFlags::CORPSE | ThingFlags::DROP_OFF);
        victim.height = victim.height >> 2;
        if self.compat.death_leaves_monster_list {
            self.update_monster_list(id);
        }

        let killer = source.and_then(|source| self.things[source].player);
        if self.things[id].has(ThingFlags::COUNT_KILL)
            && !source.is_some_and(|source| self.things[source].is_fake_player())
            && let Some(player) = killer.or_else(|| self.player_credited_with_kill(id))
        {
            let player = &mut self.players[player];
            player.kills = player.kills.wrapping_add(1);
            player.extra_kills =
                player.extra_kills.wrapping_add(self.things[id].status.contains(Status::FROM_CUBE).into());
        }
        if let Some(player) = self.things[id].player {
            if let Some(killer) = if source.is_none() { Some(player) } else { killer } {
                let frags = &mut self.players[killer].frags[player];
                *frags = frags.wrapping_add(1);
            }
            self.set_flags(id, ThingFlags::SOLID, false);
            self.players[player].life = Life::Dead;
            self.lower_weapon(player);
        }

        let info = self.info(id);
        let gibbed = self.things[id].health < info.health.wrapping_neg() && !info.gib_state.is_null();
        self.set_state(id, if gibbed { info.gib_state } else { info.death_state });
        self.shorten_state_randomly(id, RandomClass::DeathTics, 3);
        if let Some(kind) = self.info(id).dropped_item {
            let item = self.spawn(kind, self.things[id].position, SpawnHeight::Floor);
            self.things[item].flags.insert(ThingFlags::DROPPED);
        }
    }

    /// The player who is credited with a kill that no player made.
    fn player_credited_with_kill(&mut self, victim: ThingId) -> Option<PlayerId> {
        match self.rules().multiplayer {
            Multiplayer::Off => Some(PlayerId::Green),
            Multiplayer::Deathmatch | Multiplayer::AltDeathmatch => None,
            Multiplayer::Coop => {
                let last_enemy = self.things[victim].last_enemy.map(|enemy| &self.things[enemy]);
                if let Some(enemy) = last_enemy.filter(|enemy| enemy.is_alive() && enemy.counts_as_player()) {
                    return enemy.player;
                }
                let pick = if self.compat.stray_kills_at_random {
                    self.next_random(RandomClass::Friends)
                } else {
                    0
                };
                self.player_ids().nth((pick as usize).checked_rem(self.player_ids().count())?)
            }
        }
    }
}
