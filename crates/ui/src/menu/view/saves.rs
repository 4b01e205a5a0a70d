//! The lists of saves, with the selected one's thumbnail and details beside them.

use std::time::Duration;

use glam::{IVec2, ivec2};
use smelt_defs::Text;
use smelt_render::Rect;

use super::View;
use crate::draw::{SCREEN, Tone, rect};
use crate::menu::{Page, PageId, Row};
use crate::{SaveEntry, SaveSlot};

const LIST: Rect = rect(8, 30, 172, 154);
const ROW_HEIGHT: i32 = 11;
const THUMBNAIL: Rect = rect(192, 30, 122, 64);

impl View<'_, '_> {
    pub(super) fn saves(&mut self, page: &Page) {
        let saving = page.id == PageId::Save;
        if saving {
            self.sheet("M_SAVEG", "Save game");
        } else {
            self.sheet("M_LOADG", "Load game");
        }
        let Some(&Row::Slot(chosen)) = page.row() else {
            return self.pen.centered_text("There are no saved games.", SCREEN / 2, Tone::Grey);
        };
        for (place, index, row) in page.visible() {
            if let Row::Slot(slot) = *row {
                self.slot_row(page, index, slot, LIST.min + ivec2(0, place * ROW_HEIGHT));
            }
        }
        self.scroll_bar(page, rect(LIST.max.x + 5, LIST.min.y - 1, 2, LIST.size().y));
        let save = self.menu.save_in(chosen);
        self.preview(save);
        self.hint(match (self.typing().is_some(), saving, save.is_some()) {
            (true, ..) => "Type a name   Enter: save   Esc: cancel",
            (_, true, true) => "Enter: save over it   Del: delete",
            (_, true, false) => "Enter: save here",
            (_, false, _) => "Enter: load   Del: delete",
        });
    }

    fn slot_row(&mut self, page: &Page, index: usize, slot: SaveSlot, at: IVec2) {
        let selected = self.text_row(page, index, at, LIST.size().x);
        let tag = match slot {
            SaveSlot::Auto => "Auto".to_owned(),
            SaveSlot::Quick => "Quick".to_owned(),
            SaveSlot::Numbered(_) if slot.is_extra() => String::new(),
            SaveSlot::Numbered(number) => number.to_string(),
        };
        let indent = self.pen.art.text_width(&tag).max(self.pen.art.text_width("00"));
        self.pen.right_text(&tag, at + ivec2(indent, 0), Tone::Gold);
        let (at, width) = (at + ivec2(indent + 4, 0), LIST.size().x - indent - 4);
        if selected && self.typed_line(at, width) {
            return;
        }
        let strings = &self.pen.art.content.definitions().strings;
        let empty = if strings.is_patched(Text::EMPTY_SLOT) { &strings[Text::EMPTY_SLOT] } else { "Empty" };
        let (name, tone) =
            self.menu.save_in(slot).map_or((empty, Tone::Grey), |save| (&save.name, Tone::Plain));
        self.pen.text(&self.pen.art.elide(name, width), at, if selected { Tone::White } else { tone });
    }

    fn preview(&mut self, save: Option<&SaveEntry>) {
        self.framed(None, THUMBNAIL);
        let Some(save) = save else { return };
        if let Some(thumbnail) =
            save.thumbnail.as_ref().filter(|thumbnail| thumbnail.size().min_element() > 0)
        {
            let frame = self.pen.grid.pixels(THUMBNAIL);
            let size = thumbnail.size().as_vec2();
            let size = (size * (frame.size().as_vec2() / size).min_element()).round().as_ivec2();
            self.pen.canvas.bitmap(thumbnail, Rect::new(frame.min + (frame.size() - size) / 2, size), false);
        }
        let age = age_in_words(save.age);
        let details = save.details.iter().filter(|&detail| *detail != save.name);
        let paragraphs = [(save.name.as_str(), Tone::Gold)]
            .into_iter()
            .chain(details.map(|detail| (detail.as_str(), Tone::White)))
            .chain([(age.as_str(), Tone::Grey)]);
        self.paragraphs(ivec2(THUMBNAIL.min.x, THUMBNAIL.max.y + 6), THUMBNAIL.size().x, paragraphs);
    }
}

/// A save's map and age, such as "MAP07, 2 hours ago".
pub(super) fn summary(save: &SaveEntry) -> String {
    let map = save.details.first().and_then(|title| title.split(':').next()).unwrap_or(&save.name);
    format!("{map}, {}", age_in_words(save.age))
}

fn age_in_words(age: Duration) -> String {
    let minutes = age.as_secs() / 60;
    let amounts = [(minutes / (24 * 60), "day"), (minutes / 60, "hour"), (minutes, "minute")];
    match amounts.into_iter().find(|&(count, _)| count > 0) {
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
        None => "Just now".to_owned(),
    }
}
