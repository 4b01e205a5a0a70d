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
mod tracker;

use std::sync::Arc;
use std::thread;

pub(crate) use feed::Feed;
use feed::Feeder;
pub use instruments::Instruments;
use recording::Recording;
use sequencer::Sequencer;

use crate::Unplayable;
use crate::error::contain;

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
    } else if tracker::is_module(bytes) {
        tracker::play(song, feeder)?;
    } else {
        feeder.feed(Recording::open(song)?);
    }
    Ok(())
}
