//! Sounds, messages, exits and errors, which a level reports to the game.

use serde::{Deserialize, Serialize};
use smelt_defs::{SoundId, Text};
use smelt_units::{LineId, Point, SectorId};

use crate::{PlayerId, ThingId, World};

/// Something for the front end to play or show. No event affects play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A sound starts.
    Sound(SoundId, SoundSource),
    /// A message for one player.
    Message(PlayerId, Text),
    /// A player has found a secret sector.
    SecretFound(PlayerId),
    /// The music changes to that entry of the map's MUSINFO list.
    MusicChanged(u8),
}

/// Where a sound comes from. A source's new sound cuts off its last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SoundSource {
    /// At full volume wherever the listener is.
    Everywhere,
    /// A thing, which the sound follows.
    Thing(ThingId),
    /// The middle of a sector.
    Sector(SectorId),
    /// The middle of a line.
    Line(LineId),
    /// A player picking something up, which does not cut off their weapon or voice.
    Pickup(PlayerId),
}

/// How a level was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    /// To the next map.
    Normal,
    /// To the secret map.
    Secret,
}

/// Why a level cannot start, or cannot continue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The map has nowhere to put a player.
    #[error("it has no start for player {}", .0.index() + 1)]
    NoPlayerStart(PlayerId),
    /// The map has nowhere to put a deathmatch player.
    #[error("it has no deathmatch starts")]
    NoDeathmatchStart,
    /// Things are multiplying without end, which only a patch can cause.
    #[error("it holds more than {} things", crate::thing::MAX_THINGS)]
    TooManyThings,
    /// A snapshot refers to something that the level lacks.
    #[error("its {0} do not fit the map")]
    Mismatch(&'static str),
}

impl World {
    /// The position of a sound's source. It is `None` for [`SoundSource::Everywhere`], and for a thing that
    /// has been removed, whose sound should stop.
    pub fn sound_position(&self, source: SoundSource) -> Option<Point> {
        let of_thing =
            |id| self.things.get(id).filter(|thing| !thing.is_removed()).map(|thing| thing.position);
        match source {
            SoundSource::Everywhere => None,
            SoundSource::Thing(id) => of_thing(id),
            SoundSource::Pickup(player) => of_thing(self.players[player].body),
            SoundSource::Sector(id) => self.level.outlines.get(id).map(|outline| outline.centre),
            SoundSource::Line(id) => self.level.lines.get(id).map(|line| line.centre()),
        }
    }

    #[doc(alias = "S_StartSound")]
    pub(crate) fn start_sound(&mut self, sound: SoundId, source: impl Into<SoundSource>) {
        if sound != SoundId::NONE {
            self.events.push(Event::Sound(sound, source.into()));
        }
    }

    pub(crate) fn show_message(&mut self, player: PlayerId, text: Text) {
        self.events.push(Event::Message(player, text));
    }
}

impl From<ThingId> for SoundSource {
    fn from(thing: ThingId) -> Self {
        Self::Thing(thing)
    }
}

impl From<SectorId> for SoundSource {
    fn from(sector: SectorId) -> Self {
        Self::Sector(sector)
    }
}
