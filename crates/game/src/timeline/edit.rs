//! Changes to a level that come from outside the players' commands.

use smelt_sim::PlayerId;
use smelt_units::{Angle, Point};

use crate::cheats::{GameplayCheat, toggle_compatibility};
use crate::run::Run;
use crate::{Content, Event};

/// A timeline notes each of these, and makes it again whenever its tic is replayed.
#[derive(Clone, Copy)]
pub(crate) enum Edit {
    Cheat(PlayerId, GameplayCheat),
    ToggleCompatibility,
    Place(PlayerId, Point, Angle),
    KeepWeapon(PlayerId, bool),
}

impl Edit {
    pub(super) fn apply(self, run: &mut Run, content: &Content, events: &mut Vec<Event>) {
        match self {
            Self::Cheat(player, cheat) => cheat.apply(player, run, content, events),
            Self::ToggleCompatibility => events.push(Event::Message(toggle_compatibility(run, content))),
            Self::Place(player, place, angle) => run.world_mut().place_player(player, place, angle),
            Self::KeepWeapon(player, keeps) => run.world_mut().players[player].keeps_weapon = keeps,
        }
    }
}
