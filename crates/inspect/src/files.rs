//! The loaded files, read as far as an inspection needs.

use smelt_defs::{Definitions, Edition, Patcher, Strings};
use smelt_launch::{IwadNeed, Loadout};
use smelt_wad::{Flats, Lump, Resources, Textures};

use crate::InspectError;

/// The textures and flats of all files.
pub(crate) struct Art {
    pub textures: Textures,
    pub flats: Flats,
}

pub(crate) struct Files {
    pub resources: Resources,
    pub definitions: Definitions,
    /// The texts with only the IWAD's own patch applied.
    pub iwad_strings: Strings,
    /// The IWAD's, or without one the edition that the PWADs need.
    pub edition: Edition,
    pub need: Option<IwadNeed>,
    /// Without an IWAD nobody can say what is missing.
    pub art: Option<Art>,
}

impl Files {
    pub(crate) fn read(loadout: &Loadout) -> Result<Self, InspectError> {
        let resources = Resources::new(loadout.archives.clone());
        let mut patcher = Patcher::new();
        patcher.apply_lumps(&resources)?;
        for patch in &loadout.patches {
            patcher.apply(&patch.name, &patch.bytes)?;
        }
        let (iwad, pwads) = loadout.archives.split_at(first_pwad(loadout));
        let mut iwad_patcher = Patcher::new();
        iwad_patcher.apply_lumps(&Resources::new(iwad.to_vec()))?;
        let need = IwadNeed::of(pwads);
        let loaded = loadout.iwad.as_ref().map(|iwad| iwad.edition);
        let art = match loaded {
            Some(_) => Some(Art { textures: Textures::load(&resources)?, flats: Flats::load(&resources) }),
            None => None,
        };
        let edition = loaded.or(need.as_ref().map(|need| need.edition)).unwrap_or(Edition::Doom2);
        Ok(Self {
            resources,
            definitions: patcher.finish(),
            iwad_strings: iwad_patcher.finish().strings,
            edition,
            need,
            art,
        })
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
