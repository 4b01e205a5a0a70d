//! `smelt frames`: chosen tics of a demo, and its wipes, as PNG files.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use smelt_app::{Painter, encode_png};
use smelt_game::{Event, Game};
use smelt_render::{AdapterChoice, Gpu};
use smelt_sim::TicCommand;
use smelt_units::Fixed;

use crate::cli::FramesArgs;
use crate::disk;
use crate::settings::SettingsPath;

pub(crate) fn run(args: &FramesArgs) -> Result<()> {
    let settings = SettingsPath::new(args.config.as_ref());
    let mut app = super::demo_app(&args.game, &args.picture, args.hud, &settings, &[])?;
    let wanted: BTreeSet<u32> = args.tics.iter().copied().collect();
    let length = app.game().demo_length().unwrap_or(0);
    let last = wanted.last().map_or(0, |&last| last.min(length));
    let before_wipes =
        if args.wipes { last_tics_of_screens(app.game().clone(), last)? } else { BTreeSet::new() };

    let mut painter = Painter::new(Gpu::headless(&args.picture.shading.adapter(AdapterChoice::Software))?);
    while app.game().tic() < last || super::has_wipe_steps_left(&app) {
        app.step()?;
        let tic = app.game().tic();
        let step = app.wipe_step().filter(|_| args.wipes).map(|(step, _)| step);
        let is_still =
            !super::has_wipe_steps_left(&app) && (wanted.contains(&tic) || before_wipes.contains(&tic));
        if step.is_some() || is_still {
            app.draw(&mut painter, [args.size.width, args.size.height], Fixed::ONE)?;
        }
        let names = [
            step.map(|step| format!("tic-{tic:06}-wipe-{step:02}.png")),
            (is_still && wanted.contains(&tic)).then(|| format!("tic-{tic:06}.png")),
        ];
        for name in names.into_iter().flatten() {
            disk::write(&args.out.join(name), &encode_png(&painter.frame().read(painter.gpu())?)?)?;
        }
    }
    ensure!(wanted.last() == Some(&last), "--tics: the demo ends at tic {length}");
    Ok(())
}

/// The tics that a wipe starts from. Knowing them ahead spares drawing every tic in case a wipe follows it.
fn last_tics_of_screens(mut game: Game, last: u32) -> Result<BTreeSet<u32>> {
    let mut tics = BTreeSet::new();
    for tic in 0..last {
        game.tick(TicCommand::default())?;
        tics.extend(game.take_events().filter(|event| matches!(event, Event::Wipe)).map(|_| tic));
    }
    Ok(tics)
}
