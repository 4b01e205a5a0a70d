//! Why a file cannot be used.

use std::fmt::Display;

use crate::{LumpName, printable};

/// A fault in the loaded files. It shows as one line with the file, the lump and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WadError {
    /// A file is unreadable as a whole.
    #[error("{file}: {cause}")]
    File {
        /// The file's name.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
    /// One lump is damaged, or in a format that Smelt lacks.
    #[error("{file}: lump {lump}: {cause}")]
    Lump {
        /// The file's name.
        file: String,
        /// The lump's name.
        lump: LumpName,
        /// What is wrong with it.
        cause: String,
    },
    /// No file has a lump that the game needs.
    #[error("{files}: there is no lump {lump}")]
    Missing {
        /// The names of all loaded files.
        files: String,
        /// The lump's name.
        lump: LumpName,
    },
}

impl WadError {
    pub(crate) fn in_file(file: &str, cause: impl Display) -> Self {
        Self::File { file: printable(file), cause: printable(&cause.to_string()) }
    }

    pub(crate) fn in_lump(file: &str, lump: LumpName, cause: impl Display) -> Self {
        Self::Lump { file: printable(file), lump, cause: printable(&cause.to_string()) }
    }
}

/// What a parser finds wrong with its bytes. The caller knows which file and lump they came from.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Damage(pub(crate) String);

/// Makes a [`Damage`] from a format string.
macro_rules! damage {
    ($($message:tt)*) => { $crate::error::Damage(format!($($message)*)) };
}
pub(crate) use damage;
