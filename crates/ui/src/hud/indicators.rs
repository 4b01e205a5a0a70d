//! Signs that can stand over any screen: pause, rewind, recording and the frame rate.

use glam::{Vec2, ivec2, vec2};
use smelt_game::Game;

use super::{MARGIN, in_corner, runner};
use crate::draw::{LINE_HEIGHT, Pen, Tone};
use crate::{FrameRate, RunnerStatus, Status};

pub(crate) fn indicators(
    pen: &mut Pen,
    game: &Game,
    status: &Status,
    run: &RunnerStatus,
    with_frame_rate: bool,
) {
    if status.rewinding {
        in_corner(pen, vec2(0.5, 0.1)).centered_text("<< Rewind", ivec2(0, 0), Tone::Gold);
    } else if game.is_paused() || (status.paused && status.playback.is_none()) {
        pen.centered_caption(&pen.art.heading("M_PAUSE", "Pause", Tone::Plain), 4);
    }
    let pen = &mut in_corner(pen, Vec2::X);
    let top = MARGIN + runner::recording_sign(pen, run, ivec2(-MARGIN, MARGIN));
    if let (Some(FrameRate { per_second, slowest }), true) = (status.frame_rate, with_frame_rate) {
        pen.right_text(&format!("{per_second:.0} fps"), ivec2(-MARGIN, top), Tone::White);
        let percentile = format!("99%: {:.1} ms", slowest.as_secs_f32() * 1000.0);
        pen.right_text(&percentile, ivec2(-MARGIN, top + LINE_HEIGHT), Tone::Grey);
    }
}
