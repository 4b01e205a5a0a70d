//! Reads the connected gamepads.

use std::collections::HashSet;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder, MappingSource};
use smelt_app::{Gamepad, GamepadId};
use smelt_settings::Input;

/// How far a trigger travels before it counts as pressed, and how far it comes back before it counts as released.
const TRIGGER_PRESS: f32 = 0.3;
const TRIGGER_RELEASE: f32 = 0.2;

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
pub(crate) struct Gamepads {
    system: Option<Option<Gilrs>>,
    /// Those on which a gamepad's button has been pressed.
    used: HashSet<gilrs::GamepadId>,
}

impl Gamepads {
    /// A line about each, for a report.
    pub(crate) fn list() -> Vec<String> {
        let describe = |(_, pad): (_, gilrs::Gamepad)| {
            let layout = if has_sticks_to_trust(pad.mapping_source(), false) { "known" } else { "guessed" };
            format!("{} ({layout} layout)", pad.name())
        };
        open().iter().flat_map(Gilrs::gamepads).map(describe).collect()
    }

    /// The gamepads as they are held now, and the buttons pressed (`true`) and released since the last call.
    pub(super) fn poll(&mut self) -> (Vec<Gamepad>, Vec<(GamepadId, Input, bool)>) {
        let Some(gilrs) = self.system.get_or_insert_with(open) else { return Default::default() };
        let input = |button| BUTTONS.iter().find(|(known, _)| *known == button).map(|&(_, input)| input);
        let mut changes = Vec::new();
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let id = GamepadId(event.id.into());
            match event.event {
                EventType::ButtonPressed(button, _) => {
                    // A wheel's pedals and hat can pass for triggers and a D-pad.
                    self.used.extend((button.is_action() || button.is_menu()).then_some(event.id));
                    changes.extend(input(button).map(|input| (id, input, true)))
                }
                EventType::ButtonReleased(button, _) => {
                    changes.extend(input(button).map(|input| (id, input, false)))
                }
                EventType::Disconnected => changes.extend(BUTTONS.map(|(_, input)| (id, input, false))),
                _ => {}
            }
        }
        let pads = gilrs
            .gamepads()
            .filter(|(id, pad)| has_sticks_to_trust(pad.mapping_source(), self.used.contains(id)));
        let held = pads.map(|(id, pad)| {
            let stick = |axes: [Axis; 2]| axes.map(|axis| pad.value(axis));
            let left = stick([Axis::LeftStickX, Axis::LeftStickY]);
            Gamepad::new(GamepadId(id.into()), left, stick([Axis::RightStickX, Axis::RightStickY]))
        });
        (held.collect(), changes)
    }
}

/// gilrs's own filters would add their dead zone to the player's.
fn open() -> Option<Gilrs> {
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    let opened = builder.set_axis_to_btn(TRIGGER_PRESS, TRIGGER_RELEASE).build();
    opened.inspect_err(|error| log::debug!("no gamepads: {error}")).ok()
}

/// A throttle or a wheel is listed among the gamepads, and may rest far off centre. So the axes of a device that is
/// not known for a gamepad count only once it has been used as one.
fn has_sticks_to_trust(layout: MappingSource, has_been_used: bool) -> bool {
    layout == MappingSource::SdlMappings || has_been_used
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_device_steers_only_after_a_button_has_been_pressed() {
        assert!(has_sticks_to_trust(MappingSource::SdlMappings, false));
        assert!(!has_sticks_to_trust(MappingSource::Driver, false));
        assert!(has_sticks_to_trust(MappingSource::Driver, true));
    }
}
