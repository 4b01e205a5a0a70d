//! What the players achieved in a map, and the `-levelstat` table of it.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use smelt_sim::{MAX_PLAYERS, PlayerId};
use smelt_units::TICS_PER_SECOND;
use smelt_wad::LumpName;

const TICS_PER_MINUTE: u32 = 60 * TICS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub kills: i32,
    pub items: i32,
    pub secrets: i32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PlayerStats {
    pub counts: Counts,
    /// Kills of monsters that were revived or spawned, which speedrunning rules leave out.
    pub repeat_kills: i32,
    pub frags: [i32; MAX_PLAYERS],
}

/// The figures of one finished map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MapStats {
    pub map: LumpName,
    pub secret_exit: bool,
    /// Those that a "max" run must kill.
    pub monsters_left: u32,
    pub has_weapons_left: bool,
    pub tics: u32,
    /// The sum of this and the earlier maps' times, each cut to whole seconds.
    pub total_tics: u32,
    pub totals: Counts,
    pub players: [Option<PlayerStats>; MAX_PLAYERS],
}

impl MapStats {
    /// What all the players found between them.
    pub(crate) fn found(&self, figure: fn(&Counts) -> i32) -> i32 {
        sum(self.players.iter().flatten().map(|player| figure(&player.counts)))
    }

    /// Frags by killer and victim, among the players in the game.
    pub(crate) fn frag_table(&self) -> [[i32; MAX_PLAYERS]; MAX_PLAYERS] {
        self.players.map(|killer| {
            std::array::from_fn(|victim| {
                killer.zip(self.players[victim]).map_or(0, |(killer, _)| killer.frags[victim])
            })
        })
    }

    /// Each player's frags, less suicides.
    pub(crate) fn frag_totals(&self) -> [i32; MAX_PLAYERS] {
        let table = self.frag_table();
        PlayerId::ALL.map(|killer| killer.frag_score(table[killer]))
    }
}

pub(crate) fn sum(figures: impl IntoIterator<Item = i32>) -> i32 {
    figures.into_iter().fold(0, i32::wrapping_add)
}

/// One row for each map, laid out as dsda-doom's `levelstat.txt`, which scripts parse.
pub(crate) fn levelstat(maps: &[MapStats]) -> String {
    let minutes = right_aligned(maps, |map| map.tics / TICS_PER_MINUTE);
    let total_minutes = right_aligned(maps, |map| map.total_tics / TICS_PER_MINUTE);
    let kills = column(maps, |counts| counts.kills, |player| player.repeat_kills, "");
    let items = column(maps, |counts| counts.items, |_| 0, "");
    let secrets = column(maps, |counts| counts.secrets, |_| 0, " ");
    let mut table = String::new();
    for (row, map) in maps.iter().enumerate() {
        let exit = if map.secret_exit { "s" } else { "" };
        let seconds = f64::from(map.tics % TICS_PER_MINUTE) / f64::from(TICS_PER_SECOND);
        let total_seconds = map.total_tics % TICS_PER_MINUTE / TICS_PER_SECOND;
        let _ = write!(
            table,
            "{}{exit} - {}:{seconds:05.2} ({}:{total_seconds:02})  K: {}  I: {}  S: {}\r\n",
            map.map, minutes[row], total_minutes[row], kills[row], items[row], secrets[row],
        );
    }
    table
}

/// Cells such as `12/30 (5+7)`: found, out of how many, and each player's share.
fn column(
    maps: &[MapStats],
    figure: fn(&Counts) -> i32,
    discount: fn(&PlayerStats) -> i32,
    gap: &str,
) -> Vec<String> {
    let shares = |map: &MapStats| -> Vec<i32> {
        map.players
            .iter()
            .flatten()
            .map(|player| figure(&player.counts).wrapping_sub(discount(player)))
            .collect()
    };
    let found = right_aligned(maps, |map| sum(shares(map)));
    let totals = right_aligned(maps, |map| figure(&map.totals));
    let shares =
        right_aligned(maps, |map| match shares(map).iter().map(i32::to_string).collect::<Vec<_>>() {
            shares if shares.len() > 1 => format!(" ({})", shares.join("+")),
            _ => String::new(),
        });
    let cell = |row: usize| {
        let (total, width) = (totals[row].trim_start(), totals[row].len());
        format!("{}/{total:<width$}{gap}{}", found[row], shares[row])
    };
    (0..maps.len()).map(cell).collect()
}

fn right_aligned<T: ToString>(maps: &[MapStats], cell: impl Fn(&MapStats) -> T) -> Vec<String> {
    let cells: Vec<String> = maps.iter().map(|map| cell(map).to_string()).collect();
    let width = cells.iter().map(String::len).max().unwrap_or(0);
    cells.iter().map(|cell| format!("{cell:>width$}")).collect()
}
