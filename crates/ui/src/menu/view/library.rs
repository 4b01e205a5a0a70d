//! The library: a row for each game and mod, with the selected one's title picture and files beside them.

use glam::{IVec2, ivec2};
use smelt_render::Rect;

use super::View;
use super::saves::summary;
use crate::LibraryEntry;
use crate::draw::{LINE_HEIGHT, Tone, rect};
use crate::menu::{Page, Target};

const LIST: Rect = rect(4, 24, 196, 161);
const ROW_HEIGHT: i32 = 23;
const THUMBNAIL_SIZE: IVec2 = ivec2(30, 19);
const PICTURE: Rect = rect(210, 26, 104, 65);

impl View<'_, '_> {
    pub(super) fn library(&mut self, page: &Page) {
        self.sheet("", "Library");
        let entries = &self.menu.library;
        for (place, index, _) in page.visible() {
            let area = rect(LIST.min.x, LIST.min.y + place * ROW_HEIGHT, LIST.size().x, ROW_HEIGHT);
            self.offer(area, Target::Row(index));
            self.library_row(&entries[index], area, index == page.selected);
        }
        self.scroll_bar(page, rect(LIST.max.x + 2, LIST.min.y, 2, LIST.size().y));
        self.hint("Enter: play   Or drop a file here");

        let Some(entry) = page.row().map(|_| &entries[page.selected]) else { return };
        self.framed(entry.picture.as_ref(), PICTURE);
        let details = entry.details.iter().map(|detail| (detail.as_str(), Tone::White));
        let saved =
            entry.last_save.iter().flat_map(|save| &save.details).map(|detail| (detail.as_str(), Tone::Grey));
        let paragraphs = [(entry.name.as_str(), Tone::Gold)].into_iter().chain(details).chain(saved);
        self.paragraphs(ivec2(PICTURE.min.x, PICTURE.max.y + 5), PICTURE.size().x, paragraphs);
    }

    fn library_row(&mut self, entry: &LibraryEntry, area: Rect, is_selected: bool) {
        if is_selected {
            self.pen.fill(area, Tone::Red, 75);
        }
        self.framed(entry.picture.as_ref(), Rect::new(area.min + 2, THUMBNAIL_SIZE));
        let at = area.min + ivec2(THUMBNAIL_SIZE.x + 7, 3);
        let (art, width) = (self.pen.art, area.max.x - at.x - 1);
        let tone = match (is_selected, entry.is_loaded) {
            (true, _) => Tone::White,
            (false, true) => Tone::Green,
            (false, false) => Tone::Plain,
        };
        self.pen.text(&art.elide(&entry.name, width), at, tone);
        let (status, tone) = entry
            .last_save
            .as_ref()
            .map_or((entry.kind.clone(), Tone::Grey), |save| (summary(save), Tone::Gold));
        let (mut pen, width) = self.pen.small_print(at + ivec2(0, LINE_HEIGHT + 1), width);
        pen.text(&art.elide(&status, width), IVec2::ZERO, tone);
    }
}
