//! Notices when files have been saved.
//!
//! It compares sizes and times, which works on every file system and however an editor replaces a file.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

/// A file counts as saved when it has changed and then stayed the same for this long.
const INTERVAL: Duration = Duration::from_millis(200);

type Stamp = (u64, SystemTime);

pub(crate) struct Watcher {
    paths: Vec<PathBuf>,
    reported: Option<Vec<Stamp>>,
    seen: Option<Vec<Stamp>>,
    since_look: Duration,
}

impl Watcher {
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

/// `None` while any file is missing or empty, as it is between an editor's steps.
fn stamps(paths: &[PathBuf]) -> Option<Vec<Stamp>> {
    let stamp = |metadata: std::fs::Metadata| Some((metadata.len(), metadata.modified().ok()?));
    paths.iter().map(|path| stamp(path.metadata().ok().filter(|metadata| metadata.len() > 0)?)).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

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
