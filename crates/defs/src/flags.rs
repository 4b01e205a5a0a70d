//! The flags of things and weapons, at the bit positions that patches use.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

bitflags! {
    /// A thing's flags from Doom, Boom and MBF.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct ThingFlags: u32 {
        /// Is picked up on touch.
        const SPECIAL = 1 << 0;
        /// Blocks the way.
        const SOLID = 1 << 1;
        /// Can be hurt.
        const SHOOTABLE = 1 << 2;
        /// Stays out of the sectors' lists, and so is never drawn.
        const NO_SECTOR = 1 << 3;
        /// Stays out of the blockmap, and so is never run into.
        const NO_BLOCKMAP = 1 << 4;
        /// Wakes to a noise only once its maker is in sight.
        const AMBUSH = 1 << 5;
        /// Was just hurt, and attacks at once.
        const JUST_HIT = 1 << 6;
        /// Takes a step before attacking again.
        const JUST_ATTACKED = 1 << 7;
        /// Starts at the ceiling.
        const SPAWN_CEILING = 1 << 8;
        /// Does not fall.
        const NO_GRAVITY = 1 << 9;
        /// May step off any ledge.
        const DROP_OFF = 1 << 10;
        /// Picks things up.
        const PICKUP = 1 << 11;
        /// Passes through walls and things.
        const NO_CLIP = 1 << 12;
        /// Marks a slider; nothing reads it.
        const SLIDE = 1 << 13;
        /// Flies up and down at will.
        const FLOAT = 1 << 14;
        /// Ignores heights and crossed lines as it moves.
        const TELEPORT = 1 << 15;
        /// Explodes on whatever it hits.
        const MISSILE = 1 << 16;
        /// Was dropped, so it holds half as much and never respawns.
        const DROPPED = 1 << 17;
        /// Is drawn as fuzz and is hard to aim at.
        const SHADOW = 1 << 18;
        /// Gives puffs in place of blood.
        const NO_BLOOD = 1 << 19;
        /// Is dead, and slides off steps.
        const CORPSE = 1 << 20;
        /// Is changing height to pass an obstacle.
        const IN_FLOAT = 1 << 21;
        /// Counts towards the kills.
        const COUNT_KILL = 1 << 22;
        /// Counts towards the items.
        const COUNT_ITEM = 1 << 23;
        /// Is charging, as a lost soul does.
        const SKULL_FLY = 1 << 24;
        /// Is left out of deathmatch games.
        const NOT_IN_DEATHMATCH = 1 << 25;
        /// The low bit of its player colour.
        const TRANSLATION_1 = 1 << 26;
        /// The high bit of its player colour.
        const TRANSLATION_2 = 1 << 27;
        /// Dies on touching anything solid.
        const TOUCHY = 1 << 28;
        /// Bounces off floors, ceilings and walls.
        const BOUNCES = 1 << 29;
        /// Fights on the players' side.
        const FRIEND = 1 << 30;
        /// Is drawn translucent.
        const TRANSLUCENT = 1 << 31;
    }
}

impl ThingFlags {
    const TRANSLATION_SHIFT: u32 = Self::TRANSLATION_1.bits().trailing_zeros();

    /// The flags that give a thing the colour of player 0 to 3.
    pub const fn from_translation(player: u32) -> Self {
        Self::from_bits_retain((player & 3) << Self::TRANSLATION_SHIFT)
    }

    /// The player, 0 to 3, in whose colour a thing is drawn.
    pub const fn translation(self) -> u32 {
        (self.bits() >> Self::TRANSLATION_SHIFT) & 3
    }
}

bitflags! {
    /// A thing's flags from MBF21, most of which name what Doom ties to a type.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Mbf21Flags: u32 {
        /// Falls at an eighth of the rate.
        const LOW_GRAVITY = 1 << 0;
        /// Attacks from 896 units at most, as the arch-vile does.
        const SHORT_MISSILE_RANGE = 1 << 1;
        /// Provokes no other monster.
        const DAMAGE_IGNORED = 1 << 2;
        /// Is immune to splash damage.
        const NO_RADIUS_DAMAGE = 1 << 3;
        /// Its splash damage hurts even the immune.
        const FORCE_RADIUS_DAMAGE = 1 << 4;
        /// Fires more often from afar, as the cyberdemon does.
        const HIGHER_MISSILE_CHANCE = 1 << 5;
        /// Decides to fire as if its target were half as far.
        const RANGE_HALF = 1 << 6;
        /// Turns on each new attacker at once.
        const NO_THRESHOLD = 1 << 7;
        /// Holds its fire within 196 units, as the revenant does.
        const LONG_MELEE = 1 << 8;
        /// Is heard everywhere and immune to splash damage.
        const BOSS = 1 << 9;
        /// Lowers the floors tagged 666 in MAP07.
        const MAP07_BOSS_1 = 1 << 10;
        /// Raises the floors tagged 667 in MAP07.
        const MAP07_BOSS_2 = 1 << 11;
        /// Is the boss of E1M8.
        const E1M8_BOSS = 1 << 12;
        /// Is the boss of E2M8.
        const E2M8_BOSS = 1 << 13;
        /// Is the boss of E3M8.
        const E3M8_BOSS = 1 << 14;
        /// Is the boss of E4M6.
        const E4M6_BOSS = 1 << 15;
        /// Is the boss of E4M8.
        const E4M8_BOSS = 1 << 16;
        /// As a missile, tears through things.
        const RIP = 1 << 17;
        /// Is heard everywhere when it wakes and dies.
        const FULL_VOLUME_SOUNDS = 1 << 18;
    }
}

bitflags! {
    /// A weapon's flags from MBF21.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct WeaponFlags: u32 {
        /// Does not push what it hits.
        const NO_THRUST = 1 << 0;
        /// Does not alert monsters.
        const SILENT = 1 << 1;
        /// Does not fire if the trigger was held as it came up.
        const NO_AUTO_FIRE = 1 << 2;
        /// Monsters treat it as a melee weapon.
        const FLEE_MELEE = 1 << 3;
        /// May be put away when ammunition is picked up.
        const AUTO_SWITCH_FROM = 1 << 4;
        /// Is never brought up when ammunition is picked up.
        const NO_AUTO_SWITCH_TO = 1 << 5;
    }
}
