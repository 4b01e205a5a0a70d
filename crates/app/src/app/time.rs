//! The loop: when tics run, in step with the clock, flat out, backwards, or not at all during a wipe.

use std::time::Duration;

use anyhow::Result;
use smelt_game::{Event, Screen, Turning};
use smelt_settings::Action;
use smelt_sim::{MAX_PLAYERS, TicCommand};

use super::App;
use crate::Pace;

/// How long one frame may spend on tics before it gives up the rest, so that the window still answers.
const TIME_FOR_TICS: Duration = Duration::from_millis(100);
const REWIND_SPEED: f64 = 2.0;
const DEMO_SPEEDS: std::ops::RangeInclusive<f64> = 0.125..=32.0;

/// What the viewer has done to a demo's playback.
pub(super) struct Playback {
    pub(super) paused: bool,
    pub(super) speed: f64,
    /// A demo that has been steered waits at its end, where one that has not ends the program.
    pub(super) was_steered: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { paused: false, speed: 1.0, was_steered: false }
    }
}

impl Playback {
    pub(super) fn scale_speed(&mut self, factor: f64) {
        self.speed = (self.speed * factor).clamp(*DEMO_SPEEDS.start(), *DEMO_SPEEDS.end());
    }
}

/// One step.
impl App {
    /// Lets a 35th of a second go by: a tic of the game, or a step of the wipe that holds it still.
    pub fn step(&mut self) -> Result<()> {
        if self.awaits_first_tic() {
            return self.run_tic();
        }
        self.step_wipe();
        if self.stands_still() { Ok(()) } else { self.run_tic() }
    }

    /// The step of the wipe that is showing, counted from 1, and how many it has.
    pub fn wipe_step(&self) -> Option<(u32, u32)> {
        self.transition.as_ref().map(|transition| (transition.step, transition.steps))
    }

    /// Goes to a tic of the demo or of the game so far, with no wipe.
    pub fn seek(&mut self, tic: u32) -> Result<()> {
        // Before its first tic a level has no view.
        let tic = tic.max(1);
        if tic != self.game.tic() && !self.is_strict() {
            self.playback.was_steered = true;
            self.transition = None;
            self.game.seek(tic)?;
            self.take_events();
            log::debug!("went to tic {}", self.game.tic());
        }
        Ok(())
    }

    /// Whether a wipe leads to a level that has not had the first tic that gives it a view.
    fn awaits_first_tic(&self) -> bool {
        self.transition.is_some() && self.game.tic() == 0 && matches!(self.game.screen(), Screen::Level(_))
    }

    fn run_tic(&mut self) -> Result<()> {
        self.account_for_aids();
        if self.is_in_network_game() {
            self.run_network_tic();
            return Ok(());
        }
        let left = matches!(self.game.screen(), Screen::Level(_)).then(|| self.game.map());
        let (commands, player) = (self.commands(), self.seats.first.player(&self.game));
        if self.load_after_death(commands[player]) {
            // The Use that asked for the save must not also open a door in it.
            self.seats.first.controls.release_action(Action::Use);
            return Ok(());
        }
        for seat in self.seats.iter() {
            self.game.keep_weapon_on_pickup(seat.player(&self.game), !self.preferences.switch_on_pickup);
        }
        self.game.tick_players(commands)?;
        if self.finish_tic().contains(&Event::LevelStarted) && self.game.is_live() {
            // Starting the same map again, after a death, is no progress to save.
            if left == Some(self.game.map()) {
                self.go_to_start_place()?;
            } else {
                self.autosave(false);
            }
        }
        Ok(())
    }

    pub(super) fn commands(&mut self) -> [TicCommand; MAX_PLAYERS] {
        let mut commands = [TicCommand::default(); MAX_PLAYERS];
        let turning = self.turning();
        for seat in self.seats.iter_mut() {
            let player = seat.player(&self.game);
            commands[player] = seat.command(&self.game, &self.preferences, turning);
        }
        commands
    }

    pub(super) fn turning(&self) -> Turning {
        if self.options.short_tics {
            Turning::Coarse
        } else {
            self.network_turning().unwrap_or(self.game.turning())
        }
    }

    /// Lets everything else catch up with the tic that the game has just run, and returns its events.
    pub(super) fn finish_tic(&mut self) -> Vec<Event> {
        self.seats.iter_mut().for_each(|seat| seat.ui.tick(&self.game));
        let events = self.take_events();
        self.fill_automaps(false);
        self.update_recording();
        let demo_ended = events.contains(&Event::DemoEnded);
        if demo_ended && self.recording.is_some() {
            self.take_over();
        } else if demo_ended && (self.playback.was_steered || self.options.outlasts_demo) {
            self.playback.paused = true;
        } else {
            self.finished |= demo_ended || self.options.stop_after.is_some_and(|last| self.game.tic() > last);
        }
        events
    }

    pub(super) fn take_over(&mut self) {
        self.fill_automaps(true);
        self.end_attempt();
        self.game.take_over();
        self.take_seats(self.seats.len());
        self.playback = Playback::default();
        self.notify("You have control");
        log::debug!("took over at tic {}", self.game.tic());
    }

    /// Brings the automaps that are open, or `all` of them, up to a demo's present tic.
    pub(super) fn fill_automaps(&mut self, all: bool) {
        let mut seats = self.seats.iter_mut().filter(|seat| all || seat.ui.is_automap_open());
        let outcome = seats.try_for_each(|seat| seat.fill_automap(&self.game));
        drop(seats);
        self.report(outcome);
    }
}

/// The steps that a frame is owed.
impl App {
    /// Lets a frame's time go by.
    pub(super) fn advance(&mut self, elapsed: Duration) -> Result<()> {
        for seat in self.seats.iter_mut() {
            seat.ui.advance(elapsed, &self.game, &mut self.preferences);
            seat.controls.turn_by_stick(elapsed, &self.preferences);
        }
        self.ask_for_gamepads();
        if self.awaits_first_tic() {
            self.step()?;
        }
        self.sound.set_paused(self.is_held_by_player() && !self.is_menu_open());
        if self.stands_still() || self.is_rewinding() {
            self.seats.iter_mut().for_each(|seat| seat.controls.forget_motion());
        }
        if self.is_time_stopped() {
            self.clock.hold();
            return Ok(());
        }
        let follows_viewer = self.game.demo_length().is_some() && self.transition.is_none();
        let speed = if follows_viewer { self.playback.speed } else { self.network_pace() };
        let speed = if self.transition.is_none() { speed * self.game_speed() } else { speed };
        if self.is_rewinding() && !self.stands_still() {
            self.clock.advance(elapsed, speed * REWIND_SPEED);
            let tics = std::iter::from_fn(|| self.clock.take_tic(Duration::ZERO).then_some(())).count();
            return self.seek(self.game.tic().saturating_sub(tics as u32));
        }
        self.clock.advance(elapsed, speed);
        self.run_due_steps()
    }

    fn run_due_steps(&mut self) -> Result<()> {
        let start = self.host.now();
        while !self.is_time_stopped() && self.is_step_due() {
            self.step()?;
            if self.host.time_since(start) > TIME_FOR_TICS {
                self.clock.hold();
                break;
            }
            // A timed demo draws every step of a wipe.
            if self.options.pace != Pace::RealTime && self.transition.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn is_step_due(&mut self) -> bool {
        match self.options.pace {
            Pace::RealTime => self.clock.take_tic(Duration::ZERO),
            // Each tic but the first runs while the frame before it is drawn.
            Pace::TicPerFrame => self.game.tic() == 0 || self.transition.is_some(),
            Pace::FlatOut => true,
            Pace::Stepped => false,
        }
    }

    /// Takes the next tic if it may run now and is due once `soon` has gone by. Only a demo's tics run early: a
    /// player's wait for the freshest input.
    pub(super) fn take_early_tic(&mut self, soon: Duration) -> bool {
        let is_free = self.transition.is_none() && !self.stands_still() && !self.is_rewinding();
        let may_run = is_free && !self.game.is_live();
        match self.options.pace {
            Pace::RealTime => may_run && self.clock.take_tic(soon),
            Pace::TicPerFrame | Pace::FlatOut => may_run,
            Pace::Stepped => false,
        }
    }

    /// Whether neither the game nor a wipe moves on. A wipe waits until its first step has been drawn.
    fn is_time_stopped(&self) -> bool {
        self.finished
            || self.transition.as_ref().map_or_else(|| self.stands_still(), |transition| transition.is_new)
    }

    /// Whether the game runs no tics.
    pub(super) fn stands_still(&self) -> bool {
        self.finished || self.is_held_by_wipe() || (self.is_held_by_player() && !self.is_rewinding())
    }

    pub(super) fn is_held_by_wipe(&self) -> bool {
        self.transition.is_some() && !self.preferences.live_wipe && !self.is_in_network_game()
    }

    /// The title loop goes on behind the menu, as it does in Doom, and so does a network game.
    pub(super) fn is_held_by_player(&self) -> bool {
        (self.is_menu_open() && !self.game.is_on_title() && !self.is_in_network_game())
            || (self.playback.paused && self.game.demo_length().is_some())
    }

    pub(super) fn is_rewinding(&self) -> bool {
        let can = self.options.pace == Pace::RealTime && self.preferences.rewind_megabytes > 0;
        can && self.seats.first.controls.is_held(Action::Rewind)
            && !self.game.is_on_title()
            && !self.is_menu_open()
            && !self.is_in_network_game()
            && !self.is_strict()
    }
}
