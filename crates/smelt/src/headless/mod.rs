//! The commands that need no display.

pub(crate) mod dedicated;
pub(crate) mod doctor;
pub(crate) mod frames;
pub(crate) mod inspect;
pub(crate) mod nodraw;
pub(crate) mod showcase;
pub(crate) mod trace;
pub(crate) mod verify;
pub(crate) mod video;

use std::time::Instant;

use anyhow::{Context, Result};
use smelt_app::{App, Options, Pace, Start};
use smelt_game::Demo;
use smelt_settings::HudStyle;

use crate::cli::{GameArgs, Hud, PictureArgs, StartArgs};
use crate::files::Files;
use crate::settings::SettingsPath;
use crate::{disk, options};

/// The files and the demo that the command line names.
fn load_demo(args: &GameArgs) -> Result<(Files, Demo)> {
    let mut files = Files::load(args, args.demo_name(), false)?;
    let demo = files.demo.take().context("this needs a demo: name one with -playdemo")?;
    Ok((files, demo))
}

/// That demo in an application that moves only when it is stepped. Of the player's settings, only those that are `kept`
/// and the parameters of shaders play a part.
fn demo_app(
    game: &GameArgs,
    picture: &PictureArgs,
    hud: Hud,
    settings: &SettingsPath,
    kept: &[&str],
) -> Result<App> {
    let mut preferences = settings.read_only(kept);
    preferences.hud = match hud {
        Hud::None => HudStyle::None,
        Hud::Classic => HudStyle::Classic,
        Hud::Compact => HudStyle::Compact,
    };
    preferences.messages = hud != Hud::None;
    preferences.announce_secrets = false;
    preferences.hundredths = hud == Hud::Compact;
    picture.apply(&mut preferences, &settings.shaders())?;

    let (mut files, demo) = load_demo(game)?;
    let mut options = Options::default();
    options.start = Start::Demo(Box::new(demo), None);
    options.rules = options::rules(game, &StartArgs::default(), files.content.edition());
    options::add_rivals(&mut files, &mut options)?;
    options.split = picture.split.map_or(1, usize::from);
    options.pace = Pace::Stepped;
    options.shaders = settings.folder().to_owned();
    App::new(files.content, options, preferences, disk::host(Instant::now()))
}

fn has_wipe_steps_left(app: &App) -> bool {
    app.wipe_step().is_some_and(|(step, steps)| step < steps)
}
