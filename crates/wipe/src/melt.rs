//! How far each strip of a melting picture has fallen.

use std::iter;

use rand::RngExt;

use crate::wipe::Random;

/// The strips across a 4:3 picture. A wider one has more, of the same width.
pub(crate) const COLUMNS: usize = 160;
/// The strips that are planned, with the 160 in the middle. As in `cover.wgsl`.
pub(crate) const STRIPS: usize = 1024;

/// The fall is worked out on the original's rows, then scaled.
const ROWS: u32 = 200;
const FALL_STEPS: u32 = 27;
const MAX_DELAY: u8 = 15;
/// In each of the original's 256 patterns, some column waits at least this long.
const MIN_LONGEST_DELAY: u8 = 6;

/// What the per-column uniform buffer holds.
pub(crate) type Offsets = [f32; STRIPS];

#[derive(Clone, Debug)]
pub(crate) struct Melt {
    /// The steps that each of the `STRIPS` waits.
    delays: Vec<u8>,
}

impl Melt {
    pub(crate) fn random(random: &mut Random) -> Self {
        loop {
            let first = random.random::<u8>() % (MAX_DELAY + 1);
            let delays: Vec<_> = wander(first, MAX_DELAY, random).take(COLUMNS).collect();
            if longest(&delays) >= MIN_LONGEST_DELAY {
                return Self::new(&delays, random);
            }
        }
    }

    /// Adds the strips that only a wide picture shows. None waits longer than the given ones do, so that
    /// the melt takes the same time at any width.
    pub(crate) fn new(middle: &[u8], random: &mut Random) -> Self {
        let mut side = |edge| wander(edge, longest(middle), random).take((STRIPS - COLUMNS) / 2).collect();
        let [mut left, right]: [Vec<u8>; 2] = [middle[0], middle[COLUMNS - 1]].map(&mut side);
        left.reverse();
        Self { delays: [&left, middle, &right].concat() }
    }

    /// The original takes one idle step to notice that nothing moves.
    pub(crate) fn steps(&self) -> u32 {
        u32::from(longest(&self.delays)) + FALL_STEPS + 1
    }

    /// The share of a picture's height that each strip has fallen. It comes to whole pixels.
    pub(crate) fn offsets(&self, step: f32, height: u32) -> Offsets {
        let height = height as f32;
        std::array::from_fn(|strip| {
            let falling_for = (step - f32::from(self.delays[strip])).max(0.0);
            let [from, to] = [0, 1].map(|later| rows_fallen(falling_for as u32 + later) as f32);
            ((from + (to - from) * falling_for.fract()) * height / ROWS as f32).round() / height
        })
    }
}

/// The strips across a picture of this shape, as it is seen.
pub(crate) fn strips_across(aspect: f32) -> f32 {
    (COLUMNS as f32 * aspect * 3.0 / 4.0).clamp(COLUMNS as f32, STRIPS as f32)
}

/// A strip doubles its speed up to 16 rows a step, then keeps to 8.
fn rows_fallen(steps: u32) -> u32 {
    if steps <= 5 { (1 << steps) - 1 } else { (8 * steps - 9).min(ROWS) }
}

/// Delays that each differ from the last by at most one.
fn wander(first: u8, limit: u8, random: &mut Random) -> impl Iterator<Item = u8> {
    let next = move |&delay: &u8| {
        Some(delay.saturating_add_signed((random.random::<u8>() % 3) as i8 - 1).min(limit))
    };
    iter::successors(Some(first), next)
}

fn longest(delays: &[u8]) -> u8 {
    delays.iter().copied().max().unwrap_or(0)
}
