//! The loaded files, read as far as an inspection needs.

use smelt_defs::{Definitions, Edition, MapInfo, Strings};
use smelt_game::{LoadOptions, Needs, Patch, Patched};
use smelt_launch::{IwadNeed, Loadout};
use smelt_wad::{Flats, Lump, Resources, Textures};

use crate::{InspectError, ReportOptions};

/// The textures and flats of all files.
pub(crate) struct Art {
    pub textures: Textures,
    pub flats: Flats,
}

pub(crate) struct Files {
    pub resources: Resources,
    pub definitions: Definitions,
    pub map_info: MapInfo,
    /// The texts with only the IWAD's own patch applied.
    pub iwad_strings: Strings,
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

        let without_patches = LoadOptions {
            skip_dehacked_lumps: options.skip_dehacked_lumps,
            skip_map_info: options.skip_map_info,
            ..LoadOptions::default()
        };
        let iwad_alone = Patched::load(&Resources::new(iwad.to_vec()), edition, &without_patches)?;
        let patches =
            loadout.patches.iter().map(|file| Patch { name: file.name.clone(), bytes: file.bytes.clone() });
        let Patched { definitions, map_info, .. } = Patched::load(
            &resources,
            edition,
            &LoadOptions { patches: patches.collect(), ..without_patches },
        )?;

        let art = match loaded {
            Some(_) => Some(Art { textures: Textures::load(&resources)?, flats: Flats::load(&resources) }),
            None => None,
        };
        let iwad_strings = iwad_alone.definitions.strings;
        Ok(Self { resources, definitions, map_info, iwad_strings, edition, need, art })
    }

    pub(crate) fn needs(&self) -> Needs<'_> {
        Needs::new(&self.resources, &self.definitions, self.edition)
    }
}

fn first_pwad(loadout: &Loadout) -> usize {
    usize::from(loadout.iwad.is_some()).min(loadout.archives.len())
}

pub(crate) fn is_iwad_alone(loadout: &Loadout) -> bool {
    loadout.iwad.is_some() && loadout.archives.len() == 1 && loadout.patches.is_empty()
}

/// The maps that were asked about: the PWADs', or the IWAD's if it is alone.
pub(crate) fn maps<'a>(loadout: &Loadout, resources: &'a Resources) -> Vec<Lump<'a>> {
    let first_file = if is_iwad_alone(loadout) { 0 } else { first_pwad(loadout) };
    resources.maps().into_iter().filter(|marker| marker.id().file() >= first_file).collect()
}
