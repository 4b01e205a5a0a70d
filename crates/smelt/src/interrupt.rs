//! Turns Ctrl-C and SIGTERM into a request, so that whatever is being written can be finished or removed.

use std::sync::atomic::{AtomicBool, Ordering};

/// The status that shells give a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Starts to listen. A second interruption ends the program at once.
pub(crate) fn catch() {
    let handler = || {
        if REQUESTED.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    };
    if let Err(error) = ctrlc::set_handler(handler) {
        log::debug!("Ctrl-C will end smelt at once: {error}");
    }
}

pub(crate) fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
