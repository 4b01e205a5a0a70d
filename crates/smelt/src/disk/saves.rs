//! Where saved games are kept, and what the menu shows of them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use smelt_game::SaveLabel;
use smelt_render::Bitmap;
use smelt_ui::{SaveEntry, SaveSlot};
use smelt_units::TICS_PER_SECOND;

const MAX_SAVE_BYTES: u64 = 256 << 20;
/// File systems allow 255 bytes.
const MAX_FOLDER_NAME: usize = 120;

/// The saves of one set of files.
pub(crate) struct SaveFolder(PathBuf);

impl SaveFolder {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// A folder under `root` for the first of these files, the IWAD, and in that one a folder for the rest.
    pub(crate) fn of_files<'a>(root: &Path, names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut names = names.into_iter().map(harmless_stem);
        let iwad = names.next().unwrap_or_default();
        let added: String = names.collect::<Vec<_>>().join("+").chars().take(MAX_FOLDER_NAME).collect();
        Self(root.join(iwad).join(added))
    }

    pub(crate) fn path(&self, slot: SaveSlot) -> PathBuf {
        self.0.join(format!("{}.save", slot_name(slot)))
    }

    /// The file that `-loadgame` means: a slot's if it names one.
    pub(crate) fn named(&self, name: &Path) -> PathBuf {
        let is_named = |&slot: &SaveSlot| name.as_os_str().eq_ignore_ascii_case(slot_name(slot));
        slots().find(is_named).map_or_else(|| name.to_owned(), |slot| self.path(slot))
    }

    pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
        super::read(path, MAX_SAVE_BYTES).with_context(|| path.display().to_string())
    }

    /// Every slot that holds a file. One that cannot be loaded is listed too, so that nobody takes it for free.
    pub(crate) fn entries(&self) -> Vec<SaveEntry> {
        slots().filter_map(|slot| self.entry(slot)).collect()
    }

    fn entry(&self, slot: SaveSlot) -> Option<SaveEntry> {
        let path = self.path(slot);
        let age =
            path.metadata().ok()?.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default();
        Some(match Self::read(&path).and_then(|bytes| Ok(SaveLabel::read(&bytes)?)) {
            Ok(label) => describe(slot, age, label),
            Err(error) => SaveEntry {
                slot,
                name: "Unreadable".to_owned(),
                age,
                details: vec![error.root_cause().to_string()],
                thumbnail: None,
            },
        })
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

fn describe(slot: SaveSlot, age: Duration, label: SaveLabel) -> SaveEntry {
    let seconds = label.level_time / TICS_PER_SECOND;
    let progress = format!("Skill {}, {}:{:02}", label.skill as u8 + 1, seconds / 60, seconds % 60);
    let thumbnail = label.notes.thumbnail.map(|small| Bitmap::rgba(small.width, small.height, &small.rgba));
    SaveEntry { slot, name: label.notes.description, age, details: vec![label.title, progress], thumbnail }
}

/// A file's name may come from a zip or a demo, so only its letters and digits are trusted with a path.
fn harmless_stem(name: &str) -> String {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase();
    stem.replace(|character: char| !character.is_ascii_alphanumeric() && character != '-', "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_set_of_files_has_a_folder_that_no_name_can_leave() {
        let path = |added: &[&str]| {
            SaveFolder::of_files(Path::new("saves"), ["DOOM2.WAD"].iter().chain(added).copied())
                .path(SaveSlot::Quick)
        };
        assert_eq!(path(&[]), Path::new("saves/doom2/quick.save"));
        assert_eq!(path(&["HR.wad", "hr-mus.wad"]), Path::new("saves/doom2/hr+hr-mus/quick.save"));
        assert_eq!(path(&["../..\\c:.wad"]), Path::new("saves/doom2/______c_/quick.save"));
    }

    #[test]
    fn loadgame_takes_a_slot_or_a_file() {
        let folder = SaveFolder::new("saves".into());
        let named = ["3", "Quick", "mine.save"].map(|name| folder.named(Path::new(name)));
        assert_eq!(named, ["saves/3.save", "saves/quick.save", "mine.save"].map(PathBuf::from));
    }
}
