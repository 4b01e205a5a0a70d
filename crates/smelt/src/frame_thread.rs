//! A thread that takes each finished frame out of main memory, while the next is being made.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use smelt_render::{Batch, Frame, PendingImage, Readback};

/// The read-back buffers that go to and fro. The thread empties one while the device fills the other.
const BUFFERS: usize = 2;

pub(crate) struct FrameThread {
    frames: Option<Sender<PendingImage>>,
    buffers: Receiver<Readback>,
    thread: Option<JoinHandle<Result<()>>>,
}

impl FrameThread {
    /// The thread calls `take` with each frame, until that fails.
    pub(crate) fn spawn(mut take: impl FnMut(PendingImage) -> Result<Readback> + Send + 'static) -> Self {
        let ((frames, arriving), (returning, buffers)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::spawn(move || {
            (0..BUFFERS).try_for_each(|_| returning.send(Readback::default()))?;
            arriving.iter().try_for_each(|frame| Ok(returning.send(take(frame)?)?))
        });
        Self { frames: Some(frames), buffers, thread: Some(thread) }
    }

    /// Hands over the frame that a batch leaves. It fails if the thread failed with an earlier frame.
    pub(crate) fn send(&mut self, batch: Batch, frame: &Frame) -> Result<()> {
        match (&self.frames, self.buffers.recv()) {
            (Some(frames), Ok(buffer)) => Ok(frames.send(buffer.start(batch, frame))?),
            _ => self.finish().and(Err(anyhow!("no more frames are taken"))),
        }
    }

    /// Waits until the last frame has been taken.
    pub(crate) fn finish(&mut self) -> Result<()> {
        self.frames = None;
        let outcome = self.thread.take().map_or(Ok(Ok(())), JoinHandle::join);
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for FrameThread {
    fn drop(&mut self) {
        // Whoever drops it unfinished has no use for the last frame.
        let _ = self.finish();
    }
}
