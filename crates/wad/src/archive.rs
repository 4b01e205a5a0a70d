//! One file and its directory of lumps.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::directory::{Directory, Entry, write_pwad};
use crate::source::Source;
use crate::{LumpName, Resources, WadError, limits, printable};

const CHANGED: &str = "the file has changed since it was loaded; start Smelt again, or use --watch";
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
    /// The zip, pk3 or folder that it came from.
    package: Option<String>,
    kind: ArchiveKind,
    entries: Arc<[Entry]>,
    source: Arc<Source>,
    checksum: Arc<OnceLock<u32>>,
    has_warned_of_change: Arc<AtomicBool>,
    /// What each palette index in its art becomes.
    colors: Option<Arc<[u8; 256]>>,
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
        let len = bytes.len().try_into().unwrap_or(u32::MAX);
        let entry = Entry { name: lump, offset: 0, len, is_cut_short: false };
        Self::new(printable(name), ArchiveKind::Loose, vec![entry], Source::Memory(bytes.into()))
    }

    /// The loose files of the zip, pk3 or folder `name`, as a PWAD of that name with these lumps.
    ///
    /// Its checksum depends only on the lumps, so it is the same however they were packed.
    pub fn from_lumps(name: &str, lumps: Vec<(LumpName, Vec<u8>)>) -> Result<Self, WadError> {
        let too_large =
            || WadError::in_file(name, format!("it is larger than {} MiB", limits::FILE_BYTES >> 20));
        Ok(Self::from_bytes(name, write_pwad(lumps).ok_or_else(too_large)?)?.in_package(name))
    }

    /// Notes that the file came from the zip, pk3 or folder of this name.
    #[must_use]
    pub fn in_package(self, name: &str) -> Self {
        Self { package: Some(printable(name)), ..self }
    }

    /// Renames its map, if it has exactly one. The checksum stays the file's.
    #[must_use]
    pub fn with_map_named(self, name: LumpName) -> Self {
        let resources = Resources::new(vec![self.clone()]);
        let [marker] = resources.maps()[..] else { return self };
        let mut entries = self.entries.to_vec();
        entries[marker.index()].name = name;
        Self { entries: entries.into(), ..self }
    }

    fn parse(name: String, source: Source) -> Result<Self, WadError> {
        let Directory { kind, entries, lost_entries } =
            Directory::read(&source).map_err(|error| WadError::in_file(&name, error))?;
        if lost_entries > 0 {
            log::warn!("{name}: its directory is cut short, and its last {lost_entries} lumps are lost");
        }
        let mut cut_short = entries.iter().filter(|entry| entry.is_cut_short);
        if let Some(Entry { name: lump, .. }) = cut_short.next() {
            let others = match cut_short.count() {
                0 => String::new(),
                count => format!(", like {count} more"),
            };
            log::warn!(
                "{name}: lump {lump}: it runs past the end of the file{others}; what is there is used"
            );
        }
        Self::new(name, kind, entries, source)
    }

    fn new(name: String, kind: ArchiveKind, entries: Vec<Entry>, source: Source) -> Result<Self, WadError> {
        if let Some(entry) = entries.iter().find(|entry| entry.len as usize > limits::LUMP_BYTES) {
            let cause = format!("it is larger than the limit of {} MiB", limits::LUMP_BYTES >> 20);
            return Err(WadError::in_lump(&name, entry.name, cause));
        }
        Ok(Self {
            name,
            package: None,
            kind,
            entries: entries.into(),
            source: Arc::new(source),
            checksum: Arc::default(),
            has_warned_of_change: Arc::default(),
            colors: None,
        })
    }

    /// The name that the player knows it by: that of the zip, pk3 or folder that it came from, or else its own.
    pub fn package_name(&self) -> &str {
        self.package.as_ref().unwrap_or(&self.name)
    }

    /// Whether it is the loose files of a zip, pk3 or folder, from [`Self::from_lumps`].
    pub fn is_loose_files(&self) -> bool {
        self.package.as_ref() == Some(&self.name)
    }

    /// The file's name without its folder, safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the file says it is.
    pub fn kind(&self) -> ArchiveKind {
        self.kind
    }

    /// The same archive under a checksum that is given, not computed. A generated WAD keeps its saves and demos this
    /// way when its art changes.
    pub fn with_checksum(self, checksum: u32) -> Self {
        Self { checksum: Arc::new(checksum.into()), ..self }
    }

    /// The same archive, with each palette index in its pictures and flats replaced by its entry in `table`.
    #[must_use]
    pub fn translated(self, table: [u8; 256]) -> Self {
        Self { colors: Some(Arc::new(table)), ..self }
    }

    /// Applies that table, if it has one.
    pub(crate) fn translate(&self, pixels: &mut Cow<[u8]>) {
        if let Some(table) = &self.colors {
            pixels.to_mut().iter_mut().for_each(|index| *index = table[usize::from(*index)]);
        }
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

    /// Each lump's name, offset and length.
    pub fn directory(&self) -> impl Iterator<Item = (LumpName, u32, u32)> {
        self.entries.iter().map(|entry| (entry.name, entry.offset, entry.len))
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

    /// Whether the directory gives a lump some bytes, and the file has none of them.
    pub(crate) fn is_lump_lost(&self, index: usize) -> bool {
        self.entries[index].is_cut_short && self.entries[index].len == 0
    }

    /// The first `max_len` bytes of a lump.
    pub(crate) fn lump_bytes(&self, index: usize, max_len: usize) -> Cow<'_, [u8]> {
        self.read_or_warn(self.entries[index].offset.into(), self.lump_len(index).min(max_len))
    }

    /// An error about one of its lumps. Nothing in a file that was saved again is called damaged.
    pub(crate) fn error(&self, lump: LumpName, cause: impl Display) -> WadError {
        let file = match self.package_name() {
            package if package == self.name => self.name.clone(),
            package => format!("{} in {package}", self.name),
        };
        if self.lumps_have_moved() {
            WadError::in_file(&file, CHANGED)
        } else {
            WadError::in_lump(&file, lump, cause)
        }
    }

    /// Whether the file has been saved again with its lumps in other places.
    fn lumps_have_moved(&self) -> bool {
        let places =
            |entries: &[Entry]| entries.iter().map(|entry| (entry.offset, entry.len)).collect::<Vec<_>>();
        self.source.was_written()
            && !Directory::read(&self.source).is_ok_and(|now| places(&now.entries) == places(&self.entries))
    }

    /// Only a file that changed or vanished after it was opened fails here. Every reader copes with an
    /// empty lump, so the game goes on.
    fn read_or_warn(&self, offset: u64, len: usize) -> Cow<'_, [u8]> {
        if self.source.was_written() {
            if !self.has_warned_of_change.swap(true, Ordering::Relaxed) {
                log::warn!("{}: {CHANGED}", self.name);
            }
            if self.lumps_have_moved() {
                return Cow::default();
            }
        }
        self.source.read(offset, len).unwrap_or_else(|error| {
            log::warn!("{}", WadError::in_file(&self.name, error));
            Cow::default()
        })
    }
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}
