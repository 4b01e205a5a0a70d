//! One set of files being played in the window, and the change to another.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use smelt_app::{App, NetworkOptions, Pace, Painter};
use smelt_audio::Mixer;
use smelt_launch::Places;
use smelt_net::{Offer, Udp};
use smelt_settings::Preferences;

use crate::cli::{GameArgs, PlayArgs};
use crate::disk::{self, Watcher};
use crate::files::{self, Files};
use crate::library::{self, FirstScreen, Library, Selection};
use crate::settings::SettingsPath;
use crate::{hosts_files, options, report};

pub(super) struct Playing {
    pub(super) app: App,
    pub(super) args: PlayArgs,
    files: Files,
    started: Instant,
    watcher: Option<Watcher>,
    library: Option<Library>,
    /// The system tells of several dropped files one by one, so they are gathered until the frame ends.
    dropped: Vec<PathBuf>,
    /// Whether the files have yet to be put in the library, which the first frame should not wait for.
    is_new_to_library: bool,
}

/// Starting.
impl Playing {
    /// Starts what the command line asks for. If it names no game, the player's own choice decides.
    pub(super) fn first(args: PlayArgs, started: Instant) -> Result<Self> {
        let start = |args: PlayArgs| Self::start(args, None, started);
        match args.names_no_game().then(|| library::first_screen(&Places::of_this_machine())) {
            None | Some(FirstScreen::OnlyGame) => start(args),
            Some(FirstScreen::Library) => start(args).map(Self::in_library),
            Some(FirstScreen::Chosen(chosen)) => {
                let mut with_files = PlayArgs { game: chosen.args(), is_chosen: true, ..args.clone() };
                with_files.game.take_rules_of(&args.game);
                start(with_files).or_else(|error| {
                    log::warn!("{error:#}");
                    start(args).map(Self::in_library)
                })
            }
        }
    }

    fn in_library(mut self) -> Self {
        self.app.open_library();
        self
    }

    /// Loads the files and starts them, with the `preferences` in force or else the stored ones.
    fn start(args: PlayArgs, preferences: Option<Preferences>, started: Instant) -> Result<Self> {
        let mut files = Files::load(&args.game, args.demo_name(), args.watch)?;
        let is_new_to_library =
            files.demo.is_none() && !files.lacks_iwad && !args.watch && args.start.start.is_none();
        let settings = SettingsPath::new(args.places.config.as_ref());
        let options = options::of_play(&args, &mut files, &settings)?;
        let preferences = match preferences {
            Some(in_force) => in_force,
            None => {
                let (mut stored, _) = settings.read();
                options::apply_flags(&args, options.pace, &mut stored, &settings.shaders())?;
                stored
            }
        };
        let mut host = disk::host(started);
        if options.pace == Pace::RealTime {
            host = host.with_network(Udp::new(args.network.listen()));
        }
        let mut app = App::new(files.content.clone(), options, preferences, host)?;
        if files.lacks_iwad {
            app.notify("No IWAD was found, so this is the showcase. Get a free game at freedoom.github.io");
        }
        let watcher = args.watch.then(|| Watcher::new(files.to_watch()));
        Ok(Self { app, args, files, started, watcher, library: None, dropped: Vec::new(), is_new_to_library })
    }

    pub(super) fn start_sound(&mut self) {
        if !self.args.sound.is_silent() {
            let mixer = Mixer::open_device(smelt_app::device_choice(self.app.preferences()));
            self.app.connect(self.args.sound.speakers(mixer));
        }
    }
}

/// Between frames.
impl Playing {
    pub(super) fn drop_file(&mut self, path: PathBuf) {
        if !self.is_timed() {
            self.dropped.push(path);
        }
    }

    /// Lists the library again, since the player may have put something in the mods folder meanwhile.
    pub(super) fn regain_focus(&mut self) {
        self.library = None;
    }

    /// Reloads watched files, and puts on the screen what has been logged.
    pub(super) fn before_frame(&mut self, elapsed: Duration) {
        if self.watcher.as_mut().is_some_and(|watcher| watcher.poll(elapsed)) {
            let outcome = self.files.reload().and_then(|content| self.app.reload(content));
            self.app.report(outcome.context("Not reloaded"));
        }
        if !self.is_timed() {
            report::in_short(&report::take_warnings()).into_iter().for_each(|warning| self.app.warn(warning));
        }
        if !self.app.is_library_open() {
            self.library = None;
        } else if self.library.is_none() {
            self.library = Some(Library::open(&mut self.app, &self.args, &self.files));
        }
    }

    /// Turns to whatever the player has chosen or dropped. If that cannot be played, this game goes on.
    pub(super) fn after_frame(&mut self, painter: &mut Painter) {
        if std::mem::take(&mut self.is_new_to_library) {
            let outcome = library::remember(&self.files, self.args.is_chosen);
            self.app.report(outcome.context("The library is not up to date"));
        }
        let chosen = self.library.as_mut().and_then(|library| library.update(&mut self.app));
        let dropped = std::mem::take(&mut self.dropped);
        let next = match chosen {
            Some(selection) => self.other(&selection),
            None if !dropped.is_empty() => self.of_dropped(dropped),
            None => {
                match self.app.take_missed_game().and_then(|(offer, network)| self.joining(&offer, network)) {
                    Some(next) => Ok(next),
                    None => return,
                }
            }
        };
        match next {
            Ok(next) => self.give_way_to(next, painter),
            Err(error) => self.app.report(Err(anyhow::anyhow!("{error:#}"))),
        }
    }

    fn other(&self, selection: &Selection) -> Result<Self> {
        Self::start(
            self.args.for_chosen(selection.args()),
            Some(self.app.preferences().clone()),
            self.started,
        )
    }

    /// Joins a network game again with its own files, if they are here. If not, the player has been told which differs.
    fn joining(&self, offer: &Offer, network: NetworkOptions) -> Option<Self> {
        let mut args = self.args.for_chosen(GameArgs::default());
        args.network = self.args.network.to_join(network);
        (args.demo.record, args.demo.longtics) = (self.args.demo.record.clone(), self.args.demo.longtics);
        (args.game, args.is_chosen) = (hosts_files::find(offer, &self.files)?, false);
        let mut next = Self::start(args, Some(self.app.preferences().clone()), self.started).ok()?;
        next.is_new_to_library = false;
        offer.difference(&next.files.content).is_none().then(|| {
            log::info!("loaded the host's files");
            next.app.notify("Loaded the host's files");
            next
        })
    }

    /// A demo by itself is played with the files that are loaded, unless its footer names its own.
    fn of_dropped(&self, paths: Vec<PathBuf>) -> Result<Self> {
        let on_loaded = match &paths[..] {
            [path] if files::is_demo_without_files(path) => {
                Selection::of_files(&self.files).map(|loaded| loaded.with_demo(path.clone()))
            }
            _ => None,
        };
        self.other(&on_loaded.unwrap_or(Selection::of_paths(paths)))
    }

    fn give_way_to(&mut self, next: Self, painter: &mut Painter) {
        self.app.save_progress(painter);
        // The save's thumbnail is worth the wait, and a lost device costs only that.
        let _ = painter.gpu().wait_until_idle();
        let closed = std::mem::replace(self, next).app.close();
        self.app.report(closed.map(drop));
        self.start_sound();
        log::debug!("switched to other files");
    }

    fn is_timed(&self) -> bool {
        self.args.demo.timedemo.is_some() || self.args.demo.fastdemo.is_some()
    }
}
