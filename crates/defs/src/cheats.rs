//! What a player types to cheat.

use std::borrow::Cow;

/// A cheat whose code a patch can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cheat {
    /// `idmus`, then two digits.
    Music,
    /// `idchoppers`
    Chainsaw,
    /// `iddqd`
    GodMode,
    /// `idkfa`
    AmmoAndKeys,
    /// `idfa`
    Ammo,
    /// `idspispopd` or `idclip`
    NoClip,
    /// `idbeholdv`
    Invulnerability,
    /// `idbeholds`
    Berserk,
    /// `idbeholdi`
    Invisibility,
    /// `idbeholdr`
    RadiationSuit,
    /// `idbeholda`
    ComputerMap,
    /// `idbeholdl`
    LightVisor,
    /// `idbehold`
    PowerUpMenu,
    /// `idclev`, then two digits.
    Warp,
    /// `idmypos`
    Position,
    /// `iddt`
    RevealMap,
}

/// Each cheat, its field in a patch, and its code.
const BUILT_IN: [(Cheat, &str, &str); 17] = [
    (Cheat::Music, "Change music", "idmus"),
    (Cheat::Chainsaw, "Chainsaw", "idchoppers"),
    (Cheat::GodMode, "God mode", "iddqd"),
    (Cheat::AmmoAndKeys, "Ammo & Keys", "idkfa"),
    (Cheat::Ammo, "Ammo", "idfa"),
    (Cheat::NoClip, "No Clipping 1", "idspispopd"),
    (Cheat::NoClip, "No Clipping 2", "idclip"),
    (Cheat::Invulnerability, "Invincibility", "idbeholdv"),
    (Cheat::Berserk, "Berserk", "idbeholds"),
    (Cheat::Invisibility, "Invisibility", "idbeholdi"),
    (Cheat::RadiationSuit, "Radiation Suit", "idbeholdr"),
    (Cheat::ComputerMap, "Auto-map", "idbeholda"),
    (Cheat::LightVisor, "Lite-Amp Goggles", "idbeholdl"),
    (Cheat::PowerUpMenu, "BEHOLD menu", "idbehold"),
    (Cheat::Warp, "Level Warp", "idclev"),
    (Cheat::Position, "Player Position", "idmypos"),
    (Cheat::RevealMap, "Map cheat", "iddt"),
];

/// The code of each cheat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cheats([Cow<'static, str>; BUILT_IN.len()]);

impl Cheats {
    /// Each cheat with its code, which is in lower case and never empty.
    pub fn codes(&self) -> impl Iterator<Item = (Cheat, &str)> {
        let codes = BUILT_IN.iter().zip(&self.0).map(|(&(cheat, ..), code)| (cheat, code.as_ref()));
        codes.filter(|(_, code)| !code.is_empty())
    }

    /// The code that a patch's field sets.
    pub(crate) fn field(&mut self, name: &str) -> Option<&mut Cow<'static, str>> {
        BUILT_IN
            .iter()
            .position(|(_, field, _)| field.eq_ignore_ascii_case(name))
            .map(|index| &mut self.0[index])
    }
}

impl Default for Cheats {
    fn default() -> Self {
        Self(BUILT_IN.map(|(.., code)| code.into()))
    }
}
