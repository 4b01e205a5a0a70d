//! What one seg shows, and how it divides the open part of the screen.

use smelt_units::Fixed;
use smelt_wad::LineFlags;

use super::camera::Camera;
use super::edge::{Edge, Gap, Run};
use super::perspective::Perspective;
use super::space::{Face, Space};
use super::texture::WallTexture;

/// How much of the view a seg stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    /// None: the same space is on both sides, as with a trigger or a self-referencing sector.
    Unseen,
    Open,
    /// All: a one-sided wall or a shut door.
    Closed,
}

impl Passage {
    #[doc(alias = "R_RecalcLineFlags")]
    pub(crate) fn between(front: &Space, back: Option<&Space>, face: &Face) -> Self {
        let Some(back) = back else { return Self::Closed };
        // A shut sector with a texture missing is a trick, such as an invisible lift, and is seen through.
        let shut = back.ceiling.height <= back.floor.height
            && (back.ceiling.height >= front.ceiling.height || face.upper.is_some())
            && (back.floor.height <= front.floor.height || face.lower.is_some())
            && !(back.ceiling.is_sky && front.ceiling.is_sky);
        if shut || front.misses(back) {
            Self::Closed
        } else if face.middle.is_none() && front.looks_like(back) {
            Self::Unseen
        } else {
            Self::Open
        }
    }
}

/// A textured stretch of a wall. Heights are measured from the eye.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tier {
    pub(crate) texture: WallTexture,
    top: Fixed,
    bottom: Fixed,
    /// The height of the texture's first row.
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
    /// Whether the ceiling in front ends here. If not, the next seg's ceiling covers it.
    ends_ceiling: bool,
    ends_floor: bool,
}

impl Wall {
    #[doc(alias = "R_StoreWallRange")]
    pub(crate) fn new(camera: &Camera, front: &Space, back: Option<&Space>, face: &Face) -> Self {
        let height_of =
            |texture: Option<WallTexture>| texture.map_or(Fixed::ZERO, |texture| texture.height(camera));
        let tier = |texture: Option<_>, top, bottom, anchor| {
            Some(Tier {
                texture: texture.filter(|_| top > bottom)?,
                top,
                bottom,
                anchor: anchor + face.offset.y,
            })
        };
        let lower_unpegged = face.flags.contains(LineFlags::LOWER_UNPEGGED);
        let (top, bottom) = (front.ceiling.height - camera.z, front.floor.height - camera.z);
        let (ends_ceiling, ends_floor) = (front.shows_ceiling(camera), front.shows_floor(camera));
        let Some(back) = back else {
            let anchor = if lower_unpegged { bottom + height_of(face.middle) } else { top };
            let upper = tier(face.middle, top, bottom, anchor);
            return Self { top, bottom, upper, lower: None, ends_ceiling, ends_floor };
        };

        let (high, low) = (back.ceiling.height - camera.z, back.floor.height - camera.z);
        // No wall is drawn between two skies, which lets a map's outer walls be lower than its buildings.
        let top = if front.ceiling.is_sky && back.ceiling.is_sky { high } else { top };
        let upper_anchor =
            if face.flags.contains(LineFlags::UPPER_UNPEGGED) { top } else { high + height_of(face.upper) };
        let changes = front.misses(back) || front.light != back.light;
        let deep = front.control.is_some();
        Self {
            top,
            bottom,
            upper: tier(face.upper, top, high, upper_anchor),
            lower: tier(face.lower, low, bottom, if lower_unpegged { top } else { low }),
            ends_ceiling: ends_ceiling
                && (changes
                    || high != top
                    || front.ceiling.look != back.ceiling.look
                    || (deep && !front.ceiling.is_sky)),
            ends_floor: ends_floor
                && (changes
                    || low != bottom
                    || front.floor.look != back.floor.look
                    || deep
                    || front.kind != back.kind),
        }
    }

    pub(crate) fn outline(&self, perspective: &Perspective) -> Outline {
        Outline {
            top: perspective.top_edge(self.top),
            bottom: perspective.bottom_edge(self.bottom),
            upper_bottom: self.upper.map(|tier| perspective.bottom_edge(tier.bottom)),
            lower_top: self.lower.map(|tier| perspective.top_edge(tier.top)),
            ends_ceiling: self.ends_ceiling,
            ends_floor: self.ends_floor,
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
    ends_ceiling: bool,
    ends_floor: bool,
}

/// What becomes of an opening that a wall crosses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    pub(crate) ceiling: Option<Gap>,
    pub(crate) upper: Option<Gap>,
    pub(crate) lower: Option<Gap>,
    pub(crate) floor: Option<Gap>,
    /// What is left for further walls.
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
        if self.ends_ceiling {
            cut.rest.top = run.higher(top, opening.bottom);
            cut.ceiling = run.gap(opening.top, cut.rest.top);
        }
        if self.ends_floor {
            cut.rest.bottom = run.lower(bottom, cut.rest.top);
            cut.floor = run.gap(cut.rest.bottom, opening.bottom);
        }
        if let Some(edge) = self.upper_bottom {
            let edge = run.higher(edge, cut.rest.bottom);
            cut.upper = run.gap(top, edge);
            cut.rest.top = cut.upper.map_or(top, |gap| gap.bottom);
        } else if self.ends_ceiling {
            cut.rest.top = top;
        }
        if let Some(edge) = self.lower_top {
            let edge = run.lower(edge, cut.rest.top);
            cut.lower = run.gap(edge, bottom);
            cut.rest.bottom = cut.lower.map_or(bottom, |gap| gap.top);
        } else if self.ends_floor {
            cut.rest.bottom = bottom;
        }
        cut.is_open = !(self.ends_ceiling || self.ends_floor) || run.is_open(cut.rest);
        cut
    }
}
