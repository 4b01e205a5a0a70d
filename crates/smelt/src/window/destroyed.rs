//! Ends the event loop in good order when another program destroys the window.
//!
//! On X11 that can happen at any moment, and winit panics if it then asks anything about the window, such as its size
//! or for the pointer. No check before the request can rule that out, so this one panic is caught.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// Returns `None` if `work` was cut short by the loss of its window. Any other panic goes on as usual.
pub(super) fn unless_destroyed<T>(work: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !names_a_missing_window(panic.payload()) {
                report(panic);
            }
        }));
    });
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => Some(result),
        Err(payload) if names_a_missing_window(&*payload) => {
            log::debug!("the window was destroyed during a request about it");
            None
        }
        Err(payload) => panic::resume_unwind(payload),
    }
}

/// The message holds x11rb's account of the server's answer, which is BadWindow or BadDrawable.
fn names_a_missing_window(payload: &(dyn Any + Send)) -> bool {
    let answers = ["X11Error { error_kind: Window,", "X11Error { error_kind: Drawable,"];
    payload
        .downcast_ref::<String>()
        .is_some_and(|message| answers.iter().any(|answer| message.contains(answer)))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use x11rb::protocol::ErrorKind;
    use x11rb::x11_utils::X11Error;

    use super::*;

    /// Panics as winit does.
    fn refuse(error_kind: ErrorKind) {
        let error = X11Error {
            error_kind,
            error_code: 0,
            sequence: 0,
            bad_value: 0,
            minor_opcode: 0,
            major_opcode: 0,
            extension_name: None,
            request_name: None,
        };
        panic!("Failed to receive reply: {error:?}");
    }

    #[test]
    fn only_a_panic_about_a_missing_window_is_caught() {
        assert_eq!(unless_destroyed(|| 7), Some(7));
        assert_eq!(unless_destroyed(|| refuse(ErrorKind::Window)), None);
        assert_eq!(unless_destroyed(|| refuse(ErrorKind::Drawable)), None);
        assert!(panic::catch_unwind(|| unless_destroyed(|| refuse(ErrorKind::Alloc))).is_err());
    }
}
