//! Why a game cannot start or go on.

use smelt_defs::ParseError;
use smelt_sim::Fault;
use smelt_wad::{LumpName, WadError};

use crate::{DemoError, SaveError};

/// A fault in the files or in what was asked of them. It shows as one line.
#[derive(Debug, thiserror::Error)]
pub enum GameError {
    /// A file is damaged, or lacks something.
    #[error(transparent)]
    Wad(#[from] WadError),
    /// A patch or a UMAPINFO lump is refused.
    #[error(transparent)]
    Definitions(#[from] ParseError),
    /// The first file is not the IWAD of a Doom game.
    #[error("{0}: it is not a Doom or Doom II IWAD")]
    UnknownGame(String),
    /// A map loads but cannot be played.
    #[error("{file}: {map}: {cause}")]
    Map {
        /// The file that holds the map.
        file: String,
        /// The map's name.
        map: LumpName,
        /// What is wrong with it.
        cause: Fault,
    },
    /// A demo cannot be played or recorded.
    #[error(transparent)]
    Demo(#[from] DemoError),
    /// A saved state cannot be restored.
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// Why [`Game::place_player`](crate::Game::place_player) has moved nobody. It shows as one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// The place is behind a wall.
    #[error("that place is outside the map")]
    OutsideMap,
    /// A demo is being played or recorded.
    #[error("a demo cannot hold a move to another place")]
    Demo,
    /// No level is being played, or the player takes no part in it.
    #[error("that player is not in a level")]
    NotInLevel,
}
