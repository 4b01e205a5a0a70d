//! When tics run: in step with the clock, flat out, backwards, or not at all during a wipe.

use std::time::{Duration, Instant};

use anyhow::Result;
use smelt_game::{Event, Screen, Turning};
use smelt_settings::Action;
use smelt_sim::TicCommand;
use smelt_ui::{Playback, Status};
use smelt_units::{Angle, Fixed};
use smelt_wipe::Wipe;

use super::Play;
use crate::cli::DemoArgs;
use crate::clock::Clock;
use crate::input::Arsenal;
use crate::painter::Viewpoint;
use crate::stage::Stage;

/// How long one frame may spend on tics before it gives up the rest, so that the window still answers.
const TIME_FOR_TICS: Duration = Duration::from_millis(100);
const REWIND_SPEED: f64 = 2.0;
const DEMO_SPEEDS: std::ops::RangeInclusive<f64> = 0.125..=32.0;

/// What decides when a tic runs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pace {
    RealTime,
    /// `-timedemo`: each frame runs one.
    TicPerFrame,
    /// `-fastdemo`: each frame runs as many as there is time for.
    FlatOut,
}

impl Pace {
    pub(crate) fn of(args: &DemoArgs) -> Self {
        match (&args.timedemo, &args.fastdemo) {
            (Some(_), _) => Self::TicPerFrame,
            (None, Some(_)) => Self::FlatOut,
            (None, None) => Self::RealTime,
        }
    }
}

/// A wipe under way.
pub(super) struct Transition {
    pub(super) wipe: Wipe,
    /// Whether it starts from black, and not from the last frame.
    pub(super) from_black: bool,
    /// Whether its two pictures have yet to be taken.
    pub(super) is_new: bool,
    clock: Clock,
}

impl Transition {
    pub(super) fn step(&self) -> f32 {
        self.clock.owed() as f32
    }
}

/// What the viewer has done to a demo's playback.
pub(super) struct Steering {
    pub(super) paused: bool,
    speed: f64,
    /// A demo that has been steered waits at its end, where one that has not ends the program.
    pub(super) touched: bool,
}

impl Default for Steering {
    fn default() -> Self {
        Self { paused: false, speed: 1.0, touched: false }
    }
}

impl Steering {
    pub(super) fn scale_speed(&mut self, factor: f64) {
        self.speed = (self.speed * factor).clamp(*DEMO_SPEEDS.start(), *DEMO_SPEEDS.end());
    }
}

impl Play {
    /// Lets a frame's time go by.
    pub(super) fn advance(&mut self, elapsed: Duration) -> Result<()> {
        let Stage { game, ui, settings } = &mut self.stage;
        ui.animate(elapsed, game, settings);
        self.watch_files(elapsed);
        self.advance_wipe(elapsed);
        // A wipe leads to a level that has had its first tic.
        let is_unborn = self.stage.game.tic() == 0 && matches!(self.stage.game.screen(), Screen::Level(_));
        if self.transition.as_ref().is_some_and(|transition| transition.is_new) && is_unborn {
            self.run_tic()?;
        }

        self.sound.set_paused(self.is_held_by_player() && !self.stage.ui.menu_open());
        if self.stands_still() {
            self.clock.hold();
            self.controls.forget_motion();
            return Ok(());
        }
        let speed = if self.stage.game.demo_length().is_some() { self.steering.speed } else { 1.0 };
        self.clock.advance(elapsed, if self.is_rewinding() { speed * REWIND_SPEED } else { speed });
        if self.is_rewinding() {
            let tics = std::iter::from_fn(|| self.clock.take_tic(Duration::ZERO).then_some(())).count();
            self.controls.forget_motion();
            return self.seek(self.stage.game.tic().saturating_sub(tics as u32));
        }
        self.run_due_tics()
    }

    fn run_due_tics(&mut self) -> Result<()> {
        let start = Instant::now();
        while !self.stands_still() && self.is_tic_due() {
            self.run_tic()?;
            if start.elapsed() > TIME_FOR_TICS {
                self.clock.hold();
                break;
            }
        }
        Ok(())
    }

    fn is_tic_due(&mut self) -> bool {
        match self.pace {
            Pace::RealTime => self.clock.take_tic(Duration::ZERO),
            // Each tic but the first runs while the frame before it is drawn.
            Pace::TicPerFrame => self.stage.game.tic() == 0,
            Pace::FlatOut => true,
        }
    }

    /// The next tic's command, if that tic is due once `soon` has gone by. Only a demo's tics run early: a player's
    /// wait for the freshest input.
    pub(super) fn early_command(&mut self, soon: Duration) -> Option<TicCommand> {
        let may_run = !self.stands_still() && !self.is_rewinding() && !self.stage.game.is_live();
        (may_run && (self.pace != Pace::RealTime || self.clock.take_tic(soon))).then(|| self.command())
    }

    fn run_tic(&mut self) -> Result<()> {
        let command = self.command();
        let events = self.stage.tick(command)?;
        self.finish_tic(events);
        Ok(())
    }

    fn command(&mut self) -> TicCommand {
        let Stage { game, settings, .. } = &self.stage;
        let arsenal =
            game.world().zip(game.setup()).map(|(world, setup)| Arsenal::of(world, setup.console_player));
        self.controls.command(settings, self.turning(), arsenal)
    }

    fn turning(&self) -> Turning {
        if self.args.demo.shorttics { Turning::Coarse } else { self.stage.game.turning() }
    }

    pub(super) fn finish_tic(&mut self, events: Vec<Event>) {
        let demo_ended = events.contains(&Event::DemoEnded);
        self.react(events);
        self.update_recording();
        if demo_ended && self.recording.is_some() {
            self.take_over();
        } else if demo_ended && self.steering.touched {
            self.steering.paused = true;
        } else {
            self.finished |=
                demo_ended || self.args.demo.stop_after.is_some_and(|last| self.stage.game.tic() > last);
        }
    }

    pub(super) fn take_over(&mut self) {
        self.stage.game.take_over();
        self.steering = Steering::default();
        self.stage.ui.notify("You have control");
        log::debug!("took over at tic {}", self.stage.game.tic());
    }

    pub(super) fn seek(&mut self, tic: u32) -> Result<()> {
        // Before its first tic a level has no view.
        let tic = tic.max(1);
        if tic != self.stage.game.tic() {
            self.steering.touched = true;
            self.stage.game.seek(tic)?;
            self.take_events();
            log::debug!("went to tic {}", self.stage.game.tic());
        }
        Ok(())
    }

    pub(super) fn start_wipe(&mut self) {
        let wipe = self.exit_style.map_or_else(|| self.stage.wipe(), |style| Wipe::new(style, 0));
        self.start_transition(wipe, false);
    }

    pub(super) fn start_transition(&mut self, wipe: Wipe, from_black: bool) {
        self.clock.hold();
        self.transition =
            (wipe.steps() > 0).then(|| Transition { wipe, from_black, is_new: true, clock: Clock::new() });
    }

    fn advance_wipe(&mut self, elapsed: Duration) {
        let Some(transition) = self.transition.as_mut().filter(|transition| !transition.is_new) else {
            return;
        };
        let tic = Duration::from_secs(1) / smelt_units::TICS_PER_SECOND;
        transition.clock.advance(if self.pace == Pace::RealTime { elapsed } else { tic }, 1.0);
        if transition.step() >= transition.wipe.steps() as f32 {
            self.transition = None;
            self.controls.forget_motion();
            log::debug!("the wipe has ended on {}", self.caption());
        }
    }

    fn stands_still(&self) -> bool {
        self.finished || self.transition.is_some() || (self.is_held_by_player() && !self.is_rewinding())
    }

    /// The title loop goes on behind the menu, as it does in Doom.
    fn is_held_by_player(&self) -> bool {
        let Stage { game, ui, .. } = &self.stage;
        (ui.menu_open() && !game.is_on_title()) || (self.steering.paused && game.demo_length().is_some())
    }

    fn is_rewinding(&self) -> bool {
        let Stage { game, ui, settings } = &self.stage;
        let can = self.pace == Pace::RealTime && settings.rewind_megabytes > 0 && !game.is_on_title();
        can && self.controls.is_held(Action::Rewind) && !ui.menu_open()
    }

    /// How to look at the game in this frame.
    pub(super) fn viewpoint(&self) -> Viewpoint {
        let Stage { game, settings, .. } = &self.stage;
        let is_moving = !self.stands_still() && !self.is_rewinding() && !game.is_paused();
        let is_smooth = is_moving && settings.interpolation && self.pace == Pace::RealTime;
        let fraction = if is_smooth { self.clock.fraction() } else { 1.0 };
        let playback = game.demo_length().filter(|_| self.pace == Pace::RealTime);
        let can_turn = game
            .world()
            .zip(game.setup())
            .is_some_and(|(world, setup)| world.has_control(setup.console_player));
        let steers = is_moving && game.is_live() && can_turn;
        Viewpoint {
            status: Status {
                fraction: Fixed((fraction * f64::from(Fixed::ONE.0)) as i32),
                paused: self.steering.paused && playback.is_some(),
                rewinding: self.is_rewinding(),
                frame_rate: self.meter.rate(),
                playback: playback.map(|length| Playback {
                    tic: game.tic(),
                    length,
                    speed: self.steering.speed as f32,
                }),
            },
            extra_yaw: if steers { self.controls.extra_yaw(fraction, self.turning()) } else { Angle::ZERO },
            pitch: if game.is_live() { self.controls.pitch(settings) } else { 0.0 },
        }
    }
}
