//! Boom's elevators, whose floor and ceiling move together.

use serde::{Deserialize, Serialize};
use smelt_defs::SoundId;
use smelt_units::{Fixed, SectorId};

use super::{
    Motion, Progress,
    plane::{Outcome, PlaneMove},
};
use crate::{
    World,
    specials::line_type::{Direction, ElevatorStop, Plane},
};

const SPEED: Fixed = Fixed::from_int(4);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Elevator {
    pub(super) direction: Direction,
    pub(super) floor: Fixed,
    pub(super) ceiling: Fixed,
}

impl Elevator {
    #[doc(alias = "T_MoveElevator")]
    pub(super) fn advance(&self, world: &mut World, sector: SectorId) -> Progress {
        let mut movement = |(plane, target)| {
            world.move_plane(sector, plane, PlaneMove::gentle(self.direction, SPEED, target))
        };
        // The plane that can hit a thing moves first, and the other follows only if it was not blocked.
        let (floor, ceiling) = ((Plane::Floor, self.floor), (Plane::Ceiling, self.ceiling));
        let (first, second) =
            if self.direction == Direction::Up { (floor, ceiling) } else { (ceiling, floor) };
        let outcome = movement(first);
        if outcome != Outcome::Blocked {
            movement(second);
        }
        world.repeat_moving_sound(sector);
        if outcome != Outcome::Arrived {
            return Progress::Going;
        }
        world.start_sound(SoundId::LIFT_STOP, sector);
        Progress::Done
    }
}

impl World {
    /// Starts an elevator in each idle sector. `front` is the sector in front of the line.
    #[doc(alias = "EV_DoElevator")]
    pub(in crate::specials) fn start_elevators(
        &mut self,
        sectors: &[SectorId],
        stop: ElevatorStop,
        front: SectorId,
    ) -> bool {
        let mut started = false;
        for &sector in sectors {
            if self.specials.movers.is_busy(sector) {
                continue;
            }
            let from = self.height(sector, Plane::Floor);
            let (direction, floor) = match stop {
                ElevatorStop::Next(direction) => {
                    (direction, self.next_around(sector, Plane::Floor, direction))
                }
                ElevatorStop::Caller => {
                    let floor = self.height(front, Plane::Floor);
                    (if floor > from { Direction::Up } else { Direction::Down }, floor)
                }
            };
            let ceiling = self.height(sector, Plane::Ceiling) + floor - from;
            self.add_mover(sector, Motion::Elevator(Elevator { direction, floor, ceiling }));
            started = true;
        }
        started
    }
}
