//! The kinds of texture that the world's shaders read.

use std::marker::PhantomData;

use bytemuck::Pod;
use wgpu::{Extent3d, Origin3d, TextureFormat, TextureUsages, TextureViewDimension};

use crate::world::records::TABLE_WIDTH;
use crate::{Batch, Frame, Gpu};

// These are the smallest formats that every back end can read as storage textures.
pub(super) const SHADES_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(super) const WORDS_FORMAT: TextureFormat = TextureFormat::R32Uint;
pub(super) const WALL_COLUMNS_FORMAT: TextureFormat = TextureFormat::Rgba16Uint;
/// The depth buffer of the front-to-back pass, which only marks the pixels that have been drawn.
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;

/// A texture with a view of the whole of it.
#[derive(Debug)]
pub(super) struct Texture {
    pub(super) texture: wgpu::Texture,
    pub(super) view: wgpu::TextureView,
}

impl Texture {
    pub(super) fn new(gpu: &Gpu, label: &str, format: TextureFormat, [width, height]: [u32; 2]) -> Self {
        Self::create(gpu, label, format, extent([width, height, 1]), TextureViewDimension::D2)
    }

    /// Replaces it with a blank one, unless it has the frame's size.
    pub(super) fn fit(&mut self, gpu: &Gpu, label: &str, frame: &Frame) {
        if self.texture.size() != frame.texture().size() {
            *self = Self::new(gpu, label, self.texture.format(), frame.size());
        }
    }

    /// Naming the view's kind stops OpenGL taking one layer for a plain texture, or six for a cube.
    pub(super) fn array(gpu: &Gpu, label: &str, format: TextureFormat, size: [u32; 3]) -> Self {
        Self::create(gpu, label, format, extent(size), TextureViewDimension::D2Array)
    }

    fn create(
        gpu: &Gpu,
        label: &str,
        format: TextureFormat,
        size: Extent3d,
        kind: TextureViewDimension,
    ) -> Self {
        let copied = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let usage = match format {
            DEPTH_FORMAT => TextureUsages::RENDER_ATTACHMENT,
            Frame::FORMAT => copied,
            // Fire skies are drawn into the atlas.
            WORDS_FORMAT if kind == TextureViewDimension::D2 => {
                copied | TextureUsages::STORAGE_BINDING | TextureUsages::RENDER_ATTACHMENT
            }
            _ => copied | TextureUsages::STORAGE_BINDING,
        };
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: Some(kind),
        });
        let view =
            texture.create_view(&wgpu::TextureViewDescriptor { dimension: Some(kind), ..Default::default() });
        Self { texture, view }
    }

    /// Fills a rectangle of that size whose corner is at `origin`.
    pub(super) fn write<T: Pod>(&self, gpu: &Gpu, origin: [u32; 2], size: [u32; 2], texels: &[T]) {
        self.write_layer(gpu, 0, origin, size, texels);
    }

    /// The same in a layer of an array.
    pub(super) fn write_layer<T: Pod>(
        &self,
        gpu: &Gpu,
        layer: u32,
        [x, y]: [u32; 2],
        [width, height]: [u32; 2],
        texels: &[T],
    ) {
        let target = wgpu::TexelCopyTextureInfo {
            origin: Origin3d { x, y, z: layer },
            ..self.texture.as_image_copy()
        };
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(width * size_of::<T>() as u32),
            rows_per_image: None,
        };
        gpu.queue.write_texture(target, bytemuck::cast_slice(texels), layout, extent([width, height, 1]));
    }
}

pub(super) fn extent([width, height, depth_or_array_layers]: [u32; 3]) -> Extent3d {
    Extent3d { width, height, depth_or_array_layers }
}

/// A long list in a texture, which software adapters read much faster than a storage buffer.
#[derive(Debug)]
pub(super) struct Table<T> {
    pub(super) storage: Texture,
    label: &'static str,
    entry: PhantomData<T>,
}

impl<T: Pod> Table<T> {
    pub(super) fn new(gpu: &Gpu, label: &'static str, format: TextureFormat, capacity: usize) -> Self {
        let rows = capacity.div_ceil(TABLE_WIDTH).next_power_of_two() as u32;
        let size = [TABLE_WIDTH as u32, rows.min(gpu.max_frame_size())];
        Self { storage: Texture::new(gpu, label, format, size), label, entry: PhantomData }
    }

    /// The most entries that a table can hold on this device.
    pub(super) fn limit(gpu: &Gpu) -> usize {
        TABLE_WIDTH * gpu.max_frame_size() as usize
    }

    /// Uploads entries from index `first` on, and returns how many bytes that took.
    pub(super) fn write(&mut self, gpu: &Gpu, mut first: usize, entries: &[T]) -> usize {
        let mut rest = &entries[..entries.len().min(Self::limit(gpu).saturating_sub(first))];
        self.grow_to(gpu, first + rest.len());
        while !rest.is_empty() {
            let (column, row) = (first % TABLE_WIDTH, first / TABLE_WIDTH);
            let width = rest.len().min(TABLE_WIDTH - column);
            let rows = if width == TABLE_WIDTH { rest.len() / width } else { 1 };
            let (part, after) = rest.split_at(width * rows);
            self.storage.write(gpu, [column as u32, row as u32], [width as u32, rows as u32], part);
            (first, rest) = (first + part.len(), after);
        }
        size_of_val(entries)
    }

    /// Moves the table to a larger texture, if it has no room for that many entries.
    fn grow_to(&mut self, gpu: &Gpu, length: usize) {
        if length <= TABLE_WIDTH * self.storage.texture.height() as usize {
            return;
        }
        let larger = Self::new(gpu, self.label, self.storage.texture.format(), length);
        let old = std::mem::replace(self, larger).storage.texture;
        let new = self.storage.texture.as_image_copy();
        Batch::new(gpu).encoder().copy_texture_to_texture(old.as_image_copy(), new, old.size());
    }
}
