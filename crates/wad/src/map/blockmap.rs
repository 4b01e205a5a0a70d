//! A grid of square blocks, each with a list of the lines that touch it.

use std::ops::Range;

use smelt_units::{Fixed, LineId, Point};

use crate::error::{Damage, damage};
use crate::reader::records;

const HEADER_WORDS: usize = 4;
const END_OF_LIST: LineId = LineId(0xffff);
/// Offsets are 16 bits wide, so they have wrapped in a lump of this many words.
const OVERFLOWED_WORDS: usize = 0x1_0000;

/// The lines near each place, in the order that demos depend on.
///
/// Node builders start each list with a 0 that was meant as a header. Doom takes it for line 0, and
/// Boom skips it even where it is absent, so both readings are on offer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Blockmap {
    /// The south-west corner.
    pub origin: Point,
    /// Blocks from west to east.
    pub width: usize,
    /// Blocks from south to north.
    pub height: usize,
    /// Whether every stored list starts with 0; `None` for a blockmap that Smelt built, where all do.
    pub stored_lists_start_with_zero: Option<bool>,
    pub(super) entries: Vec<LineId>,
    pub(super) blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) start: u32,
    pub(super) end: u32,
    /// Skipping the end mark of an empty list runs on into the next list.
    pub(super) end_when_skipping: u32,
}

impl Blockmap {
    /// The side of a block, in map units.
    pub const BLOCK_SIZE: i32 = 128;

    /// The whole list of the block with index `y * width + x`.
    #[inline]
    pub fn lines(&self, block: usize) -> &[LineId] {
        let Block { start, end, .. } = self.blocks[block];
        &self.entries[start as usize..end as usize]
    }

    /// The same list as Boom reads it, without its first entry.
    #[inline]
    pub fn lines_after_first(&self, block: usize) -> &[LineId] {
        let Block { start, end_when_skipping, .. } = self.blocks[block];
        &self.entries[start as usize + 1..end_when_skipping as usize]
    }

    /// Whether a lump starts as a blockmap does: the first block's list lies in the lump, after all the offsets.
    pub(super) fn is_likely(bytes: &[u8]) -> bool {
        let word = |index: usize| records(bytes, 2).nth(index).map_or(0, |mut word| word.index16());
        let blocks = word(2) * word(3);
        blocks > 0 && (HEADER_WORDS + blocks..bytes.len() / 2).contains(&word(HEADER_WORDS))
    }

    /// The stored blockmap, unless it is absent or has overflowed.
    pub(super) fn read(bytes: &[u8], line_count: usize) -> Result<Option<Self>, Damage> {
        if !(HEADER_WORDS..OVERFLOWED_WORDS).contains(&(bytes.len() / 2)) {
            return Ok(None);
        }
        let entries: Vec<_> = records(bytes, 2).map(|mut word| LineId(word.u16().into())).collect();
        let [x, y] = [0, 1].map(|word| Fixed::from_int(entries[word].0 as i32));
        let (width, height) = (entries[2].index(), entries[3].index());
        let offsets = entries[HEADER_WORDS..].get(..width * height).filter(|offsets| !offsets.is_empty());
        let offsets = offsets.ok_or_else(|| damage!("it does not hold {width} by {height} blocks"))?;

        let ends = list_ends(&entries, line_count);
        let list_at = |start: u32| Some(start..(*ends.get(start as usize)?)?);
        let block_at = |&LineId(offset): &LineId| {
            let Range { start, end } = list_at(offset).filter(|_| offset as usize >= HEADER_WORDS)?;
            let end_when_skipping = list_at(start + 1).map_or(start + 1, |rest| rest.end);
            Some(Block { start, end, end_when_skipping })
        };
        let blocks: Option<Vec<_>> = offsets.iter().map(block_at).collect();
        let blocks = blocks.ok_or_else(|| damage!("a block's list has no end, or names a missing line"))?;
        let zeros = blocks.iter().all(|block| entries[block.start as usize] == LineId(0));
        let origin = Point::new(x, y);
        Ok(Some(Self { origin, width, height, stored_lists_start_with_zero: Some(zeros), entries, blocks }))
    }
}

/// For each word, where a list that started there would end, if that list is sound.
fn list_ends(words: &[LineId], line_count: usize) -> Vec<Option<u32>> {
    let mut ends = vec![None; words.len()];
    let mut end = None;
    for (position, &word) in words.iter().enumerate().rev() {
        if word == END_OF_LIST {
            end = Some(position as u32);
        } else if word.index() >= line_count {
            end = None;
        }
        ends[position] = end;
    }
    ends
}
