//! A player's input for one tic, which is all that a demo records.

use serde::{Deserialize, Serialize};
use smelt_defs::{Weapon, WeaponId};

/// What a player does during one tic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "ticcmd_t")]
pub struct TicCommand {
    /// The forward move: 25 walks and 50 runs.
    pub forward: i8,
    /// The move to the right: 24 walks and 40 runs.
    pub side: i8,
    /// A turn to the left, in 65,536ths of a circle.
    pub turn: i16,
    /// What is pressed.
    pub buttons: Buttons,
}

/// The last byte of a command, as a demo stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(pub u8);

impl Buttons {
    /// Nothing pressed.
    pub const NONE: Self = Self(0);
    /// Fire.
    pub const ATTACK: Self = Self(0x01);
    /// Open, press or respawn.
    pub const USE: Self = Self(0x02);
    /// Pause or resume. It takes the whole byte, so no other button can be pressed with it.
    pub const PAUSE: Self = Self(Self::SPECIAL | 0x01);

    const CHANGE: u8 = 0x04;
    const WEAPON_SHIFT: u8 = 3;
    const SPECIAL: u8 = 0x80;

    /// A request for a weapon.
    pub fn select(weapon: Weapon) -> Self {
        Self::ask_for(weapon.into())
    }

    /// The same for any weapon, which may be one that a patch has added.
    pub fn ask_for(weapon: WeaponId) -> Self {
        Self(Self::CHANGE | ((weapon.index() % WeaponId::LIMIT) as u8) << Self::WEAPON_SHIFT)
    }

    /// Whether the byte is a special command such as pause, which the game handles outside the level.
    pub fn is_special(self) -> bool {
        self.0 & Self::SPECIAL != 0
    }

    /// Whether the byte asks to pause or resume.
    pub fn pauses(self) -> bool {
        self.0 & (Self::SPECIAL | 0x03) == Self::PAUSE.0
    }

    /// Whether fire is held.
    pub fn attacks(self) -> bool {
        self.0 & (Self::SPECIAL | Self::ATTACK.0) == Self::ATTACK.0
    }

    /// Whether use is held.
    pub fn uses(self) -> bool {
        self.0 & (Self::SPECIAL | Self::USE.0) == Self::USE.0
    }

    /// Whether the byte asks for a change of weapon.
    pub fn selects_weapon(self) -> bool {
        self.weapon_number().is_some()
    }

    /// The number of the weapon asked for. Doom reads three bits of the number and Boom four.
    pub(crate) fn weapon_number(self) -> Option<usize> {
        (self.0 & (Self::SPECIAL | Self::CHANGE) == Self::CHANGE)
            .then_some((self.0 >> Self::WEAPON_SHIFT).into())
    }
}

impl std::ops::BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
