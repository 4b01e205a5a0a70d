//! What the application needs of the machine that it runs on.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use smelt_net::Network;

/// Where saves, settings, recordings and screenshots are kept: a disk, a browser's database, or memory.
pub trait Storage: Send + Sync {
    /// A whole file, unless it is longer than `limit` bytes. A missing one is [`io::ErrorKind::NotFound`].
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// Replaces a file in one step, so that a failure leaves the old one whole. It makes any folders needed.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Replaces a file whose first `unchanged` bytes are those of `bytes` already. A failure may spoil only the rest.
    fn write_end(&self, path: &Path, bytes: &[u8], _unchanged: usize) -> io::Result<()> {
        self.write(path, bytes)
    }

    /// Deletes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// How long ago a file was written, or `None` if nothing has that name.
    fn age(&self, path: &Path) -> Option<Duration>;

    /// The files that lie directly in a folder, in any order.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
}

impl dyn Storage + '_ {
    /// Replaces a file, with an error that names it.
    pub fn store(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write(path, bytes).with_context(|| cannot_write(path))
    }

    /// The same by [`Storage::write_end`].
    pub(crate) fn store_end(&self, path: &Path, bytes: &[u8], unchanged: usize) -> Result<()> {
        self.write_end(path, bytes, unchanged).with_context(|| cannot_write(path))
    }

    /// Whether a file has that name.
    pub fn has(&self, path: &Path) -> bool {
        self.age(path).is_some()
    }

    /// The first of the paths numbered from 1 that no file has.
    pub fn first_free(&self, numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
        numbered((1..u32::MAX).find(|&number| !self.has(&numbered(number))).unwrap_or(u32::MAX))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A clock, storage, and perhaps threads and a network.
pub struct Host {
    clock: Box<dyn Fn() -> Duration>,
    pub(crate) storage: Arc<dyn Storage>,
    pub(crate) has_threads: bool,
    pub(crate) network: Option<Box<dyn Network>>,
}

impl Host {
    /// `clock` tells the time since the program started.
    pub fn new(clock: impl Fn() -> Duration + 'static, storage: Arc<dyn Storage>) -> Self {
        Self { clock: Box::new(clock), storage, has_threads: false, network: None }
    }

    /// Lets saves, screenshots and recordings be written, and a demo's next tic be run, while a frame is drawn.
    pub fn with_threads(self) -> Self {
        Self { has_threads: true, ..self }
    }

    /// Lets the player host and join network games.
    pub fn with_network(self, network: impl Network + 'static) -> Self {
        Self { network: Some(Box::new(network)), ..self }
    }

    pub(crate) fn now(&self) -> Duration {
        (self.clock)()
    }

    pub(crate) fn time_since(&self, start: Duration) -> Duration {
        self.now().saturating_sub(start)
    }
}
