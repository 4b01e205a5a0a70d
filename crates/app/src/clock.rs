//! Turns real time into tics that are due.

use std::time::Duration;

/// Tics in a second.
pub(crate) const TIC_RATE: f64 = smelt_units::TICS_PER_SECOND as f64;

/// After a stall the game slows down, where it would otherwise run on unseen.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Counts the tics owed to something that runs at 35 a second, and can stand still.
pub(crate) struct Clock {
    owed: f64,
    held: bool,
}

impl Clock {
    /// A clock whose first frame runs one tic.
    pub(crate) fn new() -> Self {
        Self { owed: 1.0, held: true }
    }

    /// Lets a frame's time go by, at a multiple of the usual speed.
    pub(crate) fn advance(&mut self, elapsed: Duration, speed: f64) {
        if !std::mem::take(&mut self.held) {
            self.owed += elapsed.min(LONGEST_FRAME).as_secs_f64() * TIC_RATE * speed;
        }
    }

    /// Forgets what is owed. However long the next frame takes to come, it runs exactly one tic.
    pub(crate) fn hold(&mut self) {
        *self = Self::new();
    }

    /// Forgets what is owed, and lets a whole tic's time go by before the next.
    pub(crate) fn restart(&mut self) {
        *self = Self { owed: 0.0, held: false };
    }

    /// Takes a tic if one is due, or will be when `soon` has gone by.
    pub(crate) fn take_tic(&mut self, soon: Duration) -> bool {
        let due = self.owed + soon.as_secs_f64() * TIC_RATE >= 1.0 && !self.held;
        if due {
            self.owed -= 1.0;
        }
        due
    }

    /// How far time has gone from the last tic to the next, from 0 to 1.
    pub(crate) fn fraction(&self) -> f64 {
        self.owed.clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(clock: &mut Clock, seconds: f64, speed: f64) -> usize {
        clock.advance(Duration::from_secs_f64(seconds), speed);
        std::iter::from_fn(|| clock.take_tic(Duration::ZERO).then_some(())).count()
    }

    #[test]
    fn ten_seconds_are_350_tics_at_any_frame_rate() {
        for rate in [10, 35, 60, 144, 1000] {
            for (speed, want) in [(1.0, 350), (0.5, 175), (4.0, 1400)] {
                let mut clock = Clock::new();
                assert_eq!(frame(&mut clock, 0.0, speed) + frame(&mut clock, 0.001, speed), 1);
                let tics: usize =
                    (0..rate * 10).map(|_| frame(&mut clock, 1.0 / f64::from(rate), speed)).sum();
                assert_eq!(tics, want, "{rate} frames a second");
            }
        }
    }

    #[test]
    fn time_spent_standing_still_is_not_caught_up() {
        let mut clock = Clock::new();
        clock.advance(Duration::ZERO, 1.0);
        clock.advance(Duration::from_millis(200), 1.0);
        clock.hold();
        assert!(!clock.take_tic(Duration::ZERO));
        assert_eq!(clock.fraction(), 1.0);
        assert_eq!(frame(&mut clock, 1.2, 1.0), 1);
        assert_eq!(clock.fraction(), 0.0);
    }

    #[test]
    fn a_tic_taken_early_is_not_owed_again() {
        let mut clock = Clock::new();
        frame(&mut clock, 0.0, 1.0);
        assert!(!clock.take_tic(Duration::from_millis(20)));
        assert!(clock.take_tic(Duration::from_millis(30)));
        assert_eq!(frame(&mut clock, 0.06, 1.0), 1);
    }

    #[test]
    fn a_stall_costs_a_quarter_of_a_second_at_most() {
        let mut clock = Clock::new();
        frame(&mut clock, 0.0, 1.0);
        assert_eq!(frame(&mut clock, 60.0, 1.0), 8);
    }
}
