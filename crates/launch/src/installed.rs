//! Lists the games and mods that are on this machine, for a player to choose from.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use crate::iwad::{self, CHEX, KNOWN};
use crate::{Iwad, Places, folder};

pub(crate) const MODS_FOLDER: &str = "mods";
/// Those that cannot be opened are listed too, so that choosing one tells the player what to do with it.
const PACKAGE_EXTENSIONS: [&str; 5] = ["zip", "pk3", "pk7", "7z", "rar"];

impl Places {
    /// The folder that a player puts mods in. It may not exist.
    pub fn mods_folder(&self) -> PathBuf {
        self.data.join(MODS_FOLDER)
    }

    /// One copy of each game on the search path, in order of preference.
    pub fn games(&self) -> Vec<Iwad> {
        let files = self.files_on_search_path();
        let names = KNOWN.iter().map(|&(name, _)| name).chain([CHEX]);
        let mut titles = HashSet::new();
        names.flat_map(|name| iwad::named(&files, name)).filter(|game| titles.insert(game.title())).collect()
    }

    /// The files of each mod in the mods folder, in order of name. A WAD and a patch of one name are one mod.
    pub fn mods(&self) -> Vec<Vec<PathBuf>> {
        let mut mods = BTreeMap::<_, Vec<_>>::new();
        for path in folder::list(&self.mods_folder()) {
            let name = folder::lower_name(&path);
            let is_game = name == CHEX || KNOWN.iter().any(|&(known, _)| known == name);
            let key = match name.rsplit_once('.') {
                _ if is_game || name.starts_with('.') => continue,
                _ if path.is_dir() => name.as_str(),
                Some((stem, "wad" | "deh" | "bex")) => &format!("{stem}.wad"),
                Some((_, extension)) if PACKAGE_EXTENSIONS.contains(&extension) => &name,
                _ => continue,
            };
            mods.entry(key.to_owned()).or_default().push(path);
        }
        mods.into_values().collect()
    }

    pub(crate) fn files_on_search_path(&self) -> Vec<PathBuf> {
        self.searched().iter().flat_map(|folder| folder::list(folder)).collect()
    }
}
