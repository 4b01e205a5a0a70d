//! Turns a system's key events into presses and releases, including the keys that it reports badly.

use smelt_settings::{Bindings, Input};
use winit::event::KeyEvent;
use winit::keyboard::PhysicalKey;

use super::system::Platform;

pub(super) fn key_input(event: &KeyEvent) -> Option<Input> {
    match event.physical_key {
        PhysicalKey::Code(code) => Input::from_key_code(&format!("{code:?}")),
        PhysicalKey::Unidentified(_) => None,
    }
}

/// Whether the release of this key stands for its press too. Windows keeps the press of Print Screen to itself.
pub(super) fn is_only_released(platform: Platform, input: Input) -> bool {
    platform == Platform::Windows && input == Input::PrintScreen
}

/// The key that this one counts as in play. macOS never reports Caps Lock, so the key above Tab does its work there,
/// unless it has work of its own.
pub(super) fn in_play(platform: Platform, input: Input, bindings: &Bindings) -> Input {
    let stands_in =
        platform == Platform::MacOs && input == Input::Backquote && bindings.actions(input).next().is_none();
    if stands_in { Input::CapsLock } else { input }
}

#[cfg(test)]
mod tests {
    use smelt_settings::Action;

    use super::*;

    #[test]
    fn a_mac_has_a_key_for_caps_lock_until_that_is_bound() {
        let mut bindings = Bindings::default();
        assert_eq!(in_play(Platform::MacOs, Input::Backquote, &bindings), Input::CapsLock);
        assert_eq!(in_play(Platform::X11, Input::Backquote, &bindings), Input::Backquote);
        bindings.toggle(Action::TurnAround, Input::Backquote);
        assert_eq!(in_play(Platform::MacOs, Input::Backquote, &bindings), Input::Backquote);
    }
}
