//! Brings a frame's pixels to main memory.

use std::sync::mpsc;

use crate::{Frame, Gpu, GpuError};

const BYTES_PER_PIXEL: u32 = 4;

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
        mut visit: impl FnMut(&[[u8; 4]]),
    ) -> Result<(), GpuError> {
        let row = frame.width() * BYTES_PER_PIXEL;
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = u64::from(padded_row) * u64::from(frame.height());
        let buffer = self.buffer.take().filter(|buffer| buffer.size() == size).unwrap_or_else(|| {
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

        for padded in mapped(gpu, &buffer).ok_or(GpuError::Lost)?.chunks_exact(padded_row as usize) {
            visit(padded[..row as usize].as_chunks().0);
        }
        buffer.unmap();
        self.buffer = Some(buffer);
        Ok(())
    }
}

fn mapped(gpu: &Gpu, buffer: &wgpu::Buffer) -> Option<wgpu::BufferView> {
    let (sender, outcome) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok()?;
    // Another thread's poll may be the one that runs the callback.
    outcome.recv().ok()?.ok()?;
    buffer.get_mapped_range(..).ok()
}
