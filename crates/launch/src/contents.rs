//! Reads a file and tells what it holds.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use smelt_defs::{inline_includes, looks_like_patch};
use smelt_wad::{Archive, ArchiveKind, decode_text, is_zip, printable};

use crate::names::{ARCHIVE_EXTENSIONS, Kind, PATCH_EXTENSIONS};
use crate::{LaunchError, folder, foreign, package};

/// The largest patches are under 2 MiB, and a day-long demo for four players is about 60.
const LARGEST_PATCH: usize = 16 << 20;
pub(crate) const LARGEST_LOOSE_FILE: usize = 256 << 20;

/// A file in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedFile {
    /// Its name without a folder, safe to print.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// What a file turned out to be.
pub(crate) enum Content {
    Wad(Archive),
    /// The loose files of a zip or a folder, and the game that they are for if it is only one.
    Lumps {
        archive: Archive,
        filter: Option<String>,
    },
    Patch(NamedFile),
    /// A demo, a single lump, or something of no use.
    Other(NamedFile),
}

/// A file, or what is in it if it is a zip.
pub(crate) struct Contents {
    /// The file; or for the loose files of a folder, each of them.
    pub paths: Vec<PathBuf>,
    pub is_zip: bool,
    pub items: Vec<Content>,
}

impl Contents {
    /// Whether it is more than demos and single lumps.
    pub(crate) fn is_mod(&self) -> bool {
        self.items.iter().any(|item| !matches!(item, Content::Other(_)))
    }
}

/// Reads a file. A WAD's lumps stay on disk unless it is wanted `in_memory`.
pub(crate) fn read(path: &Path, in_memory: bool) -> Result<Contents, LaunchError> {
    let unreadable = |error| LaunchError::new(path, error);
    let start = read_start(path, foreign::SIGNATURE_BYTES).map_err(unreadable)?;
    let name = printable(&folder::name(path));
    let is_zip = opens_as_zip(&name, &start)?;
    let items = if is_zip {
        package::read_zip_file(&name, File::open(path).map_err(unreadable)?)?
    } else if ArchiveKind::of(&start) != ArchiveKind::Loose {
        vec![Content::Wad(if in_memory { Archive::read(path)? } else { Archive::open(path)? })]
    } else {
        let file = NamedFile { name, bytes: read_whole(path, LARGEST_LOOSE_FILE).map_err(unreadable)? };
        let beside = |name: &str| read_whole(&folder::resolve(path.parent()?, name)?, LARGEST_PATCH).ok();
        vec![sort(file, beside)?]
    };
    Ok(Contents { paths: vec![path.to_owned()], is_zip, items })
}

/// The same for a file in memory. A patch's includes come from `beside`.
pub(crate) fn read_bytes(
    file: NamedFile,
    beside: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<Contents, LaunchError> {
    let NamedFile { name, bytes } = NamedFile { name: printable(&file.name), ..file };
    let (paths, is_zip) = (vec![PathBuf::from(&name)], opens_as_zip(&name, &bytes)?);
    let items = if is_zip {
        package::read_zip_bytes(&name, bytes)?
    } else {
        vec![sort(NamedFile { name, bytes }, beside)?]
    };
    Ok(Contents { paths, is_zip, items })
}

/// Whether to open a file as a zip. An archive of any other kind is refused.
fn opens_as_zip(name: &str, start: &[u8]) -> Result<bool, LaunchError> {
    if is_zip(start) || ArchiveKind::of(start) != ArchiveKind::Loose {
        return Ok(is_zip(start));
    }
    foreign::refuse(name, start)?;
    // A zip's list of files is at its end, so anything may come first. What a failed download leaves is text.
    Ok(matches!(Kind::of(name), Kind::Zip | Kind::Pk3) && !is_text(start))
}

/// Tells what a file that is no zip holds. A patch's includes come from `beside`.
pub(crate) fn sort(
    file: NamedFile,
    beside: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<Content, LaunchError> {
    let NamedFile { name, bytes } = file;
    let is_small = bytes.len() <= LARGEST_PATCH;
    if ArchiveKind::of(&bytes) != ArchiveKind::Loose {
        Ok(Content::Wad(Archive::from_bytes(&name, bytes)?))
    } else if folder::has_extension(&name, PATCH_EXTENSIONS)
        || (is_small && is_text(&bytes) && looks_like_patch(&bytes))
    {
        if !is_small {
            return Err(LaunchError::new(name, too_large(LARGEST_PATCH)));
        }
        Ok(Content::Patch(NamedFile { name, bytes: inline_includes(bytes, beside) }))
    } else if folder::has_extension(&name, ARCHIVE_EXTENSIONS) && !bytes.is_empty() {
        foreign::refuse(&name, &bytes)?;
        Err(LaunchError::new(name, "it is neither a WAD nor a zip"))
    } else {
        Ok(Content::Other(NamedFile { name, bytes }))
    }
}

/// Whether a file starts as text does. A demo's header has several bytes that are 0 or 1.
pub(crate) fn is_text(bytes: &[u8]) -> bool {
    const SAMPLE: usize = 64;
    !decode_text(&bytes[..bytes.len().min(SAMPLE)]).contains(['\0', '\u{1}', '\u{2}', '\u{3}', '\u{4}'])
}

/// Whether a file is named as a demo, or starts as one.
pub(crate) fn is_demo(file: &NamedFile) -> bool {
    folder::has_extension(&file.name, &["lmp"]) || starts_as_demo(&file.bytes)
}

/// Whether a file is named as a well-known lump, such as `D_RUNNIN.ogg`, and is no demo.
pub(crate) fn is_lump(file: &NamedFile) -> bool {
    Kind::of(&file.name).is_known_lump() && !file.bytes.is_empty() && !starts_as_demo(&file.bytes)
}

/// Whether a file starts with the version of an engine that records demos.
fn starts_as_demo(bytes: &[u8]) -> bool {
    (matches!(bytes.first(), Some(104..=111 | 200..=221)) || bytes.starts_with(b"\xffPR+UM"))
        && !is_text(bytes)
}

pub(crate) fn read_whole(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if metadata.len() > limit as u64 {
        return Err(io::Error::other(too_large(limit)));
    }
    read_start(path, limit)
}

fn read_start(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn too_large(limit: usize) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
}
