//! Signs that can stand over any screen: pause, rewind and the frame rate.

use glam::{Vec2, ivec2, vec2};
use smelt_game::Game;

use super::{MARGIN, in_corner};
use crate::draw::{LINE_HEIGHT, Pen, Tone};
use crate::{FrameRate, Status};

pub(crate) fn indicators(pen: &mut Pen, game: &Game, status: &Status, with_frame_rate: bool) {
    if status.rewinding {
        in_corner(pen, vec2(0.5, 0.1)).centered_text("<< Rewind", ivec2(0, 0), Tone::Gold);
    } else if game.is_paused() || (status.paused && status.playback.is_none()) {
        pen.centered_caption(&pen.art.heading("M_PAUSE", "Pause", Tone::Plain), 4);
    }
    if let (Some(FrameRate { per_second, slowest }), true) = (status.frame_rate, with_frame_rate) {
        let pen = &mut in_corner(pen, Vec2::X);
        pen.right_text(&format!("{per_second:.0} fps"), ivec2(-MARGIN, MARGIN), Tone::White);
        let percentile = format!("99%: {:.1} ms", slowest.as_secs_f32() * 1000.0);
        pen.right_text(&percentile, ivec2(-MARGIN, MARGIN + LINE_HEIGHT), Tone::Grey);
    }
}
