//! Saving and loading: which file a slot means, and saves that are on their way to storage.

mod folder;
mod names;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use smelt_game::{Content, Game, SaveNotes, Thumbnail};
use smelt_ui::{SaveEntry, SaveSlot};

use self::folder::SaveFolder;
use crate::job::Job;
use crate::painter::Capture;
use crate::{Host, SaveLocation, Storage};

pub(crate) const THUMBNAIL_SIZE: [u16; 2] = [256, 160];

/// A moment to be saved once its thumbnail has come back from the GPU.
struct Unstored {
    slot: SaveSlot,
    /// Copying a game takes a fraction of the time that packing it does.
    game: Game,
    notes: SaveNotes,
    thumbnail: Capture,
}

/// The save that Continue would load, if the application were started with these files.
pub fn latest_save(
    storage: Arc<dyn Storage>,
    content: Arc<Content>,
    location: &SaveLocation,
) -> Option<SaveEntry> {
    SaveFolder::find(storage, content, location).latest()
}

pub(crate) struct Saves {
    storage: Arc<dyn Storage>,
    content: Arc<Content>,
    location: SaveLocation,
    /// Found on first use, since that takes the checksum of every loaded file.
    folder: Option<SaveFolder>,
    unstored: VecDeque<Unstored>,
    /// The save that is being packed and written. They go one at a time, so that the latest is the one that stays.
    storing: Option<Job<Result<SaveSlot>>>,
    has_threads: bool,
}

impl Saves {
    pub(crate) fn new(host: &Host, content: Arc<Content>, location: SaveLocation) -> Self {
        let (storage, has_threads) = (host.storage.clone(), host.has_threads);
        Self {
            storage,
            content,
            location,
            folder: None,
            unstored: VecDeque::new(),
            storing: None,
            has_threads,
        }
    }

    /// Turns to the saves of other files.
    pub(crate) fn set_content(&mut self, content: Arc<Content>) {
        (self.content, self.folder) = (content, None);
    }

    pub(crate) fn add(&mut self, slot: SaveSlot, game: Game, notes: SaveNotes, thumbnail: Capture) {
        self.unstored.push_back(Unstored { slot, game, notes, thumbnail });
    }

    /// Tells the slot of the oldest save once it has been stored. If the caller `cannot_wait`, that is now.
    pub(crate) fn store_next(&mut self, cannot_wait: bool) -> Option<Result<SaveSlot>> {
        self.storing = self.storing.take().or_else(|| self.start_next(cannot_wait));
        self.storing.take_if(|job| cannot_wait || job.is_done()).map(Job::wait)
    }

    /// Starts to store the oldest waiting save if its thumbnail has come, or if the caller `cannot_wait` for that.
    fn start_next(&mut self, cannot_wait: bool) -> Option<Job<Result<SaveSlot>>> {
        let picture = self.unstored.front_mut()?.thumbnail.try_finish();
        let Unstored { slot, game, mut notes, .. } =
            self.unstored.pop_front_if(|_| picture.is_some() || cannot_wait)?;
        let [width, height] = THUMBNAIL_SIZE;
        // A save is worth having without its picture, as when the device has been lost.
        notes.thumbnail =
            picture.and_then(Result::ok).map(|picture| Thumbnail { width, height, rgba: picture.rgba });
        let folder = self.folder().clone();
        Some(Job::start(self.has_threads, move || {
            folder.write(slot, &game.save(notes).context("no game is being played")?)?;
            log::debug!("saved {}", folder.own_path(slot).display());
            Ok(slot)
        }))
    }

    /// The file that loading a slot should try.
    pub(crate) fn path(&mut self, slot: SaveSlot) -> Option<PathBuf> {
        self.folder().path_to_load(slot)
    }

    /// The file that a slot's name, or else a path, means.
    pub(crate) fn named(&mut self, name: &Path) -> PathBuf {
        self.folder().named(name)
    }

    pub(crate) fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.folder().read(path)
    }

    pub(crate) fn delete(&mut self, slot: SaveSlot) -> Result<()> {
        self.folder().delete(slot)
    }

    pub(crate) fn entries(&mut self) -> Vec<SaveEntry> {
        self.folder().entries()
    }

    pub(crate) fn latest(&mut self) -> Option<SaveEntry> {
        self.folder().latest()
    }

    /// Where a save in that slot is written.
    pub(crate) fn own_path(&mut self, slot: SaveSlot) -> PathBuf {
        self.folder().own_path(slot)
    }

    /// Where another file about these game files belongs.
    pub(crate) fn beside(&mut self, name: &str) -> PathBuf {
        self.own_path(SaveSlot::Auto).with_file_name(name)
    }

    fn folder(&mut self) -> &mut SaveFolder {
        self.folder.get_or_insert_with(|| {
            SaveFolder::find(self.storage.clone(), self.content.clone(), &self.location)
        })
    }
}
