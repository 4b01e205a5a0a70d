//! Puts art on a canvas at positions given in the original's units.

use glam::{IVec2, ivec2};
use smelt_render::{Bitmap, Canvas, Rect};
use smelt_settings::Settings;
use smelt_wad::LumpName;

use super::{Art, Grid, Patch, SCREEN, Tone};

pub(crate) const OPAQUE: u8 = u8::MAX;
/// Two thirds, as in Boom's translucency table.
pub(crate) const TRANSLUCENT: u8 = 170;

/// A canvas, with the art to draw on it and the grid to place that by.
pub(crate) struct Pen<'a> {
    pub canvas: &'a mut Canvas,
    pub art: &'a Art,
    pub grid: Grid,
    /// The size of text over the view, as a share of the original's.
    pub hud_size: f32,
}

impl<'a> Pen<'a> {
    pub(crate) fn new(canvas: &'a mut Canvas, art: &'a Art, settings: &Settings) -> Self {
        let hud_size = settings.hud_scale as f32 / 100.0;
        Self { grid: Grid::new(canvas.bounds().size()), canvas, art, hud_size }
    }

    /// A pen on the same canvas with another grid.
    pub(crate) fn on(&mut self, grid: Grid) -> Pen<'_> {
        Pen { canvas: self.canvas, art: self.art, grid, hud_size: self.hud_size }
    }

    /// A pen whose units are `factor` times the size and start at `at`.
    pub(crate) fn zoomed(&mut self, at: IVec2, factor: f32) -> Pen<'_> {
        self.on(self.grid.zoomed(at, factor))
    }

    pub(crate) fn bitmap(&mut self, bitmap: &Bitmap, rect: Rect) {
        self.canvas.bitmap(bitmap, self.grid.pixels(rect), false);
    }

    /// Draws a patch, moved by its offsets.
    pub(crate) fn patch(&mut self, patch: &Patch, at: IVec2) {
        self.bitmap(&patch.bitmap, patch.rect_at(at));
    }

    /// Draws a lump, if the WADs have it.
    pub(crate) fn picture(&mut self, name: impl Into<LumpName>, at: IVec2) {
        if let Some(patch) = self.art.patch(name) {
            self.patch(&patch, at);
        }
    }

    /// Fills a rectangle with a tone, of which `brightness` 0 is black.
    pub(crate) fn fill(&mut self, rect: Rect, tone: Tone, brightness: u8) {
        self.canvas.fill(self.grid.pixels(rect), self.art.inks.shade(tone, brightness), OPAQUE);
    }

    pub(crate) fn darken(&mut self, rect: Rect, opacity: u8) {
        self.canvas.fill(self.grid.pixels(rect), self.art.inks.shade(Tone::White, 0), opacity);
    }

    pub(crate) fn darken_frame(&mut self, opacity: u8) {
        self.darken(self.grid.visible(), opacity);
    }

    /// Covers `area` with a flat, which repeats from the grid's origin. A missing one is black.
    pub(crate) fn tile(&mut self, flat: LumpName, area: Rect) {
        let Some(Patch { bitmap, .. }) = self.art.flat(flat) else { return self.darken(area, OPAQUE) };
        let size = bitmap.size();
        let (first, last) = (area.min.div_euclid(size), (area.max - 1).div_euclid(size));
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                self.bitmap(&bitmap, Rect::new(ivec2(x, y) * size, size));
            }
        }
    }

    /// Fills the frame with a full-screen picture on black. Widescreen art spreads to both sides, and
    /// art of a higher resolution is shrunk. Returns whether the WADs have the picture.
    pub(crate) fn backdrop(&mut self, name: impl Into<LumpName>) -> bool {
        self.darken_frame(OPAQUE);
        let Some(Patch { bitmap, .. }) = self.art.patch(name) else { return false };
        let size = bitmap.size() / (bitmap.size().y / SCREEN.y).max(1);
        self.bitmap(&bitmap, Rect::new(ivec2((SCREEN.x - size.x) / 2, 0), size));
        true
    }
}
