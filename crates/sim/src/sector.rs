//! The parts of a map's sectors, lines and sides that change in play.

use serde::{Deserialize, Serialize};
use smelt_units::{Fixed, FlatId, Point, TextureId};
use smelt_wad::{LumpName, Textures};

use crate::{
    Assets, Compat, ThingId,
    movement::{NORMAL_FRICTION, NORMAL_MOVE_FACTOR},
    specials::{SectorKind, Transfers},
};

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
    pub kind: SectorKind,
    /// The tag by which lines name the sector.
    pub tag: i16,
    /// The heights, lights and sky that the sector takes from control sectors and lines.
    pub transfers: Transfers,
    /// The fraction of its momentum that a thing on the floor keeps each tic.
    pub(crate) friction: Fixed,
    /// The thrust from each unit of a command's move, for a thing on the floor.
    pub(crate) move_factor: Fixed,
    /// The thing whose noise last reached the sector, which monsters here wake to.
    #[doc(alias = "soundtarget")]
    pub(crate) sound_target: Option<ThingId>,
}

impl Sector {
    pub(crate) fn new(sector: &smelt_wad::Sector, assets: &Assets, compat: &Compat) -> Self {
        let flat = |name| assets.plane_picture(name, compat).unwrap_or(assets.flats.missing());
        Self {
            floor_height: sector.floor_height,
            ceiling_height: sector.ceiling_height,
            floor_flat: flat(sector.floor_flat),
            ceiling_flat: flat(sector.ceiling_flat),
            light: sector.light,
            kind: SectorKind::new(sector.special),
            tag: sector.tag,
            transfers: Transfers::default(),
            friction: NORMAL_FRICTION,
            move_factor: NORMAL_MOVE_FACTOR,
            sound_target: None,
        }
    }
}

/// What can change about a line. Its shape is in [`Line`](crate::Line).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LineState {
    /// The line's type, or 0 once a one-time action has been used.
    pub special: u16,
    /// Whether the automap shows the line.
    pub seen: bool,
}

/// One side of a line: a sidedef.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    /// How far its textures are shifted before any scrolling, which [`World::side_offset`] adds.
    ///
    /// [`World::side_offset`]: crate::World::side_offset
    pub offset: Point,
    /// The texture above an opening.
    pub upper: Option<TextureId>,
    /// The texture of a solid wall, or within an opening.
    pub middle: Option<TextureId>,
    /// The texture below an opening.
    pub lower: Option<TextureId>,
}

impl Side {
    /// Looks up a side's textures. An unknown name gives no texture. So does the first texture in the WAD,
    /// because Doom uses its number, 0, to mean none.
    pub(crate) fn new(side: &smelt_wad::Side, assets: &Assets, compat: &Compat) -> Self {
        let texture = |name: LumpName| assets.wall_picture(name, compat).filter(|&id| id != Textures::NONE);
        Self {
            offset: side.offset,
            upper: texture(side.upper),
            middle: texture(side.middle),
            lower: texture(side.lower),
        }
    }
}
