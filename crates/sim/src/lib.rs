//! One level of Doom, one tic at a time, under the rules of Doom, Boom, MBF or MBF21.
//!
//! A [`Level`] holds what never changes and a [`World`] holds the rest. A demo records only input, so one
//! random number taken out of order desyncs it. Every rule here therefore keeps the original's arithmetic and
//! order of events, bugs included. There is no clock, file, float or global, so equal commands always give
//! equal worlds.
//!
//! "The original" means the engine whose complevel is being played. `docs/simulation.md` follows a tic
//! through this crate.

mod action;
mod attack;
mod bits;
mod command;
mod conduct;
mod event;
mod geometry;
mod level;
mod monster;
mod movement;
mod overflow;
mod player;
mod random;
mod rules;
mod sector;
mod sight;
mod space;
pub mod specials;
mod thing;
mod weapon;
mod world;

pub use command::{Buttons, TicCommand};
pub use conduct::Conduct;
pub use event::{Event, Exit, Fault, SoundSource};
pub use geometry::Ray;
pub use level::{Assets, Level, Line};
pub use player::{Bob, Cheats, Key, Keys, Life, MAX_PLAYERS, Player, PlayerId, Power, WeaponSprite};
pub use random::Random;
#[cfg(feature = "invert-flags")]
#[doc(hidden)]
pub use rules::inversion;
pub use rules::{BossAction, Comp, Compat, Complevel, Multiplayer, Options, Rules, Skill};
pub use rules::{DsdaVersion, LowMemory, Overflows, PrBoomFaults, PrBoomVersion, QuirkFlag, Quirks};
pub use sector::{LineState, Sector, Side};
pub use thing::{Thing, ThingId, Things};
pub use world::{Party, Snapshot, Totals, World};
