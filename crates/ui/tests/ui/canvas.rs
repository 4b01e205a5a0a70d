//! What the painter makes of each kind of shape.

use glam::{ivec2, vec2};
use smelt_render::{Bitmap, Canvas, Colors, Rect};

use crate::rig::paint;

/// The red of each pixel, in a palette where that is the index.
fn reds(canvas: &Canvas) -> Vec<u8> {
    let colors = Colors::new(&std::array::from_fn(|index| [index as u8, 1, 2]));
    paint(canvas, &colors).pixels().iter().map(|pixel| pixel[0]).collect()
}

#[test]
fn bitmaps_are_stretched_mirrored_and_clipped_with_their_holes_kept() {
    let bitmap = Bitmap::indexed(3, 1, |x, _| [Some(10), None, Some(30)][x]);
    let mut canvas = Canvas::new(6, 3);
    canvas.fill(canvas.bounds(), 7, u8::MAX);
    canvas.bitmap(&bitmap, Rect::new(ivec2(0, 0), ivec2(6, 1)), false);
    canvas.bitmap(&bitmap, Rect::new(ivec2(0, 1), ivec2(6, 1)), true);
    canvas.bitmap(&bitmap, Rect::new(ivec2(-3, 2), ivec2(6, 9)), false);
    assert_eq!(
        reds(&canvas),
        [[10, 10, 7, 7, 30, 30], [30, 30, 7, 7, 10, 10], [7, 30, 30, 7, 7, 7]].concat()
    );
}

#[test]
fn a_bitmap_larger_than_the_first_texture_is_drawn_whole() {
    let index = |x: usize, y: usize| (x * 7 + y * 3) as u8;
    let mut canvas = Canvas::new(700, 300);
    canvas.bitmap(&Bitmap::indexed(700, 300, |x, y| Some(index(x, y))), canvas.bounds(), false);
    assert!(reds(&canvas).iter().enumerate().all(|(at, &red)| red == index(at % 700, at / 700)));
}

#[test]
fn thumbnails_bypass_the_palette_and_fills_can_dim() {
    let mut canvas = Canvas::new(2, 1);
    canvas.bitmap(&Bitmap::rgba(1, 1, &[200, 100, 50, 0]), canvas.bounds(), false);
    canvas.fill(Rect::new(ivec2(1, 0), ivec2(1, 1)), 0, 51);
    assert_eq!(paint(&canvas, &Colors::new(&[[0; 3]; 256])).pixels(), [[200, 100, 50], [160, 80, 40]]);
}

#[test]
fn a_thin_line_through_pixel_centres_is_sharp() {
    let mut canvas = Canvas::new(5, 3);
    canvas.line(vec2(1.5, 1.5), vec2(3.5, 1.5), 1.0, 200);
    assert_eq!(reds(&canvas), [[0; 5], [0, 200, 200, 200, 0], [0; 5]].concat());
}
