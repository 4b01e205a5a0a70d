//! The disk: the application's storage, and a watch on a mapper's work.

mod watch;

use std::fs::{self, File};
use std::io::{self, Read};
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
