//! Doom's picture format, in which each column is a list of opaque runs called posts.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::{Damage, damage};
use crate::reader::Reader;
use crate::{Lump, Palette, WadError, limits};

const END_OF_COLUMN: u8 = 0xff;
/// A post's top, its length and a pad byte come before its pixels; another pad byte follows them.
const POST_HEADER: usize = 3;

/// A picture as its lump holds it. Posts may overlap, or reach below the stated height.
pub(super) struct Patch<'a> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) offsets: (i32, i32),
    pub(super) data: Cow<'a, [u8]>,
    /// For each column, the top row of each post and where its pixels are in `data`.
    pub(super) columns: Vec<Vec<(i32, Range<usize>)>>,
}

impl<'a> Patch<'a> {
    pub(super) fn decode(lump: Lump<'a>, palette: &Palette) -> Result<Self, WadError> {
        let bytes = lump.bytes();
        let is_png = bytes.starts_with(super::png::SIGNATURE);
        let patch = if is_png { super::png::decode(&bytes, palette) } else { Self::parse(bytes) };
        patch.map_err(|damage| lump.error(format_args!("it is not a usable picture: {damage}")))
    }

    pub(super) fn posts(&self, x: usize) -> impl Iterator<Item = (i32, &[u8])> {
        self.columns[x].iter().map(|(top, pixels)| (*top, &self.data[pixels.clone()]))
    }

    fn parse(data: Cow<'a, [u8]>) -> Result<Self, Damage> {
        let mut reader = Reader::new(&data);
        let mut header = reader.record(8)?;
        let (width, height) = (header.index16(), header.index16());
        let offsets = (header.i16().into(), header.i16().into());
        check_size(width, height)?;
        let starts = reader.records(width, 4)?.map(|mut record| record.index32());
        let columns = starts.map(|start| posts_from(&data, start, height)).collect::<Result<_, _>>()?;
        Ok(Self { width, height, offsets, data, columns })
    }
}

pub(super) fn check_size(width: usize, height: usize) -> Result<(), Damage> {
    let sides = 1..=limits::PICTURE_SIDE;
    if sides.contains(&width) && sides.contains(&height) && width * height <= limits::PICTURE_PIXELS {
        Ok(())
    } else {
        Err(damage!("{width} by {height} pixels is empty or too large"))
    }
}

/// A column that the end of the lump cuts short keeps its whole posts.
fn posts_from(data: &[u8], start: usize, height: usize) -> Result<Vec<(i32, Range<usize>)>, Damage> {
    if start >= data.len() {
        return Err(damage!("a column starts past its end"));
    }
    // Room for a post on every other row, and for a few that hang below the picture.
    let data = &data[..data.len().min(start + 4 * height + 1024)];
    let (mut posts, mut at, mut top) = (Vec::new(), start, -1);
    while let Some(&[row, len, ..]) = data.get(at..)
        && row != END_OF_COLUMN
    {
        let pixels = at + POST_HEADER..at + POST_HEADER + usize::from(len);
        if pixels.end > data.len() {
            break;
        }
        // A row number cannot pass 254, so tall pictures count on from the post before.
        top = if i32::from(row) <= top { top + i32::from(row) } else { row.into() };
        at = pixels.end + 1;
        posts.push((top, pixels));
    }
    Ok(posts)
}
