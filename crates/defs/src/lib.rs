//! The game's definitions: states, things, weapons, sounds and strings, and the files that change them.
//!
//! The built-in [`Definitions`] come from the tables in `assets/definitions`, whose names are the constants here:
//! `arch_vile` in `things.txt` is [`ThingType::ARCH_VILE`].

mod action;
mod ambient;
mod built_in;
mod cheats;
mod definitions;
mod dehacked;
mod edition;
mod flags;
mod id24;
mod lumps;
mod map_info;
mod misc;
mod number;
mod problem;
mod sound;
mod state;
mod strings;
mod table;
mod thing;
mod variants;
mod weapon;

pub use action::{Action, Engine};
pub use ambient::{AMBIENT_THINGS, Ambient, AmbientSounds};
pub use cheats::{Cheat, Cheats};
pub use definitions::Definitions;
pub use dehacked::{Patcher, inline_includes, looks_like_patch};
pub use edition::{Edition, GameMode, MapId};
pub use flags::{Mbf21Flags, ThingFlags, WeaponFlags};
pub use id24::{
    AmmoExtras, AmmoId, Id24, Id24Flags, ItemType, Pickup, Portion, ThingExtras, WeaponExtras, WeaponId,
};
pub use lumps::{MusicChanges, Options, declared_engine, declares_id24};
pub use map_info::{BossAction, Clearable, Ending, Episode, MapEntry, MapInfo, MapScreens};
pub use misc::{Misc, Pars};
pub use problem::ParseError;
pub use sound::{MusicId, SoundId, SoundInfo};
pub use state::{SpriteId, State, StateId};
pub use strings::{Story, Strings, Text};
pub use table::Table;
pub use thing::{ProjectileGroup, ThingInfo, ThingType};
pub use weapon::{Ammo, AmmoInfo, Weapon, WeaponInfo};
