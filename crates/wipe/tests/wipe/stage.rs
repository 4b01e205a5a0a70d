//! A device, pictures to draw with, and the comparison with the pictures in `tests/pictures`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::LazyLock;

use smelt_wipe::{Parameters, Pictures, Wipe, WipeShader, Wiper};
use wgpu::{TextureFormat, TextureUsages as Usage, TextureView};

pub(crate) type Color = [u8; 3];
pub(crate) type Paint = fn(u32, u32) -> Color;
pub(crate) type Size = (u32, u32);

pub(crate) const RED: Color = [255, 0, 0];
pub(crate) const BLUE: Color = [0, 0, 255];
pub(crate) const FORMAT: TextureFormat = TextureFormat::Bgra8Unorm;

pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
}

pub(crate) static GPU: LazyLock<Gpu> = LazyLock::new(|| open(wgpu::Limits::default()));

pub(crate) fn open(required_limits: wgpu::Limits) -> Gpu {
    let (backends, flags) = (wgpu::Backends::PRIMARY, wgpu::InstanceFlags::empty());
    let base = wgpu::InstanceDescriptor::new_without_display_handle();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..base }.with_env());
    let software = wgpu::RequestAdapterOptions { force_fallback_adapter: true, ..Default::default() };
    let adapter = pollster::block_on(instance.request_adapter(&software)).expect("a software adapter");
    let required_limits = required_limits.or_worse_values_from(&adapter.limits());
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    Gpu { device, queue }
}

/// Every pixel of a 320x200 picture has a colour of its own.
pub(crate) fn numbered(x: u32, y: u32) -> Color {
    [x as u8, y as u8, (x >> 8) as u8]
}

pub(crate) fn bricks(x: u32, y: u32) -> Color {
    let mortar = y % 20 < 2 || (x + y / 20 * 20) % 40 < 2;
    if mortar { [60, 55, 50] } else { [150, 70 + (y / 20 % 10 * 8) as u8, 50] }
}

pub(crate) fn checks(x: u32, y: u32) -> Color {
    if (x / 40 + y / 40).is_multiple_of(2) { [20, 50, 110] } else { [40, 90, 150] }
}

/// A picture in main memory.
#[derive(Clone, PartialEq)]
pub(crate) struct Shot {
    pub(crate) size: Size,
    pub(crate) pixels: Vec<Color>,
}

impl Shot {
    pub(crate) fn new((width, height): Size, paint: impl Fn(u32, u32) -> Color) -> Self {
        let pixels = (0..width * height).map(|at| paint(at % width, at / width)).collect();
        Self { size: (width, height), pixels }
    }

    pub(crate) fn pixel(&self, x: u32, y: u32) -> Color {
        self.pixels[(y * self.size.0 + x) as usize]
    }

    fn differences(&self, other: &Self) -> impl Iterator<Item = u8> {
        assert_eq!(self.size, other.size);
        self.pixels.as_flattened().iter().zip(other.pixels.as_flattened()).map(|(a, b)| a.abs_diff(*b))
    }

    /// The mean difference from another picture, in levels of one colour.
    pub(crate) fn distance(&self, other: &Self) -> f64 {
        self.differences(other).map(f64::from).sum::<f64>() / (3 * self.pixels.len()) as f64
    }

    pub(crate) fn worst_difference(&self, other: &Self) -> u8 {
        self.differences(other).max().unwrap()
    }

    /// With `SMELT_RENEW_PICTURES` set, a picture that differs is written instead.
    pub(crate) fn assert_matches(&self, name: &str) {
        let file = format!("{name}.png");
        let expected = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures").join(&file);
        if Self::open(&expected).as_ref() == Some(self) {
            return;
        }
        if std::env::var_os("SMELT_RENEW_PICTURES").is_some() {
            return self.save(&expected);
        }
        let drawn = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
        self.save(&drawn);
        panic!("{} differs from {}", drawn.display(), expected.display());
    }

    fn open(path: &Path) -> Option<Self> {
        let mut reader = png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Some(Self { size: (frame.width, frame.height), pixels: bytes.as_chunks().0.to_vec() })
    }

    fn save(&self, path: &Path) {
        let mut encoder = png::Encoder::new(File::create(path).unwrap(), self.size.0, self.size.1);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
    }
}

/// One layer and mip level of a texture.
pub(crate) struct Surface {
    pub(crate) view: TextureView,
    layer: u32,
    mip_level: u32,
}

pub(crate) fn texture((width, height): Size, format: TextureFormat) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

impl Surface {
    pub(crate) fn blank(size: Size, format: TextureFormat) -> Self {
        Self::of(&GPU.device.create_texture(&texture(size, format)), 0, 0, format)
    }

    pub(crate) fn new(size: Size, paint: Paint) -> Self {
        Self::blank(size, FORMAT).painted(paint)
    }

    pub(crate) fn of(texture: &wgpu::Texture, layer: u32, mip_level: u32, format: TextureFormat) -> Self {
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            format: Some(format),
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: layer,
            array_layer_count: Some(1),
            base_mip_level: mip_level,
            mip_level_count: Some(1),
            ..Default::default()
        });
        Self { view, layer, mip_level }
    }

    pub(crate) fn size(&self) -> Size {
        let wgpu::Extent3d { width, height, .. } = self.view.texture().size();
        ((width >> self.mip_level).max(1), (height >> self.mip_level).max(1))
    }

    fn region(&self) -> (wgpu::TexelCopyTextureInfo<'_>, wgpu::Extent3d) {
        let (origin, mip_level) = (wgpu::Origin3d { x: 0, y: 0, z: self.layer }, self.mip_level);
        let start = wgpu::TexelCopyTextureInfo { origin, mip_level, ..self.view.texture().as_image_copy() };
        (start, wgpu::Extent3d { width: self.size().0, height: self.size().1, depth_or_array_layers: 1 })
    }

    /// Goes between a colour and the order of the texture's bytes, either way.
    fn swizzle(&self, [r, g, b]: Color) -> Color {
        if self.view.texture().format().remove_srgb_suffix() == FORMAT { [b, g, r] } else { [r, g, b] }
    }

    pub(crate) fn painted(self, paint: Paint) -> Self {
        let texels = Shot::new(self.size(), paint).pixels.into_iter().map(|color| self.swizzle(color));
        let bytes: Vec<_> = texels.flat_map(|[a, b, c]| [a, b, c, 255]).collect();
        let (start, extent) = self.region();
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * extent.width), ..Default::default() };
        GPU.queue.write_texture(start, &bytes, layout, extent);
        self
    }

    pub(crate) fn read(&self) -> Shot {
        let (start, extent) = self.region();
        let stride = (4 * extent.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = GPU.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride * extent.height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        submit(|encoder| encoder.copy_texture_to_buffer(start, to, extent));
        let (done, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| done.send(result).unwrap());
        GPU.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        mapped.recv().unwrap().unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        Shot::new(self.size(), |x, y| {
            self.swizzle([0, 1, 2].map(|at| bytes[(y * stride + 4 * x + at) as usize]))
        })
    }
}

pub(crate) fn submit(record: impl FnOnce(&mut wgpu::CommandEncoder)) {
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    record(&mut encoder);
    GPU.queue.submit([encoder.finish()]);
}

pub(crate) fn wiper(format: TextureFormat) -> Wiper {
    Wiper::new(&GPU.device, &GPU.queue, format)
}

pub(crate) fn pictures<'a>(old: &'a Surface, new: &'a Surface, target: &'a Surface) -> Pictures<'a> {
    let pixel_aspect = if matches!(target.size().1, 200 | 400) { 1.2 } else { 1.0 };
    Pictures { old: &old.view, new: &new.view, target: &target.view, pixel_aspect }
}

/// Two pictures to wipe between, on a target of the new one's size.
pub(crate) struct Stage {
    pub(crate) wiper: Wiper,
    pub(crate) old: Surface,
    pub(crate) new: Surface,
}

impl Stage {
    pub(crate) fn new(size: Size, old: Paint, new: Paint) -> Self {
        Self { wiper: wiper(FORMAT), old: Surface::new(size, old), new: Surface::new(size, new) }
    }

    pub(crate) fn draw(&mut self, wipe: &Wipe, step: f32) -> Shot {
        let target = Surface::blank(self.new.size(), FORMAT);
        self.wiper.draw(wipe, step, &pictures(&self.old, &self.new, &target));
        target.read()
    }

    /// Draws a file's wipe at a quarter of the way.
    pub(crate) fn draw_file(&mut self, name: &str, text: &str, parameters: &Parameters) -> Shot {
        let wipe = Wipe::from_shader(&WipeShader::compile(name, text, parameters).unwrap(), 1);
        assert_eq!(self.wiper.prepare(&wipe), Ok(()).into());
        self.draw(&wipe, wipe.steps() as f32 / 4.0)
    }
}

/// The text of a file in `shaders/wipe/examples`.
pub(crate) fn example(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("SMELT_WIPE_SHADERS"), "/examples");
    std::fs::read_to_string(Path::new(folder).join(name)).unwrap()
}

pub(crate) fn refusal(name: &str, text: &str, parameters: &Parameters) -> String {
    WipeShader::compile(name, text, parameters).unwrap_err().to_string()
}
