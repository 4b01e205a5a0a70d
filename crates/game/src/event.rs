//! What a game tells its front end.

use serde::{Deserialize, Serialize};
use smelt_defs::SoundId;
use smelt_wad::LumpName;

/// Something to play, show or note.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Something happened in the level.
    World(smelt_sim::Event),
    /// A sound that comes from no place.
    Sound(SoundId),
    /// Another song starts.
    Music(Music),
    /// A line for the player to read.
    Message(String),
    /// The screen changed in a way that starts a wipe.
    Wipe,
    /// A level was set up afresh, so the sounds, marks and views of the last one are stale.
    LevelStarted,
    /// A map was finished, and [`Game::levelstat`](crate::Game::levelstat) has a new row.
    LevelFinished,
    /// The game is at another moment, after a load or a seek, and perhaps in another level.
    Jumped,
    /// The map cheat was typed: the automap should show more, or go back to normal.
    RevealMap,
    /// The frame rate cheat was typed.
    ToggleFrameRate,
    /// The demo has no more tics. It stays on its last one until it is taken over, rewound or replaced.
    DemoEnded,
    /// The game differs from the one recorded, and this is the first second at whose end it does.
    Desync {
        /// Counted from 1.
        second: u32,
    },
    /// The game being recorded has been replaced by another. These are the bytes of its demo.
    RecordingEnded(Vec<u8>),
}

/// A song to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Music {
    /// The song's lump, which the files may lack.
    pub lump: LumpName,
    /// Whether it starts again when it ends.
    pub looping: bool,
}

impl Music {
    pub(crate) fn looping(lump: LumpName) -> Self {
        Self { lump, looping: true }
    }

    pub(crate) fn once(lump: LumpName) -> Self {
        Self { lump, looping: false }
    }
}
