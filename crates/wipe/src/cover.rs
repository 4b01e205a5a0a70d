//! Records a pass that covers a target with fragment shaders, and holds the bindings that they all share.

use bytemuck::{Pod, Zeroable};
use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, CommandEncoder, Device};
use wgpu::{RenderPipeline, TextureFormat, TextureView};

use crate::melt::{self, Offsets};

/// A band of the target, which starts where the one above it ends.
pub(crate) struct Band {
    /// `None` leaves the band as it is.
    pub(crate) pipeline: Option<RenderPipeline>,
    /// From 0 at the target's top to 1 at its bottom.
    pub(crate) end: f32,
}

impl Band {
    pub(crate) fn whole(pipeline: RenderPipeline) -> [Self; 1] {
        [Self { pipeline: Some(pipeline), end: 1.0 }]
    }
}

/// Textures that hold a shader's extra pictures or a draft have this format.
pub(crate) const PICTURE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

const PICTURE: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

/// `SmeltUniforms` of `cover.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    band_ends: [f32; 4],
    /// Of the target's largest mip level.
    texture_size: [f32; 2],
    progress: f32,
    aspect: f32,
    /// Of the melt, across the target.
    strips: f32,
    seed: f32,
    /// 1 if the target has an sRGB format.
    srgb: f32,
    padding: f32,
}

/// What a pass reads.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub(crate) old: &'a TextureView,
    pub(crate) new: &'a TextureView,
    /// Bind group 1.
    pub(crate) extra_pictures: Option<&'a BindGroup>,
    pub(crate) offsets: &'a Offsets,
    pub(crate) progress: f32,
    /// The target's width over its height, as it is seen.
    pub(crate) aspect: f32,
    pub(crate) seed: f32,
}

pub(crate) struct Cover {
    pub(crate) device: Device,
    /// Of the caller's targets.
    pub(crate) format: TextureFormat,
    /// Of bind group 0.
    pub(crate) layout: BindGroupLayout,
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
}

impl Cover {
    pub(crate) fn new(device: &Device, format: TextureFormat) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let filtering = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let sampler = |filter| {
            let descriptor =
                wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
            device.create_sampler(&descriptor)
        };
        Self {
            device: device.clone(),
            format,
            layout: layout(device, &[uniform, uniform, PICTURE, PICTURE, filtering, filtering]),
            nearest: sampler(wgpu::FilterMode::Nearest),
            linear: sampler(wgpu::FilterMode::Linear),
        }
    }

    /// The layout of bind group 1, with this many pictures.
    pub(crate) fn extra_layout(&self, pictures: usize) -> BindGroupLayout {
        layout(&self.device, &vec![PICTURE; pictures])
    }

    pub(crate) fn bind_extra(&self, pictures: &[TextureView]) -> BindGroup {
        self.bind(&self.extra_layout(pictures.len()), pictures.iter().map(BindingResource::TextureView))
    }

    /// Draws up to four bands, from the top.
    pub(crate) fn record(
        &self,
        encoder: &mut CommandEncoder,
        inputs: &Inputs,
        target: &TextureView,
        bands: &[Band],
    ) {
        let uniforms = Uniforms {
            band_ends: std::array::from_fn(|index| {
                bands.get(index).map_or(1.0, |band| band.end.clamp(0.0, 1.0))
            }),
            texture_size: [target.texture().width() as f32, target.texture().height() as f32],
            progress: inputs.progress,
            aspect: inputs.aspect,
            strips: melt::strips_across(inputs.aspect),
            seed: inputs.seed,
            srgb: self.format.has_srgb_suffix().into(),
            padding: 0.0,
        };
        // Each pass has buffers of its own. Were they shared, the last write before a submit would reach all.
        let buffers = [bytemuck::bytes_of(&uniforms), bytemuck::cast_slice(inputs.offsets)].map(|contents| {
            let usage = wgpu::BufferUsages::UNIFORM;
            self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: LABEL,
                contents,
                usage,
            })
        });
        let resources = (buffers.iter().map(wgpu::Buffer::as_entire_binding))
            .chain([inputs.old, inputs.new].map(BindingResource::TextureView))
            .chain([&self.nearest, &self.linear].map(BindingResource::Sampler));

        let attachment = wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: LABEL,
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        pass.set_bind_group(0, &self.bind(&self.layout, resources), &[]);
        pass.set_bind_group(1, inputs.extra_pictures, &[]);
        for (index, band) in (0..).zip(bands) {
            let Some(pipeline) = &band.pipeline else { continue };
            pass.set_pipeline(pipeline);
            pass.draw(6 * index..6 * (index + 1), 0..1);
        }
    }

    fn bind<'a>(
        &self,
        layout: &BindGroupLayout,
        resources: impl Iterator<Item = BindingResource<'a>>,
    ) -> BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: LABEL, layout, entries: &entries })
    }
}

pub(crate) const LABEL: wgpu::Label = Some("smelt-wipe");

fn layout(device: &Device, types: &[BindingType]) -> BindGroupLayout {
    let entry = |(binding, &ty)| {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
    };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: LABEL, entries: &entries })
}

/// Describes a texture for an extra picture or a draft.
pub(crate) fn picture_texture(
    [width, height]: [u32; 2],
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: LABEL,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        format: PICTURE_FORMAT,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        dimension: wgpu::TextureDimension::D2,
        mip_level_count: 1,
        sample_count: 1,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
