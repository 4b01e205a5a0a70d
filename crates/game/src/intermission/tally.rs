//! Counts a map's figures up, one after another.

use serde::{Deserialize, Serialize};
use smelt_defs::SoundId;
use smelt_sim::{Compat, Complevel, MAX_PLAYERS, Options, PlayerId};
use smelt_units::TICS_PER_SECOND;

use crate::Event;
use crate::stats::{Counts, MapStats};

const PERCENT_PER_TIC: i32 = 2;
const SECONDS_PER_TIC: i32 = 3;
const TICS_PER_SHOT: u32 = 4;
/// A single player's figures start at -1, as in Doom. They are not drawn, and some take a tic longer to count up.
const HIDDEN: i32 = -1;

/// Which table the intermission shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scoring {
    /// Kills, items, secrets and times.
    Single,
    /// Kills, items and secrets for each player.
    Cooperative {
        /// Whether there is a column for frags.
        frags: bool,
    },
    /// Who fragged whom.
    Deathmatch,
}

/// A map's par time, in seconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Par {
    /// The time that the intermission counts up to, which decides how long it lasts. With UMAPINFO it can differ
    /// from the time shown.
    pub counted: i32,
    pub shown: Option<i32>,
}

/// What the tally counts up to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Results {
    pub scoring: Scoring,
    pub stats: MapStats,
    pub par: Par,
    pub console_player: PlayerId,
    pub complevel: Complevel,
}

/// The figures on the screen. A negative percentage or time is not shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally {
    /// Which table to draw.
    pub scoring: Scoring,
    /// Each player's percentage of the kills.
    pub kills: [i32; MAX_PLAYERS],
    /// Each player's percentage of the items.
    pub items: [i32; MAX_PLAYERS],
    /// Each player's percentage of the secrets.
    pub secrets: [i32; MAX_PLAYERS],
    /// Each player's frags, less suicides.
    pub frags: [i32; MAX_PLAYERS],
    /// How often each player fragged each other one, by killer and then victim.
    pub frag_table: [[i32; MAX_PLAYERS]; MAX_PLAYERS],
    /// Seconds spent in the map.
    pub time: i32,
    /// Seconds spent in all maps so far.
    pub total_time: i32,
    pub(super) par: i32,
    pub(super) results: Results,
    pub(super) step: usize,
    pub(super) paused_for: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Pause,
    Kills,
    Items,
    Secrets,
    Times,
    Frags,
    FragTable,
}

impl Scoring {
    fn steps(self) -> &'static [Step] {
        use Step::*;
        match self {
            Self::Single => &[Pause, Kills, Pause, Items, Pause, Secrets, Pause, Times, Pause],
            Self::Cooperative { frags: true } => {
                &[Pause, Kills, Pause, Items, Pause, Secrets, Pause, Frags, Pause]
            }
            Self::Cooperative { frags: false } => &[Pause, Kills, Pause, Items, Pause, Secrets, Pause],
            Self::Deathmatch => &[Pause, FragTable, Pause],
        }
    }
}

impl Tally {
    pub(crate) fn new(results: Results) -> Self {
        let start = if results.scoring == Scoring::Single { HIDDEN } else { 0 };
        let mut tally = Self {
            scoring: results.scoring,
            kills: [start; MAX_PLAYERS],
            items: [start; MAX_PLAYERS],
            secrets: [start; MAX_PLAYERS],
            frags: [0; MAX_PLAYERS],
            frag_table: Default::default(),
            time: HIDDEN,
            total_time: HIDDEN,
            par: HIDDEN,
            results,
            step: 0,
            paused_for: 0,
        };
        if tally.scoring != Scoring::Single {
            tally.complete(Step::Times);
        }
        tally
    }

    /// Which players have a row.
    pub fn players(&self) -> [bool; MAX_PLAYERS] {
        self.results.stats.players.map(|player| player.is_some())
    }

    /// The player whose figures these are, or whose row is marked.
    pub fn console_player(&self) -> PlayerId {
        self.results.console_player
    }

    /// The par time in seconds, if the map has one.
    pub fn par(&self) -> Option<i32> {
        let Par { counted, shown } = self.results.par;
        shown.map(|shown| if shown == counted || self.par == HIDDEN { self.par } else { shown })
    }

    pub(crate) fn set_console_player(&mut self, player: PlayerId) {
        self.results.console_player = player;
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.step >= self.scoring.steps().len()
    }

    /// Counts on for a tic, or to the end if a player `pressed`.
    pub(crate) fn tick(&mut self, pressed: bool, clock: u32, events: &mut Vec<Event>) {
        let steps = self.scoring.steps();
        if pressed {
            steps.iter().for_each(|&step| self.complete(step));
            self.step = steps.len();
            return events.push(Event::Sound(SoundId::BARREL_EXPLODE));
        }
        let step = steps[self.step];
        if step != Step::Pause && clock.is_multiple_of(TICS_PER_SHOT) {
            events.push(Event::Sound(SoundId::PISTOL));
        }
        if self.advance(step) {
            self.complete(step);
            self.step += 1;
            match step {
                Step::Pause => {}
                Step::Frags => events.push(Event::Sound(SoundId::PLAYER_DEATH)),
                _ => events.push(Event::Sound(SoundId::BARREL_EXPLODE)),
            }
        }
    }

    /// Moves a step on by a tic, and says whether it is over.
    fn advance(&mut self, step: Step) -> bool {
        let results = &self.results;
        // Before LxDoom the count does not wait for the total time, or for the 100% of a map without secrets.
        let skips_totals = !Compat::new(results.complevel, &Options::defaults(results.complevel)).full_tally;
        match step {
            Step::Pause => {
                self.paused_for = self.paused_for.saturating_add(1);
                self.paused_for >= TICS_PER_SECOND
            }
            Step::Kills => count_all(&mut self.kills, results.kills(), PERCENT_PER_TIC),
            Step::Items => count_all(&mut self.items, results.items(), PERCENT_PER_TIC),
            Step::Secrets if skips_totals && results.stats.totals.secrets == 0 => true,
            Step::Secrets => count_all(&mut self.secrets, results.secrets(), PERCENT_PER_TIC),
            Step::Frags => count_all(&mut self.frags, results.stats.frag_totals(), 1),
            Step::Times => {
                let time = count(&mut self.time, seconds(results.stats.tics), SECONDS_PER_TIC);
                let total = count(&mut self.total_time, seconds(results.stats.total_tics), SECONDS_PER_TIC);
                let par = count(&mut self.par, results.par.counted, SECONDS_PER_TIC);
                time && par && (total || skips_totals)
            }
            Step::FragTable => {
                self.frags = results.stats.frag_totals();
                let targets = results.stats.frag_table();
                let settled = self.frag_table == targets;
                for (shown, target) in
                    self.frag_table.as_flattened_mut().iter_mut().zip(targets.as_flattened())
                {
                    *shown += target.cmp(shown) as i32;
                }
                settled
            }
        }
    }

    fn complete(&mut self, step: Step) {
        let results = &self.results;
        match step {
            Step::Pause => self.paused_for = 0,
            Step::Kills => self.kills = results.kills(),
            Step::Items => self.items = results.items(),
            Step::Secrets => self.secrets = results.secrets(),
            Step::Frags => self.frags = results.stats.frag_totals(),
            Step::Times => {
                self.time = seconds(results.stats.tics);
                self.total_time = seconds(results.stats.total_tics);
                self.par = results.par.counted;
            }
            Step::FragTable => {
                self.frags = results.stats.frag_totals();
                self.frag_table = results.stats.frag_table();
            }
        }
    }
}

impl Results {
    fn kills(&self) -> [i32; MAX_PLAYERS] {
        self.percentages(|counts| counts.kills)
    }

    fn items(&self) -> [i32; MAX_PLAYERS] {
        self.percentages(|counts| counts.items)
    }

    fn secrets(&self) -> [i32; MAX_PLAYERS] {
        if self.stats.totals.secrets == 0 {
            [100; MAX_PLAYERS]
        } else {
            self.percentages(|counts| counts.secrets)
        }
    }

    fn percentages(&self, figure: fn(&Counts) -> i32) -> [i32; MAX_PLAYERS] {
        let total = figure(&self.stats.totals).max(1);
        let mut percentages = self
            .stats
            .players
            .map(|player| player.map_or(0, |player| figure(&player.counts).wrapping_mul(100) / total));
        if self.scoring == Scoring::Single {
            percentages = [percentages[self.console_player]; MAX_PLAYERS];
        }
        percentages
    }
}

fn seconds(tics: u32) -> i32 {
    (tics / TICS_PER_SECOND) as i32
}

/// Raises a figure by `rate`, at most to `target`, and says whether it is there.
fn count(figure: &mut i32, target: i32, rate: i32) -> bool {
    *figure = figure.saturating_add(rate).min(target);
    *figure == target
}

fn count_all(figures: &mut [i32; MAX_PLAYERS], targets: [i32; MAX_PLAYERS], rate: i32) -> bool {
    for (figure, target) in figures.iter_mut().zip(targets) {
        count(figure, target, rate);
    }
    *figures == targets
}
