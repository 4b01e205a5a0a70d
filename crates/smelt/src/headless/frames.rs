//! `smelt frames`: chosen tics of a demo, and its wipes, as PNG files.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use smelt_game::{Event, Game};
use smelt_render::{AdapterChoice, Gpu};
use smelt_sim::TicCommand;

use crate::cli::FramesArgs;
use crate::painter::{Painter, Viewpoint};
use crate::{disk, report};

pub(crate) fn run(args: &FramesArgs) -> Result<()> {
    let mut stage = super::demo_stage(&args.game, &args.picture, args.hud)?;
    let wanted: BTreeSet<u32> = args.tics.iter().copied().collect();
    let length = stage.game.demo_length().unwrap_or(0);
    let last = wanted.last().map_or(0, |&last| last.min(length));
    let wipes = if args.wipes { wipe_tics(stage.game.clone(), last)? } else { BTreeSet::new() };

    let mut painter = Painter::new(Gpu::headless(&args.picture.adapter(AdapterChoice::Software))?);
    let save = |painter: &Painter, name: String| disk::write_png(&args.out.join(name), &painter.read()?);
    for tic in 1..=last {
        stage.tick(TicCommand::default())?.iter().for_each(report::desync);
        if wipes.contains(&tic) {
            painter.keep_for_wipe();
        }
        if wanted.contains(&tic) || wipes.contains(&tic) || wipes.contains(&(tic + 1)) {
            painter.paint(&mut stage, [args.size.width, args.size.height], &Viewpoint::default());
        }
        if wanted.contains(&tic) {
            save(&painter, format!("tic-{tic:06}.png"))?;
        }
        if wipes.contains(&tic) {
            let wipe = stage.wipe();
            for step in 1..=wipe.steps() {
                painter.draw_wipe(&wipe, step as f32);
                save(&painter, format!("tic-{tic:06}-wipe-{step:02}.png"))?;
            }
        }
    }
    ensure!(wanted.last() == Some(&last), "--tics: the demo ends at tic {length}");
    Ok(())
}

/// The first tic of each new screen. Knowing them ahead spares drawing every tic in case a wipe follows it.
fn wipe_tics(mut game: Game, last: u32) -> Result<BTreeSet<u32>> {
    let mut tics = BTreeSet::new();
    for tic in 1..=last {
        game.tick(TicCommand::default())?;
        tics.extend(game.take_events().filter(|event| matches!(event, Event::Wipe)).map(|_| tic));
    }
    Ok(tics)
}
