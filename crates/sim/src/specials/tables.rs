//! The tables of switches, animations and skies, built once for a set of files.

use smelt_defs::{Definitions, GameMode};
use smelt_id24::{GameConf, Skies, Translation};
use smelt_wad::{Flats, LumpName, Resources, Textures};

use super::{animations::Animations, switches::Switches};

/// What the loaded files say about switches, animations and skies.
#[derive(Clone, Debug)]
pub struct SpecialTables {
    /// Which picture a flat or wall shows when.
    pub animations: Animations,
    /// What SKYDEFS says.
    pub skies: Skies,
    /// The translations of the four players, if the files have their own.
    pub player_translations: Option<[LumpName; 4]>,
    pub(super) switches: Switches,
}

impl SpecialTables {
    /// Reads the ANIMATED and SWITCHES lumps, or takes the built-in tables. Faults are warned of.
    pub fn new(
        resources: &Resources,
        textures: &Textures,
        flats: &Flats,
        definitions: &Definitions,
        mode: GameMode,
    ) -> Self {
        let usual = Translation::usual_names();
        let replaced = usual.iter().any(|&name| resources.contains(name)).then_some(usual);
        Self {
            skies: Skies::load(resources, textures, flats),
            player_translations: GameConf::of(resources).player_translations.or(replaced),
            animations: Animations::new(resources, textures, flats, definitions),
            switches: Switches::new(resources, textures, definitions, mode),
        }
    }
}

/// The rows of a built-in table, split into columns.
pub(super) fn rows<const COLUMNS: usize>(table: &str) -> impl Iterator<Item = [&str; COLUMNS]> {
    let rows = table.lines().filter(|line| !line.starts_with('#'));
    rows.filter_map(|line| line.split_whitespace().collect::<Vec<_>>().try_into().ok())
}
