//! Weapons and their ammunition.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::{StateId, WeaponFlags};

/// Declares an enum that lists its values, and indexes arrays of that length.
macro_rules! array_index {
    ($(#[$doc:meta])* $name:ident[$count:literal] { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// How many there are.
            pub const COUNT: usize = $count;
            /// All of them, in DeHackEd's order.
            pub const ALL: [Self; $count] = [$(Self::$variant,)*];

            /// The one with that number in patches and demos.
            pub fn from_number(number: i32) -> Option<Self> {
                Self::ALL.get(usize::try_from(number).ok()?).copied()
            }
        }

        impl<T> Index<$name> for [T; $count] {
            type Output = T;

            fn index(&self, index: $name) -> &T {
                &self[index as usize]
            }
        }

        impl<T> IndexMut<$name> for [T; $count] {
            fn index_mut(&mut self, index: $name) -> &mut T {
                &mut self[index as usize]
            }
        }
    };
}

array_index! {
    /// A weapon. It indexes any `[T; Weapon::COUNT]`.
    Weapon[9] {
        /// On key 1.
        Fist,
        /// On key 2.
        Pistol,
        /// On key 3.
        Shotgun,
        /// On key 4.
        Chaingun,
        /// On key 5.
        RocketLauncher,
        /// On key 6.
        PlasmaRifle,
        /// On key 7.
        Bfg,
        /// On key 1, with the fist.
        Chainsaw,
        /// On key 3, with the shotgun.
        SuperShotgun,
    }
}

array_index! {
    /// A kind of ammunition. It indexes any `[T; Ammo::COUNT]`.
    Ammo[4] {
        /// For the pistol and the chaingun.
        Bullets,
        /// For the shotguns.
        Shells,
        /// For the plasma rifle and the BFG.
        Cells,
        /// For the rocket launcher.
        Rockets,
    }
}

/// What a weapon uses and shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "weaponinfo_t")]
pub struct WeaponInfo {
    /// What it fires, unless it needs nothing.
    pub ammo: Option<Ammo>,
    /// How much one shot takes.
    pub ammo_per_shot: i32,
    /// Whether a patch set `ammo_per_shot`. Only then do Doom's own attacks spend that much, under MBF21's rules.
    pub ammo_per_shot_is_patched: bool,
    /// Its MBF21 flags.
    pub flags: WeaponFlags,
    /// Its state while it comes up.
    pub raise_state: StateId,
    /// Its state while it goes down.
    pub lower_state: StateId,
    /// Its state at rest.
    pub ready_state: StateId,
    /// Its state when it fires.
    pub attack_state: StateId,
    /// The state of its muzzle flash.
    pub flash_state: StateId,
}

impl WeaponInfo {
    pub(crate) const BLANK: Self = Self {
        ammo: None,
        ammo_per_shot: 0,
        ammo_per_shot_is_patched: false,
        flags: WeaponFlags::empty(),
        raise_state: StateId::NULL,
        lower_state: StateId::NULL,
        ready_state: StateId::NULL,
        attack_state: StateId::NULL,
        flash_state: StateId::NULL,
    };
}

/// The amounts in which one kind of ammunition comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AmmoInfo {
    /// The most that a player carries without a backpack.
    pub max: i32,
    /// What a small pickup holds.
    pub clip: i32,
}
