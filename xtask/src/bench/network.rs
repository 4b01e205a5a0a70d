//! The delay from a key to the picture, alone and in a network game, and what rollback costs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::UdpSocket;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::display::VirtualDisplay;
use super::engine::{Bench, Engine, Game};
use super::process::Running;
use super::table::Table;
use super::{arena, freedoom};
use crate::needs;
use crate::shell::{Run, cargo, target_folder};

const SIZE: &str = "320x200";
const PRESSES: u32 = 20;
const CROWDS: [u32; 3] = [1_000, 10_000, 100_000];
const LINES: u32 = 1_500;

pub(super) fn delay_and_cost(bench: &Bench, _: &Game, table: &mut Table) -> Result<()> {
    cargo("build")
        .args(["--quiet", "--release", "--package", "smelt-net", "--features", "simulated", "--examples"])
        .run()?;
    let (settings, empty) = (bench.file("sixty.toml"), arena(bench, 0, LINES)?);
    fs::write(&settings, "frame_limit = 60\n")?;
    let play = |display: &VirtualDisplay, flags: &[&str]| {
        let mut command = bench.play(Engine::Smelt, display.view())?;
        command.args(freedoom()).args(["-file", &empty, "-config", &settings, "-nosound", "-warp", "1"]);
        Running::start(command.args(flags))
    };
    let display = VirtualDisplay::with_flags(SIZE, &["-fbdir", &bench.file("")])?;
    let alone = play(&display, &[])?;
    table.note("From a key to the picture alone, ms", mean_delay(bench, &display)?);
    drop(alone);

    let (hosts_display, port) =
        (VirtualDisplay::start(SIZE)?, UdpSocket::bind("127.0.0.1:0")?.local_addr()?.port().to_string());
    let host = play(&hosts_display, &["-server", "--listen", "127.0.0.1", "-port", &port, "-nodes", "2"])?;
    let mut relay = Running::start(example("relay").arg(&port).stdout(Stdio::piped()))?;
    let address = relay
        .0
        .stdout
        .take()
        .and_then(|out| BufReader::new(out).lines().next())
        .context("the relay did not start")??;
    let guest = play(&display, &["-connect", &address])?;
    table.note("The same as a guest, 150 ms away", mean_delay(bench, &display)?);
    drop((guest, host, relay));

    let iwad = needs::find_wad("freedoom2.wad").context("Freedoom is missing")?;
    for monsters in [None].into_iter().chain(CROWDS.map(Some)) {
        let map = monsters.map(|monsters| arena(bench, monsters, LINES)).transpose()?;
        let printed = example("rollback").arg(&iwad).args(map).printed()?;
        let name = monsters.map_or("Freedoom's MAP01".to_owned(), |monsters| format!("{monsters} monsters"));
        for (figure, what) in printed.split(' ').zip(["ms a tic", "99th percentile, ms", "tics shown ahead"])
        {
            table.note(&format!("{name}: {what}"), figure.parse()?);
        }
    }
    Ok(())
}

fn example(name: &str) -> Command {
    Command::new(target_folder().join("release/examples").join(name))
}

/// Walks forwards and back from a standstill, and times each press until the view has changed.
fn mean_delay(bench: &Bench, display: &VirtualDisplay) -> Result<f64> {
    // The view is the upper half of the X server's own copy of its screen, after a header.
    let view =
        || fs::read(bench.file("Xvfb_screen0")).map(|dump| dump[dump.len() / 4..dump.len() / 2].to_vec());
    sleep(Duration::from_secs(6));
    display.xdotool("search --name Smelt windowfocus --sync")?;
    let mut total = Duration::ZERO;
    for press in 0..PRESSES {
        // The odd milliseconds spread the presses over the tic.
        sleep(Duration::from_millis((2500 + 3 * press).into()));
        let (key, still) = (["w", "s"][press as usize % 2], view()?);
        display.xdotool(&format!("keydown {key}"))?;
        let pressed = Instant::now();
        while view()? == still {
            ensure!(pressed.elapsed() < Duration::from_secs(2), "the player does not move");
            sleep(Duration::from_micros(500));
        }
        total += pressed.elapsed();
        display.xdotool(&format!("keyup {key}"))?;
    }
    Ok((total / PRESSES).as_secs_f64() * 1000.0)
}
