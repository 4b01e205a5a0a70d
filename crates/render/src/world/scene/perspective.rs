//! Where a wall's heights and texture fall on the screen.

use smelt_units::{Angle, Fixed};

use super::camera::Camera;
use super::edge::{Edge, ROW, Run};
use super::light::Light;
use super::segs::Seg;
use super::trig::{Precision, difference};
use crate::world::records::WallColumn;

const SMALLEST_SCALE: Fixed = Fixed(256);
const LARGEST_FINE_SCALE: Fixed = Fixed::from_int(16_000);

/// The largest scale, and the bits of fraction in a wall's edge, for sectors under 256 high, under 512, and so on.
/// dsda-doom keeps height times scale within 32 bits, so a taller sector gets less of both.
#[doc(alias = "R_FixWiggle")]
const LIMITS_BY_HEIGHT: [(i32, u32); 8] =
    [(2048, 12), (1024, 12), (1024, 11), (512, 11), (512, 10), (256, 10), (256, 9), (128, 9)];

/// One unbroken run of a seg's columns.
///
/// A scale is pixels to a map unit. It is found at both ends of the run and is linear between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Perspective {
    pub(crate) run: Run,
    pub(crate) end_scales: [Fixed; 2],
    /// The change in scale from one column to the next, with 32 bits of fraction.
    scale_step: i64,
    /// How many of an edge's 16 bits of fraction are dropped.
    dropped_bits: u32,
    horizon: i64,
    /// The distance from the eye to the nearest point of the seg's line.
    distance: Fixed,
    /// The texture's column at that point.
    offset: Fixed,
    /// The view's angle less the seg's. Adding a column's angle gives the angle at which its ray meets the wall.
    slant: Angle,
}

impl Perspective {
    /// `room_height` is that of the sector in front, and `offset` the side's own.
    pub(crate) fn new(camera: &Camera, seg: &Seg, run: Run, room_height: Fixed, offset: Fixed) -> Self {
        // The lengths are halved, so that their products fit in 64 bits.
        let [along_x, along_y] = difference(seg.from, seg.to).map(|length| length >> 1);
        let [eye_x, eye_y] = difference(seg.from, camera.position).map(|length| length >> 1);
        let projected = |product: i64| (product / (seg.length >> 1).max(1)) << 1;
        let distance = projected(along_y * eye_x - along_x * eye_y).clamp(i32::MIN.into(), i32::MAX.into());
        let (distance, slant) = (Fixed(distance as i32), camera.angle - seg.direction);

        let fine = camera.projection.trig.precision == Precision::Fine;
        let (largest, bits) = LIMITS_BY_HEIGHT[(room_height.to_int() >> 7).max(1).ilog2() as usize];
        let largest = if fine { LARGEST_FINE_SCALE } else { Fixed::from_int(largest) };
        let end_scales =
            [run.start, run.end - 1].map(|column| scale(camera, distance, slant, column, largest));
        let (change, steps) = (end_scales[1].0 - end_scales[0].0, (run.end - 1 - run.start).max(1));
        Self {
            run,
            end_scales,
            scale_step: if fine {
                (i64::from(change) << 16) / i64::from(steps)
            } else {
                i64::from(change / steps) << 16
            },
            dropped_bits: if fine { 0 } else { 16 - bits },
            horizon: i64::from(camera.horizon) * ROW,
            distance,
            offset: Fixed(projected(along_x * eye_x + along_y * eye_y) as i32) + seg.offset + offset,
            slant,
        }
    }

    /// The same with edges at full precision, which is how Doom places the posts of a masked mid texture.
    pub(crate) fn unrounded(self) -> Self {
        Self { dropped_bits: 0, ..self }
    }

    /// The top of a wall that reaches up to `height` above the eye.
    pub(crate) fn top_edge(&self, height: Fixed) -> Edge {
        self.edge(height).lowered(ROW - (1 << self.dropped_bits))
    }

    /// The bottom of a wall that reaches down to `height` above the eye.
    pub(crate) fn bottom_edge(&self, height: Fixed) -> Edge {
        self.edge(height).lowered(ROW)
    }

    fn edge(&self, height: Fixed) -> Edge {
        let height = i64::from(height.0 >> self.dropped_bits);
        let rise = (height * i64::from(self.end_scales[0].0)) >> 16;
        let slope = ((i128::from(height) * i128::from(self.scale_step)) >> 32) as i64;
        Edge::through(self.run.start, self.horizon - (rise << self.dropped_bits), -slope << self.dropped_bits)
    }

    /// `address` finds a column of the texture in the atlas.
    pub(crate) fn column(
        &self,
        camera: &Camera,
        column: i32,
        light: Light,
        address: impl Fn(i32) -> u32,
    ) -> WallColumn {
        let projection = camera.projection;
        let scale =
            self.end_scales[0].0 + ((self.scale_step * i64::from(column - self.run.start)) >> 16) as i32;
        let along = self.offset
            - projection.trig.tan(projection.trig.step_of(self.slant + projection.angle(column)))
                * self.distance;
        WallColumn::new(
            address(along.to_int()),
            light.row(scale, projection.focal_length[0]),
            u32::MAX / scale as u32,
        )
    }
}

#[doc(alias = "R_ScaleFromGlobalAngle")]
fn scale(camera: &Camera, distance: Fixed, slant: Angle, column: i32, largest: Fixed) -> Fixed {
    let projection = camera.projection;
    let ray = projection.angle(column);
    let size = Fixed::from_int(projection.focal_length[1]) * projection.trig.sin(slant + ray);
    let depth = distance * projection.trig.sin(Angle::DEG_90 + ray);
    if depth > size >> 16 { (size / depth).clamp(SMALLEST_SCALE, largest) } else { largest }
}
