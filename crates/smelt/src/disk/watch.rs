//! Notices when files have been saved.
//!
//! It compares sizes and times, which works on every file system and however an editor replaces a file.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

/// A file counts as saved when it has changed and then stayed the same for this long.
const INTERVAL: Duration = Duration::from_millis(200);

/// A file's path, size and time.
type Stamp = (PathBuf, u64, SystemTime);

pub(crate) struct Watcher {
    paths: Vec<PathBuf>,
    reported: Option<Vec<Stamp>>,
    seen: Option<Vec<Stamp>>,
    since_look: Duration,
}

impl Watcher {
    /// Watches these files, and whatever comes and goes in these folders.
    pub(crate) fn new(paths: Vec<PathBuf>) -> Self {
        let seen = stamps(&paths);
        Self { paths, reported: seen.clone(), seen, since_look: Duration::ZERO }
    }

    /// Lets time go by, and tells whether the files have settled in a new state.
    pub(crate) fn poll(&mut self, elapsed: Duration) -> bool {
        self.since_look += elapsed;
        if self.since_look < INTERVAL {
            return false;
        }
        self.since_look = Duration::ZERO;
        let before = std::mem::replace(&mut self.seen, stamps(&self.paths));
        let saved = self.seen.is_some() && self.seen == before && self.seen != self.reported;
        if saved {
            self.reported = before;
        }
        saved
    }
}

/// `None` while any named file is missing or empty, as it is between an editor's steps.
fn stamps(paths: &[PathBuf]) -> Option<Vec<Stamp>> {
    let mut stamps = Vec::new();
    for path in paths {
        if path.is_dir() {
            // Version control and editors keep their own files hidden, and change them all the time.
            let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
            let shown = walk.filter_entry(|entry| {
                entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
            });
            stamps.extend(
                shown
                    .flatten()
                    .filter(|entry| entry.file_type().is_file())
                    .filter_map(|entry| stamp(entry.path())),
            );
        } else {
            stamps.push(stamp(path).filter(|&(_, size, _)| size > 0)?);
        }
    }
    Some(stamps)
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((path.to_owned(), metadata.len(), metadata.modified().ok()?))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_folder_changes_when_a_file_comes_or_goes_unless_that_is_hidden() {
        let folder = tempfile::tempdir().unwrap();
        let mut watcher = Watcher::new(vec![folder.path().to_owned()]);
        let mut changed = || [watcher.poll(INTERVAL), watcher.poll(INTERVAL)] == [false, true];
        fs::create_dir(folder.path().join("maps")).unwrap();
        fs::write(folder.path().join("maps/.MAP01.swp"), "draft").unwrap();
        assert!(!changed());
        fs::write(folder.path().join("maps/MAP01.wad"), "new").unwrap();
        assert!(changed());
        fs::remove_file(folder.path().join("maps/MAP01.wad")).unwrap();
        assert!(changed());
    }

    #[test]
    fn a_save_is_reported_once_after_the_writing_stops() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.wad");
        fs::write(&path, "old").unwrap();
        let mut watcher = Watcher::new(vec![path.clone()]);
        assert!(!watcher.poll(INTERVAL));

        fs::remove_file(&path).unwrap();
        assert!(!watcher.poll(INTERVAL) && !watcher.poll(INTERVAL));
        fs::write(&path, "").unwrap();
        assert!(!watcher.poll(INTERVAL) && !watcher.poll(INTERVAL));
        for written in ["n", "ne", "new!"] {
            fs::write(&path, written).unwrap();
            assert!(!watcher.poll(INTERVAL));
        }
        assert!(watcher.poll(INTERVAL));
        assert!(!watcher.poll(INTERVAL));
    }
}
