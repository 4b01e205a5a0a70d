//! `smelt trace`: a line of hashes for each tic of a demo.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, bail};
use smelt_app::warn_of_desync;
use smelt_sim::TicCommand;

use crate::cli::{StartArgs, TraceArgs};
use crate::options;

pub(crate) fn run(args: &TraceArgs) -> Result<()> {
    let (files, demo) = super::load_demo(&args.game)?;
    let rules = options::rules(&args.game, &StartArgs::default(), files.content.edition());
    let mut game = rules.game(files.content);
    rules.play_demo(&mut game, &demo)?;
    let mut out = BufWriter::new(io::stdout().lock());
    while !game.is_demo_over() {
        game.tick(TicCommand::default())?;
        game.take_events().for_each(|event| warn_of_desync(&event));
        match args.dump {
            None => writeln!(out, "{}", game.trace_line())?,
            Some(tic) if tic == game.tic() => {
                out.write_all(game.dump().as_bytes())?;
                return Ok(out.flush()?);
            }
            Some(_) => {}
        }
    }
    if let Some(tic) = args.dump {
        bail!("--dump {tic}: the demo has tics 1 to {}", game.tic());
    }
    Ok(out.flush()?)
}
