//! Cheats: finds their codes in what the player types.

mod compatibility;
mod effects;

use smelt_defs::{Ammo, Cheat as PatchableCheat, GameMode, MapId, Weapon};
use smelt_sim::{Key, Power};

pub(crate) use self::compatibility::toggle_compatibility;
use crate::Content;

/// Longer than any code and its digits.
const REMEMBERED_LETTERS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cheat {
    Harmless(HarmlessCheat),
    Gameplay(GameplayCheat),
    Warp(MapId),
    Compatibility,
}

/// A cheat that leaves the game as it is, and so is allowed in a demo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HarmlessCheat {
    Music(MapId),
    Position,
    PowerUpMenu,
    Hint(&'static str),
    RevealMap,
    FrameRate,
}

impl HarmlessCheat {
    /// Whether it shows what a runner is not meant to see.
    pub(crate) fn reveals(self) -> bool {
        matches!(self, Self::RevealMap | Self::Position)
    }
}

/// A cheat that changes the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameplayCheat {
    GodMode,
    NoClip,
    NoTarget,
    Chainsaw,
    WeaponsAndAmmo,
    WeaponsAmmoAndKeys,
    Keys,
    Health,
    Armor,
    KillMonsters,
    Backpack,
    Power(Power),
    Key(Key),
    Weapon(Weapon),
    Ammo(Ammo),
}

/// The codes that Boom and later ports added. No patch can change them.
const BOOM_CODES: [(&str, Cheat); 31] = [
    ("idbeholdh", Cheat::Gameplay(GameplayCheat::Health)),
    ("idbeholdm", Cheat::Gameplay(GameplayCheat::Armor)),
    ("idrate", Cheat::Harmless(HarmlessCheat::FrameRate)),
    ("notarget", Cheat::Gameplay(GameplayCheat::NoTarget)),
    ("tntcomp", Cheat::Compatibility),
    ("tntem", Cheat::Gameplay(GameplayCheat::KillMonsters)),
    ("killem", Cheat::Gameplay(GameplayCheat::KillMonsters)),
    ("tntka", Cheat::Gameplay(GameplayCheat::Keys)),
    ("tntkey", Cheat::Harmless(HarmlessCheat::Hint("Red, yellow or blue, then card or skull"))),
    ("tntkeybc", Cheat::Gameplay(GameplayCheat::Key(Key::BlueCard))),
    ("tntkeyyc", Cheat::Gameplay(GameplayCheat::Key(Key::YellowCard))),
    ("tntkeyrc", Cheat::Gameplay(GameplayCheat::Key(Key::RedCard))),
    ("tntkeybs", Cheat::Gameplay(GameplayCheat::Key(Key::BlueSkull))),
    ("tntkeyys", Cheat::Gameplay(GameplayCheat::Key(Key::YellowSkull))),
    ("tntkeyrs", Cheat::Gameplay(GameplayCheat::Key(Key::RedSkull))),
    ("tntweap", Cheat::Harmless(HarmlessCheat::Hint("Weapon 1 to 9"))),
    ("tntweap1", Cheat::Gameplay(GameplayCheat::Power(Power::Berserk))),
    ("tntweap2", Cheat::Gameplay(GameplayCheat::Weapon(Weapon::Pistol))),
    ("tntweap3", Cheat::Gameplay(GameplayCheat::Weapon(Weapon::Shotgun))),
    ("tntweap4", Cheat::Gameplay(GameplayCheat::Weapon(Weapon::Chaingun))),
    ("tntweap5", Cheat::Gameplay(GameplayCheat::Weapon(Weapon::RocketLauncher))),
    ("tntweap6", Cheat::Gameplay(GameplayCheat::Weapon(Weapon::PlasmaRifle))),
    ("tntweap7", Cheat::Gameplay(GameplayCheat::Weapon(Weapon::Bfg))),
    ("tntweap8", Cheat::Gameplay(GameplayCheat::Weapon(Weapon::Chainsaw))),
    ("tntweap9", Cheat::Gameplay(GameplayCheat::Weapon(Weapon::SuperShotgun))),
    ("tntammo", Cheat::Harmless(HarmlessCheat::Hint("Ammo 1 to 4, or b for a backpack"))),
    ("tntammo1", Cheat::Gameplay(GameplayCheat::Ammo(Ammo::Bullets))),
    ("tntammo2", Cheat::Gameplay(GameplayCheat::Ammo(Ammo::Shells))),
    ("tntammo3", Cheat::Gameplay(GameplayCheat::Ammo(Ammo::Rockets))),
    ("tntammo4", Cheat::Gameplay(GameplayCheat::Ammo(Ammo::Cells))),
    ("tntammob", Cheat::Gameplay(GameplayCheat::Backpack)),
];

/// The last letters typed.
#[derive(Clone, Default)]
pub(crate) struct CheatReader {
    typed: String,
}

impl CheatReader {
    /// The cheat that `letter` completes, if any.
    pub(crate) fn read(&mut self, letter: char, content: &Content) -> Option<Cheat> {
        if self.typed.len() >= REMEMBERED_LETTERS {
            self.typed.remove(0);
        }
        self.typed.push(letter.to_ascii_lowercase());
        let mut codes = content.definitions().cheats.codes();
        let patchable = codes.find_map(|(cheat, code)| self.completed(cheat, code, content.edition().mode()));
        patchable.or_else(|| BOOM_CODES.iter().find(|(code, _)| self.typed.ends_with(code)).map(|row| row.1))
    }

    fn completed(&self, cheat: PatchableCheat, code: &str, mode: GameMode) -> Option<Cheat> {
        let power = |power| Cheat::Gameplay(GameplayCheat::Power(power));
        let cheat = match cheat {
            PatchableCheat::Music => {
                return Some(Cheat::Harmless(HarmlessCheat::Music(self.map_after(code, mode)?)));
            }
            PatchableCheat::Warp => return Some(Cheat::Warp(self.map_after(code, mode)?)),
            PatchableCheat::Chainsaw => Cheat::Gameplay(GameplayCheat::Chainsaw),
            PatchableCheat::GodMode => Cheat::Gameplay(GameplayCheat::GodMode),
            PatchableCheat::AmmoAndKeys => Cheat::Gameplay(GameplayCheat::WeaponsAmmoAndKeys),
            PatchableCheat::Ammo => Cheat::Gameplay(GameplayCheat::WeaponsAndAmmo),
            PatchableCheat::NoClip => Cheat::Gameplay(GameplayCheat::NoClip),
            PatchableCheat::Invulnerability => power(Power::Invulnerability),
            PatchableCheat::Berserk => power(Power::Berserk),
            PatchableCheat::Invisibility => power(Power::Invisibility),
            PatchableCheat::RadiationSuit => power(Power::RadiationSuit),
            PatchableCheat::ComputerMap => power(Power::ComputerMap),
            PatchableCheat::LightVisor => power(Power::LightVisor),
            PatchableCheat::PowerUpMenu => Cheat::Harmless(HarmlessCheat::PowerUpMenu),
            PatchableCheat::Position => Cheat::Harmless(HarmlessCheat::Position),
            PatchableCheat::RevealMap => Cheat::Harmless(HarmlessCheat::RevealMap),
        };
        self.typed.ends_with(code).then_some(cheat)
    }

    /// The map named by two digits typed after `code`.
    fn map_after(&self, code: &str, mode: GameMode) -> Option<MapId> {
        let [before @ .., first @ b'0'..=b'9', second @ b'0'..=b'9'] = self.typed.as_bytes() else {
            return None;
        };
        let (first, second) = (first - b'0', second - b'0');
        let map = if mode == GameMode::Commercial {
            MapId::new(1, first * 10 + second)
        } else {
            MapId::new(first, second)
        };
        before.ends_with(code.as_bytes()).then_some(map)
    }
}
