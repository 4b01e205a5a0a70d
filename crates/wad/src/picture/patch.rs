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
    /// Whether damage has cost it some pixels.
    pub(super) is_incomplete: bool,
}

impl<'a> Patch<'a> {
    pub(super) fn decode(lump: Lump<'a>, palette: &Palette) -> Result<Self, WadError> {
        let bytes = lump.bytes();
        let is_png = bytes.starts_with(super::png::SIGNATURE);
        let patch = if is_png { super::png::decode(&bytes, palette) } else { Self::parse(bytes) };
        let mut patch = patch.map_err(|damage| unusable(lump, damage))?;
        // A PNG has been matched to the palette in use.
        if !is_png {
            lump.archive().translate(&mut patch.data);
        }
        if patch.is_incomplete {
            log::warn!(
                "{}",
                lump.error("the picture is cut short or damaged; the rest of it is transparent")
            );
        }
        Ok(patch)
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
        let starts: Vec<_> = reader.records(width, 4)?.map(|mut record| record.index32()).collect();
        // A picture that is cut short still has its first columns. A lump of another kind rarely seems to.
        if starts[0] >= data.len() {
            return Err(damage!("a column starts past its end"));
        }
        let mut is_incomplete = false;
        let columns =
            starts.iter().map(|&start| posts_from(&data, start, height, &mut is_incomplete)).collect();
        Ok(Self { width, height, offsets, data, columns, is_incomplete })
    }
}

/// The width and height of a picture in Doom's format or PNG, from its header alone.
pub(crate) fn picture_size(lump: Lump) -> Result<[usize; 2], WadError> {
    let start = lump.start(super::png::SIZE_END);
    let size = super::png::size(&start).map_or_else(
        || Reader::new(&start).record(4).map(|mut header| [header.index16(), header.index16()]),
        Ok,
    );
    size.and_then(|[width, height]| check_size(width, height).map(|()| [width, height]))
        .map_err(|damage| unusable(lump, damage))
}

fn unusable(lump: Lump, damage: Damage) -> WadError {
    lump.error(format_args!("it is not a usable picture: {damage}"))
}

pub(super) fn check_size(width: usize, height: usize) -> Result<(), Damage> {
    let sides = 1..=limits::PICTURE_SIDE;
    if sides.contains(&width) && sides.contains(&height) && width * height <= limits::PICTURE_PIXELS {
        Ok(())
    } else {
        Err(damage!("{width} by {height} pixels is empty or too large"))
    }
}

/// A column that the end of the lump cuts short keeps the pixels that are there, and sets `is_incomplete`.
fn posts_from(
    data: &[u8],
    start: usize,
    height: usize,
    is_incomplete: &mut bool,
) -> Vec<(i32, Range<usize>)> {
    if start >= data.len() {
        *is_incomplete = true;
        return Vec::new();
    }
    // Room for a post on every other row, and for a few that hang below the picture.
    let data = &data[..data.len().min(start + 4 * height + 1024)];
    let (mut posts, mut at, mut top) = (Vec::new(), start, -1);
    while let Some(&[row, len, ..]) = data.get(at..)
        && row != END_OF_COLUMN
    {
        let pixels = at + POST_HEADER..at + POST_HEADER + usize::from(len);
        *is_incomplete |= pixels.end > data.len();
        // A row number cannot pass 254, so tall pictures count on from the post before.
        top = if i32::from(row) <= top { top + i32::from(row) } else { row.into() };
        at = pixels.end + 1;
        posts.push((top, pixels.start.min(data.len())..pixels.end.min(data.len())));
    }
    posts
}
