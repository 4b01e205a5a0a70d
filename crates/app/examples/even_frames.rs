//! Measures the most that an autosave, a keyframe, a change of song and the first sight of pictures add to a frame.
//!
//!     cargo run --release -p smelt-app --example even_frames -- MAP01 freedoom2.wad [mod.wad...]
//!
//! The same six seconds are played with and without each, at 144 frames a second by a clock of our own, and every
//! frame is compared with its twin. A frame's time is the processor time of the game's thread, which needs Linux's
//! `/proc`.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io, thread};

use anyhow::{Context, Result};
use smelt_app::{App, Host, Options, Painter, SaveLocation, Speakers, Start, Storage};
use smelt_audio::Mixer;
use smelt_defs::MapId;
use smelt_game::{Content, LoadOptions};
use smelt_render::{AdapterChoice, Gpu};
use smelt_settings::{Input, Preferences, write_atomically};
use smelt_sim::Skill;
use smelt_wad::{Archive, Resources};

const FRAMES_A_SECOND: u32 = 144;
const FRAMES: u32 = 6 * FRAMES_A_SECOND;
/// These load the level's first view and find the saves, which a wipe would hide.
const OPENING_FRAMES: usize = 10;
/// Each frame counts with the least of this many times, which leaves out what else the machine does.
const RUNS: usize = 3;
/// A small frame keeps a software adapter from competing with the game for the processor.
const SIZE: [u32; 2] = [160, 120];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Extra {
    Nothing,
    Autosave,
    Keyframe,
    Song,
    FirstSight,
}

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let (map, wads) = arguments.split_first().context("give a map, and WADs")?;
    let archives = wads.iter().map(|path| Ok(Archive::read(path)?)).collect::<Result<_>>()?;
    let content = Arc::new(Content::load(Resources::new(archives), LoadOptions::default())?);
    let map = content.map_named(map).context("there is no such map")?;
    let gpu = Gpu::headless(&AdapterChoice::Fastest)?;
    let mut practised = Painter::new(gpu.clone());

    let extras = [Extra::Nothing, Extra::Autosave, Extra::Keyframe, Extra::Song, Extra::FirstSight];
    let mut least = extras.map(|_| vec![Duration::MAX; FRAMES as usize - OPENING_FRAMES]);
    for _ in 0..RUNS {
        for (extra, least) in extras.into_iter().zip(&mut least) {
            let painter =
                if extra == Extra::FirstSight { &mut Painter::new(gpu.clone()) } else { &mut practised };
            let times = play(&content, map, extra, painter)?;
            least
                .iter_mut()
                .zip(&times[OPENING_FRAMES..])
                .for_each(|(least, &time)| *least = time.min(*least));
        }
    }
    let [plain, others @ ..] = &least;
    println!("The slowest frame takes {:.2?}", plain.iter().max().copied().unwrap_or_default());
    for (extra, times) in extras[1..].iter().zip(others) {
        let added = times.iter().zip(plain).map(|(time, plain)| time.saturating_sub(*plain));
        println!("{extra:?} adds at most {:.2?}", added.max().unwrap_or_default());
    }
    Ok(())
}

/// The time of each frame, while a player who cannot be hurt or stopped runs in a wide circle and fires.
fn play(content: &Arc<Content>, map: MapId, extra: Extra, painter: &mut Painter) -> Result<Vec<Duration>> {
    let (folder, now) = (tempfile::tempdir()?, Rc::new(Cell::new(Duration::ZERO)));
    let mut options = Options::default();
    options.start = Start::Map(map, Some(Skill::Hard));
    options.saves = SaveLocation::Exactly(folder.path().to_owned());
    let mut preferences = Preferences::default();
    preferences.wipe = "none".to_owned();
    if extra != Extra::Keyframe {
        preferences.rewind_megabytes = 0;
    }
    let clock = Rc::clone(&now);
    let host = Host::new(move || clock.get(), Arc::new(Disk)).with_threads();
    let mut app = App::new(Arc::clone(content), options, preferences, host)?;
    let (mixer, _output) = Mixer::offline();
    app.connect(Speakers::new(mixer));

    let mut times = Vec::new();
    for frame in 1..=FRAMES {
        now.set(Duration::from_secs(frame.into()) / FRAMES_A_SECOND);
        if frame == OPENING_FRAMES as u32 / 2 {
            "iddqdidclip".chars().for_each(|letter| app.type_char(letter));
            [Input::KeyW, Input::MouseLeft].into_iter().for_each(|input| app.press(input));
        }
        app.move_mouse((2.0, 0.0));
        let start = processor_time()?;
        match extra {
            _ if !frame.is_multiple_of(2 * FRAMES_A_SECOND) => {}
            Extra::Autosave => app.save_progress(painter),
            Extra::Song => format!("idmus1{}", frame % 7).chars().for_each(|letter| app.type_char(letter)),
            _ => {}
        }
        app.frame(painter, SIZE, |_, _| Ok(()))?;
        times.push(processor_time()? - start);
        painter.gpu().wait_until_idle()?;
    }
    app.close()?;
    Ok(times)
}

fn processor_time() -> Result<Duration> {
    // The kernel brings the count up to date only when it schedules.
    thread::yield_now();
    let figures = fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(Duration::from_nanos(figures.split(' ').next().unwrap_or_default().parse()?))
}

struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path, _: u64) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write_atomically(path, bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn age(&self, path: &Path) -> Option<Duration> {
        path.exists().then_some(Duration::ZERO)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }
}
