//! Measures a save's size, and the processor time that saving and loading take. It needs Linux's `/proc`.
//!
//!     cargo run --release -p smelt-game --example save_cost -- MAP01 350 freedoom2.wad [mod.wad...]

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use smelt_game::{Content, Game, LoadOptions, SaveNotes, Setup};
use smelt_sim::{Buttons, Complevel, Skill, TicCommand};
use smelt_wad::{Archive, Resources};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [map, tics, wads @ ..] = &arguments[..] else {
        return Err("give a map, tics to play, and WADs".into());
    };
    let archives = wads.iter().map(|path| Ok(Archive::read(path)?)).collect::<Result<_>>()?;
    let content = Arc::new(Content::load(Resources::new(archives), LoadOptions::default())?);
    let map = content.map_named(map).ok_or("there is no such map")?;

    let mut game = Game::new(Arc::clone(&content));
    game.start(Setup::new(&content, map, Skill::Hard, Complevel::MBF21))?;
    "iddqd".chars().for_each(|letter| game.type_char(letter));
    for _ in 0..tics.parse()? {
        game.tick(TicCommand { buttons: Buttons::ATTACK, ..TicCommand::default() })?;
    }

    let save = game.save(SaveNotes::default()).ok_or("there is no game")?;
    let saving = mean_time(|| assert!(game.save(SaveNotes::default()).is_some()))?;
    let loading = mean_time(|| assert!(game.load(&save).is_ok()))?;
    println!("{} bytes, saved in {saving:.2?}, loaded in {loading:.2?}", save.len());
    Ok(())
}

fn mean_time(mut work: impl FnMut()) -> Result<Duration> {
    let (start, mut runs) = (processor_time()?, 0);
    while processor_time()? - start < Duration::from_secs(1) {
        work();
        runs += 1;
    }
    Ok((processor_time()? - start) / runs)
}

fn processor_time() -> Result<Duration> {
    let figures = fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(Duration::from_nanos(figures.split(' ').next().unwrap_or_default().parse()?))
}
