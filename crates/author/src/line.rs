//! A line of a plan that is more than a plain wall.

use smelt_units::{LineId, SectorId};
use smelt_wad::{Face, LineFlags, LumpName};

use crate::geometry::Segment;

/// A line's type, flags and textures. What is not set comes from the rooms on each side.
#[derive(Clone, Debug)]
pub struct LinePlan {
    id: LineId,
    pub(crate) segment: Segment,
    pub(crate) special: u16,
    pub(crate) tag: i16,
    pub(crate) flags: LineFlags,
    pub(crate) sides: [SidePlan; 2],
    /// The side that the texture methods apply to.
    current: Face,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SidePlan {
    pub(crate) upper: Option<LumpName>,
    pub(crate) middle: Option<LumpName>,
    pub(crate) lower: Option<LumpName>,
    pub(crate) offset: (i32, i32),
    pub(crate) sector: Option<SectorId>,
}

impl LinePlan {
    pub(crate) fn new(id: LineId, segment: Segment) -> Self {
        let sides = Default::default();
        Self { id, segment, special: 0, tag: 0, flags: LineFlags::empty(), sides, current: Face::Front }
    }

    /// Its line, or its first piece where other lines cut it. These come first in the map, in order.
    pub fn id(&self) -> LineId {
        self.id
    }

    /// Sets the line type.
    pub fn special(&mut self, special: u16) -> &mut Self {
        self.special = special;
        self
    }

    /// Sets the tag.
    pub fn tag(&mut self, tag: i16) -> &mut Self {
        self.tag = tag;
        self
    }

    /// Adds flags. A line is two-sided or blocking by itself, as its rooms require.
    pub fn flags(&mut self, flags: LineFlags) -> &mut Self {
        self.flags |= flags;
        self
    }

    /// Makes the methods below apply to the back side from here on.
    pub fn on_back(&mut self) -> &mut Self {
        self.current = Face::Back;
        self
    }

    /// Sets the texture above the opening. `"-"` leaves it bare.
    pub fn upper(&mut self, texture: impl Into<LumpName>) -> &mut Self {
        self.side().upper = Some(texture.into());
        self
    }

    /// Sets a solid wall's texture, or hangs a masked one in the opening.
    pub fn middle(&mut self, texture: impl Into<LumpName>) -> &mut Self {
        self.side().middle = Some(texture.into());
        self
    }

    /// Sets the texture below the opening.
    pub fn lower(&mut self, texture: impl Into<LumpName>) -> &mut Self {
        self.side().lower = Some(texture.into());
        self
    }

    /// Shifts the textures left and up.
    pub fn offset(&mut self, x: i32, y: i32) -> &mut Self {
        self.side().offset = (x, y);
        self
    }

    /// Makes the side claim another sector than the one it is in, as self-referencing sectors do.
    pub fn facing(&mut self, sector: SectorId) -> &mut Self {
        self.side().sector = Some(sector);
        self
    }

    fn side(&mut self) -> &mut SidePlan {
        &mut self.sides[self.current as usize]
    }
}
