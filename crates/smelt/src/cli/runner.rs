//! The flags that speedrunners and their scripts pass. They are spelled as in dsda-doom.

use std::path::PathBuf;

use clap::{Args, value_parser};
use smelt_app::RunnerOptions;
use smelt_sim::QuirkFlag;

/// How long an event's time shows if the flag does not say: three seconds.
const SHOWN_TICS: &str = "105";

/// What a demo's header cannot hold, and its footer may lack.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Rules", rename_all = "snake_case")]
pub(crate) struct QuirkArgs {
    /// Play and draw as an earlier dsda-doom did, such as dsda-0.25
    #[arg(long, value_name = "RELEASE", value_parser = quirk("quirks"))]
    quirks: Option<QuirkFlag>,
    /// Go on from the end of an episode to the next
    #[arg(long, alias = "chain-episodes")]
    chain_episodes: bool,
    /// The address of Doom's lines, which a few demos with a spechit overflow need
    #[arg(long, value_name = "ADDRESS", allow_hyphen_values = true, value_parser = quirk("spechit"))]
    spechit: Option<QuirkFlag>,
    /// Imitate one of Doom's overflows or not, as in overrun_donut_emulate=1
    #[arg(long, value_name = "NAME=VALUE", value_parser = quirk("set"))]
    set: Vec<QuirkFlag>,
    /// Whose memory an overflow reads: dos622, dos71 or dosbox
    #[arg(long, value_name = "SYSTEM", value_parser = quirk("setmem"))]
    setmem: Option<QuirkFlag>,
    /// Imitate the faults of a release of PrBoom+, such as 2.4.8.1
    #[arg(long, value_name = "VERSION", value_parser = quirk("emulate"))]
    emulate: Option<QuirkFlag>,
    /// Build each map's blockmap afresh
    #[arg(long)]
    blockmap: bool,
    /// Use a map's GL nodes only if it has no others
    #[arg(long)]
    force_old_zdoom_nodes: bool,
    /// `words` rewrites each flag for a single fault of PrBoom+ as this one.
    #[arg(long, hide = true, value_parser = |name: &str| quirk(name)(""))]
    prboom_fault: Vec<QuirkFlag>,
}

fn quirk(name: &str) -> impl Fn(&str) -> Result<QuirkFlag, &'static str> + Clone + use<> {
    let name = name.to_owned();
    move |value| QuirkFlag::parse(&name, value)?.ok_or("there is no such flag")
}

impl QuirkArgs {
    pub(crate) fn flags(&self) -> Vec<QuirkFlag> {
        let single = [
            self.quirks,
            self.spechit,
            self.setmem,
            self.emulate,
            self.chain_episodes.then_some(QuirkFlag::ChainEpisodes),
            self.blockmap.then_some(QuirkFlag::RebuildBlockmap),
            self.force_old_zdoom_nodes.then_some(QuirkFlag::OldNodes),
        ];
        single.iter().flatten().chain(&self.set).chain(&self.prboom_fault).copied().collect()
    }
}

/// Reports, trackers, and which aids are allowed.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Speedruns", rename_all = "snake_case")]
pub(crate) struct RunnerArgs {
    /// Bar every aid: rewinding, cheats that reveal, the half-turn key, free look and the like
    #[arg(long, overrides_with = "tas")]
    strict: bool,
    /// Allow them, whatever the settings say
    #[arg(long)]
    tas: bool,
    /// Never run or strafe
    #[arg(long, conflicts_with = "turbo")]
    pub(crate) stroller: bool,
    /// Run the game slower or faster, from 10 to 10000 percent
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u32).range(10..=10_000))]
    game_speed: Option<u32>,
    /// Write the run's category to analysis.txt
    #[arg(long)]
    pub(crate) analysis: bool,
    /// Write the players' path to a ghost file
    #[arg(long, value_name = "FILE")]
    pub(crate) export_ghost: Option<PathBuf>,
    /// Write the archive's form beside the demo that is played
    #[arg(long)]
    pub(crate) export_text_file: bool,
    /// Count the demo that is played as an attempt, toward the best times
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "")]
    track_playback: Option<String>,
    /// Say when a monster is first hurt
    #[arg(long)]
    track_pacifist: bool,
    /// Say when a map's kills reach 100%
    #[arg(long)]
    track_100k: bool,
    /// Say when the player is first hurt
    #[arg(long)]
    track_reality: bool,
    /// Show the time at which each key is taken, for so many tics
    #[arg(long, value_name = "TICS", num_args = 0..=1, default_missing_value = SHOWN_TICS)]
    time_keys: Option<u32>,
    /// The same for each press of Use
    #[arg(long, value_name = "TICS", num_args = 0..=1, default_missing_value = SHOWN_TICS)]
    time_use: Option<u32>,
    /// The same for each secret
    #[arg(long, value_name = "TICS", num_args = 0..=1, default_missing_value = SHOWN_TICS)]
    time_secrets: Option<u32>,
    /// The same for all three
    #[arg(long, value_name = "TICS", num_args = 0..=1, default_missing_value = SHOWN_TICS)]
    time_all: Option<u32>,
}

impl RunnerArgs {
    pub(crate) fn options(&self) -> RunnerOptions {
        let mut options = RunnerOptions::default();
        options.strict = (self.strict || self.tas).then_some(self.strict);
        options.speed_percent = self.game_speed;
        options.counts_demo = self.track_playback.is_some();
        (options.track_pacifist, options.track_kills) = (self.track_pacifist, self.track_100k);
        options.track_reality = self.track_reality;
        [options.time_keys, options.time_use, options.time_secrets] =
            [self.time_keys, self.time_use, self.time_secrets]
                .map(|tics| self.time_all.or(tics).unwrap_or(0));
        options
    }
}
