//! The lines and things along a straight path, nearest first.

use smelt_units::{Fixed, LineId, Point};

use super::{Cell, Grid, cell_things::CellEntry, grid::CELL_SHIFT};
use crate::{Line, Ray, ThingId, World, overflow::MAX_INTERCEPTS};

/// A path is followed through at most this many cells.
const MAX_CELLS: usize = 64;
/// For a path up to this long, Doom tests the path's ends against each line. For a longer one it tests the
/// line's ends against the path.
const SHORT_PATH: Fixed = Fixed::from_int(16);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Hit {
    Line(LineId),
    Thing(ThingId),
}

/// A line or thing that a path crosses, and the fraction of the path at which it does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intercept {
    pub(crate) fraction: Fixed,
    pub(crate) hit: Hit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PathTargets {
    Lines,
    LinesAndThings,
}

impl World {
    /// Visits what lies between two points, nearest first, until `visit` returns false.
    ///
    /// A visit can start another path, as when a shot wakes a monster that fires at once. The outer path then
    /// continues through the inner one's intercepts, because the original has only one array of them.
    #[doc(alias = "P_PathTraverse")]
    pub(crate) fn traverse_path(
        &mut self,
        from: Point,
        to: Point,
        targets: PathTargets,
        mut visit: impl FnMut(&mut Self, Intercept) -> bool,
    ) -> bool {
        self.gather_intercepts(from, to, targets);
        for _ in 0..self.path.found {
            let Some(&nearest) = self.path.ahead.last() else { break };
            let generation = self.path.generation;
            if !visit(self, nearest) {
                return false;
            }
            if generation == self.path.generation {
                self.path.ahead.pop();
            }
        }
        true
    }

    /// Collects and sorts the lines and things that the path crosses, cell by cell.
    fn gather_intercepts(&mut self, from: Point, to: Point, targets: PathTargets) {
        let ray = Ray::between(nudge_off_cell_edges(from, &self.blockmap.grid), to);
        let precise = self.compat.precise_intercepts;
        let mut found = std::mem::take(&mut self.path.ahead);
        found.clear();
        self.marks.begin_search();
        for cell in cells_along(&ray, &self.blockmap.grid) {
            let start = found.len();
            for &id in self.level.lines_in_cell(&self.blockmap.grid, cell) {
                if self.marks.mark(id)
                    && let Some(fraction) = line_intercept(&ray, &self.level.lines[id], precise)
                {
                    found.push(Intercept { fraction, hit: Hit::Line(id) });
                }
            }
            self.note_overflow(&found, start);
            if targets == PathTargets::LinesAndThings {
                let start = found.len();
                for entry in self.blockmap.entries(cell) {
                    if let Some(fraction) = thing_intercept(&ray, entry, precise) {
                        found.push(Intercept { fraction, hit: Hit::Thing(entry.id) });
                    }
                }
                self.note_overflow(&found, start);
            }
        }

        let count = found.len();
        found.retain(|intercept| intercept.fraction <= Fixed::ONE);
        found.sort_by_key(|intercept| intercept.fraction);
        found.reverse();
        self.path =
            Path { ray, ahead: found, found: count, generation: self.path.generation.wrapping_add(1) };
    }

    #[inline(always)]
    fn note_overflow(&mut self, found: &[Intercept], start: usize) {
        if found.len() > MAX_INTERCEPTS && self.compat.intercepts_overflow {
            for (index, &intercept) in found.iter().enumerate().skip(start) {
                self.overflow_intercepts(index, intercept);
            }
        }
    }
}

/// The path being followed.
#[derive(Clone, Default)]
pub(crate) struct Path {
    pub(crate) ray: Ray,
    /// The intercepts still to be visited, nearest last.
    ahead: Vec<Intercept>,
    /// How many intercepts were found, including those beyond the path's end.
    found: usize,
    generation: u32,
}

/// Moves a point one unit off the edge of a cell, if it lies exactly on one.
pub(crate) fn nudge_off_cell_edges(point: Point, grid: &Grid) -> Point {
    let off_edge =
        |along: Fixed| if along.0.trailing_zeros() >= CELL_SHIFT { Fixed::ONE } else { Fixed::ZERO };
    point + (point - grid.origin).map(off_edge)
}

/// The cells that a ray passes through. At an exact corner the original finds no next cell, and repeats the
/// current one.
pub(crate) fn cells_along(ray: &Ray, grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let (mut cell, last) = (grid.cell_at(ray.from), grid.cell_at(ray.end()));
    // This is in units of cells, so that the fraction is the position within a cell.
    let start = (ray.from - grid.origin).map(|along| along >> (CELL_SHIFT - 16));
    let (step_x, step_y) = ((last.x - cell.x).signum(), (last.y - cell.y).signum());
    let (rise, mut next_y) = first_crossing(step_x, start.x, start.y, ray.delta.y / ray.delta.x.abs());
    let (run, mut next_x) = first_crossing(step_y, start.y, start.x, ray.delta.x / ray.delta.y.abs());

    let mut arrived = false;
    std::iter::from_fn(move || {
        let here = cell;
        if std::mem::replace(&mut arrived, here == last) {
            return None;
        }
        if next_y.to_int() == cell.y {
            next_y += rise;
            cell.x += step_x;
        } else if next_x.to_int() == cell.x {
            next_x += run;
            cell.y += step_y;
        }
        Some(here)
    })
    .take(MAX_CELLS)
}

/// For stepping along one axis, returns how much each step changes the other coordinate, and that coordinate
/// at the first cell edge.
fn first_crossing(step: i32, along: Fixed, across: Fixed, slope: Fixed) -> (Fixed, Fixed) {
    let within = Fixed(along.0 & 0xffff);
    let (to_edge, slope) = match step {
        1 => (Fixed::ONE - within, slope),
        -1 => (within, slope),
        _ => (Fixed::ONE, Fixed::from_int(256)),
    };
    (slope, across + to_edge * slope)
}

#[inline]
fn line_intercept(ray: &Ray, line: &Line, precise: bool) -> Option<Fixed> {
    let short = [ray.delta.x, ray.delta.y].iter().all(|length| (-SHORT_PATH..=SHORT_PATH).contains(length));
    let crosses = if short {
        line.side_of(ray.from) != line.side_of(ray.end())
    } else {
        ray.side_of_path(line.ray.from) != ray.side_of_path(line.to)
    };
    crosses.then(|| ray.fraction_at(&line.ray, precise)).filter(|fraction| !fraction.is_negative())
}

/// Where a path hits a thing. Doom tests the diagonal of the thing's box that is more nearly perpendicular to
/// the path.
#[inline]
fn thing_intercept(ray: &Ray, thing: &CellEntry, precise: bool) -> Option<Fixed> {
    let rising = ray.delta.x.0 ^ ray.delta.y.0 > 0;
    let to_corner = Point::new(thing.radius, if rising { -thing.radius } else { thing.radius });
    let (from, to) = (thing.position - to_corner, thing.position + to_corner);
    (ray.side_of_path(from) != ray.side_of_path(to))
        .then(|| ray.fraction_at(&Ray::between(from, to), precise))
        .filter(|fraction| !fraction.is_negative())
}
