//! `-nodraw`: a demo run for its figures alone, with no window, GPU or sound.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use smelt_game::Event;
use smelt_sim::TicCommand;

use crate::cli::PlayArgs;
use crate::disk::{self, DemoFile};
use crate::report;
use crate::timing::Timings;

pub(crate) fn run(args: &PlayArgs) -> Result<()> {
    let mut game = super::demo_game(&args.demo_game(), &args.start)?;
    let copy_name = args.demo.recordfromto.get(1);
    if copy_name.is_some() {
        game.record(args.demo.turning())?;
    }

    let start = Instant::now();
    let last = game.demo_length().unwrap_or(0).min(args.demo.stop_after.unwrap_or(u32::MAX));
    for _ in 0..last {
        game.tick(TicCommand::default())?;
        let mut finished_level = false;
        for event in game.take_events() {
            report::desync(&event);
            finished_level |= matches!(event, Event::LevelFinished);
        }
        if finished_level && args.demo.levelstat {
            disk::write_levelstat(&game)?;
        }
    }
    let timings = Timings::of_simulation(last, start.elapsed());

    if let (Some(name), Some(demo)) = (copy_name, game.recording()) {
        DemoFile::create(name, &demo)?;
    }
    Ok(write!(io::stdout(), "{timings}")?)
}
