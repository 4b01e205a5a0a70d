//! Sectors and sides as they look at this moment, with Boom's deep water and light transfers applied.

use smelt_sim::specials::{SectorKind, SkyTransfer};
use smelt_units::{Angle, Fixed, FlatId, Point, SectorId};
use smelt_wad::LineFlags;

use super::camera::Camera;
use super::light::Lighting;
use super::segs::Seg;
use super::texture::WallTexture;

/// The flat on a floor or ceiling, with its place and light. Neighbours in which these are equal are drawn as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Surface {
    pub(crate) flat: FlatId,
    pub(crate) offset: Point,
    pub(crate) rotation: Angle,
    pub(crate) light: i16,
    /// The sector's own colormap, unless it is 0. Its walls and things have that of its floor.
    pub(crate) tint: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plane {
    pub(crate) height: Fixed,
    pub(crate) surface: Surface,
    pub(crate) is_sky: bool,
}

impl Plane {
    /// Takes the flat and offset of `other`, and keeps its own height and light.
    fn take_flat_of(&mut self, other: &Self) {
        *self = Self {
            height: self.height,
            surface: Surface { light: self.surface.light, tint: self.surface.tint, ..other.surface },
            ..*other
        };
    }
}

/// A sector as it is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawnSector {
    pub(crate) floor: Plane,
    pub(crate) ceiling: Plane,
    /// The light on its walls.
    pub(crate) light: i16,
    pub(crate) kind: SectorKind,
    pub(crate) sky: Option<SkyTransfer>,
    /// The control sector of line type 242, whose heights are this one's fake floor and ceiling.
    pub(crate) control: Option<SectorId>,
}

impl DrawnSector {
    /// The sector on the near side of a wall.
    #[doc(alias = "R_FakeFlat")]
    pub(crate) fn front(camera: &Camera, sector: SectorId) -> Self {
        Self::seen(camera, sector, true)
    }

    /// The sector on the far side of a wall.
    pub(crate) fn back(camera: &Camera, sector: SectorId) -> Self {
        Self::seen(camera, sector, false)
    }

    /// A fake floor and ceiling divide a sector into three parts: below, between and above them. Only the part that
    /// the eye is level with is drawn.
    fn seen(camera: &Camera, sector: SectorId, in_front: bool) -> Self {
        let real = Self::real(camera, sector);
        let Some(control) = real.control.map(|control| Self::real(camera, control)) else { return real };
        let mut drawn = real;
        (drawn.floor.height, drawn.ceiling.height) = (control.floor.height, control.ceiling.height);
        let under = camera.fake_heights.is_some_and(|fake_heights| camera.z <= fake_heights.floor);
        if under {
            (drawn.floor.height, drawn.ceiling.height) =
                (real.floor.height, control.floor.height - Fixed::EPSILON);
        }
        let above = camera.fake_heights.is_some_and(|fake_heights| camera.z >= fake_heights.ceiling);
        if under && in_front {
            drawn.view_from_below(&control);
        } else if above && real.ceiling.height > control.ceiling.height {
            drawn.view_from_above(&control, real.ceiling.height);
        }
        drawn
    }

    /// The view from below the fake floor. If the control sector's ceiling is sky, both planes are drawn at the
    /// fake floor's height, with its flat.
    fn view_from_below(&mut self, control: &Self) {
        self.floor.take_flat_of(&control.floor);
        if control.ceiling.is_sky {
            self.floor.height = control.floor.height;
            self.ceiling.take_flat_of(&control.floor);
        } else {
            self.ceiling.take_flat_of(&control.ceiling);
        }
        self.take_light_of(control);
    }

    /// The view from above the fake ceiling. If the control sector's floor is sky, both planes are drawn at the
    /// fake ceiling's height, with its flat.
    fn view_from_above(&mut self, control: &Self, real_ceiling: Fixed) {
        self.floor.height = control.ceiling.height + Fixed::EPSILON;
        self.ceiling.take_flat_of(&control.ceiling);
        if control.floor.is_sky {
            self.ceiling.height = control.ceiling.height;
            self.floor.take_flat_of(&control.ceiling);
        } else {
            self.ceiling.height = real_ceiling;
            self.floor.take_flat_of(&control.floor);
        }
        self.take_light_of(control);
    }

    fn take_light_of(&mut self, control: &Self) {
        self.light = control.light;
        self.floor.surface.light = control.floor.surface.light;
        self.ceiling.surface.light = control.ceiling.surface.light;
    }

    #[inline]
    fn real(camera: &Camera, id: SectorId) -> Self {
        let sectors = &camera.world.sectors;
        let sector = &sectors[id];
        let (look, assets) = (camera.world.sector_look(id), camera.assets());
        let plane = |height, flat, offset, rotation, light_source: Option<SectorId>| {
            let light = light_source.map_or(sector.light, |source| sectors[source].light);
            let surface = Surface { flat, offset, rotation, light, tint: look.tint };
            let is_sky = Some(flat) == assets.sky_flat || assets.specials.skies.texture_of(flat).is_some();
            Plane { height, surface, is_sky }
        };
        let [floor, ceiling] = camera.heights(id);
        let offsets = camera.world.flat_offsets(id, camera.view.fraction);
        Self {
            floor: plane(
                floor,
                sector.floor_flat,
                offsets[0],
                look.rotations[0],
                sector.transfers.floor_light,
            ),
            ceiling: plane(
                ceiling,
                sector.ceiling_flat,
                offsets[1],
                look.rotations[1],
                sector.transfers.ceiling_light,
            ),
            light: sector.light,
            kind: sector.kind,
            sky: sector.transfers.sky,
            control: sector.transfers.heights,
        }
    }

    /// How its walls are lit.
    pub(crate) fn lighting(&self, camera: &Camera, contrast: i32) -> Lighting {
        camera.lighting(self.light, self.floor.surface.tint, contrast)
    }

    /// Whether the floor faces the eye. One whose control sector has a sky ceiling is drawn from both sides.
    pub(crate) fn shows_floor(&self, camera: &Camera) -> bool {
        self.floor.height < camera.z
            || self.control.is_some_and(|control| Self::real(camera, control).ceiling.is_sky)
    }

    /// Whether the eye is below the ceiling. A sky is seen from anywhere.
    pub(crate) fn shows_ceiling(&self, camera: &Camera) -> bool {
        self.ceiling.height > camera.z
            || self.ceiling.is_sky
            || self.control.is_some_and(|control| Self::real(camera, control).floor.is_sky)
    }

    /// Whether one lies wholly above the other, so that there is no opening between them.
    pub(crate) fn has_no_opening_to(&self, other: &Self) -> bool {
        other.ceiling.height <= self.floor.height || other.floor.height >= self.ceiling.height
    }

    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        (self.floor, self.ceiling, self.light, self.kind)
            == (other.floor, other.ceiling, other.light, other.kind)
    }
}

/// The sidedef that a seg shows, with its scrolling applied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawnSide {
    pub(crate) upper: Option<WallTexture>,
    pub(crate) middle: Option<WallTexture>,
    pub(crate) lower: Option<WallTexture>,
    pub(crate) offset: Point,
    pub(crate) flags: LineFlags,
}

impl DrawnSide {
    pub(crate) fn of(camera: &Camera, seg: &Seg) -> Self {
        let side = &camera.world.sides[seg.side];
        let offset = camera.world.side_offset(seg.side, camera.view.fraction);
        let [upper, middle, lower] =
            [side.upper, side.middle, side.lower].map(|id| id.map(WallTexture::Defined));
        Self { upper, middle, lower, offset, flags: seg.flags }
    }
}
