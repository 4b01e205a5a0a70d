//! Carries a song's frames to the output, from a thread of the song's own or straight from its decoder.

use std::panic::AssertUnwindSafe;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TrySendError};
use std::thread;
use std::time::Duration;

use super::{BLOCK, Block, Instruments, Playback, Song};
use crate::{Frame, SILENCE};

/// A third of a second in all, which rides out a busy machine. Volume and pauses apply after it.
const BLOCKS_AHEAD: usize = 64;
const REST: Duration = Duration::from_millis(10);
/// How long a recorder waits for a song's next block, the loading of a large SoundFont included.
const PATIENCE: Duration = Duration::from_secs(30);

/// Where a song is decoded, and what the output does when it is late.
#[derive(Clone, Copy)]
pub(crate) enum Pace {
    /// On a thread. The output goes on without it, as a sound card must.
    Live,
    /// On a thread. The output waits for it.
    Recorded,
    /// In the output, as it is read.
    OnDemand,
}

enum Source {
    Live(Receiver<Block>),
    Recorded(Receiver<Block>),
    /// A playback catches its decoder's panics, and never uses that decoder again.
    OnDemand(AssertUnwindSafe<Box<Playback>>),
    Stuck,
}

/// A song, as the output reads it.
pub(crate) struct Feed {
    source: Source,
    block: Box<Block>,
    read: usize,
}

impl Feed {
    pub(crate) fn new(song: Song, instruments: Instruments, pace: Pace) -> Self {
        let playback = Playback::new(song, instruments);
        let source = match pace {
            Pace::Live => Source::Live(decode_ahead(playback)),
            Pace::Recorded => Source::Recorded(decode_ahead(playback)),
            Pace::OnDemand => Source::OnDemand(AssertUnwindSafe(playback.into())),
        };
        Self { source, block: Box::new([SILENCE; BLOCK]), read: BLOCK }
    }

    /// The next frame, or `None` if the song has ended or a live one is late.
    pub(crate) fn next(&mut self) -> Option<Frame> {
        if self.read == BLOCK {
            *self.block = self.next_block()?;
            self.read = 0;
        }
        self.read += 1;
        Some(self.block[self.read - 1])
    }

    fn next_block(&mut self) -> Option<Block> {
        match &mut self.source {
            Source::Live(blocks) => blocks.try_recv().ok(),
            Source::Recorded(blocks) => {
                let block = blocks.recv_timeout(PATIENCE);
                if block == Err(RecvTimeoutError::Timeout) {
                    log::warn!("a song is stuck in its decoder; going on without it");
                    self.source = Source::Stuck;
                }
                block.ok()
            }
            Source::OnDemand(playback) => playback.next(),
            Source::Stuck => None,
        }
    }
}

/// Starts a thread that decodes until the song ends or nobody listens.
fn decode_ahead(playback: Playback) -> Receiver<Block> {
    let (sender, receiver) = mpsc::sync_channel(BLOCKS_AHEAD);
    thread::spawn(move || {
        for block in playback {
            // Were this to block in `send`, the sound card's callback would take a lock to wake it.
            while let Err(refusal) = sender.try_send(block) {
                match refusal {
                    TrySendError::Full(_) => thread::sleep(REST),
                    TrySendError::Disconnected(_) => return,
                }
            }
        }
    });
    receiver
}
