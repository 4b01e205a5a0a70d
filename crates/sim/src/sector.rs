//! The parts of a map's sectors, lines and sides that change in play.

use serde::{Deserialize, Serialize};
use smelt_units::{Fixed, FlatId, Point, SectorId, TextureId};

use crate::ThingId;

/// An area with one floor and one ceiling.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sector {
    /// The floor's height.
    pub floor_height: Fixed,
    /// The ceiling's height.
    pub ceiling_height: Fixed,
    /// The floor's picture, before animation.
    pub floor_flat: FlatId,
    /// The ceiling's picture, before animation.
    pub ceiling_flat: FlatId,
    /// The light, from 0 to 255 in a well-made map.
    pub light: i16,
    /// The sector's type.
    pub special: u16,
    /// The number by which lines name it.
    pub tag: i16,
    /// The sector whose heights stand for a water surface and a false ceiling here.
    pub height_transfer: Option<SectorId>,
    /// The share of its speed that a thing on the floor keeps each tic.
    pub(crate) friction: Fixed,
    /// The push that each step of effort gives a thing on the floor.
    pub(crate) move_factor: Fixed,
    /// Whoever was last heard here.
    #[doc(alias = "soundtarget")]
    pub(crate) heard: Option<ThingId>,
}

/// What can change about a line. Its shape is in [`Line`](crate::Line).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LineState {
    /// The line's type; 0 once a one-time action is spent.
    pub special: u16,
    /// Whether the automap shows it.
    pub seen: bool,
}

/// One face of a line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    /// How far its textures are shifted.
    pub offset: Point,
    /// The texture above an opening.
    pub upper: Option<TextureId>,
    /// The texture of a solid wall, or within an opening.
    pub middle: Option<TextureId>,
    /// The texture below an opening.
    pub lower: Option<TextureId>,
}
