//! Saving and loading: which file a slot means, and saves that are waiting for their thumbnails.

mod folder;
mod names;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use smelt_game::{Content, SaveLabel, Thumbnail};
use smelt_ui::{SaveEntry, SaveSlot};

use self::folder::SaveFolder;
use crate::painter::Capture;
use crate::{SaveLocation, Storage};

pub(crate) const THUMBNAIL_SIZE: [u16; 2] = [256, 160];

/// A save that has been made, and is stored once its thumbnail has come back from the GPU.
struct Unstored {
    slot: SaveSlot,
    bytes: Vec<u8>,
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
}

impl Saves {
    pub(crate) fn new(storage: Arc<dyn Storage>, content: Arc<Content>, location: SaveLocation) -> Self {
        Self { storage, content, location, folder: None, unstored: VecDeque::new() }
    }

    /// Turns to the saves of other files.
    pub(crate) fn set_content(&mut self, content: Arc<Content>) {
        (self.content, self.folder) = (content, None);
    }

    pub(crate) fn add(&mut self, slot: SaveSlot, bytes: Vec<u8>, thumbnail: Capture) {
        self.unstored.push_back(Unstored { slot, bytes, thumbnail });
    }

    /// Stores the oldest waiting save if its thumbnail has come, or if it `cannot_wait`, and tells its slot.
    pub(crate) fn store_next(&mut self, cannot_wait: bool) -> Option<Result<SaveSlot>> {
        let picture = self.unstored.front_mut()?.thumbnail.try_finish();
        let Unstored { slot, bytes, .. } =
            self.unstored.pop_front_if(|_| picture.is_some() || cannot_wait)?;
        let [width, height] = THUMBNAIL_SIZE;
        // A save is worth having without its picture, as when the device has been lost.
        let thumbnail =
            picture.and_then(Result::ok).map(|picture| Thumbnail { width, height, rgba: picture.rgba });
        let illustrated = thumbnail.and_then(|thumbnail| SaveLabel::add_thumbnail(&bytes, thumbnail).ok());
        let folder = self.folder();
        Some(folder.write(slot, &illustrated.unwrap_or(bytes)).map(|()| {
            log::debug!("saved {}", folder.own_path(slot).display());
            slot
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
