//! The loaded files as one stack, in which later lumps replace earlier ones of the same name.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::{Archive, LumpName, WadError};

/// Old tools pad the sprites with lumps that are too small to be pictures.
const SMALLEST_SPRITE: usize = 9;

/// A group of lumps between markers. The same name may mean a different lump in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    /// Everything outside markers, and wall patches.
    Global,
    /// `S_START` to `S_END`.
    Sprites,
    /// `F_START` to `F_END`.
    Flats,
    /// Boom's `C_START` to `C_END`.
    Colormaps,
    /// `HI_START` to `HI_END`: replacements for true-colour ports, which must not hide the originals.
    HighResolution,
}

impl Namespace {
    /// The namespace that `name` opens (true) or closes, in either spelling: `F_START` or `FF_START`.
    fn marked_by(name: LumpName) -> Option<(Self, bool)> {
        let name = name.as_bytes();
        let (prefix, opens) = match name.strip_suffix(b"_START") {
            Some(prefix) => (prefix, true),
            None => (name.strip_suffix(b"_END")?, false),
        };
        let namespace = match prefix {
            b"S" | b"SS" => Self::Sprites,
            b"F" | b"FF" => Self::Flats,
            b"C" | b"CC" => Self::Colormaps,
            b"HI" => Self::HighResolution,
            _ => return None,
        };
        Some((namespace, opens))
    }
}

/// Where a lump is in a [`Resources`]. Ids sort in load order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LumpId {
    file: u32,
    index: u32,
}

impl LumpId {
    /// The position of the lump's file in [`Resources::archives`].
    pub fn file(self) -> usize {
        self.file as usize
    }
}

/// One lump of a loaded file.
#[derive(Clone, Copy)]
pub struct Lump<'a> {
    archive: &'a Archive,
    id: LumpId,
}

impl<'a> Lump<'a> {
    /// A handle that borrows nothing, for [`Resources::get`].
    pub fn id(self) -> LumpId {
        self.id
    }

    /// The file that holds it.
    pub fn archive(self) -> &'a Archive {
        self.archive
    }

    /// Its name.
    pub fn name(self) -> LumpName {
        self.archive.lump_name(self.index())
    }

    /// Its size in bytes.
    pub fn len(self) -> usize {
        self.archive.lump_len(self.index())
    }

    /// Whether it has no bytes.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Its contents, read afresh on each call. They are empty if the file has become unreadable.
    pub fn bytes(self) -> Cow<'a, [u8]> {
        self.start(usize::MAX)
    }

    /// At most the first `len` bytes.
    pub fn start(self, len: usize) -> Cow<'a, [u8]> {
        self.archive.lump_bytes(self.index(), len)
    }

    /// An error that names this lump and its file.
    pub fn error(self, cause: impl Display) -> WadError {
        self.archive.error(self.name(), cause)
    }

    /// The lumps after this one in its file.
    pub(crate) fn following(self) -> impl Iterator<Item = Self> {
        let indices = self.id.index + 1..self.archive.lump_names().len() as u32;
        indices.map(move |index| Self { id: LumpId { index, ..self.id }, ..self })
    }

    pub(crate) fn index(self) -> usize {
        self.id.index as usize
    }
}

impl fmt::Debug for Lump<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.name(), self.archive.name())
    }
}

/// The IWAD and the files loaded over it.
#[derive(Clone, Debug)]
pub struct Resources {
    archives: Vec<Archive>,
    /// Every lump but the markers, in load order.
    lumps: Vec<(Namespace, LumpId)>,
    latest: HashMap<(Namespace, LumpName), LumpId>,
}

impl Resources {
    /// Stacks `archives` in load order, and merges their namespaces.
    pub fn new(archives: Vec<Archive>) -> Self {
        let count = archives.iter().map(|archive| archive.lump_names().len()).sum();
        let mut lumps = Vec::with_capacity(count);
        let mut latest = HashMap::with_capacity(count);
        for (file, archive) in (0..).zip(&archives) {
            for (namespace, index) in namespaces_of(archive) {
                let id = LumpId { file, index: index as u32 };
                // A lump that damage has taken whole does not hide an earlier file's.
                if archive.is_lump_lost(index) && !(Lump { archive, id }).starts_map() {
                    continue;
                }
                lumps.push((namespace, id));
                latest.insert((namespace, archive.lump_name(index)), id);
            }
        }
        Self { archives, lumps, latest }
    }

    /// The files, in load order.
    pub fn archives(&self) -> &[Archive] {
        &self.archives
    }

    /// The lump with an id that these resources gave out.
    pub fn get(&self, id: LumpId) -> Lump<'_> {
        Lump { archive: &self.archives[id.file()], id }
    }

    /// The last lump of this name outside the markers.
    #[doc(alias = "W_CheckNumForName")]
    pub fn lump(&self, name: impl Into<LumpName>) -> Option<Lump<'_>> {
        self.lump_in(Namespace::Global, name)
    }

    /// The last lump of this name in a namespace.
    pub fn lump_in(&self, namespace: Namespace, name: impl Into<LumpName>) -> Option<Lump<'_>> {
        self.latest.get(&(namespace, name.into())).map(|&id| self.get(id))
    }

    /// Whether [`Self::lump`] finds one.
    pub fn contains(&self, name: impl Into<LumpName>) -> bool {
        self.lump(name).is_some()
    }

    /// Like [`Self::lump`], for a lump that the game cannot do without.
    #[doc(alias = "W_GetNumForName")]
    pub fn require(&self, name: impl Into<LumpName>) -> Result<Lump<'_>, WadError> {
        let name = name.into();
        self.lump(name).ok_or_else(|| self.missing(name))
    }

    /// Every lump of this name outside the markers, in load order.
    pub fn lumps_named(&self, name: impl Into<LumpName>) -> impl DoubleEndedIterator<Item = Lump<'_>> {
        let name = name.into();
        self.lumps_in(Namespace::Global).filter(move |lump| lump.name() == name)
    }

    /// Every lump of a namespace in load order, replaced ones included.
    pub fn lumps_in(&self, namespace: Namespace) -> impl DoubleEndedIterator<Item = Lump<'_>> {
        self.lumps.iter().filter(move |(home, _)| *home == namespace).map(|&(_, id)| self.get(id))
    }

    /// The marker lump of each map that no later file replaces, sorted by name.
    pub fn maps(&self) -> Vec<Lump<'_>> {
        let mut seen = HashSet::new();
        let markers = self.lumps_in(Namespace::Global).rev().filter(|lump| lump.starts_map());
        let mut maps: Vec<_> = markers.filter(|marker| seen.insert(marker.name())).collect();
        maps.sort_by_key(|marker| marker.name());
        maps
    }

    pub(crate) fn missing(&self, lump: LumpName) -> WadError {
        let names: Vec<_> = self.archives.iter().map(Archive::name).collect();
        WadError::Missing { files: names.join(", "), lump }
    }
}

/// The namespace and index of each lump that counts.
fn namespaces_of(archive: &Archive) -> impl Iterator<Item = (Namespace, usize)> {
    let mut current = Namespace::Global;
    archive.lump_names().enumerate().filter_map(move |(index, name)| {
        match Namespace::marked_by(name) {
            Some((opened, true)) => current = opened,
            Some((closed, false)) if closed == current => current = Namespace::Global,
            Some(_) => {}
            None if current == Namespace::Sprites && archive.lump_len(index) < SMALLEST_SPRITE => {}
            None => return Some((current, index)),
        }
        None
    })
}
