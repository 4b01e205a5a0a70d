//! The window: it feeds events to the application, and shows its frames.

mod awake;
mod destroyed;
mod devices;
mod display;
pub(crate) mod error;
mod gamepad;
mod grab;
mod keyboard;
mod mouse;
mod output;
mod placement;
mod playing;
pub(crate) mod preview;
mod shared;
mod surface;
mod system;
mod wheel;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use smelt_render::AdapterChoice;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use self::awake::Awake;
use self::devices::Devices;
use self::display::Display;
pub(crate) use self::gamepad::Gamepads;
use self::output::Screen;
use self::playing::Playing;
use self::system::Platform;
pub(crate) use self::system::WindowSystem;
use crate::cli::PlayArgs;
use crate::interrupt;

/// The time between frames while nothing can be shown.
const HIDDEN_FRAME: Duration = Duration::from_millis(25);

pub(crate) fn run(args: PlayArgs, windows: &mut WindowSystem, started: Instant) -> Result<()> {
    let mut playing = Playing::first(args, started)?;
    let platform = windows.connect("-nodraw and `smelt video` need none")?;
    // The sound device is left until nothing else can keep the game from starting.
    playing.start_sound();
    interrupt::catch();
    let mut desktop = Desktop {
        devices: Devices::new(platform, &playing.args.window),
        playing,
        platform,
        display: None,
        awake: Awake::new(platform),
        last_frame: None,
        next_frame: started,
        outcome: Ok(()),
    };
    let ran = windows.run(&mut desktop);
    desktop.close();
    desktop.outcome.and(ran)
}

/// The application in its window.
struct Desktop {
    playing: Playing,
    platform: Platform,
    display: Option<Display>,
    devices: Devices,
    awake: Awake,
    last_frame: Option<Instant>,
    next_frame: Instant,
    outcome: Result<()>,
}

impl Desktop {
    /// Runs a frame if one is due and the display is ready for it. Returns when to be called again, at the latest.
    fn work(&mut self) -> Result<Instant> {
        let Some(display) = self.display.as_mut().filter(|_| Instant::now() >= self.next_frame) else {
            return Ok(self.next_frame);
        };
        // Whatever the player did during the wait is read before the frame is made.
        if let Some(again) = display.wait_for_turn(!self.playing.args.demo.noblit)? {
            return Ok(again);
        }
        self.frame()?;
        Ok(self.next_frame)
    }

    /// Runs and shows one frame.
    fn frame(&mut self) -> Result<()> {
        let Some(display) = &mut self.display else { return Ok(()) };
        let (playing, start) = (&mut self.playing, Instant::now());
        let last = self.last_frame.replace(start);
        playing.before_frame(start - last.unwrap_or(start));
        let app = &mut playing.app;
        self.devices.update(app, display.window(), last.is_none());
        display.follow(app.preferences(), &app.caption());

        let (size, blits, mut shown) = (display.picture().size, !playing.args.demo.noblit, false);
        let Screen { painter, output } = display.screen()?;
        app.frame(painter, size, |frame, batch| {
            shown = output.show(batch, frame, blits)?;
            Ok(())
        })?;
        if app.game().is_live() {
            output.catch_up(painter.gpu());
        }
        if last.is_none() {
            log::debug!("the window is open on {}", painter.gpu().description());
        }
        self.awake.set(shown && app.is_watched());

        let limit = Duration::from_secs(1).checked_div(app.preferences().frame_limit).unwrap_or_default();
        // Counting from when this frame was due keeps the rate exact, and never from long ago keeps it even.
        self.next_frame = (self.next_frame + if shown { limit } else { HIDDEN_FRAME }).max(start);
        playing.after_frame(painter);
        Ok(())
    }

    /// Completes the saves and the recording, whatever has gone wrong. It may be called twice.
    fn close(&mut self) {
        let closed = self.playing.app.close().and_then(|timings| match timings {
            Some(timings) if self.outcome.is_ok() => Ok(write!(io::stdout(), "{timings}")?),
            _ => Ok(()),
        });
        self.display = None;
        self.outcome = std::mem::replace(&mut self.outcome, Ok(())).and(closed);
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Desktop {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_none() {
            let (args, settings) = (&self.playing.args, self.playing.app.preferences());
            let adapter = args.picture.shading.adapter(AdapterChoice::Fastest);
            match Display::open(event_loop, self.platform, settings, args.window.size(settings), adapter) {
                Ok(display) => self.display = Some(display),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(display) = &mut self.display else { return };
        display.handle(&event, event_loop);
        match &event {
            WindowEvent::DroppedFile(path) => self.playing.drop_file(path.clone()),
            WindowEvent::Focused(true) => self.playing.regain_focus(),
            _ => {}
        }
        self.devices.window_event(event, &mut self.playing.app, display);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.devices.raw_motion(delta, &mut self.playing.app);
        }
    }

    /// Frames run here and not on redraw requests, which a hidden window does not get.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !event_loop.exiting() {
            match self.work() {
                Ok(again) => event_loop.set_control_flow(ControlFlow::WaitUntil(again)),
                Err(error) => self.fail(event_loop, error),
            }
        }
        if self.playing.app.is_finished() || interrupt::is_requested() {
            event_loop.exit();
        }
    }

    /// After Cmd+Q, macOS ends the program without returning from the event loop.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }
}
