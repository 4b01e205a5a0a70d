//! Draws five moments of a wipe side by side, with no window, and writes them to `strip.png`.
//!
//! `cargo run --example strip -- burn` takes the name of a built-in wipe or the path of a shader.

use std::error::Error;
use std::fs::{self, File};

use smelt_wipe::{Parameters, Pictures, Wipe, WipeShader, Wiper};
use wgpu::TextureUsages as Usage;
use wgpu::util::DeviceExt;

const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 320, height: 240, depth_or_array_layers: 1 };
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const MOMENTS: [f32; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];
const STRIP_WIDTH: u32 = SIZE.width * MOMENTS.len() as u32;

fn main() -> Result<(), Box<dyn Error>> {
    let (name, seed) = (std::env::args().nth(1).unwrap_or("melt".to_owned()), 1993);
    let wipe = if name.contains('.') {
        Wipe::from_shader(&WipeShader::compile(&name, &fs::read_to_string(&name)?, &Parameters::new())?, seed)
    } else {
        Wipe::built_in(name.parse()?, seed)
    };

    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let [old, new, target] =
        [[200, 90, 40], [40, 110, 200], [0; 3]].map(|color| checks(&device, &queue, color));
    let strip = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(4 * STRIP_WIDTH * SIZE.height),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });

    let mut wiper = Wiper::new(&device, &queue, FORMAT);
    let mut encoder = device.create_command_encoder(&Default::default());
    for (place, progress) in (0..).zip(MOMENTS) {
        let pictures = Pictures { old: &old, new: &new, target: &target, pixel_aspect: 1.0 };
        wiper.record(&mut encoder, &wipe, progress, &pictures)?;

        let (offset, bytes_per_row) = (place * u64::from(4 * SIZE.width), Some(4 * STRIP_WIDTH));
        let layout = wgpu::TexelCopyBufferLayout { offset, bytes_per_row, rows_per_image: None };
        let to = wgpu::TexelCopyBufferInfo { buffer: &strip, layout };
        encoder.copy_texture_to_buffer(target.texture().as_image_copy(), to, SIZE);
    }
    queue.submit([encoder.finish()]);

    strip.map_async(wgpu::MapMode::Read, .., drop);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let mut png = png::Encoder::new(File::create("strip.png")?, STRIP_WIDTH, SIZE.height);
    png.set_color(png::ColorType::Rgba);
    Ok(png.write_header()?.write_image_data(&strip.get_mapped_range(..)?)?)
}

/// Stands in for a frame of your game.
fn checks(device: &wgpu::Device, queue: &wgpu::Queue, [red, green, blue]: [u8; 3]) -> wgpu::TextureView {
    let pixels = (0..SIZE.width * SIZE.height).flat_map(|at| {
        let dim = (at % SIZE.width / 40 + at / SIZE.width / 40) % 2;
        [red >> dim, green >> dim, blue >> dim, 255]
    });
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: SIZE,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: Usage::TEXTURE_BINDING | Usage::RENDER_ATTACHMENT | Usage::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let pixels: Vec<_> = pixels.collect();
    device
        .create_texture_with_data(queue, &descriptor, Default::default(), &pixels)
        .create_view(&Default::default())
}
