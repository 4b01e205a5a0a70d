//! What a line can do, as plain data. Doom's types and Boom's generalized ones share these.

use serde::{Deserialize, Serialize};
use smelt_units::Fixed;

use crate::Exit;

/// What a line type does, with its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Door(DoorAction),
    /// Doom's manual door. Unlike a generalized one, it also acts on a sector that is already moving.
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
    /// An exit after which the players start with a pistol.
    ResettingExit(Exit),
    /// Starts the song that the line's upper texture names, or from behind its lower one.
    Music(MusicChange),
    /// Gives the tagged sectors the colormap that the line names in the same way.
    Tint,
    /// Takes effect when the level starts, and has no trigger.
    Passive(Passive),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MusicChange {
    pub loops: bool,
    /// Whether a line that names no song brings back the map's own.
    pub resets: bool,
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
    /// By the height of the shortest texture that borders the moving plane.
    ByShortestTexture,
    /// Doom's version of the above, which counts a missing texture as the first texture in the WAD.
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
    /// The line type fixes the direction, so a plane whose target lies the other way jumps there at once.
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
    /// Waits, and moves slowly for the rest of the way. This is Doom's "lower and crush", which never
    /// crushes.
    SlowFor,
    Crush,
}

/// A new flat, and perhaps a new type, for a moving sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub model: Model,
    pub kind: KindChange,
    /// Whether the change happens when the move starts, instead of when it ends.
    pub at_once: bool,
}

/// The sector that a change copies from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Model {
    /// The sector in front of the line.
    Trigger,
    /// The first neighbour at the target height. Without one nothing changes.
    Neighbour,
    /// The first neighbour at the target height. Without one, the sector gets back the flat and type that it
    /// had when the move began.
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
    /// Type 40, whose floor never moves. Doom finds the sector busy with its ceiling, and Boom does not try.
    CeilingOnly,
    /// Type 151, which moves both.
    Both,
    /// Types 166 and 186, which move the floor only if no ceiling started.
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
    /// Whether the crusher slows down for the rest of a stroke once it hits a thing.
    pub slows: bool,
    pub sound: CeilingSound,
}

/// The sounds that a moving ceiling makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CeilingSound {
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
    /// Up to that height, where it stays. It takes the flat of the sector in front of the line.
    UpAndChange(Height, KindChange),
    /// Between the lowest and the highest floor around, until it is stopped.
    Perpetual {
        /// Generalized lifts choose their first direction from another class of random numbers.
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
    /// Whether the stairs continue into sectors with a different floor flat.
    pub any_flat: bool,
    /// Whether these are generalized stairs, which cannot restart until every step has arrived, and which
    /// reverse at each activation.
    pub generalized: bool,
}

/// The floor that an elevator goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ElevatorStop {
    Next(Direction),
    /// The floor in front of the line.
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
    /// To a destination thing, with fog. The thing loses its momentum.
    WithFog,
    /// To a destination thing, keeping the momentum, height and angle relative to the line.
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
    TransferSky {
        flipped: bool,
    },
    Translucent,
    /// Shifts the tagged sectors' flats by the line's length and direction, turns them by its angle, or both.
    PlaceFlats {
        planes: &'static [Plane],
        shifts: bool,
        turns: bool,
    },
    /// Gives the tagged sectors the colormap that the line's upper texture names.
    Tint,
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
    /// As `OwnWall`, and the line's back moves the same way across the map.
    BothOwnSides(i32),
    /// As `WallsByOffsets`, with their backs too.
    BothSidesByOffsets,
    /// The tagged walls. This and the kinds below take their speed from the line's length and direction.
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
    /// The scroller moves in step with changes in the heights.
    Displacement,
    /// The scroller's speed changes in step with the heights.
    Acceleration,
}
