//! Where a floor or ceiling is bound, and what its sector turns into on the way.

use serde::{Deserialize, Serialize};
use smelt_units::{Fixed, FlatId, SectorId};

use crate::{
    World,
    specials::{
        SectorKind,
        line_type::{Change, Direction, FLOOR_TO_LOWEST, Height, KindChange, Model, Plane, Travel},
        neighbours::HEIGHT_LIMIT,
    },
};

/// The gap that crushers and fast floors leave.
const GAP: Fixed = Fixed::from_int(8);

/// A flat, and perhaps a type, for a sector to take on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Makeover {
    pub flat: FlatId,
    pub kind: Option<SectorKind>,
}

impl World {
    /// Works out `height` for a plane of `sector` that sets off in `direction`.
    pub(super) fn target_height(
        &self,
        sector: SectorId,
        moving: Plane,
        direction: Direction,
        height: Height,
    ) -> Fixed {
        let own = self.height(sector, moving);
        match height {
            Height::Highest(plane) => self.highest_around(sector, plane),
            Height::Lowest(plane) => self.lowest_around(sector, plane),
            Height::Next => self.next_around(sector, moving, direction),
            Height::Own(plane) => self.height(sector, plane),
            Height::By(units) => own + direction.signed(Fixed::from_int(units)),
            Height::ByShortestOrMissingTexture if self.compat.specials.doom_searches => {
                own + self.shortest_texture_around(sector, moving, true)
            }
            Height::ByShortestTexture | Height::ByShortestOrMissingTexture => {
                let distance = self.shortest_texture_around(sector, moving, false).to_int();
                let distance = if direction == Direction::Up { distance } else { -distance };
                Fixed::from_int((own.to_int() + distance).clamp(-HEIGHT_LIMIT, HEIGHT_LIMIT))
            }
            Height::AboveHighestFloor => {
                let highest = self.highest_around(sector, Plane::Floor);
                if highest == own && !self.compat.specials.doom_1_2_lines { own } else { highest + GAP }
            }
            Height::AboveOwnFloor => self.height(sector, Plane::Floor) + GAP,
            Height::BelowAnyCeiling(units) => {
                let lowest = self.lowest_around(sector, Plane::Ceiling);
                lowest.min(self.height(sector, Plane::Ceiling)) - Fixed::from_int(units)
            }
        }
    }

    /// Returns the target of `travel`, and the change that is due on arrival.
    /// A change that is due at once is made. `front` is the sector in front of the line.
    pub(super) fn set_off(
        &mut self,
        sector: SectorId,
        moving: Plane,
        travel: Travel,
        front: SectorId,
    ) -> (Fixed, Option<Makeover>) {
        let target = self.target_height(sector, moving, travel.direction, travel.target);
        let Some(Change { model, kind, at_once }) = travel.change else { return (target, None) };
        let measured = match travel.target {
            Height::Highest(plane) | Height::Lowest(plane) | Height::Own(plane) => plane,
            _ => moving,
        };
        let model = match model {
            Model::Trigger => Some(front),
            Model::Neighbour => self.neighbour_at(sector, measured, target),
            Model::NeighbourOrSelf => self.neighbour_at(sector, measured, target).or(Some(sector)),
        };
        let mut makeover = model.map(|model| self.makeover_like(model, moving, kind));
        if at_once {
            self.make_over(sector, moving, makeover.take());
        }
        (target, makeover)
    }

    /// Gives floors the flat and type of their model, where they are. Returns whether there were any.
    #[doc(alias = "EV_DoChange")]
    pub(in crate::specials) fn change_floors(
        &mut self,
        sectors: &[SectorId],
        model: Model,
        front: SectorId,
    ) -> bool {
        let change = Some(Change { model, kind: KindChange::Copy, at_once: true });
        let stay = Travel { target: Height::Own(Plane::Floor), change, ..FLOOR_TO_LOWEST };
        for &sector in sectors {
            self.set_off(sector, Plane::Floor, stay, front);
        }
        !sectors.is_empty()
    }

    pub(super) fn makeover_like(&self, model: SectorId, plane: Plane, kind: KindChange) -> Makeover {
        let model = &self.sectors[model];
        Makeover {
            flat: if plane == Plane::Floor { model.floor_flat } else { model.ceiling_flat },
            kind: match kind {
                KindChange::Keep => None,
                KindChange::Clear => Some(SectorKind::default()),
                KindChange::Copy => Some(model.kind),
            },
        }
    }

    pub(super) fn make_over(&mut self, sector: SectorId, plane: Plane, makeover: Option<Makeover>) {
        let Some(Makeover { flat, kind }) = makeover else { return };
        let sector = &mut self.sectors[sector];
        match plane {
            Plane::Floor => sector.floor_flat = flat,
            Plane::Ceiling => sector.ceiling_flat = flat,
        }
        sector.kind = kind.unwrap_or(sector.kind);
    }
}
