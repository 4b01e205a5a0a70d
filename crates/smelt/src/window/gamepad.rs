//! Reads every connected gamepad as one.

use gilrs::{Axis, Button, EventType, Gilrs};
use smelt_settings::Input;

/// Where the sticks are, each axis from -1 to 1 with right and forward positive.
#[derive(Clone, Copy, Default)]
pub(super) struct Sticks {
    pub(super) left: [f32; 2],
    pub(super) right: [f32; 2],
}

const BUTTONS: [(Button, Input); 16] = [
    (Button::South, Input::PadSouth),
    (Button::East, Input::PadEast),
    (Button::West, Input::PadWest),
    (Button::North, Input::PadNorth),
    (Button::LeftTrigger, Input::PadLeftBumper),
    (Button::RightTrigger, Input::PadRightBumper),
    (Button::LeftTrigger2, Input::PadLeftTrigger),
    (Button::RightTrigger2, Input::PadRightTrigger),
    (Button::LeftThumb, Input::PadLeftStick),
    (Button::RightThumb, Input::PadRightStick),
    (Button::Select, Input::PadSelect),
    (Button::Start, Input::PadStart),
    (Button::DPadUp, Input::PadUp),
    (Button::DPadDown, Input::PadDown),
    (Button::DPadLeft, Input::PadLeft),
    (Button::DPadRight, Input::PadRight),
];

/// The system's gamepads, opened when first read.
#[derive(Default)]
pub(super) struct Gamepads(Option<Option<Gilrs>>);

impl Gamepads {
    /// The buttons pressed (`true`) and released since the last call, and the sticks now.
    pub(super) fn poll(&mut self, dead_zone: f32) -> (Vec<(Input, bool)>, Sticks) {
        let open = || Gilrs::new().inspect_err(|error| log::debug!("no gamepads: {error}")).ok();
        let Some(gilrs) = self.0.get_or_insert_with(open) else { return Default::default() };
        let input = |button| BUTTONS.iter().find(|(known, _)| *known == button).map(|&(_, input)| input);
        let mut changes = Vec::new();
        while let Some(event) = gilrs.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) => {
                    changes.extend(input(button).map(|input| (input, true)))
                }
                EventType::ButtonReleased(button, _) => {
                    changes.extend(input(button).map(|input| (input, false)))
                }
                EventType::Disconnected => changes.extend(BUTTONS.map(|(_, input)| (input, false))),
                _ => {}
            }
        }
        let stick = |axes: [Axis; 2]| {
            let tilts =
                gilrs.gamepads().map(|(_, pad)| past_dead_zone(axes.map(|axis| pad.value(axis)), dead_zone));
            tilts.reduce(|one, other| if one == [0.0; 2] { other } else { one }).unwrap_or_default()
        };
        let left = stick([Axis::LeftStickX, Axis::LeftStickY]);
        (changes, Sticks { left, right: stick([Axis::RightStickX, Axis::RightStickY]) })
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
