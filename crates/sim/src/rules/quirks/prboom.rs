//! The faults of old releases of PrBoom+, which the demos that they recorded depend on.

use std::ops::Range;

use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    /// Ways in which PrBoom+ once differed from the engine that it imitated. `Compat` says what each does.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct PrBoomFaults: u32 {
        /// Monsters avoid crushers under any rules.
        const AVOIDS_HAZARDS = 1 << 0;
        /// Slime trails are removed for play too.
        const STRAIGHTENED_VERTICES = 1 << 1;
        /// Momentum carries a monster over a ledge.
        const NO_DROP_OFF = 1 << 2;
        /// Boom's flags in a sector's type are masked off.
        const TRUNCATED_SECTOR_TYPES = 1 << 3;
        /// The final boss wakes as in Boom.
        const BOOM_BRAIN = 1 << 4;
        /// Friction is MBF's.
        const MBF_FRICTION = 1 << 5;
        /// A short REJECT lump is padded with ones.
        const REJECT_OF_ONES = 1 << 6;
        /// Sight and linking are LxDoom's.
        const LXDOOM = 1 << 7;
        /// A command can name the super shotgun.
        const DIRECT_SUPER_SHOTGUN = 1 << 8;
        /// A thing with no clipping is in nobody's way.
        const NO_CLIP_BLOCKS_NOTHING = 1 << 9;
        /// MBF's doors for three keys work.
        const THREE_KEYS = 1 << 10;
        /// Stairs do not hurt.
        const HARMLESS_STAIRS = 1 << 11;
        /// The search for the next higher floor has no limit.
        const BOOM_NEXT_FLOOR = 1 << 12;
        /// A patch's armour classes apply to bonuses and megaspheres.
        const ARMOR_CLASSES = 1 << 13;
        /// Boom's option for bobbing is ignored.
        const ALWAYS_BOBS = 1 << 14;
        /// A monster that dies stays on its list of friends or enemies.
        const DEAD_STAY_LISTED = 1 << 15;
        /// The Spawn action makes no friends.
        const HOSTILE_SPAWNS = 1 << 16;
        /// The Mushroom action ignores its state's numbers.
        const PLAIN_MUSHROOM = 1 << 17;
        /// MBF's actions work under any rules.
        const MBF_ACTIONS = 1 << 18;
    }
}

const FIRST: [u8; 4] = [0; 4];
const NO_RELEASE: Range<[u8; 4]> = FIRST..FIRST;

/// Each fault, the flag that asks for it, and the releases that had it.
#[rustfmt::skip]
pub(super) const FAULTS: [(&str, PrBoomFaults, Range<[u8; 4]>); 21] = [
    ("force_monster_avoid_hazards", PrBoomFaults::AVOIDS_HAZARDS, NO_RELEASE),
    ("force_remove_slime_trails", PrBoomFaults::STRAIGHTENED_VERTICES, FIRST..[2, 4, 6, 1]),
    ("force_no_dropoff", PrBoomFaults::NO_DROP_OFF, [2, 2, 2, 0]..[2, 4, 8, 1]),
    ("force_truncated_sector_specials", PrBoomFaults::TRUNCATED_SECTOR_TYPES, FIRST..[2, 4, 8, 1]),
    ("force_boom_brainawake", PrBoomFaults::BOOM_BRAIN, FIRST..[2, 4, 8, 2]),
    ("force_prboom_friction", PrBoomFaults::MBF_FRICTION, FIRST..[2, 4, 8, 2]),
    ("reject_pad_with_ff", PrBoomFaults::REJECT_OF_ONES, [2, 2, 5, 0]..[2, 4, 0, 0]),
    ("force_lxdoom_demo_compatibility", PrBoomFaults::LXDOOM, NO_RELEASE),
    ("allow_ssg_direct", PrBoomFaults::DIRECT_SUPER_SHOTGUN, FIRST..[2, 2, 6, 27]),
    ("treat_no_clipping_things_as_not_blocking", PrBoomFaults::NO_CLIP_BLOCKS_NOTHING, FIRST..[2, 4, 6, 1]),
    ("force_correct_code_for_3_keys_doors_in_mbf", PrBoomFaults::THREE_KEYS, FIRST..[2, 4, 6, 1]),
    ("uninitialize_crush_field_for_stairs", PrBoomFaults::HARMLESS_STAIRS, FIRST..[2, 4, 6, 1]),
    ("force_boom_findnexthighestfloor", PrBoomFaults::BOOM_NEXT_FLOOR, FIRST..[2, 4, 8, 2]),
    ("doom95", PrBoomFaults::BOOM_NEXT_FLOOR, NO_RELEASE),
    ("apply_green_armor_class_to_armor_bonuses", PrBoomFaults::ARMOR_CLASSES, FIRST..[2, 4, 8, 3]),
    ("apply_blue_armor_class_to_megasphere", PrBoomFaults::ARMOR_CLASSES, FIRST..[2, 4, 8, 3]),
    ("force_incorrect_bobbing_in_boom", PrBoomFaults::ALWAYS_BOBS, [2, 2, 2, 0]..[2, 5, 0, 3]),
    ("mbf_remove_thinker_in_killmobj", PrBoomFaults::DEAD_STAY_LISTED, FIRST..[2, 5, 0, 7]),
    ("do_not_inherit_friendlyness_flag_on_spawn", PrBoomFaults::HOSTILE_SPAWNS, FIRST..[2, 5, 0, 7]),
    ("do_not_use_misc12_frame_parameters_in_a_mushroom", PrBoomFaults::PLAIN_MUSHROOM, FIRST..[2, 5, 0, 7]),
    ("apply_mbf_codepointers_to_any_complevel", PrBoomFaults::MBF_ACTIONS, FIRST..[2, 5, 1, 2]),
];

/// A release of PrBoom+.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PrBoomVersion(pub(super) [u8; 4]);

impl PrBoomVersion {
    /// Reads `2.4.8.1`. Numbers left off the end are 0.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (numbers, mut version) = (super::numbers(text)?, [0; 4]);
        version.get_mut(..numbers.len())?.copy_from_slice(&numbers);
        Some(Self(version))
    }

    pub(super) fn faults(self) -> PrBoomFaults {
        FAULTS
            .into_iter()
            .filter(|(.., releases)| releases.contains(&self.0))
            .map(|(_, fault, _)| fault)
            .collect()
    }
}

impl std::fmt::Display for PrBoomVersion {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0.map(|number| number.to_string()).join("."))
    }
}
