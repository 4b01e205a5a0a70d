//! The window itself: its size, its title, and whether it can be seen.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use smelt_app::Area;
use smelt_render::AdapterChoice;
use smelt_settings::{AspectRatio, Preferences};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

use super::output::Screen;
use super::placement;
use super::surface::Mode;
use super::system::{self, Platform};
use crate::cli::Size;

pub(super) struct Display {
    /// Dropped and made again if the device is lost.
    screen: Option<Screen>,
    window: Arc<Window>,
    platform: Platform,
    adapter: AdapterChoice,
    /// The last size that was not nothing, at which frames go on being made while the window is minimised.
    size: [u32; 2],
    minimised: bool,
    occluded: bool,
    /// The settings that the window has been given.
    vsync: bool,
    fullscreen: bool,
    wanted_size: [u32; 2],
    aspect: AspectRatio,
    caption: String,
}

impl Display {
    /// Opens a window of `size` pixels, or else of the settings' size at the desktop's scale.
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        platform: Platform,
        settings: &Preferences,
        size: Option<Size>,
        adapter: AdapterChoice,
    ) -> Result<Self> {
        let wanted_size = [settings.window_width, settings.window_height];
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let attributes = system::window_attributes().with_fullscreen(full_screen(settings.fullscreen));
        let attributes = match size {
            Some(size) => attributes.with_inner_size(PhysicalSize::new(size.width, size.height)),
            None => attributes.with_inner_size(fitted(wanted_size, monitor)),
        };
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let mut display = Self {
            screen: Some(Screen::new(&window, platform, &adapter)?),
            window,
            platform,
            adapter,
            size: [1, 1],
            minimised: false,
            occluded: false,
            vsync: settings.vsync,
            fullscreen: settings.fullscreen,
            wanted_size,
            aspect: settings.aspect_ratio,
            caption: String::new(),
        };
        display.resize(display.window.inner_size().into());
        Ok(display)
    }

    pub(super) fn window(&self) -> &Window {
        &self.window
    }

    /// Where in the window the game's picture goes.
    pub(super) fn picture(&self) -> Area {
        Area::of_picture(self.size, self.aspect)
    }

    /// Takes the events that are about the window itself.
    pub(super) fn handle(&mut self, event: &WindowEvent, event_loop: &ActiveEventLoop) {
        match *event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => self.resize(size.into()),
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::RedrawRequested => {
                self.screen.iter_mut().for_each(|screen| screen.output.take_turn())
            }
            _ => {}
        }
    }

    fn resize(&mut self, size: [u32; 2]) {
        self.minimised = size.contains(&0);
        if !self.minimised {
            self.size = size;
        }
    }

    /// Keeps the window as the settings and the game want it.
    pub(super) fn follow(&mut self, settings: &Preferences, caption: &str) {
        (self.vsync, self.aspect) = (settings.vsync, settings.aspect_ratio);
        if self.fullscreen != settings.fullscreen {
            self.fullscreen = settings.fullscreen;
            self.window.set_fullscreen(full_screen(self.fullscreen));
        }
        let wanted_size = [settings.window_width, settings.window_height];
        if !self.fullscreen && std::mem::replace(&mut self.wanted_size, wanted_size) != wanted_size {
            // Some systems answer at once, and send no event.
            let granted = self.window.request_inner_size(fitted(wanted_size, self.window.current_monitor()));
            granted.into_iter().for_each(|size| self.resize(size.into()));
        }
        if self.caption != caption {
            self.caption = caption.to_owned();
            self.window.set_title(&format!("{} - Smelt", smelt_wad::printable(caption)));
            log::debug!("showing {caption}");
        }
    }

    /// Under vsync, waits for the display to want a frame that it `shows`. Returns when to ask again, once the events
    /// that came meanwhile have been read, or `None` if the frame should be made now.
    pub(super) fn wait_for_turn(&mut self, shows: bool) -> Result<Option<Instant>> {
        if shows { self.screen()?.output.wait_for_turn() } else { Ok(None) }
    }

    /// What to draw this frame with.
    pub(super) fn screen(&mut self) -> Result<&mut Screen> {
        if self.screen.take_if(|screen| screen.painter.gpu().is_lost()).is_some() {
            log::warn!("the graphics device was lost; starting it again");
        }
        let mut screen = match self.screen.take() {
            Some(screen) => screen,
            None => Screen::new(&self.window, self.platform, &self.adapter)?,
        };
        let size = if self.minimised || self.occluded { [0, 0] } else { self.size };
        screen.output.aim(Mode { size, vsync: self.vsync }, self.aspect);
        Ok(self.screen.insert(screen))
    }
}

fn full_screen(is_wanted: bool) -> Option<Fullscreen> {
    is_wanted.then_some(Fullscreen::Borderless(None))
}

fn fitted(size: [u32; 2], monitor: Option<MonitorHandle>) -> LogicalSize<f64> {
    let (screen, scale) =
        monitor.map_or(([0, 0], 1.0), |monitor| (monitor.size().into(), monitor.scale_factor()));
    placement::window_size(size, screen, scale).into()
}
