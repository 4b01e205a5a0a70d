//! Paths in any letter case, since most of Doom's files were named on systems that ignore it.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

/// What a folder holds, sorted by name; nothing if it cannot be read.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| (lower_name(path), path.clone()));
    paths
}

/// The existing path that `relative` names from `base`. An exact match wins.
pub(crate) fn resolve(base: &Path, relative: impl AsRef<Path>) -> Option<PathBuf> {
    let exact = base.join(&relative);
    if exact.exists() {
        return Some(exact);
    }
    // Response files and patches made on Windows have its separators.
    let relative = PathBuf::from(relative.as_ref().to_str()?.replace('\\', "/"));
    relative.iter().try_fold(base.to_owned(), |folder, part| child(&folder, part))
}

fn child(folder: &Path, name: &OsStr) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Some(exact);
    }
    let name = name.to_string_lossy().to_lowercase();
    let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    paths.filter(|path| lower_name(path) == name).min()
}

/// A path's last part.
pub(crate) fn name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub(crate) fn lower_name(path: &Path) -> String {
    name(path).to_lowercase()
}

/// Whether a name ends in one of the `extensions`, in any case.
pub(crate) fn has_extension(path: impl AsRef<Path>, extensions: &[&str]) -> bool {
    path.as_ref()
        .extension()
        .is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
