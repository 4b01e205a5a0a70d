//! The grid of 128-unit cells that the blockmap lays over a map, and the search for lines in it.

use serde::{Deserialize, Serialize};
use smelt_units::{BoundingBox, Fixed, IdVec, LineId, Point};
use smelt_wad::Map;

use crate::{Level, Line};

/// A cell is 128 units wide, which is this shift in fixed point.
pub(super) const CELL_SHIFT: u32 = 16 + 7;

/// A column and a row, which may lie off the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Cell {
    pub(crate) fn shifted(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellRange {
    pub(crate) low: Cell,
    pub(crate) high: Cell,
}

impl CellRange {
    /// Visits the cells column by column, as nearly every search in the original does, until `visit` returns
    /// false.
    #[inline]
    pub(crate) fn all(self, mut visit: impl FnMut(Cell) -> bool) -> bool {
        (self.low.x..self.high.x + 1).all(|x| (self.low.y..self.high.y + 1).all(|y| visit(Cell { x, y })))
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.low.x > self.high.x || self.low.y > self.high.y
    }

    pub(crate) fn by_rows(self) -> impl Iterator<Item = Cell> {
        (self.low.y..=self.high.y).flat_map(move |y| (self.low.x..=self.high.x).map(move |x| Cell { x, y }))
    }
}

/// The blockmap's origin and size. The world owns this, not the level, because an intercepts overflow can
/// overwrite it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub(crate) origin: Point,
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// The true number of cells, which an overflow does not change.
    pub(crate) count: usize,
}

impl Grid {
    pub(crate) fn of(map: &Map) -> Self {
        let smelt_wad::Blockmap { origin, width, height, .. } = map.blockmap;
        Self { origin, width: width as i32, height: height as i32, count: width * height }
    }

    #[inline]
    pub(crate) fn cell_at(&self, point: Point) -> Cell {
        let offset = point - self.origin;
        Cell { x: offset.x.0 >> CELL_SHIFT, y: offset.y.0 >> CELL_SHIFT }
    }

    #[inline]
    pub(crate) fn cells_over(&self, area: &BoundingBox) -> CellRange {
        CellRange {
            low: self.cell_at(Point::new(area.left, area.bottom)),
            high: self.cell_at(Point::new(area.right, area.top)),
        }
    }

    /// A cell's low corner.
    #[inline]
    pub(crate) fn corner_of(&self, Cell { x, y }: Cell) -> Point {
        self.origin + Point::new(Fixed(x) << CELL_SHIFT, Fixed(y) << CELL_SHIFT)
    }

    /// A cell's area, relative to a point. Its top and right edges belong to the next cells.
    #[inline]
    pub(crate) fn area_of(&self, cell: Cell, from: Point) -> BoundingBox {
        let (low, high) = (self.corner_of(cell) - from, self.corner_of(cell.shifted(1, 1)) - from);
        BoundingBox { left: low.x, right: high.x, bottom: low.y, top: high.y }
    }

    pub(crate) fn clip(&self, CellRange { low, high }: CellRange) -> CellRange {
        CellRange {
            low: Cell { x: low.x.max(0), y: low.y.max(0) },
            high: Cell { x: high.x.min(self.width - 1), y: high.y.min(self.height - 1) },
        }
    }

    /// A cell's number, if it is on the grid.
    #[inline(always)]
    pub(crate) fn index(&self, Cell { x, y }: Cell) -> Option<usize> {
        if x.min(y) < 0 || x >= self.width || y >= self.height {
            return None;
        }
        let index = y as usize * self.width as usize + x as usize;
        (index < self.count).then_some(index)
    }
}

/// Marks the lines that a search has visited, so that a line in several cells is tested once.
#[derive(Clone, Default)]
#[doc(alias = "validcount")]
pub(crate) struct LineMarks {
    search: u32,
    marked_in: IdVec<LineId, u32>,
}

impl LineMarks {
    pub(crate) fn new(level: &Level) -> Self {
        Self { search: 0, marked_in: IdVec::filled(level.lines.len(), 0) }
    }

    #[inline]
    pub(crate) fn begin_search(&mut self) {
        if self.search == u32::MAX {
            self.marked_in.fill(0);
            self.search = 0;
        }
        self.search += 1;
    }

    /// Marks a line, and returns whether this search had not yet visited it.
    #[inline]
    pub(crate) fn mark(&mut self, line: LineId) -> bool {
        std::mem::replace(&mut self.marked_in[line], self.search) != self.search
    }

    /// Visits the unmarked lines in a range of cells, until `visit` returns false.
    #[inline]
    #[doc(alias = "P_BlockLinesIterator")]
    pub(crate) fn all_lines(
        &mut self,
        level: &Level,
        grid: &Grid,
        cells: CellRange,
        mut visit: impl FnMut(LineId, &Line) -> bool,
    ) -> bool {
        cells.all(|cell| {
            level.lines_in_cell(grid, cell).iter().all(|&id| !self.mark(id) || visit(id, &level.lines[id]))
        })
    }

    /// Lists the unmarked lines that run through an area. The original marks every line in the cells. This
    /// marks only those whose boxes overlap the area, which is much faster.
    #[inline(always)]
    pub(crate) fn list_lines_across(
        &mut self,
        level: &Level,
        grid: &Grid,
        area: BoundingBox,
        found: &mut Vec<LineId>,
    ) {
        found.clear();
        level.each_line_near(
            grid,
            &area,
            #[inline(always)]
            |id| {
                let line = &level.lines[id];
                if area.overlaps(&line.bounds) && self.mark(id) && line.divides(&area) {
                    found.push(id);
                }
            },
        );
    }

    /// Starts a new search, and visits each line that runs through an area.
    #[inline]
    pub(crate) fn each_line_across(
        &mut self,
        level: &Level,
        grid: &Grid,
        area: &BoundingBox,
        mut visit: impl FnMut(&Line),
    ) {
        self.begin_search();
        self.all_lines(level, grid, grid.cells_over(area), |_, line| {
            if line.crosses(area) {
                visit(line);
            }
            true
        });
    }
}
