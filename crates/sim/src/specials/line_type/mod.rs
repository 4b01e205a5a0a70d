//! A line type is data: a trigger, who may activate it, and an action.

mod action;
mod describe;
mod generalized;
mod id24;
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
use crate::{Compat, Complevel};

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
    /// The use key activates it, and it acts on the tagged sectors.
    Switch,
    Gun,
    /// A manual line: the use key activates it, and it acts on the sector behind the line.
    Manual,
    LevelStart,
}

/// The engine that introduced a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Doom,
    Boom,
    Generalized,
    /// Generalized crushers on walk lines, which Boom forgot and MBF21 made work.
    GeneralizedMbf21,
    Mbf,
    Mbf21,
    /// Those of ID24's types that change only what is seen and heard.
    Id24Looks,
    Id24,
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

/// Whether a line works with tag 0. If it does, it acts on every untagged sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TagRule {
    Works,
    /// The line works if the rules allow zero tags.
    ByRules,
    Refused,
}

/// When an activation flips the line's switch, and uses up a line that works once.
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

    /// The lowest of complevels 2, 9, 11, 21 and 24 at which the type works.
    pub fn complevel(self) -> Complevel {
        match self.origin {
            Origin::Doom => Complevel::DOOM_19,
            Origin::Boom | Origin::Generalized => Complevel::BOOM,
            Origin::Mbf => Complevel::MBF,
            Origin::Mbf21 | Origin::GeneralizedMbf21 | Origin::Id24Looks => Complevel::MBF21,
            Origin::Id24 => Complevel::ID24,
        }
    }

    /// Whether the type came with ID24.
    pub fn is_id24(self) -> bool {
        matches!(self.origin, Origin::Id24Looks | Origin::Id24)
    }

    /// Whether the line's upper and lower textures name songs or colormaps instead.
    pub fn names_lumps(self) -> bool {
        matches!(self.action, Action::Music(_) | Action::Tint | Action::Passive(Passive::Tint))
    }

    /// Whether it is one of ID24's, and the rules are too old for it. The line then counts as of an unknown type.
    pub(crate) fn is_too_new_for(self, compat: &Compat) -> bool {
        match self.origin {
            Origin::Id24Looks => !compat.id24_looks,
            Origin::Id24 => !compat.id24,
            _ => false,
        }
    }

    /// Whether Doom's rules ignore the type. MBF's sky transfers only change the picture, so they work under
    /// any rules.
    pub(crate) fn needs_boom(self) -> bool {
        !matches!(self.origin, Origin::Doom | Origin::Mbf)
    }

    pub(super) fn is_generalized(self) -> bool {
        matches!(self.origin, Origin::Generalized | Origin::GeneralizedMbf21)
    }

    /// The type's effect, if it is one that needs no trigger.
    pub(super) fn passive(self) -> Option<Passive> {
        match self.action {
            Action::Passive(passive) => Some(passive),
            _ => None,
        }
    }
}
