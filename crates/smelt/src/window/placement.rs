//! How large the window is on its screen.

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
}
