//! The pages of large buttons, laid out as in the original so that the WADs' art fits them.

use glam::{IVec2, ivec2};
use smelt_render::Rect;

use super::saves::summary;
use super::{LIGHT_VEIL, View};
use crate::draw::{Caption, LINE_HEIGHT, OPAQUE, Patch, SCREEN, Tone, rect};
use crate::menu::{Command, Page, PageId, Row, Target, party};

const ROW_HEIGHT: i32 = 16;
const CURSOR_OFFSET: IVec2 = ivec2(-32, -5);

impl View<'_, '_> {
    pub(super) fn buttons(&mut self, page: &Page) {
        self.pen.darken_frame(LIGHT_VEIL);
        let corner = match page.id {
            PageId::Main => {
                self.title("M_DOOM", "Smelt", ivec2(94, 2));
                // The buttons keep their places, since some mods' pictures count on that. Continue goes above them.
                let buttons = page.rows.iter().filter(|row| matches!(row, Row::Button { .. })).count();
                let above = i32::from(matches!(page.rows[0], Row::Plate { .. }));
                ivec2(97, if buttons > 5 { 64 } else { 72 } - above * ROW_HEIGHT)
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
        for (place, index, row) in page.visible() {
            let at = corner + ivec2(0, place * ROW_HEIGHT);
            match (row, &captions[index]) {
                (&Row::Plate { text, command }, _) => self.plate(text, command, at, index == page.selected),
                (_, Some(caption)) => self.pen.caption(caption, at),
                (_, None) => {}
            }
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

    /// Small text on a plate, which can stand among the pictures of any WAD without passing for one.
    fn plate(&mut self, text: &str, command: Command, at: IVec2, is_selected: bool) {
        const PADDING: i32 = 4;
        let detail = match (command, &self.menu.latest_save) {
            (Command::Continue(_), _) if self.menu.resumes_game => "this game".to_owned(),
            (Command::Continue(_), Some(save)) => summary(save),
            (Command::Change(part), _) => party::describe(self.menu.party.unwrap_or_default(), part),
            (Command::Open(PageId::Network), _) => self.menu.network.summary.unwrap_or_default().to_owned(),
            _ => "games and mods".to_owned(),
        };
        let art = self.pen.art;
        let detail_left = PADDING + art.text_width(text) + 2 * PADDING;
        let detail = art.elide(&detail, SCREEN.x - at.x - detail_left - 2 * PADDING);
        let plate =
            rect(at.x + 1, at.y + 2, detail_left + art.text_width(&detail) + PADDING, LINE_HEIGHT + 2);
        self.pen.fill(
            Rect { min: plate.min - 1, max: plate.max + 1 },
            if is_selected { Tone::Gold } else { Tone::Red },
            150,
        );
        self.pen.darken(plate, OPAQUE);
        self.pen.text(
            text,
            plate.min + ivec2(PADDING, 2),
            if is_selected { Tone::White } else { Tone::Plain },
        );
        self.pen.text(&detail, plate.min + ivec2(detail_left, 2), Tone::Grey);
    }

    /// Every button's picture, or if one is missing, every button's text: a mixture looks like a fault.
    fn captions(&self, page: &Page, width: i32) -> Vec<Option<Caption>> {
        let art = self.pen.art;
        let buttons = page.rows.iter().map(|row| match row {
            Row::Button { picture, text, .. } => {
                Some((picture.and_then(|name| art.patch(name)), text.as_str()))
            }
            _ => None,
        });
        let has_pictures = buttons.clone().flatten().all(|(picture, _)| picture.is_some());
        let zoom =
            if buttons.clone().flatten().all(|(_, text)| 2 * art.text_width(text) <= width) { 2 } else { 1 };
        let caption = |(index, button): (usize, Option<(Option<Patch>, &str)>)| {
            let (picture, text) = button?;
            let tone = if index == page.selected { Tone::White } else { Tone::Plain };
            Some(
                picture
                    .filter(|_| has_pictures)
                    .map_or_else(|| art.sized_text(text, tone, zoom), Caption::Picture),
            )
        };
        buttons.enumerate().map(caption).collect()
    }

    fn cursor(&mut self, row: IVec2) {
        let (skull, tone) = if self.blink() { ("M_SKULL1", Tone::Gold) } else { ("M_SKULL2", Tone::Red) };
        match self.pen.art.heading(skull, ">", tone) {
            skull @ Caption::Picture(_) => self.pen.caption(&skull, row + CURSOR_OFFSET),
            arrow => self.pen.caption(&arrow, row - ivec2(arrow.width() + 6, 0)),
        }
    }
}
