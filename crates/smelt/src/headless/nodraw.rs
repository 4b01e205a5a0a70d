//! `-nodraw`: a demo run for its figures alone, with no window, GPU or sound.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use smelt_app::{Timings, store_demo, warn_of_desync};
use smelt_game::Event;
use smelt_sim::TicCommand;

use crate::cli::PlayArgs;
use crate::disk::{self, Disk};
use crate::options::{self, LEVELSTAT};
use crate::settings::SettingsPath;

pub(crate) fn run(args: &PlayArgs) -> Result<()> {
    let (files, demo) = super::load_demo(&args.demo_game())?;
    let options = options::of_demo_flags(args, &files)?;
    let mut game = options.rules.game(files.content);
    options.reports.prepare(&mut game);
    options.rules.play_demo(&mut game, &demo)?;
    if options.record.is_some() {
        game.record(options.recorded_turning())?;
    }

    let start = Instant::now();
    let last = game.demo_length().unwrap_or(0).min(options.stop_after.unwrap_or(u32::MAX));
    for _ in 0..last {
        game.tick(TicCommand::default())?;
        let mut finished_level = game.is_demo_over();
        for event in game.take_events() {
            warn_of_desync(&event);
            finished_level |= matches!(event, Event::LevelFinished);
        }
        if finished_level
            && args.demo.levelstat
            && let table = game.levelstat()
            && !table.is_empty()
        {
            disk::write(LEVELSTAT.as_ref(), table.as_bytes())?;
        }
    }
    let timings = Timings::of_simulation(last, start.elapsed());

    let author = SettingsPath::new(args.places.config.as_ref()).read_only(&["player_name"]).player_name;
    options.reports.write(&Disk, &game, &author)?;
    if let (Some(name), Some(demo)) = (&options.record, game.recording()) {
        store_demo(&Disk, name, &demo)?;
    }
    Ok(write!(io::stdout(), "{timings}")?)
}
