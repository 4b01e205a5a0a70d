//! Plays recorded music, looping where its tags say.

use std::sync::Arc;

use super::Song;
use crate::decoder::Decoder;
use crate::resample::Resampled;
use crate::{Frame, SAMPLE_RATE, Unplayable};

/// A shorter loop would spend all its time opening the file.
const MIN_LOOP_FRAMES: usize = 1024;
/// The frames that the understudy skips for each one played.
const CATCH_UP: usize = 4;

/// A decoder, and the number of the frame that it gives next.
struct Reader {
    decoder: Decoder,
    position: usize,
}

impl Reader {
    fn open(bytes: &Arc<[u8]>) -> Result<Self, Unplayable> {
        Ok(Self { decoder: Decoder::open(bytes.clone())?, position: 0 })
    }

    fn next_before(&mut self, end: usize) -> Option<Frame> {
        let frame = (self.position < end).then(|| self.decoder.next())??;
        self.position += 1;
        Some(frame)
    }

    /// The frame that a tag names: a count of frames, or a time such as `1:02.5`.
    fn tagged_frame(&mut self, name: &str) -> Option<usize> {
        let text = self.decoder.tag(name)?;
        text.trim().parse().ok().or_else(|| {
            let add_part = |time: f64, part: &str| Some(time * 60.0 + part.trim().parse::<f64>().ok()?);
            Some((text.split(':').try_fold(0.0, add_part)? * f64::from(self.decoder.rate())).round() as usize)
        })
    }
}

/// A recording's frames.
pub(super) struct Recording {
    song: Song,
    has_warned: bool,
    playing: Reader,
    loop_start: usize,
    loop_end: usize,
    /// Makes its way to the loop's start while the other plays. Unlike a seek, that is exact to the frame
    /// in every format.
    understudy: Option<Reader>,
}

impl Recording {
    pub(super) fn open(song: &Song) -> Result<Resampled<Self, 2>, Unplayable> {
        let mut playing = Reader::open(&song.bytes)?;
        let rate = playing.decoder.rate();
        let loop_start = playing.tagged_frame("LOOPSTART").unwrap_or(0);
        let loop_end = (playing.tagged_frame("LOOPEND"))
            .or_else(|| playing.tagged_frame("LOOPLENGTH")?.checked_add(loop_start))
            .filter(|end| song.looping && end.saturating_sub(loop_start) >= MIN_LOOP_FRAMES)
            .unwrap_or(usize::MAX);
        let understudy = song.looping.then(|| Reader::open(&song.bytes)).transpose()?;
        let recording =
            Self { song: song.clone(), has_warned: false, playing, loop_start, loop_end, understudy };
        Ok(Resampled::new(recording, rate.into(), SAMPLE_RATE.into()))
    }

    fn go_round(&mut self) -> Option<()> {
        let mut understudy = self.understudy.take()?;
        if self.playing.position.saturating_sub(self.loop_start) < MIN_LOOP_FRAMES {
            // The tag lies past the end, so the whole recording loops.
            (self.loop_start, understudy) = (0, Reader::open(&self.song.bytes).ok()?);
        }
        if self.playing.position < MIN_LOOP_FRAMES {
            return None;
        }
        while understudy.next_before(self.loop_start).is_some() {}
        (self.playing, self.understudy) = (understudy, Reader::open(&self.song.bytes).ok());
        Some(())
    }
}

impl Iterator for Recording {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if let Some(understudy) = &mut self.understudy {
            (0..CATCH_UP).try_for_each(|_| understudy.next_before(self.loop_start).map(drop));
        }
        let frame = self.playing.next_before(self.loop_end);
        if let Some(damage) = self.playing.decoder.damage().filter(|_| !self.has_warned) {
            self.song.warn_of(damage);
            self.has_warned = true;
        }
        frame.or_else(|| {
            self.go_round()?;
            self.playing.next_before(self.loop_end)
        })
    }
}
