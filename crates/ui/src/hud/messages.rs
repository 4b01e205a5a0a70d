//! Lines that come and go: the game's messages, word of a secret, and the program's notices.

use std::time::Duration;

use glam::{Vec2, ivec2, vec2};
use smelt_units::TICS_PER_SECOND;

use super::in_corner;
use crate::draw::{LINE_HEIGHT, Pen, Tone, rect};

const MESSAGE_TICS: u32 = 4 * TICS_PER_SECOND;
const SECRET_TICS: u32 = 5 * TICS_PER_SECOND / 2;
const NOTICE_TIME: Duration = Duration::from_secs(2);
const READING_TIME_A_LETTER: Duration = Duration::from_millis(60);
const MOST_LINES: usize = 12;

/// The game's lines last for some tics, so that they look the same in every playing of a demo. Notices
/// last by the wall clock, since they also come while the game stands still.
#[derive(Default)]
pub(crate) struct Messages {
    message: String,
    message_tics: u32,
    secret_tics: u32,
    notice: String,
    notice_time: Duration,
    /// Whether the notice has yet to be drawn, so that nobody can have read it.
    is_notice_new: bool,
}

impl Messages {
    pub(crate) fn show(&mut self, text: &str) {
        text.clone_into(&mut self.message);
        self.message_tics = MESSAGE_TICS;
    }

    pub(crate) fn announce_secret(&mut self) {
        self.secret_tics = SECRET_TICS;
    }

    pub(crate) fn notify(&mut self, text: String) {
        let follows_another = std::mem::replace(&mut self.is_notice_new, true) && self.notice != text;
        self.notice = if follows_another { format!("{}\n{text}", self.notice) } else { text };
        self.notice_time = NOTICE_TIME + READING_TIME_A_LETTER * self.notice.len().min(200) as u32;
        self.message_tics = 0;
    }

    /// The same, but below a notice that is still showing, while there is room.
    pub(crate) fn notify_too(&mut self, text: String) {
        self.is_notice_new |= self.notice().is_some_and(|notice| notice.lines().count() < MOST_LINES / 2);
        self.notify(text);
    }

    pub(crate) fn notice(&self) -> Option<&str> {
        (!self.notice_time.is_zero()).then_some(&self.notice)
    }

    pub(crate) fn dismiss_notice(&mut self) {
        if !self.is_notice_new {
            self.notice_time = Duration::ZERO;
        }
    }

    pub(crate) fn clear_game_messages(&mut self) {
        (self.message_tics, self.secret_tics) = (0, 0);
    }

    pub(crate) fn tick(&mut self) {
        self.message_tics = self.message_tics.saturating_sub(1);
        self.secret_tics = self.secret_tics.saturating_sub(1);
    }

    /// A long frame, such as one that loads a level, does not use up a notice that nobody has seen.
    pub(crate) fn animate(&mut self, elapsed: Duration) {
        self.notice_time = self.notice_time.saturating_sub(elapsed.min(NOTICE_TIME / 8));
    }

    /// The game's message, while it shows.
    pub(super) fn message(&self) -> Option<&str> {
        (self.message_tics > 0).then_some(&self.message)
    }

    pub(super) fn draw_message(&self, pen: &mut Pen, top: i32) {
        let pen = &mut in_corner(pen, Vec2::ZERO);
        for (line, y) in lines(pen, self.message().unwrap_or_default(), top) {
            pen.text(line, ivec2(0, y), Tone::Plain);
        }
    }

    pub(super) fn draw_secret(&self, pen: &mut Pen) {
        if self.secret_tics > 0 {
            in_corner(pen, vec2(0.5, 0.28)).centered_text("You found a secret!", ivec2(0, 0), Tone::Gold);
        }
    }

    pub(crate) fn draw_notice(&mut self, pen: &mut Pen) {
        self.is_notice_new = false;
        if self.notice_time.is_zero() {
            return;
        }
        let pen = &mut in_corner(pen, Vec2::ZERO);
        for (line, y) in lines(pen, &self.notice, if self.message_tics > 0 { LINE_HEIGHT } else { 0 }) {
            pen.darken(rect(0, y, pen.art.text_width(line) + 2, LINE_HEIGHT), 176);
            pen.text(line, ivec2(1, y + 1), Tone::Gold);
        }
    }
}

/// The text broken to the frame's width, and the top of each line.
fn lines<'t>(pen: &Pen, text: &'t str, top: i32) -> impl Iterator<Item = (&'t str, i32)> + use<'t> {
    let lines = pen.art.wrap(text, pen.grid.visible().max.x);
    lines.into_iter().take(MOST_LINES).zip((top..).step_by(LINE_HEIGHT as usize))
}
