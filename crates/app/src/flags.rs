//! Maps and rules, as a command line or a link spells them.

use std::str::FromStr;

use smelt_defs::{Edition, Engine, GameMode, MapId};
use smelt_sim::Complevel;

/// The map that `-warp` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warp {
    /// The first map of the added files.
    First,
    /// A map of Doom II, or an episode of Doom.
    One(u8),
    /// An episode and a map.
    Two(u8, u8),
}

impl Warp {
    /// The map that the numbers mean in this kind of game, if there are any.
    pub fn map(self, mode: GameMode) -> Option<MapId> {
        match (self, mode) {
            (Self::First, _) => None,
            (Self::One(map) | Self::Two(1, map), GameMode::Commercial) => Some(MapId::new(1, map)),
            (Self::Two(map, _), GameMode::Commercial) => Some(MapId::new(1, map)),
            (Self::One(episode), _) => Some(MapId::new(episode, 1)),
            (Self::Two(episode, map), _) => Some(MapId::new(episode, map)),
        }
    }
}

impl FromStr for Warp {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_uppercase();
        let number = |text: &str| text.parse().map_err(|_| "expected a map such as 7, 1 3, MAP07 or E1M3");
        let named = text.strip_prefix('E').and_then(|rest| rest.split_once('M'));
        Ok(match named.or_else(|| text.split_once(' ')) {
            Some((episode, map)) => Self::Two(number(episode)?, number(map)?),
            None if text.is_empty() => Self::First,
            None => Self::One(number(text.strip_prefix("MAP").unwrap_or(&text))?),
        })
    }
}

/// The rules that `-complevel` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ComplevelFlag {
    /// As if the flag were absent, which launchers spell -1.
    Default,
    /// Those of the IWAD's own program.
    Vanilla,
    /// These.
    Level(Complevel),
}

impl ComplevelFlag {
    /// The rules that this means for a game, unless it leaves the choice open.
    pub fn complevel(self, edition: Edition) -> Option<Complevel> {
        match self {
            Self::Default => None,
            Self::Vanilla => Some(Complevel::of(Engine::Doom, edition)),
            Self::Level(level) => Some(level),
        }
    }
}

impl FromStr for ComplevelFlag {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text.to_ascii_lowercase().as_str() {
            "-1" => Self::Default,
            "vanilla" => Self::Vanilla,
            "doom2" | "1.9" => Self::Level(Complevel::DOOM_19),
            "ultimate" => Self::Level(Complevel::ULTIMATE),
            "final" | "tnt" | "plutonia" => Self::Level(Complevel::FINAL),
            "boom" => Self::Level(Complevel::BOOM),
            "mbf" => Self::Level(Complevel::MBF),
            "mbf21" => Self::Level(Complevel::MBF21),
            "id24" => Self::Level(Complevel::ID24),
            number => Self::Level(number.parse().ok().and_then(Complevel::new).ok_or(
                "expected 0 to 17, 21, 24, vanilla, doom2, ultimate, final, tnt, plutonia, boom, mbf, mbf21 or id24",
            )?),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maps_are_numbered_or_named() {
        let want = [Warp::First, Warp::One(7), Warp::One(7), Warp::Two(1, 3), Warp::Two(4, 10)];
        assert_eq!(["", "07", "map07", "1 3", "e4M10"].map(|text| text.parse::<Warp>().unwrap()), want);
        assert!(["E1", "-1", "999", "mod.wad"].iter().all(|text| text.parse::<Warp>().is_err()));
    }
}
