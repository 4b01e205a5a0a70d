//! A WAD's header, and its list of lumps.

use std::io;

use crate::reader::{Reader, records};
use crate::source::Source;
use crate::{ArchiveKind, LumpName, limits};

const HEADER_SIZE: usize = 12;
const ENTRY_SIZE: usize = 16;

/// Where one lump is in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) name: LumpName,
    pub(crate) offset: u32,
    /// How many of its bytes the file has.
    pub(crate) len: u32,
    /// Whether the directory claims more.
    pub(crate) is_cut_short: bool,
}

pub(crate) struct Directory {
    pub(crate) kind: ArchiveKind,
    pub(crate) entries: Vec<Entry>,
    /// How many more entries the header claims than the file has.
    pub(crate) lost_entries: usize,
}

impl Directory {
    pub(crate) fn read(source: &Source) -> io::Result<Self> {
        if source.len() < HEADER_SIZE as u64 {
            return Err(io::Error::other("it is too short to be a WAD"));
        }
        let header = source.read(0, HEADER_SIZE)?;
        let mut header = Reader::new(&header).record(HEADER_SIZE).map_err(io::Error::other)?;
        let (kind, claimed, start) = (ArchiveKind::of(&header.bytes::<4>()), header.index32(), header.u32());
        if kind == ArchiveKind::Loose {
            return Err(io::Error::other("it is not a WAD: it starts with neither IWAD nor PWAD"));
        }
        if claimed > limits::LUMPS {
            return Err(io::Error::other(format!(
                "it claims {claimed} lumps; the limit is {}",
                limits::LUMPS
            )));
        }
        let bytes_from =
            |offset: u32| u32::try_from(source.len().saturating_sub(offset.into())).unwrap_or(u32::MAX);
        let count = claimed.min(bytes_from(start) as usize / ENTRY_SIZE);
        if count == 0 && claimed > 0 {
            return Err(io::Error::other(
                "its directory runs past the end of the file, which may be cut short",
            ));
        }
        let bytes = source.read(start.into(), count * ENTRY_SIZE)?;
        let entries = records(&bytes, ENTRY_SIZE).map(|mut entry| {
            let (offset, claimed_len, name) = (entry.u32(), entry.u32(), entry.name());
            let len = claimed_len.min(bytes_from(offset));
            Entry { name, offset, len, is_cut_short: len < claimed_len }
        });
        Ok(Self { kind, entries: entries.collect(), lost_entries: claimed - count })
    }
}

/// A PWAD that holds these lumps, unless it would be larger than the limit.
pub(crate) fn write_pwad(lumps: Vec<(LumpName, Vec<u8>)>) -> Option<Vec<u8>> {
    let start = HEADER_SIZE + lumps.iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
    if start as u64 > limits::FILE_BYTES {
        return None;
    }
    let words = |words: [usize; 2]| words.into_iter().flat_map(|word| (word as u32).to_le_bytes());
    let mut wad = Vec::with_capacity(start + lumps.len() * ENTRY_SIZE);
    wad.extend(b"PWAD".iter().copied().chain(words([lumps.len(), start])));
    let mut directory = Vec::new();
    for (name, bytes) in lumps {
        directory.extend(words([wad.len(), bytes.len()]).chain(name.padded()));
        wad.extend(bytes);
    }
    wad.extend(directory);
    Some(wad)
}
