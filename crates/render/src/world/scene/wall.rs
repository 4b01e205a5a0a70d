//! What one seg shows, and how it divides the open part of the screen.

use smelt_units::Fixed;
use smelt_wad::LineFlags;

use super::camera::Camera;
use super::edge::{Edge, Gap, Run};
use super::perspective::Perspective;
use super::sector::{DrawnSector, DrawnSide};
use super::texture::WallTexture;

/// How a seg clips the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SegClip {
    /// Nothing is drawn: both sides look the same, as with a trigger line or a self-referencing sector.
    Invisible,
    /// A two-sided line that can be seen through, such as a window or a step.
    #[doc(alias = "R_ClipPassWallSegment")]
    SeeThrough,
    /// A one-sided wall or a closed door, which hides everything behind it.
    #[doc(alias = "R_ClipSolidWallSegment")]
    Solid,
}

impl SegClip {
    #[doc(alias = "R_RecalcLineFlags")]
    pub(crate) fn between(front: &DrawnSector, back: Option<&DrawnSector>, side: &DrawnSide) -> Self {
        let Some(back) = back else { return Self::Solid };
        // A sector of no height blocks the view only if its textures are there. Mappers leave them off on purpose,
        // for invisible lifts and doors.
        let is_closed_door = back.ceiling.height <= back.floor.height
            && (back.ceiling.height >= front.ceiling.height || side.upper.is_some())
            && (back.floor.height <= front.floor.height || side.lower.is_some())
            && !(back.ceiling.is_sky && front.ceiling.is_sky);
        if is_closed_door || front.has_no_opening_to(back) {
            Self::Solid
        } else if side.middle.is_none() && front.looks_like(back) {
            Self::Invisible
        } else {
            Self::SeeThrough
        }
    }
}

/// A wall's upper, lower or one-sided middle texture. Heights are measured from the eye.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tier {
    pub(crate) texture: WallTexture,
    top: Fixed,
    bottom: Fixed,
    /// The height of the texture's first row.
    #[doc(alias = "rw_midtexturemid")]
    pub(crate) anchor: Fixed,
}

impl Tier {
    /// The first and last rows of the texture that lie on it, before they wrap.
    pub(crate) fn rows(&self) -> [i32; 2] {
        let [first, last] =
            [self.anchor - self.top, self.anchor - self.bottom - Fixed::EPSILON].map(Fixed::to_int);
        [first, last.max(first)]
    }
}

/// The surfaces that meet at a seg. Heights are measured from the eye.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    top: Fixed,
    bottom: Fixed,
    /// A one-sided wall is an upper tier that reaches the floor.
    pub(crate) upper: Option<Tier>,
    pub(crate) lower: Option<Tier>,
    /// Whether the front sector's ceiling is drawn up to this seg. If it is not, it looks like the ceiling behind,
    /// and is drawn along with that.
    #[doc(alias = "markceiling")]
    marks_ceiling: bool,
    marks_floor: bool,
}

impl Wall {
    #[doc(alias = "R_StoreWallRange")]
    pub(crate) fn new(
        camera: &Camera,
        front: &DrawnSector,
        back: Option<&DrawnSector>,
        side: &DrawnSide,
    ) -> Self {
        let height_of =
            |texture: Option<WallTexture>| texture.map_or(Fixed::ZERO, |texture| texture.height(camera));
        let tier = |texture: Option<_>, top, bottom, anchor| {
            Some(Tier {
                texture: texture.filter(|_| top > bottom)?,
                top,
                bottom,
                anchor: anchor + side.offset.y,
            })
        };
        let lower_unpegged = side.flags.contains(LineFlags::LOWER_UNPEGGED);
        let (top, bottom) = (front.ceiling.height - camera.z, front.floor.height - camera.z);
        let (marks_ceiling, marks_floor) = (front.shows_ceiling(camera), front.shows_floor(camera));
        let Some(back) = back else {
            let anchor = if lower_unpegged { bottom + height_of(side.middle) } else { top };
            let upper = tier(side.middle, top, bottom, anchor);
            return Self { top, bottom, upper, lower: None, marks_ceiling, marks_floor };
        };

        let (high, low) = (back.ceiling.height - camera.z, back.floor.height - camera.z);
        // No wall is drawn between two skies, which lets a map's outer walls be lower than its buildings.
        let top = if front.ceiling.is_sky && back.ceiling.is_sky { high } else { top };
        let upper_anchor =
            if side.flags.contains(LineFlags::UPPER_UNPEGGED) { top } else { high + height_of(side.upper) };
        let differs = front.has_no_opening_to(back) || front.light != back.light;
        let has_fake_heights = front.control.is_some();
        Self {
            top,
            bottom,
            upper: tier(side.upper, top, high, upper_anchor),
            lower: tier(side.lower, low, bottom, if lower_unpegged { top } else { low }),
            marks_ceiling: marks_ceiling
                && (differs
                    || high != top
                    || front.ceiling.surface != back.ceiling.surface
                    || (has_fake_heights && !front.ceiling.is_sky)),
            marks_floor: marks_floor
                && (differs
                    || low != bottom
                    || front.floor.surface != back.floor.surface
                    || has_fake_heights
                    || front.kind != back.kind),
        }
    }

    pub(crate) fn outline(&self, perspective: &Perspective) -> Outline {
        Outline {
            top: perspective.top_edge(self.top),
            bottom: perspective.bottom_edge(self.bottom),
            upper_bottom: self.upper.map(|tier| perspective.bottom_edge(tier.bottom)),
            lower_top: self.lower.map(|tier| perspective.top_edge(tier.top)),
            marks_ceiling: self.marks_ceiling,
            marks_floor: self.marks_floor,
        }
    }
}

/// A wall's edges on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    top: Edge,
    bottom: Edge,
    upper_bottom: Option<Edge>,
    lower_top: Option<Edge>,
    marks_ceiling: bool,
    marks_floor: bool,
}

/// How a wall divides the rows that are still open in some columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    pub(crate) ceiling: Option<Gap>,
    pub(crate) upper: Option<Gap>,
    pub(crate) lower: Option<Gap>,
    pub(crate) floor: Option<Gap>,
    /// The rows that stay open for the walls behind it.
    pub(crate) rest: Gap,
    pub(crate) is_open: bool,
}

impl Outline {
    /// A missing texture takes nothing from the opening, so the next flat bleeds into its place.
    #[doc(alias = "R_RenderSegLoop")]
    pub(crate) fn cut(&self, run: &mut Run, opening: Gap) -> Cut {
        let (top, bottom) = (run.lower(self.top, opening.top), run.higher(self.bottom, opening.bottom));
        let mut cut =
            Cut { ceiling: None, upper: None, lower: None, floor: None, rest: opening, is_open: true };
        if self.marks_ceiling {
            cut.rest.top = run.higher(top, opening.bottom);
            cut.ceiling = run.gap(opening.top, cut.rest.top);
        }
        if self.marks_floor {
            cut.rest.bottom = run.lower(bottom, cut.rest.top);
            cut.floor = run.gap(cut.rest.bottom, opening.bottom);
        }
        if let Some(edge) = self.upper_bottom {
            let edge = run.higher(edge, cut.rest.bottom);
            cut.upper = run.gap(top, edge);
            cut.rest.top = cut.upper.map_or(top, |gap| gap.bottom);
        } else if self.marks_ceiling {
            cut.rest.top = top;
        }
        if let Some(edge) = self.lower_top {
            let edge = run.lower(edge, cut.rest.top);
            cut.lower = run.gap(edge, bottom);
            cut.rest.bottom = cut.lower.map_or(bottom, |gap| gap.top);
        } else if self.marks_floor {
            cut.rest.bottom = bottom;
        }
        cut.is_open = !(self.marks_ceiling || self.marks_floor) || run.is_open(cut.rest);
        cut
    }
}
