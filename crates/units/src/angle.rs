//! Binary angles and the tables that stand in for trigonometry.

use std::ops;

use serde::{Deserialize, Serialize};

use crate::{Fixed, Point};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// The sine and tangent tables divide a turn into this many steps.
pub const FINE_ANGLES: usize = 8192;
/// The arctangent table divides the slopes from 0 to 1 into this many steps.
const SLOPES: u32 = 2048;

/// A direction, anticlockwise from east. A full turn is 2³², so arithmetic wraps by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[doc(alias = "angle_t")]
pub struct Angle(pub u32);

impl Angle {
    /// East.
    pub const ZERO: Self = Self(0);
    /// North-east.
    pub const DEG_45: Self = Self(0x2000_0000);
    /// North.
    pub const DEG_90: Self = Self(0x4000_0000);
    /// West.
    pub const DEG_180: Self = Self(0x8000_0000);
    /// South.
    pub const DEG_270: Self = Self(0xc000_0000);
    /// One degree, rounded down.
    pub const DEG_1: Self = Self(Self::DEG_45.0 / 45);

    /// The direction of a vector. Components beyond 8,192 units overflow, as in the original.
    #[doc(alias = "R_PointToAngle2")]
    pub fn of(vector: Point) -> Self {
        Self::by_octant(vector, |rise, run| (rise << 3) / (run >> 8))
    }

    /// The direction of a vector of any length, for drawing.
    #[doc(alias = "R_PointToAngleEx")]
    pub fn of_long(vector: Point) -> Self {
        Self::by_octant(vector, |rise, run| ((u64::from(rise) << 3) / u64::from(run >> 8)) as u32)
    }

    #[inline]
    fn by_octant(vector: Point, slope: impl Fn(u32, u32) -> u32) -> Self {
        if vector == Point::ZERO {
            return Self::ZERO;
        }
        let (x, y) = (vector.x.abs().0, vector.y.abs().0);
        let shallow = x > y;
        let (rise, run) = if shallow { (y as u32, x as u32) } else { (x as u32, y as u32) };
        let off_axis = arctangent(if run < 512 { SLOPES } else { slope(rise, run) } as usize);
        let short = Self(1);
        match (vector.x.is_negative(), vector.y.is_negative(), shallow) {
            (false, false, true) => off_axis,
            (false, false, false) => Self::DEG_90 - short - off_axis,
            (true, false, false) => Self::DEG_90 + off_axis,
            (true, false, true) => Self::DEG_180 - short - off_axis,
            (true, true, true) => Self::DEG_180 + off_axis,
            (true, true, false) => Self::DEG_270 - short - off_axis,
            (false, true, false) => Self::DEG_270 + off_axis,
            (false, true, true) => -off_axis,
        }
    }

    /// An angle given in fixed-point degrees, as DeHackEd arguments are.
    #[doc(alias = "FixedToAngle")]
    pub fn from_degrees(degrees: Fixed) -> Self {
        Self(((i64::from(degrees.0) * i64::from(Self::DEG_1.0)) >> 16) as u32)
    }

    /// The same angle from -180 up to 180 degrees.
    #[inline]
    pub const fn signed(self) -> i32 {
        self.0 as i32
    }

    /// The step of the tables that it falls in, below [`FINE_ANGLES`].
    #[inline]
    pub const fn fine(self) -> usize {
        (self.0 >> 19) as usize
    }

    /// The sine, from the table.
    #[inline]
    pub fn sin(self) -> Fixed {
        Fixed(SINE[self.fine()])
    }

    /// The cosine, from the table. It is not always the sine of a quarter turn further on.
    #[inline]
    pub fn cos(self) -> Fixed {
        Fixed(SINE[self.fine() + FINE_ANGLES / 4])
    }

    /// The vector of that length in this direction.
    #[inline]
    pub fn vector(self, length: Fixed) -> Point {
        Point::new(length * self.cos(), length * self.sin())
    }

    /// The angle for drawing and sound. The simulation never uses floats.
    pub fn to_radians(self) -> f64 {
        f64::from(self.0) * std::f64::consts::TAU / 4_294_967_296.0
    }
}

/// The sine of a step. The table runs a quarter past a turn, and repeats by turns beyond that.
#[inline]
#[doc(alias = "finesine")]
pub fn fine_sine(step: usize) -> Fixed {
    Fixed(*SINE.get(step).unwrap_or(&SINE[step % FINE_ANGLES]))
}

/// The tangent of a step counted from -90 degrees. It repeats every half turn.
#[inline]
#[doc(alias = "finetangent")]
pub fn fine_tangent(step: usize) -> Fixed {
    Fixed(TANGENT[step % TANGENT.len()])
}

/// The angle whose tangent is `slope` / 2048, at most 45 degrees.
#[inline]
#[doc(alias = "tantoangle")]
pub fn arctangent(slope: usize) -> Angle {
    Angle(ARCTANGENT[slope.min(SLOPES as usize)])
}

impl ops::Add for Angle {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl ops::Sub for Angle {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl ops::Neg for Angle {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl ops::Mul<i32> for Angle {
    type Output = Self;
    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(times as u32))
    }
}

impl ops::AddAssign for Angle {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Angle {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(words: impl IntoIterator<Item = u32>) -> u32 {
        words.into_iter().fold(2_166_136_261, |hash, word| (hash ^ word).wrapping_mul(16_777_619))
    }

    #[test]
    fn the_computed_tables_equal_the_originals() {
        assert_eq!(hash(SINE.map(|value| value as u32)), 0xaa5b_a28c);
        assert_eq!(hash(TANGENT.map(|value| value as u32)), 0xe896_d389);
        assert_eq!(hash(ARCTANGENT), 0xbe85_c8d7);
    }

    #[test]
    fn north_and_west_fall_one_short() {
        let toward = |x, y| Angle::of(Point::from_ints(x, y));
        assert_eq!(toward(5, 0), Angle::ZERO);
        assert_eq!(toward(0, 5), Angle::DEG_90 - Angle(1));
        assert_eq!(toward(-5, 0), Angle::DEG_180 - Angle(1));
        assert_eq!(toward(0, -5), Angle::DEG_270);
    }
}
