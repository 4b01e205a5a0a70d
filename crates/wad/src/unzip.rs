//! The files inside a zip, as mods are handed round.

use std::fmt::Display;
use std::io::{Read, Seek};

use ruzstd::decoding::StreamingDecoder;
use zip::{CompressionMethod, ZipArchive, result::ZipError};

use crate::{WadError, limits, printable};

const UNPACK_IT: &str = "unpack it, and load the folder";

/// One file from a zip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ZippedFile {
    /// Its name without folders, safe to print.
    pub name: String,
    /// Its contents; never empty.
    pub bytes: Vec<u8>,
}

/// Whether a file that starts with these bytes is a zip.
pub fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

/// Unpacks into memory the files whose names are `wanted`, from any folder, sorted by name.
///
/// Empty files and the hidden ones that macOS adds are left out. Messages call the zip `zip_name`.
pub fn unzip(
    zip_name: &str,
    zip: impl Read + Seek,
    wanted: impl Fn(&str) -> bool,
) -> Result<Vec<ZippedFile>, WadError> {
    let mut zip = Zip::open(zip_name, zip)?;
    let mut files = Vec::new();
    for (index, path) in zip.paths() {
        let name = file_name(&path).to_owned();
        if !name.starts_with('.') && wanted(&name) {
            files.push(ZippedFile { name, bytes: zip.unpack(index)? });
        }
    }
    files.retain(|file| !file.bytes.is_empty());
    files.sort_by_cached_key(|file| file.name.to_lowercase());
    Ok(files)
}

/// An open zip or pk3, whose files are unpacked into memory one at a time.
#[derive(Debug)]
pub struct Zip<R> {
    name: String,
    archive: ZipArchive<R>,
    /// How many more bytes may be unpacked.
    room: u64,
}

impl<R: Read + Seek> Zip<R> {
    /// Reads the zip's list of files. Messages call it `name`.
    pub fn open(name: &str, zip: R) -> Result<Self, WadError> {
        let archive = ZipArchive::new(zip).map_err(|error| WadError::in_file(name, explain(error)))?;
        if archive.len() > limits::ZIP_ENTRIES {
            let cause = format!("it holds {} files; the limit is {}", archive.len(), limits::ZIP_ENTRIES);
            return Err(WadError::in_file(name, cause));
        }
        let mut zip = Self { name: name.to_owned(), archive, room: limits::FILE_BYTES };
        let files = zip.paths();
        let is_encrypted =
            |&(index, _): &(usize, _)| zip.archive.by_index_raw(index).is_ok_and(|raw| raw.encrypted());
        if !files.is_empty() && files.iter().all(is_encrypted) {
            return Err(WadError::in_file(name, format_args!("it needs a password; {UNPACK_IT}")));
        }
        Ok(zip)
    }

    /// The index and path of each file, in the zip's order. A path is safe to print, but not to open.
    pub fn paths(&self) -> Vec<(usize, String)> {
        let paths = (0..self.archive.len()).map(|index| (index, self.path(index)));
        paths.filter(|(_, path)| !file_name(path).is_empty()).collect()
    }

    /// The contents of the file with that index.
    pub fn unpack(&mut self, index: usize) -> Result<Vec<u8>, WadError> {
        let path = self.path(index);
        let refuse =
            |cause: &str| WadError::in_file(&self.name, format_args!("{}: {cause}", file_name(&path)));
        let stated = self.archive.by_index_raw(index).map(|raw| (raw.size(), raw.crc32(), raw.compression()));
        let (size, checksum, method) = stated.map_err(|error| refuse(&explain(error)))?;
        self.room = self.room.checked_sub(size).ok_or_else(|| {
            refuse(&format!("the zip unpacks to more than {} MiB", limits::FILE_BYTES >> 20))
        })?;
        let cannot_unpack = |error: &dyn Display| {
            refuse(&format!("it cannot be unpacked ({error}); if another program can, {UNPACK_IT}"))
        };
        // The zip crate's own Zstandard needs a C library, which a browser lacks.
        let contents: Box<dyn Read> = if method == CompressionMethod::ZSTD {
            let packed = self.archive.by_index_raw(index).map_err(|error| cannot_unpack(&error))?;
            Box::new(StreamingDecoder::new(packed).map_err(|error| cannot_unpack(&error))?)
        } else {
            Box::new(self.archive.by_index(index).map_err(|error| refuse(&explain(error)))?)
        };
        // One byte too many shows a size that lies.
        let mut bytes = Vec::new();
        contents.take(size + 1).read_to_end(&mut bytes).map_err(|error| cannot_unpack(&error))?;
        if bytes.len() as u64 != size || crc32fast::hash(&bytes) != checksum {
            return Err(refuse("it is not of its stated size and checksum"));
        }
        Ok(bytes)
    }

    fn path(&self, index: usize) -> String {
        self.archive
            .name_for_index(index)
            .and_then(Result::ok)
            .map(|path| printable(&path))
            .unwrap_or_default()
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn explain(error: ZipError) -> String {
    match error {
        ZipError::InvalidArchive(detail) => {
            format!(
                "it is cut short or damaged ({detail}); fetch it again, or if it is in parts, {UNPACK_IT}"
            )
        }
        ZipError::UnsupportedArchive(_) => {
            format!("Smelt cannot open it ({error}); {UNPACK_IT}")
        }
        other => other.to_string(),
    }
}
