//! Where planes and textures are between two tics, for drawing. Nothing here affects play.

use serde::{Deserialize, Serialize};
use smelt_units::{Fixed, IdVec, Point, SectorId, SideId};

use super::line_type::Plane;
use crate::World;

/// The latest movement of every plane, flat and wall texture.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Motions {
    pub(super) planes: IdVec<SectorId, [Shift; 2]>,
    pub(super) flats: IdVec<SectorId, [Scrolling; 2]>,
    pub(super) sides: IdVec<SideId, Scrolling>,
}

/// A plane's latest move.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Shift {
    pub(super) distance: Fixed,
    /// The level time once the tic of the move had ended.
    pub(super) until: u32,
}

/// How far a flat or texture has scrolled. A constant scroller is stored as a speed, so it needs no work in
/// each tic.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Scrolling {
    pub steady_speed: Point,
    /// The offset that displacement and accelerating scrollers have added in total, and in the latest tic.
    pub pushed: Point,
    pub latest_push: Point,
}

/// A side or a flat that can scroll.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Surface {
    Side(SideId),
    Flat(SectorId, Plane),
}

impl Surface {
    pub(super) fn is_valid_for(self, world: &World) -> bool {
        match self {
            Self::Side(side) => world.sides.has(side),
            Self::Flat(sector, _) => world.sectors.has(sector),
        }
    }
}

impl Motions {
    pub(super) fn new(sector_count: usize, side_count: usize) -> Self {
        Self {
            planes: IdVec::filled(sector_count, Default::default()),
            flats: IdVec::filled(sector_count, Default::default()),
            sides: IdVec::filled(side_count, Scrolling::default()),
        }
    }

    pub(super) fn are_valid_for(&self, world: &World) -> bool {
        [self.planes.len(), self.flats.len()] == [world.sectors.len(); 2]
            && self.sides.len() == world.sides.len()
    }

    pub(super) fn scrolling(&mut self, surface: Surface) -> &mut Scrolling {
        match surface {
            Surface::Side(side) => &mut self.sides[side],
            Surface::Flat(sector, plane) => &mut self.flats[sector][plane as usize],
        }
    }

    /// Records a plane's gradual move in the tic that starts at `time`.
    pub(super) fn shift(&mut self, sector: SectorId, plane: Plane, distance: Fixed, time: u32) {
        let (shift, until) = (&mut self.planes[sector][plane as usize], time.wrapping_add(1));
        let earlier = if shift.until == until { shift.distance } else { Fixed::ZERO };
        *shift = Shift { distance: earlier + distance, until };
    }
}

impl Scrolling {
    fn offset(&self, time: u32, fraction: Fixed) -> Point {
        let now = self.steady_speed.map(|speed| speed * time as i32) + self.pushed;
        let latest = if time == 0 { Point::ZERO } else { self.steady_speed + self.latest_push };
        now - latest * (Fixed::ONE - fraction)
    }
}

impl World {
    /// The floor's and the ceiling's height, `fraction` of the way through the latest tic.
    /// An instant move is not spread over it.
    #[inline]
    pub fn drawn_heights(&self, sector: SectorId, fraction: Fixed) -> [Fixed; 2] {
        [Plane::Floor, Plane::Ceiling].map(|plane| {
            let Shift { distance, until } = self.specials.motions.planes[sector][plane as usize];
            let still_to_go =
                if until == self.time { distance * (Fixed::ONE - fraction) } else { Fixed::ZERO };
            self.height(sector, plane) - still_to_go
        })
    }

    /// How far the floor's and the ceiling's flats have scrolled, `fraction` of the way through the latest tic.
    #[inline]
    pub fn flat_offsets(&self, sector: SectorId, fraction: Fixed) -> [Point; 2] {
        self.specials.motions.flats[sector].map(|scrolling| scrolling.offset(self.time, fraction))
    }

    /// A side's offset with its scrolling, `fraction` of the way through the latest tic.
    #[inline]
    pub fn side_offset(&self, side: SideId, fraction: Fixed) -> Point {
        self.sides[side].offset + self.specials.motions.sides[side].offset(self.time, fraction)
    }
}
