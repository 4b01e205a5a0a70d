//! Holds the mouse pointer while the player steers with it, and lets it go when they do not.

use winit::window::{CursorGrabMode, Window};

/// What a window system can do with the pointer.
pub(super) trait Pointer {
    /// Tries a way of holding the pointer, and tells whether this system has it.
    fn set_grab(&self, mode: CursorGrabMode) -> bool;
    fn set_visible(&self, visible: bool);
}

impl Pointer for Window {
    fn set_grab(&self, mode: CursorGrabMode) -> bool {
        self.set_cursor_grab(mode).is_ok()
    }

    fn set_visible(&self, visible: bool) {
        self.set_cursor_visible(visible);
    }
}

/// Whether the pointer is ours.
#[derive(Default)]
pub(super) struct Grab {
    held: bool,
}

impl Grab {
    /// Takes or frees the pointer. A grab that fails, as it does while another program has one, is tried again
    /// at the next call. A pointer that is `followed` must be able to move.
    pub(super) fn update(&mut self, pointer: &impl Pointer, wanted: bool, followed: bool) {
        if wanted == self.held {
            return;
        }
        // X11 cannot lock the pointer, and macOS cannot confine it.
        let lock = || !followed && pointer.set_grab(CursorGrabMode::Locked);
        self.held = wanted && (lock() || pointer.set_grab(CursorGrabMode::Confined));
        if !wanted {
            pointer.set_grab(CursorGrabMode::None);
        }
        pointer.set_visible(!self.held);
    }

    pub(super) fn is_held(&self) -> bool {
        self.held
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    struct System {
        supported: Option<CursorGrabMode>,
        mode: Cell<CursorGrabMode>,
        visible: Cell<bool>,
    }

    impl System {
        fn with(supported: Option<CursorGrabMode>) -> Self {
            Self { supported, mode: Cell::new(CursorGrabMode::None), visible: Cell::new(true) }
        }
    }

    impl Pointer for System {
        fn set_grab(&self, mode: CursorGrabMode) -> bool {
            let works = mode == CursorGrabMode::None || Some(mode) == self.supported;
            if works {
                self.mode.set(mode);
            }
            works
        }

        fn set_visible(&self, visible: bool) {
            self.visible.set(visible);
        }
    }

    #[test]
    fn either_mode_serves_and_is_taken_again_with_the_focus() {
        for mode in [CursorGrabMode::Locked, CursorGrabMode::Confined] {
            let (system, mut grab) = (System::with(Some(mode)), Grab::default());
            for wanted in [true, false, true] {
                grab.update(&system, wanted, false);
                assert_eq!(system.mode.get(), if wanted { mode } else { CursorGrabMode::None });
                assert_eq!(system.visible.get(), !wanted);
            }
        }
    }

    #[test]
    fn a_refused_grab_leaves_the_pointer_visible_and_is_tried_again() {
        let (mut system, mut grab) = (System::with(None), Grab::default());
        grab.update(&system, true, false);
        assert!(!grab.is_held() && system.visible.get());
        system.supported = Some(CursorGrabMode::Confined);
        grab.update(&system, true, false);
        assert!(grab.is_held());
    }
}
