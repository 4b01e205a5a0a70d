//! Names and checksums of the loaded files, by which saves and demos tell whether they fit.

use serde::{Deserialize, Serialize};
use smelt_wad::{Archive, printable};

use crate::Content;

/// One loaded WAD or patch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileSum {
    /// Its name, without a folder.
    pub name: String,
    /// The CRC-32 of its contents.
    pub checksum: u32,
}

impl FileSum {
    pub(crate) fn new(path: &str, checksum: u32) -> Self {
        Self { name: file_name(path), checksum }
    }

    /// The first way in which `loaded` differs from `wanted`, in words. Renaming a file makes no difference.
    pub(crate) fn difference(wanted: &[Self], loaded: &[Self]) -> Option<String> {
        let absent_from =
            |files: &[Self], file: &Self| files.iter().all(|other| other.checksum != file.checksum);
        if let Some(file) = wanted.iter().find(|file| absent_from(loaded, file)) {
            let name = printable(&file.name);
            return Some(match loaded.iter().find(|other| other.name.eq_ignore_ascii_case(&file.name)) {
                Some(other) => format!(
                    "it was made with another version of {name} (checksum {:08x}, not {:08x})",
                    file.checksum, other.checksum
                ),
                None => format!("it was made with {name}, which is not loaded"),
            });
        }
        if let Some(file) = loaded.iter().find(|file| absent_from(wanted, file)) {
            return Some(format!("it was made without {}", file.name));
        }
        let same_order = wanted.iter().map(|file| file.checksum).eq(loaded.iter().map(|file| file.checksum));
        (!same_order).then(|| {
            let names: Vec<_> = wanted.iter().map(|file| printable(&file.name)).collect();
            format!("it was made with the files in another order: {}", names.join(", "))
        })
    }
}

impl Content {
    /// The first way in which the loaded files differ from those that a save or a demo lists.
    ///
    /// Release 0.1 loaded only the WADs of a zip or a folder, so its lists may lack the loose files beside them.
    pub(crate) fn difference_from(&self, wanted: &[FileSum]) -> Option<String> {
        let archives = self.resources().archives();
        let is_beside_wads = |loose: &&Archive| {
            loose.is_loose_files()
                && archives.iter().any(|wad| !wad.is_loose_files() && wad.package_name() == loose.name())
        };
        let mut loaded = self.files();
        let difference = FileSum::difference(wanted, &loaded)?;
        loaded.retain(|file| !archives.iter().filter(is_beside_wads).any(|loose| loose.name() == file.name));
        FileSum::difference(wanted, &loaded).map(|_| difference)
    }
}

/// The last part of a path from any system, safe to print.
pub(crate) fn file_name(path: &str) -> String {
    printable(path.rsplit(['/', '\\']).next().unwrap_or(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(wanted: &[(&str, u32)], loaded: &[(&str, u32)]) -> Option<String> {
        let sums = |files: &[(&str, u32)]| {
            files.iter().map(|&(name, sum)| FileSum::new(name, sum)).collect::<Vec<_>>()
        };
        FileSum::difference(&sums(wanted), &sums(loaded))
    }

    #[test]
    fn a_renamed_or_moved_file_is_the_same_file() {
        assert_eq!(difference(&[("a.wad", 1)], &[("C:\\doom\\b.wad", 1)]), None);
    }

    #[test]
    fn each_kind_of_difference_is_named() {
        let wanted = [("doom2.wad", 1), ("mod.wad", 2)];
        let cases: [(&[_], _); 4] = [
            (&[("doom2.wad", 1)], "it was made with mod.wad, which is not loaded"),
            (
                &[("doom2.wad", 1), ("MOD.WAD", 3)],
                "it was made with another version of mod.wad (checksum 00000002, not 00000003)",
            ),
            (&[("doom2.wad", 1), ("mod.wad", 2), ("x.deh", 3)], "it was made without x.deh"),
            (
                &[("mod.wad", 2), ("doom2.wad", 1)],
                "it was made with the files in another order: doom2.wad, mod.wad",
            ),
        ];
        for (loaded, expected) in cases {
            assert_eq!(difference(&wanted, loaded).as_deref(), Some(expected));
        }
    }
}
