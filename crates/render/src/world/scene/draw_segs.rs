//! Drawsegs: the walls that have been drawn, kept for clipping sprites and masked mid textures.
//!
//! A sprite is clipped by the silhouettes of the walls in front of it, and by nothing else. That is why one
//! can sink into the floor or poke through a low ceiling and still be seen whole.

use std::ops::Range;

use smelt_sim::Ray;
use smelt_units::{Fixed, Point, SegId};
use smelt_wad::Face;

use super::edge::{Band, Edge, Gap, Run};
use super::sector::DrawnSector;

/// The screen is divided into this many bins, each of which knows the drawsegs that touch it.
const BINS: usize = 64;

/// Which sprites a wall clips, by the heights that they reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Silhouette {
    /// A sprite that reaches below this height is clipped at the bottom.
    pub(crate) floor: Option<Fixed>,
    /// A sprite that reaches above this height is clipped at the top.
    pub(crate) ceiling: Option<Fixed>,
}

impl Silhouette {
    pub(crate) const SOLID: Self = Self { floor: Some(Fixed::MAX), ceiling: Some(Fixed::MIN) };
    pub(crate) const NONE: Self = Self { floor: None, ceiling: None };

    /// Where the floor drops, the ledge clips sprites that reach below it. Where it rises above the eye, it clips
    /// every sprite behind. Ceilings do the same, upside down.
    pub(crate) fn between(front: &DrawnSector, back: &DrawnSector, eye: Fixed) -> Self {
        let (floor, ceiling) = (front.floor.height, front.ceiling.height);
        let (raised, lowered) = (back.floor.height > eye, back.ceiling.height < eye);
        Self {
            floor: if floor > back.floor.height { Some(floor) } else { raised.then_some(Fixed::MAX) },
            ceiling: if ceiling < back.ceiling.height {
                Some(ceiling)
            } else {
                lowered.then_some(Fixed::MIN)
            },
        }
    }

    /// Takes from `other` what this one lacks.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { floor: self.floor.or(other.floor), ceiling: self.ceiling.or(other.ceiling) }
    }
}

/// A drawn run of a seg.
#[derive(Clone, Debug)]
#[doc(alias = "drawseg_t")]
pub(crate) struct DrawSeg {
    pub(crate) run: Run,
    pub(crate) seg: SegId,
    pub(crate) end_scales: [Fixed; 2],
    pub(crate) silhouette: Silhouette,
    /// The index of its masked mid texture, if it has one.
    pub(crate) mid_texture: Option<usize>,
    /// What can be seen past it, as indices in [`DrawSegs::bands`].
    pub(crate) beyond: Range<usize>,
}

impl DrawSeg {
    /// Whether it is further away than a sprite at that scale and place. `ray` is the seg's.
    pub(crate) fn is_behind(&self, scale: Fixed, place: Point, ray: impl FnOnce() -> Ray) -> bool {
        match self.end_scales.map(|end| end < scale) {
            [true, true] => true,
            [false, false] => false,
            _ => ray().side_of_partition(place) == Face::Front,
        }
    }
}

/// Every drawseg, in the order of the walk: near to far.
#[derive(Debug, Default)]
pub(crate) struct DrawSegs {
    list: Vec<DrawSeg>,
    bands: Vec<Band>,
    /// Bit `i % 64` of `bins[i / 64][bin]` is set if drawseg `i` touches that bin.
    bins: Vec<[u64; BINS]>,
    /// A column shifted right by this is its bin.
    bin_shift: u32,
}

impl DrawSegs {
    pub(crate) fn reset(&mut self, width: i32) {
        self.list.clear();
        self.bands.clear();
        self.bins.clear();
        self.bin_shift = (width as usize).div_ceil(BINS).next_power_of_two().ilog2();
    }

    /// Keeps what can be seen beyond a wall, for [`DrawSeg::beyond`].
    pub(crate) fn keep(&mut self, beyond: &[Band]) -> Range<usize> {
        self.bands.extend_from_slice(beyond);
        self.bands.len() - beyond.len()..self.bands.len()
    }

    pub(crate) fn add(&mut self, draw_seg: DrawSeg) {
        let (word, bit, bins) = (self.list.len() / 64, self.list.len() % 64, self.bins_of(draw_seg.run));
        self.bins.resize(word + 1, [0; BINS]);
        self.bins[word][bins].iter_mut().for_each(|bin| *bin |= 1 << bit);
        self.list.push(draw_seg);
    }

    pub(crate) fn get(&self, index: usize) -> &DrawSeg {
        &self.list[index]
    }

    /// Visits those with a column in `run`, far to near, with their indices.
    pub(crate) fn each_touching(&self, run: Run, mut visit: impl FnMut(usize, &DrawSeg)) {
        let bins = self.bins_of(run);
        for (word, words) in self.bins.iter().enumerate().rev() {
            let mut bits = words[bins.clone()].iter().fold(0, |all, bin| all | bin);
            while let Some(bit) = bits.checked_ilog2() {
                bits ^= 1 << bit;
                let index = word * 64 + bit as usize;
                if !self.list[index].run.within(run).is_empty() {
                    visit(index, &self.list[index]);
                }
            }
        }
    }

    /// What can be seen beyond a drawseg, over its columns in `run`.
    pub(crate) fn beyond(&self, draw_seg: &DrawSeg, run: Run) -> &[Band] {
        let bands = &self.bands[draw_seg.beyond.clone()];
        &bands[Band::touching(bands, run)]
    }

    /// The top or bottom clip of the first of `candidates` that covers the start of `run`. The run is shortened to
    /// the columns that share that clip.
    pub(crate) fn limit(&self, candidates: &[usize], run: &mut Run, edge: fn(Gap) -> Edge) -> Option<Edge> {
        let draw_seg =
            candidates.iter().map(|&index| self.get(index)).find(|draw_seg| run.is_in(draw_seg.run))?;
        let band = self.beyond(draw_seg, Run::new(run.start, run.start + 1)).first()?;
        *run = run.within(band.run);
        Some(edge(band.gap))
    }

    fn bins_of(&self, run: Run) -> Range<usize> {
        (run.start >> self.bin_shift) as usize..((run.end - 1) >> self.bin_shift) as usize + 1
    }
}
