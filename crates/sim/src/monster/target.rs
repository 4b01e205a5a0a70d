//! How a monster finds a target to attack or, if it is a friend, a player to follow.

use smelt_defs::ThingFlags;
use smelt_units::{Angle, Fixed};

use super::BASE_THRESHOLD;
use crate::{Life, MAX_PLAYERS, ThingId, World, random::RandomClass, space::Cell};

/// A monster notices a target behind it only within this distance.
const SPOT_BEHIND_DISTANCE: Fixed = Fixed::from_int(64);
/// In MBF, a monster that spots a player keeps that target for at least this many calls of `A_Chase`.
const PURSUIT_THRESHOLD: u8 = 60;
/// How many blockmap cells in each direction a monster searches for other monsters.
const SEARCH_RINGS: i32 = 4;
/// The chance in 256 that a search for a wounded ally stops at each healthy one that it meets.
const GIVE_UP_HELPING: i32 = 180;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FieldOfView {
    Ahead,
    AllRound,
}

impl World {
    /// Finds a target, and returns whether there is one. A friend looks for monsters before players, and an
    /// enemy for players before monsters.
    #[doc(alias = "P_LookForTargets")]
    pub(super) fn look_for_targets(&mut self, id: ThingId, field_of_view: FieldOfView) -> bool {
        let friendly = self.things[id].is_friend();
        (friendly && self.look_for_monsters(id, field_of_view))
            || self.look_for_players(id, field_of_view)
            || (!friendly && self.look_for_monsters(id, field_of_view))
    }

    #[inline]
    fn can_spot(&mut self, id: ThingId, other_id: ThingId, field_of_view: FieldOfView) -> bool {
        let (thing, other) = (&self.things[id], &self.things[other_id]);
        let is_behind = || {
            let bearing = thing.angle_to(other) - thing.angle;
            bearing > Angle::DEG_90
                && bearing < Angle::DEG_270
                && thing.distance_to(other) > SPOT_BEHIND_DISTANCE
        };
        !self.level.rejects(thing.sector, other.sector)
            && (field_of_view == FieldOfView::AllRound || !is_behind())
            && self.can_see(id, other_id)
    }

    /// Looks for a visible player, and returns whether it found a target. A monster checks the players in
    /// turn, starting with the last that it checked. Doom stops after two, and Boom can check all four.
    #[doc(alias = "P_LookForPlayers")]
    pub(super) fn look_for_players(&mut self, id: ThingId, field_of_view: FieldOfView) -> bool {
        if self.things[id].is_friend() {
            return self.look_for_player_to_follow(id, field_of_view);
        }
        let boom_memory = self.compat.monsters_remember && !self.compat.mbf_monsters;
        let mut looks_left = if boom_memory { MAX_PLAYERS } else { 2 };
        let first = self.things[id].last_look;
        let is_alone = self.players.iter().filter(|player| player.in_game).count() == 1;

        // The loop ends on reaching the player before `first`. If that player is not in the game, it wraps
        // round until `looks_left` runs out.
        for player_id in (0..MAX_PLAYERS * (MAX_PLAYERS + 1)).map(|turn| first.after(turn)) {
            let player = &self.players[player_id];
            if !player.in_game {
                continue;
            }
            self.things[id].last_look = player_id;
            if looks_left == 0 || player_id.after(1) == first {
                break;
            }
            looks_left -= 1;
            let body = player.body;
            if player.health > 0 && !player.cheats.no_target && self.can_spot(id, body, field_of_view) {
                self.things[id].target = Some(body);
                if !self.compat.endless_pursuit {
                    self.things[id].threshold = PURSUIT_THRESHOLD;
                }
                return true;
            }
            // With one player, the remaining turns would repeat the same failed sight check.
            if is_alone {
                break;
            }
        }
        boom_memory && self.resume_last_enemy(id)
    }

    /// Gives a friend a player to follow: one that it can see, or else any living one.
    fn look_for_player_to_follow(&mut self, id: ThingId, field_of_view: FieldOfView) -> bool {
        let living = self
            .players
            .each_ref()
            .map(|player| (player.in_game && player.life == Life::Alive).then_some(player.body));
        let living = living.into_iter().flatten();
        let seen = living.clone().find(|&body| self.can_spot(id, body, field_of_view));
        let Some(owner) = seen.or_else(|| living.into_iter().next()) else { return false };
        self.things[id].target = Some(owner);
        if !self.info(id).missile_state.is_null() {
            self.set_state(id, self.info(id).see_state);
            self.things[id].flags.remove(ThingFlags::JUST_HIT);
        }
        true
    }

    fn resume_last_enemy(&mut self, id: ThingId) -> bool {
        let thing = &self.things[id];
        let still_hostile = thing
            .last_enemy
            .map(|enemy| &self.things[enemy])
            .is_some_and(|enemy| enemy.is_alive() && !(enemy.is_friend() && thing.is_friend()));
        if still_hostile {
            self.things[id].target = self.things[id].last_enemy.take();
        }
        still_hostile
    }

    /// Looks for a monster of the other side: first in the nearby blockmap cells, and then among the first
    /// few on that side's list.
    #[doc(alias = "P_LookForMonsters")]
    fn look_for_monsters(&mut self, id: ThingId, field_of_view: FieldOfView) -> bool {
        if self.compat.monsters_remember && self.resume_last_enemy(id) {
            return true;
        }
        let other_side = !self.things[id].is_friend();
        let Some(mut candidate) = self.monster_lists.first(other_side) else { return false };
        if self.compat.lone_player_ends_search
            && self.things[candidate].counts_as_player()
            && self.monster_lists.after(candidate).is_none()
        {
            self.next_random(RandomClass::Friends);
            return false;
        }
        let centre = self.blockmap.grid.cell_at(self.things[id].position);
        let any_to_find = self.monster_lists.has_friends || !other_side;
        let mut holds_enemy = |cell| {
            !self.all_things_in(
                cell,
                |_| |_| true,
                |world, other| !world.try_target_monster(id, other, field_of_view),
            )
        };
        if any_to_find && rings_around(centre).any(&mut holds_enemy) {
            return true;
        }

        for _ in 0..(self.next_random(RandomClass::Friends) & 31) + 15 {
            if self.try_target_monster(id, candidate, field_of_view) {
                return true;
            }
            let Some(next) = self.monster_lists.after(candidate) else { return false };
            candidate = next;
        }
        self.monster_lists.start_at(candidate);
        false
    }

    /// Targets a visible monster of the other side, and returns whether it did. It usually skips one that is
    /// already in a duel with a healthy ally.
    #[doc(alias = "PIT_FindTarget")]
    fn try_target_monster(&mut self, id: ThingId, enemy_id: ThingId, field_of_view: FieldOfView) -> bool {
        let enemy = &self.things[enemy_id];
        let side = enemy.is_friend();
        if side == self.things[id].is_friend() || !enemy.is_alive() || !enemy.is_monster() {
            return false;
        }
        if let Some(rival) = enemy.target.filter(|&rival| self.things[rival].target == Some(enemy_id))
            && self.next_random(RandomClass::SkipTarget) > 100
            && self.things[rival].is_friend() != side
            && self.is_healthy(rival)
        {
            return false;
        }
        if !self.can_spot(id, enemy_id, field_of_view) {
            return false;
        }
        let thing = &mut self.things[id];
        thing.last_enemy = thing.target.replace(enemy_id);
        // Moving the target to the end of its list makes the next monster that searches pick another.
        if !self.things[enemy_id].is_removed() {
            self.monster_lists.put_last(enemy_id, side);
        }
        true
    }

    /// Targets a monster that is hurting an ally, and returns whether it did. Wounded allies are at the front
    /// of the list, because damage moves them there.
    #[doc(alias = "P_HelpFriend")]
    pub(super) fn help_friend(&mut self, id: ThingId) -> bool {
        if self.things[id].health.wrapping_mul(3) < self.info(id).health {
            return false;
        }
        if !self.monster_lists.has_friends && !self.things[id].is_friend() {
            self.skip_help_search();
            return false;
        }
        let mut next = self.monster_lists.first(self.things[id].is_friend());
        while let Some(friend) = next {
            if self.is_healthy(friend) {
                if self.next_random(RandomClass::HelpFriend) < GIVE_UP_HELPING {
                    break;
                }
            } else if self.things[friend].has(ThingFlags::JUST_HIT)
                && let Some(attacker) = self.things[friend].target
                && self.things[id].target != Some(attacker)
                && self.try_target_monster(id, attacker, FieldOfView::AllRound)
            {
                self.things[id].threshold = BASE_THRESHOLD;
                return true;
            }
            next = self.monster_lists.after(friend);
        }
        false
    }

    /// A shortcut for [`Self::help_friend`] while no friendly monster exists. The search then cannot find a
    /// target, and only takes a random number for each healthy monster until one stops it. Starting from the
    /// back of the list takes the same numbers, and skips the thousands of wounded in a large battle.
    fn skip_help_search(&mut self) {
        let mut next = self.monster_lists.last(false);
        while let Some(member) = next
            && !(self.is_healthy(member) && self.next_random(RandomClass::HelpFriend) < GIVE_UP_HELPING)
        {
            next = self.monster_lists.before(member);
        }
    }

    /// Whether a thing has at least half its spawn health.
    pub(crate) fn is_healthy(&self, id: ThingId) -> bool {
        self.things[id].health.wrapping_mul(2) >= self.info(id).health
    }
}

/// A cell, and then each ring of cells around it in MBF's order: the bottom and top rows from the left, then
/// the two sides from the top.
fn rings_around(centre: Cell) -> impl Iterator<Item = Cell> {
    let ring = |reach: i32| {
        let rows = (1 - reach..reach).flat_map(move |x| [(x, -reach), (x, reach)]);
        rows.chain((-reach..=reach).rev().flat_map(move |y| [(-reach, y), (reach, y)]))
    };
    std::iter::once((0, 0)).chain((1..=SEARCH_RINGS).flat_map(ring)).map(move |(x, y)| centre.shifted(x, y))
}
