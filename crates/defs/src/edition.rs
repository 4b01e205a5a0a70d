//! The editions of the game, told apart by their IWAD's contents, and the names of their maps.

use std::fmt;

use serde::{Deserialize, Serialize};
use smelt_wad::LumpName;

/// How a game's maps are arranged, and so which rules of flow it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum GameMode {
    /// Doom's first episode.
    Shareware,
    /// Doom's three episodes.
    Registered,
    /// The Ultimate Doom's four.
    Retail,
    /// One run of 32 maps, as in Doom II.
    Commercial,
}

impl GameMode {
    /// How many episodes it has.
    pub const fn episodes(self) -> u8 {
        match self {
            Self::Shareware | Self::Commercial => 1,
            Self::Registered => 3,
            Self::Retail => 4,
        }
    }
}

/// The game that an IWAD holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Edition {
    /// `DOOM1.WAD`
    Shareware,
    /// `DOOM.WAD` with three episodes.
    Registered,
    /// `DOOM.WAD` with four.
    Ultimate,
    /// `DOOM2.WAD`
    Doom2,
    /// `TNT.WAD`
    Tnt,
    /// `PLUTONIA.WAD`
    Plutonia,
    /// `freedoom1.wad`
    Freedoom1,
    /// `freedoom2.wad`
    Freedoom2,
    /// `freedm.wad`
    FreeDm,
}

/// The lumps that give each edition away. The first that matches counts.
const SIGNATURES: [(Edition, &[&str]); 9] = [
    (Edition::FreeDm, &["MAP01", "FREEDM"]),
    (Edition::Freedoom2, &["MAP01", "FREEDOOM"]),
    (Edition::Tnt, &["MAP01", "REDTNT2"]),
    (Edition::Plutonia, &["MAP01", "CAMO1"]),
    (Edition::Doom2, &["MAP01"]),
    (Edition::Freedoom1, &["E1M1", "FREEDOOM"]),
    (Edition::Ultimate, &["E1M1", "E4M1"]),
    (Edition::Registered, &["E1M1", "E3M1"]),
    (Edition::Shareware, &["E1M1"]),
];

impl Edition {
    /// The edition of the IWAD that has those lumps, unless it is no Doom game.
    pub fn detect(has_lump: impl Fn(&str) -> bool) -> Option<Self> {
        // Heretic, Hexen and Strife name their maps as Doom does.
        if has_lump("M_HTIC") || has_lump("ENDSTRF") {
            return None;
        }
        SIGNATURES
            .iter()
            .find(|(_, lumps)| lumps.iter().all(|lump| has_lump(lump)))
            .map(|&(edition, _)| edition)
    }

    /// How its maps are arranged.
    pub const fn mode(self) -> GameMode {
        match self {
            Self::Shareware => GameMode::Shareware,
            Self::Registered => GameMode::Registered,
            Self::Ultimate | Self::Freedoom1 => GameMode::Retail,
            Self::Doom2 | Self::Tnt | Self::Plutonia | Self::Freedoom2 | Self::FreeDm => GameMode::Commercial,
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Shareware => "Doom (shareware)",
            Self::Registered => "Doom",
            Self::Ultimate => "The Ultimate Doom",
            Self::Doom2 => "Doom II",
            Self::Tnt => "TNT: Evilution",
            Self::Plutonia => "The Plutonia Experiment",
            Self::Freedoom1 => "Freedoom: Phase 1",
            Self::Freedoom2 => "Freedoom: Phase 2",
            Self::FreeDm => "FreeDM",
        })
    }
}

/// A map's place in the game, counted from 1. Doom II's maps are all in episode 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MapId {
    /// The episode.
    pub episode: u8,
    /// The map within it.
    pub map: u8,
}

impl MapId {
    /// E1M1 or MAP01.
    pub const FIRST: Self = Self::new(1, 1);

    /// That map of that episode.
    pub const fn new(episode: u8, map: u8) -> Self {
        Self { episode, map }
    }

    /// Reads `E2M4` or `MAP07`, in any case.
    pub fn parse(lump: &str) -> Option<Self> {
        let number = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with('+'));
        let lump = lump.to_ascii_uppercase();
        if let Some(map) = lump.strip_prefix("MAP") {
            return Some(Self::new(1, number(map)?));
        }
        let (episode, map) = lump.strip_prefix('E')?.split_once('M')?;
        Some(Self::new(number(episode)?, number(map)?))
    }

    /// The lowest of the maps with those lump names, among those that are named as that game names its maps.
    pub fn first_among(lumps: impl IntoIterator<Item = LumpName>, mode: GameMode) -> Option<Self> {
        lumps.into_iter().filter_map(|lump| Self::of_lump(&lump.to_string(), mode)).min()
    }

    /// Like [`Self::parse`], if that game names its maps that way.
    pub fn of_lump(lump: &str, mode: GameMode) -> Option<Self> {
        Self::parse(lump).filter(|map| LumpName::from(map.lump(mode)) == lump)
    }

    /// The name of the map's lump.
    pub fn lump(self, mode: GameMode) -> String {
        match mode {
            GameMode::Commercial => format!("MAP{:02}", self.map),
            _ => format!("E{}M{}", self.episode, self.map),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editions_are_told_apart_by_their_lumps() {
        for (lumps, edition) in [
            ("E1M1", Some(Edition::Shareware)),
            ("E1M1 E2M1 E3M1", Some(Edition::Registered)),
            ("E1M1 E3M1 E4M1", Some(Edition::Ultimate)),
            ("MAP01", Some(Edition::Doom2)),
            ("MAP01 REDTNT2", Some(Edition::Tnt)),
            ("MAP01 CAMO1", Some(Edition::Plutonia)),
            ("E1M1 E4M1 FREEDOOM", Some(Edition::Freedoom1)),
            ("MAP01 REDTNT2 CAMO1 FREEDOOM", Some(Edition::Freedoom2)),
            ("MAP01 FREEDOOM FREEDM", Some(Edition::FreeDm)),
            ("E1M1 E3M1 M_HTIC", None),
            ("PLAYPAL", None),
        ] {
            assert_eq!(Edition::detect(|name| lumps.split(' ').any(|lump| lump == name)), edition, "{lumps}");
        }
    }

    #[test]
    fn map_names_read_and_write() {
        assert_eq!(MapId::parse("map07").map(|map| map.lump(GameMode::Commercial)).as_deref(), Some("MAP07"));
        assert_eq!(MapId::parse("E5M10"), Some(MapId::new(5, 10)));
        assert_eq!(["MAP", "MAP+1", "E1", "MAP256", "THINGS"].map(MapId::parse), [None; 5]);
    }
}
