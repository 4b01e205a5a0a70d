//! The render pipelines of `shaders/world.wgsl`, and the layout of what they read.

use wgpu::{BindingType, ShaderStages, TextureSampleType, TextureViewDimension};

use super::textures::{DEPTH_FORMAT, SHADES_FORMAT, WALL_COLUMNS_FORMAT, WORDS_FORMAT};
use crate::Frame;
use crate::world::records::{Quad, Shader};

/// A pipeline for each [`Shader`]. A software adapter runs both sides of every branch, so one shader
/// for all surfaces would cost the sum of them.
#[derive(Debug)]
pub(crate) struct Pipelines {
    pub(super) bindings: wgpu::BindGroupLayout,
    pipelines: [wgpu::RenderPipeline; Shader::ALL.len()],
    front_to_back_sprite: wgpu::RenderPipeline,
    front_to_back_wall: wgpu::RenderPipeline,
}

impl Pipelines {
    /// One for each shader, and the two that draw front to back.
    pub(crate) const COUNT: usize = Shader::ALL.len() + 2;
    /// How many the fragment shaders read.
    pub(crate) const STORAGE_TEXTURES: u32 = 4;

    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let module = device.create_shader_module(wgpu::include_wgsl!("../../../../../shaders/world.wgsl"));
        let bindings = binding_layout(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("world"),
            bind_group_layouts: &[Some(&bindings)],
            immediate_size: 0,
        });
        let pipeline = |shader, front_to_back| pipeline(device, &module, &layout, shader, front_to_back);
        Self {
            pipelines: Shader::ALL.map(|shader| pipeline(shader, false)),
            front_to_back_sprite: pipeline(Shader::Sprite, true),
            front_to_back_wall: pipeline(Shader::Wall, true),
            bindings,
        }
    }

    pub(super) fn get(&self, shader: Shader, front_to_back: bool) -> &wgpu::RenderPipeline {
        match shader {
            Shader::Sprite if front_to_back => &self.front_to_back_sprite,
            Shader::Wall if front_to_back => &self.front_to_back_wall,
            _ => &self.pipelines[shader as usize],
        }
    }
}

fn binding_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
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
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("world"),
        entries: &entries,
    })
}

fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    shader: Shader,
    front_to_back: bool,
) -> wgpu::RenderPipeline {
    let (vertex, fragment) = match shader {
        Shader::WholeWall => ("band_corner", "whole_wall"),
        Shader::WholeFlat => ("flat_corner", "whole_flat"),
        Shader::Wall => ("band_corner", "wall"),
        Shader::AnyHeightWall => ("band_corner", "any_height_wall"),
        Shader::StillFlat => ("flat_corner", "still_flat"),
        Shader::SwirlingFlat => ("flat_corner", "swirling_flat"),
        Shader::AnyPictureFlat => ("band_corner", "any_picture_flat"),
        Shader::Sprite => ("band_corner", "sprite"),
        Shader::TranslucentWall => ("band_corner", "translucent_wall"),
        Shader::TranslucentSprite => ("band_corner", "translucent_sprite"),
        Shader::Fuzz => ("band_corner", "fuzz"),
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
        depth_stencil: front_to_back.then(|| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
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
