//! A line type is data: a trigger, who may pull it, and an action.

mod action;
mod describe;
mod generalized;
mod named;
mod table;
mod target;

pub(crate) use action::*;
pub use describe::{CeilingAdvice, Purpose};
pub(super) use generalized::REVERSE_STAIRS;
pub(super) use named::{
    CEILING_TO_HIGHEST, DOOR_WAIT, FAST_DOOR_SPEED, FLOOR_BY_TEXTURE, FLOOR_TO_LOWEST, OPEN, OPEN_FAST,
    SLOW_DOOR_SPEED,
};
pub use target::Target;

use super::locks::Lock;
use crate::Complevel;

/// What a line's type number means. `Display` says it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineType {
    pub(super) trigger: Trigger,
    pub(super) repeats: bool,
    pub(super) action: Action,
    pub(super) origin: Origin,
    pub(super) users: Users,
    pub(super) lock: Option<Lock>,
    pub(super) tag: TagRule,
    pub(super) spending: Spending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trigger {
    Walk,
    /// Used, and acting on the tagged sectors.
    Switch,
    Gun,
    /// Used, and acting on the sector behind the line.
    Push,
    LevelStart,
}

/// The engine that brought a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Doom,
    Boom,
    Generalized,
    /// Generalized crushers on walk lines, which Boom forgot and MBF21 made work.
    GeneralizedMbf21,
    Mbf,
    Mbf21,
}

/// Who can trigger a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Users {
    Players,
    Anyone,
    /// Monsters too, unless the line is flagged secret.
    AnyoneUnlessSecret,
    Monsters,
}

/// What becomes of a line whose tag is 0. Where it works, it acts on every untagged sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TagRule {
    Works,
    /// It works if the rules allow zero tags.
    ByRules,
    Refused,
}

/// When a trigger counts: a switch flips then, and a line that works once is used up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spending {
    IfStarted,
    Always,
    Never,
}

impl LineType {
    /// The meaning of a type number, if it has one under any rules.
    pub fn of(number: u16) -> Option<Self> {
        generalized::decode(number).or_else(|| table::look_up(number))
    }

    /// The lowest of the usual complevels at which it works.
    pub fn complevel(self) -> Complevel {
        match self.origin {
            Origin::Doom => Complevel::DOOM_19,
            Origin::Boom | Origin::Generalized => Complevel::BOOM,
            Origin::Mbf => Complevel::MBF,
            Origin::Mbf21 | Origin::GeneralizedMbf21 => Complevel::MBF21,
        }
    }

    /// Whether Doom's rules ignore it. MBF's sky transfers only change the picture, and work under any.
    pub(crate) fn needs_boom(self) -> bool {
        !matches!(self.origin, Origin::Doom | Origin::Mbf)
    }

    pub(super) fn is_generalized(self) -> bool {
        matches!(self.origin, Origin::Generalized | Origin::GeneralizedMbf21)
    }

    /// Its effect, if it is one of those that need no trigger.
    pub(super) fn passive(self) -> Option<Passive> {
        match self.action {
            Action::Passive(passive) => Some(passive),
            _ => None,
        }
    }
}
