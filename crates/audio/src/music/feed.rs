//! Carries a song's frames from its thread to the output.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

use crate::{Frame, SILENCE};

const BLOCK: usize = 256;
/// A third of a second in all, which rides out a busy machine. Volume and pauses apply after it.
const BLOCKS_AHEAD: usize = 64;
const REST: Duration = Duration::from_millis(10);
/// How long a recorder waits for a song's next block, the loading of a large SoundFont included.
const PATIENCE: Duration = Duration::from_secs(30);

type Block = [Frame; BLOCK];

pub(super) fn connect() -> (Feeder, Feed) {
    let (sender, receiver) = mpsc::sync_channel(BLOCKS_AHEAD);
    (Feeder(sender), Feed { blocks: Some(receiver), block: Box::new([SILENCE; BLOCK]), read: BLOCK })
}

/// The song's end of the feed.
pub(super) struct Feeder(SyncSender<Block>);

impl Feeder {
    /// Returns when the frames end or nobody listens.
    pub(super) fn feed(&self, frames: impl Iterator<Item = Frame>) {
        let mut frames = frames.fuse().peekable();
        while frames.peek().is_some() {
            let block = std::array::from_fn(|_| frames.next().unwrap_or(SILENCE));
            // Were this to block in `send`, the sound card's callback would take a lock to wake it.
            while let Err(refusal) = self.0.try_send(block) {
                match refusal {
                    TrySendError::Full(_) => thread::sleep(REST),
                    TrySendError::Disconnected(_) => return,
                }
            }
        }
    }
}

/// The output's end of the feed.
pub(crate) struct Feed {
    blocks: Option<Receiver<Block>>,
    block: Box<Block>,
    read: usize,
}

impl Feed {
    /// The next frame, or `None` if the song has ended or, without `wait`, is late.
    pub(crate) fn next(&mut self, wait: bool) -> Option<Frame> {
        if self.read == BLOCK {
            *self.block =
                if wait { self.wait_for_block()? } else { self.blocks.as_ref()?.try_recv().ok()? };
            self.read = 0;
        }
        self.read += 1;
        Some(self.block[self.read - 1])
    }

    fn wait_for_block(&mut self) -> Option<Block> {
        let block = self.blocks.as_ref()?.recv_timeout(PATIENCE);
        if block == Err(RecvTimeoutError::Timeout) {
            log::warn!("a song is stuck in its decoder; going on without it");
            self.blocks = None;
        }
        block.ok()
    }
}
