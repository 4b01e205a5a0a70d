//! The official releases that had rules of their own built into the program, where no lump declares them.

use smelt_defs::{Edition, GameMode, MapId, ThingType};
use smelt_sim::BossAction;
use smelt_wad::{Archive, Resources};

use super::file_name;

pub(super) const LAST_OF_CHEX_QUEST: MapId = MapId::new(1, 5);

/// The line types that do what MAP07 does as its last mancubus and its last arachnotron die.
const MAP07_ACTIONS: [BossAction; 2] = [
    BossAction { boss: ThingType::MANCUBUS, special: 23, tag: 666 },
    BossAction { boss: ThingType::ARACHNOTRON, special: 30, tag: 667 },
];

/// Whose maps are being played. Their lumps are named as the IWAD's are, so every port knows these by a file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Campaign {
    /// The IWAD's, or a mod's that follows its rules.
    Usual,
    ChexQuest,
    NoRestForTheLiving,
    /// The 21 maps in one WAD, as the re-releases before 2024 have them.
    MasterLevels,
}

impl Campaign {
    pub(super) fn of(resources: &Resources, edition: Edition) -> Self {
        let archives = resources.archives();
        let is = |archive: &Archive, name| file_name(archive.name()).eq_ignore_ascii_case(name);
        let has_map_info = |archive: &Archive| archive.lump_names().any(|lump| lump == "UMAPINFO");
        if edition.mode() != GameMode::Commercial {
            if archives.first().is_some_and(|iwad| is(iwad, "chex.wad")) {
                Self::ChexQuest
            } else {
                Self::Usual
            }
        } else if archives.iter().any(|wad| is(wad, "nerve.wad")) {
            Self::NoRestForTheLiving
        } else if archives.iter().any(|wad| is(wad, "masterlevels.wad") && !has_map_info(wad)) {
            Self::MasterLevels
        } else {
            Self::Usual
        }
    }

    /// The campaign whose exits and bosses apply. In a demo, dsda-doom gives Doom II's add-ons those of Doom II.
    pub(crate) fn in_force(self, in_demo: bool) -> Self {
        if in_demo && self != Self::ChexQuest { Self::Usual } else { self }
    }

    /// The name and text of the patch that holds its maps' names, and its songs, par times and story.
    pub(super) fn patch(self) -> Option<(&'static str, &'static [u8])> {
        match self {
            Self::NoRestForTheLiving => {
                Some(("nerve.bex", include_bytes!("../../../../assets/campaigns/nerve.bex")))
            }
            Self::MasterLevels => {
                Some(("masterlevels.bex", include_bytes!("../../../../assets/campaigns/masterlevels.bex")))
            }
            Self::Usual | Self::ChexQuest => None,
        }
    }

    /// The number of a map's sky, if it is not the IWAD's.
    pub(super) fn sky(self, map: MapId) -> Option<u8> {
        matches!((self, map.map), (Self::NoRestForTheLiving, 4..=8)).then_some(3)
    }

    /// What the deaths of a map's bosses do, if it is not what they do in the IWAD.
    pub(super) fn boss_actions(self, map: MapId) -> Option<Vec<BossAction>> {
        match (self, map.map) {
            (Self::NoRestForTheLiving | Self::MasterLevels, 7) => Some(Vec::new()),
            // Each of these was MAP07 of a WAD of its own.
            (Self::MasterLevels, 14..=16) => Some(MAP07_ACTIONS.into()),
            _ => None,
        }
    }

    /// Where an exit leads, if not where it does in the IWAD.
    pub(crate) fn next_map(self, map: MapId, secret_exit: bool) -> Option<MapId> {
        let number = match (self, map.map) {
            (Self::NoRestForTheLiving, 4) if secret_exit => 9,
            (Self::NoRestForTheLiving, 9) => 5,
            (Self::MasterLevels, 20) if secret_exit => 21,
            _ => return None,
        };
        Some(MapId { map: number, ..map })
    }

    /// Whether an exit ends the game, where the IWAD's would not.
    pub(crate) fn ends_at(self, map: MapId, secret_exit: bool) -> bool {
        match (self, map.map) {
            (Self::ChexQuest, number) => number == LAST_OF_CHEX_QUEST.map,
            (Self::NoRestForTheLiving, 8) | (Self::MasterLevels, 21) => true,
            (Self::MasterLevels, 20) => !secret_exit,
            _ => false,
        }
    }
}
