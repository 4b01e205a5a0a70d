//! Holds the mouse pointer while the player steers with it, and lets it go when they do not.

use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

use super::system::Platform;

/// What a window system can do with the pointer.
pub(super) trait Pointer {
    /// Tries a way of holding the pointer, and tells whether this system has it.
    fn set_grab(&self, mode: CursorGrabMode) -> bool;
    fn set_visible(&self, visible: bool);
    /// Tries to put it in the middle of the window.
    fn centre(&self) -> bool;
}

impl Pointer for Window {
    fn set_grab(&self, mode: CursorGrabMode) -> bool {
        self.set_cursor_grab(mode).is_ok()
    }

    fn set_visible(&self, visible: bool) {
        self.set_cursor_visible(visible);
    }

    fn centre(&self) -> bool {
        let size = self.inner_size();
        self.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2)).is_ok()
    }
}

/// Whether the view can follow the pointer there, which takes putting it back in the middle. Wayland forbids that,
/// and gives a pointer's motion in the raw reports anyway.
pub(super) fn can_follow(platform: Platform) -> bool {
    platform != Platform::Wayland
}

/// Whether the pointer is ours.
pub(super) struct Grab {
    platform: Platform,
    held: bool,
}

impl Grab {
    pub(super) fn new(platform: Platform) -> Self {
        Self { platform, held: false }
    }

    /// Takes or frees the pointer. A grab that fails, as it does while another program has one, is tried again
    /// at the next call. A pointer that is `followed` must be able to move.
    pub(super) fn update(&mut self, pointer: &impl Pointer, wanted: bool, followed: bool) {
        if wanted == self.held {
            return;
        }
        self.held = wanted && self.take(pointer, followed);
        if !wanted {
            pointer.set_grab(CursorGrabMode::None);
        }
        pointer.set_visible(!self.held);
    }

    fn take(&self, pointer: &impl Pointer, followed: bool) -> bool {
        match self.platform {
            Platform::X11 => pointer.set_grab(CursorGrabMode::Confined),
            Platform::Wayland => {
                pointer.set_grab(CursorGrabMode::Locked) || pointer.set_grab(CursorGrabMode::Confined)
            }
            // Windows pins a pointer that is hidden and confined, and macOS cannot confine one. Putting it back
            // whenever it strays keeps it in the window.
            Platform::Windows | Platform::MacOs if followed => pointer.centre(),
            // A lock pins the pointer where it lies, and a shot would click whichever program is there.
            Platform::Windows | Platform::MacOs => {
                pointer.centre() && pointer.set_grab(CursorGrabMode::Locked)
            }
        }
    }

    pub(super) fn is_held(&self) -> bool {
        self.held
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use super::*;

    /// Notes what is done to it.
    #[derive(Default)]
    struct System {
        refuses: Cell<bool>,
        calls: RefCell<Vec<String>>,
    }

    impl System {
        fn note(&self, call: impl ToString) -> bool {
            self.calls.borrow_mut().push(call.to_string());
            !self.refuses.get()
        }

        fn take_calls(&self) -> String {
            self.calls.take().join(" ")
        }
    }

    impl Pointer for System {
        fn set_grab(&self, mode: CursorGrabMode) -> bool {
            self.note(format!("{mode:?}"))
        }

        fn set_visible(&self, visible: bool) {
            self.note(if visible { "show" } else { "hide" });
        }

        fn centre(&self) -> bool {
            self.note("centre")
        }
    }

    #[test]
    fn each_system_takes_the_pointer_in_its_own_way_and_again_with_the_focus() {
        let cases = [
            (Platform::X11, false, "Confined hide"),
            (Platform::X11, true, "Confined hide"),
            (Platform::Wayland, false, "Locked hide"),
            (Platform::Windows, false, "centre Locked hide"),
            (Platform::MacOs, false, "centre Locked hide"),
            (Platform::Windows, true, "centre hide"),
            (Platform::MacOs, true, "centre hide"),
        ];
        for (platform, followed, taking) in cases {
            let (system, mut grab) = (System::default(), Grab::new(platform));
            for (wanted, calls) in [(true, taking), (true, ""), (false, "None show"), (true, taking)] {
                grab.update(&system, wanted, followed);
                assert_eq!(system.take_calls(), calls, "{platform:?}");
            }
        }
    }

    #[test]
    fn a_refused_grab_leaves_the_pointer_visible_and_is_tried_again() {
        let (system, mut grab) =
            (System { refuses: true.into(), ..System::default() }, Grab::new(Platform::X11));
        grab.update(&system, true, false);
        assert!(!grab.is_held() && system.take_calls().ends_with("show"));
        system.refuses.set(false);
        grab.update(&system, true, false);
        assert!(grab.is_held());
    }
}
