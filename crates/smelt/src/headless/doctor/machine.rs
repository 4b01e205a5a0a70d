//! The part of the doctor's report that is about the machine: its system, sound, gamepads, folders and games.

use std::env;
use std::io::{self, Write};

use smelt_launch::Places;

use crate::settings::SettingsPath;
use crate::window::Gamepads;

/// The variables that change how Smelt runs, or say what kind of desktop it is on.
const VARIABLES: [&str; 6] =
    ["XDG_CURRENT_DESKTOP", "WAYLAND_DISPLAY", "DISPLAY", "WGPU_BACKEND", "DOOMWADDIR", "DOOMWADPATH"];

pub(super) fn describe(out: &mut impl Write, settings: &SettingsPath) -> io::Result<()> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    writeln!(
        out,
        "Smelt {} on {} for {}, {cores} cores",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH
    )?;
    let variables =
        VARIABLES.iter().filter_map(|name| Some(format!("{name}={}", env::var_os(name)?.display())));
    section(out, "Variables", variables)?;

    let sound = smelt_app::device_choice(&settings.read().0).survey();
    let others = sound.names.iter().map(|name| format!("Device: {name}"));
    section(
        out,
        "Sound",
        [format!("Playing through {}: {}", sound.system, sound.chosen)].into_iter().chain(others),
    )?;
    section(out, "Gamepads", Gamepads::list())?;

    let places = Places::of_this_machine();
    let own =
        [("Settings", &settings.0), ("Saves and screenshots", &places.data), ("Mods", &places.mods_folder())];
    let searched =
        places.searched().iter().filter(|folder| folder.is_dir()).map(|folder| ("Searched", folder));
    section(
        out,
        "Folders",
        own.into_iter().chain(searched).map(|(what, path)| format!("{what}: {}", path.display())),
    )?;
    section(
        out,
        "IWADs",
        places.games().iter().map(|game| format!("{}: {}", game.title(), game.path.display())),
    )
}

fn section(out: &mut impl Write, title: &str, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let lines: Vec<_> = lines.into_iter().map(|line| shown(&line)).collect();
    writeln!(out, "\n{title}\n  {}", if lines.is_empty() { "None".to_owned() } else { lines.join("\n  ") })
}

/// Text that is fit to post: the home folder's path, which has the player's name in it, becomes `~`.
pub(super) fn shown(text: &str) -> String {
    let home = env::home_dir().filter(|home| home.parent().is_some());
    smelt_wad::printable(&home.map_or(text.to_owned(), |home| text.replace(&*home.to_string_lossy(), "~")))
}
