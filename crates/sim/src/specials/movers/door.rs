//! Doors: ceilings that open, wait and close, and that reopen when they hit a thing.

use serde::{Deserialize, Serialize};
use smelt_defs::SoundId;
use smelt_units::{Fixed, SectorId, TICS_PER_SECOND};

use super::{
    Motion, Mover, Progress,
    plane::{Outcome, PlaneMove},
};
use crate::{
    World,
    specials::{
        Tag,
        line_type::{
            DOOR_WAIT, Direction, DoorAction,
            DoorCycle::{self, *},
            FAST_DOOR_SPEED, Plane, SLOW_DOOR_SPEED,
        },
    },
};

/// An open door stays this far below the lowest ceiling around.
const LIP: Fixed = Fixed::from_int(4);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[doc(alias = "vldoor_t")]
pub(super) struct Door {
    pub(super) cycle: DoorCycle,
    pub(super) phase: Phase,
    pub(super) speed: Fixed,
    pub(super) top: Fixed,
    pub(super) wait: i32,
    /// The tag of the sectors whose light follows the door.
    pub(super) lights: Option<Tag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Phase {
    Moving(Direction),
    /// The tics left to wait. A count that starts at 0 never ends, as in the original.
    Waiting(i32),
}

impl Door {
    /// Runs one tic of a door. Using a manual line can send a door in a direction that its cycle lacks, such
    /// as closing a door that only opens. That door never finishes, and its sector stays busy.
    #[doc(alias = "T_VerticalDoor")]
    pub(super) fn advance(&mut self, world: &mut World, sector: SectorId) -> Progress {
        let direction = match self.phase {
            Phase::Moving(direction) => direction,
            Phase::Waiting(1) => return self.end_wait(world, sector),
            Phase::Waiting(tics) => {
                self.phase = Phase::Waiting(tics.wrapping_sub(1));
                return Progress::Going;
            }
        };
        let target = if direction == Direction::Up { self.top } else { world.height(sector, Plane::Floor) };
        let outcome =
            world.move_plane(sector, Plane::Ceiling, PlaneMove::gentle(direction, self.speed, target));
        self.light_up(world, sector, direction, outcome);
        match (outcome, direction, self.cycle) {
            (Outcome::Arrived, Direction::Up, OpenWaitClose)
            | (Outcome::Arrived, Direction::Down, CloseWaitOpen) => self.phase = Phase::Waiting(self.wait),
            (Outcome::Arrived, Direction::Up, Open | CloseWaitOpen) => return Progress::Done,
            (Outcome::Arrived, Direction::Down, OpenWaitClose | Close) => {
                if self.is_fast() && world.compat.specials.doom_fast_door_sounds {
                    world.start_sound(SoundId::FAST_DOOR_CLOSE, sector);
                }
                return Progress::Done;
            }
            (Outcome::Blocked, _, cycle) if cycle != Close => {
                self.phase = Phase::Moving(Direction::Up);
                let fast = self.is_fast() && !world.compat.specials.doom_fast_door_sounds;
                world.start_sound(sound(Direction::Up, fast), sector);
            }
            _ => {}
        }
        Progress::Going
    }

    fn end_wait(&mut self, world: &mut World, sector: SectorId) -> Progress {
        let direction = if self.cycle == OpenWaitClose { Direction::Down } else { Direction::Up };
        if self.cycle == OpenLater {
            self.cycle = OpenWaitClose;
        }
        self.phase = Phase::Moving(direction);
        world.start_sound(sound(direction, self.is_fast()), sector);
        Progress::Going
    }

    fn light_up(&self, world: &mut World, sector: SectorId, direction: Direction, outcome: Outcome) {
        let floor = world.height(sector, Plane::Floor);
        let Some(tag) = self.lights.filter(|_| self.top != floor) else { return };
        if world.compat.specials.gradual_door_lights {
            world.blend_lights(tag, (world.height(sector, Plane::Ceiling) - floor) / (self.top - floor));
        } else if outcome == Outcome::Arrived {
            world.blend_lights(tag, if direction == Direction::Up { Fixed::ONE } else { Fixed::ZERO });
        }
    }

    fn is_fast(&self) -> bool {
        self.speed >= FAST_DOOR_SPEED
    }
}

fn sound(direction: Direction, fast: bool) -> SoundId {
    match (direction, fast) {
        (Direction::Up, false) => SoundId::DOOR_OPEN,
        (Direction::Up, true) => SoundId::FAST_DOOR_OPEN,
        (Direction::Down, false) => SoundId::DOOR_CLOSE,
        (Direction::Down, true) => SoundId::FAST_DOOR_CLOSE,
    }
}

impl World {
    /// Starts a door in each idle sector. `lights` is a manual line's tag, whose sectors' light follows the
    /// door.
    #[doc(alias = "EV_DoDoor")]
    pub(in crate::specials) fn start_doors(
        &mut self,
        sectors: &[SectorId],
        action: DoorAction,
        lights: Option<Tag>,
    ) -> bool {
        self.start_movers(sectors, Plane::Ceiling, |world, sector| world.plan_door(sector, action, lights))
    }

    /// Uses one of Doom's manual doors, and returns whether a new door started. If the sector is already
    /// moving, a line that `reverses` turns the door round, and any other starts a second mover on the same
    /// sector.
    #[doc(alias = "EV_VerticalDoor")]
    pub(in crate::specials) fn use_manual_door(
        &mut self,
        sector: SectorId,
        action: DoorAction,
        lights: Tag,
        reverses: bool,
        by_player: bool,
    ) -> bool {
        let one_mover = !self.compat.specials.separate_floor_and_ceiling_movers;
        let active = self.specials.movers.active[sector];
        let Some(holder) = active.ceiling.or(active.floor.filter(|_| one_mover)).filter(|_| reverses) else {
            let door = self.plan_door(sector, action, Some(lights));
            self.add_mover(sector, door);
            return true;
        };
        match &mut self.specials.movers.slots[holder] {
            Some(Mover { motion: Motion::Door(door), .. }) => {
                if door.phase == Phase::Moving(Direction::Down) {
                    door.phase = Phase::Moving(Direction::Up);
                } else if by_player {
                    door.phase = Phase::Moving(Direction::Down);
                }
            }
            // Doom assumes that the mover is a door, and sets its direction to -1. In a lift, that field is
            // the wait.
            Some(Mover { motion: Motion::Lift(lift), paused: false, .. }) if by_player => lift.wait = -1,
            _ => {}
        }
        false
    }

    /// Sector type 10. Doom sets neither this door's open height nor its wait, so both are 0.
    pub(in crate::specials) fn close_door_after_30_seconds(&mut self, sector: SectorId) {
        self.add_timed_door(sector, OpenWaitClose, 30, Fixed::ZERO, 0);
    }

    /// Sector type 14.
    pub(in crate::specials) fn open_door_after_5_minutes(&mut self, sector: SectorId) {
        self.add_timed_door(sector, OpenLater, 5 * 60, self.open_height(sector), DOOR_WAIT);
    }

    fn add_timed_door(&mut self, sector: SectorId, cycle: DoorCycle, seconds: u32, top: Fixed, wait: i32) {
        let phase = Phase::Waiting((seconds * TICS_PER_SECOND) as i32);
        let door = Door { cycle, phase, speed: SLOW_DOOR_SPEED, top, wait, lights: None };
        self.add_mover(sector, Motion::Door(door));
    }

    fn plan_door(&mut self, sector: SectorId, action: DoorAction, lights: Option<Tag>) -> Motion {
        let DoorAction { cycle, speed, wait } = action;
        let ceiling = self.height(sector, Plane::Ceiling);
        let top = if cycle == CloseWaitOpen { ceiling } else { self.open_height(sector) };
        let direction = if matches!(cycle, Close | CloseWaitOpen) { Direction::Down } else { Direction::Up };
        let lights = lights.filter(|&tag| tag != 0 && self.compat.specials.door_lights);
        let door = Door { cycle, phase: Phase::Moving(direction), speed, top, wait, lights };
        if direction == Direction::Down || top != ceiling {
            self.start_sound(sound(direction, door.is_fast()), sector);
        }
        Motion::Door(door)
    }

    fn open_height(&self, sector: SectorId) -> Fixed {
        self.lowest_around(sector, Plane::Ceiling) - LIP
    }
}
