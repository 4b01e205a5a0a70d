//! The disk: the application's storage, and a watch on a mapper's work.

mod watch;

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use smelt_app::{Host, Storage};
use smelt_settings::write_atomically;

pub(crate) use watch::Watcher;

/// This machine's files.
pub(crate) struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            return Err(io::Error::other(format!("it is larger than {} MB", limit >> 20)));
        }
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write_atomically(path, bytes)
    }

    fn write_end(&self, path: &Path, bytes: &[u8], unchanged: usize) -> io::Result<()> {
        // A file that something else has removed or cut short is written again.
        if unchanged == 0 || !path.metadata().is_ok_and(|file| file.len() >= unchanged as u64) {
            return self.write(path, bytes);
        }
        let mut file = File::options().write(true).open(path)?;
        file.seek(SeekFrom::Start(unchanged as u64))?;
        file.write_all(&bytes[unchanged..])?;
        file.set_len(bytes.len() as u64)?;
        file.sync_data()
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn age(&self, path: &Path) -> Option<Duration> {
        Some(path.metadata().ok()?.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect()
    }
}

/// This machine, for a program that `started` then.
pub(crate) fn host(started: Instant) -> Host {
    Host::new(move || started.elapsed(), Arc::new(Disk)).with_threads()
}

/// Replaces a file in one step, with an error that names it.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    <dyn Storage>::store(&Disk, path, bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_a_files_end_leaves_it_whole_whatever_it_held() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.lmp");
        for before in [None, Some("s"), Some("same"), Some("same, and then much more")] {
            before.into_iter().for_each(|before| fs::write(&path, before).unwrap());
            Disk.write_end(&path, b"same start", 4).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "same start", "{before:?}");
        }
    }
}
