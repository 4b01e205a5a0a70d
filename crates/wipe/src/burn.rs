//! The fire behind the burn: a small field of heat that is fed from below and rises.

use rand::{RngExt, SeedableRng};

use crate::Random;

pub(crate) const STEPS: u32 = 33;
/// The side of the visible field, in cells.
pub(crate) const FIELD: usize = 64;
/// The side of the noise that roughens the flames, in texels.
pub(crate) const TURBULENCE: usize = 256;

/// Rows under the visible ones, where the fire is fed.
const HEARTH_ROWS: usize = 5;
const RUNS_PER_STEP: u32 = 2;
const MAX_DENSITY: usize = 448;

type Row = [u8; FIELD];

#[derive(Clone, Debug)]
pub(crate) struct Burn {
    /// The visible field at each step, from 0 to `STEPS`.
    fields: Vec<Vec<u8>>,
}

impl Burn {
    pub(crate) fn new(random: &mut Random) -> Self {
        let mut fire = Fire { rows: [[0; FIELD]; FIELD + HEARTH_ROWS], density: 4, cursor: 0 };
        let mut fields = Vec::new();
        for _ in 0..=STEPS {
            fields.push(fire.rows[..FIELD].concat());
            for _ in 0..RUNS_PER_STEP {
                fire.feed(random);
                fire.spread();
            }
        }
        Self { fields }
    }

    /// Each cell's heat at a step and at the next.
    pub(crate) fn heat(&self, step: u32) -> [[u8; 2]; FIELD * FIELD] {
        let [now, next] = [step, step + 1].map(|step| &self.fields[step.min(STEPS) as usize]);
        std::array::from_fn(|cell| [now[cell], next[cell]])
    }
}

struct Fire {
    rows: [Row; FIELD + HEARTH_ROWS],
    /// How much of the hearth is fed in a run, in eighths of a cell.
    density: usize,
    cursor: usize,
}

impl Fire {
    fn feed(&mut self, random: &mut Random) {
        for x in self.cursor..self.cursor + self.density / 8 {
            let [a, b]: [u8; 2] = [random.random(), random.random()];
            let heat = self.rows[FIELD][x % FIELD].saturating_add(4 + a % 16 + a / 8 + b % 32);
            self.rows[FIELD][x % FIELD] = heat;
            self.rows[FIELD + 2][(x + FIELD / 2) % FIELD] = heat;
        }
        self.cursor += self.density / 3;
        self.density = (self.density + 10).min(MAX_DENSITY);
    }

    /// Even rows take the heat from below them and cool a little; odd rows are filled in between.
    fn spread(&mut self) {
        for y in (0..=FIELD).step_by(2) {
            let (near, far) = (self.rows[y + 2], self.rows[y + 4]);
            for x in 0..FIELD {
                let sources = [near[(x + FIELD - 1) % FIELD], near[x], near[(x + 1) % FIELD], far[x]];
                let mean = (sources.map(u16::from).iter().sum::<u16>() / 4) as u8;
                let heat = if mean > 1 { mean - 1 } else { mean };
                self.rows[y][x] = heat;
                self.rows[y + 1][x] = heat.midpoint(far[x]);
            }
        }
    }
}

/// A tile of smooth noise with ever finer detail, which joins up on all sides.
pub(crate) fn turbulence() -> Vec<u8> {
    let mut random = Random::seed_from_u64(0);
    let mut sum = vec![0.0; TURBULENCE * TURBULENCE];
    for (side, weight) in [(8, 0.4), (16, 0.3), (32, 0.2), (64, 0.1)] {
        let knots: Vec<f32> = (0..side * side).map(|_| f32::from(random.random::<u8>()) * weight).collect();
        let spacing = TURBULENCE / side;
        let between = |a: f32, b: f32, at: usize| a + (b - a) * (at % spacing) as f32 / spacing as f32;
        for (index, texel) in sum.iter_mut().enumerate() {
            let (x, y) = (index % TURBULENCE, index / TURBULENCE);
            let knot =
                |dx: usize, dy: usize| knots[(y / spacing + dy) % side * side + (x / spacing + dx) % side];
            *texel += between(between(knot(0, 0), knot(1, 0), x), between(knot(0, 1), knot(1, 1), x), y);
        }
    }
    sum.into_iter().map(|texel| texel as u8).collect()
}
