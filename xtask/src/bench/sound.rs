//! Counts the gaps in a steady tone, as a sound server of the benchmark's own hears it from a busy machine.

use std::{
    fs,
    io::{BufReader, Read},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

use super::{
    FULL_HD,
    display::VirtualDisplay,
    engine::{Bench, Engine, Game, Renderer},
    process::Running,
    table::Table,
};
use crate::needs;

const RATE: usize = 48_000;
const HEARD_SECONDS: usize = 25;
/// The tone is never this quiet for a whole millisecond.
const SILENCE: u16 = 4;
/// Programs that do nothing but take the processor, for each core.
const HOGS_PER_CORE: usize = 2;
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) fn gaps(bench: &Bench, game: &Game, table: &mut Table) -> Result<()> {
    needs::provide(needs::TO_BENCH_SOUND)?;
    let (display, tone) = (VirtualDisplay::start(FULL_HD)?, bench.file("tone.wad"));
    fs::write(&tone, tone_wad())?;
    for (engine, name) in
        [(Engine::Smelt, "Smelt"), (Engine::Dsda(&bench.rivals[0], Renderer::OpenGl), "dsda-doom")]
    {
        let server = start_server(bench)?;
        let mut command = bench.play(engine, display.view())?;
        command.args(&game.files).args(["-file", &tone, "-warp", "1", "-nomonsters"]).stdout(Stdio::null());
        let _game = Running::start(command.env("SDL_AUDIODRIVER", "pulseaudio"))?;
        let mut ear = Ear::open(bench)?;
        ear.wait_for_tone()?;

        let hog = |_| Running::start(Command::new("sh").args(["-c", "while :; do :; done"]));
        let count = HOGS_PER_CORE * thread::available_parallelism()?.get();
        let hogs: Vec<_> = (0..count).map(hog).collect::<Result<_>>()?;
        let heard: Vec<_> = (0..HEARD_SECONDS * 1000).map(|_| ear.hears_tone()).collect::<Result<_>>()?;
        let gaps = heard.windows(2).filter(|pair| pair == &[true, false]).count();
        table.note(&format!("Gaps in {HEARD_SECONDS} seconds, {name}"), gaps as f64);
        table.note(
            &format!("Silence in them, ms, {name}"),
            heard.iter().filter(|&&heard| !heard).count() as f64,
        );
        drop(hogs);

        // dsda-doom stays silent.
        if matches!(engine, Engine::Smelt) {
            drop((ear, server));
            thread::sleep(Duration::from_secs(1));
            let (_server, start) = (start_server(bench)?, Instant::now());
            Ear::open(bench)?.wait_for_tone()?;
            table
                .note("From the server's return to sound, ms, Smelt", start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    Ok(())
}

/// Returns when the server answers. It listens on a socket in the benchmark's folder only.
fn start_server(bench: &Bench) -> Result<Running> {
    let mut command = bench.at_home("pulseaudio");
    command.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]);
    // Without rewinds the sink mixes only a little ahead, as a card does, and its monitor hears each gap.
    command.args([
        "--load",
        &format!("module-null-sink rate={RATE} norewinds=1"),
        "--load",
        "module-native-protocol-unix",
    ]);
    let (server, start) = (Running::start(&mut command)?, Instant::now());
    while !bench.at_home("pactl").arg("info").output()?.status.success() {
        ensure!(start.elapsed() < PATIENCE, "PulseAudio did not start");
        thread::sleep(Duration::from_millis(20));
    }
    Ok(server)
}

/// Hears what the server plays.
struct Ear {
    samples: BufReader<std::process::ChildStdout>,
    _recorder: Running,
}

impl Ear {
    fn open(bench: &Bench) -> Result<Self> {
        let mut command = bench.at_home("parec");
        command.args(["--device=null.monitor", "--format=s16le", "--channels=1", "--latency-msec=50"]);
        let mut recorder = Running::start(command.arg(format!("--rate={RATE}")).stdout(Stdio::piped()))?;
        Ok(Self {
            samples: BufReader::new(recorder.0.stdout.take().context("parec has no output")?),
            _recorder: recorder,
        })
    }

    /// Listens for a millisecond.
    fn hears_tone(&mut self) -> Result<bool> {
        let mut bytes = [0; 2 * RATE / 1000];
        self.samples.read_exact(&mut bytes).context("the recording stopped")?;
        Ok(bytes.as_chunks().0.iter().any(|&sample| i16::from_le_bytes(sample).unsigned_abs() > SILENCE))
    }

    fn wait_for_tone(&mut self) -> Result<()> {
        let start = Instant::now();
        while !self.hears_tone()? {
            ensure!(start.elapsed() < PATIENCE, "the tone never came");
        }
        Ok(())
    }
}

/// A PWAD whose song for the first map is a tone of 1,000 Hz that outlasts the measuring.
fn tone_wad() -> Vec<u8> {
    let wave =
        (0..RATE / 1000).map(|step| (std::f32::consts::TAU * step as f32 * 1000.0 / RATE as f32).sin());
    let cycle: Vec<u8> = wave.flat_map(|level| ((level * 16_000.0) as i16).to_le_bytes()).collect();
    let samples = cycle.repeat(4 * HEARD_SECONDS * 1000);
    let number = |value: usize| (value as u32).to_le_bytes();
    let format = [&b"\x01\0\x01\0"[..], &number(RATE), &number(2 * RATE), b"\x02\0\x10\0"].concat();
    let chunks =
        [&b"WAVEfmt "[..], &number(format.len()), &format, b"data", &number(samples.len()), &samples]
            .concat();
    let song = [&b"RIFF"[..], &number(chunks.len()), &chunks].concat();
    let entry = |name: &[u8; 8]| [&number(12)[..], &number(song.len()), name].concat();
    [&b"PWAD"[..], &number(2), &number(12 + song.len()), &song, &entry(b"D_RUNNIN"), &entry(b"D_E1M1\0\0")]
        .concat()
}
