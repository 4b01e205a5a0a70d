//! DEMOLOOP, the pages and demos of the title loop.

use serde::Deserialize;
use serde_repr::Deserialize_repr;
use smelt_wad::LumpName;

use crate::{JsonLump, fields};

/// A mod's own title loop.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct DemoLoop {
    /// There is at least one.
    #[serde(deserialize_with = "fields::at_least_one")]
    pub entries: Vec<LoopEntry>,
}

impl JsonLump for DemoLoop {
    const TYPE: &str = "demoloop";
}

/// A page or a demo.
#[derive(Clone, Copy, Debug, Deserialize)]
#[non_exhaustive]
pub struct LoopEntry {
    /// Which of the two it is.
    #[serde(rename = "type")]
    pub kind: LoopEntryKind,
    /// The picture or the demo.
    #[serde(rename = "primarylump", deserialize_with = "fields::name")]
    pub lump: LumpName,
    /// A page's song, which plays once.
    #[serde(rename = "secondarylump", default, deserialize_with = "fields::optional_name")]
    pub song: Option<LumpName>,
    /// How long a page shows.
    #[serde(rename = "duration", default = "fields::one_tic", deserialize_with = "fields::tics")]
    pub tics: u32,
    /// How it gives way to the next entry.
    #[serde(rename = "outrowipe", default)]
    pub outro: OutroWipe,
}

/// What an entry of the title loop shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize_repr)]
#[repr(u8)]
#[non_exhaustive]
pub enum LoopEntryKind {
    /// A full-screen picture.
    Page = 0,
    /// A demo.
    Demo = 1,
}

/// The wipe that a mod suggests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize_repr)]
#[repr(u8)]
#[non_exhaustive]
pub enum OutroWipe {
    /// None at all.
    #[default]
    Immediate = 0,
    /// Doom's.
    Melt = 1,
}
