//! The page's files in memory. The application needs answers at once, and a browser's database gives them later.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use smelt_app::Storage;
use web_time::SystemTime;

pub(crate) const DEMOS: &str = "demos";
pub(crate) const GAMES: &str = "games";
pub(crate) const SAVES: &str = "saves";
pub(crate) const SCREENSHOTS: &str = "screenshots";

/// What the database holds, and the changes that the page has yet to make to it.
#[derive(Default)]
pub(crate) struct Store(Mutex<Files>);

#[derive(Default)]
struct Files {
    present: BTreeMap<PathBuf, File>,
    /// `None` stands for a removal.
    changes: BTreeMap<PathBuf, Option<Vec<u8>>>,
}

struct File {
    bytes: Vec<u8>,
    written: SystemTime,
}

impl Store {
    /// Whether a file's bytes are kept here. WADs and screenshots are large, and are known by name alone.
    pub(crate) fn keeps_bytes_of(path: &Path) -> bool {
        !path.starts_with(GAMES) && !path.starts_with(SCREENSHOTS)
    }

    /// Takes note of a file that the database has.
    pub(crate) fn restore(&self, path: PathBuf, bytes: Vec<u8>, written: SystemTime) {
        self.files().present.insert(path, File { bytes, written });
    }

    /// Takes note that the database has lost a file to another tab.
    pub(crate) fn forget(&self, path: &Path) {
        self.files().present.remove(path);
    }

    /// The files written and removed since the last call.
    pub(crate) fn take_changes(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        std::mem::take(&mut self.files().changes)
    }

    /// Stores a file in a folder without replacing another, and tells where. The very same file is not stored twice.
    pub(crate) fn add(&self, folder: &str, name: &str, bytes: &[u8]) -> anyhow::Result<PathBuf> {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let mut path = Path::new(folder).join(name);
        for number in 2.. {
            match self.read(&path, u64::MAX) {
                Ok(other) if other != bytes => path.set_file_name(format!("{stem}-{number}{extension}")),
                _ => break,
            }
        }
        <dyn Storage>::store(self, &path, bytes).map(|()| path)
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for Store {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match self.files().present.get(path) {
            None => Err(io::ErrorKind::NotFound.into()),
            Some(file) if file.bytes.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(file) => Ok(file.bytes.clone()),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let kept = if Self::keeps_bytes_of(path) { bytes } else { &[] };
        self.restore(path.to_owned(), kept.to_vec(), SystemTime::now());
        self.files().changes.insert(path.to_owned(), Some(bytes.to_vec()));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.forget(path);
        self.files().changes.insert(path.to_owned(), None);
        Ok(())
    }

    fn age(&self, path: &Path) -> Option<Duration> {
        Some(self.files().present.get(path)?.written.elapsed().unwrap_or_default())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files().present.keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }
}
