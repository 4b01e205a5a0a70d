//! Runs Smelt and dsda-doom in turns on the same demos, and prints the medians and their ratios.

mod display;
mod engine;
mod network;
mod process;
mod sound;
mod table;
mod web;

use std::fs;

use anyhow::{Context, Result, bail, ensure};

use crate::{
    needs,
    shell::{Run, cargo},
};
use display::VirtualDisplay;
use engine::{Bench, Engine, Game, View};
use table::{Better, Table};

pub(crate) use engine::dsda_doom;

const FULL_HD: &str = "1920x1080";
const ULTRA_HD: &str = "3840x2160";
const DRAWN_TICS: u32 = 500;
/// Enough for an average, where frames are slow and only their preparation is of interest.
const ULTRA_HD_TICS: u32 = 150;
/// dsda-doom does not draw a demo's first two tics.
const FIRST_DRAWN_TIC: u32 = 3;
/// Monsters, and lines. A usual map has 1,500 lines.
const ARENAS: [(u32, u32); 4] = [(1_000, 1_500), (10_000, 1_500), (100_000, 1_500), (1_000, 15_000)];
const ARENA_TICS: usize = 350;

type Suite = fn(&Bench, &Game, &mut Table) -> Result<()>;
const SUITES: [(&str, Suite); 7] = [
    ("sim", simulation),
    ("draw", drawing),
    ("start", start),
    ("scale", scale),
    ("sound", sound::gaps),
    ("net", network::delay_and_cost),
    ("web", web::simulation),
];

/// The arguments are `[SUITE…] [--runs N] [FLAGS]`, where the flags name the files and the demo.
pub(crate) fn run(arguments: &[String]) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the benchmark runs on Linux only");
    let (mut suites, mut runs) = (Vec::new(), 3);
    let mut game = Game { files: Vec::new(), demo: "demo1".into() };
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        let mut value = || words.next().with_context(|| format!("{word} needs a value"));
        match (word.as_str(), SUITES.iter().find(|(name, _)| name == word)) {
            ("--runs", _) => {
                runs = value()?.parse().ok().filter(|&runs| runs > 0).context("--runs needs a count")?
            }
            ("-playdemo" | "-timedemo", _) => game.demo = value()?.clone(),
            (_, Some(suite)) => suites.push(suite),
            _ if word.starts_with('-') || !game.files.is_empty() => game.files.push(word.clone()),
            _ => bail!("there is no suite `{word}`; there are {}", SUITES.map(|suite| suite.0).join(", ")),
        }
    }
    if suites.is_empty() {
        suites.extend(&SUITES);
    }
    if !game.files.iter().any(|flag| flag == "-iwad") {
        game.files.extend(freedoom());
    }

    needs::provide(needs::TO_BENCH)?;
    cargo("build").args(["--release", "--package", "smelt"]).run()?;
    let bench = Bench::new()?;
    for (name, suite) in suites {
        let mut table = Table::default();
        for _ in 0..runs {
            suite(&bench, &game, &mut table)?;
        }
        println!("{name}, median of {runs}\n\n{table}");
    }
    Ok(())
}

fn freedoom() -> Vec<String> {
    vec!["-iwad".into(), "freedoom2.wad".into()]
}

fn simulation(bench: &Bench, game: &Game, table: &mut Table) -> Result<()> {
    let ours = bench.time(Engine::Smelt, View::None, game, &[])?;
    let theirs = bench.time(Engine::DsdaSoftware, View::None, game, &[])?;
    let tics = ours.tics()?;
    ensure!((tics - theirs.tics()?).abs() <= 2.0, "the two engines played different numbers of tics");
    table.compare("Tics a second, whole process", Better::Higher, tics / ours.seconds, tics / theirs.seconds);
    table.compare("Peak memory, MiB", Better::Lower, ours.peak_megabytes, theirs.peak_megabytes);
    Ok(())
}

fn drawing(bench: &Bench, game: &Game, table: &mut Table) -> Result<()> {
    let (short, display) = (bench.shorten(game, DRAWN_TICS)?, VirtualDisplay::start(FULL_HD)?);
    let ours = bench.time(Engine::Smelt, display.view(), &short, &[])?;
    let opengl = bench.time(Engine::DsdaOpenGl, display.view(), &short, &[])?.frames_a_second()?;
    let software = bench.time(Engine::DsdaSoftware, display.view(), &short, &[])?.frames_a_second()?;
    let (rate, preparation) = (ours.frames_a_second()?, ours.after("Preparation:")?);
    table.compare("Frames a second at 1080p, against OpenGL", Better::Higher, rate, opengl);
    table.compare("Preparation against a software frame, ms", Better::Lower, preparation, 1000.0 / software);
    table.note("Frame, ms", 1000.0 / rate);
    table.note("99th percentile frame, ms", ours.after("99th percentile frame:")?);
    table.note("Uploaded, KiB a frame", ours.after("Uploaded:")? / 1024.0);

    let opening = bench.shorten(game, FIRST_DRAWN_TIC)?;
    // `random` is one of the others, and `none` has no steps.
    for wipe in bench.wipes()?.iter().filter(|&wipe| wipe != "random" && wipe != "none") {
        let ours = bench.time(Engine::Smelt, display.view(), &opening, &["--wipe", wipe])?;
        table.note(&format!("A step of `{wipe}`, ms"), ours.after("Wipe step:")?);
    }

    let (short, display) = (bench.shorten(game, ULTRA_HD_TICS)?, VirtualDisplay::start(ULTRA_HD)?);
    let ours = bench.time(Engine::Smelt, display.view(), &short, &[])?;
    table.note("Preparation at 4K, ms", ours.after("Preparation:")?);
    table.note("Uploaded at 4K, KiB a frame", ours.after("Uploaded:")? / 1024.0);
    Ok(())
}

fn start(bench: &Bench, game: &Game, table: &mut Table) -> Result<()> {
    let (short, display) = (bench.shorten(game, FIRST_DRAWN_TIC)?, VirtualDisplay::start(FULL_HD)?);
    let time = |engine| {
        bench
            .time(engine, display.view(), &short, &[])
            .and_then(|run| run.tics().map(|_| run.seconds * 1000.0))
    };
    let ours = time(Engine::Smelt)?;
    table.compare("Start to first frames against OpenGL, ms", Better::Lower, ours, time(Engine::DsdaOpenGl)?);
    table.compare("The same against software, ms", Better::Lower, ours, time(Engine::DsdaSoftware)?);
    Ok(())
}

/// Ten seconds in which the player wakes every monster of a made-up map.
fn scale(bench: &Bench, _: &Game, table: &mut Table) -> Result<()> {
    let demo = bench.file("arena.lmp");
    let (header, fire, end) = ([109, 2, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0], [0, 0, 0, 1], [0x80]);
    fs::write(&demo, [&header[..], &fire.repeat(ARENA_TICS), &end].concat())?;

    for (monsters, lines) in ARENAS {
        let map = arena(bench, monsters, lines)?;
        let game = Game { files: [freedoom(), vec!["-file".into(), map]].concat(), demo: demo.clone() };
        let ours = bench.time(Engine::Smelt, View::None, &game, &[])?;
        let theirs = bench.time(Engine::DsdaSoftware, View::None, &game, &[])?;
        let arena = format!("{monsters} monsters, {lines} lines");
        let tic = |run: &engine::Figures| run.frames_a_second().map(|rate| 1000.0 / rate);
        table.compare(&format!("{arena}: ms a tic"), Better::Lower, tic(&ours)?, tic(&theirs)?);
        table.compare(&format!("{arena}: MiB"), Better::Lower, ours.peak_megabytes, theirs.peak_megabytes);
    }
    Ok(())
}

/// The path of a PWAD with such a map.
fn arena(bench: &Bench, monsters: u32, lines: u32) -> Result<String> {
    let map = bench.file(&format!("arena-{monsters}-{lines}.wad"));
    if !fs::exists(&map)? {
        cargo("run")
            .args(["--quiet", "--release", "--package", "smelt-author", "--example", "arena", "--"])
            .args([monsters.to_string(), lines.to_string(), map.clone()])
            .run()?;
    }
    Ok(map)
}
