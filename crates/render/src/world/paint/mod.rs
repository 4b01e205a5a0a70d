//! Keeps the world's data on the device, and draws a frame's records with it.

mod cover;
mod fires;
mod flats;
mod passes;
mod pipelines;
mod shades;
mod stopwatch;
mod textures;

use std::ops::Range;
use std::sync::Arc;

use smelt_sim::{Assets, World};
use smelt_wad::{Colormap, LumpName, Palette};
use wgpu::BufferUsages;

use self::fires::Fires;
use self::flats::FlatArray;
use self::passes::{Pass, Passes};
pub(crate) use self::pipelines::Pipelines;
use self::shades::Shades;
pub(super) use self::stopwatch::Stopwatch;
use self::textures::{DEPTH_FORMAT, Table, Texture, WALL_COLUMNS_FORMAT, WORDS_FORMAT, extent};
use super::atlas::{Atlas, Upload};
use super::records::{Globals, Records, WallColumn};
use crate::{Colors, Frame, Gpu};

/// Room to start with, which most levels never outgrow.
const FIRST_TEXELS: usize = 1 << 21;
const FIRST_WALL_COLUMNS: usize = 1 << 15;
const FIRST_QUAD_BYTES: usize = 1 << 18;

/// The device's copy of one set of game files, and of the frame that is being drawn from them.
pub(super) struct Painter {
    gpu: Gpu,
    shades: Shades,
    flats: FlatArray,
    fires: Fires,
    atlas: Table<[u16; 2]>,
    wall_columns: Table<WallColumn>,
    globals: wgpu::Buffer,
    quads: wgpu::Buffer,
    backdrop: Texture,
    depth: Texture,
    /// The bind group and the views in it. A texture that grows is replaced, and the group must then be made again.
    bindings: Option<(wgpu::BindGroup, [wgpu::TextureView; 6])>,
    passes: Passes,
    frame_size: [u32; 2],
}

impl Painter {
    pub(super) fn new(gpu: &Gpu, assets: &Arc<Assets>, palette: &Palette, colormap: &Colormap) -> Self {
        Self {
            gpu: gpu.clone(),
            shades: Shades::new(gpu, assets.clone(), palette.clone(), colormap.clone()),
            flats: FlatArray::new(gpu, assets, palette),
            fires: Fires::default(),
            atlas: Table::new(gpu, "atlas", WORDS_FORMAT, FIRST_TEXELS / 2),
            wall_columns: Table::new(gpu, "wall columns", WALL_COLUMNS_FORMAT, FIRST_WALL_COLUMNS),
            globals: buffer(gpu, "globals", size_of::<Globals>(), BufferUsages::UNIFORM),
            quads: buffer(gpu, "quads", FIRST_QUAD_BYTES, BufferUsages::VERTEX),
            backdrop: Texture::new(gpu, "backdrop", Frame::FORMAT, [1, 1]),
            depth: Texture::new(gpu, "depth", DEPTH_FORMAT, [1, 1]),
            bindings: None,
            passes: Passes::default(),
            frame_size: [0, 0],
        }
    }

    /// The most texels that the device can hold for an atlas.
    pub(super) fn atlas_capacity(&self) -> usize {
        2 * Table::<[u16; 2]>::limit(&self.gpu)
    }

    /// Returns how many bytes were uploaded.
    pub(super) fn upload(
        &mut self,
        world: &World,
        records: &Records,
        atlas: &mut Atlas,
        colormap: Option<LumpName>,
    ) -> usize {
        let gpu = &self.gpu;
        self.frame_size = records.globals.frame_size.map(|side| side as u32);
        self.shades.choose_colormaps(colormap, world.level.specials.tints());
        self.passes.arrange(records, atlas);

        let globals = Globals { flat_layers: self.flats.layers(), ..records.globals };
        gpu.queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&globals));
        let quads: &[u8] = bytemuck::cast_slice(&self.passes.quads);
        if self.quads.size() < quads.len() as u64 {
            self.quads = buffer(gpu, "quads", quads.len().next_power_of_two(), BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.quads, 0, quads);
        let write =
            |Upload { address, texels }| self.atlas.write(gpu, address as usize / 2, texels.as_chunks().0);
        let new_texels: usize = atlas.take_uploads().into_iter().map(write).sum();
        self.fires.update(gpu, world, atlas, &self.atlas.storage, new_texels > 0);
        let new_flats: usize =
            records.flats().map(|flat| self.flats.load(gpu, &world.level.assets, flat)).sum();
        size_of::<Globals>()
            + quads.len()
            + self.wall_columns.write(gpu, 0, &records.wall_columns)
            + new_texels
            + new_flats
            + self.flats.animate(gpu, &world.level.assets, world.time)
    }

    pub(super) fn draw(
        &mut self,
        pipelines: &Pipelines,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        colors: &Colors,
        stopwatch: Option<&Stopwatch>,
    ) {
        if frame.size() != self.frame_size {
            return;
        }
        self.shades.update(&self.gpu, colors);
        if self.passes.passes.iter().any(|pass| pass.backdrop.is_some()) {
            self.backdrop.fit(&self.gpu, "backdrop", frame);
        }
        let bindings = self.bind(&pipelines.bindings);
        for (index, Pass { front_to_back, backdrop, draws }) in self.passes.passes.iter().enumerate() {
            if let Some(area) = backdrop {
                copy_area(encoder, frame.texture(), &self.backdrop.texture, area);
            }
            if *front_to_back {
                self.depth.fit(&self.gpu, "depth", frame);
            }
            let timestamps = stopwatch.and_then(|watch| watch.timestamps(index, self.passes.passes.len()));
            let mut pass =
                begin_pass(encoder, frame.view(), front_to_back.then_some(&self.depth.view), timestamps);
            pass.set_bind_group(0, &bindings, &[]);
            pass.set_vertex_buffer(0, self.quads.slice(..));
            for (shader, quads) in &self.passes.draws[draws.clone()] {
                pass.set_pipeline(pipelines.get(*shader, *front_to_back));
                pass.draw(0..4, quads.clone());
            }
        }
        stopwatch.into_iter().for_each(|watch| watch.read(encoder));
    }

    pub(crate) fn pipelines_in_use(&self) -> impl Iterator<Item = String> {
        self.passes.passes.iter().flat_map(|pass| {
            let order = if pass.front_to_back { ", front to back" } else { "" };
            self.passes.draws[pass.draws.clone()].iter().map(move |(shader, _)| format!("{shader:?}{order}"))
        })
    }

    fn bind(&mut self, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let Self { shades, atlas, wall_columns, flats, backdrop, .. } = &*self;
        let textures = [
            &shades.storage,
            &atlas.storage,
            &wall_columns.storage,
            &flats.pictures,
            &flats.table.storage,
            backdrop,
        ];
        let views = textures.map(|texture| texture.view.clone());
        if let Some((group, _)) = self.bindings.as_ref().filter(|(_, bound)| *bound == views) {
            return group.clone();
        }
        let resources = [self.globals.as_entire_binding()]
            .into_iter()
            .chain(views.iter().map(wgpu::BindingResource::TextureView));
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let group = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("world"),
            layout,
            entries: &entries,
        });
        self.bindings = Some((group.clone(), views));
        group
    }
}

fn buffer(gpu: &Gpu, label: &str, size: usize, usage: BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn copy_area(
    encoder: &mut wgpu::CommandEncoder,
    from: &wgpu::Texture,
    to: &wgpu::Texture,
    area: &[Range<u32>; 2],
) {
    let [columns, rows] = area;
    let origin = wgpu::Origin3d { x: columns.start, y: rows.start, z: 0 };
    let [from, to] =
        [from, to].map(|texture| wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() });
    encoder.copy_texture_to_texture(from, to, extent([columns.len() as u32, rows.len() as u32, 1]));
}

/// The frame is not cleared. As in the original, what a map leaves undrawn keeps the frame before, which hides
/// the hairline gaps that many maps have.
fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    depth: Option<&wgpu::TextureView>,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("world"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
        })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        timestamp_writes,
        ..Default::default()
    })
}
