//! A picture in true colour, and its way into the palette.

use glam::{Vec2, Vec3};
use smelt_author::Image;
use smelt_wad::Palette;

use crate::palette::rgb;

/// The order in which the pixels of a square turn to the next colour.
const DITHER: [[f32; 4]; 4] = [[0., 8., 2., 10.], [12., 4., 14., 6.], [3., 11., 1., 9.], [15., 7., 13., 5.]];
/// How far one step of the dither moves a colour, of 255.
const DITHER_STEP: f32 = 0.45;
/// Colours that agree in this many bits a channel share one search of the palette.
const MATCHED_BITS: u32 = 6;

pub(super) struct Canvas {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Row by row, from 0 to 255.
    pub(super) colors: Vec<Vec3>,
    /// Below a half is a hole.
    pub(super) opacity: Vec<f32>,
}

impl Canvas {
    pub(super) fn new([width, height]: [usize; 2]) -> Self {
        Self { width, height, colors: vec![Vec3::ZERO; width * height], opacity: vec![0.0; width * height] }
    }

    pub(super) fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// The index of the pixel at a point, with the picture repeating in all directions.
    pub(super) fn index_at(&self, point: Vec2) -> usize {
        let pixel = point.floor().as_ivec2().rem_euclid(self.size().as_ivec2());
        pixel.y as usize * self.width + pixel.x as usize
    }

    /// Lays `color` over a pixel, as thickly as `cover` from 0 to 1.
    pub(super) fn blend(&mut self, index: usize, color: Vec3, cover: f32) {
        let opacity = cover + self.opacity[index] * (1.0 - cover);
        if opacity > 0.0 {
            self.colors[index] = self.colors[index].lerp(color, cover / opacity);
            self.opacity[index] = opacity;
        }
    }
}

pub(super) struct Quantiser<'a> {
    palette: &'a Palette,
    matches: Vec<Option<u8>>,
}

impl<'a> Quantiser<'a> {
    pub(super) fn new(palette: &'a Palette) -> Self {
        Self { palette, matches: vec![None; 1 << (3 * MATCHED_BITS)] }
    }

    pub(super) fn image(&mut self, canvas: &Canvas) -> Image {
        Image::from_fn(canvas.width, canvas.height, |x, y| {
            let index = y * canvas.width + x;
            let color = canvas.colors[index] + (DITHER[y % 4][x % 4] - 7.5) * DITHER_STEP;
            (canvas.opacity[index] >= 0.5).then(|| self.nearest(color))
        })
    }

    fn nearest(&mut self, color: Vec3) -> u8 {
        let coarse = rgb(color).map(|channel| channel >> (8 - MATCHED_BITS));
        let key = coarse.iter().fold(0, |key, &channel| key << MATCHED_BITS | usize::from(channel));
        let middle = coarse.map(|channel| (2 * channel + 1) << (7 - MATCHED_BITS));
        *self.matches[key].get_or_insert_with(|| self.palette.nearest(middle))
    }
}
