//! Keeps a window's surface drawable through resizing, minimising and loss.

use std::sync::Arc;

use anyhow::{Context, Result};
use smelt_render::{Frame, Gpu};
use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceTexture, TextureFormat, TextureUsages};
use winit::window::Window;

/// What a surface is configured for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mode {
    pub(super) size: [u32; 2],
    pub(super) vsync: bool,
}

/// What [`Recovery`] can do to a surface.
pub(super) trait Swapchain {
    fn max_size(&self) -> u32;
    /// Tells whether it worked.
    fn configure(&mut self, mode: Mode) -> bool;
    fn recreate(&mut self) -> Result<()>;
    fn acquire(&mut self) -> CurrentSurfaceTexture;
}

/// Decides what a surface needs before it can be drawn to.
#[derive(Default)]
pub(super) struct Recovery {
    configured: Option<Mode>,
}

impl Recovery {
    /// The texture to draw this frame to, or `None` if the frame must be skipped.
    pub(super) fn acquire(
        &mut self,
        surface: &mut impl Swapchain,
        mode: Mode,
    ) -> Result<Option<SurfaceTexture>> {
        if mode.size.contains(&0) {
            return Ok(None);
        }
        let mode = Mode { size: mode.size.map(|side| side.min(surface.max_size())), ..mode };
        // A second try saves the frame after a repair. More would spin while the window is being dragged.
        for _ in 0..2 {
            if self.configured != Some(mode) {
                self.configured = surface.configure(mode).then_some(mode);
            }
            // wgpu panics if asked for a texture by a surface that it could not configure, as when its window is gone.
            if self.configured.is_none() {
                break;
            }
            match surface.acquire() {
                CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
                CurrentSurfaceTexture::Suboptimal(texture) => {
                    self.configured = None;
                    return Ok(Some(texture));
                }
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => break,
                CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => self.configured = None,
                CurrentSurfaceTexture::Lost => {
                    self.configured = None;
                    surface.recreate()?;
                }
            }
        }
        Ok(None)
    }
}

/// A real window's surface.
pub(super) struct WindowSurface {
    window: Arc<Window>,
    gpu: Gpu,
    surface: wgpu::Surface<'static>,
    format: TextureFormat,
    usage: TextureUsages,
}

impl WindowSurface {
    pub(super) fn new(window: Arc<Window>, gpu: Gpu, surface: wgpu::Surface<'static>) -> Result<Self> {
        let capabilities = surface.get_capabilities(&gpu.adapter);
        let plain = [Frame::FORMAT, TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let format = (plain.into_iter().find(|format| capabilities.formats.contains(format)))
            .or(capabilities.formats.first().copied())
            .context("the graphics adapter cannot draw to this window")?;
        // A frame's alpha is not its opacity, so it may be copied only to a surface that ignores alpha.
        let mut usage = TextureUsages::RENDER_ATTACHMENT;
        if capabilities.alpha_modes.contains(&wgpu::CompositeAlphaMode::Opaque) {
            usage |= capabilities.usages & TextureUsages::COPY_DST;
        }
        Ok(Self { window, gpu, surface, format, usage })
    }

    pub(super) fn format(&self) -> TextureFormat {
        self.format
    }
}

impl Swapchain for WindowSurface {
    fn max_size(&self) -> u32 {
        self.gpu.max_frame_size()
    }

    fn configure(&mut self, Mode { size: [width, height], vsync }: Mode) -> bool {
        let configuration = wgpu::SurfaceConfiguration {
            usage: self.usage,
            format: self.format,
            color_space: Default::default(),
            width,
            height,
            // The automatic modes fall back to one that the system has.
            present_mode: if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync },
            desired_maximum_frame_latency: frame_latency(vsync, self.gpu.adapter.get_info().backend),
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        let configured = self.gpu.attempt(|| self.surface.configure(&self.gpu.device, &configuration));
        configured.inspect_err(|cause| log::debug!("{cause}")).is_ok()
    }

    fn recreate(&mut self) -> Result<()> {
        self.surface =
            self.gpu.instance.create_surface(self.window.clone()).context("the window was lost")?;
        Ok(())
    }

    fn acquire(&mut self) -> CurrentSurfaceTexture {
        self.gpu.attempt(|| self.surface.get_current_texture()).unwrap_or(CurrentSurfaceTexture::Validation)
    }
}

/// How many frames may be queued. A queue delays the mouse, and stutters on some drivers. But with one, Metal has only
/// two drawables, which may halve the frame rate in full screen.
fn frame_latency(vsync: bool, backend: wgpu::Backend) -> u32 {
    if vsync && backend != wgpu::Backend::Metal { 1 } else { 2 }
}

#[cfg(test)]
mod tests {
    use CurrentSurfaceTexture::{Lost, Occluded, Outdated, Timeout, Validation};

    use super::*;

    /// Answers from a script, then with time-outs, and notes what is done to it.
    #[derive(Default)]
    struct Scripted {
        answers: Vec<CurrentSurfaceTexture>,
        calls: Vec<String>,
        is_gone: bool,
    }

    impl Swapchain for Scripted {
        fn max_size(&self) -> u32 {
            8192
        }

        fn configure(&mut self, mode: Mode) -> bool {
            self.calls.push(format!("configure {}x{}", mode.size[0], mode.size[1]));
            !self.is_gone
        }

        fn recreate(&mut self) -> Result<()> {
            self.calls.push("recreate".to_owned());
            Ok(())
        }

        fn acquire(&mut self) -> CurrentSurfaceTexture {
            self.calls.push("acquire".to_owned());
            self.answers.pop().unwrap_or(Timeout)
        }
    }

    /// What one frame of this size does to a surface that was working at 640x480.
    fn frame(size: [u32; 2], answers: Vec<CurrentSurfaceTexture>) -> String {
        let mut recovery = Recovery { configured: Some(Mode { size: [640, 480], vsync: true }) };
        let mut surface = Scripted { answers, ..Default::default() };
        assert!(recovery.acquire(&mut surface, Mode { size, vsync: true }).unwrap().is_none());
        surface.calls.join(", ")
    }

    #[test]
    fn each_failure_gets_its_repair() {
        let size = [640, 480];
        assert_eq!(frame(size, vec![Timeout]), "acquire");
        assert_eq!(frame(size, vec![Occluded]), "acquire");
        assert_eq!(frame(size, vec![Outdated]), "acquire, configure 640x480, acquire");
        assert_eq!(frame(size, vec![Validation]), "acquire, configure 640x480, acquire");
        assert_eq!(frame(size, vec![Lost]), "acquire, recreate, configure 640x480, acquire");
    }

    #[test]
    fn a_surface_that_stays_outdated_does_not_spin() {
        assert_eq!(
            frame([640, 480], vec![Outdated, Outdated, Outdated]),
            "acquire, configure 640x480, acquire"
        );
    }

    #[test]
    fn a_surface_that_cannot_be_configured_is_never_asked_for_a_texture() {
        let (mut recovery, mut surface) =
            (Recovery::default(), Scripted { is_gone: true, ..Default::default() });
        for _ in 0..2 {
            assert!(recovery.acquire(&mut surface, Mode { size: [8, 8], vsync: true }).unwrap().is_none());
        }
        assert_eq!(surface.calls, ["configure 8x8"; 2]);
    }

    #[test]
    fn impossible_sizes_are_never_configured() {
        assert_eq!(frame([0, 0], vec![]), "");
        assert_eq!(frame([640, 0], vec![]), "");
        assert_eq!(frame([1, 1], vec![]), "configure 1x1, acquire");
        assert_eq!(frame([100_000, 480], vec![]), "configure 8192x480, acquire");
    }
}
