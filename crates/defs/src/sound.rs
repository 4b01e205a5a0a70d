//! Sound effects and songs.

use std::borrow::Cow;

use smelt_units::define_id;

use crate::{GameMode, MapId};

define_id! {
    /// A sound effect, by DeHackEd's number.
    #[doc(alias = "sfxenum_t")]
    pub SoundId
}

impl SoundId {
    /// The sound that an action's parameter names.
    pub const fn from_number(number: i32) -> Self {
        Self(number as u32)
    }

    /// The sound `count` rows further down the table, for those that come in several takes.
    pub const fn plus(self, count: u32) -> Self {
        Self(self.0.wrapping_add(count))
    }

    /// Whether this is [`SoundId::NONE`], which is silence.
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }
}

/// A sound effect.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "sfxinfo_t")]
pub struct SoundInfo {
    /// The lump's name less its `DS`; empty if nothing has defined the sound.
    pub name: Cow<'static, str>,
    /// When channels run out, the lower number wins.
    pub priority: i32,
}

impl SoundInfo {
    pub(crate) const BLANK: Self = Self { name: Cow::Borrowed(""), priority: 127 };

    /// The name of its lump.
    pub fn lump(&self) -> String {
        format!("DS{}", self.name.to_ascii_uppercase())
    }
}

define_id! {
    /// One of the game's songs.
    #[doc(alias = "musicenum_t")]
    pub MusicId
}

impl MusicId {
    /// The song of a map. Maps past the original's start the list again.
    pub fn of_map(map: MapId, mode: GameMode) -> Self {
        /// The fourth episode has no songs of its own.
        const EPISODE_4: [MusicId; 9] = [
            MusicId::E3M4,
            MusicId::E3M2,
            MusicId::E3M3,
            MusicId::E1M5,
            MusicId::E2M7,
            MusicId::E2M4,
            MusicId::E2M6,
            MusicId::E2M5,
            MusicId::E1M9,
        ];
        let (episode, map) = (u32::from(map.episode.saturating_sub(1)), u32::from(map.map.saturating_sub(1)));
        match (mode, episode) {
            (GameMode::Commercial, _) => {
                Self(Self::MAP01.0 + map % (Self::DOOM2_INTERMISSION.0 + 1 - Self::MAP01.0))
            }
            (_, 0..3) => Self((episode * 9 + map) % Self::MAP01.0),
            _ => EPISODE_4[map as usize % EPISODE_4.len()],
        }
    }
}
