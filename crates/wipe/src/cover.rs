//! Runs one fragment shader of `wipe.wgsl` over a texture.

use wgpu::{BindingResource, BlendState, CommandEncoder, Device, TextureFormat, TextureView};

/// A pipeline that is compiled when it is first drawn with.
pub(crate) struct Cover {
    entry_point: &'static str,
    target: wgpu::ColorTargetState,
    pipeline: Option<wgpu::RenderPipeline>,
}

impl Cover {
    /// One that replaces what its target holds.
    pub(crate) fn new(entry_point: &'static str, format: TextureFormat) -> Self {
        Self { entry_point, target: format.into(), pipeline: None }
    }

    /// One that is laid over it.
    pub(crate) fn blended(entry_point: &'static str, format: TextureFormat) -> Self {
        let mut cover = Self::new(entry_point, format);
        cover.target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        cover
    }

    /// Draws from `first_row` down. `resources` are what the shader reads, with the numbers of their bindings.
    pub(crate) fn draw<const N: usize>(
        &mut self,
        device: &Device,
        encoder: &mut CommandEncoder,
        resources: [(u32, BindingResource); N],
        target: &TextureView,
        first_row: u32,
    ) {
        let wgpu::Extent3d { width, height, .. } = target.texture().size();
        let label = Some(self.entry_point);
        let pipeline = self.pipeline.get_or_insert_with(|| compile(device, self.entry_point, &self.target));
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &resources.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
        });
        let attachment = wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label,
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.set_scissor_rect(0, first_row, width, height - first_row);
        pass.draw(0..3, 0..1);
    }
}

fn compile(device: &Device, entry_point: &str, target: &wgpu::ColorTargetState) -> wgpu::RenderPipeline {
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
            targets: &[Some(target.clone())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
