//! What a mapper draws: things, lines, sides and sectors, as the file states them.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};
use smelt_units::{Fixed, Point, SectorId, SideId, VertexId};

use crate::LumpName;

/// A thing's place at the start of the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "mapthing_t")]
pub struct MapThing {
    /// Where it stands.
    pub position: Point,
    /// Where it faces, in degrees anticlockwise from east.
    pub angle: i16,
    /// The editor number of its type.
    #[doc(alias = "doomednum")]
    pub kind: i16,
    /// In which games it appears, and how.
    pub options: ThingOptions,
}

bitflags! {
    /// A thing's option bits, unknown ones included.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct ThingOptions: u16 {
        /// Appears on skills 1 and 2.
        const EASY = 1;
        /// Appears on skill 3.
        const MEDIUM = 1 << 1;
        /// Appears on skills 4 and 5.
        const HARD = 1 << 2;
        /// Waits until it sees the player.
        const AMBUSH = 1 << 3;
        /// Absent from single-player games.
        const NOT_SINGLE = 1 << 4;
        /// Boom: absent from deathmatch.
        const NOT_DEATHMATCH = 1 << 5;
        /// Boom: absent from co-operative games.
        const NOT_COOP = 1 << 6;
        /// MBF: fights on the player's side.
        const FRIEND = 1 << 7;
        /// Set by old editors that set every unused bit, so it voids Boom's and MBF's.
        const RESERVED = 1 << 8;
    }
}

/// A wall or a boundary between sectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "linedef")]
pub struct Line {
    /// Where it starts.
    pub from: VertexId,
    /// Where it ends.
    pub to: VertexId,
    /// As in the file. [`LineFlags::TWO_SIDED`] may disagree with `back`, and demos can tell.
    pub flags: LineFlags,
    /// Its line type, or 0.
    pub special: u16,
    /// What it acts on.
    pub tag: i16,
    /// The side on its right.
    pub front: SideId,
    /// The side on its left.
    pub back: Option<SideId>,
}

impl Line {
    /// The side that has this face.
    pub fn side(&self, face: Face) -> Option<SideId> {
        match face {
            Face::Front => Some(self.front),
            Face::Back => self.back,
        }
    }

    /// The start and the end, for someone who has this face on their right.
    pub fn ends(&self, face: Face) -> [VertexId; 2] {
        match face {
            Face::Front => [self.from, self.to],
            Face::Back => [self.to, self.from],
        }
    }
}

bitflags! {
    /// A line's flag bits, unknown ones included.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct LineFlags: u16 {
        /// Stops players and monsters.
        const BLOCKING = 1;
        /// Stops monsters.
        const BLOCK_MONSTERS = 1 << 1;
        /// Can be seen and shot through.
        const TWO_SIDED = 1 << 2;
        /// The upper texture hangs from the ceiling.
        const UPPER_UNPEGGED = 1 << 3;
        /// The lower and middle textures stay put when the floor or ceiling moves.
        const LOWER_UNPEGGED = 1 << 4;
        /// The automap shows a plain wall, and monsters do not open it.
        const SECRET = 1 << 5;
        /// Sound stops at the second of these.
        const BLOCK_SOUND = 1 << 6;
        /// The automap never shows it.
        const HIDDEN = 1 << 7;
        /// The automap shows it from the start.
        const MAPPED = 1 << 8;
        /// Boom: using it also uses the lines behind.
        const PASS_USE = 1 << 9;
        /// Set by old editors that set every unused bit.
        const RESERVED = 1 << 11;
        /// MBF21: stops monsters that walk.
        const BLOCK_LAND_MONSTERS = 1 << 12;
        /// MBF21: stops players.
        const BLOCK_PLAYERS = 1 << 13;
    }
}

/// One of the two sides of a line or partition. As a number it indexes a node's children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Face {
    /// On the right, going from start to end.
    Front = 0,
    /// On the left.
    Back = 1,
}

impl Face {
    /// The other one.
    pub const fn opposite(self) -> Self {
        match self {
            Self::Front => Self::Back,
            Self::Back => Self::Front,
        }
    }
}

/// How one face of a line looks. Under Boom's types 242 and 260 the names may be lumps, not textures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "sidedef")]
pub struct Side {
    /// How far the textures are shifted left and up.
    pub offset: Point,
    /// Above the opening.
    pub upper: LumpName,
    /// Below the opening.
    pub lower: LumpName,
    /// The whole wall, or a masked texture in the opening.
    pub middle: LumpName,
    /// The sector that it faces.
    pub sector: SectorId,
}

/// An area with one floor and one ceiling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sector {
    /// The height of the floor.
    pub floor_height: Fixed,
    /// The height of the ceiling.
    pub ceiling_height: Fixed,
    /// The floor's picture.
    pub floor_flat: LumpName,
    /// The ceiling's picture.
    pub ceiling_flat: LumpName,
    /// From 0 to 255 in a sound map.
    pub light: i16,
    /// Its sector type, or 0.
    pub special: i16,
    /// Which lines act on it.
    pub tag: i16,
}
