//! Repeatable randomness that tiles.

use glam::{IVec2, Vec2};

/// Each octave has twice the detail of the last and this much of its strength.
const PERSISTENCE: f32 = 0.5;
const OCTAVES: i32 = 3;

/// A number from 0 to 1 that depends only on a cell and a seed.
pub(crate) fn random(cell: IVec2, seed: u32) -> f32 {
    let mut bits = (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77);
    bits = bits.wrapping_add(seed.wrapping_mul(0xc2b2_ae3d));
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Random values on a grid that is stretched over a picture and repeats beyond it.
pub(crate) struct Lattice {
    cells: IVec2,
    cells_per_pixel: Vec2,
    seed: u32,
}

impl Lattice {
    pub(crate) fn new(cells: Vec2, picture_size: Vec2, seed: u32) -> Self {
        Self { cells: cells.as_ivec2(), cells_per_pixel: cells / picture_size, seed }
    }

    /// Smooth noise from 0 to 1, with finer detail on top.
    pub(crate) fn clouds(&self, point: Vec2) -> f32 {
        let (mut sum, mut weight) = (0.5, 0.75);
        for octave in 0..OCTAVES {
            sum += weight * (self.smooth(point, 1 << octave) - 0.5);
            weight *= PERSISTENCE;
        }
        sum
    }

    /// Smooth noise from 0 to 1, on a grid that is `fineness` times as dense.
    pub(crate) fn smooth(&self, point: Vec2, fineness: i32) -> f32 {
        let (point, cells) = (point * self.cells_per_pixel * fineness as f32, self.cells * fineness);
        let corner = point.floor();
        let within = point - corner;
        let ease = within * within * (3.0 - 2.0 * within);
        let low = corner.as_ivec2().rem_euclid(cells);
        let high = IVec2::select((low + 1).cmpeq(cells), IVec2::ZERO, low + 1);
        let at = |x, y| random(IVec2::new(x, y), self.seed + fineness as u32);
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let row = |y| mix(at(low.x, y), at(high.x, y), ease.x);
        mix(row(low.y), row(high.y), ease.y)
    }

    /// For a crazy paving with a stone in each cell: how many pixels `point` is from the edge of its
    /// stone, and that stone's random number.
    pub(crate) fn stone(&self, point: Vec2) -> (f32, f32) {
        let home = (point * self.cells_per_pixel).floor().as_ivec2();
        let (mut nearest, mut second, mut own) = (f32::MAX, f32::MAX, 0.0);
        for cell in (0..9).map(|n| home + IVec2::new(n % 3 - 1, n / 3 - 1)) {
            let [x, y, number] = [0, 1, 2].map(|n| random(cell.rem_euclid(self.cells), self.seed + n));
            let centre = (cell.as_vec2() + 0.1 + 0.8 * Vec2::new(x, y)) / self.cells_per_pixel;
            let distance = centre.distance(point);
            second = second.min(distance.max(nearest));
            if distance < nearest {
                (nearest, own) = (distance, number);
            }
        }
        ((second - nearest) / 2.0, own)
    }
}
