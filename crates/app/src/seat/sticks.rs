//! A gamepad's two sticks.

use smelt_settings::Input;

/// How far the left stick is pushed to move in a menu.
const MENU_TILT: f32 = 0.5;

/// Where the sticks are, each axis from -1 to 1 with right and forward positive.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sticks {
    pub(crate) left: [f32; 2],
    pub(crate) right: [f32; 2],
}

impl Sticks {
    pub(crate) fn outside(self, dead_zone: f32) -> Self {
        Self { left: past_dead_zone(self.left, dead_zone), right: past_dead_zone(self.right, dead_zone) }
    }

    /// Each stick as far as it is tilted in either.
    pub(crate) fn furthest(self, other: Self) -> Self {
        let pick = |one: [f32; 2], other: [f32; 2]| {
            if other[0].hypot(other[1]) > one[0].hypot(one[1]) { other } else { one }
        };
        Self { left: pick(self.left, other.left), right: pick(self.right, other.right) }
    }

    /// The direction button nearest to the left stick's tilt.
    pub(crate) fn direction(self) -> Option<Input> {
        let [right, up] = self.left;
        let tilts =
            [(up, Input::PadUp), (-up, Input::PadDown), (right, Input::PadRight), (-right, Input::PadLeft)];
        let furthest = tilts.into_iter().max_by(|one, other| one.0.total_cmp(&other.0));
        furthest.filter(|&(tilt, _)| tilt > MENU_TILT).map(|(_, button)| button)
    }
}

/// Rescales a stick so that it starts from nothing at the edge of a round dead zone.
fn past_dead_zone([x, y]: [f32; 2], dead_zone: f32) -> [f32; 2] {
    let tilt = x.hypot(y);
    if tilt <= dead_zone {
        return [0.0; 2];
    }
    let scale = (tilt.min(1.0) - dead_zone) / (1.0 - dead_zone) / tilt;
    [x * scale, y * scale]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_has_its_whole_range_outside_the_dead_zone() {
        assert_eq!(past_dead_zone([0.1, -0.1], 0.25), [0.0, 0.0]);
        assert_eq!(past_dead_zone([0.625, 0.0], 0.25), [0.5, 0.0]);
        assert_eq!(past_dead_zone([0.0, -1.0], 0.25), [0.0, -1.0]);
    }
}
