//! Runs Smelt and dsda-doom in turns on the same demos, and prints the medians and their ratios.

mod display;
mod engine;
mod network;
mod process;
mod sound;
mod table;
mod video;
mod web;

use std::fs;

use anyhow::{Context, Result, bail, ensure};

use crate::{
    needs,
    shell::{Run, cargo},
};
use display::VirtualDisplay;
use engine::{Bench, Engine, Figures, Game, Renderer, View};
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
const SUITES: [(&str, Suite); 8] = [
    ("sim", simulation),
    ("draw", drawing),
    ("start", start),
    ("scale", scale),
    ("video", video::encoding),
    ("sound", sound::gaps),
    ("net", network::delay_and_cost),
    ("web", web::simulation),
];

/// The arguments are `[SUITE…] [--runs N] [--tics N] [--rival PROGRAM]… [FLAGS]`, where the flags name the files and the demo.
pub(crate) fn run(arguments: &[String]) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the benchmark runs on Linux only");
    let (mut suites, mut rivals, mut runs, mut tics) = (Vec::new(), Vec::new(), 3, None);
    let mut game = Game { files: Vec::new(), demo: "demo1".into() };
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        let mut value = || words.next().with_context(|| format!("{word} needs a value"));
        match (word.as_str(), SUITES.iter().find(|(name, _)| name == word)) {
            ("--runs", _) => runs = count(word, value()?)?,
            ("--tics", _) => tics = Some(count(word, value()?)?),
            ("--rival", _) => rivals.push(std::path::absolute(value()?)?),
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
    let bench = Bench::new(rivals)?;
    if let Some(tics) = tics {
        game = bench.shorten(&game, tics)?;
    }
    let names = Vec::from_iter(
        bench.rivals.iter().map(|path| path.file_name().unwrap_or_default().display().to_string()),
    );
    for (name, suite) in suites {
        let mut table = Table::new(names.clone());
        for _ in 0..runs {
            suite(&bench, &game, &mut table)?;
        }
        println!("{name}, median of {runs}\n\n{table}");
    }
    Ok(())
}

fn count(flag: &str, value: &str) -> Result<u32> {
    value.parse().ok().filter(|&count| count > 0).with_context(|| format!("{flag} needs a count"))
}

fn rates(runs: &[Figures]) -> Result<Vec<f64>> {
    runs.iter().map(Figures::frames_a_second).collect()
}

fn peaks(runs: &[Figures]) -> impl Iterator<Item = f64> {
    runs.iter().map(|run| run.peak_megabytes)
}

fn freedoom() -> Vec<String> {
    vec!["-iwad".into(), "freedoom2.wad".into()]
}

fn simulation(bench: &Bench, game: &Game, table: &mut Table) -> Result<()> {
    let ours = bench.time(Engine::Smelt, View::None, game, &[])?;
    let theirs = bench.time_rivals(Renderer::Software, View::None, game, &[])?;
    let tics = ours.tics()?;
    for run in &theirs {
        ensure!((tics - run.tics()?).abs() <= 2.0, "the engines played different numbers of tics");
    }
    table.compare(
        "Tics a second, whole process",
        Better::Higher,
        tics / ours.seconds,
        theirs.iter().map(|run| tics / run.seconds),
    );
    table.compare("Peak memory, MiB", Better::Lower, ours.peak_megabytes, peaks(&theirs));
    Ok(())
}

fn drawing(bench: &Bench, game: &Game, table: &mut Table) -> Result<()> {
    let (short, display) = (bench.shorten(game, DRAWN_TICS)?, VirtualDisplay::start(FULL_HD)?);
    let ours = bench.time(Engine::Smelt, display.view(), &short, &[])?;
    let opengl = rates(&bench.time_rivals(Renderer::OpenGl, display.view(), &short, &[])?)?;
    let software = rates(&bench.time_rivals(Renderer::Software, display.view(), &short, &[])?)?;
    let (rate, preparation) = (ours.frames_a_second()?, ours.after("Preparation:")?);
    table.compare("Frames a second at 1080p, against OpenGL", Better::Higher, rate, opengl);
    table.compare(
        "Preparation against a software frame, ms",
        Better::Lower,
        preparation,
        software.iter().map(|rate| 1000.0 / rate),
    );
    table.note("Frame, ms", 1000.0 / rate);
    table.note("99th percentile frame, ms", ours.after("99th percentile frame:")?);
    table.note("Uploaded, KiB a frame", ours.after("Uploaded:")? / 1024.0);
    note_device_time(table, "1080p", &ours);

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
    note_device_time(table, "4K", &ours);
    Ok(())
}

/// An adapter that has no timestamps gives no such rows.
fn note_device_time(table: &mut Table, size: &str, run: &Figures) {
    if let (Ok(mean), Ok(slow)) = (run.after("GPU:"), run.after("99th percentile view:")) {
        table.note(&format!("A view at {size} by the GPU's timestamps, ms"), mean);
        table.note(&format!("The 99th percentile of that at {size}, ms"), slow);
    }
}

fn start(bench: &Bench, game: &Game, table: &mut Table) -> Result<()> {
    let (short, display) = (bench.shorten(game, FIRST_DRAWN_TIC)?, VirtualDisplay::start(FULL_HD)?);
    let milliseconds = |run: &Figures| run.tics().map(|_| run.seconds * 1000.0);
    let ours = milliseconds(&bench.time(Engine::Smelt, display.view(), &short, &[])?)?;
    for (renderer, name) in [(Renderer::OpenGl, "OpenGL"), (Renderer::Software, "software")] {
        let runs = bench.time_rivals(renderer, display.view(), &short, &[])?;
        let theirs: Vec<_> = runs.iter().map(milliseconds).collect::<Result<_>>()?;
        table.compare(&format!("Start to first frames against {name}, ms"), Better::Lower, ours, theirs);
    }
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
        let theirs = bench.time_rivals(Renderer::Software, View::None, &game, &[])?;
        let arena = format!("{monsters} monsters, {lines} lines");
        let (tic, their_tics) =
            (1000.0 / ours.frames_a_second()?, rates(&theirs)?.into_iter().map(|rate| 1000.0 / rate));
        table.compare(&format!("{arena}: ms a tic"), Better::Lower, tic, their_tics);
        table.compare(&format!("{arena}: MiB"), Better::Lower, ours.peak_megabytes, peaks(&theirs));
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
