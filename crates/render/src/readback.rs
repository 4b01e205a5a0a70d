//! Brings a frame's pixels to main memory.

use std::sync::{Arc, OnceLock};

use crate::{Frame, Gpu, GpuError, Image};

const BYTES_PER_PIXEL: u32 = 4;

/// A copy of a frame on its way to main memory, from [`Frame::start_read`].
#[derive(Debug)]
pub struct PendingImage {
    buffer: wgpu::Buffer,
    size: [u32; 2],
    /// Set when the device is done with the buffer: to whether the copy arrived.
    arrived: Arc<OnceLock<bool>>,
}

impl PendingImage {
    /// Copies the frame into the `spare` buffer if that has the right size, or else into a new one.
    pub(crate) fn start(gpu: &Gpu, frame: &Frame, spare: Option<wgpu::Buffer>) -> Self {
        let padded_row = padded_row_bytes(frame.width());
        let size = u64::from(padded_row) * u64::from(frame.height());
        let buffer = spare.filter(|buffer| buffer.size() == size).unwrap_or_else(|| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("frame read-back"),
                size,
                usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
                mapped_at_creation: false,
            })
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            frame.texture().as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            frame.texture().size(),
        );
        gpu.queue.submit([encoder.finish()]);

        let arrived = Arc::new(OnceLock::new());
        let report = arrived.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| {
            report.get_or_init(|| result.is_ok());
        });
        Self { buffer, size: frame.size(), arrived }
    }

    /// The picture, or `None` if the device is still at work. This never waits.
    pub fn try_finish(&mut self, gpu: &Gpu) -> Option<Result<Image, GpuError>> {
        let polled = gpu.poll(wgpu::PollType::Poll);
        (polled.is_err() || self.arrived.get().is_some()).then(|| polled.and_then(|()| self.image()))
    }

    /// Waits for the picture. A browser cannot wait, and must use [`Self::try_finish`].
    pub fn wait(self, gpu: &Gpu) -> Result<Image, GpuError> {
        self.wait_for_device(gpu)?;
        self.image()
    }

    fn wait_for_device(&self, gpu: &Gpu) -> Result<(), GpuError> {
        gpu.wait_until_idle()?;
        // Another thread's poll may be the one that runs the callback.
        self.arrived.wait();
        Ok(())
    }

    fn image(&self) -> Result<Image, GpuError> {
        let [width, height] = self.size;
        let mut rgba = Vec::with_capacity(4 * width as usize * height as usize);
        self.each_row(|row| {
            rgba.extend(row.iter().flat_map(|&[blue, green, red, _]| [red, green, blue, u8::MAX]));
        })?;
        Ok(Image { width, height, rgba })
    }

    fn each_row(&self, mut visit: impl FnMut(&[[u8; 4]])) -> Result<(), GpuError> {
        if self.arrived.get() != Some(&true) {
            return Err(GpuError::Lost);
        }
        let [width, _] = self.size;
        let bytes = self.buffer.get_mapped_range(..).map_err(|_| GpuError::Lost)?;
        for padded in bytes.chunks_exact(padded_row_bytes(width) as usize) {
            visit(&padded.as_chunks().0[..width as usize]);
        }
        Ok(())
    }
}

/// Reads one device's frames through a buffer that it keeps for the next.
#[derive(Debug, Default)]
pub struct Readback {
    buffer: Option<wgpu::Buffer>,
}

impl Readback {
    /// Waits for all submitted drawing, and visits the frame's rows from the top. A pixel is blue, green, red, and a
    /// byte of the renderer's working space.
    pub fn each_row(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        visit: impl FnMut(&[[u8; 4]]),
    ) -> Result<(), GpuError> {
        let pending = PendingImage::start(gpu, frame, self.buffer.take());
        pending.wait_for_device(gpu)?;
        pending.each_row(visit)?;
        pending.buffer.unmap();
        self.buffer = Some(pending.buffer);
        Ok(())
    }
}

fn padded_row_bytes(width: u32) -> u32 {
    (width * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
