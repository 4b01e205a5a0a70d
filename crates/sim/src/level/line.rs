//! A line's shape, and the opening between its two sectors.

use serde::{Deserialize, Serialize};
use smelt_units::{BoundingBox, Fixed, IdVec, Point, SectorId, SideId, VertexId};
use smelt_wad::{Face, LineFlags, Map};

use crate::{Compat, Ray, Sector};

/// The line flags that each engine knows.
const DOOM_FLAGS: u16 = 0x01ff;
const BOOM_FLAGS: u16 = 0x03ff;
const MBF21_FLAGS: u16 = 0x3fff;

/// What never changes about a line. The rest is in [`LineState`](crate::LineState).
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Line {
    /// The line's bounding box.
    pub bounds: BoundingBox,
    /// The line as a ray from its first vertex to its second.
    pub ray: Ray,
    /// The second vertex. Removing slime trails can move it away from the ray's end.
    pub to: Point,
    /// The sector on the right.
    pub front: SectorId,
    /// The sector on the left, unless the line is one-sided.
    pub back: Option<SectorId>,
    /// The flags that mean something under the rules in force.
    pub flags: LineFlags,
    /// The tag, which names the sectors that the line acts on.
    pub tag: i16,
    pub(crate) slope: Slope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slope {
    Horizontal,
    Vertical,
    Rising,
    Falling,
}

impl Line {
    pub(super) fn new(
        line: &smelt_wad::Line,
        map: &Map,
        vertices: &IdVec<VertexId, Point>,
        compat: &Compat,
    ) -> Self {
        let (from, to) = (map.vertices[line.from], map.vertices[line.to]);
        let delta = to - from;
        let slope = if delta.x.is_zero() {
            Slope::Vertical
        } else if delta.y.is_zero() {
            Slope::Horizontal
        } else if (delta.y / delta.x).is_positive() {
            Slope::Rising
        } else {
            Slope::Falling
        };

        let distrusted = compat.reserved_line_flag && line.flags.contains(LineFlags::RESERVED);
        let known = if compat.mbf21_line_flags { MBF21_FLAGS } else { BOOM_FLAGS };
        let mask = if distrusted { DOOM_FLAGS } else { known };
        let mut flags = line.flags & LineFlags::from_bits_retain(mask);
        if line.back.is_none() && !compat.missing_back_side {
            flags.remove(LineFlags::TWO_SIDED);
        }

        let sector = |side: SideId| map.sides[side].sector;
        Self {
            bounds: BoundingBox::spanning(from, to),
            ray: Ray { from: vertices[line.from], delta },
            to: vertices[line.to],
            front: sector(line.front),
            back: line.back.map(sector),
            flags,
            tag: line.tag,
            slope,
        }
    }

    /// Whether the line has any of those flags.
    #[inline]
    pub fn has(&self, flags: LineFlags) -> bool {
        self.flags.intersects(flags)
    }

    /// The line's midpoint.
    pub fn centre(&self) -> Point {
        let BoundingBox { left, right, bottom, top } = self.bounds;
        Point::new(left / 2 + right / 2, bottom / 2 + top / 2)
    }

    /// The side that a point is on.
    #[inline]
    pub fn side_of(&self, point: Point) -> Face {
        self.ray.side_of(point)
    }

    /// Whether the line runs through a box.
    #[inline]
    #[doc(alias = "P_BoxOnLineSide")]
    pub(crate) fn crosses(&self, area: &BoundingBox) -> bool {
        area.overlaps(&self.bounds) && self.divides(area)
    }

    /// Whether the line would run through a box if it were infinitely long.
    #[inline(always)]
    pub(crate) fn divides(&self, area: &BoundingBox) -> bool {
        let from = self.ray.from;
        let corner = |x, y| self.side_of(Point::new(x, y));
        match self.slope {
            Slope::Horizontal => (area.bottom > from.y) != (area.top > from.y),
            Slope::Vertical => (area.left < from.x) != (area.right < from.x),
            Slope::Rising => corner(area.right, area.bottom) != corner(area.left, area.top),
            Slope::Falling => corner(area.left, area.bottom) != corner(area.right, area.top),
        }
    }

    /// The opening between the line's sectors, if it has two.
    #[inline]
    #[doc(alias = "P_LineOpening")]
    pub(crate) fn opening(&self, sectors: &IdVec<SectorId, Sector>) -> Option<Opening> {
        let (front, back) = (&sectors[self.front], &sectors[self.back?]);
        Some(Opening {
            top: front.ceiling_height.min(back.ceiling_height),
            bottom: front.floor_height.max(back.floor_height),
            low_floor: front.floor_height.min(back.floor_height),
        })
    }
}

/// The vertical space between two sectors, from the higher floor to the lower ceiling.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub(crate) top: Fixed,
    pub(crate) bottom: Fixed,
    /// The lower of the two floors.
    pub(crate) low_floor: Fixed,
}

impl Opening {
    #[inline]
    pub(crate) fn height(&self) -> Fixed {
        self.top - self.bottom
    }
}
