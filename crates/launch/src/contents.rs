//! Reads a file and tells what it holds.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

use smelt_defs::{inline_includes, looks_like_patch};
use smelt_wad::{Archive, ArchiveKind, decode_text, is_zip, printable, unzip};

use crate::{LaunchError, folder};

pub(crate) const PATCH_EXTENSIONS: &[&str] = &["deh", "bex"];
pub(crate) const ARCHIVE_EXTENSIONS: &[&str] = &["wad", "zip"];
pub(crate) const EXTENSIONS: &[&str] = &["wad", "zip", "deh", "bex", "lmp"];

/// The largest patches are under 2 MiB, and a day-long demo for four players is about 60.
const LARGEST_PATCH: usize = 16 << 20;
const LARGEST_LOOSE_FILE: usize = 256 << 20;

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
    Patch(NamedFile),
    /// A demo, a single lump, or something of no use.
    Other(NamedFile),
}

/// The file itself, or the WADs, patches and demos in it if it is a zip.
pub(crate) struct Contents {
    pub is_zip: bool,
    pub items: Vec<Content>,
}

/// Reads a file. A WAD's lumps stay on disk unless it is wanted `in_memory`.
pub(crate) fn read(path: &Path, in_memory: bool) -> Result<Contents, LaunchError> {
    let unreadable = |error| LaunchError::new(path, error);
    let start = read_start(path, 4).map_err(unreadable)?;
    let name = printable(&folder::name(path));
    let item = if is_zip(&start) {
        return read_zip(&name, File::open(path).map_err(unreadable)?);
    } else if ArchiveKind::of(&start) != ArchiveKind::Loose {
        Content::Wad(if in_memory { Archive::read(path)? } else { Archive::open(path)? })
    } else {
        let file = NamedFile { name, bytes: read_whole(path, LARGEST_LOOSE_FILE).map_err(unreadable)? };
        let beside = |name: &str| read_whole(&folder::resolve(path.parent()?, name)?, LARGEST_PATCH).ok();
        sort(file, beside)?
    };
    Ok(Contents { is_zip: false, items: vec![item] })
}

fn read_zip(name: &str, zip: File) -> Result<Contents, LaunchError> {
    let files =
        unzip(name, BufReader::new(zip), |name| folder::has_extension(name, &["wad", "deh", "bex", "lmp"]))?;
    if files.is_empty() {
        return Err(LaunchError::new(name, "it holds no WAD, patch or demo"));
    }
    let patches: Vec<_> =
        files.iter().filter(|file| folder::has_extension(&file.name, PATCH_EXTENSIONS)).cloned().collect();
    let beside =
        |name: &str| Some(patches.iter().find(|file| file.name.eq_ignore_ascii_case(name))?.bytes.clone());
    let items = files.into_iter().map(|file| sort(NamedFile { name: file.name, bytes: file.bytes }, beside));
    let items = items.collect::<Result<_, _>>().map_err(|error| LaunchError::new(name, error))?;
    Ok(Contents { is_zip: true, items })
}

/// Tells what a file in memory is. A patch's includes come from `beside`.
fn sort(file: NamedFile, beside: impl Fn(&str) -> Option<Vec<u8>>) -> Result<Content, LaunchError> {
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

/// Whether a file is named as a demo, or starts with the version of an engine that records them.
pub(crate) fn is_demo(file: &NamedFile) -> bool {
    let has_version =
        matches!(file.bytes.first(), Some(104..=111 | 200..=221)) || file.bytes.starts_with(b"\xffPR+UM");
    folder::has_extension(&file.name, &["lmp"]) || (has_version && !is_text(&file.bytes))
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

fn too_large(limit: usize) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
}
