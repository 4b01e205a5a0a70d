//! The lines and things along a straight path, nearest first.

use smelt_units::{Fixed, LineId, Point};

use super::{Cell, CellRange, Grid, blockmap::Occupant, grid::CELL_SHIFT};
use crate::{Line, Ray, ThingId, World, overflow::MAX_INTERCEPTS};

/// A path is followed through at most this many cells.
const MAX_CELLS: usize = 64;
/// A path up to this long is tested against each line, and a longer one has each line tested against it.
const SHORT_PATH: Fixed = Fixed::from_int(16);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Hit {
    Line(LineId),
    Thing(ThingId),
}

/// Something that a path meets, and how far along.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intercept {
    pub(crate) fraction: Fixed,
    pub(crate) hit: Hit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seek {
    Lines,
    LinesAndThings,
}

impl World {
    /// Visits what lies between two points, nearest first, until `visit` says no.
    ///
    /// A visit can start another path, as when a shot wakes a monster that fires at once. This one then
    /// goes on through what the other found, as the original's does.
    #[doc(alias = "P_PathTraverse")]
    pub(crate) fn follow_path(
        &mut self,
        from: Point,
        to: Point,
        seek: Seek,
        mut visit: impl FnMut(&mut Self, Intercept) -> bool,
    ) -> bool {
        self.gather_intercepts(from, to, seek);
        for _ in 0..self.path.found {
            let Some(&nearest) = self.path.ahead.last() else { break };
            let gathering = self.path.gatherings;
            if !visit(self, nearest) {
                return false;
            }
            if gathering == self.path.gatherings {
                self.path.ahead.pop();
            }
        }
        true
    }

    fn gather_intercepts(&mut self, from: Point, to: Point, seek: Seek) {
        let ray = Ray::between(nudge(from, &self.blockmap.grid), to);
        let precise = self.compat.precise_intercepts;
        let mut found = std::mem::take(&mut self.path.ahead);
        found.clear();
        self.marks.begin_search();
        for cell in cells_along(&ray, &self.blockmap.grid) {
            let start = found.len();
            let just_this = CellRange { low: cell, high: cell };
            self.marks.all_lines(&self.level, &self.blockmap.grid, just_this, |id, line| {
                found.extend(
                    meet_line(&ray, line, precise).map(|fraction| Intercept { fraction, hit: Hit::Line(id) }),
                );
                true
            });
            self.note_overflow(&found, start);
            if seek == Seek::LinesAndThings {
                let start = found.len();
                found.extend(self.blockmap.occupants(cell).filter_map(|occupant| {
                    Some(Intercept {
                        fraction: meet_thing(&ray, occupant, precise)?,
                        hit: Hit::Thing(occupant.id),
                    })
                }));
                self.note_overflow(&found, start);
            }
        }

        let count = found.len();
        found.retain(|intercept| intercept.fraction <= Fixed::ONE);
        found.sort_by_key(|intercept| intercept.fraction);
        found.reverse();
        self.path =
            Path { ray, ahead: found, found: count, gatherings: self.path.gatherings.wrapping_add(1) };
    }

    #[inline]
    fn note_overflow(&mut self, found: &[Intercept], start: usize) {
        if found.len() > MAX_INTERCEPTS && self.compat.overflows {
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
    /// What is still to be visited, nearest last.
    ahead: Vec<Intercept>,
    /// How much was found, within reach or not.
    found: usize,
    gatherings: u32,
}

/// Moves a point off the edges of the cells.
pub(crate) fn nudge(point: Point, grid: &Grid) -> Point {
    let off_edge =
        |along: Fixed| if along.0.trailing_zeros() >= CELL_SHIFT { Fixed::ONE } else { Fixed::ZERO };
    point + (point - grid.origin).map(off_edge)
}

/// The cells that a ray passes. Through an exact corner it finds no next cell, and repeats the last.
pub(crate) fn cells_along(ray: &Ray, grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let (mut cell, last) = (grid.cell_at(ray.from), grid.cell_at(ray.end()));
    // In units of cells, so that the fraction is the place within one.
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

/// For steps along one axis: how far each moves the other coordinate, and that coordinate at the first edge.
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
fn meet_line(ray: &Ray, line: &Line, precise: bool) -> Option<Fixed> {
    let short = [ray.delta.x, ray.delta.y].iter().all(|length| (-SHORT_PATH..=SHORT_PATH).contains(length));
    let crosses = if short {
        line.side_of(ray.from) != line.side_of(ray.end())
    } else {
        ray.side_of_path(line.ray.from) != ray.side_of_path(line.to)
    };
    crosses.then(|| ray.fraction_at(&line.ray, precise)).filter(|fraction| !fraction.is_negative())
}

/// A thing is met where the path crosses whichever of its diagonals lies more across it.
#[inline]
fn meet_thing(ray: &Ray, thing: &Occupant, precise: bool) -> Option<Fixed> {
    let rising = ray.delta.x.0 ^ ray.delta.y.0 > 0;
    let to_corner = Point::new(thing.radius, if rising { -thing.radius } else { thing.radius });
    let (from, to) = (thing.position - to_corner, thing.position + to_corner);
    (ray.side_of_path(from) != ray.side_of_path(to))
        .then(|| ray.fraction_at(&Ray::between(from, to), precise))
        .filter(|fraction| !fraction.is_negative())
}
