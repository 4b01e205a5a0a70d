//! The loaded files, read as far as an inspection needs.

use std::collections::HashSet;

use smelt_defs::{Definitions, Edition, MapInfo};
use smelt_game::{LoadOptions, Needs, Patch, Patched};
use smelt_launch::{IwadNeed, Loadout};
use smelt_wad::{Flats, Lump, LumpName, Namespace, Resources, Surface, Textures, WadError};

use crate::{InspectError, ReportOptions};

/// The textures, flats and sprites of all files.
pub(crate) struct Art {
    pub textures: Textures,
    pub flats: Flats,
    /// The four-letter names that have any lump.
    pub sprites: HashSet<Vec<u8>>,
}

impl Art {
    fn load(resources: &Resources) -> Result<Self, WadError> {
        let sprites = resources.lumps_in(Namespace::Sprites).map(|lump| lump.name().padded()[..4].to_vec());
        Ok(Self {
            textures: Textures::load(resources)?,
            flats: Flats::load(resources),
            sprites: sprites.collect(),
        })
    }

    pub(crate) fn has(&self, surface: Surface, name: LumpName) -> bool {
        match surface {
            Surface::Flat => self.flats.id(name).is_some(),
            Surface::Wall => self.textures.id(name).is_some(),
        }
    }
}

pub(crate) struct Files {
    pub resources: Resources,
    pub definitions: Definitions,
    pub map_info: MapInfo,
    /// The IWAD as it is without the other files, to tell what they change.
    pub iwad: Option<Box<Files>>,
    /// The IWAD's, or without one the edition that the PWADs need.
    pub edition: Edition,
    pub need: Option<IwadNeed>,
    /// Without an IWAD nobody can say what is missing.
    pub art: Option<Art>,
}

impl Files {
    pub(crate) fn read(loadout: &Loadout, options: &ReportOptions) -> Result<Self, InspectError> {
        let resources = Resources::new(loadout.archives.clone());
        let (iwad, pwads) = loadout.archives.split_at(first_pwad(loadout));
        let need = IwadNeed::of(pwads);
        let loaded = loadout.iwad.as_ref().map(|iwad| iwad.edition);
        let edition = loaded.or(need.as_ref().map(|need| need.edition)).unwrap_or(Edition::Doom2);

        let patches =
            loadout.patches.iter().map(|file| Patch { name: file.name.clone(), bytes: file.bytes.clone() });
        let load_options = LoadOptions {
            patches: patches.collect(),
            skip_dehacked_lumps: options.skip_dehacked_lumps,
            skip_map_info: options.skip_map_info,
            ..LoadOptions::default()
        };
        let Patched { definitions, map_info, .. } = Patched::load(&resources, edition, &load_options)?;
        let art = loaded.map(|_| Art::load(&resources)).transpose()?;

        let alone = Loadout { iwad: loadout.iwad.clone(), archives: iwad.to_vec(), ..Loadout::default() };
        let has_additions = loaded.is_some() && !is_iwad_alone(loadout);
        let iwad = has_additions.then(|| Self::read(&alone, options).ok()).flatten().map(Box::new);
        Ok(Self { resources, definitions, map_info, iwad, edition, need, art })
    }

    pub(crate) fn needs(&self) -> Needs<'_> {
        Needs::new(&self.resources, &self.definitions, self.edition)
    }
}

fn first_pwad(loadout: &Loadout) -> usize {
    usize::from(loadout.iwad.is_some()).min(loadout.archives.len())
}

pub(crate) fn is_iwad_alone(loadout: &Loadout) -> bool {
    // Chex Quest brings its patch along.
    let mut added =
        loadout.archives.iter().skip(1).filter(|wad| !wad.name().eq_ignore_ascii_case("chex.deh"));
    loadout.iwad.is_some() && added.next().is_none() && loadout.patches.is_empty()
}

/// The maps that were asked about: the PWADs', or the IWAD's if it is alone.
pub(crate) fn maps<'a>(loadout: &Loadout, resources: &'a Resources) -> Vec<Lump<'a>> {
    let first_file = if is_iwad_alone(loadout) { 0 } else { first_pwad(loadout) };
    resources.maps().into_iter().filter(|marker| marker.id().file() >= first_file).collect()
}
