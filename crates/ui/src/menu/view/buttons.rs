//! The pages of large buttons, laid out as in the original so that the WADs' art fits them.

use glam::{IVec2, ivec2};

use super::{LIGHT_VEIL, View};
use crate::draw::{Caption, SCREEN, Tone, rect};
use crate::menu::{Page, PageId, Row, Target};

const ROW_HEIGHT: i32 = 16;
const CURSOR_OFFSET: IVec2 = ivec2(-32, -5);

impl View<'_, '_> {
    pub(super) fn buttons(&mut self, page: &Page) {
        self.pen.darken_frame(LIGHT_VEIL);
        let corner = match page.id {
            PageId::Main => {
                self.title("M_DOOM", "Smelt", ivec2(94, 2));
                ivec2(97, if page.rows.len() > 5 { 64 } else { 72 })
            }
            PageId::Episodes => {
                self.title("M_EPISOD", "Which episode?", ivec2(54, 38));
                ivec2(48, 63)
            }
            _ => {
                self.pen.picture("M_NEWG", ivec2(96, 14));
                self.title("M_SKILL", "Which skill?", ivec2(54, 38));
                ivec2(48, 63)
            }
        };
        let captions = self.captions(page, SCREEN.x - corner.x);
        for (place, index, _) in page.visible() {
            let at = corner + ivec2(0, place * ROW_HEIGHT);
            self.pen.caption(&captions[index], at);
            let left = at.x + CURSOR_OFFSET.x;
            self.offer(rect(left, at.y, SCREEN.x - left - left.min(48), ROW_HEIGHT), Target::Row(index));
            if index == page.selected {
                self.cursor(at);
            }
        }
        self.scroll_bar(page, rect(SCREEN.x - 6, corner.y, 2, page.height() as i32 * ROW_HEIGHT));
    }

    fn title(&mut self, picture: &str, text: &str, at: IVec2) {
        match self.pen.art.heading(picture, text, Tone::Gold) {
            picture @ Caption::Picture(_) => self.pen.caption(&picture, at),
            text => self.pen.centered_caption(&text, 38),
        }
    }

    /// Every row's picture, or if one is missing, every row's text: a mixture looks like a fault.
    fn captions(&self, page: &Page, width: i32) -> Vec<Caption> {
        let art = self.pen.art;
        let buttons = page.rows.iter().map(|row| match row {
            Row::Button { picture, text, .. } => (*picture, text.as_str()),
            _ => (None, ""),
        });
        let pictures = buttons.clone().map(|(picture, _)| art.patch(picture?).map(Caption::Picture));
        pictures.collect::<Option<_>>().unwrap_or_else(|| {
            let zoom = if buttons.clone().all(|(_, text)| 2 * art.text_width(text) <= width) { 2 } else { 1 };
            let tone = |index| if index == page.selected { Tone::White } else { Tone::Plain };
            buttons.enumerate().map(|(index, (_, text))| art.sized_text(text, tone(index), zoom)).collect()
        })
    }

    fn cursor(&mut self, row: IVec2) {
        let (skull, tone) = if self.blink() { ("M_SKULL1", Tone::Gold) } else { ("M_SKULL2", Tone::Red) };
        match self.pen.art.heading(skull, ">", tone) {
            skull @ Caption::Picture(_) => self.pen.caption(&skull, row + CURSOR_OFFSET),
            arrow => self.pen.caption(&arrow, row - ivec2(arrow.width() + 6, 0)),
        }
    }
}
