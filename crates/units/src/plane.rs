//! Points and boxes on the map's plane.

use std::ops;

use serde::{Deserialize, Serialize};

use crate::{Angle, Fixed};

/// A place on the map, or the vector between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    /// Eastward.
    pub x: Fixed,
    /// Northward.
    pub y: Fixed,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO);

    /// The point with those coordinates.
    #[inline]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// The point with those coordinates in whole units.
    #[inline]
    pub const fn from_ints(x: i32, y: i32) -> Self {
        Self::new(Fixed::from_int(x), Fixed::from_int(y))
    }

    /// The longer side plus half the shorter: up to 12% too long, and what the game means by distance.
    #[inline]
    #[doc(alias = "P_AproxDistance")]
    pub fn rough_length(self) -> Fixed {
        let (x, y) = (self.x.abs(), self.y.abs());
        x + y - (x.min(y) >> 1)
    }

    /// The direction from here to `other`.
    #[inline]
    pub fn angle_to(self, other: Self) -> Angle {
        Angle::of(other - self)
    }

    /// Does the same to both coordinates.
    #[inline]
    pub fn map(self, change: impl Fn(Fixed) -> Fixed) -> Self {
        Self::new(change(self.x), change(self.y))
    }
}

impl ops::Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl ops::Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.map(Fixed::neg)
    }
}

impl ops::Mul<Fixed> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Fixed) -> Self {
        self.map(|coordinate| coordinate * factor)
    }
}

impl ops::AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// A rectangle along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoundingBox {
    /// The lowest x.
    pub left: Fixed,
    /// The highest x.
    pub right: Fixed,
    /// The lowest y.
    pub bottom: Fixed,
    /// The highest y.
    pub top: Fixed,
}

impl BoundingBox {
    /// A box that holds nothing, to [`include`](Self::include) points in.
    pub const EMPTY: Self = Self { left: Fixed::MAX, right: Fixed::MIN, bottom: Fixed::MAX, top: Fixed::MIN };

    /// The square that reaches `radius` each way from `centre`.
    #[inline]
    pub fn around(centre: Point, radius: Fixed) -> Self {
        Self { left: centre.x, right: centre.x, bottom: centre.y, top: centre.y }.grown(radius)
    }

    /// The box with those opposite corners.
    #[inline]
    pub fn spanning(a: Point, b: Point) -> Self {
        Self { left: a.x.min(b.x), right: a.x.max(b.x), bottom: a.y.min(b.y), top: a.y.max(b.y) }
    }

    /// The box with every side moved out by `margin`.
    #[inline]
    pub fn grown(self, margin: Fixed) -> Self {
        Self {
            left: self.left - margin,
            right: self.right + margin,
            bottom: self.bottom - margin,
            top: self.top + margin,
        }
    }

    /// Grows just enough to hold `point`.
    pub fn include(&mut self, point: Point) {
        self.left = self.left.min(point.x);
        self.right = self.right.max(point.x);
        self.bottom = self.bottom.min(point.y);
        self.top = self.top.max(point.y);
    }

    /// The smallest box around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            bottom: self.bottom.min(other.bottom),
            top: self.top.max(other.top),
        }
    }

    /// Whether the two share more than an edge.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        // Four comparisons would be four branches, which a search for lines takes at random. This is one.
        let lead = |a: Fixed, b: Fixed| i64::from(a.0) - i64::from(b.0);
        lead(other.left, self.right)
            & lead(self.left, other.right)
            & lead(other.bottom, self.top)
            & lead(self.bottom, other.top)
            < 0
    }
}
