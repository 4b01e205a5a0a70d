//! The render pipelines of `shaders/world.wgsl`, and the layout of what they read.

use wgpu::{BindingType, ShaderStages, TextureSampleType, TextureViewDimension};

use super::textures::{SHADES_FORMAT, TAKEN_FORMAT, WALL_COLUMNS_FORMAT, WORDS_FORMAT};
use crate::world::records::{Quad, Shader};
use crate::{Frame, Gpu};

/// A pipeline for each [`Shader`]. A software adapter runs both sides of every branch, so one shader
/// for all surfaces would cost the sum of them.
#[derive(Debug)]
pub(crate) struct Pipelines {
    pub(super) bindings: wgpu::BindGroupLayout,
    pipelines: [wgpu::RenderPipeline; Shader::ALL.len()],
    crowd_sprite: wgpu::RenderPipeline,
    crowd_fence: wgpu::RenderPipeline,
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let module =
            gpu.device.create_shader_module(wgpu::include_wgsl!("../../../../../shaders/world.wgsl"));
        let bindings = binding_layout(gpu);
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("world"),
            bind_group_layouts: &[Some(&bindings)],
            immediate_size: 0,
        });
        let pipeline = |shader, in_crowd| pipeline(gpu, &module, &layout, shader, in_crowd);
        Self {
            pipelines: Shader::ALL.map(|shader| pipeline(shader, false)),
            crowd_sprite: pipeline(Shader::Sprite, true),
            crowd_fence: pipeline(Shader::Wall, true),
            bindings,
        }
    }

    pub(super) fn get(&self, shader: Shader, in_crowd: bool) -> &wgpu::RenderPipeline {
        match shader {
            Shader::Sprite if in_crowd => &self.crowd_sprite,
            Shader::Wall if in_crowd => &self.crowd_fence,
            _ => &self.pipelines[shader as usize],
        }
    }
}

fn binding_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    use TextureViewDimension::{D2, D2Array};
    let stored = |format, view_dimension| {
        let access = wgpu::StorageTextureAccess::ReadOnly;
        (ShaderStages::FRAGMENT, BindingType::StorageTexture { access, format, view_dimension })
    };
    let sampled = |sample_type| BindingType::Texture { sample_type, view_dimension: D2, multisampled: false };
    let uniform = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let bindings = [
        (ShaderStages::VERTEX_FRAGMENT, uniform),
        stored(SHADES_FORMAT, D2),
        stored(WORDS_FORMAT, D2),
        stored(WALL_COLUMNS_FORMAT, D2),
        stored(WORDS_FORMAT, D2Array),
        (ShaderStages::VERTEX, sampled(TextureSampleType::Uint)),
        (ShaderStages::FRAGMENT, sampled(TextureSampleType::Float { filterable: false })),
    ];
    let entry =
        |(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("world"),
        entries: &entries,
    })
}

fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    shader: Shader,
    in_crowd: bool,
) -> wgpu::RenderPipeline {
    let (vertex, fragment) = match shader {
        Shader::Wall => ("band_corner", "wall"),
        Shader::UnevenWall => ("band_corner", "uneven_wall"),
        Shader::StillFlat => ("flat_corner", "still_flat"),
        Shader::SwirlingFlat => ("flat_corner", "swirling_flat"),
        Shader::Sprite => ("band_corner", "sprite"),
        Shader::TranslucentWall => ("band_corner", "translucent_wall"),
        Shader::TranslucentSprite => ("band_corner", "translucent_sprite"),
        Shader::Fuzz => ("band_corner", "fuzz"),
    };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Quad>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &Quad::ATTRIBUTES,
            })],
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        // Every band is at the same depth, so a second one fails the test. A stencil would be tested too late
        // to save a software adapter the shading.
        depth_stencil: in_crowd.then(|| wgpu::DepthStencilState {
            format: TAKEN_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(Frame::FORMAT.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}
