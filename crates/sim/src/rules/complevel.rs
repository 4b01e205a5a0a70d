//! The engines whose rules can be played, by the numbers that PrBoom gave them.

use serde::{Deserialize, Serialize};
use smelt_defs::{Edition, Engine, GameMode};

/// Which engine's rules apply. Later ones compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Complevel(u8);

impl Complevel {
    /// Doom 1.2.
    pub const DOOM_12: Self = Self(0);
    /// Doom 1.666.
    pub const DOOM_1666: Self = Self(1);
    /// Doom and Doom II 1.9.
    pub const DOOM_19: Self = Self(2);
    /// The Ultimate Doom.
    pub const ULTIMATE: Self = Self(3);
    /// Final Doom.
    pub const FINAL: Self = Self(4);
    /// DosDoom.
    pub const DOSDOOM: Self = Self(5);
    /// TASDoom.
    pub const TASDOOM: Self = Self(6);
    /// Boom imitating Doom.
    pub const BOOM_COMPATIBILITY: Self = Self(7);
    /// Boom 2.01.
    pub const BOOM_201: Self = Self(8);
    /// Boom 2.02.
    pub const BOOM: Self = Self(9);
    /// LxDoom 1.4.
    pub const LXDOOM: Self = Self(10);
    /// Marine's Best Friend.
    pub const MBF: Self = Self(11);
    /// PrBoom 2.03.
    pub const PRBOOM_1: Self = Self(12);
    /// PrBoom 2.1.
    pub const PRBOOM_2: Self = Self(13);
    /// PrBoom 2.2.
    pub const PRBOOM_3: Self = Self(14);
    /// PrBoom 2.3.
    pub const PRBOOM_4: Self = Self(15);
    /// PrBoom 2.4.0.
    pub const PRBOOM_5: Self = Self(16);
    /// Later PrBoom and PrBoom+.
    pub const PRBOOM_6: Self = Self(17);
    /// MBF21.
    pub const MBF21: Self = Self(21);
    /// ID24, which came with the 2024 re-release.
    pub const ID24: Self = Self(24);

    /// The level with that number, if there is one.
    pub const fn new(number: u8) -> Option<Self> {
        match number {
            0..=17 | 21 | 24 => Some(Self(number)),
            _ => None,
        }
    }

    /// The level of an engine. Doom's depends on which executable came with the IWAD.
    pub const fn of(engine: Engine, edition: Edition) -> Self {
        match (engine, edition, edition.mode()) {
            (Engine::Doom, Edition::Tnt | Edition::Plutonia, _) => Self::FINAL,
            (Engine::Doom, _, GameMode::Retail) => Self::ULTIMATE,
            (Engine::Doom, ..) => Self::DOOM_19,
            (Engine::Boom, ..) => Self::BOOM,
            (Engine::Mbf, ..) => Self::MBF,
            (Engine::Mbf21, ..) => Self::MBF21,
        }
    }

    /// The level's number, as given to `-complevel`.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Whether this is a version of the DOS game, DosDoom or TASDoom.
    pub const fn is_vanilla(self) -> bool {
        self.0 < Self::BOOM_COMPATIBILITY.0
    }

    /// The engine's name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::DOOM_12 => "Doom 1.2",
            Self::DOOM_1666 => "Doom 1.666",
            Self::DOOM_19 => "Doom 1.9",
            Self::ULTIMATE => "The Ultimate Doom",
            Self::FINAL => "Final Doom",
            Self::DOSDOOM => "DosDoom",
            Self::TASDOOM => "TASDoom",
            Self::BOOM_COMPATIBILITY => "Boom's compatibility mode",
            Self::BOOM_201 => "Boom 2.01",
            Self::BOOM => "Boom",
            Self::LXDOOM => "LxDoom",
            Self::MBF => "MBF",
            Self::MBF21 => "MBF21",
            Self::ID24 => "ID24",
            _ => "PrBoom",
        }
    }
}

impl TryFrom<u8> for Complevel {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        Self::new(number).ok_or_else(|| format!("there is no complevel {number}; use 0 to 17, 21 or 24"))
    }
}

impl From<Complevel> for u8 {
    fn from(level: Complevel) -> Self {
        level.0
    }
}
