//! Finds what nearer sprites hide of further ones, which in a horde is most of them.
//!
//! The frame is cut into strips, and each keeps one range of rows that is known to be covered.

use std::ops::Range;

use crate::world::atlas::Atlas;
use crate::world::records::{Quad, Shader};

/// The width of a strip, in pixels.
const STRIP: i32 = 4;

#[derive(Debug, Default)]
pub(super) struct Cover {
    rows: Vec<Range<i32>>,
}

impl Cover {
    pub(super) fn reset(&mut self, frame_width: f32) {
        self.rows.clear();
        self.rows.resize(frame_width as usize / STRIP as usize + 1, 0..0);
    }

    /// Trims a band to what the sprites so far may leave in sight, and tells whether that is anything. Bands must
    /// come from near to far.
    pub(super) fn trim(&mut self, shader: Shader, quad: &mut Quad, atlas: &Atlas, centre_row: i32) -> bool {
        let ([left, right], [top, bottom]) = (quad.columns.map(i32::from), quad.rows());
        let in_sight = (left / STRIP..=(right - 1) / STRIP).filter_map(|strip| {
            let covered = &self.rows[strip as usize];
            let top = if covered.contains(&top) { covered.end } else { top };
            let bottom = if covered.contains(&(bottom - 1)) { covered.start } else { bottom };
            (top < bottom).then_some([strip * STRIP..(strip + 1) * STRIP, top..bottom])
        });
        let hull = |a: &Range<i32>, b: &Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        let Some([columns, rows]) = in_sight.reduce(|a, b| [hull(&a[0], &b[0]), hull(&a[1], &b[1])]) else {
            return false;
        };
        quad.trim(columns, rows);
        if shader == Shader::Sprite {
            self.add_sprite(quad, atlas, centre_row);
        }
        true
    }

    fn add_sprite(&mut self, quad: &Quad, atlas: &Atlas, centre_row: i32) {
        let (address, origin, step) = quad.sprite_mapping();
        let ([left, right], [top, bottom]) = (quad.columns.map(i32::from), quad.inner_rows());
        let runs = atlas.opaque_runs(address);
        if runs.is_empty() || !step.y.is_positive() {
            return;
        }
        let texel_column = |x: i32| (origin.x + step.x * x).to_int().clamp(0, runs.len() as i32 - 1) as usize;
        let first_row_from = |texel_row: u16| {
            let rows = -(i64::from(origin.y.0) - (i64::from(texel_row) << 16)).div_euclid(step.y.0.into());
            (rows + i64::from(centre_row)).clamp(top.into(), bottom.max(top).into()) as i32
        };
        for strip in (left + STRIP - 1) / STRIP..right / STRIP {
            let [first, last] = [0, STRIP - 1].map(|x| texel_column(strip * STRIP + x));
            let runs = &runs[first.min(last)..=first.max(last)];
            let shared =
                runs.iter().fold(0..u16::MAX, |all, run| all.start.max(run.start)..all.end.min(run.end));
            let (new, old) =
                (first_row_from(shared.start)..first_row_from(shared.end), &mut self.rows[strip as usize]);
            if new.start < new.end && new.start <= old.end && old.start <= new.end {
                *old = old.start.min(new.start)..old.end.max(new.end);
            } else if new.len() > old.len() {
                *old = new;
            }
        }
    }
}
