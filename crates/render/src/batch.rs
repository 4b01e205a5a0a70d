//! Gathers a frame's commands into one submission.

use crate::Gpu;

/// Commands for the device, which are submitted together: when this is dropped, if not before.
///
/// Mesa's software adapter takes a submission only once it has carried out the one before. So the game can prepare a
/// frame while the last is drawn only if each is a single submission.
#[derive(Debug)]
pub struct Batch {
    gpu: Gpu,
    encoder: Option<wgpu::CommandEncoder>,
}

impl Batch {
    /// A batch with no commands.
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), encoder: None }
    }

    /// The device that it is for.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Takes the next commands. Whatever is written through the queue before they are submitted comes before them.
    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.encoder.get_or_insert_with(|| self.gpu.device.create_command_encoder(&Default::default()))
    }

    /// Submits the commands so far, if there are any.
    pub fn submit(&mut self) -> Option<wgpu::SubmissionIndex> {
        self.gpu.queue.submit([self.encoder.take()?.finish()])
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.submit();
    }
}
