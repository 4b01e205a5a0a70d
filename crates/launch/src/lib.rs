//! Finds the files that a player names, sorts them by their contents, and picks the IWAD to play them on.
//!
//! [`Places`] knows where to look, and turns a [`Request`] into a [`Loadout`]. Where there is no disk,
//! [`Loadout::from_memory`] makes one from bytes.

mod autoload;
mod contents;
mod folder;
mod foreign;
mod game_conf;
mod host;
mod installed;
mod iwad;
mod layout;
mod loadout;
mod names;
mod need;
mod package;
mod places;
mod sorter;
mod stores;
#[cfg(test)]
mod tests;

use std::{fmt::Display, path::Path};

pub use contents::NamedFile;
pub use iwad::Iwad;
pub use loadout::{IwadChoice, Loadout, Request};
pub use need::IwadNeed;
pub use places::Places;
use smelt_wad::{WadError, printable};

/// Why a request cannot be met: one line with the file and the cause.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// A file is missing, unreadable or of no use.
    #[error("{file}: {cause}")]
    File {
        /// The file, as it was named.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A WAD or a zip is damaged.
    #[error(transparent)]
    Wad(#[from] WadError),
}

impl LaunchError {
    fn new(file: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::File { file: shown(file.as_ref()), cause: printable(&cause.to_string()) }
    }
}

/// A path that is safe to print.
fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
