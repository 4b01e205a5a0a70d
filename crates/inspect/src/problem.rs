//! Something that a mapper should know of before a release.

use std::collections::BTreeMap;

use serde::Serialize;
use smelt_wad::LumpName;

/// The sorts of problem, gravest first. JSON has their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    NeedsScripts,
    Unplayable,
    FaultyLump,
    StopsDsdaDoom,
    IgnoredComplvl,
    NoExit,
    StuckThing,
    OutsideThing,
    IdleAction,
    OutsideDecoration,
    IdleEffect,
    NoCoopStart,
    UsesId24,
}

impl Kind {
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::NeedsScripts => "Scripts",
            Self::Unplayable => "Cannot be played",
            Self::FaultyLump => "Faulty JSON lumps",
            Self::UsesId24 => "ID24, which dsda-doom lacks",
            Self::StopsDsdaDoom => "Stops dsda-doom",
            Self::IgnoredComplvl => "Ignored by dsda-doom",
            Self::NoExit => "Maps with no exit",
            Self::StuckThing => "Stuck things",
            Self::OutsideThing => "Things outside the map",
            Self::IdleAction => "Actions with nothing to act on",
            Self::OutsideDecoration => "Decorations outside the map",
            Self::IdleEffect => "Scrollers and transfers with nothing to act on",
            Self::NoCoopStart => "Missing starts for co-operative play",
        }
    }

    /// Whether it is harmless or often deliberate.
    fn is_note(self) -> bool {
        matches!(self, Self::OutsideDecoration | Self::IdleEffect | Self::NoCoopStart | Self::UsesId24)
    }
}

/// One problem, and everywhere in one map that has it.
#[derive(Debug, Serialize)]
pub(crate) struct Problem {
    pub kind: Kind,
    pub note: bool,
    /// `None` for a problem of the files as a whole.
    pub map: Option<String>,
    pub message: String,
    /// What the numbers in `at` count: `line` or `thing`.
    pub place: Option<&'static str>,
    pub at: Vec<usize>,
}

impl Problem {
    pub(crate) fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self { kind, note: kind.is_note(), map: None, message: message.into(), place: None, at: Vec::new() }
    }

    pub(crate) fn in_map(self, map: LumpName) -> Self {
        Self { map: Some(map.to_string()), ..self }
    }

    /// One problem for each different kind and message among those `found` at numbered places.
    pub(crate) fn grouped(
        place: &'static str,
        found: impl Iterator<Item = ((Kind, String), usize)>,
    ) -> impl Iterator<Item = Self> {
        let problem =
            move |((kind, message), at)| Self { place: Some(place), at, ..Self::new(kind, message) };
        places(found).into_iter().map(problem)
    }
}

/// Each key with its places, which must come in order.
pub(crate) fn places<K: Ord>(uses: impl Iterator<Item = (K, usize)>) -> BTreeMap<K, Vec<usize>> {
    let mut places: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    for (key, place) in uses {
        let list = places.entry(key).or_default();
        if list.last() != Some(&place) {
            list.push(place);
        }
    }
    places
}
