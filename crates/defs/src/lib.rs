//! The game's definitions: states, things, weapons, sounds and strings, and the files that change them.
//!
//! The built-in [`Definitions`] come from the tables in `assets/definitions`, whose names are the constants here:
//! `arch_vile` in `things.txt` is [`ThingType::ARCH_VILE`].

mod action;
mod built_in;
mod cheats;
mod definitions;
mod edition;
mod flags;
mod misc;
mod sound;
mod state;
mod strings;
mod table;
mod thing;
mod weapon;

pub use action::{Action, Engine};
pub use cheats::{Cheat, Cheats};
pub use definitions::Definitions;
pub use edition::{Edition, GameMode, MapId};
pub use flags::{Mbf21Flags, ThingFlags, WeaponFlags};
pub use misc::{Misc, Pars};
pub use sound::{MusicId, SoundId, SoundInfo};
pub use state::{SpriteId, State, StateId};
pub use strings::{Story, Strings, Text};
pub use table::Table;
pub use thing::{ProjectileGroup, ThingInfo, ThingType};
pub use weapon::{Ammo, AmmoInfo, Weapon, WeaponInfo};
