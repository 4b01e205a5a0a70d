//! The keys and buttons that can be bound, and their names.

use crate::value::same_name;

/// What an [`Input`] is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// A keyboard.
    Keyboard,
    /// A mouse, with its wheel.
    Mouse,
    /// A gamepad.
    Gamepad,
}

macro_rules! inputs {
    ($($device:ident { $($input:ident $name:literal,)* })*) => {
        /// A key, by its place on a US keyboard whatever the layout, or a button.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Input {
            $($(#[doc = concat!("`", $name, "`")] $input,)*)*
        }

        static INPUTS: &[Row] = &[$($(
            Row { input: Input::$input, code: stringify!($input), name: $name, device: Device::$device },
        )*)*];
    };
}

struct Row {
    input: Input,
    code: &'static str,
    name: &'static str,
    device: Device,
}

inputs! {
    Keyboard {
        KeyA "A", KeyB "B", KeyC "C", KeyD "D", KeyE "E", KeyF "F", KeyG "G", KeyH "H", KeyI "I", KeyJ "J",
        KeyK "K", KeyL "L", KeyM "M", KeyN "N", KeyO "O", KeyP "P", KeyQ "Q", KeyR "R", KeyS "S", KeyT "T",
        KeyU "U", KeyV "V", KeyW "W", KeyX "X", KeyY "Y", KeyZ "Z", Digit0 "0", Digit1 "1", Digit2 "2",
        Digit3 "3", Digit4 "4", Digit5 "5", Digit6 "6", Digit7 "7", Digit8 "8", Digit9 "9", F1 "F1",
        F2 "F2", F3 "F3", F4 "F4", F5 "F5", F6 "F6", F7 "F7", F8 "F8", F9 "F9", F10 "F10", F11 "F11",
        F12 "F12", ArrowUp "Up", ArrowDown "Down", ArrowLeft "Left", ArrowRight "Right", Space "Space",
        Enter "Enter", Tab "Tab", Escape "Escape", Backspace "Backspace", Insert "Insert", Delete "Delete",
        Home "Home", End "End", PageUp "PageUp", PageDown "PageDown", Pause "Pause",
        PrintScreen "PrintScreen", CapsLock "CapsLock", ScrollLock "ScrollLock", NumLock "NumLock",
        Minus "Minus", Equal "Equal", Comma "Comma", Period "Period", Slash "Slash", Backslash "Backslash",
        Semicolon "Semicolon", Quote "Quote", Backquote "Backquote", BracketLeft "LeftBracket",
        BracketRight "RightBracket", IntlBackslash "IntlBackslash", ContextMenu "Menu",
        ShiftLeft "LeftShift", ShiftRight "RightShift", ControlLeft "LeftCtrl", ControlRight "RightCtrl",
        AltLeft "LeftAlt", AltRight "RightAlt", SuperLeft "LeftSuper", SuperRight "RightSuper",
        Numpad0 "Num0", Numpad1 "Num1", Numpad2 "Num2", Numpad3 "Num3", Numpad4 "Num4", Numpad5 "Num5",
        Numpad6 "Num6", Numpad7 "Num7", Numpad8 "Num8", Numpad9 "Num9", NumpadAdd "NumPlus",
        NumpadSubtract "NumMinus", NumpadMultiply "NumStar", NumpadDivide "NumSlash",
        NumpadDecimal "NumPeriod", NumpadEnter "NumEnter",
    }
    Mouse {
        MouseLeft "MouseLeft", MouseRight "MouseRight", MouseMiddle "MouseMiddle", MouseBack "MouseBack",
        MouseForward "MouseForward", WheelUp "WheelUp", WheelDown "WheelDown",
    }
    Gamepad {
        PadSouth "PadA", PadEast "PadB", PadWest "PadX", PadNorth "PadY", PadLeftBumper "PadLB",
        PadRightBumper "PadRB", PadLeftTrigger "PadLT", PadRightTrigger "PadRT", PadLeftStick "PadLS",
        PadRightStick "PadRS", PadSelect "PadSelect", PadStart "PadStart", PadUp "PadUp", PadDown "PadDown",
        PadLeft "PadLeft", PadRight "PadRight",
    }
}

impl Input {
    /// The key with this W3C `code`, such as `KeyW`. Winit's `KeyCode` has the same names.
    pub fn from_key_code(code: &str) -> Option<Self> {
        INPUTS.iter().find(|row| row.code == code).map(|row| row.input)
    }

    /// Its name in the file.
    pub fn name(self) -> &'static str {
        INPUTS[self as usize].name
    }

    /// What a menu calls it.
    pub fn label(self) -> String {
        let label = match self {
            Self::ArrowUp => "Up arrow",
            Self::ArrowDown => "Down arrow",
            Self::ArrowLeft => "Left arrow",
            Self::ArrowRight => "Right arrow",
            Self::MouseLeft => "Left click",
            Self::MouseRight => "Right click",
            Self::MouseMiddle => "Middle click",
            Self::PadLeftBumper => "Left bumper",
            Self::PadRightBumper => "Right bumper",
            Self::PadLeftTrigger => "Left trigger",
            Self::PadRightTrigger => "Right trigger",
            Self::PadLeftStick => "Left stick",
            Self::PadRightStick => "Right stick",
            Self::PadUp => "D-pad up",
            Self::PadDown => "D-pad down",
            Self::PadLeft => "D-pad left",
            Self::PadRight => "D-pad right",
            Self::IntlBackslash => "< > key",
            Self::Equal => "Equals",
            Self::NumLock => "Num Lock",
            _ => return with_spaces(&self.name().replace("Num", "Keypad")),
        };
        label.to_owned()
    }

    /// What it is on.
    pub fn device(self) -> Device {
        INPUTS[self as usize].device
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        INPUTS.iter().find(|row| same_name(row.name, name) || same_name(row.code, name)).map(|row| row.input)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        INPUTS.iter().map(|row| row.input)
    }
}

/// Parts the words of a name such as `LeftShift` or `Keypad7`.
fn with_spaces(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if !letter.is_lowercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_input_has_a_label_of_its_own_in_plain_words() {
        let inputs =
            [Input::PadRightTrigger, Input::PadSouth, Input::ControlLeft, Input::Numpad7, Input::F10];
        assert_eq!(inputs.map(Input::label), ["Right trigger", "Pad A", "Left Ctrl", "Keypad 7", "F10"]);
        assert_eq!(Input::all().map(Input::label).collect::<HashSet<_>>().len(), INPUTS.len());
    }
}
