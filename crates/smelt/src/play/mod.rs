//! A game in real time: when its tics run, what the keys do, and what goes to disk.
//!
//! It knows nothing of the window. Time and input are handed to it, so tests can stand in for both.

mod actions;
mod frame;
mod requests;
mod start;
#[cfg(test)]
mod tests;
mod time;

use anyhow::Result;
use smelt_defs::MapId;
use smelt_game::{Event, Screen};
use smelt_settings::SettingsFile;
use smelt_sim::Complevel;
use smelt_ui::{Request, SaveSlot};
use smelt_wipe::Style;

use crate::cli::PlayArgs;
use crate::clock::Clock;
use crate::disk::{self, DemoFile, SaveFolder, Watcher};
use crate::files::Files;
use crate::input::Controls;
use crate::report;
use crate::sound::Sound;
use crate::stage::Stage;
use crate::timing::FrameMeter;

pub(crate) use frame::Drawn;
pub(crate) use time::Pace;

/// The recording reaches the disk twice a second, so that a kill never loses a whole one.
const TICS_BETWEEN_WRITES: u32 = 17;

/// Something to do between two frames.
enum Chore {
    Menu(Request),
    Screenshot,
}

pub(crate) struct Play {
    pub(crate) stage: Stage,
    pub(crate) args: PlayArgs,
    files: Files,
    settings_file: SettingsFile,
    saves: SaveFolder,
    recording: Option<DemoFile>,
    watcher: Option<Watcher>,
    sound: Sound,
    controls: Controls,
    clock: Clock,
    pace: Pace,
    meter: FrameMeter,
    /// The wipe that is running, during which the game stands still.
    transition: Option<time::Transition>,
    steering: time::Steering,
    /// The style that the showcase's exit just taken is labelled with, until the next map has appeared.
    exit_style: Option<Style>,
    /// The complevel last announced.
    complevel: Option<Complevel>,
    /// The map of the last autosave, which starting again after a death must not replace.
    autosaved: Option<MapId>,
    chores: Vec<Chore>,
    finished: bool,
}

impl Play {
    /// Whether the player has quit, or the demo has ended.
    pub(crate) fn is_finished(&self) -> bool {
        self.finished
    }

    /// Whether the mouse turns the view, so that the window should hold the pointer.
    pub(crate) fn wants_mouse(&self) -> bool {
        let Stage { game, ui, .. } = &self.stage;
        game.is_live() && !game.is_paused() && !ui.menu_open() && !self.args.window.nomouse
    }

    /// What the screen shows, in a few words.
    pub(crate) fn caption(&self) -> String {
        let game = &self.stage.game;
        match (game.screen(), game.map().filter(|_| !game.is_on_title())) {
            (Screen::Level(_), Some(map)) => game.content().map_title(map),
            (Screen::Intermission(_), Some(_)) => "Intermission".to_owned(),
            (Screen::Finale(_), Some(_)) => "Finale".to_owned(),
            _ => "Title".to_owned(),
        }
    }

    /// Completes the recording and stores the settings.
    pub(crate) fn close(mut self) -> Result<()> {
        self.save_settings();
        match (self.recording, self.stage.game.recording()) {
            (Some(file), Some(demo)) => file.finish(&demo),
            _ => Ok(()),
        }
    }

    /// Reacts to whatever the game has done outside a tic.
    fn take_events(&mut self) {
        let events = self.stage.take_events();
        self.react(events);
    }

    fn react(&mut self, events: Vec<Event>) {
        let Stage { game, ui, .. } = &self.stage;
        self.sound.follow(&events, game, Some(ui.viewed_player(game)));
        if events.contains(&Event::LevelFinished) {
            self.leave_level();
        }
        if events.contains(&Event::Wipe) {
            self.start_wipe();
        }
        for event in events {
            report::desync(&event);
            match event {
                Event::LevelStarted => self.enter_level(),
                Event::Desync { second } => self.stage.ui.notify(format!("Out of sync from second {second}")),
                Event::RecordingEnded(demo) => {
                    let outcome = self.recording.take().map(|file| file.finish(&demo));
                    self.tell_failure(outcome.unwrap_or(Ok(())));
                }
                _ => {}
            }
        }
    }

    fn enter_level(&mut self) {
        self.controls.center_view();
        self.exit_style = None;
        let Stage { game, settings, .. } = &self.stage;
        if game.is_live() && settings.autosave && self.watcher.is_none() && self.autosaved != game.map() {
            self.autosaved = game.map();
            let request = Request::Save { slot: SaveSlot::Auto, name: "Autosave".to_owned() };
            self.chores.push(Chore::Menu(request));
        }
    }

    fn leave_level(&mut self) {
        self.autosaved = None;
        let game = &self.stage.game;
        let shows_off = self.files.is_showcase() && self.args.picture.wipe.is_none();
        let left = game.map().filter(|_| shows_off).map(|map| game.content().map_lump(map));
        self.exit_style = left.and_then(smelt_showcase::exit_wipe).and_then(|name| name.parse().ok());
        if self.args.demo.levelstat && !self.stage.game.is_on_title() {
            self.tell_failure(disk::write_levelstat(&self.stage.game));
        }
    }

    fn update_recording(&mut self) {
        let game = &self.stage.game;
        if game.tic().is_multiple_of(TICS_BETWEEN_WRITES)
            && let Some(file) = &mut self.recording
            && let Some(demo) = game.recording()
        {
            let outcome = file.update(demo);
            self.tell_failure(outcome);
        }
    }

    fn save_settings(&mut self) {
        let outcome = self.settings_file.save(&self.stage.settings);
        self.tell_failure(outcome.map_err(Into::into));
    }

    /// Tells of a failure that the game survives, on the screen and in full on the terminal.
    fn tell_failure(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            log::warn!("{error:#}");
            let summary = match error.chain().count() {
                1 => error.to_string(),
                _ => format!("{error}: {}", error.root_cause()),
            };
            self.stage.ui.notify(summary);
        }
    }
}
