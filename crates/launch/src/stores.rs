//! Where Steam and GOG keep the IWADs and the Master Levels.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{folder, host::Host};

/// Under a library's `steamapps/common`. The re-releases come last, since their maps can put demos out of step.
const STEAM_FOLDERS: [&str; 15] = [
    "Ultimate Doom/base",
    "Ultimate Doom/base/doom2",
    "Ultimate Doom/base/tnt",
    "Ultimate Doom/base/plutonia",
    "Doom 2/base",
    "Doom 2/finaldoombase",
    "Doom 2/masterbase",
    "Final Doom/base",
    "Ultimate Doom/base/master/wads",
    "Doom 2/masterbase/master/wads",
    "Master Levels of Doom/master/wads",
    "Ultimate Doom/rerelease",
    "Ultimate Doom/rerelease/DOOM_Data/StreamingAssets",
    "Doom 2/rerelease/DOOM II_Data/StreamingAssets",
    "DOOM 3 BFG Edition/base/wads",
];

/// Under a game's own folder. DOOM + DOOM II has its re-releases there, and the originals under `dosdoom`.
const GOG_FOLDERS: [&str; 15] = [
    "dosdoom/base",
    "dosdoom/base/doom2",
    "dosdoom/base/tnt",
    "dosdoom/base/plutonia",
    "dosdoom/base/master/wads",
    "",
    "Doom2",
    "Final Doom",
    "Ultimate Doom",
    "Plutonia",
    "TNT",
    "base/wads",
    "master/wads",
    "DOOM_Data/StreamingAssets",
    "DOOM II_Data/StreamingAssets",
];

/// The stores' folders that exist.
pub(crate) fn folders(host: &Host) -> Vec<PathBuf> {
    let libraries = host.steam_roots.iter().flat_map(|root| steam_libraries(root));
    let common: Vec<_> =
        libraries.filter_map(|library| folder::resolve(&library, "steamapps/common")).collect();
    let mut folders = Vec::new();
    for (roots, names) in [(&common, &STEAM_FOLDERS[..]), (&host.gog_games, &GOG_FOLDERS)] {
        for name in names {
            folders.extend(roots.iter().filter_map(|root| folder::resolve(root, name)));
        }
    }
    folders
}

/// Steam's own library, and those on other disks.
fn steam_libraries(root: &Path) -> Vec<PathBuf> {
    let mut libraries = vec![root.to_owned()];
    for list in ["config/libraryfolders.vdf", "steamapps/libraryfolders.vdf"] {
        let text = fs::read_to_string(root.join(list)).unwrap_or_default();
        libraries.extend(text.lines().filter_map(library_path));
    }
    libraries
}

/// The folder in a line such as `"path"  "D:\\Games"`.
fn library_path(line: &str) -> Option<PathBuf> {
    let quoted = line.trim().strip_prefix("\"path\"")?.trim();
    Some(quoted.strip_prefix('"')?.strip_suffix('"')?.replace(r"\\", r"\").into())
}
