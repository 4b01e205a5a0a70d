//! Recognises the archives that Smelt cannot open, so that none is taken for a lump.

use crate::LaunchError;
use crate::folder::has_extension;

/// The signatures lie within this many bytes of a file's start.
pub(crate) const SIGNATURE_BYTES: usize = 262;

const SPLIT: &str = "one part of a split archive";

/// Each format's name, where its signature is, the signature, and its extensions.
const FORMATS: [(&str, usize, &[u8], &[&str]); 12] = [
    ("a 7-Zip archive", 0, b"7z\xbc\xaf\x27\x1c", &["7z", "pk7"]),
    ("a RAR archive", 0, b"Rar!\x1a\x07", &["rar"]),
    ("a gzip archive", 0, b"\x1f\x8b\x08", &["gz", "tgz"]),
    ("a bzip2 archive", 4, b"1AY&SY", &["bz2"]),
    ("an xz archive", 0, b"\xfd7zXZ\0", &["xz", "lzma"]),
    ("a Zstandard archive", 0, b"\x28\xb5\x2f\xfd", &["zst"]),
    ("a tar archive", 257, b"ustar", &["tar"]),
    ("an LHA archive", 2, b"-lh5-", &["lzh", "lha"]),
    ("an ARJ archive", 0, b"\x60\xea", &["arj"]),
    ("a cabinet archive", 0, b"MSCF\0\0\0\0", &["cab"]),
    (SPLIT, 0, b"PK\x07\x08", &["z01", "z02"]),
    ("a program or a self-extracting archive", 0, b"MZ\x90\0", &["exe"]),
];

/// Refuses a file that is such an archive, going by how it starts or else by its name.
pub(crate) fn refuse(name: &str, start: &[u8]) -> Result<(), LaunchError> {
    let by_signature = FORMATS.iter().find(|(_, offset, signature, _)| {
        start.get(*offset..).is_some_and(|rest| rest.starts_with(signature))
    });
    let known =
        by_signature.or_else(|| FORMATS.iter().find(|(.., extensions)| has_extension(name, extensions)));
    let format = match known {
        Some(&(format, ..)) => format,
        None if is_numbered_part(name) => SPLIT,
        None => return Ok(()),
    };
    let advice = "unpack it, and load the folder or the WADs in it";
    Err(LaunchError::new(name, format!("it is {format}, which Smelt cannot open; {advice}")))
}

/// The later parts of a split archive, such as `mod.7z.002`, have no signature.
fn is_numbered_part(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(whole, part)| part.parse::<u16>().is_ok() && has_extension(whole, &["zip", "7z"]))
}
