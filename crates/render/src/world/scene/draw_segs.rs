//! The walls that may hide part of a sprite.
//!
//! A sprite is cut by the silhouettes of the walls in front of it, and by nothing else. That is why one
//! can sink into the floor or poke through a low ceiling and still be seen whole.

use std::ops::Range;

use smelt_sim::Ray;
use smelt_units::{Fixed, Point, SegId};
use smelt_wad::Face;

use super::edge::{Band, Edge, Gap, Run};
use super::space::Space;

/// The screen is divided into this many bins, each of which knows the occluders that touch it.
const BINS: usize = 64;

/// Which things a wall cuts off, by the heights that they reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Silhouette {
    /// The feet of those that reach below this.
    pub(crate) floor: Option<Fixed>,
    /// The heads of those that reach above this.
    pub(crate) ceiling: Option<Fixed>,
}

impl Silhouette {
    pub(crate) const SOLID: Self = Self { floor: Some(Fixed::MAX), ceiling: Some(Fixed::MIN) };
    pub(crate) const NONE: Self = Self { floor: None, ceiling: None };

    /// A drop hides what lies down in it, and a step above the eye hides whatever it covers.
    pub(crate) fn between(front: &Space, back: &Space, eye: Fixed) -> Self {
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
pub(crate) struct Occluder {
    pub(crate) run: Run,
    pub(crate) seg: SegId,
    pub(crate) end_scales: [Fixed; 2],
    pub(crate) silhouette: Silhouette,
    /// Its masked texture's position in the list of those.
    pub(crate) fence: Option<usize>,
    /// Positions in [`Occluders::bands`].
    pub(crate) beyond: Range<usize>,
}

impl Occluder {
    /// Whether it is further away than a sprite at that scale and place. `ray` is the seg's.
    pub(crate) fn is_behind(&self, scale: Fixed, place: Point, ray: impl FnOnce() -> Ray) -> bool {
        match self.end_scales.map(|end| end < scale) {
            [true, true] => true,
            [false, false] => false,
            _ => ray().side_of_partition(place) == Face::Front,
        }
    }
}

/// Every occluder, in the order of the walk: near to far.
#[derive(Debug, Default)]
pub(crate) struct Occluders {
    list: Vec<Occluder>,
    bands: Vec<Band>,
    /// For every 64 occluders, a word of one bit each for every bin.
    bins: Vec<[u64; BINS]>,
    /// A column shifted right by this is its bin.
    bin_shift: u32,
}

impl Occluders {
    pub(crate) fn reset(&mut self, width: i32) {
        self.list.clear();
        self.bands.clear();
        self.bins.clear();
        self.bin_shift = (width as usize).div_ceil(BINS).next_power_of_two().ilog2();
    }

    /// Keeps what can be seen beyond a wall, for [`Occluder::beyond`].
    pub(crate) fn keep(&mut self, beyond: &[Band]) -> Range<usize> {
        self.bands.extend_from_slice(beyond);
        self.bands.len() - beyond.len()..self.bands.len()
    }

    pub(crate) fn add(&mut self, occluder: Occluder) {
        let (word, bit, bins) = (self.list.len() / 64, self.list.len() % 64, self.bins_of(occluder.run));
        self.bins.resize(word + 1, [0; BINS]);
        self.bins[word][bins].iter_mut().for_each(|bin| *bin |= 1 << bit);
        self.list.push(occluder);
    }

    pub(crate) fn get(&self, index: usize) -> &Occluder {
        &self.list[index]
    }

    /// Visits those with a column in `run`, far to near, with their positions in the list.
    pub(crate) fn each_touching(&self, run: Run, mut visit: impl FnMut(usize, &Occluder)) {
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

    /// What can be seen beyond an occluder, over its columns in `run`.
    pub(crate) fn beyond(&self, occluder: &Occluder, run: Run) -> &[Band] {
        let bands = &self.bands[occluder.beyond.clone()];
        &bands[Band::touching(bands, run)]
    }

    /// One edge of the view beyond the first of `candidates` that covers `run`, which is shortened to suit.
    pub(crate) fn limit(&self, candidates: &[usize], run: &mut Run, edge: fn(Gap) -> Edge) -> Option<Edge> {
        let occluder =
            candidates.iter().map(|&index| self.get(index)).find(|occluder| run.is_in(occluder.run))?;
        let band = self.beyond(occluder, Run::new(run.start, run.start + 1)).first()?;
        *run = run.within(band.run);
        Some(edge(band.gap))
    }

    fn bins_of(&self, run: Run) -> Range<usize> {
        (run.start >> self.bin_shift) as usize..((run.end - 1) >> self.bin_shift) as usize + 1
    }
}
