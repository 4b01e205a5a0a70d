//! The application under a fake clock, with its files in memory, drawn on the software adapter.

mod frames;
mod network;
mod returning;
mod runner;
mod saving;
mod shaders;
mod split;
mod time;
mod whole_game;
mod wipes;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use smelt_author::{Plan, Wad};
use smelt_defs::MapId;
use smelt_game::{Content, LoadOptions, Patch, Screen};
use smelt_net::simulated::Simulated;
use smelt_render::{AdapterChoice, Gpu, Image};
use smelt_settings::{Input, Preferences};
use smelt_sim::{Life, PlayerId};
use smelt_ui::Request;
use smelt_wad::{Archive, Resources};

use crate::app::Task;
use crate::{App, Host, Options, Painter, Start, Storage};

const TIC: Duration = Duration::from_nanos(28_571_429);
const SIZE: [u32; 2] = [64, 48];

/// Files in memory. Each write makes the others a second older.
#[derive(Default)]
pub(crate) struct Memory {
    files: Mutex<BTreeMap<PathBuf, (Vec<u8>, Duration)>>,
    is_full: Mutex<bool>,
    bytes_written: Mutex<usize>,
}

impl Memory {
    pub(crate) fn bytes(&self, path: &str) -> Vec<u8> {
        self.read(path.as_ref(), u64::MAX).unwrap_or_else(|_| panic!("no {path} in {:?}", self.names()))
    }

    fn put(&self, path: &str, bytes: impl AsRef<[u8]>) {
        self.write(path.as_ref(), bytes.as_ref()).unwrap();
    }

    fn names(&self) -> Vec<String> {
        self.files.lock().unwrap().keys().map(|path| path.display().to_string().replace('\\', "/")).collect()
    }
}

impl Storage for Memory {
    fn read(&self, path: &Path, _: u64) -> io::Result<Vec<u8>> {
        Ok(self.files.lock().unwrap().get(path).ok_or(io::ErrorKind::NotFound)?.0.clone())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write_end(path, bytes, 0)
    }

    fn write_end(&self, path: &Path, bytes: &[u8], unchanged: usize) -> io::Result<()> {
        if *self.is_full.lock().unwrap() {
            return Err(io::ErrorKind::StorageFull.into());
        }
        let mut files = self.files.lock().unwrap();
        files.values_mut().for_each(|(_, age)| *age += Duration::from_secs(1));
        let kept = files.get(path).map_or(&[][..], |(old, _)| &old[..unchanged]);
        let whole = [kept, &bytes[unchanged..]].concat();
        files.insert(path.to_owned(), (whole, Duration::ZERO));
        *self.bytes_written.lock().unwrap() += bytes.len() - unchanged;
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        Ok(self.files.lock().unwrap().remove(path).map(drop).ok_or(io::ErrorKind::NotFound)?)
    }

    fn age(&self, path: &Path) -> Option<Duration> {
        Some(self.files.lock().unwrap().get(path)?.1)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.lock().unwrap().keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }
}

/// A room whose floor kills and whose exit is in reach.
fn room() -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (128, 128)).special(16);
    plan.line((128, 128), (128, 0)).special(11);
    plan.player((80, 64));
    plan
}

/// How to start the application. The IWAD's MAP01 to MAP07 are each [`room`], and a text screen follows MAP06.
struct Launch {
    wads: Vec<Archive>,
    patches: Vec<Patch>,
    options: Options,
    preferences: Preferences,
    memory: Arc<Memory>,
    network: Option<Simulated>,
    has_threads: bool,
}

impl Launch {
    fn title() -> Self {
        let (wads, patches, memory, network, has_threads) = Default::default();
        let mut preferences = Preferences::default();
        preferences.wipe = "none".to_owned();
        Self { wads, patches, options: Options::default(), preferences, memory, network, has_threads }
    }

    fn map(number: u8) -> Self {
        Self::title().with(|options| options.start = Start::Map(MapId::new(1, number), None))
    }

    fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        self
    }

    /// Reads lines of a settings file.
    fn settings(mut self, text: &str) -> Self {
        assert_eq!(self.preferences.read(Ok(text.into())), [""; 0]);
        self
    }

    fn wipe(self, name: &str) -> Self {
        self.settings(&format!("wipe = '{name}'"))
    }

    fn keeping(self, memory: &Arc<Memory>) -> Self {
        Self { memory: memory.clone(), ..self }
    }

    fn start(self) -> Rig {
        self.try_start().unwrap()
    }

    fn try_start(self) -> anyhow::Result<Rig> {
        static IWAD: LazyLock<Archive> = LazyLock::new(|| {
            (1..=7)
                .fold(Wad::minimal(), |wad, map| wad.map(format!("MAP0{map}"), &room()))
                .archive("test.wad")
        });
        let resources = Resources::new([IWAD.clone()].into_iter().chain(self.wads).collect());
        let content = Content::load(resources, LoadOptions { patches: self.patches, ..Default::default() })?;
        let time = Rc::new(Cell::default());
        let clock = Rc::clone(&time);
        let host = self
            .network
            .into_iter()
            .fold(Host::new(move || clock.get(), self.memory.clone()), Host::with_network);
        let host = if self.has_threads { host.with_threads() } else { host };
        let app = App::new(Arc::new(content), self.options, self.preferences, host)?;
        Ok(Rig { app, painter: painter(), time, memory: self.memory })
    }
}

struct Rig {
    app: App,
    painter: Painter,
    time: Rc<Cell<Duration>>,
    memory: Arc<Memory>,
}

impl Rig {
    /// Each frame is finished by the time of the next, as on a screen.
    fn frame_of(&mut self, elapsed: Duration, size: [u32; 2]) {
        self.time.set(self.time.get() + elapsed);
        self.app.frame(&mut self.painter, size, |_, _| Ok(())).unwrap();
        if !self.painter.gpu().is_lost() {
            let _ = self.painter.gpu().device.poll(wgpu::PollType::wait_indefinitely());
        }
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.frame_of(TIC, SIZE));
    }

    fn is_wiping(&self) -> bool {
        self.app.wipe_step().is_some()
    }

    fn finish_wipe(&mut self) {
        while self.is_wiping() {
            self.frames(1);
        }
    }

    fn ask(&mut self, request: Request) {
        self.app.tasks.push(Task::Request(request));
        self.frames(1);
    }

    fn tap(&mut self, input: Input) {
        self.app.press(input);
        self.app.release(input);
        self.frames(1);
    }

    /// Presses Use again and again, until it has `arrived`.
    fn use_until(&mut self, arrived: impl Fn(&Self) -> bool) {
        for frame in 0.. {
            assert!(frame < 1000, "it stays on {}", self.app.caption());
            if frame % 2 == 0 {
                self.frames(1)
            } else {
                self.tap(Input::Space)
            }
            if arrived(self) {
                break;
            }
        }
    }

    /// Plays through the exit, and on until the next map's autosave has been stored.
    fn finish_map(&mut self) {
        let left = self.map();
        self.use_until(|rig| rig.map() != left && matches!(rig.app.game().screen(), Screen::Level(_)));
        self.frames(2);
    }

    fn die(&mut self) {
        while self.player().life == Life::Alive {
            self.frame_of(TIC * 8, SIZE);
        }
    }

    fn tic(&self) -> u32 {
        self.app.game().tic()
    }

    fn map(&self) -> u8 {
        self.app.game().map().unwrap().map
    }

    /// The world's hashes, without the tic that they are of.
    fn state(&self) -> String {
        self.app.game().trace_line().to_string().split_once(' ').unwrap().1.to_owned()
    }

    fn player(&self) -> &smelt_sim::Player {
        &self.app.game().world().unwrap().players[PlayerId::Green]
    }

    fn notice(&self) -> &str {
        self.app.seats.first.ui.notice().unwrap_or_default()
    }

    fn picture(&self) -> Image {
        self.painter.frame().read(self.painter.gpu()).unwrap()
    }
}

fn painter() -> Painter {
    Painter::new(Gpu::headless(&AdapterChoice::Software).unwrap())
}
