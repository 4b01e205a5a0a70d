//! Pictures made of palette indices.

use crate::encode::Fields;

/// The highest row number that a post can state; 255 ends a column.
const LAST_ROW: usize = 254;
/// Longer posts are split, as Doom's own tools did.
const LONGEST_POST: usize = 128;

/// A picture that may have holes, to add to a [`Wad`](crate::Wad).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub(crate) width: usize,
    pub(crate) height: usize,
    anchor: (i16, i16),
    /// Row by row.
    pixels: Vec<Option<u8>>,
}

impl Image {
    /// An image whose colour at each `x` and `y` is a palette index, or `None` for a hole.
    pub fn from_fn<C: Into<Option<u8>>>(
        width: usize,
        height: usize,
        mut color_at: impl FnMut(usize, usize) -> C,
    ) -> Self {
        let pixels = (0..width * height).map(|index| color_at(index % width, index / width).into()).collect();
        Self { width, height, anchor: (0, 0), pixels }
    }

    /// An image in one colour.
    pub fn solid(width: usize, height: usize, color: u8) -> Self {
        Self::from_fn(width, height, |_, _| color)
    }

    /// Puts the anchor this far right of and below the top left corner.
    pub fn anchored(self, left: i16, top: i16) -> Self {
        Self { anchor: (left, top), ..self }
    }

    /// Puts the anchor in the middle of the bottom edge, as suits a thing that stands on the floor.
    pub fn standing(self) -> Self {
        let (left, top) = (self.width / 2, self.height);
        self.anchored(left as i16, top as i16)
    }

    /// The image in Doom's picture format.
    pub fn to_patch(&self) -> Vec<u8> {
        let (mut header, mut columns) = (Fields::default(), Fields::default());
        header.short(self.width).short(self.height).short(self.anchor.0).short(self.anchor.1);
        for x in 0..self.width {
            header.long(8 + 4 * self.width + columns.0.len());
            self.write_column(x, &mut columns);
        }
        [header.0, columns.0].concat()
    }

    /// The pixels row by row, with 0 in the holes.
    pub(crate) fn to_flat(&self) -> Vec<u8> {
        self.pixels.iter().map(|pixel| pixel.unwrap_or(0)).collect()
    }

    fn write_column(&self, x: usize, out: &mut Fields) {
        let mut write_post = |row: usize, colors: &[u8]| {
            out.raw(&[row as u8, colors.len() as u8, 0]).raw(colors).raw(&[0]);
        };
        let (mut y, mut last_top) = (0, 0);
        while y < self.height {
            let below = (y..self.height).map_while(|y| self.pixels[y * self.width + x]);
            let colors: Vec<_> = below.take(LONGEST_POST).collect();
            if !colors.is_empty() {
                // Further down, a row counts from the post before. Empty posts bridge a gap that is too long.
                while y > LAST_ROW && y - last_top > last_top.min(LAST_ROW) {
                    write_post(LAST_ROW, &[]);
                    last_top = if last_top < LAST_ROW { LAST_ROW } else { last_top + LAST_ROW };
                }
                write_post(if y > LAST_ROW { y - last_top } else { y }, &colors);
                last_top = y;
            }
            y += colors.len().max(1);
        }
        out.raw(&[0xff]);
    }
}
