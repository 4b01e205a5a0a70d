//! What a line can do, as plain data. Doom's types and Boom's generalized ones share these.

use serde::{Deserialize, Serialize};
use smelt_units::Fixed;

use crate::Exit;

/// The deed of a line type, with its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Door(DoorAction),
    /// Doom's pushed door. Unlike Boom's, it also acts on a sector that is already moving.
    ManualDoor(DoorAction),
    Floor(Travel),
    Ceiling(Travel),
    /// Raises the ceiling to the highest around and, depending on the type, lowers the floor.
    CeilingAndFloor(Pairing),
    Crusher(CrusherAction),
    /// Pauses every ceiling that has the tag, whether it is a crusher or not.
    StopCeilings,
    Lift(LiftAction),
    StopLifts,
    Stairs(StairsAction),
    Donut,
    Elevator(ElevatorStop),
    /// Changes a floor's flat and type without moving it.
    ChangeFloor(Model),
    Light(LightAction),
    Teleport(Teleport),
    Exit(Exit),
    /// Takes effect when the level starts, and is never triggered.
    Passive(Passive),
}

/// Which way a floor or ceiling moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Direction {
    Up,
    Down,
}

impl Direction {
    /// `distance`, negated when it is downward.
    pub(crate) fn signed(self, distance: Fixed) -> Fixed {
        match self {
            Self::Up => distance,
            Self::Down => -distance,
        }
    }
}

/// The floor or the ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Plane {
    Floor,
    Ceiling,
}

/// A height, measured from the moving sector and its neighbours when the line is triggered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Height {
    /// The highest such plane among the neighbours.
    Highest(Plane),
    /// The lowest such plane among the neighbours. The sector's own floor counts too.
    Lowest(Plane),
    /// The nearest neighbouring height of the moving plane, in the direction of travel.
    Next,
    /// The sector's own plane.
    Own(Plane),
    /// That many units in the direction of travel.
    By(i32),
    /// As far as the shortest texture that borders the moving plane is high.
    ByShortestTexture,
    /// Doom's form of that, which takes a missing texture for the first in the WAD.
    ByShortestOrMissingTexture,
    /// Eight units above the highest neighbouring floor, unless the floor is level with it.
    AboveHighestFloor,
    /// Eight units above the sector's own floor.
    AboveOwnFloor,
    /// That many units below the lowest ceiling, the sector's own included.
    BelowAnyCeiling(i32),
}

/// One move of a floor or a ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Travel {
    /// Fixed by the type, so a target on the wrong side is reached at once.
    pub direction: Direction,
    pub target: Height,
    pub speed: Fixed,
    pub obstacle: Obstacle,
    pub change: Option<Change>,
}

/// What a plane does about a thing in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    WaitFor,
    /// Waits, and creeps for the rest of the way: Doom's "lower and crush", which never crushed.
    SlowFor,
    Crush,
}

/// A new flat, and perhaps a new type, for a moving sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub model: Model,
    pub kind: KindChange,
    /// Whether it comes with the trigger, and not on arrival.
    pub at_once: bool,
}

/// The sector that a change copies from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Model {
    /// The one in front of the line.
    Trigger,
    /// The first neighbour at the target height. Without one nothing changes.
    Neighbour,
    /// The same, but without one the sector gets back what it had when it set off.
    NeighbourOrSelf,
}

/// What a change does to the sector's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KindChange {
    Keep,
    Clear,
    Copy,
}

/// What the floor does in the four types that were meant to move both planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pairing {
    /// Type 40. Doom found the sector busy with its ceiling, and Boom does not try.
    CeilingOnly,
    /// Type 151.
    Both,
    /// Types 166 and 186, where Boom stops at the first of the two that succeeds.
    FloorIfNoCeiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DoorAction {
    pub cycle: DoorCycle,
    pub speed: Fixed,
    /// The pause in the middle of the cycle, in tics.
    pub wait: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum DoorCycle {
    OpenWaitClose,
    Open,
    CloseWaitOpen,
    Close,
    /// Sector type 14 before its five minutes are up. It then turns into `OpenWaitClose`.
    OpenLater,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CrusherAction {
    pub speed: Fixed,
    /// Whether it creeps for the rest of a stroke in which it meets something.
    pub slows: bool,
    pub noise: Noise,
}

/// What is heard of a ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Noise {
    Grinding,
    AtTheEnds,
    Silent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LiftAction {
    pub route: Route,
    pub speed: Fixed,
    /// The pause at each end, in tics.
    pub wait: i32,
}

/// Where a lift goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// Down to that height, and back.
    DownAndBack(Height),
    /// Up to that height for good, with the flat of the sector in front of the line.
    UpAndChange(Height, KindChange),
    /// Between the lowest and the highest floor around, until it is stopped.
    Perpetual {
        /// Boom's generalized lifts draw on a class of random numbers of their own.
        generalized: bool,
    },
    /// To the ceiling in an instant, and back at the next trigger.
    Toggle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StairsAction {
    pub direction: Direction,
    pub step: Fixed,
    pub speed: Fixed,
    pub crush: bool,
    /// Whether the flight goes on into sectors with another flat.
    pub any_flat: bool,
    /// Boom's generalized stairs: locked until the whole flight is built, and reversed at each trigger.
    pub generalized: bool,
}

/// The floor that an elevator goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ElevatorStop {
    Next(Direction),
    /// The one in front of the line.
    Caller,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LightAction {
    Set(i16),
    BrightestNeighbour,
    DarkestNeighbour,
    Strobe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Teleport {
    /// To a destination thing, with fog, and to a standstill.
    Foggy,
    /// To a destination thing, keeping speed, height and bearing relative to the line.
    Silent,
    /// To the matching place on another line.
    ToLine { reversed: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passive {
    Scroll(Scroll, Drive),
    Friction,
    Wind,
    Current,
    PointPusher,
    TransferHeights,
    TransferLight(Plane),
    TransferSky { flipped: bool },
    Translucent,
}

/// What scrolls, and where its speed is read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scroll {
    /// The line's own front, that many units leftward a tic.
    OwnWall(i32),
    /// The line's own front, by its offsets.
    OwnWallByOffsets,
    /// The tagged walls, by an eighth of the line's offsets.
    WallsByOffsets,
    /// The tagged walls. This and the rest go by the line's length and direction.
    Walls,
    Ceilings,
    Floors,
    Things,
    FloorsAndThings,
}

/// How a scroller depends on the heights of the sector in front of its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drive {
    Constant,
    /// It moves as they change.
    Displacement,
    /// It gains speed as they change.
    Acceleration,
}
