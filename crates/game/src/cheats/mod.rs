//! Cheats: finds their codes in what the player types.

mod effects;

use smelt_defs::{Ammo, Cheat as Patchable, GameMode, MapId, Weapon};
use smelt_sim::{Key, Power};

use crate::Content;

/// Longer than any code and its digits.
const REMEMBERED_LETTERS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cheat {
    Look(Look),
    Change(Change),
    Warp(MapId),
}

/// A cheat that leaves the game as it is, and so is allowed in a demo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Look {
    Music(MapId),
    Position,
    PowerUpMenu,
    Hint(&'static str),
    RevealMap,
    FrameRate,
}

/// A cheat that changes the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    GodMode,
    NoClip,
    NoTarget,
    Chainsaw,
    Arsenal,
    ArsenalAndKeys,
    Keys,
    Health,
    Armor,
    Massacre,
    Backpack,
    Power(Power),
    Key(Key),
    Weapon(Weapon),
    Ammo(Ammo),
}

/// The codes of Boom and its heirs, which no patch changes.
const BOOM_CODES: [(&str, Cheat); 30] = [
    ("idbeholdh", Cheat::Change(Change::Health)),
    ("idbeholdm", Cheat::Change(Change::Armor)),
    ("idrate", Cheat::Look(Look::FrameRate)),
    ("notarget", Cheat::Change(Change::NoTarget)),
    ("tntem", Cheat::Change(Change::Massacre)),
    ("killem", Cheat::Change(Change::Massacre)),
    ("tntka", Cheat::Change(Change::Keys)),
    ("tntkey", Cheat::Look(Look::Hint("Red, yellow or blue, then card or skull"))),
    ("tntkeybc", Cheat::Change(Change::Key(Key::BlueCard))),
    ("tntkeyyc", Cheat::Change(Change::Key(Key::YellowCard))),
    ("tntkeyrc", Cheat::Change(Change::Key(Key::RedCard))),
    ("tntkeybs", Cheat::Change(Change::Key(Key::BlueSkull))),
    ("tntkeyys", Cheat::Change(Change::Key(Key::YellowSkull))),
    ("tntkeyrs", Cheat::Change(Change::Key(Key::RedSkull))),
    ("tntweap", Cheat::Look(Look::Hint("Weapon 1 to 9"))),
    ("tntweap1", Cheat::Change(Change::Power(Power::Berserk))),
    ("tntweap2", Cheat::Change(Change::Weapon(Weapon::Pistol))),
    ("tntweap3", Cheat::Change(Change::Weapon(Weapon::Shotgun))),
    ("tntweap4", Cheat::Change(Change::Weapon(Weapon::Chaingun))),
    ("tntweap5", Cheat::Change(Change::Weapon(Weapon::RocketLauncher))),
    ("tntweap6", Cheat::Change(Change::Weapon(Weapon::PlasmaRifle))),
    ("tntweap7", Cheat::Change(Change::Weapon(Weapon::Bfg))),
    ("tntweap8", Cheat::Change(Change::Weapon(Weapon::Chainsaw))),
    ("tntweap9", Cheat::Change(Change::Weapon(Weapon::SuperShotgun))),
    ("tntammo", Cheat::Look(Look::Hint("Ammo 1 to 4, or b for a backpack"))),
    ("tntammo1", Cheat::Change(Change::Ammo(Ammo::Bullets))),
    ("tntammo2", Cheat::Change(Change::Ammo(Ammo::Shells))),
    ("tntammo3", Cheat::Change(Change::Ammo(Ammo::Rockets))),
    ("tntammo4", Cheat::Change(Change::Ammo(Ammo::Cells))),
    ("tntammob", Cheat::Change(Change::Backpack)),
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

    fn completed(&self, cheat: Patchable, code: &str, mode: GameMode) -> Option<Cheat> {
        let power = |power| Cheat::Change(Change::Power(power));
        let cheat = match cheat {
            Patchable::Music => return Some(Cheat::Look(Look::Music(self.map_after(code, mode)?))),
            Patchable::Warp => return Some(Cheat::Warp(self.map_after(code, mode)?)),
            Patchable::Chainsaw => Cheat::Change(Change::Chainsaw),
            Patchable::GodMode => Cheat::Change(Change::GodMode),
            Patchable::AmmoAndKeys => Cheat::Change(Change::ArsenalAndKeys),
            Patchable::Ammo => Cheat::Change(Change::Arsenal),
            Patchable::NoClip => Cheat::Change(Change::NoClip),
            Patchable::Invulnerability => power(Power::Invulnerability),
            Patchable::Berserk => power(Power::Berserk),
            Patchable::Invisibility => power(Power::Invisibility),
            Patchable::RadiationSuit => power(Power::RadiationSuit),
            Patchable::ComputerMap => power(Power::ComputerMap),
            Patchable::LightVisor => power(Power::LightVisor),
            Patchable::PowerUpMenu => Cheat::Look(Look::PowerUpMenu),
            Patchable::Position => Cheat::Look(Look::Position),
            Patchable::RevealMap => Cheat::Look(Look::RevealMap),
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
