//! Keeps the player's preferences in storage.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use smelt_settings::Preferences;

use crate::Storage;

/// The preferences in a file, and what is wrong with it, which is logged too. A missing file gives the defaults.
pub fn read_preferences(storage: &dyn Storage, path: &Path) -> (Preferences, Vec<String>) {
    let mut preferences = Preferences::default();
    let warnings = preferences.read(read(storage, path));
    for warning in &warnings {
        log::warn!("{}: {warning}", path.display());
    }
    (preferences, warnings)
}

fn read(storage: &dyn Storage, path: &Path) -> io::Result<Vec<u8>> {
    storage.read(path, Preferences::MAX_FILE_BYTES)
}

/// A path as a shell would take it, with `~` for the home folder.
pub(crate) fn typed_path(text: &str) -> Option<PathBuf> {
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.or((!text.is_empty()).then(|| text.into()))
}

/// The file that changed preferences go to.
pub(crate) struct PreferencesFile {
    path: PathBuf,
    /// Those in force at the last save, flags included. Only departures from these are written.
    baseline: Preferences,
}

impl PreferencesFile {
    pub(crate) fn new(path: PathBuf, in_force: &Preferences) -> Self {
        Self { path, baseline: in_force.clone() }
    }

    /// Writes what has changed into the file as it now is, or creates the file if it is missing.
    pub(crate) fn save(&mut self, storage: &dyn Storage, preferences: &Preferences) -> Result<()> {
        if *preferences != self.baseline || !storage.has(&self.path) {
            let context = || format!("cannot save the settings in {}", self.path.display());
            self.write(storage, preferences).with_context(context)?;
            self.baseline = preferences.clone();
        }
        Ok(())
    }

    fn write(&self, storage: &dyn Storage, preferences: &Preferences) -> Result<()> {
        let file = read(storage, &self.path);
        // `-config` with its name forgotten takes the next file on the command line, which may be a patch.
        let is_toml = self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let is_foreign = !is_toml && file.as_ref().is_ok_and(|bytes| preferences.is_foreign_file(bytes));
        ensure!(!is_foreign, "it is some other kind of file, and is left as it is");
        Ok(storage.write(&self.path, &preferences.write_changes(&self.baseline, file)?)?)
    }
}
