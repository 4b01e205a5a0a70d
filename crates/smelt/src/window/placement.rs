//! How large the window is on its screen, and where the picture lies in the window.

use smelt_render::pixel_aspect;
use smelt_settings::AspectRatio;

/// The share of a screen that a window may take, which leaves room for its title and a task bar.
const MOST_OF_SCREEN: f64 = 0.88;

/// The window for a size in the desktop's units, which are `scale` pixels each. It shrinks to fit the screen, and keeps
/// its shape. The result is in those units too.
pub(super) fn window_size(wanted: [u32; 2], screen_pixels: [u32; 2], scale: f64) -> [f64; 2] {
    let room =
        screen_pixels.map(|side| if side == 0 { f64::MAX } else { f64::from(side) / scale * MOST_OF_SCREEN });
    let shrink = (room[0] / f64::from(wanted[0])).min(room[1] / f64::from(wanted[1])).min(1.0);
    wanted.map(|side| (f64::from(side) * shrink).round())
}

/// A part of a window, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) corner: [u32; 2],
    pub(super) size: [u32; 2],
}

impl Area {
    /// The largest area of that shape in the middle of a window.
    pub(super) fn of_picture([width, height]: [u32; 2], aspect: AspectRatio) -> Self {
        let size = aspect.width_over_height().map_or([width, height], |shape| {
            let shape = shape * pixel_aspect(height);
            let fitted =
                [height as f32 * shape, width as f32 / shape].map(|side| (side.round() as u32).max(1));
            [width.min(fitted[0]), height.min(fitted[1])]
        });
        Self { corner: [(width - size[0]) / 2, (height - size[1]) / 2], size }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_fits_a_small_or_scaled_screen() {
        assert_eq!(window_size([1280, 720], [1920, 1080], 1.0), [1280.0, 720.0]);
        assert_eq!(window_size([1280, 720], [1920, 1080], 1.5), [1126.0, 634.0]);
        assert_eq!(window_size([1280, 720], [1024, 768], 1.0), [901.0, 507.0]);
        assert_eq!(window_size([1280, 720], [0, 0], 1.0), [1280.0, 720.0], "a screen of unknown size");
    }

    #[test]
    fn a_fixed_shape_leaves_bars_on_two_sides() {
        let area = |window, aspect| {
            let Area { corner, size } = Area::of_picture(window, aspect);
            [corner, size]
        };
        assert_eq!(area([1920, 1080], AspectRatio::Window), [[0, 0], [1920, 1080]]);
        assert_eq!(area([1920, 1080], AspectRatio::FourByThree), [[240, 0], [1440, 1080]]);
        assert_eq!(area([1024, 768], AspectRatio::SixteenByNine), [[0, 96], [1024, 576]]);
        assert_eq!(area([640, 400], AspectRatio::FourByThree), [[0, 0], [640, 400]], "its pixels are tall");
        assert_eq!(area([1, 1], AspectRatio::TwentyOneByNine), [[0, 0], [1, 1]]);
    }
}
