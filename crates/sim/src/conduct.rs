//! What the players have done in a level that speedrunning categories care about. It has no bearing on play.
//!
//! The tests are dsda-doom's, since the archive sorts runs by its verdicts.

use serde::{Deserialize, Serialize};
use smelt_defs::{SpriteId, ThingFlags, ThingType, Weapon};

use crate::{PlayerId, Power, Thing, ThingId, World, movement::TELEFRAG_DAMAGE, thing::Status};

bitflags::bitflags! {
    /// What has happened at least once.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Conduct: u8 {
        /// A player hurt something, by hand or through a barrel, other than a barrel or a player. Telefrags do not count.
        const HURT_MONSTER = 1 << 0;
        /// A player took damage.
        const WAS_HURT = 1 << 1;
        /// A player took damage from anything but a floor.
        const WAS_ATTACKED = 1 << 2;
        /// A player fired anything but the fist, the chainsaw and the pistol.
        const FIRED_BIG_WEAPON = 1 << 3;
        /// There was a monster.
        const HAD_MONSTER = 1 << 4;
        /// There was a weapon to pick up.
        const HAD_WEAPON = 1 << 5;
    }
}

smelt_schema::flags!(Conduct: [
    ("hurt_monster", Conduct::HURT_MONSTER),
    ("was_hurt", Conduct::WAS_HURT),
    ("was_attacked", Conduct::WAS_ATTACKED),
    ("fired_big_weapon", Conduct::FIRED_BIG_WEAPON),
    ("had_monster", Conduct::HAD_MONSTER),
    ("had_weapon", Conduct::HAD_WEAPON),
]);

impl World {
    /// What has happened in this level.
    pub fn conduct(&self) -> Conduct {
        self.conduct
    }

    /// How many monsters must still die for a "max" run. Those from a cube need not.
    pub fn monsters_left(&self) -> usize {
        let must_die = |thing: &Thing| {
            thing.has(ThingFlags::COUNT_KILL)
                && !thing.is_friend()
                && !thing.status.contains(Status::FROM_CUBE)
        };
        self.things().filter(|(_, thing)| must_die(thing) && thing.is_alive()).count()
    }

    /// Whether a weapon is still lying about.
    pub fn has_weapons_left(&self) -> bool {
        self.things().any(|(_, thing)| self.looks_like_weapon(thing))
    }

    #[inline]
    pub(crate) fn note_spawn(&mut self, id: ThingId) {
        let thing = &self.things[id];
        if thing.is_monster() || thing.kind == ThingType::BOSS_BRAIN {
            self.conduct |= Conduct::HAD_MONSTER;
        }
        if self.looks_like_weapon(thing) {
            self.conduct |= Conduct::HAD_WEAPON;
        }
    }

    pub(crate) fn note_shot(&mut self, player: PlayerId) {
        if !matches!(
            self.players[player].ready_weapon,
            Some(Weapon::Fist | Weapon::Pistol | Weapon::Chainsaw)
        ) {
            self.conduct |= Conduct::FIRED_BIG_WEAPON;
        }
    }

    #[inline]
    pub(crate) fn note_damage(
        &mut self,
        id: ThingId,
        inflictor: Option<ThingId>,
        source: Option<ThingId>,
        amount: i32,
    ) {
        let is_by_player = source.is_some_and(|source| self.things[source].counts_as_player())
            || inflictor
                .is_some_and(|inflictor| self.things[inflictor].status.contains(Status::LIT_BY_PLAYER));
        let victim = &mut self.things[id];
        if victim.counts_as_player() {
            self.conduct |= Conduct::WAS_HURT;
            if inflictor.is_some() {
                self.conduct |= Conduct::WAS_ATTACKED;
            }
        }
        if is_by_player && amount != TELEFRAG_DAMAGE {
            if victim.kind == ThingType::BARREL {
                victim.status.insert(Status::LIT_BY_PLAYER);
            } else if !victim.counts_as_player() {
                self.conduct |= Conduct::HURT_MONSTER;
            }
        }
    }

    /// A crusher's damage has no inflictor, so it would pass for a floor's.
    pub(crate) fn note_crush(&mut self, id: ThingId) {
        let player = self.things[id].player.map(|player| &self.players[player]);
        if player.is_some_and(|player| !player.cheats.god && !player.has_power(Power::Invulnerability)) {
            self.conduct |= Conduct::WAS_ATTACKED;
        }
    }

    /// A pickup is known by its sprite.
    #[inline]
    fn looks_like_weapon(&self, thing: &Thing) -> bool {
        matches!(
            self.defs().states[thing.state].sprite,
            SpriteId::BFG
                | SpriteId::CHAINGUN
                | SpriteId::CHAINSAW
                | SpriteId::ROCKET_LAUNCHER
                | SpriteId::PLASMA_RIFLE
                | SpriteId::SHOTGUN
                | SpriteId::SUPER_SHOTGUN
        )
    }
}
