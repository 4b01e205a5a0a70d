//! Draws a step of a wipe, in one pass.

use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, TextureFormat, TextureView};

use crate::{Plan, Wipe, burn, melt};

/// What a wipe reads and draws on. They may differ in size: both pictures are scaled to the target.
pub struct Pictures<'a> {
    /// The picture that goes. It needs `TEXTURE_BINDING`.
    pub old: &'a TextureView,
    /// The picture that comes. It needs `TEXTURE_BINDING`.
    pub new: &'a TextureView,
    /// Another texture, with `RENDER_ATTACHMENT` and the wiper's format.
    pub target: &'a TextureView,
    /// The height of the target's pixels over their width, as they are shown: 1.2 for Doom's 320x200.
    pub pixel_aspect: f32,
}

/// `Uniforms` of `wipe.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    old_scale: [f32; 2],
    new_scale: [f32; 2],
    target_size: [f32; 2],
    progress: f32,
    between_steps: f32,
    aspect: f32,
    strips_per_pixel: f32,
    padding: [f32; 2],
}

impl Uniforms {
    fn new(step: f32, steps: u32, pictures: &Pictures) -> Self {
        let size = |view: &TextureView| [view.texture().width() as f32, view.texture().height() as f32];
        let [width, height] = size(pictures.target);
        let scale = |view| [size(view)[0] / width, size(view)[1] / height];
        let aspect = width / (height * pictures.pixel_aspect);
        Self {
            old_scale: scale(pictures.old),
            new_scale: scale(pictures.new),
            target_size: [width, height],
            progress: if steps == 0 { 1.0 } else { step / steps as f32 },
            between_steps: step.fract(),
            aspect,
            strips_per_pixel: melt::strips_per_pixel(width as u32, aspect),
            padding: [0.0; 2],
        }
    }
}

/// Draws wipes. One serves any number of them, at any size.
pub struct Wiper {
    device: wgpu::Device,
    queue: wgpu::Queue,
    format: TextureFormat,
    /// Each style's pipeline is compiled when it is first drawn.
    melt: Option<wgpu::RenderPipeline>,
    crossfade: Option<wgpu::RenderPipeline>,
    burn: Option<(wgpu::RenderPipeline, Fire)>,
    uniforms: wgpu::Buffer,
    strip_offsets: wgpu::Buffer,
}

impl Wiper {
    /// A wiper for targets of this format.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: TextureFormat) -> Self {
        let buffer = |size: usize| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("wipe"),
                size: size as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            melt: None,
            crossfade: None,
            burn: None,
            uniforms: buffer(size_of::<Uniforms>()),
            strip_offsets: buffer(size_of::<[f32; melt::STRIPS]>()),
        }
    }

    /// Draws `wipe` as it is after `step` steps, which may lie between two. It submits its own commands,
    /// so submit those that draw the pictures first.
    pub fn draw(&mut self, wipe: &Wipe, step: f32, pictures: &Pictures) {
        let (device, queue) = (&self.device, &self.queue);
        let step = step.clamp(0.0, wipe.steps() as f32);
        let uniforms = Uniforms::new(step, wipe.steps(), pictures);
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let mut resources = vec![
            (0, self.uniforms.as_entire_binding()),
            (2, BindingResource::TextureView(pictures.old)),
            (3, BindingResource::TextureView(pictures.new)),
        ];
        let compile = |entry_point| pipeline(device, self.format, entry_point);
        let pipeline = match &wipe.0 {
            Plan::Melt(melt) => {
                let offsets = melt.offsets(step, pictures.target.texture().height());
                queue.write_buffer(&self.strip_offsets, 0, bytemuck::cast_slice(&offsets));
                resources.push((1, self.strip_offsets.as_entire_binding()));
                self.melt.get_or_insert_with(|| compile("melt"))
            }
            Plan::Crossfade | Plan::Cut => self.crossfade.get_or_insert_with(|| compile("crossfade")),
            Plan::Burn(burn) => {
                let (pipeline, fire) =
                    self.burn.get_or_insert_with(|| (compile("burn"), Fire::new(device, queue)));
                upload(queue, &fire.heat, burn.heat(step as u32).as_flattened());
                resources.extend([
                    (4, BindingResource::TextureView(&fire.heat)),
                    (5, BindingResource::TextureView(&fire.turbulence)),
                    (6, BindingResource::Sampler(&fire.sampler)),
                ]);
                pipeline
            }
        };
        let entries: Vec<_> = resources
            .into_iter()
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        queue.submit([cover(device, pipeline, &entries, pictures.target)]);
    }
}

/// What only the burn reads.
struct Fire {
    heat: TextureView,
    turbulence: TextureView,
    sampler: wgpu::Sampler,
}

impl Fire {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let turbulence = square(device, burn::TURBULENCE as u32, TextureFormat::R8Unorm);
        upload(queue, &turbulence, &burn::turbulence());
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { heat: square(device, burn::FIELD as u32, TextureFormat::Rg8Unorm), turbulence, sampler }
    }
}

fn square(device: &wgpu::Device, side: u32, format: TextureFormat) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("burn"),
        size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        dimension: wgpu::TextureDimension::D2,
        mip_level_count: 1,
        sample_count: 1,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

fn upload(queue: &wgpu::Queue, view: &TextureView, texels: &[u8]) {
    let texture = view.texture();
    let bytes_per_row = Some(texels.len() as u32 / texture.height());
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
    queue.write_texture(texture.as_image_copy(), texels, layout, texture.size());
}

fn pipeline(device: &wgpu::Device, format: TextureFormat, entry_point: &str) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("../../../shaders/wipe.wgsl"));
    let compilation_options = wgpu::PipelineCompilationOptions::default;
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(entry_point),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: compilation_options(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(entry_point),
            compilation_options: compilation_options(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// The commands that run a pipeline over the whole target.
fn cover(
    device: &wgpu::Device,
    pipeline: &wgpu::RenderPipeline,
    entries: &[wgpu::BindGroupEntry],
    target: &TextureView,
) -> wgpu::CommandBuffer {
    let layout = &pipeline.get_bind_group_layout(0);
    let bindings =
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("wipe"), layout, entries });
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
    };
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("wipe"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.draw(0..3, 0..1);
    drop(pass);
    encoder.finish()
}
