//! Puts a finished frame on a window's texture, whatever that texture's size and format.

use smelt_render::{Batch, Frame, pixel_aspect};
use smelt_settings::AspectRatio;

/// A part of a window, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Area {
    /// Its left and top.
    pub corner: [u32; 2],
    /// Its width and height.
    pub size: [u32; 2],
}

impl Area {
    /// The largest area of that shape in the middle of a window.
    pub fn of_picture([width, height]: [u32; 2], aspect: AspectRatio) -> Self {
        let size = aspect.width_over_height().map_or([width, height], |shape| {
            let shape = shape * pixel_aspect(height);
            let fitted =
                [height as f32 * shape, width as f32 / shape].map(|side| (side.round() as u32).max(1));
            [width.min(fitted[0]), height.min(fitted[1])]
        });
        Self { corner: [(width - size[0]) / 2, (height - size[1]) / 2], size }
    }
}

/// Copies or stretches frames onto textures of one format.
pub struct Presenter {
    format: wgpu::TextureFormat,
    /// Built on first use, since a plain copy usually does.
    stretch: Option<wgpu::RenderPipeline>,
}

impl Presenter {
    /// A presenter for textures of this format.
    pub fn new(format: wgpu::TextureFormat) -> Self {
        Self { format, stretch: None }
    }

    /// The frame gets that shape, and the rest of the target is black.
    pub fn record(&mut self, batch: &mut Batch, frame: &Frame, target: &wgpu::Texture, aspect: AspectRatio) {
        let source = frame.texture();
        if target.usage().contains(wgpu::TextureUsages::COPY_DST)
            && target.format().remove_srgb_suffix() == source.format()
            && target.size() == source.size()
        {
            batch.encoder().copy_texture_to_texture(
                source.as_image_copy(),
                target.as_image_copy(),
                source.size(),
            );
        } else {
            self.draw_stretched(batch, frame, target, aspect);
        }
    }

    fn draw_stretched(
        &mut self,
        batch: &mut Batch,
        frame: &Frame,
        target: &wgpu::Texture,
        aspect: AspectRatio,
    ) {
        let gpu = batch.gpu();
        let pipeline = self.stretch.get_or_insert_with(|| stretch_pipeline(&gpu.device, self.format));
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("present"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(frame.view()),
            }],
        });
        let mut pass = batch.encoder().begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("present"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), ..Default::default() },
            })],
            ..Default::default()
        });
        let Area { corner: [left, top], size: [width, height] } =
            Area::of_picture([target.width(), target.height()], aspect);
        pass.set_viewport(left as f32, top as f32, width as f32, height as f32, 0.0, 1.0);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn stretch_pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::include_wgsl!("../../../shaders/present.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("present"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("cover"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some(if format.has_srgb_suffix() { "to_srgb" } else { "to_unorm" }),
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

#[cfg(test)]
mod tests {
    use smelt_render::{AdapterChoice, Gpu};
    use wgpu::{TextureFormat as Format, TextureUsages as Usage};

    use super::*;

    /// Presents one row of pixels, and returns the red, green and blue that the target then holds.
    fn present(gpu: &Gpu, colors: &[[u8; 3]], format: Format, usage: Usage, width: u32) -> Vec<[u8; 3]> {
        let swizzle = |format: Format, [red, green, blue]: [u8; 3]| match format.remove_srgb_suffix() {
            Format::Bgra8Unorm => [blue, green, red],
            _ => [red, green, blue],
        };
        let frame = Frame::new(gpu, colors.len() as u32, 1);
        let bytes =
            colors.iter().map(|&color| swizzle(Frame::FORMAT, color)).flat_map(|[a, b, c]| [a, b, c, 255]);
        let source = frame.texture();
        gpu.queue.write_texture(
            source.as_image_copy(),
            &bytes.collect::<Vec<_>>(),
            Default::default(),
            source.size(),
        );

        let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, ..Default::default() },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | Usage::RENDER_ATTACHMENT | Usage::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(width) * 4,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        Presenter::new(format).record(&mut Batch::new(gpu), &frame, &target, AspectRatio::Window);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        bytes.as_chunks().0.iter().map(|&[a, b, c, _]| swizzle(format, [a, b, c])).collect()
    }

    #[test]
    fn every_byte_reaches_every_kind_of_window_unchanged() {
        let gpu = Gpu::headless(&AdapterChoice::Software).unwrap();
        let palette: Vec<_> = (0..=255).map(|level: u8| [level, !level, level.wrapping_mul(7)]).collect();
        let doubled: Vec<_> = palette.iter().flat_map(|&color| [color; 2]).collect();
        for format in [Format::Rgba8Unorm, Format::Bgra8Unorm, Format::Rgba8UnormSrgb, Format::Bgra8UnormSrgb]
        {
            for usage in [Usage::empty(), Usage::COPY_DST] {
                assert_eq!(present(&gpu, &palette, format, usage, 256), palette, "{format:?} {usage:?}");
                assert_eq!(present(&gpu, &palette, format, usage, 512), doubled, "{format:?} {usage:?}");
            }
        }
    }

    #[test]
    fn a_fixed_shape_leaves_bars_on_two_sides() {
        let area = |window, aspect| {
            let Area { corner, size } = Area::of_picture(window, aspect);
            [corner, size]
        };
        assert_eq!(area([1920, 1080], AspectRatio::Window), [[0, 0], [1920, 1080]]);
        assert_eq!(area([1920, 1080], AspectRatio::FourByThree), [[240, 0], [1440, 1080]]);
        assert_eq!(area([1024, 768], AspectRatio::SixteenByNine), [[0, 96], [1024, 576]]);
        assert_eq!(area([640, 400], AspectRatio::FourByThree), [[0, 0], [640, 400]], "its pixels are tall");
        assert_eq!(area([1, 1], AspectRatio::TwentyOneByNine), [[0, 0], [1, 1]]);
    }
}
