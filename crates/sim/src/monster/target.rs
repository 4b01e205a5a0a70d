//! A monster's search for someone to fight or to follow.

use smelt_defs::ThingFlags;
use smelt_units::{Angle, Fixed};

use super::GRUDGE;
use crate::{Life, MAX_PLAYERS, ThingId, World, random::Chance, space::Cell};

/// This close, a monster notices what is behind it.
const PERSONAL_SPACE: Fixed = Fixed::from_int(64);
/// The steps for which a monster that has spotted a player keeps after them.
const PURSUIT: u8 = 60;
/// How many cells each way a monster searches for other monsters.
const SEARCH_RINGS: i32 = 4;
/// The chance in 256 that a search for wounded friends ends at each healthy one.
const GIVE_UP_HELPING: i32 = 180;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outlook {
    Ahead,
    AllRound,
}

impl World {
    /// Friends would rather fight than follow, and enemies would rather fight players.
    #[doc(alias = "P_LookForTargets")]
    pub(super) fn find_target(&mut self, id: ThingId, outlook: Outlook) -> bool {
        let friendly = self.things[id].is_friend();
        (friendly && self.find_monster(id, outlook))
            || self.find_player(id, outlook)
            || (!friendly && self.find_monster(id, outlook))
    }

    #[inline]
    fn notices(&mut self, id: ThingId, other_id: ThingId, outlook: Outlook) -> bool {
        let (thing, other) = (&self.things[id], &self.things[other_id]);
        let is_behind = || {
            let bearing = thing.angle_to(other) - thing.angle;
            bearing > Angle::DEG_90 && bearing < Angle::DEG_270 && thing.distance_to(other) > PERSONAL_SPACE
        };
        !self.level.rejects(thing.sector, other.sector)
            && (outlook == Outlook::AllRound || !is_behind())
            && self.can_see(id, other_id)
    }

    /// Looks at no more than two players, starting where it left off.
    #[doc(alias = "P_LookForPlayers")]
    pub(super) fn find_player(&mut self, id: ThingId, outlook: Outlook) -> bool {
        if self.things[id].is_friend() {
            return self.find_owner(id, outlook);
        }
        let boom_memory = self.compat.monsters_remember && !self.compat.mbf_monsters;
        let mut looks_left = if boom_memory { MAX_PLAYERS } else { 2 };
        let first = self.things[id].last_look;
        let is_alone = self.players.iter().filter(|player| player.in_game).count() == 1;

        // The round ends at the seat before the first. If that is empty it goes on until the looks run out.
        for player_id in (0..MAX_PLAYERS * (MAX_PLAYERS + 1)).map(|seat| first.after(seat)) {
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
            if player.health > 0 && !player.cheats.no_target && self.notices(id, body, outlook) {
                self.things[id].target = Some(body);
                if !self.compat.endless_pursuit {
                    self.things[id].threshold = PURSUIT;
                }
                return true;
            }
            // A lone player who has gone unseen once will go unseen again.
            if is_alone {
                break;
            }
        }
        boom_memory && self.recall_enemy(id)
    }

    /// A friend follows a player that it can see, or failing that any living one.
    fn find_owner(&mut self, id: ThingId, outlook: Outlook) -> bool {
        let living = self
            .players
            .each_ref()
            .map(|player| (player.in_game && player.life == Life::Alive).then_some(player.body));
        let living = living.into_iter().flatten();
        let seen = living.clone().find(|&body| self.notices(id, body, outlook));
        let Some(owner) = seen.or_else(|| living.into_iter().next()) else { return false };
        self.things[id].target = Some(owner);
        if !self.info(id).missile_state.is_null() {
            self.set_state(id, self.info(id).see_state);
            self.things[id].flags.remove(ThingFlags::JUST_HIT);
        }
        true
    }

    fn recall_enemy(&mut self, id: ThingId) -> bool {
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

    /// Searches the cells around it, and then a part of the other side's roll.
    #[doc(alias = "P_LookForMonsters")]
    fn find_monster(&mut self, id: ThingId, outlook: Outlook) -> bool {
        if self.compat.monsters_remember && self.recall_enemy(id) {
            return true;
        }
        let other_side = !self.things[id].is_friend();
        let Some(mut candidate) = self.factions.first(other_side) else { return false };
        let centre = self.blockmap.grid.cell_at(self.things[id].position);
        let any_to_find = self.factions.has_friends || !other_side;
        let mut holds_foe =
            |cell| !self.all_things_in(cell, |_| |_| true, |world, other| !world.engage(id, other, outlook));
        if any_to_find && rings_around(centre).any(&mut holds_foe) {
            return true;
        }

        for _ in 0..(self.draw(Chance::Friends) & 31) + 15 {
            if self.engage(id, candidate, outlook) {
                return true;
            }
            let Some(next) = self.factions.after(candidate) else { return false };
            candidate = next;
        }
        self.factions.start_at(candidate);
        false
    }

    /// Takes a monster of the other side as its target, unless that one is busy in a fair fight.
    #[doc(alias = "PIT_FindTarget")]
    fn engage(&mut self, id: ThingId, foe_id: ThingId, outlook: Outlook) -> bool {
        let foe = &self.things[foe_id];
        let side = foe.is_friend();
        if side == self.things[id].is_friend() || !foe.is_alive() || !foe.is_monster() {
            return false;
        }
        if let Some(rival) = foe.target.filter(|&rival| self.things[rival].target == Some(foe_id))
            && self.draw(Chance::SkipTarget) > 100
            && self.things[rival].is_friend() != side
            && self.is_healthy(rival)
        {
            return false;
        }
        if !self.notices(id, foe_id, outlook) {
            return false;
        }
        let thing = &mut self.things[id];
        thing.last_enemy = thing.target.replace(foe_id);
        // So that the next to search picks someone else.
        if !self.things[foe_id].is_removed() {
            self.factions.put_last(foe_id, side);
        }
        true
    }

    /// Turns on whatever is hurting one of its own side. The wounded are at the head of the roll.
    #[doc(alias = "P_HelpFriend")]
    pub(super) fn help_friend(&mut self, id: ThingId) -> bool {
        if self.things[id].health.wrapping_mul(3) < self.info(id).health {
            return false;
        }
        if !self.factions.has_friends && !self.things[id].is_friend() {
            self.pass_over_the_healthy();
            return false;
        }
        let mut next = self.factions.first(self.things[id].is_friend());
        while let Some(friend) = next {
            if self.is_healthy(friend) {
                if self.draw(Chance::HelpFriend) < GIVE_UP_HELPING {
                    break;
                }
            } else if self.things[friend].has(ThingFlags::JUST_HIT)
                && let Some(attacker) = self.things[friend].target
                && self.things[id].target != Some(attacker)
                && self.engage(id, attacker, Outlook::AllRound)
            {
                self.things[id].threshold = GRUDGE;
                return true;
            }
            next = self.factions.after(friend);
        }
        false
    }

    /// With no friendly monster to turn on, all that comes of the search is a draw for each healthy member.
    /// So it can start from the far end of the roll, and spare a battle's thousands of wounded.
    fn pass_over_the_healthy(&mut self) {
        let mut next = self.factions.last(false);
        while let Some(member) = next
            && !(self.is_healthy(member) && self.draw(Chance::HelpFriend) < GIVE_UP_HELPING)
        {
            next = self.factions.before(member);
        }
    }

    /// Whether it has at least half its health.
    pub(crate) fn is_healthy(&self, id: ThingId) -> bool {
        self.things[id].health.wrapping_mul(2) >= self.info(id).health
    }
}

/// A cell, and then each ring around it: the bottom and top from the left, then the sides from the top.
fn rings_around(centre: Cell) -> impl Iterator<Item = Cell> {
    let ring = |reach: i32| {
        let rows = (1 - reach..reach).flat_map(move |x| [(x, -reach), (x, reach)]);
        rows.chain((-reach..=reach).rev().flat_map(move |y| [(-reach, y), (reach, y)]))
    };
    std::iter::once((0, 0)).chain((1..=SEARCH_RINGS).flat_map(ring)).map(move |(x, y)| centre.shifted(x, y))
}
