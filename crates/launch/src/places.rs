//! The search path, and Smelt's own folders.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use crate::{folder, host::Host, installed::MODS_FOLDER, stores};

/// Where files are looked for and kept.
#[derive(Clone, Debug)]
pub struct Places {
    /// Smelt's folder for settings. It may not exist.
    pub config: PathBuf,
    /// Smelt's folder for saves, screenshots and `autoload`. It may not exist.
    pub data: PathBuf,
    /// The working folder comes first.
    search_path: Vec<PathBuf>,
}

impl Places {
    /// The places that this machine's environment gives.
    pub fn of_this_machine() -> Self {
        Self::of(&Host::this_machine())
    }

    pub(crate) fn of(host: &Host) -> Self {
        let mut search_path = vec![host.working.clone()];
        search_path.extend(host.program.clone());
        search_path.extend(host.wad_folders.iter().map(|folder| host.working.join(folder)));
        search_path.extend([host.data.clone(), host.data.join(MODS_FOLDER)]);
        search_path
            .extend(host.data_folders.iter().flat_map(|data| [data.join("games/doom"), data.join("doom")]));
        search_path.extend(host.home.iter().map(|home| home.join("doom")));
        search_path.extend(stores::folders(host));

        // Steam's roots are mostly links to one another.
        let mut seen = HashSet::new();
        search_path.retain(|folder| seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())));
        Self { config: host.config.clone(), data: host.data.clone(), search_path }
    }

    /// The folders in which files are looked for, in order.
    pub fn searched(&self) -> &[PathBuf] {
        &self.search_path
    }

    /// The first file of that name on the search path, in any letter case, as it is or with one of the `extensions`.
    pub fn find(&self, name: impl AsRef<Path>, extensions: &[&str]) -> Option<PathBuf> {
        self.find_all(name.as_ref(), extensions).next()
    }

    /// The best match in each folder that has one.
    pub fn find_all(&self, name: &Path, extensions: &[&str]) -> impl Iterator<Item = PathBuf> {
        let mut names = vec![name.to_owned()];
        names.extend(extensions.iter().map(|extension| name.with_added_extension(extension)));
        let folders = if name.is_absolute() { &self.search_path[..1] } else { &self.search_path };
        folders.iter().filter_map(move |folder| {
            names.iter().filter_map(|name| folder::resolve(folder, name)).find(|path| path.is_file())
        })
    }

    pub(crate) fn working(&self) -> &Path {
        &self.search_path[0]
    }
}
