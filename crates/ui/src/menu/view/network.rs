//! The page for network games: the players, a row for each thing to do or change, and how things stand.

use glam::ivec2;

use super::View;
use crate::draw::{LINE_HEIGHT, SCREEN, Tone, rect};
use crate::menu::Page;

const LEFT: i32 = 12;
const WIDTH: i32 = SCREEN.x - 2 * LEFT;
const TOP: i32 = 24;
const VALUE_LEFT: i32 = 136;
const PLAYER_WIDTH: i32 = 142;
/// Doom's players are green, indigo, brown and red.
const PLAYER_TONES: [Tone; 4] = [Tone::Green, Tone::Blue, Tone::Gold, Tone::Red];

impl View<'_, '_> {
    pub(super) fn network(&mut self, page: &Page) {
        let (filled, art) = (&self.menu.network.page, self.pen.art);
        self.sheet("", &filled.title);
        for (([name, ping], tone), seat) in filled.players.iter().zip(PLAYER_TONES).zip(0..) {
            let at = ivec2(LEFT + seat % 2 * (WIDTH - PLAYER_WIDTH), TOP + seat / 2 * LINE_HEIGHT);
            self.pen.text(&art.elide(name, PLAYER_WIDTH - art.text_width(ping) - 4), at, tone);
            self.pen.right_text(ping, at + ivec2(PLAYER_WIDTH, 0), Tone::Grey);
        }
        let top = if filled.players.is_empty() { TOP } else { self.rule(TOP + 2 * LINE_HEIGHT) };

        for (place, index, _) in page.visible() {
            let ([label, value], at) = (&filled.rows[index], ivec2(LEFT, top + place * LINE_HEIGHT));
            let tone = if self.text_row(page, index, at, WIDTH) { Tone::White } else { Tone::Plain };
            self.pen.text(&art.elide(label, VALUE_LEFT - LEFT - 4), at, tone);
            self.pen.text(&art.elide(value, LEFT + WIDTH - VALUE_LEFT), at.with_x(VALUE_LEFT), Tone::Gold);
        }
        let height = page.height() as i32 * LINE_HEIGHT;
        self.scroll_bar(page, rect(SCREEN.x - 6, top - 1, 2, height));

        let below = self.rule(top + height);
        // What does not fit is left out, so the latest line comes first.
        let chat = filled.chat.iter().rev().map(|line| (line.as_str(), Tone::White));
        self.paragraphs(
            ivec2(LEFT, below),
            WIDTH,
            [(filled.status.as_str(), Tone::Gold)].into_iter().chain(chat),
        );
        self.hint(if self.typing().is_some() {
            "Enter: accept   Esc: cancel"
        } else {
            "Enter: choose   Left, right: change"
        });
    }

    /// Draws a line across the page, and returns where text may go on.
    fn rule(&mut self, y: i32) -> i32 {
        self.pen.fill(rect(LEFT - 3, y, WIDTH + 6, 1), Tone::Grey, 110);
        y + 4
    }
}
