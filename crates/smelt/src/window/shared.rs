//! Shows a software adapter's frames through memory that is shared with the X server.
//!
//! Where X has no GPU, Mesa's swapchain writes each frame down a socket, which takes as long as drawing it.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use smelt_app::Presenter;
use smelt_render::{Frame, Gpu, Readback};
use smelt_settings::AspectRatio;
use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

pub(super) struct SharedMemory {
    surface: Surface<Arc<Window>, Arc<Window>>,
    readback: Readback,
    presenter: Presenter,
    /// At the window's size, for frames that have another.
    stretched: Frame,
}

impl SharedMemory {
    /// `None` unless the adapter draws in main memory.
    pub(super) fn new(window: &Arc<Window>, gpu: &Gpu) -> Option<Self> {
        if gpu.adapter.get_info().device_type != wgpu::DeviceType::Cpu {
            return None;
        }
        Some(Self {
            surface: Surface::new(&Context::new(window.clone()).ok()?, window.clone()).ok()?,
            readback: Readback::default(),
            presenter: Presenter::new(Frame::FORMAT),
            stretched: Frame::new(gpu, 1, 1),
        })
    }

    /// Fills a window of that size with a frame. Tells whether the window has room for anything.
    pub(super) fn show(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        size: [u32; 2],
        aspect: AspectRatio,
    ) -> Result<bool> {
        let size = size.map(|side| side.min(gpu.max_frame_size()));
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(false) };
        let frame = if frame.size() == size {
            frame
        } else {
            self.stretched.fit(gpu, size);
            self.presenter.submit(gpu, frame, self.stretched.texture(), aspect);
            &self.stretched
        };

        self.surface.resize(width, height).map_err(sendable)?;
        let mut pixels = self.surface.buffer_mut().map_err(sendable)?;
        let mut rows = pixels.chunks_exact_mut(width.get() as usize);
        self.readback.each_row(gpu, frame, |row| {
            for (pixel, &bytes) in rows.next().unwrap_or_default().iter_mut().zip(row) {
                *pixel = u32::from_le_bytes(bytes) & 0x00ff_ffff;
            }
        })?;
        pixels.present().map_err(sendable)?;
        Ok(true)
    }
}

/// `softbuffer`'s errors cannot cross threads, as `anyhow`'s must.
pub(super) fn sendable(error: SoftBufferError) -> anyhow::Error {
    anyhow!("{error}")
}
