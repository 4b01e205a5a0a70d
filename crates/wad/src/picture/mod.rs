//! Pictures as palette indices: sprites, screen art, wall textures and flats.

mod compose;
mod flat;
mod patch;
mod png;

use patch::Patch;
pub(crate) use patch::picture_size;

use crate::{Lump, Palette, WadError};

/// Holes are filled this many pixels deep.
const FILL_DEPTH: usize = 8;
/// Marks a hole while they are filled. One that is left becomes colour 0.
const HOLE: u16 = 0x100;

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
        picture.fill_holes(&picture.opaque.clone());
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
    fn fill_holes(&mut self, painted: &[bool]) {
        if !painted.contains(&false) {
            return;
        }
        let height = self.height;
        let marked = |(&color, &painted): (&u8, &bool)| if painted { color.into() } else { HOLE };
        let mut colors: Vec<u16> = self.pixels.iter().zip(painted).map(marked).collect();
        for _ in 0..FILL_DEPTH {
            let before = colors.clone();
            for (column, before) in colors.chunks_mut(height).zip(before.chunks(height)) {
                fill_from(&mut column[1..], before);
                fill_from(column, &before[1..]);
            }
            fill_from(&mut colors[height..], &before);
            fill_from(&mut colors, &before[height..]);
        }
        // A column that is drawn too long wraps round, so each end stands in for the other.
        for column in colors.chunks_mut(height) {
            let (top, bottom) = (column[0], column[height - 1]);
            fill_from(&mut column[..1], &[bottom]);
            fill_from(&mut column[height - 1..], &[top]);
        }
        self.pixels = colors.into_iter().map(|color| color as u8).collect();
    }
}

fn fill_from(colors: &mut [u16], neighbours: &[u16]) {
    for (color, &neighbour) in colors.iter_mut().zip(neighbours) {
        *color = if *color == HOLE { neighbour } else { *color };
    }
}
