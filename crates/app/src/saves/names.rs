//! Names the folder for the saves of a set of files.

use std::path::{Path, PathBuf};

use smelt_game::FileSum;

/// File systems allow 255 bytes, and a character takes up to four.
const MAX_NAME_CHARACTERS: usize = 60;
const MAX_ASCII_NAME_CHARACTERS: usize = 120;

/// `IWAD/WAD+PATCH` under `root`. Two mods may have the same names, so this alone does not tell them apart.
pub(super) fn by_names(root: &Path, files: &[FileSum]) -> PathBuf {
    let stems = files.iter().map(|file| harmless_stem(&file.name, char::is_alphanumeric));
    let is_ascii = files.iter().all(|file| file.name.is_ascii());
    join(root, stems, if is_ascii { MAX_ASCII_NAME_CHARACTERS } else { MAX_NAME_CHARACTERS })
}

/// The same, with a checksum of the files' contents at its end.
pub(super) fn by_contents(root: &Path, files: &[FileSum]) -> PathBuf {
    let checksums: Vec<_> = files.iter().flat_map(|file| file.checksum.to_le_bytes()).collect();
    let mut path = by_names(root, files).into_os_string();
    path.push(format!("-{:08x}", crc32fast::hash(&checksums)));
    path.into()
}

/// Where release 0.1 put them: by the ASCII letters and digits of the WADs' names alone.
pub(super) fn as_in_first_release<'a>(root: &Path, wads: impl Iterator<Item = &'a str>) -> PathBuf {
    let stems = wads.map(|name| harmless_stem(name, |character| character.is_ascii_alphanumeric()));
    join(root, stems, MAX_ASCII_NAME_CHARACTERS)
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

    fn files(added: &[&str]) -> Vec<FileSum> {
        ["DOOM2.WAD"]
            .iter()
            .chain(added)
            .map(|&name| FileSum { name: name.to_owned(), checksum: 1 })
            .collect()
    }

    #[test]
    fn each_set_of_names_has_a_folder_that_no_name_can_leave() {
        let folder = |added: &[&str]| by_names(Path::new("saves"), &files(added));
        assert_eq!(folder(&[]), Path::new("saves/doom2"));
        assert_eq!(folder(&["HR.wad", "hr-mus.wad", "fix.deh"]), Path::new("saves/doom2/hr+hr-mus+fix"));
        assert_eq!(folder(&["Замок.pk3"]), Path::new("saves/doom2/замок"));
        assert_eq!(folder(&["../..\\c:.wad"]), Path::new("saves/doom2/______c_"));
    }

    #[test]
    fn the_longest_names_fit_a_file_system() {
        for letter in ["a", "\u{10400}"] {
            let folder = by_contents(Path::new("saves"), &files(&[&letter.repeat(300)]));
            assert!(folder.file_name().unwrap().len() <= 255);
        }
    }

    #[test]
    fn the_first_releases_folders_are_named_as_they_were() {
        let folder =
            as_in_first_release(Path::new("saves"), ["DOOM2.WAD", "замок.wad", "a b.wad"].into_iter());
        assert_eq!(folder, Path::new("saves/doom2/_____+a_b"));
    }
}
