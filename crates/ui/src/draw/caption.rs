//! Words and numbers that the WADs hold as pictures, written in the font where a picture is missing.

use glam::{IVec2, ivec2};
use smelt_wad::LumpName;

use super::{Art, LINE_HEIGHT, Patch, Pen, SCREEN, Tone};

/// A picture of some words, or the words themselves.
pub(crate) enum Caption {
    Picture(Patch),
    Text { text: String, tone: Tone, zoom: i32, width: i32 },
}

impl Caption {
    pub(crate) fn width(&self) -> i32 {
        match self {
            Self::Picture(patch) => patch.size().x,
            Self::Text { width, zoom, .. } => width * zoom,
        }
    }

    pub(crate) fn height(&self) -> i32 {
        match self {
            Self::Picture(patch) => patch.size().y,
            Self::Text { zoom, .. } => (LINE_HEIGHT - 2) * zoom,
        }
    }
}

impl Art {
    /// A lump, or else `text` in large letters.
    pub(crate) fn heading(&self, lump: impl Into<LumpName>, text: &str, tone: Tone) -> Caption {
        self.patch(lump).map_or_else(|| self.large_text(text, tone), Caption::Picture)
    }

    /// A lump, or else `text` in small letters.
    pub(crate) fn label(&self, lump: impl Into<LumpName>, text: &str, tone: Tone) -> Caption {
        self.patch(lump).map_or_else(|| self.sized_text(text, tone, 1), Caption::Picture)
    }

    /// Text in letters of twice the size, unless that would be wider than the screen.
    pub(crate) fn large_text(&self, text: &str, tone: Tone) -> Caption {
        self.sized_text(text, tone, if self.text_width(text) <= SCREEN.x / 2 { 2 } else { 1 })
    }

    pub(crate) fn sized_text(&self, text: &str, tone: Tone, zoom: i32) -> Caption {
        let text = self.elide(text, SCREEN.x / zoom);
        Caption::Text { width: self.text_width(&text), text, tone, zoom }
    }
}

/// A set of digits: lumps whose names end in 0 to 9, and what to write in their place.
#[derive(Clone, Copy)]
pub(crate) struct Numerals {
    pub prefix: &'static str,
    pub minus: &'static str,
    pub zoom: i32,
    pub tone: Tone,
}

impl Numerals {
    pub(crate) fn digit(self, art: &Art, digit: u32) -> Caption {
        self.sign(
            art,
            format_args!("{}{digit}", self.prefix),
            char::from_digit(digit, 10).unwrap_or_default().encode_utf8(&mut [0; 4]),
        )
    }

    /// A mark that goes with the digits, in their tone.
    pub(crate) fn sign(self, art: &Art, lump: impl Into<LumpName>, text: &str) -> Caption {
        art.toned_patch(lump, self.tone)
            .map_or_else(|| art.sized_text(text, self.tone, self.zoom), Caption::Picture)
    }
}

impl Pen<'_> {
    /// Draws a caption from its top left corner.
    pub(crate) fn caption(&mut self, caption: &Caption, at: IVec2) {
        match caption {
            Caption::Picture(patch) => self.patch(patch, at),
            Caption::Text { text, tone, zoom, .. } => {
                self.zoomed(at, *zoom as f32).text(text, IVec2::ZERO, *tone);
            }
        }
    }

    /// Draws a caption in the middle of the screen's width.
    pub(crate) fn centered_caption(&mut self, caption: &Caption, y: i32) {
        self.caption(caption, ivec2((SCREEN.x - caption.width()) / 2, y));
    }

    /// Draws a caption from its top right corner, and returns its top left one.
    pub(crate) fn right_caption(&mut self, caption: &Caption, at: IVec2) -> IVec2 {
        let left = at - ivec2(caption.width(), 0);
        self.caption(caption, left);
        left
    }

    /// Draws a number from its top right corner, padded with zeros to `least_digits`, and returns its
    /// top left corner. Every digit takes the width of the zero.
    pub(crate) fn number(
        &mut self,
        numerals: Numerals,
        number: i32,
        least_digits: u32,
        mut at: IVec2,
    ) -> IVec2 {
        const MINUS_WIDTH: i32 = 8;
        let (magnitude, width) = (number.unsigned_abs(), numerals.digit(self.art, 0).width());
        for place in 0..least_digits.max(1 + magnitude.checked_ilog10().unwrap_or(0)) {
            at.x -= width;
            self.caption(&numerals.digit(self.art, magnitude / 10_u32.pow(place) % 10), at);
        }
        if number < 0 {
            at.x -= MINUS_WIDTH;
            self.caption(&numerals.sign(self.art, numerals.minus, "-"), at);
        }
        at
    }
}
