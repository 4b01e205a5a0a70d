//! Keeps the fire skies burning, by drawing `shaders/fire.wgsl` into the atlas.

use std::collections::HashMap;

use smelt_id24::Fire;
use smelt_sim::World;
use smelt_units::TextureId;
use wgpu::util::DeviceExt;

use super::textures::{Texture, WORDS_FORMAT};
use crate::world::atlas::{Atlas, AtlasPicture};
use crate::world::records::TABLE_WIDTH;
use crate::{Batch, Gpu};

#[derive(Default)]
pub(super) struct Fires {
    /// It is made when the first fire comes into view, since few mods have one.
    pipeline: Option<wgpu::RenderPipeline>,
    /// The step that each of the atlas's fires shows.
    steps: HashMap<TextureId, u32>,
}

impl Fires {
    /// Draws the fires that have moved on. An upload to the atlas may have been of any of them.
    pub(super) fn update(
        &mut self,
        gpu: &Gpu,
        world: &World,
        atlas: &Atlas,
        target: &Texture,
        was_uploaded: bool,
    ) {
        if was_uploaded {
            self.steps.clear();
        }
        for (texture, picture) in atlas.fires() {
            let sky = world.level.assets.specials.skies.sky(texture);
            let Some(fire) = sky.and_then(|sky| sky.fire.as_ref()) else { continue };
            let step = world.time / fire.tics;
            if self.steps.insert(texture, step) != Some(step) {
                let pipeline = self.pipeline.get_or_insert_with(|| pipeline(&gpu.device));
                draw(gpu, pipeline, target, picture, &uniform(fire, picture, step));
            }
        }
    }
}

/// The shader's `Fire`.
fn uniform(fire: &Fire, picture: AtlasPicture, step: u32) -> Vec<u8> {
    let hottest = fire.palette.len() as u32 - 1;
    let words = [picture.address, picture.width as u32, picture.height as u32, step, hottest, 0, 0, 0];
    let mut bytes = [bytemuck::cast_slice(&words), &fire.palette[..]].concat();
    bytes.resize(size_of_val(&words) + 256, 0);
    bytes
}

fn draw(gpu: &Gpu, pipeline: &wgpu::RenderPipeline, atlas: &Texture, picture: AtlasPicture, uniform: &[u8]) {
    let buffer = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("fire"),
        contents: uniform,
        usage: wgpu::BufferUsages::UNIFORM,
    });
    let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("fire"),
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }],
    });
    let mut batch = Batch::new(gpu);
    let mut pass = super::begin_pass(batch.encoder(), &atlas.view, None, None);
    let last_texel = picture.address + (picture.width * picture.height) as u32 - 1;
    let [first_row, last_row] = [picture.address, last_texel].map(|texel| texel / 2 / TABLE_WIDTH as u32);
    pass.set_scissor_rect(0, first_row, TABLE_WIDTH as u32, last_row + 1 - first_row);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.draw(0..3, 0..1);
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::include_wgsl!("../../../../../shaders/fire.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("fire"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(WORDS_FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
