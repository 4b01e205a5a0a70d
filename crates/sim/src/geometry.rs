//! Which side of a line a point is on, and where two lines cross.
//!
//! The original has several routines for each, which round differently. Demos depend on which one is used, so
//! each has its counterpart here.

use smelt_units::{Fixed, Point};
use smelt_wad::Face;

/// A directed line through the plane. Its front is on its right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "divline_t")]
pub struct Ray {
    /// The start.
    pub from: Point,
    /// The vector from the start to the end.
    pub delta: Point,
}

impl Ray {
    /// The ray from one point to another.
    #[inline]
    pub fn between(from: Point, to: Point) -> Self {
        Self { from, delta: to - from }
    }

    /// The end.
    #[inline]
    pub fn end(&self) -> Point {
        self.from + self.delta
    }

    #[inline]
    pub(crate) fn at(&self, fraction: Fixed) -> Point {
        self.from + self.delta * fraction
    }

    /// The side of a map's line that a point is on.
    #[inline]
    #[doc(alias = "P_PointOnLineSide")]
    pub fn side_of(&self, point: Point) -> Face {
        face(self.behind_axis(point).unwrap_or_else(|| self.behind_in_units(point - self.from)))
    }

    /// The side of a BSP partition that a point is on.
    #[inline]
    #[doc(alias = "R_PointOnSide")]
    pub fn side_of_partition(&self, point: Point) -> Face {
        let offset = point - self.from;
        let behind = self.behind_axis(point).or_else(|| self.behind_by_signs(offset));
        face(behind.unwrap_or_else(|| self.behind_in_units(offset)))
    }

    /// The side of a shot's or a move's path that a point is on. This test keeps only eight bits of each
    /// fraction.
    #[inline]
    #[doc(alias = "P_PointOnDivlineSide")]
    pub(crate) fn side_of_path(&self, point: Point) -> Face {
        let offset = point - self.from;
        face(self.behind_axis(point).unwrap_or_else(|| {
            let (right, left) =
                ((offset.y >> 8) * (self.delta.x >> 8), (self.delta.y >> 8) * (offset.x >> 8));
            // The original looks at the signs first. They can only disagree with two products that round to zero.
            if right != left {
                return right > left;
            }
            std::hint::cold_path();
            self.behind_by_signs(offset).unwrap_or(true)
        }))
    }

    #[inline]
    fn behind_axis(&self, point: Point) -> Option<bool> {
        let Point { x: dx, y: dy } = self.delta;
        if dx.is_zero() {
            Some(if point.x <= self.from.x { dy.is_positive() } else { dy.is_negative() })
        } else if dy.is_zero() {
            Some(if point.y <= self.from.y { dx.is_negative() } else { dx.is_positive() })
        } else {
            None
        }
    }

    /// Whether a point is behind the ray, if the signs of the cross product's two terms are enough to tell.
    #[inline]
    fn behind_by_signs(&self, offset: Point) -> Option<bool> {
        let left = self.delta.y.0 ^ offset.x.0;
        (left ^ self.delta.x.0 ^ offset.y.0 < 0).then_some(left < 0)
    }

    #[inline]
    fn behind_in_units(&self, offset: Point) -> bool {
        offset.y * (self.delta.x >> 16) >= (self.delta.y >> 16) * offset.x
    }

    /// How far along this ray it meets `other`, as a fraction of its length. Parallel lines give 0. `precise`
    /// chooses PrBoom's 64-bit arithmetic over Doom's, which overflows on long lines.
    #[inline]
    #[doc(alias = "P_InterceptVector")]
    pub(crate) fn fraction_at(&self, other: &Self, precise: bool) -> Fixed {
        let (gap, across) = (other.from - self.from, other.delta);
        if precise {
            let cross = |a: Point| {
                (i64::from(a.x.0) * i64::from(across.y.0))
                    .wrapping_sub(i64::from(a.y.0) * i64::from(across.x.0))
            };
            return Fixed(cross(gap).checked_div(cross(self.delta) >> 16).unwrap_or(0) as i32);
        }
        let divisor = (across.y >> 8) * self.delta.x - (across.x >> 8) * self.delta.y;
        if divisor.is_zero() {
            Fixed::ZERO
        } else {
            ((gap.x >> 8) * across.y + (-gap.y >> 8) * across.x) / divisor
        }
    }
}

#[inline]
fn face(behind: bool) -> Face {
    if behind { Face::Back } else { Face::Front }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paths_side_is_the_same_as_when_the_signs_are_tested_first() {
        let lengths =
            [0, 1, 255, 256, 0xffff, 0x1_0000, 0x800_0000, i32::MAX].map(|length| [length, -length, !length]);
        let lengths = lengths.as_flattened().iter().copied().map(Fixed);
        let points =
            Vec::from_iter(lengths.clone().flat_map(|x| lengths.clone().map(move |y| Point::new(x, y))));
        for (&delta, &point) in points.iter().flat_map(|delta| points.iter().map(move |point| (delta, point)))
        {
            let ray = Ray { from: Point::ZERO, delta };
            let by_products = (point.y >> 8) * (delta.x >> 8) >= (delta.y >> 8) * (point.x >> 8);
            let behind = ray.behind_axis(point).or(ray.behind_by_signs(point)).unwrap_or(by_products);
            assert_eq!(ray.side_of_path(point), face(behind), "{point:?} from {delta:?}");
        }
    }
}
