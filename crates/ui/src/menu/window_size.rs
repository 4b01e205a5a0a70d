//! The options' one row for the window's width and height.

use smelt_defs::SoundId;
use smelt_settings::Settings;

use super::Context;
use crate::Request;

/// From the narrowest to the widest. The settings file can name any other.
const SIZES: [(u32, u32); 11] = [
    (640, 480),
    (800, 600),
    (960, 540),
    (1024, 768),
    (1280, 720),
    (1280, 800),
    (1280, 960),
    (1600, 900),
    (1920, 1080),
    (2560, 1440),
    (3840, 2160),
];

/// Moves to the next larger size (1) or the next smaller (-1), round the ends.
pub(super) fn step(direction: i32, context: &mut Context) {
    let present = (context.settings.window_width, context.settings.window_height);
    let next = match direction {
        1.. => SIZES.into_iter().find(|&size| size > present).unwrap_or(SIZES[0]),
        _ => SIZES.into_iter().rfind(|&size| size < present).unwrap_or(SIZES[SIZES.len() - 1]),
    };
    set(next, context);
}

pub(super) fn reset(context: &mut Context) {
    let usual = Settings::default();
    set((usual.window_width, usual.window_height), context);
}

fn set(size: (u32, u32), context: &mut Context) {
    let settings: &mut Settings = context.settings;
    (settings.window_width, settings.window_height) = size;
    context.requests.push(Request::SettingsChanged);
    context.play(SoundId::PISTOL);
}
