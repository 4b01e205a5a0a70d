//! The donut: a pillar sinks and the ring around it rises, both to the level of what lies outside.

use smelt_units::{Fixed, FlatId, SectorId};

use super::{Motion, floor::Floor, plane::PlaneMove, travel::SectorChange};
use crate::{
    World,
    specials::{
        SectorKind,
        line_type::{Direction, Plane},
    },
};

const SPEED: Fixed = Fixed(Fixed::ONE.0 / 2);

impl World {
    #[doc(alias = "EV_DoDonut")]
    pub(in crate::specials) fn start_donuts(&mut self, pillars: &[SectorId]) -> bool {
        let mut started = false;
        for &pillar in pillars {
            started |= self.start_donut(pillar).is_some();
        }
        started
    }

    /// Starts one donut. Returns `None` if the line should count as having started nothing.
    fn start_donut(&mut self, pillar: SectorId) -> Option<()> {
        let ring = self.across(*self.level.lines_of(pillar).first()?, pillar)?;
        if !self.is_idle(pillar, Plane::Floor)
            || !self.compat.specials.doom_floors && !self.is_idle(ring, Plane::Floor)
        {
            return None;
        }
        let outside = (self.level.lines_of(ring).iter())
            .map(|&line| self.level.lines[line].back)
            .find(|&back| back != Some(pillar) && (back.is_some() || self.compat.specials.doom_searches))?;
        if let Some((height, flat)) = self.floor_outside(outside) {
            let on_arrival = Some(SectorChange { flat, kind: Some(SectorKind::default()) });
            let toward = |direction| PlaneMove::gentle(direction, SPEED, height);
            self.add_mover(ring, Motion::Floor(Floor { movement: toward(Direction::Up), on_arrival }));
            self.add_mover(
                pillar,
                Motion::Floor(Floor { movement: toward(Direction::Down), on_arrival: None }),
            );
        }
        Some(())
    }

    /// If the ring's outer line is one-sided, Doom reads a sector from address 0.
    fn floor_outside(&self, outside: Option<SectorId>) -> Option<(Fixed, FlatId)> {
        match outside {
            Some(sector) => Some((self.height(sector, Plane::Floor), self.sectors[sector].floor_flat)),
            None if self.compat.specials.donut_overflow => {
                let null = self.level.quirks.low_memory.null_sector();
                Some((null.floor_height, null.floor_flat.min(self.level.assets.flats.missing())))
            }
            None => None,
        }
    }
}
