//! Decodes GSM 06.10, the speech codec in which Windows' Sound Recorder can save a WAV.
//!
//! A frame is 160 samples. Sparse pulses are added to an echo of the earlier signal, which gives the voice's
//! pitch, and pass through a lattice filter, which gives its vowel. The standard works in 16-bit integers; this
//! is the same arithmetic in floating point.

use symphonia::core::codecs::audio::AudioCodecId;
use symphonia::core::common::FourCc;
use symphonia::core::io::{BitReaderRtl, ReadBitsRtl};

pub(super) const CODEC_ID_GSM: AudioCodecId = AudioCodecId::new(FourCc::new(*b"gsm "));

/// A WAV packs two frames into each block.
pub(super) const BLOCK_BYTES: usize = 65;
pub(super) const BLOCK_SAMPLES: usize = 320;

const SUBFRAME: usize = 40;
const LONGEST_LAG: usize = 120;
/// How each of the filter's eight log-area ratios is stored: its bits, scale and offset.
const RATIO_CODING: [(u32, f32, f32); 8] = [
    (6, 20.0, 0.0),
    (6, 20.0, 0.0),
    (5, 20.0, 4.0),
    (5, 20.0, -5.0),
    (4, 13.637, 0.184),
    (4, 15.0, -3.5),
    (3, 8.334, -0.666),
    (3, 8.824, -2.235),
];
/// A frame's filter takes over from the last one's in steps: so many samples with this share of the new.
const FILTER_STEPS: [(usize, f32); 4] = [(13, 0.25), (14, 0.5), (13, 0.75), (120, 1.0)];
const ECHO_GAINS: [f32; 4] = [0.1, 0.35, 0.65, 1.0];
const DE_EMPHASIS: f32 = 0.86;

pub(super) struct Gsm {
    /// The filter's input: the last `LONGEST_LAG` samples, and then the current frame's.
    excitation: Vec<f32>,
    lag: usize,
    ratios: [f32; 8],
    lattice: [f32; 9],
    last_sample: f32,
}

impl Gsm {
    pub(super) fn new() -> Self {
        let excitation = vec![0.0; LONGEST_LAG];
        Self { excitation, lag: SUBFRAME, ratios: [0.0; 8], lattice: [0.0; 9], last_sample: 0.0 }
    }

    /// Replaces `samples` with those of a block.
    pub(super) fn decode(&mut self, block: &[u8], samples: &mut Vec<f32>) -> Option<()> {
        let mut reader = BitReaderRtl::new(block);
        let mut bits = |count| reader.read_bits_leq32(count).ok().map(|number| number as usize);
        samples.clear();
        for _ in 0..2 {
            let mut ratios = [0.0; 8];
            for (ratio, (width, scale, offset)) in ratios.iter_mut().zip(RATIO_CODING) {
                *ratio = (bits(width)? as f32 - (1 << (width - 1)) as f32 - offset) / scale;
            }
            (0..4).try_for_each(|_| self.read_subframe(&mut bits))?;
            self.filter_frame(ratios, samples);
        }
        Some(())
    }

    fn read_subframe(&mut self, bits: &mut impl FnMut(u32) -> Option<usize>) -> Option<()> {
        let (lag, gain, first_pulse, coded_peak) = (bits(7)?, ECHO_GAINS[bits(2)?], bits(2)?, bits(6)?);
        if (SUBFRAME..=LONGEST_LAG).contains(&lag) {
            self.lag = lag;
        }
        let start = self.excitation.len();
        for index in start..start + SUBFRAME {
            self.excitation.push(gain * self.excitation[index - self.lag]);
        }
        // The peak is a small floating-point number, with 3 bits of mantissa. 512 is full scale.
        let exponent = (coded_peak >> 3).saturating_sub(1);
        let peak = ((coded_peak - 8 * exponent + 1) << exponent) as f32 / 512.0;
        for sample in self.excitation[start + first_pulse..].iter_mut().step_by(3).take(13) {
            *sample += peak * (bits(3)? as f32 - 3.5) / 4.0;
        }
        Some(())
    }

    fn filter_frame(&mut self, ratios: [f32; 8], samples: &mut Vec<f32>) {
        let mut excitation = self.excitation[LONGEST_LAG..].iter();
        for (count, share) in FILTER_STEPS {
            let blend = |stage: usize| self.ratios[stage] + (ratios[stage] - self.ratios[stage]) * share;
            let reflections: [f32; 8] = std::array::from_fn(|stage| reflection(blend(stage)));
            for mut sample in excitation.by_ref().take(count).copied() {
                for (stage, reflection) in reflections.into_iter().enumerate().rev() {
                    sample -= reflection * self.lattice[stage];
                    self.lattice[stage + 1] = self.lattice[stage] + reflection * sample;
                }
                self.lattice[0] = sample;
                self.last_sample = sample + DE_EMPHASIS * self.last_sample;
                samples.push(self.last_sample);
            }
        }
        self.ratios = ratios;
        self.excitation.drain(..self.excitation.len() - LONGEST_LAG);
    }
}

/// The reflection coefficient of a log-area ratio.
fn reflection(ratio: f32) -> f32 {
    let size = ratio.abs();
    size.min(0.5 * size + 0.3375).min(0.125 * size + 0.796_875).copysign(ratio)
}
