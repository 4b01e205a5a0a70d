//! Plays a demo with no GPU, window or sound, and prints a line for each tic as `smelt trace` does.
//!
//!     cargo run -p smelt-game --example trace -- -iwad freedoom2.wad [-file F...] [-deh F...] -playdemo F

use std::collections::HashMap;
use std::error::Error;
use std::io::{BufWriter, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, fs, io};

use smelt_game::{Content, Demo, DemoFlags, Game, LoadOptions, Patch};
use smelt_sim::{Complevel, TicCommand};
use smelt_wad::{Archive, Resources};

fn main() -> ExitCode {
    match trace(&Flags::of(env::args())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn trace(flags: &Flags) -> Result<(), Box<dyn Error>> {
    let wads =
        flags.values("iwad").chain(flags.values("file")).map(Archive::open).collect::<Result<_, _>>()?;
    let patches = flags.values("deh").map(|name| Ok(Patch { name: name.clone(), bytes: fs::read(name)? }));
    let options = LoadOptions { patches: patches.collect::<io::Result<_>>()?, ..LoadOptions::default() };
    let content = Content::load(Resources::new(wads), options)?;

    let name = flags.values("playdemo").next().ok_or("-playdemo is missing")?;
    let demo = Demo::parse(name, &fs::read(name)?)?;
    let complevel = flags.number("complevel").and_then(Complevel::new);
    let mut game = Game::new(Arc::new(content));
    game.play_demo(&demo, &DemoFlags { complevel, ..DemoFlags::default() })?;

    let mut out = BufWriter::new(io::stdout().lock());
    if let Some(tic) = flags.number("dump") {
        game.seek(tic)?;
        write!(out, "{}", game.dump())?;
    } else {
        while !game.is_demo_over() {
            game.tick(TicCommand::default())?;
            game.take_events().for_each(drop);
            writeln!(out, "{}", game.trace_line())?;
        }
    }
    Ok(out.flush()?)
}

/// The words that follow each flag.
struct Flags(HashMap<String, Vec<String>>);

impl Flags {
    fn of(words: impl Iterator<Item = String>) -> Self {
        let (mut flags, mut flag) = (HashMap::<_, Vec<_>>::new(), String::new());
        for word in words {
            if word.starts_with('-') {
                flag = word.trim_start_matches('-').into();
            } else {
                flags.entry(flag.clone()).or_default().push(word);
            }
        }
        Self(flags)
    }

    fn values(&self, flag: &str) -> impl Iterator<Item = &String> {
        self.0.get(flag).into_iter().flatten()
    }

    fn number<T: std::str::FromStr>(&self, flag: &str) -> Option<T> {
        self.values(flag).next()?.parse().ok()
    }
}
