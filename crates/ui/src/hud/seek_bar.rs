//! A demo's progress along the foot of the frame, which the pointer can drag.

use std::time::Duration;

use glam::{Vec2, ivec2};
use smelt_render::Rect;
use smelt_settings::{Action, Input, Settings};

use super::{MARGIN, clock_time, in_corner};
use crate::draw::{LINE_HEIGHT, Pen, Tone, rect};
use crate::{Playback, Status};

/// How long the bar stays large, with its figures and keys, after the player has done something.
const AWAKE_TIME: Duration = Duration::from_secs(3);
/// The pointer need only be this near the foot of the frame.
const REACH: i32 = 20;

const KEYS: [(Action, &str); 5] = [
    (Action::DemoPause, "pause"),
    (Action::DemoStep, "step"),
    (Action::DemoJumpForward, "jump"),
    (Action::DemoFaster, "faster"),
    (Action::DemoTakeOver, "take over"),
];

#[derive(Default)]
pub(crate) struct SeekBar {
    /// The pixels that took clicks when it was last drawn, and the length of the demo then.
    drawn: Option<(Rect, u32)>,
    pointer: Option<Vec2>,
    held: bool,
    wanted: Option<u32>,
    awake_for: Duration,
}

impl SeekBar {
    pub(crate) fn wake(&mut self) {
        self.awake_for = AWAKE_TIME;
    }

    pub(crate) fn animate(&mut self, elapsed: Duration) {
        self.awake_for = self.awake_for.saturating_sub(elapsed);
    }

    pub(crate) fn point(&mut self, pointer: Vec2) {
        self.pointer = Some(pointer);
        self.wake();
        if self.held {
            self.wanted = self.tic_under_pointer();
        }
    }

    /// Returns whether the press took hold of the bar.
    pub(crate) fn press(&mut self, input: Input) -> bool {
        self.wake();
        let takes_hold = input == Input::MouseLeft && self.is_hovered();
        if takes_hold {
            (self.held, self.wanted) = (true, self.tic_under_pointer());
        }
        takes_hold
    }

    pub(crate) fn release(&mut self, input: Input) {
        self.held &= input != Input::MouseLeft;
    }

    /// The last tic asked for. Seeking is dear, so the ones that a drag only passed are dropped.
    pub(crate) fn take_seek(&mut self) -> Option<u32> {
        self.wanted.take()
    }

    pub(crate) fn draw(&mut self, pen: &mut Pen, status: &Status, settings: &Settings) {
        self.drawn = None;
        let Some(playback) = status.playback else { return };
        let awake = !self.awake_for.is_zero() || status.paused;
        if awake || playback.speed != 1.0 {
            figures(&mut in_corner(pen, Vec2::X), playback, status.paused, awake.then_some(settings));
        }
        let pen = &mut in_corner(pen, Vec2::Y);
        let (width, height) = (pen.grid.visible().max.x, if awake { 3 } else { 1 });
        self.drawn = Some((pen.grid.pixels(rect(0, -REACH, width, REACH)), playback.length));

        let track = pen.grid.pixels(rect(0, -height, width, height));
        let played = u64::from(playback.tic.min(playback.length)) * track.size().x as u64
            / u64::from(playback.length.max(1));
        pen.darken(rect(0, -height, width, height), 160);
        pen.canvas.fill(
            Rect::new(track.min, track.size().with_x(played as i32)),
            pen.art.inks.shade(Tone::Gold, 255),
            230,
        );
        if let (Some(pointer), Some(tic), true) =
            (self.pointer, self.tic_under_pointer(), self.held || self.is_hovered())
        {
            tip(pen, &clock_time(tic), pen.grid.unit(pointer).x);
        }
    }

    fn is_hovered(&self) -> bool {
        self.drawn.zip(self.pointer).is_some_and(|((reach, _), pointer)| reach.contains(pointer.as_ivec2()))
    }

    fn tic_under_pointer(&self) -> Option<u32> {
        let ((reach, length), pointer) = self.drawn.zip(self.pointer)?;
        Some((f64::from(pointer.x / reach.size().x as f32).clamp(0.0, 1.0) * f64::from(length)).round() as u32)
    }
}

/// The time and speed, and under them the keys of `settings`, down the right edge below the frame rate.
fn figures(pen: &mut Pen, playback: Playback, paused: bool, settings: Option<&Settings>) {
    let state =
        if paused { format!("Paused at tic {}", playback.tic) } else { format!("Speed {}x", playback.speed) };
    let time = format!("{} / {}", clock_time(playback.tic), clock_time(playback.length));
    let keys = KEYS.iter().filter_map(|&(action, meaning)| {
        Some((format!("{}: {meaning}", settings?.bindings.inputs(action).first()?.name()), Tone::Grey))
    });
    for ((line, tone), place) in [(time, Tone::White), (state, Tone::Gold)].into_iter().chain(keys).zip(3..) {
        pen.right_text(&line, ivec2(-MARGIN, place * LINE_HEIGHT), tone);
    }
}

/// The time that a click would go to, above the bar.
fn tip(pen: &mut Pen, text: &str, x: i32) {
    let width = pen.art.text_width(text) + 4;
    let area =
        rect((x - width / 2).min(pen.grid.visible().max.x - width).max(0), -REACH, width, LINE_HEIGHT + 2);
    pen.darken(area, 220);
    pen.text(text, area.min + 2, Tone::White);
    pen.fill(rect(x, area.max.y, 1, -area.max.y), Tone::White, 255);
}
