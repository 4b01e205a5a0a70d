//! One file and its directory of lumps.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::reader::{Reader, records};
use crate::{LumpName, WadError, limits, printable};

const HEADER_SIZE: usize = 12;
const ENTRY_SIZE: usize = 16;
/// How much of a file is in memory at once while its checksum is taken.
const CHECKSUM_CHUNK: usize = 1 << 16;

/// What a file says it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArchiveKind {
    /// A whole game.
    Iwad,
    /// Additions to a game.
    Pwad,
    /// Not a WAD: the file is one lump, named after it.
    Loose,
}

impl ArchiveKind {
    /// The kind of the file that starts with these bytes.
    pub fn of(start: &[u8]) -> Self {
        match start.first_chunk() {
            Some(b"IWAD") => Self::Iwad,
            Some(b"PWAD") => Self::Pwad,
            _ => Self::Loose,
        }
    }
}

/// A WAD, or a loose file standing in for one. Clones share the file.
#[derive(Clone, Debug)]
pub struct Archive {
    name: String,
    kind: ArchiveKind,
    entries: Arc<[Entry]>,
    source: Arc<Source>,
    checksum: Arc<OnceLock<u32>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    name: LumpName,
    offset: u32,
    len: u32,
}

impl Archive {
    /// Opens a WAD and reads only its directory. Lumps are read when they are asked for.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, WadError> {
        let name = file_name(path.as_ref());
        let source = Source::open(path.as_ref()).map_err(|error| WadError::in_file(&name, error))?;
        Self::parse(name, source)
    }

    /// Reads a whole WAD into memory, where it is safe from an editor that overwrites the file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, WadError> {
        let name = file_name(path.as_ref());
        let bytes = Source::open(path.as_ref()).and_then(|source| source.read_all());
        Self::from_bytes(&name, bytes.map_err(|error| WadError::in_file(&name, error))?)
    }

    /// The WAD in `bytes`. Messages call it `name`.
    pub fn from_bytes(name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, WadError> {
        Self::parse(printable(name), Source::Memory(bytes.into()))
    }

    /// A file that is not a WAD, as one lump: `demo1.lmp` becomes `DEMO1`.
    pub fn loose(name: &str, bytes: Vec<u8>) -> Result<Self, WadError> {
        Self::with_one_lump(name, name.split('.').next().unwrap_or(name).into(), bytes)
    }

    /// A file that is not a WAD, as a lump of any name.
    pub fn with_one_lump(name: &str, lump: LumpName, bytes: Vec<u8>) -> Result<Self, WadError> {
        let entry = Entry { name: lump, offset: 0, len: bytes.len().try_into().unwrap_or(u32::MAX) };
        Self::new(printable(name), ArchiveKind::Loose, [entry].into(), Source::Memory(bytes.into()))
    }

    fn parse(name: String, source: Source) -> Result<Self, WadError> {
        let (kind, entries) = read_directory(&source).map_err(|error| WadError::in_file(&name, error))?;
        Self::new(name, kind, entries, source)
    }

    fn new(name: String, kind: ArchiveKind, entries: Arc<[Entry]>, source: Source) -> Result<Self, WadError> {
        // Markers are empty, and their offsets are often nonsense.
        for entry in entries.iter().filter(|entry| entry.len > 0) {
            if u64::from(entry.offset) + u64::from(entry.len) > source.len() {
                return Err(WadError::in_lump(&name, entry.name, "it runs past the end of the file"));
            }
            if entry.len as usize > limits::LUMP_BYTES {
                let cause = format!("it is larger than the limit of {} MiB", limits::LUMP_BYTES >> 20);
                return Err(WadError::in_lump(&name, entry.name, cause));
            }
        }
        Ok(Self { name, kind, entries, source: Arc::new(source), checksum: Arc::default() })
    }

    /// The file's name without its folder, safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the file says it is.
    pub fn kind(&self) -> ArchiveKind {
        self.kind
    }

    /// The CRC-32 of the whole file. The first call reads it all.
    pub fn checksum(&self) -> u32 {
        *self.checksum.get_or_init(|| {
            let mut hasher = crc32fast::Hasher::new();
            for offset in (0..self.source.len()).step_by(CHECKSUM_CHUNK) {
                let len = (self.source.len() - offset).min(CHECKSUM_CHUNK as u64);
                hasher.update(&self.read_or_warn(offset, len as usize));
            }
            hasher.finalize()
        })
    }

    /// The names of the lumps, in directory order.
    pub fn lump_names(&self) -> impl DoubleEndedIterator<Item = LumpName> + ExactSizeIterator + Clone {
        self.entries.iter().map(|entry| entry.name)
    }

    pub(crate) fn lump_name(&self, index: usize) -> LumpName {
        self.entries[index].name
    }

    pub(crate) fn lump_len(&self, index: usize) -> usize {
        self.entries[index].len as usize
    }

    /// The first `max_len` bytes of a lump.
    pub(crate) fn lump_bytes(&self, index: usize, max_len: usize) -> Cow<'_, [u8]> {
        self.read_or_warn(self.entries[index].offset.into(), self.lump_len(index).min(max_len))
    }

    /// Only a file that changed or vanished after it was opened fails here. Every reader copes with an
    /// empty lump, so the game goes on.
    fn read_or_warn(&self, offset: u64, len: usize) -> Cow<'_, [u8]> {
        self.source.read(offset, len).unwrap_or_else(|error| {
            log::warn!("{}", WadError::in_file(&self.name, error));
            Cow::default()
        })
    }
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

fn read_directory(source: &Source) -> io::Result<(ArchiveKind, Arc<[Entry]>)> {
    if source.len() < HEADER_SIZE as u64 {
        return Err(io::Error::other("it is too short to be a WAD"));
    }
    let header = source.read(0, HEADER_SIZE)?;
    let mut header = Reader::new(&header).record(HEADER_SIZE).map_err(io::Error::other)?;
    let (kind, count, offset) = (ArchiveKind::of(&header.bytes::<4>()), header.index32(), header.u32());
    if kind == ArchiveKind::Loose {
        return Err(io::Error::other("it is not a WAD: it starts with neither IWAD nor PWAD"));
    }
    if count > limits::LUMPS {
        return Err(io::Error::other(format!("it claims {count} lumps; the limit is {}", limits::LUMPS)));
    }
    if count > 0 && u64::from(offset) + (count * ENTRY_SIZE) as u64 > source.len() {
        return Err(io::Error::other("its directory runs past the end of the file, which may be cut short"));
    }
    let directory = source.read(offset.into(), count * ENTRY_SIZE)?;
    let entries = records(&directory, ENTRY_SIZE).map(|mut entry| Entry {
        offset: entry.u32(),
        len: entry.u32(),
        name: entry.name(),
    });
    Ok((kind, entries.collect()))
}

enum Source {
    Memory(Cow<'static, [u8]>),
    Disk { file: Mutex<File>, len: u64 },
}

impl Source {
    fn open(path: &Path) -> io::Result<Self> {
        // Checked first, since opening a pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let file = File::open(path)?;
        Ok(Self::Disk { len: file.metadata()?.len(), file: Mutex::new(file) })
    }

    fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk { len, .. } => *len,
        }
    }

    fn read(&self, offset: u64, len: usize) -> io::Result<Cow<'_, [u8]>> {
        match self {
            _ if len == 0 => Ok(Cow::default()),
            Self::Memory(bytes) => Ok(Cow::Borrowed(&bytes[offset as usize..][..len])),
            Self::Disk { file, .. } => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                let mut bytes = vec![0; len];
                file.seek(SeekFrom::Start(offset))?;
                file.read_exact(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }

    fn read_all(&self) -> io::Result<Vec<u8>> {
        if self.len() > limits::FILE_BYTES {
            return Err(io::Error::other(format!("it is larger than {} MiB", limits::FILE_BYTES >> 20)));
        }
        self.read(0, self.len() as usize).map(Cow::into_owned)
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}
