//! Sets up, plays, tests, measures and packages Smelt.

mod bench;
mod cross;
mod dist;
mod needs;
mod notices;
mod shell;
mod web;
mod wine;

use std::{env, process::ExitCode};

use anyhow::{Result, bail};

use shell::{Run, cargo};

const USAGE: &str = "\
usage: cargo xtask COMMAND

  play [FLAGS]      Install what is missing, build, and play Freedoom. FLAGS go to smelt.
  test [FILTER]     Install what is missing, and run the tests.
  pictures [FILTER] Run the tests, and keep their pictures as the expected ones.
  setup             Only install what the tests need.
  bench [SUITE…] [--runs N] [--tics N] [--rival PROGRAM]… [FLAGS]
                    Time Smelt against dsda-doom. The suites are sim, draw, start, scale, video, sound, net and web.
                    FLAGS name a game: -iwad, -file, -deh and -playdemo.
                    --tics cuts the demo short, and --rival adds another build of dsda-doom.
  dist [--target linux|windows|macos]
                    Build the packages for a system, or for this one, in target/dist.
  web [--build] [--port N] [--no-freedoom]
                    Build the page in target/web, and serve it on loopback unless --build is given.
  web --test [FILTER]
                    Lint and type-check the page's script, and test the page in Chromium.
  wine              Build the package for Windows, and test it under Wine.
  cross-check       Type-check and lint the program for Windows, macOS and the web.";

fn main() -> ExitCode {
    let arguments: Vec<String> =
        env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String]) -> Result<()> {
    let (command, rest) = arguments.split_first().map_or(("help", arguments), |(first, rest)| (first, rest));
    match command {
        "play" => play(rest),
        "test" => test(rest, false),
        "pictures" => test(rest, true),
        "bench" => bench::run(rest),
        "dist" => dist::run(rest),
        "web" => web::run(rest),
        "wine" => wine::run(),
        "cross-check" => cross::check(),
        "setup" => needs::provide(needs::TO_TEST),
        "help" | "--help" | "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("there is no command `{command}`\n\n{USAGE}"),
    }
}

fn play(flags: &[String]) -> Result<()> {
    needs::provide(needs::TO_PLAY)?;
    // Files or an IWAD among the flags choose the game themselves.
    let chooses_game = flags.iter().any(|flag| {
        matches!(flag.trim_start_matches('-'), "iwad" | "file" | "showcase")
            || std::path::Path::new(flag).is_file()
    });
    let game: &[&str] = if chooses_game { &[] } else { &["-iwad", "freedoom1.wad"] };
    cargo("run").args(["--release", "--package", "smelt", "--"]).args(flags).args(game).run()
}

fn test(filter: &[String], renew_pictures: bool) -> Result<()> {
    needs::provide(needs::TO_TEST)?;
    let mut tests = cargo("test");
    if renew_pictures {
        tests.env("SMELT_RENEW_PICTURES", "1");
    }
    tests.args(["--workspace", "--no-fail-fast"]).args(filter);
    if !needs::has_namespaces() {
        println!(
            "SKIPPED: the tests that need a network namespace, because `unshare --map-root-user --net` is not allowed here"
        );
        tests
            .args(["--"].iter().filter(|_| !filter.contains(&"--".into())))
            .args(["--skip", "in_a_namespace"]);
    }
    tests.run()
}
