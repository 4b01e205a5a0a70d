//! Movers as a save holds them. The names in quotes are the file format, and never change.

use smelt_schema::{choice, newtype, record};

use super::{
    ActiveMovers, Motion, Mover, MoverId, Movers,
    ceiling::{Ceiling, End},
    door::{self, Door},
    elevator::Elevator,
    floor::Floor,
    lift::{self, Lift, LiftKind},
    plane::{Force, PlaneMove},
    stairs::Step,
    travel::SectorChange,
};
use crate::specials::line_type::{CeilingSound, Direction, DoorCycle};

newtype!(MoverId);
record!(Movers { "slots": slots, "free": free, "by_sector": active });
record!(Mover { "sector": sector, "paused": paused, "motion": motion });
choice!(Motion {
    "door": Door(door),
    "floor": Floor(floor),
    "ceiling": Ceiling(ceiling),
    "lift": Lift(lift),
    "elevator": Elevator(elevator),
});
record!(ActiveMovers { "floor": floor, "ceiling": ceiling, "stair_step": step });
record!(Step { "first": first, "next": next, "built": built });

record!(PlaneMove { "direction": direction, "speed": speed, "target": target, "force": force });
choice!(Direction { "up": Up, "down": Down });
choice!(Force { "gentle": Gentle, "crushing": Crushing, "bruising": HurtsButStops });
record!(SectorChange { "flat": flat, "type": kind });

record!(Door { "cycle": cycle, "phase": phase, "speed": speed, "top": top, "wait": wait, "light_tag": lights });
choice!(door::Phase { "moving": Moving(direction), "waiting": Waiting(tics) });
choice!(DoorCycle {
    "open_wait_close": OpenWaitClose,
    "open": Open,
    "close_wait_open": CloseWaitOpen,
    "close": Close,
    "open_later": OpenLater,
});

record!(Floor { "move": movement, "change": on_arrival });

record!(Ceiling { "move": movement, "tag": tag, "slows": slows, "sound": sound, "end": end });
choice!(CeilingSound { "grinding": Grinding, "at_the_ends": AtTheEnds, "silent": Silent });
choice!(End { "stop": Stop(change), "turn": Turn { "top": top, "bottom": bottom, "speed": speed } });

record!(Lift {
    "type": kind,
    "phase": phase,
    "speed": speed,
    "low": low,
    "high": high,
    "wait": wait,
    "tag": tag,
});
choice!(LiftKind { "return": Return, "one_way": OneWay, "perpetual": Perpetual, "toggle": Toggle });
choice!(lift::Phase { "moving": Moving(direction), "waiting": Waiting(tics) });

record!(Elevator { "direction": direction, "floor": floor, "ceiling": ceiling });
