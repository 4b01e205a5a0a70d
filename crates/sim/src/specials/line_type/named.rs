//! The actions that the numbered line types share, by name.

use smelt_units::{Fixed, TICS_PER_SECOND};

use super::{
    Direction::{Down, Up},
    Plane::{Ceiling, Floor},
    *,
};

pub(super) const SECOND: i32 = TICS_PER_SECOND as i32;

/// A speed in units a tic.
pub(super) const fn speed(units: i32) -> Fixed {
    Fixed::from_int(units)
}

pub(super) const HALF_SPEED: Fixed = Fixed(Fixed::ONE.0 / 2);
pub(super) const QUARTER_SPEED: Fixed = Fixed(Fixed::ONE.0 / 4);

// Doors.

pub(crate) const SLOW_DOOR_SPEED: Fixed = speed(2);
pub(crate) const FAST_DOOR_SPEED: Fixed = speed(8);
pub(crate) const DOOR_WAIT: i32 = 150;

const fn door(cycle: DoorCycle, speed: Fixed) -> DoorAction {
    DoorAction { cycle, speed, wait: DOOR_WAIT }
}

pub(super) const RAISE: DoorAction = door(DoorCycle::OpenWaitClose, SLOW_DOOR_SPEED);
pub(super) const RAISE_FAST: DoorAction = door(DoorCycle::OpenWaitClose, FAST_DOOR_SPEED);
pub(crate) const OPEN: DoorAction = door(DoorCycle::Open, SLOW_DOOR_SPEED);
pub(crate) const OPEN_FAST: DoorAction = door(DoorCycle::Open, FAST_DOOR_SPEED);
pub(super) const CLOSE: DoorAction = door(DoorCycle::Close, SLOW_DOOR_SPEED);
pub(super) const CLOSE_FAST: DoorAction = door(DoorCycle::Close, FAST_DOOR_SPEED);
pub(super) const CLOSE_FOR_30_SECONDS: DoorAction =
    DoorAction { wait: 30 * SECOND, ..door(DoorCycle::CloseWaitOpen, SLOW_DOOR_SPEED) };

// Floors and ceilings.

const fn travel(direction: Direction, target: Height) -> Travel {
    Travel { direction, target, speed: speed(1), obstacle: Obstacle::WaitFor, change: None }
}

pub(super) const FLOOR_TO_HIGHEST: Travel = travel(Down, Height::Highest(Floor));
pub(super) const FLOOR_ABOVE_HIGHEST_FAST: Travel =
    Travel { speed: speed(4), ..travel(Down, Height::AboveHighestFloor) };
pub(crate) const FLOOR_TO_LOWEST: Travel = travel(Down, Height::Lowest(Floor));
pub(super) const FLOOR_TO_LOWEST_AND_CHANGE: Travel = Travel {
    change: Some(Change { model: Model::NeighbourOrSelf, kind: KindChange::Copy, at_once: false }),
    ..FLOOR_TO_LOWEST
};
pub(super) const FLOOR_TO_NEXT_LOWER: Travel = travel(Down, Height::Next);
pub(super) const FLOOR_TO_NEXT: Travel = travel(Up, Height::Next);
pub(super) const FLOOR_TO_NEXT_FAST: Travel = Travel { speed: speed(4), ..FLOOR_TO_NEXT };
pub(super) const FLOOR_TO_CEILING: Travel = travel(Up, Height::BelowAnyCeiling(0));
pub(super) const FLOOR_CRUSH: Travel =
    Travel { obstacle: Obstacle::Crush, ..travel(Up, Height::BelowAnyCeiling(8)) };
pub(crate) const FLOOR_BY_TEXTURE: Travel = travel(Up, Height::ByShortestOrMissingTexture);
pub(super) const FLOOR_BY_24: Travel = travel(Up, Height::By(24));
pub(super) const FLOOR_BY_24_AND_CHANGE: Travel = Travel {
    change: Some(Change { model: Model::Trigger, kind: KindChange::Copy, at_once: true }),
    ..FLOOR_BY_24
};
pub(super) const FLOOR_BY_512: Travel = travel(Up, Height::By(512));

pub(crate) const CEILING_TO_HIGHEST: Travel = travel(Up, Height::Highest(Ceiling));
pub(super) const CEILING_TO_LOWEST: Travel = travel(Down, Height::Lowest(Ceiling));
pub(super) const CEILING_TO_HIGHEST_FLOOR: Travel = travel(Down, Height::Highest(Floor));
pub(super) const CEILING_TO_FLOOR: Travel = travel(Down, Height::Own(Floor));
pub(super) const CEILING_ABOVE_FLOOR: Travel =
    Travel { obstacle: Obstacle::SlowFor, ..travel(Down, Height::AboveOwnFloor) };

// Crushers.

pub(super) const SLOW: CrusherAction =
    CrusherAction { speed: speed(1), slows: true, sound: CeilingSound::Grinding };
pub(super) const FAST: CrusherAction = CrusherAction { speed: speed(2), slows: false, ..SLOW };
pub(super) const QUIET: CrusherAction = CrusherAction { sound: CeilingSound::AtTheEnds, ..SLOW };

// Lifts.

const fn lift(route: Route, speed: Fixed) -> LiftAction {
    LiftAction { route, speed, wait: 3 * SECOND }
}

const fn up_and_change(target: Height, kind: KindChange) -> LiftAction {
    LiftAction { route: Route::UpAndChange(target, kind), speed: HALF_SPEED, wait: 0 }
}

pub(super) const DOWN_AND_BACK: LiftAction = lift(Route::DownAndBack(Height::Lowest(Floor)), speed(4));
pub(super) const DOWN_AND_BACK_FAST: LiftAction = LiftAction { speed: speed(8), ..DOWN_AND_BACK };
pub(super) const PERPETUAL: LiftAction = lift(Route::Perpetual { generalized: false }, speed(1));
pub(super) const TOGGLE: LiftAction = lift(Route::Toggle, speed(1));
pub(super) const UP_TO_NEXT: LiftAction = up_and_change(Height::Next, KindChange::Clear);
pub(super) const UP_24: LiftAction = up_and_change(Height::By(24), KindChange::Keep);
pub(super) const UP_32: LiftAction = up_and_change(Height::By(32), KindChange::Keep);

// Stairs.

pub(super) const STEPS_OF_8: StairsAction = StairsAction {
    direction: Up,
    step: Fixed::from_int(8),
    speed: QUARTER_SPEED,
    crush: false,
    any_flat: false,
    generalized: false,
};
pub(super) const STEPS_OF_16_FAST: StairsAction =
    StairsAction { step: Fixed::from_int(16), speed: speed(4), crush: true, ..STEPS_OF_8 };

// Lights.

pub(super) const DARK: LightAction = LightAction::Set(35);
pub(super) const BRIGHT: LightAction = LightAction::Set(255);
