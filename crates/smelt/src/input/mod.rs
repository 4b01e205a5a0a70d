//! From devices to tic commands.

mod controls;
mod gamepad;
mod mouse;
mod weapons;

pub(crate) use controls::Controls;
pub(crate) use gamepad::{Gamepads, Sticks};
pub(crate) use mouse::Mouse;
pub(crate) use weapons::Arsenal;
