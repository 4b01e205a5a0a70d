//! Draws a step of a wipe: the new picture, and what is left of the old one over it.

use bytemuck::{Pod, Zeroable};
use wgpu::BindingResource::{self, Sampler};
use wgpu::{CommandEncoder, Device, Queue, TextureFormat, TextureUsages, TextureView};

use crate::cover::Cover;
use crate::{Plan, Wipe, burn, melt};

/// The fire is smooth, so it is worked out on this many rows at most.
const FIRE_ROWS: u32 = 270;

/// What a wipe reads and draws on. They may differ in size: both pictures are scaled to the target.
pub struct Pictures<'a> {
    /// The picture that goes. It needs `TEXTURE_BINDING`.
    pub old: &'a TextureView,
    /// The picture that comes. It needs `TEXTURE_BINDING`. A step is cheaper if this can be copied to the target.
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
    target_size: [f32; 2],
    progress: f32,
    between_steps: f32,
    aspect: f32,
    strips_per_pixel: f32,
    padding: [f32; 2],
}

impl Uniforms {
    fn new(step: f32, steps: u32, pictures: &Pictures) -> Self {
        let wgpu::Extent3d { width, height, .. } = pictures.target.texture().size();
        let aspect = width as f32 / (height as f32 * pictures.pixel_aspect);
        Self {
            target_size: [width as f32, height as f32],
            progress: step / steps.max(1) as f32,
            between_steps: step.fract(),
            aspect,
            strips_per_pixel: melt::strips_per_pixel(width, aspect),
            padding: [0.0; 2],
        }
    }
}

/// Draws wipes. One serves any number of them, at any size.
pub struct Wiper {
    device: Device,
    queue: Queue,
    plain: Cover,
    melt: Cover,
    crossfade: Cover,
    burn: Cover,
    /// Made for the first burn.
    fire: Option<Fire>,
    uniforms: wgpu::Buffer,
    strip_offsets: wgpu::Buffer,
    nearest: wgpu::Sampler,
}

impl Wiper {
    /// A wiper for targets of this format.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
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
            plain: Cover::new("plain", format),
            melt: Cover::new("melt", format),
            crossfade: Cover::blended("crossfade", format),
            burn: Cover::blended("burn", format),
            fire: None,
            uniforms: buffer(size_of::<Uniforms>()),
            strip_offsets: buffer(size_of::<[f32; melt::STRIPS]>()),
            nearest: device.create_sampler(&Default::default()),
        }
    }

    /// Draws `wipe` as it is after `step` steps, which may lie between two. It submits its own commands,
    /// so submit those that draw the pictures first.
    pub fn draw(&mut self, wipe: &Wipe, step: f32, pictures: &Pictures) {
        let (device, queue, target) = (&self.device, &self.queue, pictures.target);
        let step = step.clamp(0.0, wipe.steps() as f32);
        let uniforms = Uniforms::new(step, wipe.steps(), pictures);
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        let [uniforms, nearest] = [(0, self.uniforms.as_entire_binding()), (2, Sampler(&self.nearest))];
        let [old, new] = [pictures.old, pictures.new].map(|view| (1, BindingResource::TextureView(view)));

        let mut encoder = device.create_command_encoder(&Default::default());
        if !copy(&mut encoder, pictures.new.texture(), target.texture()) {
            self.plain.draw(device, &mut encoder, [uniforms.clone(), new, nearest.clone()], target, 0);
        }
        match &wipe.0 {
            Plan::Melt(melt) => {
                let offsets = melt.offsets(step, target.texture().height());
                queue.write_buffer(&self.strip_offsets, 0, bytemuck::cast_slice(&offsets));
                let least_fallen = offsets.into_iter().fold(f32::MAX, f32::min) as u32;
                let offsets = (3, self.strip_offsets.as_entire_binding());
                self.melt.draw(device, &mut encoder, [uniforms, old, nearest, offsets], target, least_fallen);
            }
            Plan::Crossfade => self.crossfade.draw(device, &mut encoder, [uniforms, old, nearest], target, 0),
            Plan::Burn(burn) => {
                let fire = self.fire.get_or_insert_with(|| Fire::new(device, queue));
                upload(queue, &fire.heat, burn.heat(step as u32).as_flattened());
                fire.kindle(device, &mut encoder, &self.uniforms, target.texture());
                let damage = (4, BindingResource::TextureView(&fire.damage));
                self.burn.draw(device, &mut encoder, [uniforms, old, nearest, damage], target, 0);
            }
            Plan::Cut => {}
        }
        queue.submit([encoder.finish()]);
    }
}

/// Copies one texture to another, if they allow it.
fn copy(encoder: &mut CommandEncoder, from: &wgpu::Texture, to: &wgpu::Texture) -> bool {
    let allowed = from.usage().contains(TextureUsages::COPY_SRC)
        && to.usage().contains(TextureUsages::COPY_DST)
        && (from.size(), from.format()) == (to.size(), to.format());
    if allowed {
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), to.size());
    }
    allowed
}

/// What only the burn needs.
struct Fire {
    heat: TextureView,
    turbulence: TextureView,
    sampler: wgpu::Sampler,
    kindle: Cover,
    damage: TextureView,
}

impl Fire {
    const FORMAT: TextureFormat = TextureFormat::R8Unorm;

    fn new(device: &Device, queue: &Queue) -> Self {
        let turbulence = texture(device, [burn::TURBULENCE as u32; 2], Self::FORMAT);
        upload(queue, &turbulence, &burn::turbulence());
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self {
            heat: texture(device, [burn::FIELD as u32; 2], TextureFormat::Rg8Unorm),
            turbulence,
            sampler,
            kindle: Cover::new("kindle", Self::FORMAT),
            damage: texture(device, [1, 1], Self::FORMAT),
        }
    }

    /// Draws how far the fire has got with each part of `target` into `damage`.
    fn kindle(
        &mut self,
        device: &Device,
        encoder: &mut CommandEncoder,
        uniforms: &wgpu::Buffer,
        target: &wgpu::Texture,
    ) {
        let cell = target.height().div_ceil(FIRE_ROWS);
        let size = [target.width(), target.height()].map(|side| side.div_ceil(cell));
        if [self.damage.texture().width(), self.damage.texture().height()] != size {
            self.damage = texture(device, size, Self::FORMAT);
        }
        let resources = [
            (0, uniforms.as_entire_binding()),
            (5, BindingResource::TextureView(&self.heat)),
            (6, BindingResource::TextureView(&self.turbulence)),
            (7, Sampler(&self.sampler)),
        ];
        self.kindle.draw(device, encoder, resources, &self.damage, 0);
    }
}

fn texture(device: &Device, [width, height]: [u32; 2], format: TextureFormat) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("burn"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::RENDER_ATTACHMENT,
        dimension: wgpu::TextureDimension::D2,
        mip_level_count: 1,
        sample_count: 1,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

fn upload(queue: &Queue, view: &TextureView, texels: &[u8]) {
    let texture = view.texture();
    let bytes_per_row = Some(texels.len() as u32 / texture.height());
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
    queue.write_texture(texture.as_image_copy(), texels, layout, texture.size());
}
