//! A settings file on disk, for programs that keep only [`Settings`].

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Preferences, Settings, write_atomically};

/// Why settings could not be saved. The file is as it was.
#[derive(Debug, thiserror::Error)]
#[error("cannot save the settings in {}: {cause}", path.display())]
pub struct SaveError {
    path: PathBuf,
    cause: io::Error,
}

/// The file that the settings live in.
#[derive(Debug)]
pub struct SettingsFile {
    path: PathBuf,
    /// The settings in force at the last save, flags included. Only departures from these are written.
    baseline: Settings,
    warnings: Vec<String>,
}

impl SettingsFile {
    /// Its name in the platform's folder.
    pub const NAME: &str = "settings.toml";

    /// Reads the settings and lets `flags` change them for this run only. Nothing is written. A missing
    /// file gives the defaults; whatever is wrong with one is logged, and costs only its own line.
    pub fn open(path: impl Into<PathBuf>, flags: impl FnOnce(&mut Settings)) -> (Self, Settings) {
        let path = path.into();
        let mut settings = Settings::default();
        let warnings = settings.as_preferences(|preferences| preferences.read(read(&path)));
        for warning in &warnings {
            log::warn!("{}: {warning}", path.display());
        }
        flags(&mut settings);
        (Self { path, baseline: settings.clone(), warnings }, settings)
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What was wrong with the file when it was opened.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Writes the settings that changed since the last call, or since opening, into the file as it now
    /// is. A missing file is created, with every setting described in comments.
    pub fn save(&mut self, settings: &Settings) -> Result<(), SaveError> {
        if *settings != self.baseline || !self.path.exists() {
            self.write(settings).map_err(|cause| SaveError { path: self.path.clone(), cause })?;
            self.baseline = settings.clone();
        }
        Ok(())
    }

    fn write(&self, settings: &Settings) -> io::Result<()> {
        let [now, before] =
            [settings, &self.baseline].map(|settings| Preferences::limited_to(settings.clone()));
        write_atomically(&self.path, &now.write_changes(&before, read(&self.path))?)
    }
}

/// Enough of the file to tell whether it is too large.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(Preferences::MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
