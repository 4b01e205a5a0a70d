//! The window itself, and everything on the graphics device that draws to it.

use std::sync::Arc;

use anyhow::{Context, Result};
use smelt_app::Painter;
use smelt_render::{AdapterChoice, Frame, Gpu};
use smelt_settings::Settings;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes};

use super::present::Presenter;
use super::shared::SharedMemory;
use super::surface::{Mode, Recovery, WindowSurface};
use crate::cli::Size;

pub(super) struct Display {
    /// Dropped and made again if the device is lost.
    screen: Option<Screen>,
    window: Arc<Window>,
    adapter: AdapterChoice,
    /// The last size that was not nothing, at which frames go on being made while the window is minimised.
    size: [u32; 2],
    minimised: bool,
    occluded: bool,
    vsync: bool,
    fullscreen: bool,
    caption: String,
}

impl Display {
    /// Opens a window of `size` pixels, or else of the settings' size at the desktop's scale.
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        settings: &Settings,
        size: Option<Size>,
        adapter: AdapterChoice,
    ) -> Result<Self> {
        let attributes = named(Window::default_attributes().with_title("Smelt"));
        let attributes = match size {
            Some(size) => attributes.with_inner_size(PhysicalSize::new(size.width, size.height)),
            None => {
                attributes.with_inner_size(LogicalSize::new(settings.window_width, settings.window_height))
            }
        };
        let attributes =
            attributes.with_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let mut display = Self {
            screen: Some(Screen::new(&window, &adapter)?),
            window,
            adapter,
            size: [1, 1],
            minimised: false,
            occluded: false,
            vsync: settings.vsync,
            fullscreen: settings.fullscreen,
            caption: String::new(),
        };
        display.resize(display.window.inner_size().into());
        Ok(display)
    }

    pub(super) fn window(&self) -> &Window {
        &self.window
    }

    pub(super) fn size(&self) -> [u32; 2] {
        self.size
    }

    pub(super) fn resize(&mut self, size: [u32; 2]) {
        self.minimised = size.contains(&0);
        if !self.minimised {
            self.size = size;
        }
    }

    pub(super) fn set_occluded(&mut self, occluded: bool) {
        self.occluded = occluded;
    }

    /// Keeps the window as the settings and the game want it.
    pub(super) fn follow(&mut self, settings: &Settings, caption: &str) {
        self.vsync = settings.vsync;
        if self.fullscreen != settings.fullscreen {
            self.fullscreen = settings.fullscreen;
            self.window.set_fullscreen(self.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if self.caption != caption {
            self.caption = caption.to_owned();
            self.window.set_title(&format!("{} - Smelt", smelt_wad::printable(caption)));
            log::debug!("showing {caption}");
        }
    }

    /// What to draw this frame with.
    pub(super) fn screen(&mut self) -> Result<&mut Screen> {
        if self.screen.take_if(|screen| screen.painter.gpu().is_lost()).is_some() {
            log::warn!("the graphics device was lost; starting it again");
        }
        let mut screen = match self.screen.take() {
            Some(screen) => screen,
            None => Screen::new(&self.window, &self.adapter)?,
        };
        let size = if self.minimised || self.occluded { [0, 0] } else { self.size };
        screen.output.mode = Mode { size, vsync: self.vsync };
        Ok(self.screen.insert(screen))
    }
}

/// Ties the window to the desktop entry, which gives it its icon.
#[cfg(all(unix, not(target_vendor = "apple")))]
fn named(attributes: WindowAttributes) -> WindowAttributes {
    winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "smelt", "smelt")
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
fn named(attributes: WindowAttributes) -> WindowAttributes {
    attributes
}

/// One graphics device, drawing to the window.
pub(super) struct Screen {
    pub(super) painter: Painter,
    pub(super) output: Output,
}

/// The way from a frame to the window.
pub(super) struct Output {
    presenter: Presenter,
    surface: WindowSurface,
    recovery: Recovery,
    shared: Option<SharedMemory>,
    mode: Mode,
}

impl Screen {
    fn new(window: &Arc<Window>, adapter: &AdapterChoice) -> Result<Self> {
        let (gpu, surface) = Gpu::for_window(window, adapter)?;
        // A resize can overtake a frame. That costs the frame, and must not cost the game.
        gpu.device.on_uncaptured_error(Arc::new(|error| log::debug!("graphics error: {error}")));
        let surface = WindowSurface::new(window.clone(), gpu.clone(), surface)?;
        let output = Output {
            presenter: Presenter::new(surface.format()),
            surface,
            recovery: Recovery::default(),
            shared: SharedMemory::new(window, &gpu),
            mode: Mode { size: [0, 0], vsync: false },
        };
        Ok(Self { painter: Painter::new(gpu), output })
    }
}

impl Output {
    /// Shows a frame if it `blits`, or else only waits for it. Tells whether the window could take it.
    pub(super) fn show(&mut self, gpu: &Gpu, frame: &Frame, blits: bool) -> Result<bool> {
        if !blits {
            return Ok(gpu.device.poll(wgpu::PollType::wait_indefinitely()).is_ok());
        }
        // Only a swapchain can wait for the display.
        if let Some(shared) = self.shared.as_mut().filter(|_| !self.mode.vsync) {
            match shared.show(gpu, frame, self.mode.size) {
                Ok(shown) => return Ok(shown),
                Err(error) => log::debug!("cannot show a frame through shared memory: {error}"),
            }
            self.shared = None;
        }
        let Some(target) = self.recovery.acquire(&mut self.surface, self.mode)? else { return Ok(false) };
        self.presenter.submit(gpu, frame, &target.texture);
        gpu.queue.present(target);
        Ok(true)
    }
}
