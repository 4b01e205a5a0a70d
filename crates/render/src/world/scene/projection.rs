//! How directions map to the screen, for one size of frame and one field of view.

use std::f64::consts::PI;

use smelt_units::{Angle, Fixed, Point};

use super::edge::{Gap, Run};
use super::trig::{Precision, Trig};
use crate::{View, pixel_aspect};

/// The original screen, whose pixels are 1.2 times as high as they are wide.
const ORIGINAL_WIDTH: i64 = 320;
const ORIGINAL_HEIGHT: i64 = 200;
/// However wide the frame, the view spans at most this many radians to each side: 80 degrees.
const WIDEST_HALF_VIEW: f64 = PI * 4.0 / 9.0;

/// All that a [`Projection`] depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    pub(crate) frame_size: [u32; 2],
    pub(crate) view_height: u32,
    pub(crate) field_of_view: f32,
}

impl Viewport {
    /// The width and height in pixels of the largest 4:3 picture that fits the frame.
    fn original_screen(&self) -> [i64; 2] {
        let [width, height] = self.frame_size.map(i64::from);
        let (across, down) = if pixel_aspect(self.frame_size[1]) > 1.0 { (8, 5) } else { (4, 3) };
        if width * down < height * across {
            [width, width * down / across]
        } else {
            [height * across / down, height]
        }
    }
}

#[derive(Debug)]
pub(crate) struct Projection {
    pub(crate) viewport: Viewport,
    pub(crate) trig: Trig,
    pub(crate) columns: Run,
    /// The rows of the view.
    pub(crate) rows: Gap,
    /// Where a level line of sight meets the screen.
    pub(crate) centre: [i32; 2],
    /// The size in pixels of one map unit at a distance of one unit, across and down.
    pub(crate) focal_length: [i32; 2],
    /// The size in this frame's pixels of one pixel of a 320x200 screen, across and down.
    pub(crate) pixel_size: Point,
    /// The angle from the line of sight to the left edge.
    #[doc(alias = "clipangle")]
    pub(crate) half_view: Angle,
    #[doc(alias = "viewangletox")]
    column_of_step: Vec<u16>,
    #[doc(alias = "xtoviewangle")]
    angle_of_column: Vec<Angle>,
}

impl Projection {
    #[doc(alias = "R_ExecuteSetViewSize")]
    pub(crate) fn new(viewport: Viewport) -> Self {
        let (width, height) = (i64::from(viewport.frame_size[0]), i64::from(viewport.view_height));
        let [screen_width, screen_height] = viewport.original_screen().map(|side| side.max(2));
        let half_width = (width / 2).max(1);
        let unzoomed =
            [screen_width / 2, screen_height * half_width * ORIGINAL_WIDTH / ORIGINAL_HEIGHT / width];
        let zoom = (f64::from(viewport.field_of_view).to_radians() / 2.0).tan().recip();
        let zoom = zoom.max(half_width as f64 / WIDEST_HALF_VIEW.tan() / unzoomed[0] as f64);
        let pixel_size = [(unzoomed[0] << 17) / ORIGINAL_WIDTH, (screen_height << 16) / ORIGINAL_HEIGHT];
        let mut projection = Self {
            viewport,
            trig: Trig::new(Precision::for_width(viewport.frame_size[0])),
            columns: Run::new(0, width as i32),
            rows: Gap::rows(0..height),
            centre: [half_width as i32, height as i32 / 2],
            focal_length: unzoomed.map(|length| ((length as f64 * zoom).round() as i32).max(1)),
            pixel_size: Point::new(Fixed(pixel_size[0] as i32), Fixed(pixel_size[1] as i32)),
            half_view: Angle::ZERO,
            column_of_step: Vec::new(),
            angle_of_column: Vec::new(),
        };
        projection.map_angles();
        projection
    }

    #[doc(alias = "R_InitTextureMapping")]
    fn map_angles(&mut self) {
        let (trig, width) = (&self.trig, self.columns.end);
        let half_view = (f64::from(self.centre[0]) / f64::from(self.focal_length[0])).atan();
        let edge =
            trig.tan(trig.half_turn() / 2 + (half_view * trig.half_turn() as f64 / PI + 1e-9) as usize);
        let centre = Fixed::from_int(self.centre[0]);
        let focal_length = centre / edge;
        let column = |step| match trig.tan(step) {
            tangent if tangent > edge => 0,
            tangent if tangent < -edge => width,
            tangent => {
                (centre - tangent * focal_length + Fixed::ONE - Fixed::EPSILON).to_int().clamp(0, width)
            }
        };
        self.column_of_step = (0..trig.half_turn()).map(|step| column(step) as u16).collect();
        let step = |x| self.column_of_step.partition_point(|&column| i32::from(column) > x);
        self.angle_of_column = (0..width).map(|x| trig.angle_of_step(step(x)) - Angle::DEG_90).collect();
        self.half_view = self.angle_of_column[0];
    }

    /// The column that an angle from the line of sight falls in. It must be within the view.
    pub(crate) fn column(&self, angle: Angle) -> i32 {
        if angle == -self.half_view {
            return self.columns.end;
        }
        self.column_of_step[self.trig.step_of(angle + Angle::DEG_90)].into()
    }

    /// How far to the left of the line of sight a column looks.
    pub(crate) fn angle(&self, column: i32) -> Angle {
        self.angle_of_column[column as usize]
    }

    /// How many rows the horizon moves down for looking up by that many radians.
    pub(crate) fn shear(&self, pitch: f32) -> i32 {
        (pitch.clamp(-View::MAX_PITCH, View::MAX_PITCH).tan() * self.focal_length[1] as f32) as i32
    }

    /// How many rows of the sky's texture each pixel steps over. With free look the sky is stretched until its top
    /// is out of sight.
    pub(crate) fn sky_step(&self, free_look: bool) -> u32 {
        let reach = if free_look { self.shear(View::MAX_PITCH) as u32 } else { 0 };
        ((ORIGINAL_HEIGHT as u32) << 16) / (self.viewport.frame_size[1] + 2 * reach)
    }

    /// How far the weapon moves down in a frame taller than 4:3, to stay at the bottom.
    pub(crate) fn weapon_drop(&self) -> Fixed {
        let (height, screen_height) =
            (i64::from(self.viewport.frame_size[1]), self.viewport.original_screen()[1].max(1));
        Fixed(((height - screen_height) * (ORIGINAL_HEIGHT << 15) / screen_height) as i32)
    }

    /// Whether a wall may show a stray texel from beyond its top or bottom, where rounding leads there.
    /// That belongs to the original picture, but sparkles in any larger one.
    pub(crate) fn keeps_stray_texels(&self) -> bool {
        i64::from(self.viewport.frame_size[1]) <= ORIGINAL_HEIGHT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn projection(width: u32, height: u32, field_of_view: f32) -> Projection {
        Projection::new(Viewport { frame_size: [width, height], view_height: height, field_of_view })
    }

    fn degrees_across(projection: &Projection) -> f64 {
        (2.0 * projection.half_view.to_radians().to_degrees()).round()
    }

    #[test]
    fn square_pixels_are_stretched_to_the_original_aspect() {
        assert_eq!(projection(320, 200, 90.0).focal_length, [160, 160]);
        assert_eq!(projection(640, 480, 90.0).focal_length, [320, 384]);
        assert_eq!(projection(7680, 4320, 90.0).focal_length, [2880, 3456]);
    }

    #[test]
    fn wider_frames_see_more_up_to_a_limit() {
        assert_eq!(degrees_across(&projection(1024, 768, 90.0)), 90.0);
        assert_eq!(degrees_across(&projection(1280, 1024, 90.0)), 90.0);
        assert_eq!(degrees_across(&projection(1920, 1080, 90.0)), 106.0);
        assert_eq!(degrees_across(&projection(1024, 768, 120.0)), 120.0);
        assert_eq!(degrees_across(&projection(7680, 240, 90.0)), 160.0);
    }

    #[test]
    fn the_edges_of_the_view_are_the_edges_of_the_frame() {
        for (width, height) in [(1, 1), (319, 200), (1365, 767), (2559, 600), (7680, 4320)] {
            let projection = projection(width, height, 90.0);
            assert_eq!(
                [projection.column(projection.half_view), projection.column(-projection.half_view)],
                [0, width as i32]
            );
        }
    }
}
