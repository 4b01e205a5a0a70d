//! A sound effect's samples.

use std::sync::Arc;

use crate::Unplayable;
use crate::decoder::{Decoder, checked_rate};
use crate::error::contain;

/// Six minutes at 44.1 kHz. A compressed effect is cut off there.
const MAX_SAMPLES: usize = 1 << 24;
/// DMX skips this many samples at each end of a sound.
const DMX_PADDING: usize = 16;

/// A decoded sound effect. It is mono, since its place decides the panning. Clones share the samples.
#[derive(Clone, Debug)]
pub struct Clip {
    samples: Arc<[i16]>,
    rate: u32,
    damage: Option<&'static str>,
}

impl Clip {
    /// Decodes a lump in Doom's own format (DMX), WAV, AIFF, Ogg Vorbis, Ogg Opus, FLAC or MP3. An empty one is
    /// silence, and a damaged one gives what is left of it.
    pub fn decode(lump: &[u8]) -> Result<Self, Unplayable> {
        match *lump {
            [3, 0, r0, r1, n0, n1, n2, n3, ref samples @ ..] if !samples.is_empty() => {
                let length = samples.len().min(u32::from_le_bytes([n0, n1, n2, n3]) as usize);
                Self::from_dmx(&samples[..length], u16::from_le_bytes([r0, r1]))
            }
            // Mods silence a sound with a lump that is too short to hold one.
            _ if lump.len() <= 8 => Self::from_dmx(&[], 11_025),
            _ => contain(|| {
                let mut decoder = Decoder::open(lump.into())?;
                let mono =
                    decoder.by_ref().take(MAX_SAMPLES).map(|[left, right]| ((left + right) * 16384.0) as i16);
                Ok(Self { samples: mono.collect(), rate: decoder.rate(), damage: decoder.damage() })
            }),
        }
    }

    fn from_dmx(padded: &[u8], rate: u16) -> Result<Self, Unplayable> {
        let samples = padded.get(DMX_PADDING..padded.len().saturating_sub(DMX_PADDING)).unwrap_or_default();
        let samples = samples.iter().map(|&sample| (i16::from(sample) - 128) << 8).collect();
        Ok(Self { samples, rate: checked_rate(rate.into())?, damage: None })
    }

    /// What was wrong with the lump, for a warning, such as "it is shorter than its WAV header says".
    pub fn damage(&self) -> Option<&str> {
        self.damage
    }

    pub(crate) fn rate(&self) -> f64 {
        self.rate.into()
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.samples.len() as f64 / self.rate()
    }

    pub(crate) fn play(&self, loops: bool) -> Playhead {
        Playhead { samples: self.samples.clone(), at: 0, loops }
    }
}

/// The rest of a clip.
pub(crate) struct Playhead {
    samples: Arc<[i16]>,
    at: usize,
    loops: bool,
}

impl Iterator for Playhead {
    type Item = [f32; 1];

    fn next(&mut self) -> Option<[f32; 1]> {
        let sample = *self.samples.get(self.at)?;
        self.at += 1;
        if self.loops && self.at == self.samples.len() {
            self.at = 0;
        }
        Some([f32::from(sample) / 32768.0])
    }
}
