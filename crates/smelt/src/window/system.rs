//! The connection to the window system, and which one it is.

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::WindowAttributes;

use super::destroyed::unless_destroyed;

/// What differs between these is decided from this value and not by `cfg`, so that tests can try each anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Platform {
    X11,
    Wayland,
    Windows,
    MacOs,
}

/// A program can connect only once, and an error's window may follow the game's.
#[derive(Default)]
pub(crate) struct WindowSystem(Option<EventLoop<()>>);

impl WindowSystem {
    /// If there is no display, the error gives this `advice`.
    pub(super) fn connect(&mut self, advice: &str) -> Result<Platform> {
        let event_loop = self.0.take().map_or_else(EventLoop::new, Ok).map_err(|error| {
            log::debug!("{error}");
            anyhow!("cannot open a window: no display was found ({advice})")
        })?;
        Ok(match self.0.insert(event_loop).display_handle().map(|display| display.as_raw()) {
            Ok(RawDisplayHandle::Wayland(_)) => Platform::Wayland,
            Ok(RawDisplayHandle::Windows(_)) => Platform::Windows,
            Ok(RawDisplayHandle::AppKit(_)) => Platform::MacOs,
            _ => Platform::X11,
        })
    }

    /// Hands events to `handler` until it exits the loop, or its window is destroyed.
    pub(super) fn run(&mut self, handler: &mut impl ApplicationHandler) -> Result<()> {
        let event_loop = self.0.as_mut().context("there is no display")?;
        unless_destroyed(|| event_loop.run_app_on_demand(handler))
            .unwrap_or(Ok(()))
            .context("the window system failed")
    }
}

/// A window of ours. The name ties it to the desktop entry, which gives it its icon.
#[cfg(all(unix, not(target_vendor = "apple")))]
pub(super) fn window_attributes() -> WindowAttributes {
    use winit::platform::x11::WindowAttributesExtX11;
    WindowAttributes::default().with_title("Smelt").with_name("smelt", "smelt")
}

/// A window of ours, with the icon that `cargo xtask dist` puts in the program.
#[cfg(windows)]
pub(super) fn window_attributes() -> WindowAttributes {
    use winit::platform::windows::IconExtWindows;
    let icon = winit::window::Icon::from_resource_name("MAINICON", None).ok();
    WindowAttributes::default().with_title("Smelt").with_window_icon(icon)
}

/// A window of ours. In full screen, the Dock and the menu bar stay away when the pointer meets an edge.
#[cfg(target_os = "macos")]
pub(super) fn window_attributes() -> WindowAttributes {
    use winit::platform::macos::WindowAttributesExtMacOS;
    WindowAttributes::default().with_title("Smelt").with_borderless_game(true)
}
