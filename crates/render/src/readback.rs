//! Brings a frame's pixels to main memory.

use std::sync::{Arc, OnceLock};

use crate::{Batch, Frame, Gpu, GpuError, Image};

const BYTES_PER_PIXEL: u32 = 4;

/// A copy of a frame on its way to main memory, from [`Frame::start_read`].
#[derive(Debug)]
pub struct PendingImage {
    buffer: wgpu::Buffer,
    size: [u32; 2],
    copy: Option<wgpu::SubmissionIndex>,
    /// Set when the device is done with the buffer: to whether the copy arrived.
    arrived: Arc<OnceLock<bool>>,
}

impl PendingImage {
    /// Copies the frame into the `spare` buffer if that has the right size, or else into a new one.
    pub(crate) fn start(mut batch: Batch, frame: &Frame, spare: Option<wgpu::Buffer>) -> Self {
        let padded_row = padded_row_bytes(frame.width());
        let size = u64::from(padded_row) * u64::from(frame.height());
        let buffer = spare.filter(|buffer| buffer.size() == size).unwrap_or_else(|| {
            batch.gpu().device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("frame read-back"),
                size,
                usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
                mapped_at_creation: false,
            })
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        batch.encoder().copy_texture_to_buffer(
            frame.texture().as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            frame.texture().size(),
        );
        let copy = batch.submit();

        let arrived = Arc::new(OnceLock::new());
        let report = arrived.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| {
            report.get_or_init(|| result.is_ok());
        });
        Self { buffer, size: frame.size(), copy, arrived }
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

    /// Waits for the picture, visits its rows as [`Readback::each_row`] does, and gives up its buffer for another.
    pub fn into_rows(self, gpu: &Gpu, visit: impl FnMut(&[[u8; 4]])) -> Result<Readback, GpuError> {
        self.wait_for_device(gpu)?;
        self.each_row(visit)?;
        self.buffer.unmap();
        Ok(Readback { buffer: Some(self.buffer) })
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    fn wait_for_device(&self, gpu: &Gpu) -> Result<(), GpuError> {
        gpu.poll(wgpu::PollType::Wait { submission_index: self.copy.clone(), timeout: None })?;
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
        *self = std::mem::take(self).start(Batch::new(gpu), frame).into_rows(gpu, visit)?;
        Ok(())
    }

    /// Submits a batch, and with it a copy of the frame that it leaves into the buffer.
    pub fn start(self, batch: Batch, frame: &Frame) -> PendingImage {
        PendingImage::start(batch, frame, self.buffer)
    }
}

fn padded_row_bytes(width: u32) -> u32 {
    (width * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
