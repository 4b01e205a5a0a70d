//! ID24's fields for things: how they respawn, what they give when picked up, and their colours.

use smelt_units::{Fixed, TICS_PER_SECOND};
use smelt_wad::LumpName;

use super::{AmmoId, Portion, WeaponId};
use crate::{SoundId, Text};

/// ID24's fields for one type of thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ThingExtras {
    /// `ID24 Bits`
    pub flags: Id24Flags,
    /// How long its corpse lies before it can respawn.
    pub respawn_tics: i32,
    /// It respawns when a random number, from 0 to 255, is this or less.
    pub respawn_dice: i32,
    /// What touching it gives.
    pub pickup: Pickup,
    /// Its colours.
    pub translation: Option<LumpName>,
    /// The share that it takes of the damage that it does to itself.
    pub self_damage: Fixed,
}

impl Default for ThingExtras {
    fn default() -> Self {
        Self {
            flags: Id24Flags::empty(),
            respawn_tics: 12 * TICS_PER_SECOND as i32,
            respawn_dice: 4,
            pickup: Pickup::default(),
            translation: None,
            self_damage: Fixed::ONE,
        }
    }
}

bitflags::bitflags! {
    /// ID24's flags for things.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Id24Flags: u32 {
        /// It stays dead on Nightmare.
        const NO_RESPAWN = 1;
        /// It stays when it is picked up in a single player's game.
        const STAYS_SINGLE = 1 << 1;
        /// The same in a co-operative one.
        const STAYS_COOP = 1 << 2;
        /// The same in a deathmatch.
        const STAYS_DEATHMATCH = 1 << 3;
    }
}

/// What a thing gives. With no ammunition, weapon or item, its sprite decides, as in Doom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pickup {
    /// The ammunition.
    pub ammo: Option<AmmoId>,
    /// How much of it.
    pub portion: Option<Portion>,
    /// The weapon.
    pub weapon: Option<WeaponId>,
    /// The item.
    pub item: Option<ItemType>,
    /// What it adds to the gold flash.
    pub flash: i32,
    /// Its sound.
    pub sound: SoundId,
    /// Its message, which also replaces that of an item known by its sprite.
    pub message: Option<Text>,
}

impl Default for Pickup {
    fn default() -> Self {
        Self {
            ammo: None,
            portion: None,
            weapon: None,
            item: None,
            flash: 6,
            sound: SoundId::NONE,
            message: None,
        }
    }
}

impl Pickup {
    /// Whether it says what the thing gives.
    pub fn is_given(&self) -> bool {
        self.ammo.is_some() || self.weapon.is_some() || self.item.is_some()
    }
}

/// One of Doom's items, by ID24's number: 1 to 6 are the keys, 7 is the backpack, 8 to 12 heal, 13 to 15 are armour
/// and 16 to 21 are powers. 0 gives only a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemType(u8);

impl ItemType {
    /// The item with that number, if there is one.
    pub fn new(number: i32) -> Option<Self> {
        (0..=21).contains(&number).then_some(Self(number as u8))
    }

    /// Its number.
    pub fn number(self) -> u8 {
        self.0
    }
}
