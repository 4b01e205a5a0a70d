//! The offscreen texture that a picture is drawn into.

use crate::{Batch, Gpu, GpuError, PendingImage};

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
        let [width, height] = within_limits(gpu, [width, height]);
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

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width(), self.height()]
    }

    /// Becomes a blank frame of that size, unless it has the size already.
    pub fn fit(&mut self, gpu: &Gpu, size: [u32; 2]) {
        let [width, height] = within_limits(gpu, size);
        if self.size() != [width, height] {
            *self = Self::new(gpu, width, height);
        }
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
        self.start_read(gpu).wait(gpu)
    }

    /// Starts to copy the result of all submitted drawing to main memory. The frame can be drawn into again at once.
    pub fn start_read(&self, gpu: &Gpu) -> PendingImage {
        PendingImage::start(Batch::new(gpu), self, None)
    }
}

/// The height of a pixel over its width, in a frame of `height` rows.
///
/// Doom's 320 by 200 screen filled a 4:3 monitor, so frames of 200 or 400 rows have tall pixels. All others have
/// square ones.
pub fn pixel_aspect(height: u32) -> f32 {
    if matches!(height, 200 | 400) { 1.2 } else { 1.0 }
}

fn within_limits(gpu: &Gpu, size: [u32; 2]) -> [u32; 2] {
    size.map(|side| side.clamp(1, gpu.max_frame_size()))
}
