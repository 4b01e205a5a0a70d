//! Notices, questions and lines being typed, each in a box.

use glam::ivec2;
use smelt_render::Rect;

use super::{LIGHT_VEIL, View};
use crate::draw::{LINE_HEIGHT, OPAQUE, SCREEN, Tone, rect};
use crate::menu::Target;

const MARGIN: i32 = 8;
const MOST_LINES: usize = 16;
const ANSWER_WIDTH: i32 = 48;
const ANSWERS_HEIGHT: i32 = 2 * LINE_HEIGHT;

impl View<'_, '_> {
    pub(super) fn notice(&mut self, text: &str) {
        self.boxed_text(text, 0);
    }

    pub(super) fn question(&mut self, text: &str, yes: bool) {
        let y = self.boxed_text(text, ANSWERS_HEIGHT) + ANSWERS_HEIGHT - LINE_HEIGHT;
        for (answer, word, x) in [(true, "Yes", SCREEN.x / 2 - ANSWER_WIDTH), (false, "No", SCREEN.x / 2)] {
            let area = rect(x, y - 2, ANSWER_WIDTH, LINE_HEIGHT + 2);
            self.offer(area, Target::Answer(answer));
            if answer == yes {
                self.pen.fill(area, Tone::Red, 100);
            }
            let tone = if answer == yes { Tone::White } else { Tone::Grey };
            self.pen.centered_text(word, ivec2(x + ANSWER_WIDTH / 2, y), tone);
        }
    }

    /// A line being typed. It leaves the picture as it is, since a game may be going on there.
    pub(super) fn line(&mut self, prompt: &str) {
        let area = rect(MARGIN, 138, SCREEN.x - 2 * MARGIN, 2 * LINE_HEIGHT + 6);
        self.targets.clear();
        self.pen.fill(Rect { min: area.min - 1, max: area.max + 1 }, Tone::Red, 130);
        self.pen.darken(area, OPAQUE);
        self.pen.text(prompt, area.min + ivec2(4, 3), Tone::Gold);
        self.typed_line(area.min + ivec2(4, 4 + LINE_HEIGHT), area.size().x - 8);
    }

    /// Draws the box with `spare` units free below the text, and returns where those start.
    fn boxed_text(&mut self, text: &str, spare: i32) -> i32 {
        let art = self.pen.art;
        let mut lines = art.wrap(text.trim(), SCREEN.x - 2 * MARGIN);
        lines.truncate(MOST_LINES);
        let width =
            lines.iter().map(|line| art.text_width(line)).fold(2 * ANSWER_WIDTH, i32::max) + 2 * MARGIN;
        let height = lines.len() as i32 * LINE_HEIGHT + spare + 2 * MARGIN;
        let corner = (SCREEN - ivec2(width, height)) / 2;

        self.targets.clear();
        self.pen.darken_frame(LIGHT_VEIL);
        self.pen.fill(rect(corner.x - 1, corner.y - 1, width + 2, height + 2), Tone::Red, 130);
        self.pen.darken(rect(corner.x, corner.y, width, height), OPAQUE);
        let mut y = corner.y + MARGIN;
        for line in lines {
            self.pen.centered_text(line, ivec2(SCREEN.x / 2, y), Tone::Plain);
            y += LINE_HEIGHT;
        }
        y
    }
}
