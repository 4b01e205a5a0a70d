//! 16.16 fixed-point numbers.

use std::{fmt, ops};

use serde::{Deserialize, Serialize};

/// A length, speed or ratio in 16.16 fixed point. Every operation wraps.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[doc(alias = "fixed_t")]
pub struct Fixed(pub i32);

impl Fixed {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// One map unit.
    #[doc(alias = "FRACUNIT")]
    pub const ONE: Self = Self(1 << 16);
    /// The smallest step between two values.
    pub const EPSILON: Self = Self(1);
    /// The lowest value.
    pub const MIN: Self = Self(i32::MIN);
    /// The highest value.
    pub const MAX: Self = Self(i32::MAX);

    /// That many whole units.
    #[inline]
    pub const fn from_int(units: i32) -> Self {
        Self(units << 16)
    }

    /// The whole units, rounded down.
    #[inline]
    pub const fn to_int(self) -> i32 {
        self.0 >> 16
    }

    /// The value for drawing and sound. The simulation never uses floats.
    #[inline]
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 65536.0
    }

    /// The magnitude; [`Fixed::MIN`] is its own.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    /// Whether it is exactly zero.
    #[inline]
    pub const fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// Whether it is above zero.
    #[inline]
    pub const fn is_positive(self) -> bool {
        self.0 > 0
    }

    /// Whether it is below zero.
    #[inline]
    pub const fn is_negative(self) -> bool {
        self.0 < 0
    }

    /// The value that lies `fraction` of the way from here to `other`.
    #[inline]
    pub fn lerp(self, other: Self, fraction: Self) -> Self {
        self + (other - self) * fraction
    }
}

impl ops::Add for Fixed {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl ops::Sub for Fixed {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl ops::Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl ops::Mul for Fixed {
    type Output = Self;
    /// Rounds down.
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(((i64::from(self.0) * i64::from(other.0)) >> 16) as i32)
    }
}

impl ops::Div for Fixed {
    type Output = Self;
    /// Rounds toward zero. A quotient of 16,384 or more saturates, as does division by zero.
    #[inline]
    fn div(self, other: Self) -> Self {
        if self.abs() >> 14 >= other.abs() || other.is_zero() {
            if (self.0 ^ other.0) < 0 { Self::MIN } else { Self::MAX }
        } else {
            Self(((i64::from(self.0) << 16) / i64::from(other.0)) as i32)
        }
    }
}

impl ops::Mul<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(times))
    }
}

impl ops::Div<i32> for Fixed {
    type Output = Self;
    /// Rounds toward zero, unlike a shift. Zero parts give zero.
    #[inline]
    fn div(self, parts: i32) -> Self {
        Self(self.0.checked_div(parts).unwrap_or(0))
    }
}

impl ops::Shl<u32> for Fixed {
    type Output = Self;
    #[inline]
    fn shl(self, bits: u32) -> Self {
        Self(self.0.wrapping_shl(bits))
    }
}

impl ops::Shr<u32> for Fixed {
    type Output = Self;
    #[inline]
    fn shr(self, bits: u32) -> Self {
        Self(self.0.wrapping_shr(bits))
    }
}

impl ops::AddAssign for Fixed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_f64(), formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_round_down_and_quotients_toward_zero() {
        assert_eq!(Fixed(-1) * Fixed(0x8000), Fixed(-1));
        assert_eq!(Fixed(-1) / Fixed::from_int(2), Fixed::ZERO);
    }

    #[test]
    fn large_quotients_saturate() {
        assert_eq!(Fixed::from_int(16_384) / Fixed::ONE, Fixed::MAX);
        assert_eq!(Fixed::from_int(16_383) / Fixed::ONE, Fixed::from_int(16_383));
        assert_eq!(-Fixed::ONE / Fixed::ZERO, Fixed::MIN);
        assert_eq!(Fixed::MIN / Fixed::ZERO, Fixed::MIN);
    }
}
