//! One tic's move of a floor or a ceiling, and what happens when things are in the way.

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
    /// Doom never sets the crush field of stairs, so it holds rubbish. Such stairs hurt like a crusher, but
    /// stop like an ordinary floor.
    HurtsButStops,
}

impl Force {
    pub(super) fn crushing_if(crush: bool) -> Self {
        if crush { Self::Crushing } else { Self::Gentle }
    }
}

/// The direction, speed and target of a moving plane.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct PlaneMove {
    pub direction: Direction,
    pub speed: Fixed,
    pub target: Fixed,
    pub force: Force,
}

impl PlaneMove {
    pub(super) fn gentle(direction: Direction, speed: Fixed, target: Fixed) -> Self {
        Self { direction, speed, target, force: Force::Gentle }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Moved,
    Blocked,
    /// The move would have passed the target. The mover finishes even if a thing kept the plane from reaching
    /// it.
    Arrived,
}

impl World {
    #[doc(alias = "T_MovePlane")]
    pub(super) fn move_plane(&mut self, sector: SectorId, plane: Plane, movement: PlaneMove) -> Outcome {
        let before = self.height(sector, plane);
        let outcome = self.step_plane(sector, plane, movement);
        let distance = self.height(sector, plane) - before;
        if distance.abs() <= movement.speed {
            self.specials.motions.shift(sector, plane, distance, self.time);
        }
        outcome
    }

    fn step_plane(&mut self, sector: SectorId, plane: Plane, movement: PlaneMove) -> Outcome {
        let doom_floors = self.compat.specials.doom_floors;
        let PlaneMove { direction, force, .. } = movement;
        let target = match (plane, direction) {
            (Plane::Floor, Direction::Up) if !doom_floors => {
                movement.target.min(self.height(sector, Plane::Ceiling))
            }
            (Plane::Ceiling, Direction::Down) if !doom_floors => {
                movement.target.max(self.height(sector, Plane::Floor))
            }
            _ => movement.target,
        };
        let before = self.height(sector, plane);
        let next = before + direction.signed(movement.speed);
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

    /// Sets a plane's height, and returns whether a shootable thing in the sector no longer fits.
    fn set_height(&mut self, sector: SectorId, plane: Plane, height: Fixed, hurts: bool) -> bool {
        match plane {
            Plane::Floor => self.sectors[sector].floor_height = height,
            Plane::Ceiling => self.sectors[sector].ceiling_height = height,
        }
        self.change_sector(sector, if hurts { CRUSH_DAMAGE } else { 0 })
    }

    /// Repeats the sound of moving stone every eight tics.
    pub(super) fn repeat_moving_sound(&mut self, sector: SectorId) {
        if self.time.is_multiple_of(8) {
            self.start_sound(SoundId::STONE_MOVE, sector);
        }
    }
}
