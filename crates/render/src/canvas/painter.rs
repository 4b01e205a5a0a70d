//! Draws a canvas over a frame, in one pass and one draw call.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, Vec2};

use super::store::{ROW, Store};
use super::{Bitmap, Canvas, Rect, Shape};
use crate::{Batch, Colors, Frame, Gpu};

// The kinds of shape, as in `canvas.wgsl`.
const BITMAP: u32 = 0;
const FILL: u32 = 1;
const LINE: u32 = 2;

/// `Shape` of `canvas.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Quad {
    points: [f32; 4],
    mapping: [i32; 4],
    paint: [u32; 3],
    half_width: f32,
}

impl Quad {
    const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Sint32x4, 2 => Uint32x3, 3 => Float32],
    };

    fn new(shape: &Shape, bounds: Rect, store: &Store) -> Option<Self> {
        Some(match *shape {
            Shape::Bitmap { ref bitmap, rect, mirrored, opacity } => Self {
                paint: [BITMAP, store.start(bitmap)?, bitmap.size().x as u32 | u32::from(opacity) << 16],
                ..Self::stretching(bitmap.size(), rect, rect.intersection(bounds)?, mirrored)
            },
            Shape::Fill { rect, color, opacity } => {
                Self { paint: [FILL, color.into(), opacity.into()], ..Self::covering(rect) }
            }
            Shape::Line { from, to, width, color } => {
                Self { paint: [LINE, color.into(), 0], half_width: width / 2.0, ..Self::between(from, to) }
            }
        })
    }

    /// The `visible` part of `rect`, over all of which `texels` are stretched.
    fn stretching(texels: IVec2, rect: Rect, visible: Rect, mirrored: bool) -> Self {
        let extent = texels.as_i64vec2() << 16_i32;
        let mut step = extent / rect.size().as_i64vec2();
        let mut first = step / 2 + step * (visible.min - rect.min).as_i64vec2();
        if mirrored {
            (first.x, step.x) = (extent.x - 1 - first.x, -step.x);
        }
        Self { mapping: [first.x, first.y, step.x, step.y].map(|n| n as i32), ..Self::covering(visible) }
    }

    fn covering(rect: Rect) -> Self {
        Self::between(rect.min.as_vec2(), rect.max.as_vec2())
    }

    fn between(from: Vec2, to: Vec2) -> Self {
        Self { points: [from.x, from.y, to.x, to.y], ..Self::default() }
    }
}

/// Draws canvases. One painter serves any number of them, and frames of any size.
pub struct CanvasPainter {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    store: Store,
    quads: Vec<Quad>,
    quad_buffer: wgpu::Buffer,
    frame_size: wgpu::Buffer,
    palette: wgpu::Texture,
    bitmaps: wgpu::Texture,
    /// Made anew whenever `bitmaps` is.
    bindings: Option<wgpu::BindGroup>,
    /// What `quad_buffer` holds.
    uploaded_quads: Vec<u8>,
    /// What `frame_size` and `palette` hold.
    uploaded_uniforms: Option<([f32; 4], Colors)>,
}

impl CanvasPainter {
    /// Compiles the shader.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            pipeline: pipeline(&gpu.device),
            store: Store::new(gpu.max_frame_size() as usize),
            quads: Vec::new(),
            quad_buffer: buffer(gpu, 256 * size_of::<Quad>(), wgpu::BufferUsages::VERTEX),
            frame_size: buffer(gpu, size_of::<[f32; 4]>(), wgpu::BufferUsages::UNIFORM),
            palette: texture(gpu, 256, 1, wgpu::TextureFormat::Rgba8Unorm),
            bitmaps: texture(gpu, ROW, 64, wgpu::TextureFormat::Rgba8Uint),
            bindings: None,
            uploaded_quads: Vec::new(),
            uploaded_uniforms: None,
        }
    }

    /// Draws `canvas` over what `frame` holds. It submits its own commands, so submit the view's first.
    pub fn draw(&mut self, canvas: &Canvas, frame: &Frame, colors: &Colors) {
        self.record(&mut Batch::new(&self.gpu), canvas, frame, colors);
    }

    /// The same as part of a batch, which must be submitted before this painter takes another canvas.
    pub fn record(&mut self, batch: &mut Batch, canvas: &Canvas, frame: &Frame, colors: &Colors) {
        let whole_frame = Rect::new(IVec2::ZERO, UVec2::from(frame.size()).as_ivec2());
        let Some(area) = canvas.bounds.intersection(whole_frame).filter(|_| !canvas.is_empty()) else {
            return;
        };
        self.upload_bitmaps(canvas);
        self.upload_quads(canvas);
        let uniforms = ([frame.width() as f32, frame.height() as f32, 0.0, 0.0], colors.clone());
        if self.uploaded_uniforms.as_ref() != Some(&uniforms) {
            self.gpu.queue.write_buffer(&self.frame_size, 0, bytemuck::bytes_of(&uniforms.0));
            write_rows(&self.gpu, &self.palette, 0, colors.rgba());
            self.uploaded_uniforms = Some(uniforms);
        }
        if self.bindings.is_none() {
            self.bindings = Some(self.bind());
        }

        let mut pass = batch.encoder().begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("canvas"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: frame.view(),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_scissor_rect(
            area.min.x as u32,
            area.min.y as u32,
            area.size().x as u32,
            area.size().y as u32,
        );
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, self.bindings.as_ref(), &[]);
        pass.set_vertex_buffer(0, self.quad_buffer.slice(..));
        pass.draw(0..4, 0..self.quads.len() as u32);
    }

    fn upload_bitmaps(&mut self, canvas: &Canvas) {
        self.store.admit(canvas.shapes.iter().filter_map(bitmap_of));
        let outgrown = self.store.rows() > self.bitmaps.height() as usize;
        if outgrown {
            let rows = self.store.rows().next_power_of_two().min(self.gpu.max_frame_size() as usize);
            self.bitmaps = texture(&self.gpu, ROW, rows, self.bitmaps.format());
            self.bindings = None;
        }
        self.store.flush(outgrown, |rows, texels| write_rows(&self.gpu, &self.bitmaps, rows.start, texels));
    }

    fn upload_quads(&mut self, canvas: &Canvas) {
        self.quads.clear();
        self.quads
            .extend(canvas.shapes.iter().filter_map(|shape| Quad::new(shape, canvas.bounds, &self.store)));
        // The buffer grows to twice what is needed, and the adapter limits its size.
        self.quads.truncate(self.gpu.device.limits().max_buffer_size as usize / size_of::<Quad>() / 2);
        let bytes: &[u8] = bytemuck::cast_slice(&self.quads);
        if bytes == self.uploaded_quads {
            return;
        }
        bytes.clone_into(&mut self.uploaded_quads);
        if bytes.len() as u64 > self.quad_buffer.size() {
            self.quad_buffer = buffer(&self.gpu, 2 * bytes.len(), wgpu::BufferUsages::VERTEX);
        }
        self.gpu.queue.write_buffer(&self.quad_buffer, 0, bytes);
    }

    fn bind(&self) -> wgpu::BindGroup {
        let [palette, bitmaps] = [&self.palette, &self.bitmaps].map(|t| t.create_view(&Default::default()));
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("canvas"),
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: self.frame_size.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&palette) },
                wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::TextureView(&bitmaps) },
            ],
        })
    }
}

fn bitmap_of(shape: &Shape) -> Option<&Bitmap> {
    if let Shape::Bitmap { bitmap, .. } = shape { Some(bitmap) } else { None }
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::include_wgsl!("../../../../shaders/canvas.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("canvas"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(Quad::LAYOUT)],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                blend: Some(wgpu::BlendState::ALPHA_BLENDING),
                ..Frame::FORMAT.into()
            })],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn buffer(gpu: &Gpu, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("canvas"),
        size: size as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn texture(gpu: &Gpu, width: usize, height: usize, format: wgpu::TextureFormat) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("canvas"),
        size: wgpu::Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

fn write_rows(gpu: &Gpu, texture: &wgpu::Texture, first_row: usize, texels: &[[u8; 4]]) {
    let width = texture.width();
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: 0, y: first_row as u32, z: 0 },
            ..texture.as_image_copy()
        },
        texels.as_flattened(),
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
        wgpu::Extent3d { width, height: texels.len() as u32 / width, depth_or_array_layers: 1 },
    );
}
