//! Turns a song of any format into frames, as they are asked for.

mod feed;
mod fm;
mod instruments;
mod midi;
mod mus;
mod recording;
mod score;
mod sequencer;
mod soundfont;
mod tracker;

use std::sync::Arc;

pub(crate) use feed::{Feed, Pace};
pub use instruments::Instruments;
use recording::Recording;
use score::Score;
use sequencer::Sequencer;

use crate::error::contain;
use crate::{Frame, SILENCE, Unplayable};

const BLOCK: usize = 256;

type Block = [Frame; BLOCK];
type Frames = Box<dyn Iterator<Item = Frame> + Send>;

/// A piece of music to play.
#[derive(Clone, Debug)]
pub struct Song {
    /// What a warning calls it.
    pub name: String,
    /// MUS, MIDI, Ogg Vorbis, Ogg Opus, FLAC, MP3, WAV, AIFF, MOD, S3M, XM or IT. No bytes at all are silence.
    pub bytes: Arc<[u8]>,
    /// Whether it starts again when it ends.
    pub looping: bool,
}

impl Song {
    fn open(&self, instruments: &Instruments) -> Result<Frames, Unplayable> {
        let bytes = &self.bytes[..];
        let perform = |score: Score| {
            score.damage.inspect(|damage| self.warn_of(damage));
            Box::new(Sequencer::new(score, instruments.synth(), self.looping))
        };
        Ok(if bytes.is_empty() {
            Box::new(std::iter::empty())
        } else if let Some(mus) = mus::find(bytes) {
            perform(mus::read(mus)?)
        } else if midi::is_midi(bytes) {
            perform(midi::read(bytes)?)
        } else if tracker::is_module(bytes) {
            Box::new(tracker::open(self)?)
        } else {
            Box::new(Recording::open(self)?)
        })
    }

    fn warn_of(&self, damage: &str) {
        log::warn!("{}: playing this song although {damage}", self.name);
    }
}

/// A song's blocks. The song is opened when the first is asked for, and a failure ends it with a warning.
struct Playback {
    song: Song,
    instruments: Instruments,
    frames: Option<Frames>,
    has_ended: bool,
}

impl Playback {
    fn new(song: Song, instruments: Instruments) -> Self {
        Self { song, instruments, frames: None, has_ended: false }
    }

    fn decode_block(&mut self) -> Result<Block, Unplayable> {
        let frames = match &mut self.frames {
            Some(frames) => frames,
            unopened => unopened.insert(self.song.open(&self.instruments)?),
        };
        let mut block = [SILENCE; BLOCK];
        let filled = block.iter_mut().zip(frames).map(|(place, frame)| *place = frame).count();
        self.has_ended = filled < BLOCK;
        Ok(block)
    }
}

impl Iterator for Playback {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        if self.has_ended {
            return None;
        }
        let block = contain(|| self.decode_block());
        if let Err(cause) = &block {
            log::warn!("{}: cannot play this song: {cause}", self.song.name);
            self.has_ended = true;
        }
        block.ok()
    }
}
