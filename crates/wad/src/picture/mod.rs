//! Pictures as palette indices: sprites, screen art, wall textures and flats.

mod compose;
mod flat;
mod patch;
mod png;

use patch::Patch;

use crate::{Lump, Palette, WadError};

/// Holes are filled this many pixels deep.
const FILL_DEPTH: usize = 8;

/// A picture with holes. Its pixels run down each column, from the leftmost column on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// At least 1.
    pub width: usize,
    /// At least 1.
    pub height: usize,
    /// How far the picture's anchor is to the right of its left edge.
    pub left_offset: i32,
    /// How far the anchor is below its top edge.
    pub top_offset: i32,
    /// The colour at `x * height + y`. A hole has the colour of a pixel near it, which is what shows when
    /// the picture covers a solid wall or a column is drawn a pixel too long.
    pub pixels: Vec<u8>,
    /// False where there is a hole.
    pub opaque: Vec<bool>,
}

impl Picture {
    /// Decodes a lump in Doom's picture format or PNG. The colours of a PNG are matched to `palette`.
    pub fn decode(lump: Lump, palette: &Palette) -> Result<Self, WadError> {
        let patch = Patch::decode(lump, palette)?;
        let mut picture = Self::empty(patch.width, patch.height);
        (picture.left_offset, picture.top_offset) = patch.offsets;
        for x in 0..patch.width {
            for (top, colors) in patch.posts(x) {
                let rows = picture.paint(x, top, colors);
                picture.opaque[rows].fill(true);
            }
        }
        picture.fill_holes(picture.opaque.clone());
        Ok(picture)
    }

    /// The colour at a place within the picture, unless there is a hole.
    pub fn get(&self, x: usize, y: usize) -> Option<u8> {
        let index = x * self.height + y;
        self.opaque[index].then(|| self.pixels[index])
    }

    fn empty(width: usize, height: usize) -> Self {
        let count = width * height;
        Self {
            width,
            height,
            left_offset: 0,
            top_offset: 0,
            pixels: vec![0; count],
            opaque: vec![false; count],
        }
    }

    /// Copies what fits of `colors` down a column, and returns the indices that it covers.
    fn paint(&mut self, x: usize, top: i32, colors: &[u8]) -> std::ops::Range<usize> {
        let colors = colors.get(top.min(0).unsigned_abs() as usize..).unwrap_or_default();
        let top = (top.max(0) as usize).min(self.height);
        let len = colors.len().min(self.height - top);
        let indices = x * self.height + top..x * self.height + top + len;
        self.pixels[indices.clone()].copy_from_slice(&colors[..len]);
        indices
    }

    /// Spreads colours into the pixels that are not `painted`, in the order that dsda-doom does.
    fn fill_holes(&mut self, mut painted: Vec<bool>) {
        let (height, count) = (self.height, self.pixels.len());
        let mut holes: Vec<_> =
            (0..count).filter(|&i| !painted[i]).map(|i| (i as u32, (i % height) as u32)).collect();
        let mut filled = Vec::new();
        for _ in 0..FILL_DEPTH {
            holes.retain(|&(index, y)| {
                let (index, y) = (index as usize, y as usize);
                let neighbours = [
                    (y > 0).then(|| index - 1),
                    (y + 1 < height).then_some(index + 1),
                    index.checked_sub(height),
                    (index + height < count).then_some(index + height),
                ];
                let source = neighbours.into_iter().flatten().find(|&neighbour| painted[neighbour]);
                filled.extend(source.map(|source| (index, self.pixels[source])));
                source.is_none()
            });
            for (index, color) in filled.drain(..) {
                (self.pixels[index], painted[index]) = (color, true);
            }
        }
        // A column that is drawn too long wraps round, so each end stands in for the other.
        for (top, bottom) in (0..count).step_by(height).map(|top| (top, top + height - 1)) {
            match (painted[top], painted[bottom]) {
                (true, false) => self.pixels[bottom] = self.pixels[top],
                (false, true) => self.pixels[top] = self.pixels[bottom],
                _ => {}
            }
        }
    }
}
