//! Other ports' flags for what smelt lacks. One that would change the game is refused, and any other is passed over.

use anyhow::{Result, bail};

/// Each feature, and the flags that ask for it.
const REFUSED: &[(&str, &[&str])] = &[
    ("such way to host or join; use -server or -connect", &["autojoin", "host", "join", "net", "netmode"]),
    ("such tuning of network games", &["dup", "extratic", "extratics", "drone"]),
    ("such limit on a deathmatch; use -timer", &["frags", "avg"]),
    ("Heretic or Hexen", &["heretic", "hexen", "class", "randclass"]),
    ("such report; use -levelstat or -analysis", &["statdump"]),
    ("compatibility presets; use -complevel", &["compatmode", "gameversion"]),
    ("way to build a demo tic by tic", &["build", "first_input", "from_key_frame", "dsdademo"]),
    ("developer mode", &["devparm"]),
];

/// The `values` of a flag that takes every word up to the next flag.
const ANY: usize = usize::MAX;

/// Why some flags do nothing, how many values each takes, and the flags.
const PASSED_OVER: &[(&str, usize, &[&str])] = &[
    (
        "smelt has no trackers of lines, sectors or things",
        ANY,
        &["track_line", "track_line_distance", "track_sector", "track_mobj"],
    ),
    ("use the settings show_coordinates and show_speed", 0, &["track_player"]),
    ("smelt's settings are in its TOML file", ANY, &["assign", "update"]),
    ("smelt's settings are in its TOML file", 1, &["hud", "aspect"]),
    ("smelt's settings are in its TOML file", 0, &["resetgamma"]),
    ("smelt has no console", 1, &["command"]),
    ("smelt does not name demos by their times", 1, &["movie"]),
    ("use -save and -shotdir", 1, &["data"]),
    ("`smelt inspect` reports on patches", 1, &["dehout", "bexout"]),
    ("a patch's cheat codes always apply", 0, &["nocheats"]),
    ("smelt has nothing of the kind", 0, &["sigsegv", "debug_mapinfo", "quit_after_brute_force"]),
    (
        "it has no bearing on a demo",
        0,
        &["allow_sky_transfer_in_boom", "reset_monsterspawner_params_after_loading"],
    ),
    (
        "smelt reads patches in one way only, so the demo may desync",
        0,
        &["boom_deh_parser", "force_incorrect_processing_of_respawn_frame_entry"],
    ),
];

/// A flag that is accepted and does nothing.
pub(super) struct PassedOver {
    pub(super) note: String,
    /// The most words after it that are its own.
    pub(super) values: usize,
}

/// Refuses a flag, or says that it is to be passed over, or else returns `None`.
pub(super) fn judge(name: &str) -> Result<Option<PassedOver>> {
    if let Some((feature, _)) = REFUSED.iter().find(|(_, flags)| flags.contains(&name)) {
        bail!("-{name}: smelt has no {feature}");
    }
    let row = PASSED_OVER.iter().find(|(.., flags)| flags.contains(&name));
    Ok(row.map(|&(reason, values, _)| PassedOver { note: format!("-{name} does nothing: {reason}"), values }))
}
