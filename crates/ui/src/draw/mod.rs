//! What every screen draws with: a grid of the original's units, the WADs' art, and a pen.

mod art;
mod caption;
mod font;
mod grid;
mod pen;
mod text;
mod tone;

pub(crate) use art::{Art, Patch};
pub(crate) use caption::{Caption, Numerals};
pub(crate) use grid::{Grid, SCREEN, UNIT_ASPECT, rect};
pub(crate) use pen::{OPAQUE, Pen, TRANSLUCENT};
pub(crate) use text::LINE_HEIGHT;
pub(crate) use tone::Tone;
