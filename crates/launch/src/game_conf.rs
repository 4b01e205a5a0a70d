//! Adds the files that ID24 mods ask for: those that GAMECONF lists, and the re-release's `id24res.wad`.

use std::path::{Path, PathBuf};

use smelt_id24::{FileName, GameConf, RESOURCE_WAD, uses_resource_wad};
use smelt_wad::{Archive, Resources};

use crate::contents::{self, Content, Contents};
use crate::names::listed;
use crate::sorter::{Flag, Sorter};
use crate::{Iwad, LaunchError, Loadout, Places, folder};

impl Places {
    /// Adds the WADs and patches that the GAMECONF lumps in `files` list, unless the player has `named` them too.
    pub(crate) fn add_listed_files(
        &self,
        files: &[Contents],
        named: &[PathBuf],
        in_memory: bool,
        sorter: &mut Sorter,
    ) -> Result<(), LaunchError> {
        for file in files {
            let conf = conf_of(file);
            let beside = file.paths.first().and_then(|path| path.parent());
            let listing = conf.pwads.iter().map(|name| (name, Flag::File));
            let mut missing = Vec::new();
            for (name, flag) in listing.chain(conf.patches.iter().map(|name| (name, Flag::Patch))) {
                let is_it = |path: &PathBuf| folder::lower_name(path) == name.as_str().to_lowercase();
                let is_in_package = files.iter().flat_map(|file| &file.items).any(|item| holds(item, name));
                if is_in_package || named.iter().chain(&sorter.loadout.paths).any(is_it) {
                    continue;
                }
                match self.find_beside(beside, name.as_str()) {
                    Some(path) => sorter.add(vec![contents::read(&path, in_memory)?], flag)?,
                    None => missing.push(name.as_str().to_owned()),
                }
            }
            if let (Some(path), false) = (file.paths.first(), missing.is_empty()) {
                let cause = format!(
                    "it is played without {}, which its GAMECONF lists and no folder has",
                    listed(&missing)
                );
                log::warn!("{}", LaunchError::new(path, cause));
            }
        }
        Ok(())
    }

    /// The IWAD that GAMECONF names, if that is a game of its own. For the usual names any fitting edition will do.
    pub(crate) fn own_iwad(&self, pwads: &[Archive], beside: Option<&Path>) -> Option<Iwad> {
        let name = GameConf::of(&Resources::new(pwads.to_vec())).iwad?;
        if crate::iwad::KNOWN.iter().any(|(known, _)| known.eq_ignore_ascii_case(name.as_str())) {
            return None;
        }
        let iwad = self.find_beside(beside, name.as_str()).and_then(|path| crate::iwad::open(&path));
        if iwad.is_none() {
            log::warn!("a GAMECONF lump asks for the IWAD {:?}, which no folder has", name.as_str());
        }
        Some(Iwad { reason: Some("a GAMECONF lump names it".to_owned()), ..iwad? })
    }

    /// Puts `id24res.wad` over the IWAD, if the mods use its things and the player has not named it.
    pub(crate) fn add_resource_wad(&self, loadout: &mut Loadout) -> Result<(), LaunchError> {
        let Some((iwad, pwads)) = loadout.iwad.as_ref().zip(loadout.archives.get(1..)) else { return Ok(()) };
        let is_loaded = pwads.iter().any(|pwad| pwad.name().eq_ignore_ascii_case(RESOURCE_WAD));
        let patches = loadout.patches.iter().map(|patch| &patch.bytes[..]);
        if is_loaded || !uses_resource_wad(&Resources::new(pwads.to_vec()), patches) {
            return Ok(());
        }
        match self.find_beside(iwad.path.parent(), RESOURCE_WAD) {
            Some(path) => loadout.archives.insert(1, Archive::open(path)?),
            None => log::warn!(
                "the files use things whose art is in {RESOURCE_WAD}, which comes with Doom's 2024 re-release; \
                 copy it beside the IWAD"
            ),
        }
        Ok(())
    }

    fn find_beside(&self, folder: Option<&Path>, name: &str) -> Option<PathBuf> {
        let beside = folder.and_then(|folder| folder::resolve(folder, Path::new(name)));
        beside.filter(|path| path.is_file()).or_else(|| self.find(name, &[]))
    }
}

fn conf_of(file: &Contents) -> GameConf {
    let archive = |item: &Content| match item {
        Content::Wad(archive) | Content::Lumps { archive, .. } => Some(archive.clone()),
        Content::Patch(_) | Content::Other(_) => None,
    };
    let has_conf = |archive: &Archive| archive.lump_names().any(|lump| lump == "GAMECONF");
    GameConf::of(&Resources::new(file.items.iter().filter_map(archive).filter(has_conf).collect()))
}

fn holds(item: &Content, name: &FileName) -> bool {
    let own = match item {
        Content::Wad(archive) | Content::Lumps { archive, .. } => archive.name(),
        Content::Patch(file) | Content::Other(file) => &file.name,
    };
    own.eq_ignore_ascii_case(name.as_str())
}
