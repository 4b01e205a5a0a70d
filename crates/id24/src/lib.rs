//! Reads the JSON lumps of ID24, the standard that came with Doom's 2024 re-release.
//!
//! Each kind of lump is a type that implements [`JsonLump`]. This crate only reads: the game, the renderer and the
//! interface give the lumps their effect. `docs/id24.md` says what that is.

mod demo_loop;
mod fields;
pub mod finale;
mod game_conf;
pub mod interlevel;
mod json;
mod resource_wad;
mod skies;
pub mod status_bar;
#[cfg(test)]
mod tests;
mod translation;

pub use demo_loop::{DemoLoop, LoopEntry, LoopEntryKind, OutroWipe};
pub use game_conf::{Executable, FileName, GameConf, Mode};
pub use json::{JsonLump, check_lumps};
pub use resource_wad::{RESOURCE_THINGS, RESOURCE_WAD, uses_resource_wad};
pub use skies::{Fire, Skies, Sky, SkyLayer};
pub use translation::Translation;
