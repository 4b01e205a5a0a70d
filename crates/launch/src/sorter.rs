//! Puts what the named files hold in its place in a [`Loadout`].

use std::collections::HashMap;

use smelt_defs::{Edition, MapId};
use smelt_wad::{Archive, LumpName, Resources};

use crate::contents::{self, Content, Contents};
use crate::iwad::is_iwad;
use crate::names::listed;
use crate::package::map_names;
use crate::{Iwad, LaunchError, Loadout, NamedFile};

/// The flag under which a file was named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flag {
    Bare,
    File,
    Patch,
}

/// A loadout in the making.
pub(crate) struct Sorter {
    /// It has no archives until the IWAD is settled.
    pub(crate) loadout: Loadout,
    /// Each with the game that it is for, if it is from a `filter` folder.
    pwads: Vec<(Archive, Option<String>)>,
    /// Whether a whole game among the bare files is the IWAD.
    picks_iwad: bool,
}

impl Sorter {
    pub(crate) fn new(iwad: Option<Iwad>, picks_iwad: bool) -> Self {
        Self { loadout: Loadout { iwad, ..Loadout::default() }, pwads: Vec::new(), picks_iwad }
    }

    /// Adds the files that one name stands for.
    pub(crate) fn add(&mut self, files: Vec<Contents>, flag: Flag) -> Result<(), LaunchError> {
        let first = self.pwads.len();
        files.into_iter().try_for_each(|file| self.add_file(file, flag))?;
        warn_of_hidden_maps(self.pwads[first..].iter().map(|(archive, _)| archive));
        Ok(())
    }

    pub(crate) fn pwads_for_any_game(&self) -> Vec<Archive> {
        self.pwads.iter().filter(|(_, filter)| filter.is_none()).map(|(archive, _)| archive.clone()).collect()
    }

    pub(crate) fn finish(self) -> Loadout {
        let iwad = self.loadout.iwad.as_ref();
        let is_for_game = |game: &String| iwad.is_some_and(|iwad| iwad.passes_filter(game));
        let pwads = self.pwads.into_iter().filter(|(_, filter)| filter.as_ref().is_none_or(is_for_game));
        let pwads: Vec<_> = pwads.map(|(archive, _)| archive).collect();
        let first_map = first_map(&pwads, iwad.map_or(Edition::Doom2, |iwad| iwad.edition));
        let archives = iwad.map(|iwad| iwad.archive.clone()).into_iter().chain(pwads).collect();
        Loadout { first_map, archives, ..self.loadout }
    }

    fn add_file(&mut self, file: Contents, flag: Flag) -> Result<(), LaunchError> {
        let (is_mod, pwads_before) = (file.is_mod(), self.pwads.len());
        let may_be_iwad = flag == Flag::Bare && self.picks_iwad;
        for item in file.items {
            match item {
                Content::Wad(archive) if may_be_iwad && is_iwad(&archive) && self.loadout.iwad.is_none() => {
                    self.loadout.iwad = Some(Iwad::require(&file.paths[0], archive)?);
                }
                // Freedoom's zip holds both of its games.
                Content::Wad(archive) if may_be_iwad && is_iwad(&archive) && file.is_zip => {
                    log::info!(
                        "{}: {} is a second game, and is not loaded",
                        archive.package_name(),
                        archive.name()
                    );
                }
                Content::Wad(archive) => self.pwads.push((archive, None)),
                Content::Lumps { archive, filter } => self.pwads.push((archive, filter)),
                Content::Patch(patch) => self.loadout.patches.push(patch),
                // A mod's zip often has demos to show it off.
                Content::Other(_) if is_mod => {}
                Content::Other(other) => self.add_other(other, flag)?,
            }
        }
        if is_mod || flag != Flag::Bare || self.pwads.len() > pwads_before {
            self.loadout.paths.extend(file.paths);
        }
        Ok(())
    }

    fn add_other(&mut self, file: NamedFile, flag: Flag) -> Result<(), LaunchError> {
        let flag = if flag == Flag::Bare && contents::is_lump(&file) { Flag::File } else { flag };
        let is_text = contents::is_text(&file.bytes);
        match flag {
            Flag::Bare if contents::is_demo(&file) => match &self.loadout.demo {
                Some(first) => log::info!("{} is not played, since {} is", file.name, first.name),
                None => self.loadout.demo = Some(file),
            },
            _ if file.bytes.is_empty() => log::warn!("{}: it is empty", file.name),
            Flag::File => self.pwads.push((Archive::loose(&file.name, file.bytes)?, None)),
            Flag::Patch if is_text => self.loadout.patches.push(file),
            Flag::Patch => return Err(LaunchError::new(file.name, "it is not a DeHackEd patch")),
            Flag::Bare if is_text => log::warn!("{}: it is only text, so it is not loaded", file.name),
            Flag::Bare => {
                return Err(LaunchError::new(file.name, "it is not a WAD, a zip, a patch or a demo"));
            }
        }
        Ok(())
    }
}

/// The WADs of a collection, such as the Master Levels, are meant to be played one at a time.
fn warn_of_hidden_maps<'a>(archives: impl Iterator<Item = &'a Archive>) {
    let (mut owners, mut hidden, mut package) = (HashMap::new(), Vec::new(), "");
    for archive in archives {
        for map in map_names(archive) {
            if let Some(earlier) = owners.insert(map, archive.name()) {
                hidden.push(format!("{map} of {earlier}"));
                package = archive.package_name();
            }
        }
    }
    if !hidden.is_empty() {
        log::warn!("{package}: its later WADs replace {}; name a WAD alone to play it", listed(&hidden));
    }
}

fn first_map(pwads: &[Archive], edition: Edition) -> Option<LumpName> {
    let resources = Resources::new(pwads.to_vec());
    let names = resources.maps().into_iter().map(|marker| marker.name());
    MapId::first_among(names, edition.mode()).map(|map| map.lump(edition.mode()).into())
}
