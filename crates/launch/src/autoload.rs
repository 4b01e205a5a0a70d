//! The files that load without being named: those in the `autoload` folders, and Chex Quest's patch.

use std::path::Path;

use smelt_defs::GameMode;
use smelt_wad::Archive;

use crate::contents::{self, Content};
use crate::{Iwad, LaunchError, NamedFile, Places, folder, package, shown};

/// It holds the changes that Chex Quest's program made to Doom's.
const CHEX_PATCH: &str = "chex.deh";

impl Places {
    /// The IWAD and the PWADs, each followed by what its `autoload` folders hold.
    pub(crate) fn with_autoload(
        &self,
        iwad: &Iwad,
        archives: Vec<Archive>,
    ) -> Result<Vec<Archive>, LaunchError> {
        let game = if iwad.edition.mode() == GameMode::Commercial { "doom2-all" } else { "doom1-all" };
        let folders = folder::list(&self.data.join("autoload"));
        let mut names = vec!["all-all".to_owned(), "doom-all".to_owned(), game.to_owned()];
        names.extend(iwad.is_chex().then(|| "chex-all".to_owned()));
        let mut loaded = Vec::new();
        let mut archives = archives.into_iter().peekable();
        while let Some(archive) = archives.next() {
            let package = archive.package_name();
            if archive.name() != package {
                names.push(archive.name().to_lowercase());
            }
            if archives.peek().is_none_or(|next| next.package_name() != package) {
                names.push(package.to_lowercase());
            }
            loaded.push(archive);
            for name in names.drain(..) {
                if let Some(folder) = folders.iter().find(|folder| folder::lower_name(folder) == name) {
                    loaded.extend(autoloaded(folder, iwad)?);
                }
            }
        }
        Ok(loaded)
    }

    /// `chex.deh` from beside the IWAD or on the search path, if the game is Chex Quest and has not got it.
    pub(crate) fn chex_patch(
        &self,
        iwad: &Iwad,
        archives: &[Archive],
        patches: &[NamedFile],
    ) -> Result<Option<Archive>, LaunchError> {
        let mut names = archives.iter().map(Archive::name).chain(patches.iter().map(|patch| &*patch.name));
        if !iwad.is_chex() || iwad.has("DEHACKED") || names.any(|name| name.eq_ignore_ascii_case(CHEX_PATCH))
        {
            return Ok(None);
        }
        let beside = iwad.path.parent().and_then(|folder| folder::resolve(folder, CHEX_PATCH));
        let Some(path) = beside.or_else(|| self.find(CHEX_PATCH, &[])) else {
            log::warn!(
                "{}: Chex Quest needs {CHEX_PATCH}, which is neither beside it nor on the search path. Without it \
                 the game has Doom's texts and monsters, and demos go out of sync. It is in chexdeh.zip on idgames",
                shown(&iwad.path)
            );
            return Ok(None);
        };
        log::info!("loading {}: Chex Quest needs it", shown(&path));
        match contents::read(&path, false)?.items.pop() {
            Some(Content::Patch(patch)) => as_lump(patch).map(Some),
            _ => Err(LaunchError::new(path, "it is not a DeHackEd patch")),
        }
    }
}

fn autoloaded(folder: &Path, iwad: &Iwad) -> Result<Vec<Archive>, LaunchError> {
    let mut archives = Vec::new();
    for contents in package::read_autoload_folder(folder)? {
        log::info!("autoloading {}", shown(if let [only] = &contents.paths[..] { only } else { folder }));
        let is_mod = contents.is_mod();
        for item in contents.items {
            match item {
                Content::Wad(archive) => archives.push(archive),
                Content::Lumps { archive, filter } => {
                    archives.extend(filter.is_none_or(|game| iwad.passes_filter(&game)).then_some(archive));
                }
                Content::Patch(patch) => archives.push(as_lump(patch)?),
                Content::Other(_) if is_mod => {}
                Content::Other(file) if contents::is_lump(&file) => {
                    archives.push(Archive::loose(&file.name, file.bytes)?)
                }
                Content::Other(file) => log::warn!("{}: Smelt has no use for {}", shown(folder), file.name),
            }
        }
    }
    Ok(archives)
}

/// A patch as a DEHACKED lump, so that a mod loaded later overrides it.
fn as_lump(patch: NamedFile) -> Result<Archive, LaunchError> {
    Ok(Archive::with_one_lump(&patch.name, "DEHACKED".into(), patch.bytes)?)
}
