//! Settles where a game starts and by which rules, from the flags, the files and the settings.

use anyhow::{Result, ensure};
use smelt_defs::{Edition, Engine, GameMode, MapId};
use smelt_game::{Content, DemoFlags, Setup};
use smelt_settings::{CeilingSpecials, DefaultComplevel, Settings};
use smelt_sim::{Complevel, Multiplayer, Skill};

use crate::cli::{ComplevelFlag, GameArgs, PlayArgs, StartArgs, Warp};
use crate::files::Files;

pub(crate) fn flagged_complevel(args: &GameArgs, edition: Edition) -> Option<Complevel> {
    match args.complevel? {
        ComplevelFlag::Default => None,
        ComplevelFlag::Vanilla => Some(Complevel::of(Engine::Doom, edition)),
        ComplevelFlag::Level(level) => Some(level),
    }
}

/// The complevel of a new game, and why it is that.
pub(crate) fn complevel(args: &GameArgs, content: &Content, settings: &Settings) -> (Complevel, String) {
    let preferred = match settings.default_complevel {
        DefaultComplevel::Auto => None,
        DefaultComplevel::Vanilla => Some(Complevel::of(Engine::Doom, content.edition())),
        DefaultComplevel::Boom => Some(Complevel::BOOM),
        DefaultComplevel::Mbf => Some(Complevel::MBF),
        DefaultComplevel::Mbf21 => Some(Complevel::MBF21),
    };
    match (flagged_complevel(args, content.edition()), preferred) {
        (Some(level), _) => (level, "-complevel asks for it".to_owned()),
        (None, Some(level)) if content.declared_complevel().is_none() => {
            (level, "the settings ask for it".to_owned())
        }
        (None, _) => {
            let needed = content.needed_complevel();
            (needed.complevel, needed.reason)
        }
    }
}

pub(crate) fn demo_flags(game: &GameArgs, start: &StartArgs, content: &Content) -> DemoFlags {
    DemoFlags {
        complevel: flagged_complevel(game, content.edition()),
        solo_net: game.solo_net,
        coop_spawns: game.coop_spawns,
        fast: start.fast,
        respawn: start.respawn,
        no_monsters: start.nomonsters,
    }
}

pub(crate) fn skill(start: &StartArgs, settings: &Settings) -> Skill {
    let number = start.skill().map_or(settings.default_skill as usize, usize::from);
    Skill::ALL[number.clamp(1, Skill::ALL.len()) - 1]
}

/// Adds the flags' and the settings' rules to a new game.
pub(crate) fn adjust(mut setup: Setup, args: &PlayArgs, settings: &Settings) -> Setup {
    let PlayArgs { game, start, .. } = args;
    setup.options.intended_ceiling_specials = settings.ceiling_specials == CeilingSpecials::Intended;
    let modes = [
        (start.altdeath, Multiplayer::AltDeathmatch),
        (start.deathmatch, Multiplayer::Deathmatch),
        (game.solo_net, Multiplayer::Coop),
    ];
    Setup {
        multiplayer: modes.into_iter().find(|&(asked, _)| asked).map_or(Multiplayer::Off, |(_, mode)| mode),
        fast: start.fast,
        respawn: start.respawn,
        no_monsters: start.nomonsters,
        coop_spawns: game.coop_spawns,
        pistol_start: start.pistolstart,
        seed: rand::random(),
        ..setup
    }
}

/// The map that the command line starts on, or `None` for the title screen.
pub(crate) fn starting_map(args: &PlayArgs, files: &Files) -> Result<Option<MapId>> {
    let content = &files.content;
    let first = || {
        let map = files.first_map.unwrap_or_else(|| content.first_map());
        let source = if files.first_map.is_some() { "added files" } else { "game" };
        log::info!("map {}: it is the first of the {source}", content.map_lump(map));
        map
    };
    let picks_map = files.first_map.is_some() && (args.watch || !args.game.bare.is_empty());
    let map = match (args.start.warp, args.start.episode) {
        (Some(warp), _) => warp_target(warp, content.edition().mode()).unwrap_or_else(first),
        (None, Some(episode)) => match content.episodes().get(usize::from(episode) - 1) {
            Some(listed) => listed.map,
            None => MapId::new(episode, 1),
        },
        (None, None) if files.is_showcase() && files.first_map.is_none() => content.first_map(),
        (None, None) if picks_map || args.start.skill().is_some() || args.demo.record.is_some() => first(),
        (None, None) => return Ok(None),
    };
    ensure!(content.has_map(map), "the loaded files have no map {}", content.map_lump(map));
    Ok(Some(map))
}

/// The map that `-warp`'s numbers mean in this kind of game.
fn warp_target(warp: Warp, mode: GameMode) -> Option<MapId> {
    match (warp, mode) {
        (Warp::First, _) => None,
        (Warp::One(map) | Warp::Two(1, map), GameMode::Commercial) => Some(MapId::new(1, map)),
        (Warp::Two(map, _), GameMode::Commercial) => Some(MapId::new(1, map)),
        (Warp::One(episode), _) => Some(MapId::new(episode, 1)),
        (Warp::Two(episode, map), _) => Some(MapId::new(episode, map)),
    }
}
