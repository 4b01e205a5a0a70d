//! The window: it feeds events to the application, and shows its frames.

mod devices;
mod display;
mod gamepad;
mod grab;
mod mouse;
mod present;
pub(crate) mod preview;
mod shared;
mod surface;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use smelt_app::App;
use smelt_audio::Mixer;
use smelt_render::AdapterChoice;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::devices::Devices;
use self::display::{Display, Screen};
use crate::cli::PlayArgs;
use crate::disk::{self, Watcher};
use crate::files::Files;
use crate::settings::SettingsPath;
use crate::{interrupt, options};

/// The time between frames while nothing can be shown.
const HIDDEN_FRAME: Duration = Duration::from_millis(25);

pub(crate) fn run(args: PlayArgs, started: Instant) -> Result<()> {
    let mut files = Files::load(&args.game, args.demo_name(), args.watch)?;
    let mut app = start(&args, &mut files, started)?;
    let event_loop = event_loop("-nodraw and `smelt video` need none")?;
    // The sound device is left until nothing else can keep the game from starting.
    if !args.sound.is_silent() {
        app.connect(args.sound.speakers(Mixer::open()));
    }
    interrupt::catch();
    let mut desktop = Desktop {
        app,
        display: None,
        devices: Devices::new(&event_loop, &args.window),
        watcher: args.watch.then(|| Watcher::new(files.to_watch())),
        last_frame: None,
        next_frame: started,
        outcome: Ok(()),
        args,
        files,
    };
    let ran = event_loop.run_app(&mut desktop).context("the window system failed");
    // Whatever went wrong, the recording is completed.
    let closed = desktop.app.close();
    match desktop.outcome.and(ran).and(closed)? {
        Some(timings) => Ok(write!(io::stdout(), "{timings}")?),
        None => Ok(()),
    }
}

fn start(args: &PlayArgs, files: &mut Files, started: Instant) -> Result<App> {
    let settings = SettingsPath::new(args.places.config.as_ref());
    let (mut preferences, warnings) = settings.read();
    let options = options::of_play(args, files, &settings)?;
    options::apply_flags(args, options.pace, &mut preferences, &settings.shaders())?;
    let mut app = App::new(files.content.clone(), options, preferences, disk::host(started))?;
    if files.lacks_iwad {
        app.notify("No IWAD was found, so this is the showcase. Get a free game at freedoom.github.io");
    }
    if let Some(warning) = warnings.first() {
        app.notify(format!("Settings: {warning}"));
    }
    Ok(app)
}

/// If there is no display, the error gives this `advice`.
fn event_loop(advice: &str) -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| {
        log::debug!("{error}");
        anyhow::anyhow!("cannot open a window: no display was found ({advice})")
    })
}

/// The application in its window.
struct Desktop {
    app: App,
    args: PlayArgs,
    files: Files,
    watcher: Option<Watcher>,
    display: Option<Display>,
    devices: Devices,
    last_frame: Option<Instant>,
    next_frame: Instant,
    outcome: Result<()>,
}

impl Desktop {
    /// Runs and shows one frame.
    fn frame(&mut self) -> Result<()> {
        let Some(display) = &mut self.display else { return Ok(()) };
        let (app, start) = (&mut self.app, Instant::now());
        let last = self.last_frame.replace(start);
        self.devices.update(app, display.window(), last.is_none());
        display.follow(app.preferences(), &app.caption());
        if self.watcher.as_mut().is_some_and(|watcher| watcher.poll(start - last.unwrap_or(start))) {
            let outcome = self.files.reload().and_then(|content| app.reload(content));
            app.report(outcome.context("Not reloaded"));
        }

        let (size, blits, mut shown) = (display.size(), !self.args.demo.noblit, false);
        let Screen { painter, output } = display.screen()?;
        app.frame(painter, size, |painter| {
            shown = output.show(painter.gpu(), painter.frame(), blits)?;
            Ok(())
        })?;
        if last.is_none() {
            log::debug!("the window is open on {}", painter.gpu().description());
        }

        let limit = Duration::from_secs(1).checked_div(app.preferences().frame_limit).unwrap_or_default();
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

impl ApplicationHandler for Desktop {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_none() {
            let (args, settings) = (&self.args, self.app.preferences());
            let adapter = args.picture.shading.adapter(AdapterChoice::Fastest);
            let opened = Display::open(event_loop, settings, args.window.size(settings), adapter);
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
            event => self.devices.window_event(event, &mut self.app, display),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.devices.raw_motion(delta, &mut self.app);
        }
    }

    /// Frames run here and not on redraw requests, which a hidden window does not get.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !event_loop.exiting() && Instant::now() >= self.next_frame {
            let outcome = self.frame();
            self.stop_if_failed(event_loop, outcome);
        }
        if self.app.is_finished() || interrupt::is_requested() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}
