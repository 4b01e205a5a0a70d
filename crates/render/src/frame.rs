//! The offscreen texture that a picture is drawn into, and reading it back.

use std::sync::mpsc;

use crate::{Gpu, GpuError};

const BYTES_PER_PIXEL: u32 = 4;

/// An offscreen picture, which the window, the wipe, screenshots and video all read.
#[derive(Clone, Debug)]
pub struct Frame {
    texture: wgpu::Texture,
    view: wgpu::TextureView,
}

/// A picture in main memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Red, green, blue and an opaque alpha for each pixel, row after row from the top.
    pub rgba: Vec<u8>,
}

impl Frame {
    /// Not sRGB, so that a palette's bytes are stored as they are. Blue comes first as it does in a
    /// window's surface, so that a plain copy can show a frame.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

    /// A blank frame. Each side is held between 1 and [`Gpu::max_frame_size`].
    pub fn new(gpu: &Gpu, width: u32, height: u32) -> Self {
        use wgpu::TextureUsages as Usage;
        let [width, height] = [width, height].map(|side| side.clamp(1, gpu.max_frame_size()));
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("frame"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: Self::FORMAT,
            usage: Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Self { view: texture.create_view(&Default::default()), texture }
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.texture.width()
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.texture.height()
    }

    /// For copying to or from.
    pub fn texture(&self) -> &wgpu::Texture {
        &self.texture
    }

    /// For drawing to or sampling.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// Waits for all submitted drawing and copies the result to main memory.
    pub fn read(&self, gpu: &Gpu) -> Result<Image, GpuError> {
        let (width, height) = (self.width(), self.height());
        let row = width * BYTES_PER_PIXEL;
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("frame read-back"),
            size: u64::from(padded_row) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            self.texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|_| GpuError::Lost)?;
        // Another thread's poll may be the one that runs the callback.
        mapped.recv().ok().and_then(Result::ok).ok_or(GpuError::Lost)?;
        let bytes = buffer.get_mapped_range(..).map_err(|_| GpuError::Lost)?;
        let mut rgba = Vec::with_capacity(row as usize * height as usize);
        for padded in bytes.chunks_exact(padded_row as usize) {
            // A frame's own alpha is working space for the world renderer.
            let pixels = padded[..row as usize].as_chunks().0;
            rgba.extend(pixels.iter().flat_map(|&[blue, green, red, _]| [red, green, blue, u8::MAX]));
        }
        Ok(Image { width, height, rgba })
    }
}
