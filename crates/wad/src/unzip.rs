//! The files inside a zip, as mods are handed round.

use std::io::{Read, Seek};

use zip::{ZipArchive, result::ZipError};

use crate::{WadError, limits, printable};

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
    let refuse = |cause: String| WadError::in_file(zip_name, cause);
    let mut zip = ZipArchive::new(zip).map_err(|error| refuse(explain(error)))?;
    if zip.len() > limits::ZIP_ENTRIES {
        return Err(refuse(format!("it holds {} files; the limit is {}", zip.len(), limits::ZIP_ENTRIES)));
    }
    let mut files = Vec::new();
    let mut room = limits::FILE_BYTES;
    for index in 0..zip.len() {
        let Some(Ok(path)) = zip.name_for_index(index) else { continue };
        let name = printable(path.rsplit(['/', '\\']).next().unwrap_or_default());
        if name.is_empty() || name.starts_with('.') || !wanted(&name) {
            continue;
        }
        let entry = zip.by_index(index).map_err(|error| refuse(format!("{name}: {}", explain(error))))?;
        let size = entry.size();
        room = room.checked_sub(size).ok_or_else(|| {
            refuse(format!("{name}: the zip unpacks to more than {} MiB", limits::FILE_BYTES >> 20))
        })?;
        // Reading up to the end checks the CRC, and one byte too many shows a size that lies.
        let mut bytes = Vec::new();
        entry
            .take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| refuse(format!("{name}: it cannot be unpacked ({error})")))?;
        if bytes.len() as u64 != size {
            return Err(refuse(format!("{name}: it is not of its stated size")));
        }
        if size > 0 {
            files.push(ZippedFile { name, bytes });
        }
    }
    files.sort_by_cached_key(|file| file.name.to_lowercase());
    Ok(files)
}

fn explain(error: ZipError) -> String {
    match error {
        ZipError::InvalidArchive(detail) => format!("it is cut short or damaged ({detail})"),
        other => other.to_string(),
    }
}
