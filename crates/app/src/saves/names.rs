//! Names the folder for the saves of a set of files.

use std::path::{Path, PathBuf};

use smelt_defs::MapId;
use smelt_game::Content;
use smelt_wad::Archive;

/// File systems allow 255 bytes, and a character takes up to four.
const MAX_NAME_CHARACTERS: usize = 60;
const MAX_ASCII_NAME_CHARACTERS: usize = 120;

/// The folders under `root` that the saves of some files may be in.
pub(super) struct Folders {
    /// `IWAD/WAD+PATCH`. Two mods may have the same names, so this alone does not tell them apart.
    pub(super) by_names: PathBuf,
    /// The same, with a checksum of the files' contents at its end.
    pub(super) by_contents: PathBuf,
    /// Where release 0.1 put them: by the ASCII letters and digits of the WADs' names alone.
    pub(super) as_in_first_release: PathBuf,
}

impl Folders {
    pub(super) fn of(content: &Content, root: &Path) -> Self {
        let (archives, files) = (content.resources().archives(), content.files());
        let patches = files[archives.len()..].iter().map(|patch| patch.name.as_str());
        let mut names: Vec<_> = archives.iter().map(known_name).chain(patches).collect();
        names.dedup();
        let by_names = by_names(root, &names);

        let checksums: Vec<_> = files.iter().flat_map(|file| file.checksum.to_le_bytes()).collect();
        let mut by_contents = by_names.clone().into_os_string();
        by_contents.push(format!("-{:08x}", crc32fast::hash(&checksums)));

        let wads = archives.iter().filter(|archive| !archive.is_loose_files());
        let stems = wads.map(|wad| harmless_stem(wad.name(), |character| character.is_ascii_alphanumeric()));
        let as_in_first_release = join(root, stems, MAX_ASCII_NAME_CHARACTERS);
        Self { by_names, by_contents: by_contents.into(), as_in_first_release }
    }
}

/// A WAD keeps its name in a zip, so that unpacking it keeps its saves. Every pk3 has a `MAP01.wad`, though.
fn known_name(archive: &Archive) -> &str {
    let names_a_map = archive.name().split('.').next().and_then(MapId::parse).is_some();
    if names_a_map { archive.package_name() } else { archive.name() }
}

fn by_names(root: &Path, names: &[&str]) -> PathBuf {
    let stems = names.iter().map(|name| harmless_stem(name, char::is_alphanumeric));
    let is_ascii = names.iter().all(|name| name.is_ascii());
    join(root, stems, if is_ascii { MAX_ASCII_NAME_CHARACTERS } else { MAX_NAME_CHARACTERS })
}

fn join(root: &Path, mut stems: impl Iterator<Item = String>, longest: usize) -> PathBuf {
    let iwad = root.join(stems.next().unwrap_or_default());
    let added: String = stems.collect::<Vec<_>>().join("+").chars().take(longest).collect();
    if added.is_empty() { iwad } else { iwad.join(added) }
}

/// A file's name may come from a zip or a demo, so only its letters and digits are trusted with a path.
pub(super) fn harmless_stem(name: &str, is_kept: fn(char) -> bool) -> String {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase();
    stem.replace(|character| !is_kept(character) && character != '-', "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(added: &[&str]) -> PathBuf {
        by_names(Path::new("saves"), &[&["DOOM2.WAD"], added].concat())
    }

    #[test]
    fn each_set_of_names_has_a_folder_that_no_name_can_leave() {
        assert_eq!(folder(&[]), Path::new("saves/doom2"));
        assert_eq!(folder(&["HR.wad", "hr-mus.wad", "fix.deh"]), Path::new("saves/doom2/hr+hr-mus+fix"));
        assert_eq!(folder(&["Замок.pk3"]), Path::new("saves/doom2/замок"));
        assert_eq!(folder(&["../..\\c:.wad"]), Path::new("saves/doom2/______c_"));
    }

    #[test]
    fn the_longest_names_leave_room_for_a_checksum_in_255_bytes() {
        for letter in ["a", "\u{10400}"] {
            assert!(folder(&[&letter.repeat(300)]).file_name().unwrap().len() + "-1a2b3c4d".len() <= 255);
        }
    }
}
