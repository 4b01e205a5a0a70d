//! The window: it feeds events and real time to a [`Play`], and shows the frames.

mod devices;
mod display;
mod grab;
mod present;
mod shared;
mod surface;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use smelt_render::AdapterChoice;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::devices::Devices;
use self::display::{Display, Screen};
use crate::cli::PlayArgs;
use crate::interrupt;
use crate::play::{Drawn, Pace, Play};
use crate::timing::Timings;

/// The time between frames while nothing can be shown.
const HIDDEN_FRAME: Duration = Duration::from_millis(25);

pub(crate) fn run(args: PlayArgs, started: Instant) -> Result<()> {
    let is_timed = Pace::of(&args.demo) != Pace::RealTime;
    let mut play = Play::new(args)?;
    let event_loop = EventLoop::new().map_err(|error| {
        log::debug!("{error}");
        anyhow::anyhow!("cannot open a window: no display was found (-nodraw and `smelt video` need none)")
    })?;
    play.open_sound();
    interrupt::catch();
    let mut app = App {
        play,
        display: None,
        devices: Devices::new(&event_loop),
        started,
        last_frame: None,
        next_frame: started,
        timings: is_timed.then(Timings::default),
        outcome: Ok(()),
    };
    let ran = event_loop.run_app(&mut app).context("the window system failed");
    // Whatever went wrong, the recording is completed.
    let closed = app.play.close();
    app.outcome.and(ran).and(closed)?;
    match app.timings {
        Some(timings) => Ok(write!(io::stdout(), "{timings}")?),
        None => Ok(()),
    }
}

struct App {
    play: Play,
    display: Option<Display>,
    devices: Devices,
    started: Instant,
    last_frame: Option<Instant>,
    next_frame: Instant,
    timings: Option<Timings>,
    outcome: Result<()>,
}

impl App {
    /// Runs and shows one frame.
    fn frame(&mut self) -> Result<()> {
        let Some(display) = &mut self.display else { return Ok(()) };
        let play = &mut self.play;
        let start = Instant::now();
        let last = self.last_frame.replace(start);
        self.devices.update(play, display.window(), last.map(|last| start - last));
        display.follow(&play.stage.settings, &play.caption());

        let (size, blits, mut shown) = (display.frame_size(), !play.args.demo.noblit, false);
        let Screen { painter, output } = display.screen()?;
        let drawn = play.frame(start - last.unwrap_or(start), painter, size, |painter| {
            shown = output.show(painter, blits)?;
            Ok(())
        })?;

        if last.is_none() {
            log::debug!("the window is open on {}", painter.gpu().description());
        }
        match (&mut self.timings, last, drawn) {
            (None, ..) => {}
            (Some(timings), None, _) => timings.first_frame = self.started.elapsed(),
            (Some(timings), _, Drawn::Scene { tics, cost }) => timings.add_frame(start.elapsed(), tics, cost),
            (Some(timings), _, Drawn::WipeStep) => timings.wipe_steps.push(start.elapsed()),
        }

        let limit = Duration::from_secs(1).checked_div(play.stage.settings.frame_limit).unwrap_or_default();
        // Counting from when this frame was due keeps the rate exact, and never from long ago keeps it even.
        self.next_frame = (self.next_frame + if shown { limit } else { HIDDEN_FRAME }).max(start);
        Ok(())
    }

    fn stop_if_failed(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_none() {
            let Play { args, stage, .. } = &self.play;
            let adapter = args.picture.adapter(AdapterChoice::Fastest);
            let opened =
                Display::open(event_loop, &stage.settings, args.window.size(&stage.settings), adapter);
            let outcome = opened.map(|display| self.display = Some(display));
            self.stop_if_failed(event_loop, outcome);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(display) = &mut self.display else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => display.resize(size.into()),
            WindowEvent::Occluded(occluded) => display.set_occluded(occluded),
            event => self.devices.window_event(event, &mut self.play, display),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.devices.raw_motion(delta, &mut self.play);
        }
    }

    /// Frames run here and not on redraw requests, which a hidden window does not get.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !event_loop.exiting() && Instant::now() >= self.next_frame {
            let outcome = self.frame();
            self.stop_if_failed(event_loop, outcome);
        }
        if self.play.is_finished() || interrupt::is_requested() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}
