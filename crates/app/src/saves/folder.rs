//! Where the saves of one set of files are, and what the menu shows of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use smelt_game::{Content, SaveLabel};
use smelt_render::Bitmap;
use smelt_ui::{SaveEntry, SaveSlot};
use smelt_units::TICS_PER_SECOND;

use super::names::{Folders, harmless_stem};
use crate::{SaveLocation, Storage};

const MAX_SAVE_BYTES: u64 = 256 << 20;
const EXTENSION: &str = "save";
/// Starts the file name of an autosave that one of another map has followed.
const EARLIER_AUTOSAVE: &str = "auto-";

/// The saves of one set of files.
#[derive(Clone)]
pub(super) struct SaveFolder {
    storage: Arc<dyn Storage>,
    content: Arc<Content>,
    /// Where new saves go.
    own: PathBuf,
    /// The folder that the files' names give, if other files of the same names have taken it.
    taken: Option<PathBuf>,
    /// Where release 0.1 put these files' saves, among those of others.
    shared: Option<PathBuf>,
    /// The files that the extra slots stood for in the last list.
    extras: Vec<PathBuf>,
}

impl SaveFolder {
    pub(super) fn find(storage: Arc<dyn Storage>, content: Arc<Content>, location: &SaveLocation) -> Self {
        let (SaveLocation::Under(root) | SaveLocation::Exactly(root)) = location;
        let mut folder =
            Self { storage, content, own: root.clone(), taken: None, shared: None, extras: Vec::new() };
        if let SaveLocation::Under(root) = location {
            let Folders { by_names, by_contents, as_in_first_release } = Folders::of(&folder.content, root);
            let is_taken = !folder.saves_in(&by_contents).is_empty()
                || folder.saves_in(&by_names).iter().any(|path| folder.fits(path) == Some(false));
            (folder.own, folder.taken) =
                if is_taken { (by_contents, Some(by_names)) } else { (by_names, None) };
            folder.shared = Some(as_in_first_release);
        }
        folder
    }

    /// Where a save in that slot is written.
    pub(super) fn own_path(&self, slot: SaveSlot) -> PathBuf {
        self.own.join(file_name(slot))
    }

    /// The save in a slot, wherever it lies.
    pub(super) fn path(&self, slot: SaveSlot) -> Option<PathBuf> {
        if let Some(index) = SaveSlot::extras().position(|extra| extra == slot) {
            return self.extras.get(index).cloned();
        }
        let mut elsewhere = self.taken.iter().chain(&self.shared).map(|folder| folder.join(file_name(slot)));
        let own = Some(self.own_path(slot)).filter(|path| self.storage.has(path));
        own.or_else(|| elsewhere.find(|path| self.fits(path) == Some(true)))
    }

    /// The same, or else that slot of another version of the files, whose refusal tells the player why it is not theirs.
    pub(super) fn path_to_load(&self, slot: SaveSlot) -> Option<PathBuf> {
        let of_other_version = || Some(self.taken.as_ref()?.join(file_name(slot)));
        self.path(slot).or_else(|| of_other_version().filter(|path| self.storage.has(path)))
    }

    /// The file that `-loadgame` means: a slot's if it names one.
    pub(super) fn named(&self, name: &Path) -> PathBuf {
        let slot = slots().find(|&slot| name.as_os_str().eq_ignore_ascii_case(slot_name(slot)));
        slot.map_or_else(
            || name.to_owned(),
            |slot| self.path_to_load(slot).unwrap_or_else(|| self.own_path(slot)),
        )
    }

    pub(super) fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.storage.read(path, MAX_SAVE_BYTES).with_context(|| path.display().to_string())
    }

    pub(super) fn write(&self, slot: SaveSlot, bytes: &[u8]) -> Result<()> {
        if slot == SaveSlot::Auto {
            self.keep_autosave()?;
        }
        self.storage.store(&self.own_path(slot), bytes)
    }

    /// Copies the autosave to a file named for its map, so that a second playthrough does not cost the first.
    fn keep_autosave(&self) -> Result<()> {
        let Some(path) = self.path(SaveSlot::Auto) else { return Ok(()) };
        let bytes = self.read(&path)?;
        let map = SaveLabel::read(&bytes).map_or("unreadable".to_owned(), |label| label.map.to_string());
        let map = harmless_stem(&map, char::is_alphanumeric);
        self.storage.store(&self.own.join(format!("{EARLIER_AUTOSAVE}{map}.{EXTENSION}")), &bytes)
    }

    pub(super) fn delete(&self, slot: SaveSlot) -> Result<()> {
        Ok(self.storage.remove(&self.path(slot).context("there is no such save")?)?)
    }

    /// Every slot that holds a file, then earlier maps' autosaves, then the saves of other versions of the files.
    /// One that cannot be loaded is listed too, so that nobody takes it for free or for lost.
    pub(super) fn entries(&mut self) -> Vec<SaveEntry> {
        let mut extras = self.saves_in(&self.own);
        extras.retain(|path| is_earlier_autosave(path));
        let of_other_versions = self.taken.iter().flat_map(|folder| self.saves_in(folder));
        extras.extend(of_other_versions.filter(|path| self.fits(path) == Some(false)));
        self.extras = extras;
        let slots = slots().chain(SaveSlot::extras().take(self.extras.len()));
        slots.filter_map(|slot| self.entry(slot)).collect()
    }

    /// The newest save in any slot that these files can load.
    pub(super) fn latest(&self) -> Option<SaveEntry> {
        let mut saves: Vec<_> = slots().filter_map(|slot| Some((slot, self.path(slot)?))).collect();
        saves.sort_by_cached_key(|(_, path)| self.storage.age(path));
        self.entry(saves.into_iter().find(|(_, path)| self.fits(path) == Some(true))?.0)
    }

    fn entry(&self, slot: SaveSlot) -> Option<SaveEntry> {
        let path = self.path(slot)?;
        let age = self.storage.age(&path)?;
        let label = match self.label(&path) {
            Ok(label) => label,
            Err(error) => {
                let details = vec![error.root_cause().to_string()];
                return Some(SaveEntry {
                    slot,
                    name: "Unreadable".to_owned(),
                    age,
                    details,
                    thumbnail: None,
                });
            }
        };
        let refusal = label.check_files(&self.content).err();
        let name = match &refusal {
            Some(_) => format!("Other files: {}", label.notes.description),
            None if is_earlier_autosave(&path) => format!("{} {}", label.notes.description, label.map),
            None => label.notes.description.clone(),
        };
        let mut entry = describe(slot, name, age, label);
        entry.details.extend(refusal.map(|refusal| refusal.to_string()));
        Some(entry)
    }

    /// From the newest to the oldest.
    fn saves_in(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = self.storage.list(folder);
        paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        paths.sort_by_cached_key(|path| self.storage.age(path));
        paths
    }

    fn label(&self, path: &Path) -> Result<SaveLabel> {
        Ok(SaveLabel::read(&self.read(path)?)?)
    }

    /// Whether a save was made with the loaded files, if it can be read.
    fn fits(&self, path: &Path) -> Option<bool> {
        self.label(path).ok().map(|label| label.check_files(&self.content).is_ok())
    }
}

fn slots() -> impl Iterator<Item = SaveSlot> {
    [SaveSlot::Auto, SaveSlot::Quick].into_iter().chain((1..=SaveSlot::NUMBERED).map(SaveSlot::Numbered))
}

fn slot_name(slot: SaveSlot) -> String {
    match slot {
        SaveSlot::Auto => "auto".to_owned(),
        SaveSlot::Quick => "quick".to_owned(),
        SaveSlot::Numbered(number) => number.to_string(),
    }
}

fn file_name(slot: SaveSlot) -> String {
    format!("{}.{EXTENSION}", slot_name(slot))
}

fn is_earlier_autosave(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(EARLIER_AUTOSAVE))
}

fn describe(slot: SaveSlot, name: String, age: Duration, label: SaveLabel) -> SaveEntry {
    let seconds = label.level_time / TICS_PER_SECOND;
    let progress = format!("Skill {}, {}:{:02}", label.skill as u8 + 1, seconds / 60, seconds % 60);
    let thumbnail = label.notes.thumbnail.map(|small| Bitmap::rgba(small.width, small.height, &small.rgba));
    SaveEntry { slot, name, age, details: vec![label.title, progress], thumbnail }
}
