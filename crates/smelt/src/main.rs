//! The `smelt` program.
//!
//! [`cli`] reads the command line, [`files`] loads what it names, and [`options`] says the rest in the application
//! library's terms. The front ends drive that library: [`window`] in real time, and [`headless`] as fast as it can.

mod cli;
mod disk;
mod files;
mod headless;
mod interrupt;
mod options;
mod preview;
mod report;
mod settings;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::CommandFactory;
use smelt_render::{Gpu, GpuError};

use crate::cli::{Cli, Command, PlayArgs};

fn main() -> ExitCode {
    let started = Instant::now();
    report::install();
    match Cli::read(std::env::args_os().skip(1)).and_then(|cli| run(cli, started)) {
        Err(error) if !report::is_closed_pipe(&error) => {
            log::error!("{error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(cli: Cli, started: Instant) -> Result<()> {
    log::set_max_level(cli.game().verbosity());
    match cli.command {
        Some(Command::Video(args)) => headless::video::run(&args),
        Some(Command::Wipe(args)) => preview::run(&args),
        Some(Command::Inspect(args)) => headless::inspect::run(&args),
        Some(Command::Frames(args)) => headless::frames::run(&args),
        Some(Command::Trace(args)) => headless::trace::run(&args),
        Some(Command::Manual) => {
            // Section 6 is for games.
            Ok(clap_mangen::Man::new(Cli::command()).section("6").render(&mut io::stdout())?)
        }
        Some(Command::Completions { shell }) => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "smelt", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        None => play(cli.play, started),
    }
}

fn play(args: PlayArgs, started: Instant) -> Result<()> {
    if args.gpu_info {
        let adapters = Gpu::adapters();
        ensure!(!adapters.is_empty(), GpuError::NoAdapter);
        Ok(writeln!(io::stdout(), "{}", adapters.join("\n"))?)
    } else if let Some(video) = args.video() {
        headless::video::run(&video)
    } else if args.demo.nodraw {
        headless::nodraw::run(&args)
    } else {
        window::run(args, started)
    }
}
