//! The target height of a moving floor or ceiling, and the change of flat and sector type that can come with
//! the move.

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

/// A new flat for a sector, and perhaps a new type.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct SectorChange {
    pub flat: FlatId,
    pub kind: Option<SectorKind>,
}

impl World {
    /// Resolves `height` to a number, for a plane of `sector` that is about to move in `direction`.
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

    /// Returns the target height of `travel`, and the change to apply on arrival. A change that is due at the
    /// start is applied here. `front` is the sector in front of the line.
    pub(super) fn plan_travel(
        &mut self,
        sector: SectorId,
        moving: Plane,
        travel: Travel,
        front: SectorId,
    ) -> (Fixed, Option<SectorChange>) {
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
        let mut sector_change = model.map(|model| self.sector_change_from(model, moving, kind));
        if at_once {
            self.apply_sector_change(sector, moving, sector_change.take());
        }
        (target, sector_change)
    }

    /// Gives floors the flat and type of their model sector without moving them. Returns whether any sector
    /// was tagged.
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
            self.plan_travel(sector, Plane::Floor, stay, front);
        }
        !sectors.is_empty()
    }

    pub(super) fn sector_change_from(&self, model: SectorId, plane: Plane, kind: KindChange) -> SectorChange {
        let model = &self.sectors[model];
        SectorChange {
            flat: if plane == Plane::Floor { model.floor_flat } else { model.ceiling_flat },
            kind: match kind {
                KindChange::Keep => None,
                KindChange::Clear => Some(SectorKind::default()),
                KindChange::Copy => Some(model.kind),
            },
        }
    }

    pub(super) fn apply_sector_change(
        &mut self,
        sector: SectorId,
        plane: Plane,
        sector_change: Option<SectorChange>,
    ) {
        let Some(SectorChange { flat, kind }) = sector_change else { return };
        let sector = &mut self.sectors[sector];
        match plane {
            Plane::Floor => sector.floor_flat = flat,
            Plane::Ceiling => sector.ceiling_flat = flat,
        }
        sector.kind = kind.unwrap_or(sector.kind);
    }
}
