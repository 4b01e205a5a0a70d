//! Decodes the ADPCM of Natural MicroSystems' telephone cards, which has two, three or four bits for each sample.
//!
//! It is G.726 with a single step size and no detection of modems. It has no published specification, so its
//! constants are those that libsndfile found.

use symphonia::core::codecs::audio::AudioCodecId;
use symphonia::core::common::FourCc;

use super::{FIRST_POLE_NUDGE, NUDGE, Predictor, Signed, WEIGHT_BITS};
use crate::Unplayable;

pub(crate) const CODEC_ID_NMS: AudioCodecId = AudioCodecId::new(FourCc::new(*b"nms "));

pub(crate) const BLOCK_SAMPLES: usize = 160;
/// A block ends with its loudness, which playing it does not need.
const TRAILER_BYTES: usize = 2;

const FULL_SCALE: f32 = 8159.0;
/// A step size is kept as its logarithm to base 2, in which this is 1.
const OCTAVE: i32 = 2048;
const SMALLEST_STEP: i32 = 2171;
const LARGEST_STEP: i32 = OCTAVE * 10;

/// What a code's magnitude stands for: a difference in 4096ths of a step, and the growth of the step size.
type Level = (i32, i32);
const TWO_BITS: &[Level] = &[(1855, 0), (6185, 1200)];
const THREE_BITS: &[Level] = &[(1003, -60), (3096, 144), (5505, 750), (8814, 2200)];
const FOUR_BITS: &[Level] = &[
    (524, -48),
    (1589, 18),
    (2691, 107),
    (3858, 200),
    (5144, 392),
    (6627, 736),
    (8474, 1361),
    (11_194, 4432),
];

/// 2 to the power of 14 and so many 32nds, as the encoder rounds it, which is not always to the nearest.
const POWERS: [i32; 32] = [
    16384, 16743, 17109, 17484, 17867, 18258, 18658, 19066, 19483, 19911, 20346, 20792, 21247, 21713, 22188,
    22674, 23170, 23678, 24196, 24726, 25268, 25821, 26386, 26964, 27554, 28158, 28774, 29404, 30048, 30706,
    31379, 32066,
];

pub(crate) fn block_bytes(code_bits: usize) -> usize {
    BLOCK_SAMPLES * code_bits / 8 + TRAILER_BYTES
}

pub(crate) struct Nms {
    code_bits: usize,
    levels: &'static [Level],
    predictor: Predictor,
    step: i32,
}

impl Nms {
    pub(crate) fn new(code_bits: usize) -> Result<Self, Unplayable> {
        let levels = match code_bits {
            2 => TWO_BITS,
            3 => THREE_BITS,
            4 => FOUR_BITS,
            _ => return Err(Unplayable::new(format!("its samples have {code_bits} bits"))),
        };
        let mut nms = Self { code_bits, levels, predictor: Predictor::default(), step: SMALLEST_STEP };
        // The encoder starts as if it had heard one sample of silence.
        nms.adapt_weights(Signed::default(), Signed::default());
        Ok(nms)
    }

    /// Replaces `samples` with those of a block.
    ///
    /// Its codes lie in the nibbles of little-endian words, highest first. Short codes leave each nibble's low bits
    /// spare, and once a run of words has enough of those, they make up four more codes.
    pub(crate) fn decode(&mut self, block: &[u8], samples: &mut Vec<f32>) {
        let spare_bits = 4 - self.code_bits;
        let mut spares = [0; 4];
        let mut spares_length = 0;
        samples.clear();
        for word in block.chunks_exact(2).take(BLOCK_SAMPLES * self.code_bits / 16) {
            let nibbles = [word[1] >> 4, word[1] & 15, word[0] >> 4, word[0] & 15];
            for (nibble, spare) in nibbles.into_iter().zip(&mut spares) {
                samples.push(self.sample(nibble >> spare_bits));
                *spare = *spare << spare_bits | nibble & ((1 << spare_bits) - 1);
            }
            spares_length += spare_bits;
            if spares_length == self.code_bits {
                samples.extend(spares.map(|code| self.sample(code)));
                (spares, spares_length) = ([0; 4], 0);
            }
        }
    }

    /// A code is a sign bit and then a magnitude.
    fn sample(&mut self, code: u8) -> f32 {
        let code = usize::from(code);
        let (steps, growth) = self.levels[code % self.levels.len()];
        let signed_steps = if code < self.levels.len() { steps } else { -steps };
        let difference = (signed_steps * power_of_two(self.step)) >> 12;
        self.step = (fade(self.step, 5) + growth).clamp(SMALLEST_STEP, LARGEST_STEP);

        let sums = self.predictor.predict(|weight, past| i64::from(weight) * i64::from(past.value()));
        let [pole_error, sample] = sums.map(|sum| (sum >> WEIGHT_BITS) as i32 + difference);
        let [difference, pole_error] = [difference, pole_error].map(Signed::new);
        self.adapt_weights(difference, pole_error);
        // Only damage can drive the filter this far.
        self.predictor.remember(sample.clamp(i16::MIN.into(), i16::MAX.into()), difference, pole_error);
        (sample as f32 / FULL_SCALE).clamp(-1.0, 1.0)
    }

    /// Lets each weight fade a little, and nudges it. For the poles, an error of 0 agrees with any other.
    fn adapt_weights(&mut self, difference: Signed, pole_error: Signed) {
        let predictor = &mut self.predictor;
        for (zero, past) in predictor.zeros.iter_mut().zip(predictor.differences) {
            *zero = fade(*zero, 8) + NUDGE * difference.agreement(past);
        }
        let [first, second] = predictor.poles;
        let directions = (predictor.pole_errors)
            .map(|past| if past.size == 0 || pole_error.size == 0 { 1 } else { pole_error.agreement(past) });
        let coupling = -directions[0] * (first >> 5).clamp(-2 * NUDGE, 2 * NUDGE);
        predictor.set_poles(
            fade(first, 8) + FIRST_POLE_NUDGE * directions[0],
            fade(second, 7) + NUDGE * directions[1] + coupling,
        );
    }
}

/// Takes away one part in 2 to the power of `slowness`, and rounds down.
fn fade(value: i32, slowness: u32) -> i32 {
    value + (-value >> slowness)
}

/// For an exponent in [`OCTAVE`]s, along straight lines between the [`POWERS`].
fn power_of_two(exponent: i32) -> i32 {
    let (octaves, point, rest) = (exponent / OCTAVE, exponent % OCTAVE / 64, exponent % 64);
    (POWERS[point as usize] * (4096 + rest * 5739 / 4096)) >> (26 - octaves)
}
