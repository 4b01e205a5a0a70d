//! A shortcut to the lines that a thing may touch.
//!
//! Nearly every search for them stays within two by two cells of the blockmap. The first that starts in a cell lists the
//! lines of that block, with their boxes in SIMD vectors, where one test covers sixteen lines.

use std::{hint::cold_path, sync::OnceLock};

use smelt_units::{BoundingBox, Fixed, LineId, Point};
use wide::i8x16;

use super::Level;
use crate::{
    bits::set_bits,
    space::{Cell, Grid},
};

/// A block is this many units wide, so that a byte can hold a place in it.
const BLOCK_SIZE: i32 = 256;
const LANES: usize = 16;
/// A block with more lines is left to the plain search, so that no blockmap can make the lists fill the memory.
const MAX_LINES: usize = 16 * LANES;

pub(super) struct NearLines {
    /// The grid that the lists are for. An intercepts overflow can change the world's.
    grid: Grid,
    /// For each cell, the lines of the block whose low corner it is.
    blocks: Vec<OnceLock<Option<Box<[Batch]>>>>,
}

impl NearLines {
    pub(super) fn new(grid: Grid) -> Self {
        Self { grid, blocks: std::iter::repeat_with(OnceLock::new).take(grid.count).collect() }
    }
}

/// Some of a block's lines. A search finds a line in a cell if its area meets both the cell and the line's box, and these
/// are the edges that say so.
struct Batch {
    left: i8x16,
    right: i8x16,
    bottom: i8x16,
    top: i8x16,
    lines: [LineId; LANES],
}

impl Batch {
    fn new(lines: &[(LineId, Edges)]) -> Self {
        // A spare lane has the edges of an empty box, and repeats a line in case an area spans the whole block.
        let lane = |lane: usize| lines.get(lane).copied().unwrap_or((lines[0].0, Edges::NOWHERE));
        let lanes: [_; LANES] = std::array::from_fn(lane);
        let edge = |edge: fn(Edges) -> i8| i8x16::from_array(lanes.map(|(_, edges)| edge(edges)));
        Self {
            left: edge(|edges| edges.left),
            right: edge(|edges| edges.right),
            bottom: edge(|edges| edges.bottom),
            top: edge(|edges| edges.top),
            lines: lanes.map(|(line, _)| line),
        }
    }

    #[inline(always)]
    fn lines_meeting(&self, area: Edges) -> impl Iterator<Item = LineId> {
        let misses = self.left.simd_gt(area.right)
            | self.right.simd_lt(area.left)
            | self.bottom.simd_gt(area.top)
            | self.top.simd_lt(area.bottom);
        set_bits((!misses.to_bitmask() as u16).into()).map(|lane| self.lines[lane % LANES])
    }
}

/// A box in whole units from the middle of a block. It includes its edges.
#[derive(Clone, Copy)]
struct Edges {
    left: i8,
    right: i8,
    bottom: i8,
    top: i8,
}

impl Edges {
    const NOWHERE: Self = Self { left: i8::MAX, right: i8::MIN, bottom: i8::MAX, top: i8::MIN };

    /// The edges of a box, rounded down, if it lies within the block with that low corner.
    #[inline(always)]
    fn of(area: &BoundingBox, corner: Point) -> Option<Self> {
        let units = |edge: Fixed, corner: Fixed| (edge - corner).to_int();
        let (left, right) = (units(area.left, corner.x), units(area.right, corner.x));
        let (bottom, top) = (units(area.bottom, corner.y), units(area.top, corner.y));
        let byte = |units: i32| (units - BLOCK_SIZE / 2) as i8;
        (0..BLOCK_SIZE).contains(&(left | right | bottom | top)).then(|| Self {
            left: byte(left),
            right: byte(right),
            bottom: byte(bottom),
            top: byte(top),
        })
    }
}

impl Level {
    /// Visits each line in the cells that an area covers whose box overlaps it, in the order of the original's search.
    /// It may visit other lines of those cells too, and a line more than once.
    #[inline(always)]
    pub(crate) fn each_line_near(&self, grid: &Grid, area: &BoundingBox, mut visit: impl FnMut(LineId)) {
        let cells = grid.cells_over(area);
        if *grid == self.near_lines.grid
            && let Some(index) = grid.index(cells.low)
            && let Some(edges) = Edges::of(area, grid.corner_of(cells.low))
            && let Some(batches) = self.near_lines.blocks[index].get_or_init(|| self.list_block(cells.low))
        {
            for batch in batches {
                for line in batch.lines_meeting(edges) {
                    visit(line);
                }
            }
            return;
        }
        cold_path();
        cells.all(|cell| {
            self.lines_in_cell(grid, cell).iter().for_each(|&line| visit(line));
            true
        });
    }

    /// The lines of the block that starts at a cell, unless there are too many or its coordinates overflow.
    #[cold]
    fn list_block(&self, first: Cell) -> Option<Box<[Batch]>> {
        let grid = &self.near_lines.grid;
        let (corner, end) = (grid.corner_of(first), grid.corner_of(first.shifted(2, 2)));
        if end.x < corner.x || end.y < corner.y || grid.cell_at(end) != first.shifted(2, 2) {
            return None;
        }
        let block = BoundingBox::spanning(corner, end);
        let mut found = Vec::new();
        for cell in [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| first.shifted(x, y)) {
            let (low, high) = (grid.corner_of(cell), grid.corner_of(cell.shifted(1, 1)));
            for &line in self.lines_in_cell(grid, cell) {
                let bounds = self.lines[line].bounds;
                // A box's right and top edges are not in it.
                let shared = BoundingBox {
                    left: bounds.left.max(low.x),
                    right: bounds.right.min(high.x) - Fixed::EPSILON,
                    bottom: bounds.bottom.max(low.y),
                    top: bounds.top.min(high.y) - Fixed::EPSILON,
                };
                if block.overlaps(&bounds) {
                    found.push((line, Edges::of(&shared, corner)?));
                }
            }
        }
        (found.len() <= MAX_LINES).then(|| found.chunks(LANES).map(Batch::new).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use smelt_author::{Plan, Wad};
    use smelt_defs::{GameMode, MapId};
    use smelt_wad::Map;

    use super::*;
    use crate::{Assets, Complevel, Rules, space::LineMarks};

    #[test]
    fn the_lines_are_those_of_the_plain_search_and_in_its_order() {
        let mut plan = Plan::new();
        plan.rect((-301, -200), (400, 333));
        plan.pillar(&[(-7, 0), (40, 90), (72, -33)], "SW2COMP");
        for step in 0..24 {
            plan.rect((-280 + step * 7, 150 - step), (-277 + step * 7, 176)).floor(8);
        }
        let resources = Arc::new(Wad::minimal().map("MAP01", &plan).resources());
        let map = Map::load(&resources, "MAP01").unwrap();
        let assets = Assets::new(resources, Arc::default(), GameMode::Commercial).unwrap();
        let level = Level::new(
            assets.into(),
            map,
            Rules::new(Complevel::DOOM_19, GameMode::Commercial, MapId::FIRST),
        );

        let whole = Grid::of(&level.map);
        let overflowed = Grid { origin: whole.origin + Point::from_ints(50, 0), ..whole };
        let (imp, widest) = (Fixed::from_int(20), Fixed::from_int(BLOCK_SIZE - 1) / 2);
        let (mut marks, mut listed, mut most) = (LineMarks::new(&level), Vec::new(), 0);
        for (x, y) in (-340..440).step_by(7).flat_map(|x| (-240..370).step_by(7).map(move |y| (x, y))) {
            for (grid, radius) in [
                (whole, Fixed::ZERO),
                (whole, imp),
                (whole, imp + Fixed::EPSILON),
                (whole, widest),
                (overflowed, imp),
            ] {
                let (area, mut plain) = (BoundingBox::around(Point::from_ints(x, y), radius), Vec::new());
                marks.begin_search();
                marks.all_lines(&level, &grid, grid.cells_over(&area), |id, line| {
                    plain.extend(line.crosses(&area).then_some(id));
                    true
                });
                marks.begin_search();
                marks.list_lines_across(&level, &grid, area, &mut listed);
                assert_eq!(listed, plain, "{area:?}");
                most = most.max(listed.len());
            }
        }
        assert!(most > 2 * LANES, "{most}");
    }
}
