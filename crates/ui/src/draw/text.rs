//! Measures, fits and draws text in the message font.

use glam::{IVec2, ivec2};

use super::{Art, Pen, Tone};

/// From the top of one line to the top of the next.
pub(crate) const LINE_HEIGHT: i32 = 9;

const SPACE: i32 = 4;
const ELLIPSIS: &str = "..";

impl Art {
    pub(crate) fn text_width(&self, text: &str) -> i32 {
        text.chars().map(|character| self.advance(character)).fold(0, i32::saturating_add)
    }

    /// The text, with its end cut off if it is wider than `width`.
    pub(crate) fn elide(&self, text: &str, width: i32) -> String {
        if self.text_width(text) <= width {
            return text.to_owned();
        }
        format!("{}{ELLIPSIS}", self.fitting_start(text, width - self.text_width(ELLIPSIS)))
    }

    /// Breaks text into lines no wider than `width`, at its own line ends and then between words.
    pub(crate) fn wrap<'t>(&self, text: &'t str, width: i32) -> Vec<&'t str> {
        let mut lines = Vec::new();
        for mut rest in text.lines().map(str::trim_end) {
            loop {
                let start = self.fitting_start(rest, width);
                let ends_a_word = start.len() == rest.len() || rest[start.len()..].starts_with(' ');
                let space = start.rfind(' ').filter(|&space| space > 0 && !ends_a_word);
                let (line, tail) = rest.split_at(space.unwrap_or(start.len()));
                lines.push(line);
                rest = tail.trim_start();
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }

    /// As much of the text as fits in `width`, but at least one character.
    fn fitting_start<'t>(&self, text: &'t str, mut width: i32) -> &'t str {
        let overflow = text.char_indices().find(|&(index, character)| {
            width -= self.advance(character);
            width < 0 && index > 0
        });
        overflow.map_or(text, |(index, _)| &text[..index])
    }

    fn advance(&self, character: char) -> i32 {
        self.glyph(character, Tone::Plain).map_or(SPACE, |glyph| glyph.size().x)
    }
}

impl Pen<'_> {
    /// Writes one line from its top left corner, and returns where more would go.
    pub(crate) fn text(&mut self, text: &str, mut at: IVec2, tone: Tone) -> IVec2 {
        let edge = self.grid.visible().max.x;
        for character in text.chars() {
            if at.x > edge {
                break;
            }
            let glyph = self.art.glyph(character, tone);
            at.x += glyph.inspect(|glyph| self.patch(glyph, at)).map_or(SPACE, |glyph| glyph.size().x);
        }
        at
    }

    /// Writes one line from the middle of its top.
    pub(crate) fn centered_text(&mut self, text: &str, at: IVec2, tone: Tone) {
        self.text(text, at - ivec2(self.art.text_width(text) / 2, 0), tone);
    }

    /// Writes one line from its top right corner.
    pub(crate) fn right_text(&mut self, text: &str, at: IVec2, tone: Tone) {
        self.text(text, at - ivec2(self.art.text_width(text), 0), tone);
    }

    /// A pen for small print that starts at `at`, and how many of its units make `width` of these.
    pub(crate) fn small_print(&mut self, at: IVec2, width: i32) -> (Pen<'_>, i32) {
        // Letters of one pixel to a unit are too small to read on any screen that has room for more.
        let factor = self.grid.legible(0.7).max((2.0 / self.grid.scale().x).min(1.0));
        (self.zoomed(at, factor), (width as f32 / factor) as i32)
    }
}
