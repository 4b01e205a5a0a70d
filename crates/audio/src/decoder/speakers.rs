//! Mixes any number of channels to two.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::Frame;

/// Where each of three to eight channels belongs: left, right or centre. Bass counts as centre.
const WAV_ORDER: [&[u8]; 6] = [b"LRC", b"LRLR", b"LRCLR", b"LRCCLR", b"LRCCCLR", b"LRCCLRLR"];
const OPUS_ORDER: [&[u8]; 6] = [b"LCR", b"LRLR", b"LCRLR", b"LCRLRC", b"LCRLRCC", b"LCRLRLRC"];

/// The speakers that a recording's channels are meant for.
#[derive(Clone, Copy)]
pub(super) struct Speakers {
    count: usize,
    /// Empty if no layout has this many channels, and then all are in the centre.
    sides: &'static [u8],
}

impl Speakers {
    /// The order of WAV and FLAC files, into which symphonia also puts Vorbis.
    pub(super) fn in_wav_order(count: usize) -> Self {
        Self::new(count, &WAV_ORDER)
    }

    pub(super) fn in_opus_order(count: usize) -> Self {
        Self::new(count, &OPUS_ORDER)
    }

    fn new(count: usize, orders: &[&'static [u8]]) -> Self {
        let sides = count.checked_sub(3).and_then(|index| orders.get(index).copied());
        Self { count: count.max(1), sides: sides.unwrap_or_default() }
    }

    pub(super) fn count(self) -> usize {
        self.count
    }

    /// One sample of each channel, as stereo of about the same loudness.
    pub(super) fn mix(self, channels: &[f32]) -> Frame {
        match *channels {
            [mono] => [mono; 2],
            [left, right] => [left, right],
            _ => [b'L', b'R'].map(|side| {
                let weight = |channel: usize| match self.sides.get(channel) {
                    Some(b'C') | None => FRAC_1_SQRT_2,
                    Some(&other) => f32::from(other == side),
                };
                let sum: f32 =
                    channels.iter().enumerate().map(|(index, sample)| sample * weight(index)).sum();
                sum / (channels.len() as f32 / 2.0).sqrt()
            }),
        }
    }
}
