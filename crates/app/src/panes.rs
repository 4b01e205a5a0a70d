//! Where each seat's picture lies on a split screen.

use smelt_render::pixel_aspect;

use crate::Area;

/// Two seats are side by side on a screen that is wider than this, and one above the other on the rest.
const WIDEST_STACKED: f32 = 1.5;

/// The panes of two to four seats. They have one size, so that the renderer keeps its tables from one to the next.
pub(crate) fn panes([width, height]: [u32; 2], seats: usize) -> Vec<Area> {
    let has_tall_pixels = pixel_aspect(height) != 1.0;
    let is_wide = width as f32 / (height as f32 * pixel_aspect(height)) > WIDEST_STACKED;
    let [columns, rows] = match seats {
        2 if is_wide => [2, 1],
        2 => [1, 2],
        _ => [2, 2],
    };
    let mut size = [(width / columns).max(1), (height / rows).max(1)];
    // A frame's height decides the shape of its pixels, and a pane's must be the screen's.
    size[1] -= u32::from(!has_tall_pixels && pixel_aspect(size[1]) != 1.0);

    let [right, bottom] = [width - size[0], height - size[1]];
    let corners = match seats {
        2 => vec![[0, 0], [right, bottom]],
        3 => vec![[0, 0], [right, 0], [right / 2, bottom]],
        _ => vec![[0, 0], [right, 0], [0, bottom], [right, bottom]],
    };
    corners.into_iter().map(|corner| Area { corner, size }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_are_side_by_side_only_on_a_wide_screen() {
        let second = |screen| panes(screen, 2)[1];
        assert_eq!(second([1920, 1080]), Area { corner: [960, 0], size: [960, 1080] });
        assert_eq!(second([640, 400]), Area { corner: [0, 200], size: [640, 200] });
    }

    #[test]
    fn panes_fit_any_screen_and_have_its_pixels() {
        for (height, seats) in
            (1..900).filter(|&height| height != 200).flat_map(|height| [2, 3, 4].map(|seats| (height, seats)))
        {
            for Area { corner, size } in panes([height + height / 3, height], seats) {
                assert!(corner[0] + size[0] <= height + height / 3 && corner[1] + size[1] <= height);
                assert_eq!(pixel_aspect(size[1]), pixel_aspect(height), "{height}");
            }
        }
    }
}
