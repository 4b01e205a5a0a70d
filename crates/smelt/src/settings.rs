//! Finds the player's settings file, and the folders of shaders beside it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use smelt_app::{Shaders, read_preferences};
use smelt_launch::Places;
use smelt_settings::{Page, Preferences, SettingsFile};

use crate::disk::Disk;

/// The file that `-config` names, or else the usual one.
pub(crate) struct SettingsPath(pub(crate) PathBuf);

impl SettingsPath {
    pub(crate) fn new(named: Option<&PathBuf>) -> Self {
        Self(named.cloned().unwrap_or_else(|| Places::of_this_machine().config.join(SettingsFile::NAME)))
    }

    pub(crate) fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(&self.0)
    }

    pub(crate) fn shaders(&self) -> Shaders {
        Shaders::new(Arc::new(Disk), self.folder())
    }

    /// The preferences, and what is wrong with the file.
    pub(crate) fn read(&self) -> (Preferences, Vec<String>) {
        read_preferences(&Disk, &self.0)
    }

    /// The defaults, with only the file's parameters for shaders and the settings that are `kept`. Pictures made with
    /// these are the same for everyone.
    pub(crate) fn read_only(&self, kept: &[&str]) -> Preferences {
        let (mut preferences, _) = self.read();
        for page in Page::ALL {
            for setting in preferences.on(page).filter(|setting| !kept.contains(&setting.key)) {
                preferences.reset(setting);
            }
        }
        preferences
    }
}
