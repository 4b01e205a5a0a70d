//! Runs the program, with or without a display.

mod desktop;
mod drag;
mod home;
mod namespace;

use std::time::{Duration, Instant};

pub(crate) use desktop::Window;
pub(crate) use home::Home;
pub(crate) use namespace::Namespace;

/// Far longer than anything takes, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// Asks until there is an answer, or patience runs out.
pub(crate) fn eventually<T>(mut answer: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match answer() {
            None if start.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(50)),
            answer => return answer,
        }
    }
}

/// A one-player demo in Doom 1.9's format, on the third skill. Each tic is forward, side, turn and buttons.
pub(crate) fn demo(episode: u8, map: u8, tics: impl IntoIterator<Item = [i8; 4]>) -> Vec<u8> {
    const END: u8 = 0x80;
    let header = [109, 2, episode, map, 0, 0, 0, 0, 0, 1, 0, 0, 0];
    header.into_iter().chain(tics.into_iter().flatten().map(i8::cast_unsigned)).chain([END]).collect()
}
