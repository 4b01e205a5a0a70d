//! Maps the 320x200 units that all flat art is laid out in on to a frame's pixels.

use glam::{IVec2, Vec2};
use smelt_render::{Rect, pixel_aspect};

/// The original's screen, in units.
pub(crate) const SCREEN: IVec2 = IVec2::new(320, 200);

/// That screen was shown at 4:3, so a unit is this much taller than it is wide.
pub(crate) const UNIT_ASPECT: f32 = 1.2;

/// Division can leave a number a hair off the value at which it would round the other way.
const HAIR: f32 = 1e-3;

/// Where units lie in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    frame: Vec2,
    origin: Vec2,
    /// Pixels to a unit.
    scale: Vec2,
}

impl Grid {
    /// The largest 4:3 screen that fits in the middle of the frame.
    pub(crate) fn new(frame: IVec2) -> Self {
        let frame = frame.max(IVec2::ONE);
        let shape = Vec2::new(1.0, UNIT_ASPECT / pixel_aspect(frame.y as u32));
        let (frame, screen) = (frame.as_vec2(), SCREEN.as_vec2());
        let scale = shape * (frame / (screen * shape)).min_element();
        Self { frame, origin: ((frame - screen * scale) / 2.0).round(), scale }
    }

    /// The same screen, standing on the frame's lower edge.
    pub(crate) fn at_bottom(self) -> Self {
        Self { origin: self.origin.with_y(self.frame.y - SCREEN.y as f32 * self.scale.y), ..self }
    }

    /// The same screen, hanging from the frame's upper edge.
    pub(crate) fn at_top(self) -> Self {
        Self { origin: self.origin.with_y(0.0), ..self }
    }

    /// A grid that starts at `at`, with units `factor` times the size.
    pub(crate) fn zoomed(self, at: IVec2, factor: f32) -> Self {
        Self { origin: self.pixel(at).as_vec2(), scale: self.scale * factor, ..self }
    }

    /// A grid that starts at a pixel, with legible units of about `factor` times the size.
    pub(crate) fn starting_at(self, pixel: IVec2, factor: f32) -> Self {
        Self { origin: pixel.as_vec2(), scale: self.scale * self.legible(factor), ..self }
    }

    /// The zoom nearest to `factor` at which units are whole pixels wide, so that letters stay even.
    pub(crate) fn legible(self, factor: f32) -> f32 {
        ((self.scale.x * factor + HAIR).round().max(1.0) / self.scale.x).min(factor.max(1.0))
    }

    /// The whole frame, in units.
    pub(crate) fn visible(self) -> Rect {
        let (min, max) = (-self.origin / self.scale + HAIR, (self.frame - self.origin) / self.scale - HAIR);
        Rect { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() }
    }

    /// The frame's size in pixels.
    pub(crate) fn frame(self) -> IVec2 {
        self.frame.as_ivec2()
    }

    pub(crate) fn scale(self) -> Vec2 {
        self.scale
    }

    pub(crate) fn pixel(self, at: IVec2) -> IVec2 {
        (self.origin + at.as_vec2() * self.scale + 0.5).floor().as_ivec2()
    }

    pub(crate) fn pixels(self, rect: Rect) -> Rect {
        Rect { min: self.pixel(rect.min), max: self.pixel(rect.max) }
    }

    /// The unit that holds a pixel.
    pub(crate) fn unit(self, pixel: Vec2) -> IVec2 {
        ((pixel - self.origin) / self.scale).floor().as_ivec2()
    }
}

/// The rectangle with this left, top, width and height.
pub(crate) const fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect { min: IVec2::new(x, y), max: IVec2::new(x + width, y + height) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen_in(width: i32, height: i32) -> Rect {
        Grid::new(IVec2::new(width, height)).pixels(Rect::new(IVec2::ZERO, SCREEN))
    }

    #[test]
    fn the_original_sizes_are_filled_with_whole_pixels() {
        assert_eq!(screen_in(320, 200), rect(0, 0, 320, 200));
        assert_eq!(screen_in(640, 400), rect(0, 0, 640, 400));
        assert_eq!(Grid::new(SCREEN).visible(), rect(0, 0, 320, 200));
    }

    #[test]
    fn other_sizes_get_a_4_by_3_screen_in_the_middle() {
        assert_eq!(screen_in(1280, 720), rect(160, 0, 960, 720));
        assert_eq!(screen_in(426, 200), rect(53, 0, 320, 200));
        assert_eq!(screen_in(640, 1000), rect(0, 260, 640, 480));
    }

    #[test]
    fn small_print_is_never_finer_than_the_pixels() {
        assert_eq!(Grid::new(SCREEN).legible(0.6), 1.0);
        let small = Grid::new(IVec2::new(1280, 720)).starting_at(IVec2::ZERO, 0.6);
        assert_eq!(small.pixel(IVec2::splat(100)), IVec2::new(200, 240));
    }
}
