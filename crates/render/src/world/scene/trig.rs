//! Trigonometry from tables: Doom's own, or finer ones for frames that are too wide for those.

use std::f64::consts::TAU;

use smelt_units::{Angle, FINE_ANGLES, Fixed, Point, fine_sine, fine_tangent};

/// How closely walls are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    /// With the rounding of the software renderer, so that pictures are equal to the pixel.
    Original,
    /// Without that rounding. Across a wider frame one step of Doom's angles spans several columns, and rounded
    /// slopes drift by several rows, so walls would wobble and their joins would not meet.
    Fine,
}

impl Precision {
    const WIDEST_ORIGINAL: u32 = 1920;

    pub(crate) fn for_width(width: u32) -> Self {
        if width <= Self::WIDEST_ORIGINAL { Self::Original } else { Self::Fine }
    }
}

#[derive(Debug)]
pub(crate) struct Trig {
    pub(crate) precision: Precision,
    /// An angle shifted right by this is a step of the tables.
    shift: u32,
    /// It covers a turn and a quarter, so that it holds the cosines too.
    sine: Vec<Fixed>,
    /// It covers half a turn, from -90 degrees.
    tangent: Vec<Fixed>,
}

impl Trig {
    pub(crate) fn new(precision: Precision) -> Self {
        let steps = if precision == Precision::Fine { FINE_ANGLES * 8 } else { FINE_ANGLES };
        let radians = |step: usize| (step as f64 + 0.5) * TAU / steps as f64;
        let fixed = |value: f64| Fixed((value * 65536.0).round() as i32);
        let (sines, tangents) = (0..steps + steps / 4, 0..steps / 2);
        let (sine, tangent) = match precision {
            Precision::Original => (sines.map(fine_sine).collect(), tangents.map(fine_tangent).collect()),
            Precision::Fine => (
                sines.map(|step| fixed(radians(step).sin())).collect(),
                tangents.map(|step| fixed((radians(step) - TAU / 4.0).tan())).collect(),
            ),
        };
        Self { precision, shift: 32 - steps.ilog2(), sine, tangent }
    }

    /// How many steps make half a turn.
    pub(crate) fn half_turn(&self) -> usize {
        self.tangent.len()
    }

    pub(crate) fn step_of(&self, angle: Angle) -> usize {
        (angle.0 >> self.shift) as usize
    }

    pub(crate) fn angle_of_step(&self, step: usize) -> Angle {
        Angle((step as u32) << self.shift)
    }

    pub(crate) fn sin(&self, angle: Angle) -> Fixed {
        self.sine[self.step_of(angle)]
    }

    pub(crate) fn cos(&self, angle: Angle) -> Fixed {
        self.sine[self.step_of(angle) + self.half_turn() / 2]
    }

    /// The tangent of a step counted from -90 degrees.
    pub(crate) fn tan(&self, step: usize) -> Fixed {
        self.tangent[step & (self.tangent.len() - 1)]
    }

    /// The direction from one point to another, however far apart they are.
    #[doc(alias = "R_PointToAngleEx")]
    pub(crate) fn direction(&self, from: Point, to: Point) -> Angle {
        let [x, y] = difference(from, to);
        match self.precision {
            Precision::Original => {
                let scale = if i32::try_from(x).is_ok() && i32::try_from(y).is_ok() { 1 } else { 2 };
                Angle::of_long(Point::new(Fixed((x / scale) as i32), Fixed((y / scale) as i32)))
            }
            Precision::Fine => Angle(((y as f64).atan2(x as f64) * (4_294_967_296.0 / TAU)) as i64 as u32),
        }
    }
}

/// The vector between two points, which may be too long for [`Fixed`].
pub(crate) fn difference(from: Point, to: Point) -> [i64; 2] {
    [i64::from(to.x.0) - i64::from(from.x.0), i64::from(to.y.0) - i64::from(from.y.0)]
}
