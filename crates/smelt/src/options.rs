//! Says what the flags ask for in the application library's terms.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use smelt_app::{Options, Pace, Reports, Rules, SaveLocation, Shaders, Start};
use smelt_defs::{Edition, MapId};
use smelt_game::DemoFlags;
use smelt_launch::Places;
use smelt_settings::Preferences;
use smelt_sim::{Complevel, Multiplayer, PlayerId, Skill};
use smelt_wipe::BuiltInWipe;

use crate::cli::{GameArgs, Place, PlayArgs, StartArgs};
use crate::files::Files;
use crate::settings::SettingsPath;

/// Where other ports write the finished maps' figures.
pub(crate) const LEVELSTAT: &str = "levelstat.txt";
/// The same for a run's category.
const ANALYSIS: &str = "analysis.txt";

/// The options of play in a window. It takes the demo out of `files`.
pub(crate) fn of_play(args: &PlayArgs, files: &mut Files, settings: &SettingsPath) -> Result<Options> {
    let PlayArgs { game, demo, places, .. } = args;
    let mut options = of_demo_flags(args, files)?;
    options.start = start(args, files)?;
    follow_rival(args, files, &mut options);
    add_rivals(files, &mut options)?;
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
pub(crate) fn of_demo_flags(args: &PlayArgs, files: &Files) -> Result<Options> {
    let (demo, mut options) = (&args.demo, Options::default());
    options.rules = rules(&args.game, &args.start, files.content.edition());
    options.rules.stroller = args.runner.stroller;
    options.runner = args.runner.options();
    options.reports = reports(args, files)?;
    options.pace = match (&demo.timedemo, &demo.fastdemo) {
        (Some(_), _) => Pace::TicPerFrame,
        (None, Some(_)) => Pace::FlatOut,
        (None, None) => Pace::RealTime,
    };
    options.stop_after = demo.stop_after;
    options.record = demo.record.as_ref().or(demo.recordfromto.get(1)).cloned();
    (options.long_tics, options.short_tics) = (demo.longtics, demo.shorttics);
    Ok(options)
}

fn reports(args: &PlayArgs, files: &Files) -> Result<Reports> {
    let (runner, mut reports) = (&args.runner, Reports::default());
    let with_default_extension =
        |path: &PathBuf| if path.extension().is_some() { path.clone() } else { path.with_extension("gst") };
    reports.analysis = runner.analysis.then(|| ANALYSIS.into());
    reports.ghost = runner.export_ghost.as_ref().map(with_default_extension);
    if runner.export_text_file {
        let is_demo = |path: &&PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("lmp"));
        let demo = args.demo_name().or_else(|| args.game.bare.iter().find(is_demo));
        let demo = demo.context("-export_text_file needs a demo: name one with -playdemo")?;
        reports.text_file =
            Some(if is_demo(&demo) { demo.with_extension("txt") } else { demo.with_added_extension("txt") });
        reports.pwad = files.first_added_name();
    }
    Ok(reports)
}

/// Takes the demos to race out of `files`, and reads the ghosts.
pub(crate) fn add_rivals(files: &mut Files, options: &mut Options) -> Result<()> {
    (options.runner.races, options.runner.ghosts) = (std::mem::take(&mut files.races), files.ghosts()?);
    Ok(())
}

/// Starts a new game as the first rival's began, in whatever the flags leave open.
fn follow_rival(args: &PlayArgs, files: &Files, options: &mut Options) {
    let (Start::Map(map, skill), Some(rival)) = (&mut options.start, files.races.first()) else { return };
    let (rules, setup) = (&mut options.rules, rival.setup(&files.content, &DemoFlags::default()));
    if args.start.warp.is_none() && args.start.episode.is_none() {
        *map = setup.map;
    }
    skill.get_or_insert(setup.skill);
    rules.complevel.get_or_insert(setup.complevel);
    rules.fast |= setup.fast;
    rules.respawn |= setup.respawn;
    rules.no_monsters |= setup.no_monsters;
    rules.coop_spawns |= setup.coop_spawns;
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
    rules.quirks = game.quirks.flags();
    rules.console_player = game.consoleplayer.map(|number| PlayerId::ALL[usize::from(number)]);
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
        (None, None) if !files.races.is_empty() => content.first_map(),
        (None, None) if files.is_showcase() && files.first_map.is_none() => content.first_map(),
        (None, None) if picks_map || args.starts_a_map() => first(),
        (None, None) => return Ok(None),
    };
    ensure!(content.has_map(map), "the loaded files have no map {}", content.map_lump(map));
    Ok(Some(map))
}
