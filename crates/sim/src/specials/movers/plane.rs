//! One tic's move of a floor or a ceiling, and what becomes of it when things are in the way.

use serde::{Deserialize, Serialize};
use smelt_defs::SoundId;
use smelt_units::{Fixed, SectorId};

use crate::{
    World,
    movement::CRUSH_DAMAGE,
    specials::line_type::{Direction, Plane},
};

/// What a plane does to things that do not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Force {
    Gentle,
    Crushing,
    /// Doom left this field of its stairs unset. They hurt like a crusher, but give way.
    Bruising,
}

impl Force {
    pub(super) fn crushing_if(crush: bool) -> Self {
        if crush { Self::Crushing } else { Self::Gentle }
    }
}

/// A plane's orders for one tic.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Stride {
    pub direction: Direction,
    pub speed: Fixed,
    pub target: Fixed,
    pub force: Force,
}

impl Stride {
    pub(super) fn gentle(direction: Direction, speed: Fixed, target: Fixed) -> Self {
        Self { direction, speed, target, force: Force::Gentle }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Moved,
    Blocked,
    /// The stride would have passed the target. It counts even if a thing kept the plane from it.
    Arrived,
}

impl World {
    #[doc(alias = "T_MovePlane")]
    pub(super) fn move_plane(&mut self, sector: SectorId, plane: Plane, stride: Stride) -> Outcome {
        let before = self.height(sector, plane);
        let outcome = self.take_stride(sector, plane, stride);
        let distance = self.height(sector, plane) - before;
        if distance.abs() <= stride.speed {
            self.specials.motions.shift(sector, plane, distance, self.time);
        }
        outcome
    }

    fn take_stride(&mut self, sector: SectorId, plane: Plane, stride: Stride) -> Outcome {
        let doom_floors = self.compat.specials.doom_floors;
        let Stride { direction, force, .. } = stride;
        let target = match (plane, direction) {
            (Plane::Floor, Direction::Up) if !doom_floors => {
                stride.target.min(self.height(sector, Plane::Ceiling))
            }
            (Plane::Ceiling, Direction::Down) if !doom_floors => {
                stride.target.max(self.height(sector, Plane::Floor))
            }
            _ => stride.target,
        };
        let before = self.height(sector, plane);
        let next = before + direction.signed(stride.speed);
        let arrives = if direction == Direction::Up { next > target } else { next < target };

        let hurts = force != Force::Gentle;
        let squeezed = self.set_height(sector, plane, if arrives { target } else { next }, hurts);
        if arrives {
            if squeezed {
                self.set_height(sector, plane, before, hurts);
            }
            return Outcome::Arrived;
        }
        let (blocked, presses_on) = match (plane, direction) {
            (Plane::Ceiling, Direction::Up) => (false, false),
            (Plane::Ceiling, Direction::Down) => (squeezed, force == Force::Crushing),
            (Plane::Floor, Direction::Up) => (squeezed, force == Force::Crushing && doom_floors),
            (Plane::Floor, Direction::Down) => (squeezed && doom_floors, false),
        };
        if blocked && !presses_on {
            self.set_height(sector, plane, before, hurts);
        }
        if blocked { Outcome::Blocked } else { Outcome::Moved }
    }

    /// Returns whether something in the sector does not fit.
    fn set_height(&mut self, sector: SectorId, plane: Plane, height: Fixed, hurts: bool) -> bool {
        match plane {
            Plane::Floor => self.sectors[sector].floor_height = height,
            Plane::Ceiling => self.sectors[sector].ceiling_height = height,
        }
        self.planes_moved(sector, if hurts { CRUSH_DAMAGE } else { 0 })
    }

    /// Keeps up the sound of moving stone.
    pub(super) fn grind(&mut self, sector: SectorId) {
        if self.time.is_multiple_of(8) {
            self.play(SoundId::STONE_MOVE, sector);
        }
    }
}
