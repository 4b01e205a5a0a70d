//! The application's state, and how it reacts to what happens in the game.

mod aids;
mod frame;
mod gamepads;
mod input;
mod menus;
mod network;
mod requests;
mod runner;
mod saving;
mod split;
mod start;
mod time;
mod wipes;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use rand::rngs::Xoshiro256PlusPlus;
use smelt_defs::MapId;
use smelt_game::{Event, Game, Screen};
use smelt_settings::{Input, Preferences};
use smelt_sim::{Complevel, Skill};
use smelt_ui::{Party, Request};

use crate::clock::Clock;
use crate::recording::DemoFile;
use crate::saves::Saves;
use crate::screenshots::Screenshots;
use crate::seat::{Gamepads, Seats, Sticks};
use crate::settings::PreferencesFile;
use crate::sound::Sound;
use crate::timing::FrameMeter;
use crate::transition::Transition;
use crate::{ALREADY_SHOWN, Host, Options, Shaders, Speakers, Timings, warn_of_desync};

/// The recording reaches storage twice a second, so that a crash never loses a whole second of it.
const TICS_BETWEEN_WRITES: u32 = 17;

/// Something to do once the frame has been drawn.
pub(crate) enum Task {
    Request(Request),
    /// The menu's request for one, with the party that it chose.
    NewGame(MapId, Skill, Party),
    /// The same map or recording from its start, at once.
    Restart,
    Screenshot,
    /// Finding the saves reads every loaded file, which the first frame should not wait for.
    AutosaveNewGame,
}

/// A game with its players at it.
pub struct App {
    host: Host,
    options: Options,
    preferences: Preferences,
    /// What every player shares.
    pub(crate) game: Game,
    /// What belongs to each player at this machine.
    pub(crate) seats: Seats,
    /// Who plays the next new game, unless the menu says otherwise.
    party: Party,
    gamepads: Gamepads,
    lacks_gamepads_since: Option<Duration>,
    /// Sticks that are the first seat's and no gamepad's, such as a touch screen's.
    own_sticks: Sticks,
    /// The direction button that a left stick is standing in for.
    stick_button: Option<Input>,
    sound: Sound,
    network: network::State,

    clock: Clock,
    playback: time::Playback,
    pub(crate) transition: Option<Transition>,
    shaders: Shaders,
    chosen: wipes::Chosen,
    /// When the last frame began.
    last_frame: Option<Duration>,
    meter: FrameMeter,
    timings: Option<Timings>,

    preferences_file: Option<PreferencesFile>,
    saves: Saves,
    /// The save that this game last made or came from, and its map. A death there leads back to it.
    checkpoint: Option<(MapId, PathBuf)>,
    recording: Option<DemoFile>,
    runner: runner::Runner,
    screenshots: Screenshots,
    pub(crate) tasks: Vec<Task>,

    /// The seeds of new games.
    seeds: Xoshiro256PlusPlus,
    /// The map that `Options::start_place` is on.
    start_map: Option<MapId>,
    /// The complevel last announced.
    complevel: Option<Complevel>,
    finished: bool,
}

/// What a front end asks.
impl App {
    /// The game being played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The preferences in force.
    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// Whether the player has quit, or the demo has ended.
    pub fn is_finished(&self) -> bool {
        self.finished && self.screenshots.is_empty()
    }

    /// Whether a menu is open.
    pub fn is_menu_open(&self) -> bool {
        self.seats.first.ui.menu_open()
    }

    /// Whether the mouse turns the view, so that the window should hold the pointer.
    pub fn wants_mouse(&self) -> bool {
        self.game.is_live() && !self.game.is_paused() && !self.is_menu_open()
    }

    /// Whether a player may be looking on with hands off the keyboard and mouse, so that the screen should stay on.
    pub fn is_watched(&self) -> bool {
        !self.game.is_on_title() && !self.game.is_paused() && !self.is_held_by_player()
    }

    /// What the screen shows, in a few words.
    pub fn caption(&self) -> String {
        let game = &self.game;
        match (game.screen(), game.map().filter(|_| !game.is_on_title())) {
            (Screen::Level(_), Some(map)) => game.content().map_title(map),
            (Screen::Intermission(_), Some(_)) => "Intermission".to_owned(),
            (Screen::Finale(_), Some(_)) => "Finale".to_owned(),
            _ => "Title".to_owned(),
        }
    }

    /// Starts to play sound.
    pub fn connect(&mut self, speakers: Speakers) {
        self.sound =
            Sound::new(speakers, &self.game, &self.preferences, &self.seats.viewed_players(&self.game));
    }

    /// Shows a line for a few seconds.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.seats.first.ui.notify(text);
    }

    /// The same for a warning that has been logged. It leaves the lines before it in sight.
    pub fn warn(&mut self, text: String) {
        self.seats.first.ui.warn(text);
    }

    /// Tells of a failure that the game survives, on the screen and in full in the log.
    pub fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            log::warn!(target: ALREADY_SHOWN, "{error:#}");
            self.notify(match error.chain().count() {
                1 => error.to_string(),
                _ => format!("{error}: {}", error.root_cause()),
            });
        }
    }

    /// Completes the saves, screenshots and recording, and stores the settings and the reports. Returns the figures of a timed demo.
    pub fn close(&mut self) -> Result<Option<Timings>> {
        self.store_saves(true);
        self.store_screenshots(true);
        self.store_preferences();
        self.store_bests();
        let reported = self.write_reports();
        self.leave_network_game();
        if let (Some(file), Some(demo)) = (self.recording.take(), self.game.recording()) {
            file.finish(&self.host, &demo)?;
        }
        reported.map(|()| self.timings.take())
    }
}

/// Reacting to the game.
impl App {
    /// Passes on all that has happened in the game since the last call, and returns it.
    fn take_events(&mut self) -> Vec<Event> {
        let events = self.game.take_events().collect();
        self.pass_on(events)
    }

    fn pass_on(&mut self, events: Vec<Event>) -> Vec<Event> {
        events.iter().for_each(|event| self.seats.observe(event, &self.game, &self.preferences));
        self.sound.follow(&events, &self.game, &self.seats.viewed_players(&self.game));
        if events.contains(&Event::LevelFinished) {
            self.leave_level();
        }
        self.track(&events);
        if events.contains(&Event::Wipe) {
            self.start_wipe();
        }
        for event in &events {
            warn_of_desync(event);
            match event {
                Event::LevelStarted => {
                    self.seats.iter_mut().for_each(|seat| seat.controls.center_view());
                    self.chosen.exit_wipe = None;
                }
                Event::Desync { second } => self.notify(format!("Out of sync from second {second}")),
                Event::RecordingEnded(demo) => self.end_recording(demo),
                _ => {}
            }
        }
        events
    }

    fn leave_level(&mut self) {
        let game = &self.game;
        let left = game.map().filter(|_| self.options.showcase_wipes).map(|map| game.content().map_lump(map));
        self.chosen.exit_wipe = left.and_then(smelt_showcase::exit_wipe).and_then(|name| name.parse().ok());
        self.report(self.write_levelstat());
        self.record_split();
    }

    fn write_levelstat(&self) -> Result<()> {
        let path = self.options.levelstat.as_ref().filter(|_| !self.game.is_on_title());
        let table = path.map(|path| (path, self.game.levelstat())).filter(|(_, table)| !table.is_empty());
        table.map_or(Ok(()), |(path, table)| self.host.storage.store(path, table.as_bytes()))
    }

    fn write_reports(&self) -> Result<()> {
        if self.game.is_on_title() {
            return Ok(());
        }
        self.write_levelstat()?;
        self.options.reports.write(&*self.host.storage, self.settled_game(), &self.preferences.player_name)
    }

    fn update_recording(&mut self) {
        if self.game.tic().is_multiple_of(TICS_BETWEEN_WRITES)
            && let Some(demo) =
                self.recording.as_ref().and_then(|_| self.settled_game().recording_without_hashes())
            && let Some(file) = &mut self.recording
        {
            let outcome = file.update(&self.host, demo);
            self.report(outcome);
        }
    }

    fn end_recording(&mut self, demo: &[u8]) {
        self.end_attempt();
        match self.recording.take().map(|file| file.finish(&self.host, demo)) {
            Some(Ok(path)) => {
                self.notify(format!("Recording ended: {}", path.file_name().unwrap_or_default().display()));
            }
            Some(Err(error)) => self.report(Err(error)),
            None => {}
        }
    }

    fn store_preferences(&mut self) {
        if let Some(file) = &mut self.preferences_file {
            let outcome = file.save(&*self.host.storage, &self.preferences);
            self.report(outcome);
        }
    }
}
