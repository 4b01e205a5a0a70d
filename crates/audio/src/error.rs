//! Why something cannot be played, a decoder's panic included.

use std::cell::Cell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// Why an effect, a song or a SoundFont cannot be played.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unplayable(String);

impl Unplayable {
    pub(crate) fn new(cause: impl Display) -> Self {
        // A decoder may quote the file.
        Self(cause.to_string().replace(char::is_control, "?"))
    }
}

thread_local! {
    static CONTAINING: Cell<bool> = const { Cell::new(false) };
}

/// Runs other people's decoders on a user's file. Some panic on a damaged one, which must cost no more
/// than a warning, so the panic becomes an error and its report is withheld.
pub(crate) fn contain<T>(decode: impl FnOnce() -> Result<T, Unplayable>) -> Result<T, Unplayable> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !CONTAINING.get() {
                report(panic);
            }
        }));
    });
    let outer = CONTAINING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    CONTAINING.set(outer);
    result.unwrap_or_else(|_| Err(Unplayable::new("it is damaged")))
}
