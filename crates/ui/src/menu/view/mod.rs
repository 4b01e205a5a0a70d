//! Draws the open page and dialog, and notes where the pointer can reach them.

mod buttons;
mod dialogs;
mod help;
mod library;
mod network;
mod options;
mod saves;

use glam::{IVec2, ivec2};
use smelt_render::{Bitmap, Rect};
use smelt_settings::Preferences;

use super::dialog::{Dialog, Field, Typing};
use super::{Menu, Page, PageId, Row, Target};
use crate::draw::{LINE_HEIGHT, OPAQUE, Pen, SCREEN, Tone, rect};

/// How much of the picture behind is hidden by a menu of large buttons, and by one of small text.
const LIGHT_VEIL: u8 = 176;
const HEAVY_VEIL: u8 = 216;
/// The same, while the selected setting is one that is judged by looking at that picture.
const PREVIEW_VEIL: u8 = 96;
const PREVIEWED: &[&str] = &[
    "render_scale",
    "field_of_view",
    "gamma",
    "wipe",
    "wipe_speed",
    "filter",
    "hud",
    "hud_scale",
    "aspect_ratio",
];

/// The original's cursor changes every 8 tics.
const BLINK_MILLISECONDS: u128 = 229;

/// One drawing of the menu.
struct View<'a, 'p> {
    menu: &'a Menu,
    settings: &'a Preferences,
    pen: &'a mut Pen<'p>,
    targets: Vec<(Rect, Target)>,
}

impl Menu {
    pub(crate) fn draw(&mut self, pen: &mut Pen, settings: &Preferences) {
        let mut view = View { menu: self, settings, pen, targets: Vec::new() };
        if let Some(page) = self.pages.last() {
            match page.id {
                PageId::Main | PageId::Episodes | PageId::Skills(_) => view.buttons(page),
                PageId::Options(tab) => view.options(page, tab),
                PageId::Load | PageId::Save => view.saves(page),
                PageId::Library => view.library(page),
                PageId::Network => view.network(page),
                PageId::Help => view.help(page),
            }
        }
        match &self.dialog {
            Some(Dialog::Notice(text)) => view.notice(text),
            Some(Dialog::Question { text, yes, .. }) => view.question(text, *yes),
            Some(Dialog::Typing(Typing { field: Field::Line(prompt), .. })) => view.line(prompt),
            _ => {}
        }
        self.targets = view.targets;
    }
}

impl View<'_, '_> {
    fn blink(&self) -> bool {
        (self.menu.clock.as_millis() / BLINK_MILLISECONDS).is_multiple_of(2)
    }

    fn offer(&mut self, area: Rect, target: Target) {
        self.targets.push((self.pen.grid.pixels(area), target));
    }

    /// The veil and title of a page of small text.
    fn sheet(&mut self, picture: &str, title: &str) {
        const TALLEST_TITLE: i32 = 20;
        let previews =
            matches!(self.menu.row(), Some(Row::Setting(setting)) if PREVIEWED.contains(&setting.key));
        self.pen.darken_frame(if previews { PREVIEW_VEIL } else { HEAVY_VEIL });
        let art = self.pen.art;
        let heading = Some(art.heading(picture, title, Tone::Plain))
            .filter(|heading| heading.height() <= TALLEST_TITLE);
        self.pen.centered_caption(&heading.unwrap_or_else(|| art.large_text(title, Tone::Plain)), 3);
    }

    /// Makes a row of small text reachable, and lights it if it is selected.
    fn text_row(&mut self, page: &Page, index: usize, at: IVec2, width: i32) -> bool {
        let area = rect(at.x - 3, at.y - 1, width + 6, LINE_HEIGHT);
        self.offer(area, Target::Row(index));
        if index == page.selected {
            self.pen.fill(area, Tone::Red, 75);
        }
        index == page.selected
    }

    fn scroll_bar(&mut self, page: &Page, track: Rect) {
        let (count, height) = (page.rows.len() as i32, track.size().y);
        if page.rows.len() > page.height() {
            let [top, bottom] =
                [page.top, page.top + page.height()].map(|row| track.min.y + row as i32 * height / count);
            self.pen.fill(track, Tone::Grey, 80);
            self.pen.fill(
                Rect { min: track.min.with_y(top), max: track.max.with_y(bottom) },
                Tone::Gold,
                220,
            );
        }
    }

    fn typing(&self) -> Option<&Typing> {
        if let Some(Dialog::Typing(typing)) = &self.menu.dialog { Some(typing) } else { None }
    }

    /// Draws the line being typed, if there is one, or as much of its end as fits.
    fn typed_line(&mut self, at: IVec2, width: i32) -> bool {
        const CURSOR: &str = "_";
        let Some(Typing { text, suggested, .. }) = self.typing().cloned() else { return false };
        let room = width - self.pen.art.text_width(CURSOR);
        let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
        let shown = match suggested {
            true => self.pen.art.elide(&text, room),
            false => tails.find(|tail| self.pen.art.text_width(tail) <= room).unwrap_or_default().to_owned(),
        };
        if suggested {
            self.pen.fill(
                rect(at.x, at.y - 1, self.pen.art.text_width(&shown), LINE_HEIGHT),
                Tone::Blue,
                120,
            );
        }
        let end = self.pen.text(&shown, at, Tone::White);
        if self.blink() {
            self.pen.text(CURSOR, end, Tone::White);
        }
        true
    }

    /// A line at the foot of the screen, on which keys do what.
    fn hint(&mut self, text: &str) {
        self.pen.centered_text(text, ivec2(SCREEN.x / 2, SCREEN.y - LINE_HEIGHT), Tone::Grey);
    }

    /// A frame, filled with a picture if there is one.
    fn framed(&mut self, picture: Option<&Bitmap>, area: Rect) {
        self.pen.fill(Rect { min: area.min - 1, max: area.max + 1 }, Tone::Grey, 110);
        self.pen.darken(area, OPAQUE);
        if let Some(picture) = picture.filter(|picture| picture.size().min_element() > 0) {
            self.pen.bitmap(picture, area);
        }
    }

    /// Paragraphs of small print, as many lines of them as fit above the hint.
    fn paragraphs<'t>(&mut self, at: IVec2, width: i32, paragraphs: impl Iterator<Item = (&'t str, Tone)>) {
        let bottom = self.pen.grid.pixel(ivec2(0, SCREEN.y - LINE_HEIGHT - 1)).y;
        let (mut pen, width) = self.pen.small_print(at, width);
        let art = pen.art;
        let lines = paragraphs
            .flat_map(|(text, tone)| art.wrap(text, width).into_iter().map(move |line| (line, tone)));
        for ((line, tone), y) in lines.zip((0..).step_by(LINE_HEIGHT as usize)) {
            if pen.grid.pixel(ivec2(0, y + LINE_HEIGHT - 2)).y > bottom {
                break;
            }
            pen.text(line, ivec2(0, y), tone);
        }
    }
}
