//! Shows a software adapter's frames through memory that is shared with the X server.
//!
//! Where X has no GPU, Mesa's swapchain writes each frame down a socket, which takes as long as drawing it.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use smelt_app::Presenter;
use smelt_render::{Batch, Frame, Gpu, PendingImage, Readback};
use smelt_settings::AspectRatio;
use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use crate::frame_thread::FrameThread;

type SharedSurface = Surface<Arc<Window>, Arc<Window>>;

pub(super) struct SharedMemory {
    thread: FrameThread,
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
        let mut surface = Surface::new(&Context::new(window.clone()).ok()?, window.clone()).ok()?;
        let device = gpu.clone();
        Some(Self {
            thread: FrameThread::spawn(move |frame| present(&mut surface, &device, frame)),
            presenter: Presenter::new(Frame::FORMAT),
            stretched: Frame::new(gpu, 1, 1),
        })
    }

    /// Starts to fill a window of that size with a frame. Tells whether the window has room for anything.
    pub(super) fn show(
        &mut self,
        mut batch: Batch,
        frame: &Frame,
        size: [u32; 2],
        aspect: AspectRatio,
    ) -> Result<bool> {
        let size = size.map(|side| side.min(batch.gpu().max_frame_size()));
        if size.contains(&0) {
            return Ok(false);
        }
        let frame = if frame.size() == size {
            frame
        } else {
            self.stretched.fit(batch.gpu(), size);
            self.presenter.record(&mut batch, frame, self.stretched.texture(), aspect);
            &self.stretched
        };
        self.thread.send(batch, frame)?;
        Ok(true)
    }
}

fn present(surface: &mut SharedSurface, gpu: &Gpu, frame: PendingImage) -> Result<Readback> {
    let [width, height] = frame.size().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
    surface.resize(width, height).map_err(sendable)?;
    let mut pixels = surface.buffer_mut().map_err(sendable)?;
    let mut rows = pixels.chunks_exact_mut(width.get() as usize);
    let buffer = frame.into_rows(gpu, |row| {
        for (pixel, &bytes) in rows.next().unwrap_or_default().iter_mut().zip(row) {
            *pixel = u32::from_le_bytes(bytes) & 0x00ff_ffff;
        }
    })?;
    pixels.present().map_err(sendable)?;
    Ok(buffer)
}

/// `softbuffer`'s errors cannot cross threads, as `anyhow`'s must.
pub(super) fn sendable(error: SoftBufferError) -> anyhow::Error {
    anyhow!("{error}")
}
