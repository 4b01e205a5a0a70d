//! Which speedrunning categories a game satisfies, by dsda-doom's tests, since the archive sorts runs by them.

mod category;

use std::fmt;

use serde::{Deserialize, Serialize};
use smelt_sim::{Conduct, Multiplayer, TicCommand, World};
use smelt_units::TICS_PER_SECOND;
use smelt_wad::LumpName;

pub use self::category::Category;
use crate::Setup;
use crate::stats::{Counts, MapStats, sum};

const WALKING_SPEED: u8 = 25;
const RUNNING_SPEED: u8 = 50;

/// What the players have done at any time in a game.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Habits {
    /// In the levels and lives before this one.
    pub earlier_conduct: Conduct,
    pub reborn: bool,
    /// A player has run or strafed.
    pub hurried: bool,
    /// A player has moved faster than running.
    pub turbo: bool,
}

impl Habits {
    pub(crate) fn note_command(&mut self, command: TicCommand) {
        let [forward, side] = [command.forward, command.side].map(i8::unsigned_abs);
        self.hurried |= side != 0 || forward > WALKING_SPEED;
        self.turbo |= forward.max(side) > RUNNING_SPEED;
    }
}

/// A map that was finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// Its name.
    pub map: LumpName,
    /// The time spent in it.
    pub tics: u32,
    /// The sum of that and the earlier maps' times, each cut to whole seconds.
    pub total_tics: u32,
}

impl Split {
    /// A map with those times.
    pub fn new(map: LumpName, tics: u32, total_tics: u32) -> Self {
        Self { map, tics, total_tics }
    }

    pub(crate) fn of(stats: &MapStats) -> Self {
        Self::new(stats.map, stats.tics, stats.total_tics)
    }
}

/// A verdict on a game so far. It shows as dsda-doom's `analysis.txt`.
#[derive(Clone, Debug)]
pub struct Analysis {
    setup: Setup,
    habits: Habits,
    conduct: Conduct,
    maps: Vec<MapStats>,
}

impl Analysis {
    pub(crate) fn new(setup: &Setup, habits: Habits, world: &World, maps: &[MapStats]) -> Self {
        Self {
            setup: setup.clone(),
            habits,
            conduct: habits.earlier_conduct | world.conduct(),
            maps: maps.to_vec(),
        }
    }

    /// The finished maps, in order.
    pub fn splits(&self) -> Vec<Split> {
        self.maps.iter().map(Split::of).collect()
    }

    /// The time as the archive lists it: to the hundredth for one map, and in whole seconds for several.
    pub fn time(&self) -> Option<String> {
        match self.maps.as_slice() {
            [] => None,
            [map] => Some(exact_time(map.tics)),
            [.., last] => {
                let seconds = last.total_tics / TICS_PER_SECOND;
                Some(format!("{}:{:02}", seconds / 60, seconds % 60))
            }
        }
    }

    /// Whether no player has hurt a monster.
    pub fn is_pacifist(&self) -> bool {
        !self.conduct.contains(Conduct::HURT_MONSTER)
    }

    /// Whether no player has been hurt.
    pub fn is_reality(&self) -> bool {
        !self.conduct.contains(Conduct::WAS_HURT)
    }

    /// Whether players have been hurt, but only by floors.
    pub fn is_almost_reality(&self) -> bool {
        !self.is_reality() && !self.conduct.contains(Conduct::WAS_ATTACKED)
    }

    fn is_stroller(&self) -> bool {
        self.is_pacifist() && !self.habits.hurried
    }

    fn is_solo_net(&self) -> bool {
        self.setup.multiplayer == Multiplayer::Coop && self.setup.player_count() == 1
    }

    fn is_weapon_collector(&self) -> bool {
        self.conduct.contains(Conduct::HAD_WEAPON) && self.maps.iter().all(|map| !map.has_weapons_left)
    }

    fn has_tyson_weapons(&self) -> bool {
        !self.conduct.contains(Conduct::FIRED_BIG_WEAPON)
    }

    /// Whether each map's count reached its total.
    fn has_all(&self, figure: fn(&Counts) -> i32) -> bool {
        self.maps.iter().all(|map| map.found(figure) >= figure(&map.totals))
    }

    fn had_any(&self, figure: fn(&Counts) -> i32) -> bool {
        self.maps.iter().any(|map| figure(&map.totals) > 0)
    }

    fn missed_monsters(&self) -> i32 {
        sum(self.maps.iter().map(|map| map.monsters_left as i32))
    }

    fn missed_secrets(&self) -> i32 {
        sum(self.maps.iter().map(|map| map.totals.secrets.wrapping_sub(map.found(secrets))))
    }

    /// The skill as `-skill` numbers it.
    pub fn skill(&self) -> usize {
        self.setup.skill as usize + 1
    }
}

fn kills(counts: &Counts) -> i32 {
    counts.kills
}

fn secrets(counts: &Counts) -> i32 {
    counts.secrets
}

/// Minutes, seconds and hundredths, as runners write a map's time: `1:05.29`.
pub fn exact_time(tics: u32) -> String {
    let (seconds, rest) = (tics / TICS_PER_SECOND, tics % TICS_PER_SECOND);
    let hundredths = (rest * 100 + TICS_PER_SECOND / 2) / TICS_PER_SECOND;
    format!("{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60)
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let figures: [(&str, i32); 18] = [
            ("skill", self.skill() as i32),
            ("nomonsters", self.setup.no_monsters.into()),
            ("respawn", self.setup.respawn.into()),
            ("fast", self.setup.fast.into()),
            ("pacifist", self.is_pacifist().into()),
            ("stroller", self.is_stroller().into()),
            ("reality", self.is_reality().into()),
            ("almost_reality", self.is_almost_reality().into()),
            ("reborn", self.habits.reborn.into()),
            ("100k", self.has_all(kills).into()),
            ("100s", self.has_all(secrets).into()),
            ("missed_monsters", self.missed_monsters()),
            ("missed_secrets", self.missed_secrets()),
            ("weapon_collector", self.is_weapon_collector().into()),
            ("tyson_weapons", self.has_tyson_weapons().into()),
            ("turbo", self.habits.turbo.into()),
            ("solo_net", self.is_solo_net().into()),
            ("coop_spawns", self.setup.coop_spawns.into()),
        ];
        figures.iter().try_for_each(|(key, value)| writeln!(f, "{key} {value}"))?;
        writeln!(f, "category {}", self.category())?;
        // Only dsda-doom can vouch for its signature. 0 is its word for a demo that has none.
        writeln!(f, "signature 0")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hundredths_are_rounded() {
        assert_eq!(
            [0, 1, 34, 35, 2285].map(exact_time),
            ["0:00.00", "0:00.03", "0:00.97", "0:01.00", "1:05.29"]
        );
    }
}
