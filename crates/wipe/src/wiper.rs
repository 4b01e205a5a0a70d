//! Draws a wipe at some progress.

use std::task::{Poll, ready};

use wgpu::{CommandEncoder, Device, Queue, TextureFormat, TextureView};

use crate::cover::Inputs;
use crate::pipelines::Pipelines;
use crate::recipe::Recipe;
use crate::wipe::Effect;
use crate::{ShaderError, Wipe};

/// The melt's step is rounded to one part in this many, so that progress k/n gives step k exactly.
const PARTS_OF_A_STEP: f32 = 4096.0;
/// Drawing at this many even intervals meets every part of every built-in wipe.
const REHEARSALS: u8 = 16;

/// What a wipe reads and draws on. They may differ in size: both pictures are scaled to the target.
///
/// Each is a 2D view, of any layer and mip level. Either picture may change from one frame to the next.
pub struct Pictures<'a> {
    /// The picture that goes. It needs `TEXTURE_BINDING`.
    pub old: &'a TextureView,
    /// The picture that comes. It needs `TEXTURE_BINDING`.
    pub new: &'a TextureView,
    /// Another texture, with `RENDER_ATTACHMENT`. The view has the wiper's format.
    pub target: &'a TextureView,
    /// The height of the target's pixels over their width, as they are shown: 1.2 for Doom's 320x200.
    pub pixel_aspect: f32,
}

/// Draws wipes. One serves any number of them, at any size.
pub struct Wiper(Pipelines);

impl Wiper {
    /// A wiper for target views of this format. It compiles each pipeline when that is first wanted.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        Self(Pipelines::new(device, queue, format))
    }

    /// Compiles what `wipe` needs, so that its first frame is not late, and tells whether the device
    /// accepts its shader. It never waits: in a browser it may be `Pending`, so ask again next frame.
    pub fn prepare(&mut self, wipe: &Wipe) -> Poll<Result<(), ShaderError>> {
        if let Effect::Shader(shader) = &wipe.effect {
            ready!(self.0.custom(shader))?;
        }
        Poll::Ready(self.0.rehearse(|pipelines, encoder, picture, target| {
            let pictures = Pictures { old: picture, new: picture, target, pixel_aspect: 1.0 };
            (0..=REHEARSALS).try_for_each(|part| {
                record(pipelines, encoder, wipe, f32::from(part) / f32::from(REHEARSALS), &pictures)
            })
        }))
    }

    /// Records `wipe` as it is at `progress`: 0 is exactly the old picture, and 1 exactly the new.
    ///
    /// The target is always drawn. The melt stands in for a shader that the device has refused, which is
    /// the error, and for one that a browser is still checking.
    pub fn record(
        &mut self,
        encoder: &mut CommandEncoder,
        wipe: &Wipe,
        progress: f32,
        pictures: &Pictures,
    ) -> Result<(), ShaderError> {
        record(&mut self.0, encoder, wipe, progress, pictures)
    }

    /// Draws `wipe` as it is after `step` steps, which may lie between two. It submits its own commands,
    /// so submit those that draw the pictures first. To learn of a refused shader, use [`Wiper::record`].
    pub fn draw(&mut self, wipe: &Wipe, step: f32, pictures: &Pictures) {
        _ = self
            .0
            .submit(|pipelines, encoder| record(pipelines, encoder, wipe, wipe.progress(step), pictures));
    }
}

fn record(
    pipelines: &mut Pipelines,
    encoder: &mut CommandEncoder,
    wipe: &Wipe,
    progress: f32,
    &Pictures { old, new, target, pixel_aspect }: &Pictures,
) -> Result<(), ShaderError> {
    let progress = if progress.is_nan() { 0.0 } else { progress.clamp(0.0, 1.0) };
    let wgpu::Extent3d { width, height, .. } = target.texture().size();
    let melt_step = (progress * wipe.melt.steps() as f32 * PARTS_OF_A_STEP).round() / PARTS_OF_A_STEP;
    let offsets = &wipe.melt.offsets(melt_step, height);
    let aspect = width as f32 / (height as f32 * pixel_aspect);
    let inputs = Inputs { old, new, extra_pictures: None, offsets, progress, aspect, seed: wipe.seed };

    let shader = match &wipe.effect {
        Effect::Shader(shader) if 0.0 < progress && progress < 1.0 => Some(shader),
        _ => None,
    };
    pipelines.record(encoder, shader, &Recipe::new(&wipe.effect, progress, offsets), &inputs, target)
}
