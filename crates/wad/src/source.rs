//! The bytes of an archive, in memory or on disk.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::limits;

pub(crate) enum Source {
    Memory(Cow<'static, [u8]>),
    Disk { file: Mutex<File>, opened: Stamp },
}

/// What changes when a file is saved again.
#[derive(PartialEq, Eq)]
pub(crate) struct Stamp {
    len: u64,
    modified: Option<SystemTime>,
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        Self { len: metadata.len(), modified: metadata.modified().ok() }
    }
}

impl Source {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        // Checked first, since opening a pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let file = File::open(path)?;
        Ok(Self::Disk { opened: file.metadata()?.into(), file: Mutex::new(file) })
    }

    /// The length when it was opened.
    pub(crate) fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk { opened, .. } => opened.len,
        }
    }

    /// Whether the file has been written to since it was opened. A file that an editor replaces by renaming
    /// has not: the open one lives on.
    pub(crate) fn was_written(&self) -> bool {
        match self {
            Self::Memory(_) => false,
            Self::Disk { file, opened } => lock(file).metadata().is_ok_and(|now| Stamp::from(now) != *opened),
        }
    }

    /// The range must lie within [`Self::len`], unless it is empty.
    pub(crate) fn read(&self, offset: u64, len: usize) -> io::Result<Cow<'_, [u8]>> {
        match self {
            _ if len == 0 => Ok(Cow::default()),
            Self::Memory(bytes) => Ok(Cow::Borrowed(&bytes[offset as usize..][..len])),
            Self::Disk { file, .. } => {
                let mut file = lock(file);
                let mut bytes = vec![0; len];
                file.seek(SeekFrom::Start(offset))?;
                file.read_exact(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }

    pub(crate) fn read_all(&self) -> io::Result<Vec<u8>> {
        if self.len() > limits::FILE_BYTES {
            return Err(io::Error::other(format!("it is larger than {} MiB", limits::FILE_BYTES >> 20)));
        }
        self.read(0, self.len() as usize).map(Cow::into_owned)
    }
}

fn lock(file: &Mutex<File>) -> MutexGuard<'_, File> {
    file.lock().unwrap_or_else(PoisonError::into_inner)
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}
