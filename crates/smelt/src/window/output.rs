//! Everything on the graphics device that draws to the window, and the wait for the display.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use smelt_app::{Painter, Presenter};
use smelt_render::{AdapterChoice, Batch, Frame, Gpu};
use smelt_settings::AspectRatio;
use wgpu::SurfaceTexture;
use winit::window::Window;

use super::shared::SharedMemory;
use super::surface::{Mode, Recovery, WindowSurface};
use super::system::Platform;

/// A Wayland compositor that has not asked for a frame in this time is not showing the window.
const COMPOSITOR_PATIENCE: Duration = Duration::from_millis(100);

/// One graphics device, drawing to the window.
pub(super) struct Screen {
    pub(super) painter: Painter,
    pub(super) output: Output,
}

/// The way from a frame to the window.
pub(super) struct Output {
    /// Before the surface, so that a texture that it holds is dropped first.
    turn: Turn,
    window: Arc<Window>,
    platform: Platform,
    presenter: Presenter,
    surface: WindowSurface,
    recovery: Recovery,
    shared: Option<SharedMemory>,
    mode: Mode,
    aspect: AspectRatio,
}

/// How far the wait for the display has come, under vsync.
enum Turn {
    /// Wayland's compositor has not asked for the next frame, since this moment. It never asks a hidden window, and
    /// presenting to one would block the game.
    NotAsked(Instant),
    Due,
    /// The wait is over, and gave a texture unless the window can take none.
    Waited(Option<SurfaceTexture>),
}

impl Screen {
    pub(super) fn new(window: &Arc<Window>, platform: Platform, adapter: &AdapterChoice) -> Result<Self> {
        let (gpu, surface) = Gpu::for_window(window, adapter)?;
        // An error costs a frame, and must not cost the game. One that comes with every frame is told of once.
        let has_warned = AtomicBool::new(false);
        gpu.device.on_uncaptured_error(Arc::new(move |error| {
            let level =
                if has_warned.swap(true, Ordering::Relaxed) { log::Level::Debug } else { log::Level::Warn };
            log::log!(level, "the graphics device refused part of a frame; try `smelt doctor`: {error}");
        }));
        let surface = WindowSurface::new(window.clone(), gpu.clone(), surface)?;
        let output = Output {
            turn: Turn::Due,
            window: window.clone(),
            platform,
            presenter: Presenter::new(surface.format()),
            surface,
            recovery: Recovery::default(),
            shared: (platform == Platform::X11).then(|| SharedMemory::new(window, &gpu)).flatten(),
            mode: Mode { size: [0, 0], vsync: false },
            aspect: AspectRatio::Window,
        };
        Ok(Self { painter: Painter::new(gpu), output })
    }
}

impl Output {
    /// Sets what the next frames are shown on, and in what shape.
    pub(super) fn aim(&mut self, mode: Mode, aspect: AspectRatio) {
        (self.mode, self.aspect) = (mode, aspect);
    }

    /// The compositor has asked for a frame.
    pub(super) fn take_turn(&mut self) {
        if matches!(self.turn, Turn::NotAsked(_)) {
            self.turn = Turn::Due;
        }
    }

    /// See [`Display::wait_for_turn`](super::display::Display::wait_for_turn).
    pub(super) fn wait_for_turn(&mut self) -> Result<Option<Instant>> {
        Ok(match self.turn {
            Turn::NotAsked(since) => {
                Some(since + COMPOSITOR_PATIENCE).filter(|&until| Instant::now() < until)
            }
            Turn::Due if self.mode.vsync => {
                self.turn = Turn::Waited(self.recovery.acquire(&mut self.surface, self.mode)?);
                Some(Instant::now())
            }
            Turn::Due | Turn::Waited(_) => None,
        })
    }

    /// Shows the frame that a batch leaves if it `blits`, or else only waits for it. Tells whether the window could
    /// take it.
    pub(super) fn show(&mut self, mut batch: Batch, frame: &Frame, blits: bool) -> Result<bool> {
        let gpu = &batch.gpu().clone();
        if !blits {
            batch.submit();
            return Ok(gpu.wait_until_idle().is_ok());
        }
        let target = match std::mem::replace(&mut self.turn, Turn::Due) {
            unseen @ Turn::NotAsked(_) => {
                self.turn = unseen;
                None
            }
            Turn::Waited(target) => target,
            Turn::Due if self.uses_shared_memory() => {
                return Ok(self.show_through_shared_memory(batch, frame));
            }
            Turn::Due => self.recovery.acquire(&mut self.surface, self.mode)?,
        };
        let Some(target) = target else { return Ok(false) };
        self.presenter.record(&mut batch, frame, &target.texture, self.aspect);
        batch.submit();
        if self.platform == Platform::Wayland && self.mode.vsync {
            self.window.pre_present_notify();
            self.window.request_redraw();
            self.turn = Turn::NotAsked(Instant::now());
        }
        // A window that is closed meanwhile refuses the frame.
        Ok(gpu.attempt(|| gpu.queue.present(target)).inspect_err(|cause| log::debug!("{cause}")).is_ok())
    }

    /// Waits until a frame that goes through shared memory has been drawn. Input that is read any sooner would show
    /// a frame late.
    pub(super) fn catch_up(&self, gpu: &Gpu) {
        if self.uses_shared_memory() {
            // A lost device is started again before the next frame.
            let _ = gpu.wait_until_idle();
        }
    }

    /// Only a swapchain can wait for the display.
    fn uses_shared_memory(&self) -> bool {
        self.shared.is_some() && !self.mode.vsync
    }

    /// After a failure, later frames go through the swapchain.
    fn show_through_shared_memory(&mut self, batch: Batch, frame: &Frame) -> bool {
        let Some(shared) = &mut self.shared else { return false };
        shared.show(batch, frame, self.mode.size, self.aspect).unwrap_or_else(|error| {
            log::debug!("cannot show a frame through shared memory: {error}");
            self.shared = None;
            false
        })
    }
}
