//! Decodes the telephone kinds of ADPCM, G.721 and NMS, and holds the predictor that they share.
//!
//! A code says how far a sample is from a prediction, in steps whose size follows the loudness. A file holds
//! neither the predictor nor the step size: the decoder learns them from the codes as the encoder did. So it must
//! also round as the encoder did, or the two drift apart by a fifth of the signal.

pub(super) mod g721;
pub(super) mod nms;

/// The predictor's weights have this many bits of fraction.
const WEIGHT_BITS: u32 = 14;
const ONE: i32 = 1 << WEIGHT_BITS;
/// How far one sample moves a weight, towards the sign that would have predicted it.
const NUDGE: i32 = ONE / 128;
const FIRST_POLE_NUDGE: i32 = NUDGE * 3 / 2;

/// A number whose sign stands apart from its size, because G.721 tells -0 from 0.
#[derive(Clone, Copy, Default)]
struct Signed {
    is_negative: bool,
    size: i32,
}

impl Signed {
    fn new(value: i32) -> Self {
        Self { is_negative: value < 0, size: value.abs() }
    }

    fn value(self) -> i32 {
        if self.is_negative { -self.size } else { self.size }
    }

    /// 1 if the two have the same sign, else -1.
    fn agreement(self, other: Self) -> i32 {
        if self.is_negative == other.is_negative { 1 } else { -1 }
    }
}

/// A filter that predicts a sample from those before it. Each history has its latest entry first.
#[derive(Default)]
struct Predictor {
    /// The weights of `samples`.
    poles: [i32; 2],
    samples: [Signed; 2],
    /// The weights of `differences`.
    zeros: [i32; 6],
    /// How far each sample was from its prediction.
    differences: [Signed; 6],
    /// How far each sample was from the poles' part of its prediction.
    pole_errors: [Signed; 2],
}

impl Predictor {
    /// The zeros' part of the prediction, and the whole of it.
    fn predict(&self, multiply: fn(i32, Signed) -> i64) -> [i64; 2] {
        let weigh = |weights: &[i32], history: &[Signed]| -> i64 {
            weights.iter().zip(history).map(|(&weight, &past)| multiply(weight, past)).sum()
        };
        let of_zeros = weigh(&self.zeros, &self.differences);
        [of_zeros, of_zeros + weigh(&self.poles, &self.samples)]
    }

    /// Takes new poles, as far as the filter stays stable with them.
    fn set_poles(&mut self, first: i32, second: i32) {
        let second = second.clamp(-ONE * 3 / 4, ONE * 3 / 4);
        let limit = ONE * 15 / 16 - second;
        self.poles = [first.clamp(-limit, limit), second];
    }

    fn remember(&mut self, sample: i32, difference: Signed, pole_error: Signed) {
        self.samples = [Signed::new(sample), self.samples[0]];
        self.pole_errors = [pole_error, self.pole_errors[0]];
        self.differences.rotate_right(1);
        self.differences[0] = difference;
    }
}
