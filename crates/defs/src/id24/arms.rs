//! ID24's weapons and ammunition: new ones, and slots, priorities and amounts of their own.

use smelt_units::{Fixed, define_id};
use smelt_wad::LumpName;

use super::ItemType;
use crate::{Ammo, AmmoInfo, Definitions, Weapon, WeaponInfo};

define_id! {
    /// One of Doom's weapons, or one that a patch has added. A command asks for it by this number.
    pub WeaponId
}
define_id! {
    /// One of Doom's kinds of ammunition, or one that a patch has added.
    pub AmmoId
}

impl WeaponId {
    /// A command has four bits for a weapon.
    pub const LIMIT: usize = 16;

    /// The weapon, if it is one of Doom's.
    pub fn of_doom(self) -> Option<Weapon> {
        Weapon::ALL.get(self.index()).copied()
    }
}

impl From<Weapon> for WeaponId {
    fn from(weapon: Weapon) -> Self {
        Self(weapon as u32)
    }
}

impl AmmoId {
    /// There can be a kind for each weapon.
    pub const LIMIT: usize = WeaponId::LIMIT;

    /// The kind, if it is one of Doom's.
    pub fn of_doom(self) -> Option<Ammo> {
        Ammo::ALL.get(self.index()).copied()
    }
}

impl From<Ammo> for AmmoId {
    fn from(ammo: Ammo) -> Self {
        Self(ammo as u32)
    }
}

/// ID24's fields for one weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WeaponExtras {
    /// The key that selects it, or -1.
    pub slot: i32,
    /// Of a slot's weapons, the one with the highest comes up first.
    pub slot_priority: i32,
    /// When a weapon runs out, the one with the highest takes its place.
    pub switch_priority: i32,
    /// Whether a new life starts with it.
    pub is_owned_at_start: bool,
    /// Whether a new life starts with it in hand.
    pub is_raised_at_start: bool,
    /// Its picture in a carousel, less a last digit that says whether it is the one chosen.
    pub icon: LumpName,
    /// It cannot be selected while the player has this weapon.
    pub barred_by_weapon: Option<WeaponId>,
    /// It can after all, if they have this one.
    pub allowed_by_weapon: Option<WeaponId>,
    /// It cannot be selected while the player has this item.
    pub barred_by_item: Option<ItemType>,
    /// It can after all, if they have this one.
    pub allowed_by_item: Option<ItemType>,
    /// Its number in patches.
    pub(crate) number: i32,
    /// The older fields of a weapon that is not Doom's.
    pub(crate) added: WeaponInfo,
    /// What it fires, if that is not Doom's.
    pub(crate) added_ammo: Option<AmmoId>,
}

impl WeaponExtras {
    pub(crate) fn numbered(number: i32) -> Self {
        Self {
            slot: -1,
            slot_priority: -1,
            switch_priority: -1,
            is_owned_at_start: false,
            is_raised_at_start: false,
            icon: "SMUNKN".into(),
            barred_by_weapon: None,
            allowed_by_weapon: None,
            barred_by_item: None,
            allowed_by_item: None,
            number,
            added: WeaponInfo::BLANK,
            added_ammo: None,
        }
    }

    pub(super) fn of_doom(weapon: Weapon) -> Self {
        let (slot, slot_priority, switch_priority, icon) = match weapon {
            Weapon::Fist => (1, 0, 0, "SMFIST"),
            Weapon::Chainsaw => (1, 1, 5, "SMCSAW"),
            Weapon::Pistol => (2, 0, 6, "SMPISG"),
            Weapon::Shotgun => (3, 0, 7, "SMSHOT"),
            Weapon::SuperShotgun => (3, 1, 9, "SMSGN2"),
            Weapon::Chaingun => (4, 0, 8, "SMMGUN"),
            Weapon::RocketLauncher => (5, 0, 4, "SMLAUN"),
            Weapon::PlasmaRifle => (6, 0, 10, "SMPLAS"),
            Weapon::Bfg => (7, 0, 2, "SMBFGG"),
        };
        Self {
            slot,
            slot_priority,
            switch_priority,
            is_owned_at_start: matches!(weapon, Weapon::Fist | Weapon::Pistol),
            is_raised_at_start: weapon == Weapon::Pistol,
            icon: icon.into(),
            ..Self::numbered(weapon as i32)
        }
    }
}

/// The amounts in which ammunition comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Portion {
    /// A small pickup's.
    Clip,
    /// A large pickup's.
    Box,
    /// A weapon's.
    Weapon,
    /// A backpack's.
    Backpack,
    /// A small pickup's, if a monster dropped it.
    DroppedClip,
    /// The same for a large one.
    DroppedBox,
    /// The same for a weapon.
    DroppedWeapon,
    /// The same for a backpack.
    DroppedBackpack,
    /// A weapon's in a deathmatch where it stays.
    DeathmatchWeapon,
}

impl Portion {
    pub(crate) const ALL: [Self; 9] = {
        use Portion::*;
        [
            Clip,
            Box,
            Weapon,
            Backpack,
            DroppedClip,
            DroppedBox,
            DroppedWeapon,
            DroppedBackpack,
            DeathmatchWeapon,
        ]
    };

    /// The amount that the same pickup has, if a monster dropped it.
    #[must_use]
    pub fn dropped(self) -> Self {
        if self as usize <= Self::Backpack as usize { Self::ALL[self as usize + 4] } else { self }
    }
}

/// ID24's fields for one kind of ammunition. An amount that is not given follows from the clip, as in Doom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AmmoExtras {
    pub(crate) number: i32,
    /// The older fields of a kind that is not Doom's.
    pub(crate) added: AmmoInfo,
    pub(crate) at_start: Option<i32>,
    pub(crate) max_with_backpack: Option<i32>,
    pub(crate) portions: [Option<i32>; Portion::ALL.len()],
    pub(crate) skill_factors: [Fixed; 5],
}

impl AmmoExtras {
    pub(crate) fn numbered(number: i32) -> Self {
        Self {
            number,
            added: AmmoInfo { max: 0, clip: 0 },
            at_start: None,
            max_with_backpack: None,
            portions: Default::default(),
            skill_factors: [2, 1, 1, 1, 2].map(Fixed::from_int),
        }
    }
}

/// Weapons and ammunition of either origin.
impl Definitions {
    /// A weapon's states and flags. [`Self::ammo_of`] says what it fires.
    #[inline]
    pub fn weapon(&self, id: WeaponId) -> &WeaponInfo {
        let added = || self.id24.weapons.get(id).map_or(&WeaponInfo::BLANK, |weapon| &weapon.added);
        self.weapons.get(id.index()).unwrap_or_else(added)
    }

    /// What a weapon fires, unless it needs nothing.
    pub fn ammo_of(&self, id: WeaponId) -> Option<AmmoId> {
        self.weapon(id).ammo.map(AmmoId::from).or_else(|| self.id24.weapons.get(id)?.added_ammo)
    }

    /// The weapon that patches call `Weapon number`.
    pub fn weapon_numbered(&self, number: i32) -> Option<WeaponId> {
        self.id24.weapons.ids().find(|&id| self.id24.weapons[id].number == number)
    }

    /// The kind that patches call `Ammo number`.
    pub fn ammo_numbered(&self, number: i32) -> Option<AmmoId> {
        self.id24.ammo.ids().find(|&id| self.id24.ammo[id].number == number)
    }

    /// How much of a kind a new life starts with.
    pub fn ammo_at_start(&self, id: AmmoId) -> i32 {
        let usual = if id == Ammo::Bullets.into() { self.misc.initial_bullets } else { 0 };
        self.id24.ammo[id].at_start.unwrap_or(usual)
    }

    /// The most of a kind that a player can carry.
    pub fn max_ammo(&self, id: AmmoId, has_backpack: bool) -> i32 {
        let usual = self.ammo_info(id).max;
        if has_backpack {
            self.id24.ammo[id].max_with_backpack.unwrap_or(usual.wrapping_mul(2))
        } else {
            usual
        }
    }

    /// How many rounds a pickup gives at a skill, which is counted from 0.
    pub fn rounds(&self, id: AmmoId, portion: Portion, skill: usize) -> i32 {
        let factor = self.id24.ammo[id].skill_factors[skill];
        ((i64::from(self.portion(id, portion)) * i64::from(factor.0)) >> 16) as i32
    }

    fn portion(&self, id: AmmoId, portion: Portion) -> i32 {
        let (given, clip) = (&self.id24.ammo[id].portions, self.ammo_info(id).clip);
        let half_of = |whole: Portion| given[whole as usize].map(|rounds| rounds / 2);
        given[portion as usize].unwrap_or(match portion {
            Portion::Clip | Portion::Backpack => clip,
            Portion::Box | Portion::DeathmatchWeapon => clip.wrapping_mul(5),
            Portion::Weapon => clip.wrapping_mul(2),
            Portion::DroppedClip => clip / 2,
            Portion::DroppedBox => half_of(Portion::Box).unwrap_or(clip.wrapping_mul(5) / 2),
            Portion::DroppedWeapon => half_of(Portion::Weapon).unwrap_or(clip),
            Portion::DroppedBackpack => half_of(Portion::Backpack).unwrap_or(clip / 2),
        })
    }

    fn ammo_info(&self, id: AmmoId) -> AmmoInfo {
        self.ammo.get(id.index()).copied().unwrap_or(self.id24.ammo[id].added)
    }

    pub(crate) fn weapon_mut(&mut self, id: WeaponId) -> &mut WeaponInfo {
        self.weapons.get_mut(id.index()).unwrap_or(&mut self.id24.weapons[id].added)
    }

    pub(crate) fn ammo_mut(&mut self, id: AmmoId) -> &mut AmmoInfo {
        self.ammo.get_mut(id.index()).unwrap_or(&mut self.id24.ammo[id].added)
    }
}
