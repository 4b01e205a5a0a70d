//! Single numbers that patches can change, and par times.

use std::collections::BTreeMap;

use crate::{GameMode, MapId, ThingType, built_in};

/// The values of DeHackEd's `Misc` block, and the helper's type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misc {
    /// A new player's health.
    pub initial_health: i32,
    /// A new player's bullets.
    pub initial_bullets: i32,
    /// Its meaning depends on the rules, so it is read through [`Self::max_health`] and [`Self::max_bonus_health`].
    pub(crate) patched_max_health: Option<i32>,
    /// The most armour that bonuses give.
    pub max_armor: i32,
    /// The class of green armour, which gives 100 points for each.
    pub green_armor_class: i32,
    /// The class of blue armour.
    pub blue_armor_class: i32,
    /// The most health that soulspheres give.
    pub max_soulsphere: i32,
    /// The health that a soulsphere adds.
    pub soulsphere_health: i32,
    /// The health that a megasphere sets.
    pub megasphere_health: i32,
    /// The health that the god mode cheat sets.
    pub god_mode_health: i32,
    /// The armour that the ammunition cheat sets.
    pub idfa_armor: i32,
    /// The armour class that the ammunition cheat sets.
    pub idfa_armor_class: i32,
    /// The armour that the ammunition and keys cheat sets.
    pub idkfa_armor: i32,
    /// The armour class that the ammunition and keys cheat sets.
    pub idkfa_armor_class: i32,
    /// The cells that a shot of the BFG takes.
    pub bfg_cells_per_shot: i32,
    /// Whether missiles hurt monsters of the shooter's own kind.
    pub monsters_infight: bool,
    /// What a patch has take the place of MBF's helper dogs.
    pub helper: Option<ThingType>,
}

impl Misc {
    /// The most health that stimpacks and medikits give. In Doom a patch's `Max Health` limits only bonuses; Boom
    /// took it to be this limit, unless `doom_rule` (`comp_maxhealth`) is set.
    pub fn max_health(&self, doom_rule: bool) -> i32 {
        self.patched_max_health.filter(|_| !doom_rule).unwrap_or(100)
    }

    /// The most health that bonuses give.
    pub fn max_bonus_health(&self, doom_rule: bool) -> i32 {
        if doom_rule {
            self.patched_max_health.unwrap_or(200)
        } else {
            self.max_health(false).wrapping_mul(2)
        }
    }
}

impl Default for Misc {
    fn default() -> Self {
        Self {
            initial_health: 100,
            initial_bullets: 50,
            patched_max_health: None,
            max_armor: 200,
            green_armor_class: 1,
            blue_armor_class: 2,
            max_soulsphere: 200,
            soulsphere_health: 100,
            megasphere_health: 200,
            god_mode_health: 100,
            idfa_armor: 200,
            idfa_armor_class: 2,
            idkfa_armor: 200,
            idkfa_armor_class: 2,
            bfg_cells_per_shot: 40,
            monsters_infight: false,
            helper: None,
        }
    }
}

/// The par time of each map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pars {
    /// Seconds by the map's lump name.
    pub(crate) patched: BTreeMap<String, i32>,
}

impl Pars {
    /// A map's par time in seconds, if it has one.
    pub fn seconds(&self, map: MapId, mode: GameMode) -> Option<i32> {
        let lump = map.lump(mode);
        let built_in = || built_in::PARS.iter().find(|(name, _)| *name == lump).map(|&(_, seconds)| seconds);
        self.patched.get(&lump).copied().or_else(built_in)
    }

    /// Whether a patch set any. The original's times mean nothing on a PWAD's maps, so only these are shown there.
    pub fn are_patched(&self) -> bool {
        !self.patched.is_empty()
    }
}
