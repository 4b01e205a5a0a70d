//! Moves the ends of split segs back onto their lines.
//!
//! Doom's format rounds them to whole units, which opens cracks where floors leak through walls.

use smelt_units::{Fixed, IdVec, Point, VertexId};

use super::Map;

/// A vertex that is further than this from its line was put there on purpose, or by a broken tool.
const FURTHEST_DRAWN_MOVE: Fixed = Fixed::from_int(8);

/// Who sees the straightened vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Straighten {
    /// Only the renderer, as up to Boom 2.02.
    ForDrawing,
    /// The game too, as from LxDoom on. A line keeps the extent and direction that it was loaded with.
    ForPlay,
}

impl Map {
    /// The vertices, with those that split a slanted line moved to the nearest point on it.
    #[doc(alias = "P_RemoveSlimeTrails")]
    pub fn straightened_vertices(&self, purpose: Straighten) -> IdVec<VertexId, Point> {
        let mut moved = self.vertices.clone();
        let mut settled = IdVec::filled(moved.len(), false);
        for seg in &self.segs {
            let line = &self.lines[seg.line];
            let direction = self.vertices[line.to] - self.vertices[line.from];
            if direction.x.is_zero() || direction.y.is_zero() {
                continue;
            }
            for end in [seg.from, seg.to] {
                if std::mem::replace(&mut settled[end], true) || end == line.from || end == line.to {
                    continue;
                }
                let origin = if purpose == Straighten::ForPlay { &moved } else { &self.vertices }[line.from];
                let target = project(moved[end], origin, direction);
                let shift = (target - moved[end]).map(Fixed::abs);
                if purpose == Straighten::ForPlay || shift.x.max(shift.y) <= FURTHEST_DRAWN_MOVE {
                    moved[end] = target;
                }
            }
        }
        moved
    }
}

fn project(point: Point, origin: Point, direction: Point) -> Point {
    let (dx, dy) = (i64::from(direction.x.to_int()), i64::from(direction.y.to_int()));
    let wide = |value: Fixed| i128::from(value.0);
    let [xx, yy, xy] = [dx * dx, dy * dy, dx * dy].map(i128::from);
    let offset = point - origin;
    let x = (xx * wide(point.x) + yy * wide(origin.x) + xy * wide(offset.y)) / (xx + yy);
    let y = (yy * wide(point.y) + xx * wide(origin.y) + xy * wide(offset.x)) / (xx + yy);
    Point::new(Fixed(x as i32), Fixed(y as i32))
}
