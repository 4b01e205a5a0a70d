//! Builds a blockmap with the same lists as Boom's builder, since demos on large maps rely on them.

use std::ops::RangeInclusive;

use smelt_units::{LineId, Point};

use super::blockmap::{Block, Blockmap};
use super::{Map, MapOptions};
use crate::error::{Damage, damage};
use crate::limits;

const SIZE: i32 = Blockmap::BLOCK_SIZE;
const X: usize = 0;
const Y: usize = 1;

/// A place in whole units from the blockmap's origin, or a block's column and row.
type Pair = [i32; 2];

pub(super) fn build(map: &Map, options: MapOptions) -> Result<Blockmap, Damage> {
    let whole = |point: &Point| [point.x.to_int(), point.y.to_int()];
    let spans = [X, Y].map(|axis| span(map.vertices.iter().map(|vertex| whole(vertex)[axis]), options));
    let origin = [X, Y].map(|axis| *spans[axis].start());
    let size = [X, Y].map(|axis| (spans[axis].end() - origin[axis]) / SIZE + 1);

    let mut lists = vec![Vec::new(); (size[X] * size[Y]) as usize];
    let mut total = 0;
    for (id, line) in map.lines.entries().rev() {
        let ends = [line.from, line.to].map(|end| whole(&map.vertices[end]));
        let ends = ends.map(|end| [end[X] - origin[X], end[Y] - origin[Y]]);
        for_each_block(ends, size, |[x, y]| {
            let list = lists.get_mut((y * size[X] + x) as usize);
            if let Some(list) = list.filter(|list: &&mut Vec<LineId>| list.last() != Some(&id)) {
                list.push(id);
                total += 1;
            }
        });
        if total > limits::BLOCKMAP_ENTRIES {
            return Err(damage!("a blockmap would need more than {} entries", limits::BLOCKMAP_ENTRIES));
        }
    }

    let mut entries = Vec::with_capacity(total + lists.len());
    let mut append = |list: Vec<LineId>| {
        let start = entries.len() as u32;
        entries.push(LineId(0));
        entries.extend(list);
        Block { start, end: entries.len() as u32, end_when_skipping: entries.len() as u32 }
    };
    let blocks = lists.into_iter().map(&mut append).collect();
    Ok(Blockmap {
        origin: Point::from_ints(origin[X], origin[Y]),
        width: size[X] as usize,
        height: size[Y] as usize,
        stored_lists_start_with_zero: None,
        entries,
        blocks,
    })
}

/// From the lowest value to the highest. In Boom, a value that was the lowest so far is never the highest, unless no
/// other is.
fn span(values: impl Iterator<Item = i32>, options: MapOptions) -> RangeInclusive<i32> {
    let (mut first, mut low, mut high) = (None, i32::MAX, None);
    for value in values {
        first.get_or_insert(value);
        if value >= low || !options.blockmap_misses_first_vertex {
            high = high.max(Some(value));
        }
        low = low.min(value);
    }
    low..=high.or(first).unwrap_or(low)
}

/// Visits the blocks at the line's ends and on both sides of each grid line that it crosses. Some are
/// visited twice.
fn for_each_block(ends @ [from, to]: [Pair; 2], size: Pair, mut visit: impl FnMut(Pair)) {
    for end in ends {
        visit(end.map(|units| units / SIZE));
    }
    let delta = [to[X] - from[X], to[Y] - from[Y]];
    let low = [from[X].min(to[X]), from[Y].min(to[Y])];
    let slope = Slope::of(delta);
    for (axis, other) in [(X, Y), (Y, X)].into_iter().filter(|&(axis, _)| delta[axis] != 0) {
        let last = (from[axis].max(to[axis]) / SIZE).min(size[axis] - 1);
        for grid_line in (low[axis] + SIZE - 1) / SIZE..=last {
            let mut crossing = [grid_line * SIZE; 2];
            let rise = delta[other].wrapping_mul(crossing[axis] - from[axis]).wrapping_div(delta[axis]);
            crossing[other] = from[other].wrapping_add(rise);
            let block = crossing.map(|units| units.div_euclid(SIZE));
            if !(0..size[other]).contains(&block[other]) {
                continue;
            }
            visit(block);

            let comes_from = |axis: usize| block[axis] > 0 && low[axis] < crossing[axis];
            let before = |mut block: Pair, axis: usize| {
                block[axis] -= 1;
                block
            };
            let at_corner = crossing[other] % SIZE == 0;
            // Boom asks whether a line is upright before whether it rises, but whether it is level after.
            let straight = delta[X] == 0 && slope == Slope::Rising;
            if !at_corner || straight {
                if comes_from(axis) {
                    visit(before(block, axis));
                }
            } else if slope == Slope::Falling {
                [X, Y].into_iter().filter(|&a| comes_from(a)).for_each(|a| visit(before(block, a)));
            } else if slope == Slope::Rising && comes_from(axis) && block[other] > 0 {
                visit(before(before(block, X), Y));
            }
        }
    }
}

/// How a line passes through a corner of the grid, by Boom's reckoning.
#[derive(Clone, Copy, PartialEq)]
enum Slope {
    /// Also a line along an axis, if it heads west or south.
    Falling,
    /// Also a line along an axis, if it heads east or north.
    Rising,
    /// Exactly 45 degrees and rising, which Boom takes for neither.
    Diagonal,
}

impl Slope {
    fn of([dx, dy]: Pair) -> Self {
        match dx ^ dy {
            ..0 => Self::Falling,
            0 => Self::Diagonal,
            1.. => Self::Rising,
        }
    }
}
