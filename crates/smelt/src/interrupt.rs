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
    #[cfg(windows)]
    std::thread::spawn(outlive_console);
}

/// Windows ends a program as soon as its handler for a closed console returns, as `ctrlc`'s does at once. Tokio's never
/// returns, which leaves five seconds to finish in.
#[cfg(windows)]
fn outlive_console() -> std::io::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        tokio::signal::windows::ctrl_close()?.recv().await;
        REQUESTED.store(true, Ordering::Relaxed);
        Ok(())
    })
}

pub(crate) fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
