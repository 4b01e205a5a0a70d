//! The `smelt` program.
//!
//! [`cli`] reads the command line, [`files`] loads what it names, and [`options`] says the rest in the application
//! library's terms. The front ends drive that library: [`window`] in real time, and [`headless`] as fast as it can.

mod cli;
mod disk;
mod files;
mod frame_thread;
mod headless;
mod hosts_files;
mod interrupt;
mod library;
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
use crate::window::WindowSystem;

fn main() -> ExitCode {
    let started = Instant::now();
    report::install();
    let (words, mut windows) = (std::env::args_os().skip(1).collect::<Vec<_>>(), WindowSystem::default());
    let cli = Cli::read(words.iter().cloned());
    let may_show_error = cli.as_ref().map_or_else(|_| !Cli::names_a_command(&words), Cli::may_show_error);
    match cli.and_then(|cli| run(cli, &mut windows, started)) {
        Err(error) if !report::is_closed_pipe(&error) => {
            log::error!("{error:#}");
            if may_show_error && report::is_unread() {
                window::error::show(&mut windows, &error, &report::take_warnings());
            }
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(cli: Cli, windows: &mut WindowSystem, started: Instant) -> Result<()> {
    log::set_max_level(cli.game().verbosity());
    cli.notes.iter().for_each(|note| log::info!("{note}"));
    match cli.command {
        Some(Command::Video(args)) => headless::video::run(&args),
        Some(Command::Wipe(args)) => preview::run(&args, windows),
        Some(Command::Inspect(args)) => headless::inspect::run(&args),
        Some(Command::Frames(args)) => headless::frames::run(&args),
        Some(Command::Trace(args)) => headless::trace::run(&args),
        Some(Command::Verify(args)) => headless::verify::run(&args),
        Some(Command::Doctor(args)) => headless::doctor::run(&args),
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
        None => play(cli.play, windows, started),
    }
}

fn play(args: PlayArgs, windows: &mut WindowSystem, started: Instant) -> Result<()> {
    if args.gpu_info {
        let adapters = Gpu::adapters();
        ensure!(!adapters.is_empty(), GpuError::NoAdapter);
        Ok(writeln!(io::stdout(), "{}", adapters.join("\n"))?)
    } else if args.network.dedicated {
        headless::dedicated::run(&args.network)
    } else if let Some(video) = args.video() {
        headless::video::run(&video)
    } else if args.demo.nodraw {
        headless::nodraw::run(&args)
    } else {
        window::run(args, windows, started)
    }
}
