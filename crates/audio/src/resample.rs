//! Changes the rate of a run of frames, through a windowed sinc.

use std::f64::consts::PI;
use std::sync::{Arc, LazyLock};

/// Input frames that make up each output frame.
const TAPS: usize = 16;
/// Places between two input frames for which weights are worked out.
const PHASES: usize = 512;

type Kernel = Arc<[[f32; TAPS]]>;

/// Keeps all that the input holds. Effects share it, so starting one costs nothing.
static FULL_BAND: LazyLock<Kernel> = LazyLock::new(|| kernel(1.0));

/// Weights that pass this share of the input's band.
fn kernel(band: f64) -> Kernel {
    let sinc = |x: f64| if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) };
    let reach = (TAPS / 2) as f64;
    let weights = |phase: usize| {
        let weights: [f64; TAPS] = std::array::from_fn(|tap| {
            let distance = tap as f64 - (reach - 1.0) - phase as f64 / PHASES as f64;
            sinc(distance * band) * (0.5 + 0.5 * (PI * distance / reach).cos())
        });
        let sum: f64 = weights.iter().sum();
        weights.map(|weight| (weight / sum) as f32)
    };
    (0..PHASES).map(weights).collect()
}

/// Frames of `N` channels at another rate.
pub(crate) struct Resampled<I, const N: usize> {
    input: I,
    kernel: Kernel,
    /// The latest input frames of each channel. The output lies just after the middle.
    windows: [[f32; TAPS]; N],
    /// Input frames to take before the next output, and to each output.
    due: f64,
    step: f64,
    /// Frames of silence still to take once the input ends, to let its last ones through.
    run_out: usize,
}

impl<I: Iterator<Item = [f32; N]>, const N: usize> Resampled<I, N> {
    pub(crate) fn new(input: I, from_rate: f64, to_rate: f64) -> Self {
        let step = from_rate / to_rate;
        // A little above the output's rate, only what nobody hears can fold back.
        let kernel = if step > 1.2 { kernel(1.0 / step) } else { FULL_BAND.clone() };
        Self { input, kernel, windows: [[0.0; TAPS]; N], due: (TAPS / 2 + 1) as f64, step, run_out: TAPS / 2 }
    }
}

impl<I: Iterator<Item = [f32; N]>, const N: usize> Iterator for Resampled<I, N> {
    type Item = [f32; N];

    fn next(&mut self) -> Option<[f32; N]> {
        while self.due >= 1.0 {
            let frame = self.input.next().or_else(|| {
                self.run_out = self.run_out.checked_sub(1)?;
                Some([0.0; N])
            })?;
            for (window, sample) in self.windows.iter_mut().zip(frame) {
                window.copy_within(1.., 0);
                window[TAPS - 1] = sample;
            }
            self.due -= 1.0;
        }
        let weights = &self.kernel[(self.due * PHASES as f64) as usize];
        self.due += self.step;
        Some(self.windows.each_ref().map(|window| window.iter().zip(weights).map(|(a, b)| a * b).sum()))
    }
}
