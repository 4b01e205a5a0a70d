//! Doom's files as typed data: archives, maps, nodes, pictures and palettes.
//!
//! [`Archive`]s stack into [`Resources`], and everything else is read from those when it is asked for.
//! No bytes make this crate panic: damage is repaired with a warning through `log`, or refused with a
//! [`WadError`].

mod animation;
mod archive;
mod directory;
mod error;
mod flats;
mod limits;
mod map;
mod name;
mod palette;
mod picture;
mod reader;
mod resources;
mod source;
mod sprites;
mod text;
mod textures;
mod unsupported;
mod unzip;

pub use animation::{
    AnimationEntry, Cycle, CycleError, Surface, SwitchEntry, parse_animated, parse_switches,
};
pub use archive::{Archive, ArchiveKind};
pub use error::WadError;
pub use flats::Flats;
pub use map::{
    Blockmap, Child, Face, Inventory, Line, LineFlags, LoadedMap, Map, MapOptions, MapThing, Node, Sector,
    Seg, Side, Straighten, Subsector, ThingOptions,
};
pub use name::LumpName;
pub use palette::{Colormap, Palette, Palettes, Rgb, Tranmap};
pub use picture::Picture;
pub use resources::{Lump, LumpId, Namespace, Resources};
pub use sprites::{SpriteFrame, SpriteView, Sprites};
pub use text::{decode_characters, decode_text, printable};
pub use textures::Textures;
pub use unzip::{Zip, ZippedFile, is_zip, unzip};
