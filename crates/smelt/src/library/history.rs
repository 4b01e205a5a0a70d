//! The file that remembers which mods have been played, and what was last chosen.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use smelt_app::Storage;
use smelt_launch::Places;

use super::Selection;
use crate::disk::{self, Disk};

const MAX_BYTES: u64 = 16 << 20;

/// A field keeps its meaning in every later release.
#[derive(Default, PartialEq, Clone, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct History {
    /// What a start with no arguments plays.
    pub(super) chosen: Option<Selection>,
    /// From the latest to the earliest.
    pub(super) played: Vec<Selection>,
}

impl History {
    /// A file that cannot be read costs only the history, with a warning.
    pub(super) fn read(places: &Places) -> Self {
        Self::try_read(places).inspect_err(|error| log::warn!("{error:#}")).unwrap_or_default()
    }

    /// Notes that something is being played. A file that cannot be read is left as it is, for its owner to mend.
    pub(super) fn add(places: &Places, selection: &Selection, is_chosen: bool) -> Result<()> {
        let before = Self::try_read(places)?;
        let mut history = before.clone();
        if selection.is_mod() {
            history.played.retain(|earlier| !earlier.is_same_as(selection));
            history.played.insert(0, selection.clone());
        }
        if is_chosen {
            history.chosen = Some(selection.clone());
        }
        if history == before {
            return Ok(());
        }
        disk::write(
            &path(places),
            &serde_json::to_vec_pretty(&history).context("cannot add it to the library")?,
        )
    }

    fn try_read(places: &Places) -> Result<Self> {
        let path = path(places);
        let parse = || match Disk.read(&path, MAX_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => anyhow::Ok(Self::default()),
            bytes => Ok(serde_json::from_str(&smelt_wad::decode_text(&bytes?))?),
        };
        parse().with_context(|| path.display().to_string())
    }
}

fn path(places: &Places) -> PathBuf {
    places.data.join("library.json")
}
