//! Seeded random numbers. The committed hashes depend on every one, so they cannot come from a crate that
//! may change its sequence.

/// A linear congruential generator with Knuth's constants.
pub(super) struct Dice(u64);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Both ends are included.
    pub(super) fn between(&mut self, low: i32, high: i32) -> i32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (self.0 >> 33) as i32 % (high - low + 1)
    }

    pub(super) fn one_in(&mut self, count: i32) -> bool {
        self.between(1, count) == 1
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0, choices.len() as i32 - 1) as usize]
    }
}
