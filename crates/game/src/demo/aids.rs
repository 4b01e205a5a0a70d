//! The help that a runner had, which a recording's footer owns up to.

use std::collections::BTreeSet;

/// dsda-doom lists these among a demo's features, but allows them in strict mode. The last is its word for none.
const HARMLESS_FEATURES: [&str; 8] = [
    "Menu",
    "Extended HUD",
    "Advanced HUD",
    "Crosshair",
    "Quickstart Cache",
    "100K Tracker",
    "Console",
    "Tachyeres pteneres",
];

/// Something that makes a run an assisted one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aid {
    /// Going back in time.
    Rewind,
    /// Going on from another demo.
    TakeOver,
    /// A cheat that shows the map or the player's position.
    Reveal,
    /// The key that turns the player round.
    HalfTurn,
    /// Looking up and down.
    FreeLook,
    /// A game that runs faster or slower than 35 tics a second.
    Speed,
    /// A rival on the screen.
    Ghost,
    /// The display of input, speed or coordinates.
    Readouts,
}

impl Aid {
    /// Its name in a footer.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rewind => "rewind",
            Self::TakeOver => "take-over",
            Self::Reveal => "reveal",
            Self::HalfTurn => "half-turn",
            Self::FreeLook => "free-look",
            Self::Speed => "speed",
            Self::Ghost => "ghost",
            Self::Readouts => "readouts",
        }
    }

    /// What to tell a player who asks for it in strict mode.
    pub fn refusal(self) -> String {
        let what = match self {
            Self::Rewind => "rewinding",
            Self::TakeOver => "taking over a demo",
            Self::Reveal => "that cheat",
            Self::HalfTurn => "the half-turn key",
            Self::FreeLook => "free look",
            Self::Speed => "a changed speed",
            Self::Ghost => "ghosts",
            Self::Readouts => "the input, speed and coordinate displays",
        };
        format!("Strict mode bars {what}")
    }
}

/// The aids of one demo.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Aids {
    /// Names and not [`Aid`]s, so that those of other ports and later releases are passed on.
    pub names: BTreeSet<String>,
    /// The demos that it went on from, earliest first.
    pub sources: Vec<String>,
}

impl Aids {
    pub(super) fn add(&mut self, aid: Aid) {
        if !self.names.contains(aid.name()) {
            self.names.insert(aid.name().to_owned());
        }
    }

    /// Those on the first line of dsda-doom's FEATURES lump. Its signature on the next is for it alone to judge.
    pub(super) fn of_features(lump: &str) -> Option<Self> {
        let features =
            lump.lines().next()?.split(", ").filter(|feature| !HARMLESS_FEATURES.contains(feature));
        Some(Self::named(features))
    }

    /// Each name is made one printable word.
    pub(super) fn named<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let word = |name| smelt_wad::printable(name).to_lowercase().replace(char::is_whitespace, "-");
        Self { names: names.filter(|name| !name.is_empty()).map(word).collect(), sources: Vec::new() }
    }
}
