//! Turns a wheel's or a touchpad's scrolling into whole notches.

use std::time::Duration;

use winit::event::MouseScrollDelta;

use super::system::Platform;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;
/// A swipe, with the coasting that follows it, is over when nothing has come for this long.
const SWIPE_GAP: Duration = Duration::from_millis(120);

#[derive(Default)]
pub(super) struct Wheel {
    /// The part of a notch that has been scrolled.
    partial: f64,
    /// Whether the present swipe has been worth a notch already.
    has_swiped: bool,
}

impl Wheel {
    /// The notches up that a report completes, `gap` after the last one. A whole swipe is one, unless it
    /// `scrolls_a_list`: one flick should not run through every weapon.
    pub(super) fn notches(
        &mut self,
        platform: Platform,
        delta: MouseScrollDelta,
        gap: Duration,
        scrolls_a_list: bool,
    ) -> i32 {
        match delta {
            // macOS reports each notch, but as a tenth of a line or many, by how fast the wheel is spun.
            MouseScrollDelta::LineDelta(_, lines) if platform == Platform::MacOs => {
                i32::from(lines > 0.0) - i32::from(lines < 0.0)
            }
            MouseScrollDelta::LineDelta(_, lines) => self.add(lines.into()),
            MouseScrollDelta::PixelDelta(pixels) => {
                if gap > SWIPE_GAP {
                    *self = Self::default();
                }
                match self.add(pixels.y / PIXELS_PER_NOTCH) {
                    notches if notches == 0 || scrolls_a_list => notches,
                    notches => {
                        if std::mem::replace(&mut self.has_swiped, true) {
                            0
                        } else {
                            notches.signum()
                        }
                    }
                }
            }
        }
    }

    fn add(&mut self, notches: f64) -> i32 {
        let total = self.partial + notches;
        self.partial = if total.is_finite() { total.fract() } else { 0.0 };
        i32::from(total as i8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_millis(16);

    fn lines(platform: Platform, reports: &[f32]) -> Vec<i32> {
        let mut wheel = Wheel::default();
        reports
            .iter()
            .map(|&lines| wheel.notches(platform, MouseScrollDelta::LineDelta(0.0, lines), FRAME, false))
            .collect()
    }

    #[test]
    fn a_notch_is_one_step_on_a_mac_and_on_a_fine_wheel() {
        assert_eq!(lines(Platform::MacOs, &[0.1, 0.1, 7.5, -0.1, 0.0]), [1, 1, 1, -1, 0]);
        assert_eq!(lines(Platform::Windows, &[0.5, 0.5, -1.0, 2.0]), [0, 1, -1, 2]);
    }

    #[test]
    fn a_swipe_changes_one_weapon_but_scrolls_a_list_all_the_way() {
        for (scrolls_a_list, expected) in [(false, 2), (true, 20)] {
            let mut wheel = Wheel::default();
            let gaps = (0..40).map(|report| if report % 20 == 0 { Duration::from_secs(1) } else { FRAME });
            let delta = MouseScrollDelta::PixelDelta((0.0, 20.0).into());
            assert_eq!(
                gaps.map(|gap| wheel.notches(Platform::MacOs, delta, gap, scrolls_a_list)).sum::<i32>(),
                expected
            );
        }
    }
}
