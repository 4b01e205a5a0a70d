//! The words that choose where the next brush acts: shapes, patterns, and bends of the picture's space.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use super::canvas::Canvas;
use super::font::{Font, Stroke, strokes_through};
use crate::noise::{Lattice, random};
use crate::script::Script;

/// The depth of a pixel that is far inside a shape; and negated, far outside.
const DEEP: f32 = 1000.0;
/// Depths are not needed further than this outside a stroke.
const MARGIN: f32 = 3.0;

/// What is known about one pixel.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// Where it is, once the picture's space has been bent.
    pub(super) point: Vec2,
    /// How many pixels it is inside the shape; negative outside.
    pub(super) depth: f32,
    /// How strongly brushes act on it, from 0 to 1.
    pub(super) cover: f32,
    /// The random number of its brick or stone.
    pub(super) piece: f32,
}

pub(super) struct Selection {
    pub(super) samples: Vec<Sample>,
    size: Vec2,
    /// How far through its animation the picture is, from 0 to 1.
    phase: f32,
    /// Counts up, so that no two noises are alike.
    seed: u32,
}

impl Selection {
    /// The whole canvas.
    pub(super) fn new(canvas: &Canvas, phase: f32) -> Self {
        let whole = Sample { point: Vec2::ZERO, depth: DEEP, cover: 1.0, piece: 0.5 };
        let mut selection =
            Self { samples: vec![whole; canvas.colors.len()], size: canvas.size(), phase, seed: 0 };
        selection.straighten();
        selection
    }

    /// Carries out `command`, and says whether it was one of these.
    pub(super) fn obey(&mut self, command: &str, script: &mut Script, font: &Font) -> bool {
        self.bend_by(command, script) || self.select(command, script, font) || self.narrow(command, script)
    }

    /// A new noise, with as many cells across and down as the script says.
    pub(super) fn lattice(&mut self, script: &mut Script) -> Lattice {
        self.seed += 16;
        Lattice::new(pair(script), self.size, self.seed)
    }

    fn bend_by(&mut self, command: &str, script: &mut Script) -> bool {
        let (size, phase) = (self.size, self.phase);
        match command {
            "straight" => self.straighten(),
            "mirror" => self.bend(|point| Vec2::new(point.x.min(size.x - point.x), point.y)),
            "every" => {
                let period = pair(script);
                self.bend(|point| point.rem_euclid(period));
            }
            "shift" => {
                let shift = pair(script);
                self.bend(|point| point - shift);
            }
            "flow" => {
                let shift = pair(script) * phase;
                self.bend(|point| point - shift);
            }
            "warp" => {
                let (noise, reach) = (self.lattice(script), pair(script));
                self.bend(|point| {
                    point + reach * Vec2::from_angle(TAU * (phase + 1.5 * noise.smooth(point, 1)))
                });
            }
            _ => return false,
        }
        true
    }

    fn select(&mut self, command: &str, script: &mut Script, font: &Font) -> bool {
        match command {
            "all" => self.shape(|_| DEEP),
            "box" => {
                let (corner, size) = (pair(script), pair(script));
                self.shape(|point| depth_in_box(point - corner, size));
            }
            "disc" => {
                let (centre, radius): (_, f32) = (pair(script), script.number());
                self.shape(|point| radius - point.distance(centre));
            }
            "polygon" => self.polygon(&points(script)),
            "stroke" => self.strokes(script.number(), &strokes_through(&points(script))),
            "text" => {
                let (top, scale, width) = (pair(script), script.number(), script.number());
                self.strokes(width, &font.lay_out(script.word(), top, scale));
            }
            "lines" => {
                let (top, spacing): (_, f32) = (pair(script), script.number());
                let lines = script.word().split('|').zip(0_u8..);
                let place = |(line, row)| font.lay_out(line, top + Vec2::Y * spacing * f32::from(row), 1.0);
                self.strokes(1.0, &lines.flat_map(place).collect::<Vec<_>>());
            }
            "bricks" => self.bricks(pair(script), 0.5),
            "tiles" => self.bricks(pair(script), 0.0),
            "stones" => {
                let noise = self.lattice(script);
                self.pattern(|point| noise.stone(point));
            }
            "ridge" => {
                let (noise, [level, height]) = (self.lattice(script), pair(script).to_array());
                let peak = |x| 1.0 - (2.0 * noise.clouds(Vec2::new(x, 0.0)) - 1.0).abs() * 2.0;
                let tops: Vec<_> =
                    (0..self.size.x as usize).map(|x| level - height * peak(x as f32)).collect();
                self.shape(|point| point.y - tops[point.x as usize % tops.len()]);
            }
            _ => return false,
        }
        true
    }

    fn narrow(&mut self, command: &str, script: &mut Script) -> bool {
        match command {
            "inset" => {
                let distance: f32 = script.number();
                self.reshape(|depth| depth - distance);
            }
            "outline" => {
                let width: f32 = script.number();
                self.reshape(|depth| depth.min(width - depth));
            }
            "invert" => self.reshape(|depth| -depth),
            "within" => {
                let (corner, size) = (pair(script), pair(script));
                self.weaken(|sample| depth_in_box(sample.point - corner, size) + 0.5);
            }
            "thin" => {
                let strength = script.number();
                self.weaken(|_| strength);
            }
            "fade" => {
                let line = [pair(script), pair(script)];
                self.weaken(|sample| share_along(line, sample.point));
            }
            "mottle" => {
                let (noise, [low, high]) = (self.lattice(script), pair(script).to_array());
                self.weaken(|sample| (noise.clouds(sample.point) - low) / (high - low));
            }
            "specks" => {
                let share: f32 = script.number();
                self.weaken(|sample| 1.0 - random(sample.point.as_ivec2(), 1) / share);
            }
            _ => return false,
        }
        true
    }

    fn straighten(&mut self) {
        for (y, row) in self.samples.chunks_mut(self.size.x as usize).enumerate() {
            for (x, sample) in row.iter_mut().enumerate() {
                sample.point = Vec2::new(x as f32, y as f32) + 0.5;
            }
        }
    }

    fn bend(&mut self, moved: impl Fn(Vec2) -> Vec2) {
        self.samples.iter_mut().for_each(|sample| sample.point = moved(sample.point));
    }

    fn pattern(&mut self, depth_and_piece: impl Fn(Vec2) -> (f32, f32)) {
        for sample in &mut self.samples {
            (sample.depth, sample.piece) = depth_and_piece(sample.point);
            sample.cover = (sample.depth + 0.5).clamp(0.0, 1.0);
        }
    }

    fn shape(&mut self, depth: impl Fn(Vec2) -> f32) {
        self.pattern(|point| (depth(point), 0.5));
    }

    fn reshape(&mut self, change: impl Fn(f32) -> f32) {
        for sample in &mut self.samples {
            sample.depth = change(sample.depth);
            sample.cover = (sample.depth + 0.5).clamp(0.0, 1.0);
        }
    }

    fn weaken(&mut self, strength: impl Fn(&Sample) -> f32) {
        for sample in self.samples.iter_mut().filter(|sample| sample.cover > 0.0) {
            sample.cover *= strength(sample).clamp(0.0, 1.0);
        }
    }

    /// Every other course is moved along by `stagger` of a brick.
    fn bricks(&mut self, size: Vec2, stagger: f32) {
        let (count, seed) = ((self.size / size).as_ivec2().max(IVec2::ONE), self.seed);
        self.pattern(|point| {
            let course = (point.y / size.y).floor();
            let point = point + Vec2::X * size.x * stagger * course - 0.5;
            let brick = (point / size).floor();
            (depth_in_box(point - brick * size, size), random(brick.as_ivec2().rem_euclid(count), seed))
        });
    }

    fn strokes(&mut self, width: f32, strokes: &[Stroke]) {
        let reach = width / 2.0 + MARGIN;
        let around = |&[a, b]: &Stroke| (a.min(b) - reach, a.max(b) + reach);
        let holds =
            |(low, high): (Vec2, Vec2), point: Vec2| point.cmpge(low).all() && point.cmple(high).all();
        // Text has hundreds of strokes, so they are passed over in runs.
        let runs: Vec<_> = (strokes.chunks(12))
            .filter_map(|run| {
                Some((run.iter().map(around).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?, run))
            })
            .collect();
        self.shape(|point| {
            let near = runs.iter().filter(|(bounds, _)| holds(*bounds, point)).flat_map(|(_, run)| *run);
            width / 2.0 - near.map(|&stroke| distance_to(stroke, point)).fold(reach, f32::min)
        });
    }

    fn polygon(&mut self, corners: &[Vec2]) {
        let edges = strokes_through(&[corners, &corners[..1]].concat());
        self.shape(|point| {
            let passes_east = |&&[a, b]: &&Stroke| {
                (a.y > point.y) != (b.y > point.y)
                    && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
            };
            let distance = edges.iter().map(|&edge| distance_to(edge, point)).fold(DEEP, f32::min);
            if edges.iter().filter(passes_east).count() % 2 == 1 { distance } else { -distance }
        });
    }
}

pub(super) fn pair(script: &mut Script) -> Vec2 {
    Vec2::new(script.number(), script.number())
}

fn points(script: &mut Script) -> Vec<Vec2> {
    script.list(|word| word.parse().ok()).as_chunks().0.iter().copied().map(Vec2::from_array).collect()
}

/// How far along a stroke the nearest point to `point` is, from 0 to 1.
pub(super) fn share_along([from, to]: Stroke, point: Vec2) -> f32 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON)).clamp(0.0, 1.0)
}

fn distance_to(stroke @ [from, to]: Stroke, point: Vec2) -> f32 {
    point.distance(from.lerp(to, share_along(stroke, point)))
}

fn depth_in_box(point: Vec2, size: Vec2) -> f32 {
    point.min(size - point).min_element()
}
