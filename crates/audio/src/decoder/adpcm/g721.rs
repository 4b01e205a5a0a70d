//! Decodes G.721, which is the 32 kbit/s mode of ITU-T G.726: four bits for each 14-bit sample.

use symphonia::core::codecs::audio::AudioCodecId;
use symphonia::core::common::FourCc;

use super::{FIRST_POLE_NUDGE, NUDGE, ONE, Predictor, Signed};

pub(crate) const CODEC_ID_G721: AudioCodecId = AudioCodecId::new(FourCc::new(*b"g721"));

const FULL_SCALE: f32 = 8192.0;
/// A step size is kept as its logarithm to base 2, in which this is 1.
const OCTAVE: i32 = 512;
const SMALLEST_STEP: i32 = OCTAVE * 17 / 16;
const LARGEST_STEP: i32 = OCTAVE * 10;
/// The haste from which only the fast step size counts.
const FULL_HASTE: i32 = 256;

// The standard's tables, by a code's magnitude.
/// The logarithm of the difference in steps, in 128ths of an octave.
const LOG_DIFFERENCES: [Option<i32>; 8] =
    [None, Some(4), Some(135), Some(213), Some(273), Some(323), Some(373), Some(425)];
/// What the fast step size moves towards, in 16ths of an octave.
const STEP_TARGETS: [i32; 8] = [-12, 18, 41, 64, 112, 198, 355, 1122];
const ACTIVITIES: [i32; 8] = [0, 0, 0, 1, 1, 1, 3, 7];

#[derive(Default)]
pub(crate) struct G721 {
    predictor: Predictor,
    step: Step,
}

impl G721 {
    /// Replaces `samples` with those of some bytes, each of which has its earlier code in the low half.
    pub(crate) fn decode(&mut self, bytes: &[u8], samples: &mut Vec<f32>) {
        let codes = bytes.iter().flat_map(|byte| [byte & 15, byte >> 4]);
        samples.clear();
        samples.extend(codes.map(|code| (self.sample(code) as f32 / FULL_SCALE).clamp(-1.0, 1.0)));
    }

    fn sample(&mut self, code: u8) -> i32 {
        // A code is in ones' complement.
        let is_negative = code >= 8;
        let magnitude = usize::from(if is_negative { 15 - code } else { code });
        let size = LOG_DIFFERENCES[magnitude].map_or(0, |log| power_of_two(log + self.step.size() / 4));
        let difference = Signed { is_negative, size };

        let [of_zeros, prediction] = self.predictor.predict(multiply).map(|sum| i32::from(sum as i16 >> 1));
        let sample = prediction + difference.value();
        let pole_error = Signed::new(of_zeros + difference.value());

        // A jump in a steady tone is a modem changing its note, and what was learnt of the last is of no use.
        if self.hears_tone() && size > self.step.jump_threshold() {
            (self.predictor.poles, self.predictor.zeros) = Default::default();
            self.step.adapt(magnitude, false);
            self.step.haste = FULL_HASTE;
        } else {
            self.adapt_weights(difference, pole_error);
            self.step.adapt(magnitude, self.hears_tone());
        }
        self.predictor.remember(sample, difference, pole_error);
        sample
    }

    fn hears_tone(&self) -> bool {
        self.predictor.poles[1] < -ONE * 23 / 32
    }

    /// Lets each weight fade a little, and nudges it unless its error is 0.
    fn adapt_weights(&mut self, difference: Signed, pole_error: Signed) {
        let predictor = &mut self.predictor;
        let direction = |error: Signed, past| error.size.signum() * error.agreement(past);
        for (zero, past) in predictor.zeros.iter_mut().zip(predictor.differences) {
            *zero = i32::from((*zero - (*zero >> 8) + NUDGE * direction(difference, past)) as i16);
        }
        let [first, second] = predictor.poles;
        let directions = predictor.pole_errors.map(|past| direction(pole_error, past));
        let coupling = (-first * directions[0]).clamp(-ONE / 2, ONE / 2 - 1) >> 5;
        predictor.set_poles(
            first - (first >> 8) + FIRST_POLE_NUDGE * directions[0],
            second - (second >> 7) + NUDGE * directions[1] + coupling,
        );
    }
}

/// The step size, which is a blend of a fast one for speech and a slow one for steady signals.
struct Step {
    fast: i32,
    /// The average of `fast`, with six more bits of fraction.
    slow: i32,
    /// The share of `fast` in the blend.
    haste: i32,
    /// Averages of the codes' activity, the second with two more bits of fraction. They agree on a steady signal.
    recent_activity: i32,
    lasting_activity: i32,
}

impl Default for Step {
    fn default() -> Self {
        Self {
            fast: SMALLEST_STEP,
            slow: SMALLEST_STEP << 6,
            haste: 0,
            recent_activity: 0,
            lasting_activity: 0,
        }
    }
}

impl Step {
    fn size(&self) -> i32 {
        let slow = self.slow >> 6;
        slow + (self.fast - slow) * (self.haste.min(FULL_HASTE) / 4) / (FULL_HASTE / 4)
    }

    /// About 24 slow steps.
    fn jump_threshold(&self) -> i32 {
        let (octaves, fraction) = (self.slow >> 15, self.slow >> 10 & 31);
        let steps_32 = if octaves > 9 { 31 << 10 } else { (32 + fraction) << octaves };
        steps_32 * 3 / 4
    }

    fn adapt(&mut self, magnitude: usize, hears_tone: bool) {
        let approach = |from: i32, to: i32, slowness: u32| from + ((to - from) >> slowness);
        let size = self.size();
        self.fast =
            approach(size, STEP_TARGETS[magnitude] * OCTAVE / 16, 5).clamp(SMALLEST_STEP, LARGEST_STEP);
        self.slow = approach(self.slow, self.fast << 6, 6);

        self.recent_activity = approach(self.recent_activity, ACTIVITIES[magnitude] << 9, 5);
        self.lasting_activity = approach(self.lasting_activity, ACTIVITIES[magnitude] << 11, 7);
        let is_changing =
            (self.recent_activity * 4 - self.lasting_activity).abs() >= self.lasting_activity / 8;
        let is_urgent = is_changing || hears_tone || size < 3 * OCTAVE;
        self.haste = approach(self.haste, if is_urgent { 2 * FULL_HASTE } else { 0 }, 4);
    }
}

/// For an exponent in 128ths, along straight lines between the whole powers.
fn power_of_two(exponent: i32) -> i32 {
    (128 + exponent % 128) << (exponent / 128) >> 7
}

/// Twice the product, worked out in floating point with six bits of mantissa.
///
/// The standard rounds the product's mantissa. This cuts it off as libsndfile does, which dsda-doom plays with.
fn multiply(weight: i32, past: Signed) -> i64 {
    let float = |size: i32| match size.checked_ilog2() {
        Some(log) => (i64::from(size) << 5 >> log, log + 1),
        None => (32, 0),
    };
    let weight = Signed::new(weight >> 2);
    let [(mantissa, exponent), (past_mantissa, past_exponent)] = [weight.size & 0x1fff, past.size].map(float);
    let size = (mantissa * past_mantissa / 16) << (exponent + past_exponent) >> 19;
    (size & 0x7fff) * i64::from(weight.agreement(past))
}
