//! Letters as pen strokes, which are a pixel font when small and take a bevel when large.

use std::collections::HashMap;

use glam::Vec2;

use crate::script::Script;

/// Between letters, in units of the font's grid.
const GAP: f32 = 2.0;
const SPACE: f32 = 2.0;

/// A straight stroke from one point to another.
pub(super) type Stroke = [Vec2; 2];

pub(super) struct Font(HashMap<char, Vec<Stroke>>);

impl Font {
    pub(super) fn read(mut script: Script) -> Self {
        let mut glyphs = HashMap::new();
        while let Some(name) = script.command() {
            let paths = script.word().split(',');
            let strokes = paths.flat_map(|path| {
                let points: Vec<_> = path.split_whitespace().map(grid_point).collect();
                strokes_through(&points)
            });
            glyphs.insert(name.chars().next().unwrap_or_default(), strokes.collect());
        }
        Self(glyphs)
    }

    /// The strokes of a line of text, whose top edge has its middle at `top`.
    pub(super) fn lay_out(&self, text: &str, top: Vec2, scale: f32) -> Vec<Stroke> {
        let (mut strokes, mut pen) = (Vec::new(), 0.0);
        for character in text.chars().map(|character| character.to_ascii_uppercase()) {
            let glyph = if character == ' ' { &[][..] } else { &self.0[&character] };
            strokes.extend(glyph.iter().map(|stroke| stroke.map(|point| point + Vec2::new(pen, 0.0))));
            pen += glyph.iter().flatten().map(|point| point.x).reduce(f32::max).unwrap_or(SPACE) + GAP;
        }
        // Strokes run through the middles of pixels, so that small text is sharp.
        let origin = (top - Vec2::new((pen - GAP) * scale / 2.0, 0.0)).floor() + 0.5;
        strokes.into_iter().map(|stroke| stroke.map(|point| origin + point * scale)).collect()
    }
}

/// The strokes that join points. A single point is a dot.
pub(super) fn strokes_through(points: &[Vec2]) -> Vec<Stroke> {
    match points {
        &[dot] => vec![[dot; 2]],
        _ => points.array_windows().copied().collect(),
    }
}

fn grid_point(digits: &str) -> Vec2 {
    Vec2::from([0, 1].map(|axis| f32::from(digits.as_bytes()[axis] - b'0')))
}
