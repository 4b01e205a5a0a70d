//! Says what the flags ask for in the application library's terms.

use anyhow::{Result, ensure};
use smelt_app::{Options, Pace, Rules, SaveLocation, Shaders, Start};
use smelt_defs::{Edition, MapId};
use smelt_launch::Places;
use smelt_settings::Preferences;
use smelt_sim::{Complevel, Multiplayer, Skill};
use smelt_wipe::BuiltInWipe;

use crate::cli::{GameArgs, Place, PlayArgs, StartArgs};
use crate::files::Files;
use crate::settings::SettingsPath;

/// Where other ports write the finished maps' figures.
pub(crate) const LEVELSTAT: &str = "levelstat.txt";

/// The options of play in a window. It takes the demo out of `files`.
pub(crate) fn of_play(args: &PlayArgs, files: &mut Files, settings: &SettingsPath) -> Result<Options> {
    let PlayArgs { game, demo, places, .. } = args;
    let mut options = of_demo_flags(args, files.content.edition());
    options.start = start(args, files)?;
    options.split = args.picture.split.map_or(1, usize::from);
    options.network = args.network.options();
    options.start_place = args.start.start.map(|Place(point, angle)| (point, angle));
    options.first_added_map = files.first_map.filter(|_| !game.bare.is_empty() || args.is_chosen);
    options.offers_continue = !args.starts_a_map() && !args.watch;
    options.has_library = options.pace == Pace::RealTime;
    options.outlasts_demo = args.is_chosen;
    options.is_editing = args.watch || args.start.start.is_some();
    options.showcase_wipes = files.is_showcase() && args.picture.wipe.is_none();
    options.settings_file = Some(settings.0.clone());
    options.shaders = settings.folder().to_owned();
    options.saves = save_location(args, &files.places);
    options.screenshots = places.shotdir.clone().unwrap_or(files.places.data.join("screenshots"));
    options.levelstat = demo.levelstat.then(|| LEVELSTAT.into());
    options.seed = rand::random();
    Ok(options)
}

pub(crate) fn save_location(args: &PlayArgs, places: &Places) -> SaveLocation {
    args.places.save.clone().map_or(SaveLocation::Under(places.data.join("saves")), SaveLocation::Exactly)
}

/// The options that hold with a window or without one.
pub(crate) fn of_demo_flags(args: &PlayArgs, edition: Edition) -> Options {
    let (demo, mut options) = (&args.demo, Options::default());
    options.rules = rules(&args.game, &args.start, edition);
    options.pace = match (&demo.timedemo, &demo.fastdemo) {
        (Some(_), _) => Pace::TicPerFrame,
        (None, Some(_)) => Pace::FlatOut,
        (None, None) => Pace::RealTime,
    };
    options.stop_after = demo.stop_after;
    options.record = demo.record.as_ref().or(demo.recordfromto.get(1)).cloned();
    (options.long_tics, options.short_tics) = (demo.longtics, demo.shorttics);
    options
}

/// Changes the preferences for this run only.
pub(crate) fn apply_flags(
    args: &PlayArgs,
    pace: Pace,
    preferences: &mut Preferences,
    shaders: &Shaders,
) -> Result<()> {
    args.window.apply(preferences);
    if pace != Pace::RealTime {
        preferences.vsync = false;
        preferences.frame_limit = 0;
        preferences.wipe = BuiltInWipe::None.name().to_owned();
    }
    args.picture.apply(preferences, shaders)
}

pub(crate) fn rules(game: &GameArgs, start: &StartArgs, edition: Edition) -> Rules {
    let mut rules = Rules::default();
    rules.complevel = flagged_complevel(game, edition);
    (rules.solo_net, rules.coop_spawns) = (game.solo_net, game.coop_spawns);
    rules.deathmatch = start
        .altdeath
        .then_some(Multiplayer::AltDeathmatch)
        .or(start.deathmatch.then_some(Multiplayer::Deathmatch));
    (rules.fast, rules.respawn, rules.no_monsters) = (start.fast, start.respawn, start.nomonsters);
    (rules.pistol_start, rules.turbo) = (start.pistolstart, start.turbo);
    rules.minutes = game.timer.map_or(0, u32::from);
    rules
}

pub(crate) fn flagged_complevel(args: &GameArgs, edition: Edition) -> Option<Complevel> {
    args.complevel?.complevel(edition)
}

fn start(args: &PlayArgs, files: &mut Files) -> Result<Start> {
    if let Some(demo) = files.demo.take() {
        return Ok(Start::Demo(Box::new(demo), args.demo.skip()));
    }
    ensure!(args.demo.skip().is_none(), "-skipsec needs a demo: name one with -playdemo");
    if let Some(name) = &args.start.loadgame {
        return Ok(Start::Save(name.clone()));
    }
    let skill = args.start.skill().map(|number| Skill::ALL[usize::from(number) - 1]);
    Ok(starting_map(args, files)?.map_or(Start::Title, |map| Start::Map(map, skill)))
}

/// The map that the command line starts on, or `None` for the title screen.
fn starting_map(args: &PlayArgs, files: &Files) -> Result<Option<MapId>> {
    let content = &files.content;
    let first = || {
        let map = files.first_map.unwrap_or_else(|| content.first_map());
        let source = if files.first_map.is_some() { "added files" } else { "game" };
        log::info!("map {}: it is the first of the {source}", content.map_lump(map));
        map
    };
    let picks_map = files.first_map.is_some() && (args.watch || !args.game.bare.is_empty());
    let map = match (args.start.warp, args.start.episode) {
        (Some(warp), _) => warp.map(content.edition().mode()).unwrap_or_else(first),
        (None, Some(episode)) => match content.episodes().get(usize::from(episode) - 1) {
            Some(listed) => listed.map,
            None => MapId::new(episode, 1),
        },
        (None, None) if args.is_chosen => return Ok(None),
        (None, None) if files.is_showcase() && files.first_map.is_none() => content.first_map(),
        (None, None) if picks_map || args.starts_a_map() => first(),
        (None, None) => return Ok(None),
    };
    ensure!(content.has_map(map), "the loaded files have no map {}", content.map_lump(map));
    Ok(Some(map))
}
