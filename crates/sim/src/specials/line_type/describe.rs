//! Line types in words, for mappers.

use std::fmt;

use super::*;
use crate::{Exit, specials::locks::KeyColour};

/// What a line is for, in the categories that an automap colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The line ends the level.
    Exit,
    /// The line teleports players.
    Teleport,
    /// The line works a door without a key.
    Door,
    /// The line needs a key of that colour. `None` means any key, or all of them.
    Locked(Option<KeyColour>),
    /// Anything else.
    Other,
}

/// What line type 40, 151, 166 or 186 really does, and what to use in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CeilingAdvice {
    /// What the type does at the complevel that was asked about.
    pub effect: &'static str,
    /// The generalized type with the same trigger that raises the ceiling.
    pub ceiling_type: u16,
    /// The generalized type with the same trigger that lowers the floor.
    pub floor_type: u16,
}

impl LineType {
    /// What the line type is for.
    pub fn purpose(self) -> Purpose {
        match (self.lock, self.action) {
            (Some(lock), _) => Purpose::Locked(lock.colour()),
            (_, Action::Exit(_) | Action::ResettingExit(_)) => Purpose::Exit,
            (_, Action::Teleport(_)) if self.users != Users::Monsters => Purpose::Teleport,
            (_, Action::Door(_) | Action::ManualDoor(_)) => Purpose::Door,
            _ => Purpose::Other,
        }
    }

    /// Advice for mappers, if this is one of the four types that claim to raise the ceiling and lower the
    /// floor.
    pub fn ceiling_advice(self, complevel: Complevel) -> Option<CeilingAdvice> {
        let Action::CeilingAndFloor(pairing) = self.action else { return None };
        let effect = match pairing {
            _ if self.origin != Origin::Doom && complevel.is_vanilla() => "does nothing",
            Pairing::CeilingOnly => "raises the ceiling, and never lowers the floor",
            Pairing::Both => "raises the ceiling and lowers the floor",
            Pairing::FloorIfNoCeiling if self.repeats => {
                "raises the ceiling; only a second press while every tagged ceiling is moving lowers the floor"
            }
            Pairing::FloorIfNoCeiling => {
                "raises the ceiling; it lowers the floor only if every tagged ceiling is already moving"
            }
        };
        let (ceiling_type, floor_type) = generalized::ceiling_up_and_floor_down(self);
        Some(CeilingAdvice { effect, ceiling_type, floor_type })
    }
}

impl fmt::Display for LineType {
    /// For example "SR door: open, with the red key".
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.trigger {
            Trigger::Walk => 'W',
            Trigger::Switch => 'S',
            Trigger::Gun => 'G',
            Trigger::Manual => 'D',
            Trigger::LevelStart => return formatter.write_str(&action(self.action)),
        };
        write!(formatter, "{letter}{} {}", if self.repeats { 'R' } else { '1' }, action(self.action))?;
        if let Some(lock) = self.lock {
            write!(formatter, ", with {lock}")?;
        }
        if self.users == Users::Monsters { formatter.write_str(", for monsters only") } else { Ok(()) }
    }
}

fn action(action: Action) -> String {
    let words = match action {
        Action::Floor(travel) => return plane_move(Plane::Floor, travel),
        Action::Ceiling(travel) => return plane_move(Plane::Ceiling, travel),
        Action::Light(LightAction::Set(light)) => return format!("light: to {light}"),
        Action::Stairs(stairs) => {
            return format!("stairs: {} in steps of {}", way(stairs.direction), stairs.step.to_int());
        }
        Action::Door(door) | Action::ManualDoor(door) => match door.cycle {
            DoorCycle::OpenWaitClose | DoorCycle::OpenLater => "door: open, wait, close",
            DoorCycle::Open => "door: open",
            DoorCycle::CloseWaitOpen => "door: close, wait, open",
            DoorCycle::Close => "door: close",
        },
        Action::CeilingAndFloor(Pairing::CeilingOnly) => "ceiling: up to the highest ceiling around",
        Action::CeilingAndFloor(Pairing::Both) => "ceiling up and floor down",
        Action::CeilingAndFloor(Pairing::FloorIfNoCeiling) => "ceiling up, or failing that floor down",
        Action::Crusher(_) => "crusher: start",
        Action::StopCeilings => "crusher: stop",
        Action::Lift(lift) => match lift.route {
            Route::DownAndBack(_) => "lift: down, wait, up",
            Route::UpAndChange(..) => "lift: up for good, changing its flat",
            Route::Perpetual { .. } => "lift: up and down until stopped",
            Route::Toggle => "lift: to the ceiling or back, at once",
        },
        Action::StopLifts => "lift: stop",
        Action::Donut => "donut",
        Action::Elevator(ElevatorStop::Next(Direction::Up)) => "elevator: up a floor",
        Action::Elevator(ElevatorStop::Next(Direction::Down)) => "elevator: down a floor",
        Action::Elevator(ElevatorStop::Caller) => "elevator: call",
        Action::ChangeFloor(_) => "floor: change its flat and type",
        Action::Light(LightAction::BrightestNeighbour) => "light: to the brightest around",
        Action::Light(LightAction::DarkestNeighbour) => "light: to the darkest around",
        Action::Light(LightAction::Strobe) => "light: start blinking",
        Action::Teleport(Teleport::WithFog) => "teleport",
        Action::Teleport(Teleport::Silent) => "silent teleport",
        Action::Teleport(Teleport::ToLine { .. }) => "silent teleport to a line",
        Action::Exit(Exit::Normal) => "exit",
        Action::Exit(Exit::Secret) => "secret exit",
        Action::ResettingExit(Exit::Normal) => "exit, resetting the inventory",
        Action::ResettingExit(Exit::Secret) => "secret exit, resetting the inventory",
        Action::Music(MusicChange { loops: true, .. }) => "music: change",
        Action::Music(_) => "music: play once",
        Action::Tint => "colormap: change",
        Action::Passive(effect) => passive(effect),
    };
    words.to_owned()
}

fn plane_move(moving: Plane, travel: Travel) -> String {
    let target = match travel.target {
        Height::Highest(plane) => format!("to the highest {} around", name(plane)),
        Height::Lowest(plane) => format!("to the lowest {} around", name(plane)),
        Height::Next => format!("to the next {}", name(moving)),
        Height::Own(plane) => format!("to the {}", name(plane)),
        Height::By(units) => format!("by {units}"),
        Height::ByShortestTexture | Height::ByShortestOrMissingTexture => "by the shortest texture".into(),
        Height::AboveHighestFloor => "to 8 above the highest floor around".into(),
        Height::AboveOwnFloor => "to 8 above the floor".into(),
        Height::BelowAnyCeiling(0) => "to the lowest ceiling".into(),
        Height::BelowAnyCeiling(units) => format!("to {units} below the lowest ceiling"),
    };
    let crush = if travel.obstacle == Obstacle::Crush { ", crushing" } else { "" };
    let change = if travel.change.is_some() { ", changing its flat" } else { "" };
    format!("{}: {} {target}{crush}{change}", name(moving), way(travel.direction))
}

fn passive(effect: Passive) -> &'static str {
    match effect {
        Passive::Scroll(Scroll::Ceilings, _) => "scrolling ceiling",
        Passive::Scroll(Scroll::Floors, _) => "scrolling floor",
        Passive::Scroll(Scroll::Things | Scroll::FloorsAndThings, _) => "conveyor",
        Passive::Scroll(..) => "scrolling wall",
        Passive::Friction => "friction",
        Passive::Wind => "wind",
        Passive::Current => "current",
        Passive::PointPusher => "point pusher",
        Passive::TransferHeights => "height transfer",
        Passive::TransferLight(Plane::Floor) => "floor light transfer",
        Passive::TransferLight(Plane::Ceiling) => "ceiling light transfer",
        Passive::TransferSky { .. } => "sky transfer",
        Passive::Translucent => "translucent wall",
        Passive::PlaceFlats { turns: false, .. } => "offset flat",
        Passive::PlaceFlats { shifts: false, .. } => "rotated flat",
        Passive::PlaceFlats { .. } => "offset and rotated flat",
        Passive::Tint => "sector colormap",
    }
}

fn name(plane: Plane) -> &'static str {
    if plane == Plane::Floor { "floor" } else { "ceiling" }
}

fn way(direction: Direction) -> &'static str {
    if direction == Direction::Up { "up" } else { "down" }
}
