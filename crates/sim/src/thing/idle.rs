//! A shortcut for the tic of a thing that has little to do, as most things have in most tics.

use smelt_defs::{Definitions, Id24Flags, ThingFlags};
use smelt_units::Point;

use super::{Status, Thing};
use crate::World;

/// What a thing at rest does in each tic. It holds until something writes to the thing, when [`Things`] forgets it.
///
/// [`Things`]: super::Things
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) enum Idleness {
    #[default]
    Unknown,
    CountsDown,
    AwaitsRespawn,
}

impl Clone for Idleness {
    /// A copy of a thing can be changed unseen, and then put back.
    fn clone(&self) -> Self {
        Self::Unknown
    }
}

/// The rules that decide whether a thing is idle in this tic.
#[derive(Clone, Copy)]
pub(crate) struct IdleRules {
    mbf_things: bool,
    is_respawn_tic: bool,
    /// A thing with a flag in `respawning` may be waiting to respawn, and one with a flag in `busy` is never idle.
    respawning: ThingFlags,
    busy: ThingFlags,
}

/// What the shortcut has left to do of a thing's tic.
pub(crate) enum Left {
    Nothing,
    NextState,
    Everything,
}

impl World {
    pub(crate) fn idle_rules(&self) -> IdleRules {
        let flag_if = |holds, flag| if holds { flag } else { ThingFlags::empty() };
        IdleRules {
            mbf_things: self.compat.mbf_things,
            is_respawn_tic: self.is_respawn_tic(),
            respawning: flag_if(self.rules().respawning_monsters(), ThingFlags::COUNT_KILL),
            busy: ThingFlags::SKULL_FLY | flag_if(self.level.has_deadly_floors, ThingFlags::SHOOTABLE),
        }
    }
}

impl Thing {
    /// Does the work of [`World::think_thing`], if the thing only counts tics, or also rises or falls freely.
    #[inline(always)]
    pub(crate) fn tick_if_idle(&mut self, rules: IdleRules, defs: &Definitions) -> Left {
        if self.idleness != Idleness::CountsDown {
            if self.idleness == Idleness::Unknown && !self.begin_idle_tic(rules, defs) {
                return Left::Everything;
            }
            if self.idleness == Idleness::AwaitsRespawn {
                if rules.is_respawn_tic {
                    return Left::Everything;
                }
                self.move_count = self.move_count.wrapping_add(1);
            }
        }
        self.tics = self.tics.wrapping_sub((self.tics != -1).into());
        if self.tics == 0 { Left::NextState } else { Left::Nothing }
    }

    /// Returns whether the thing is idle, and if so does the part of its tic that comes before the counting.
    #[inline(always)]
    fn begin_idle_tic(&mut self, rules: IdleRules, defs: &Definitions) -> bool {
        if self.momentum != Point::ZERO
            || self.has(rules.busy)
            || self.status.intersects(Status::REMOVED | Status::MUSIC_CHANGER)
            || self.tics == 0
        {
            return false;
        }
        self.reset_interpolation();
        let awaits_respawn = self.tics == -1
            && self.has(rules.respawning)
            && !defs.id24.things[self.kind].flags.contains(Id24Flags::NO_RESPAWN);
        if self.z != self.floor_z || !self.momentum_z.is_zero() {
            return !awaits_respawn && self.drift();
        }
        let is_at_rest = !rules.mbf_things || self.is_sentient() || self.has_settled();
        if is_at_rest {
            self.idleness = if awaits_respawn { Idleness::AwaitsRespawn } else { Idleness::CountsDown };
        }
        is_at_rest
    }
}
