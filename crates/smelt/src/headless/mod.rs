//! The commands that need no display.

pub(crate) mod frames;
pub(crate) mod inspect;
pub(crate) mod nodraw;
pub(crate) mod trace;
pub(crate) mod video;

use anyhow::{Context, Result};
use smelt_game::Game;
use smelt_settings::{HudStyle, Settings};

use crate::cli::{GameArgs, Hud, PictureArgs, StartArgs};
use crate::files::Files;
use crate::rules;
use crate::stage::Stage;

/// The demo that the command line names, before its first tic.
fn demo_game(args: &GameArgs, start: &StartArgs) -> Result<Game> {
    let files = Files::load(args, args.playdemo.as_ref(), false)?;
    let demo = files.demo.context("this needs a demo: name one with -playdemo")?;
    let mut game = Game::new(files.content.clone());
    game.play_demo(&demo, &rules::demo_flags(args, start, &files.content))?;
    Ok(game)
}

/// The same, ready to draw. The player's settings play no part, so that pictures are the same for everyone.
fn demo_stage(args: &GameArgs, picture: &PictureArgs, hud: Hud) -> Result<Stage> {
    let defaults = Settings::default();
    let settings = Settings {
        hud: match hud {
            Hud::None => HudStyle::None,
            Hud::Classic => HudStyle::Classic,
            Hud::Compact => HudStyle::Compact,
        },
        messages: hud != Hud::None,
        announce_secrets: false,
        wipe: picture.wipe.unwrap_or(defaults.wipe),
        ..defaults
    };
    Ok(Stage::new(demo_game(args, &StartArgs::default())?, settings))
}
