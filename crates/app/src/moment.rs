//! A time in a demo, as people write one.

use std::str::FromStr;

use crate::clock::TIC_RATE;

/// A place in a demo, in tics from its start or, if negative, from its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment(i32);

impl Moment {
    /// Reads a whole number of tics.
    pub fn from_tics(text: &str) -> Result<Self, std::num::ParseIntError> {
        text.parse().map(Self)
    }

    /// The tic that this is in a demo of some length.
    pub fn tic(self, length: u32) -> u32 {
        u32::try_from(self.0).map_or(length.saturating_add_signed(self.0), |tic| tic.min(length))
    }
}

impl FromStr for Moment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (sign, clock) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
        let seconds = clock.split(':').try_fold(0.0, |minutes, part| {
            let seconds = part.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)?;
            Some(minutes * 60.0 + seconds)
        });
        let seconds = seconds.ok_or("expected a time such as 90, 1:30 or -5")?;
        Ok(Self((sign * seconds * TIC_RATE).round() as i32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_count_from_either_end_and_stay_in_the_demo() {
        let tic = |text: &str| text.parse::<Moment>().map(|moment| moment.tic(7000));
        assert_eq!(["2", "1:30.2", "-10", "1:00:00", "-9:00"].map(tic), [70, 3157, 6650, 7000, 0].map(Ok));
        assert!(["", "soon", "nan", "1:-5"].into_iter().all(|text| tic(text).is_err()));
    }
}
