//! Turns a song of any format into frames, on a thread of its own.

mod feed;
mod fm;
mod instruments;
mod midi;
mod mus;
mod recording;
mod score;
mod sequencer;
mod soundfont;

use std::sync::Arc;
use std::thread;

use xmrs::prelude::Module;
use xmrsplayer::xmrsplayer::XmrsPlayer;

pub(crate) use feed::Feed;
use feed::Feeder;
pub use instruments::Instruments;
use recording::Recording;
use sequencer::Sequencer;

use crate::error::contain;
use crate::{SAMPLE_RATE, Unplayable, frame_of};

/// A piece of music to play.
#[derive(Clone, Debug)]
pub struct Song {
    /// What a warning calls it.
    pub name: String,
    /// MUS, MIDI, Ogg Vorbis, FLAC, MP3, WAV, MOD, S3M, XM or IT. No bytes at all are silence.
    pub bytes: Arc<[u8]>,
    /// Whether it starts again when it ends.
    pub looping: bool,
}

/// Starts a thread that plays the song until it ends or the feed is dropped.
pub(crate) fn start(song: Song, instruments: Instruments) -> Feed {
    let (feeder, feed) = feed::connect();
    thread::spawn(move || {
        if let Err(cause) = contain(|| play(&song, &instruments, &feeder)) {
            log::warn!("{}: cannot play this song: {cause}", song.name);
        }
    });
    feed
}

fn play(song: &Song, instruments: &Instruments, feeder: &Feeder) -> Result<(), Unplayable> {
    let bytes = &song.bytes[..];
    let perform = |score| feeder.feed(Sequencer::new(score, instruments.synth(), song.looping));
    if bytes.is_empty() {
        return Ok(());
    } else if let Some(mus) = mus::find(bytes) {
        perform(mus::read(mus)?);
    } else if midi::is_midi(bytes) {
        perform(midi::read(bytes)?);
    } else if is_module(bytes) {
        let module = Module::load(bytes).map_err(Unplayable::new)?;
        let mut player = XmrsPlayer::new(&module, SAMPLE_RATE, 0);
        player.set_max_loop_count(if song.looping { 0 } else { 1 });
        feeder.feed(std::iter::from_fn(|| player.sample(true).map(frame_of)));
    } else {
        feeder.feed(Recording::open(song)?);
    }
    Ok(())
}

/// Looks for a tracker's signature, since the MOD reader accepts almost anything.
fn is_module(bytes: &[u8]) -> bool {
    let has = |offset: usize, mark: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(mark));
    let is_mod = matches!(
        bytes.get(1080..1084),
        Some(b"M.K." | b"M!K!" | b"FLT4" | b"FLT8" | b"OKTA" | b"CD81")
            | Some([b'1'..=b'9', b'C', b'H', b'N'] | [b'1'..=b'3', b'0'..=b'9', b'C', b'H'])
    );
    is_mod || has(0, b"Extended Module:") || has(0, b"IMPM") || has(44, b"SCRM")
}
