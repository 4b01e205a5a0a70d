//! Sectors and sides as they look at this moment, with Boom's deep water and light transfers applied.

use smelt_sim::specials::{SectorKind, SkyTransfer};
use smelt_units::{Fixed, FlatId, Point, SectorId};
use smelt_wad::LineFlags;

use super::camera::Camera;
use super::segs::Seg;
use super::texture::WallTexture;

/// The picture on a floor or ceiling. Neighbours with the same look join without a seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) flat: FlatId,
    pub(crate) offset: Point,
    pub(crate) light: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plane {
    pub(crate) height: Fixed,
    pub(crate) look: Look,
    pub(crate) is_sky: bool,
}

impl Plane {
    /// Takes the picture of `other`, and keeps its own height and light.
    fn cover_with(&mut self, other: &Self) {
        *self = Self { height: self.height, look: Look { light: self.look.light, ..other.look }, ..*other };
    }
}

/// A sector as it is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub(crate) floor: Plane,
    pub(crate) ceiling: Plane,
    /// The light on its walls.
    pub(crate) light: i16,
    pub(crate) kind: SectorKind,
    pub(crate) sky: Option<SkyTransfer>,
    /// The sector whose heights are this one's false floor and ceiling.
    pub(crate) control: Option<SectorId>,
}

impl Space {
    /// The sector on the near side of a wall.
    #[doc(alias = "R_FakeFlat")]
    pub(crate) fn front(camera: &Camera, sector: SectorId) -> Self {
        Self::seen(camera, sector, true)
    }

    /// The sector on the far side of a wall.
    pub(crate) fn back(camera: &Camera, sector: SectorId) -> Self {
        Self::seen(camera, sector, false)
    }

    /// A control sector cuts another into three layers, and only the one at the eye's level is drawn.
    fn seen(camera: &Camera, sector: SectorId, in_front: bool) -> Self {
        let real = Self::real(camera, sector);
        let Some(control) = real.control.map(|control| Self::real(camera, control)) else { return real };
        let mut space = real;
        (space.floor.height, space.ceiling.height) = (control.floor.height, control.ceiling.height);
        let under = camera.layers.is_some_and(|layers| camera.z <= layers.floor);
        if under {
            (space.floor.height, space.ceiling.height) =
                (real.floor.height, control.floor.height - Fixed::EPSILON);
        }
        let above = camera.layers.is_some_and(|layers| camera.z >= layers.ceiling);
        if under && in_front {
            space.look_under(&control);
        } else if above && real.ceiling.height > control.ceiling.height {
            space.look_above(&control, real.ceiling.height);
        }
        space
    }

    /// A sky on the control sector's ceiling flattens the lowest layer to a sheet at the surface.
    fn look_under(&mut self, control: &Self) {
        self.floor.cover_with(&control.floor);
        if control.ceiling.is_sky {
            self.floor.height = control.floor.height;
            self.ceiling.cover_with(&control.floor);
        } else {
            self.ceiling.cover_with(&control.ceiling);
        }
        self.light_like(control);
    }

    /// A sky on the control sector's floor does the same to the highest layer.
    fn look_above(&mut self, control: &Self, real_ceiling: Fixed) {
        self.floor.height = control.ceiling.height + Fixed::EPSILON;
        self.ceiling.cover_with(&control.ceiling);
        if control.floor.is_sky {
            self.ceiling.height = control.ceiling.height;
            self.floor.cover_with(&control.ceiling);
        } else {
            self.ceiling.height = real_ceiling;
            self.floor.cover_with(&control.floor);
        }
        self.light_like(control);
    }

    fn light_like(&mut self, control: &Self) {
        self.light = control.light;
        self.floor.look.light = control.floor.look.light;
        self.ceiling.look.light = control.ceiling.look.light;
    }

    #[inline]
    fn real(camera: &Camera, id: SectorId) -> Self {
        let sectors = &camera.world.sectors;
        let sector = &sectors[id];
        let plane = |height, flat, offset, light_source: Option<SectorId>| {
            let light = light_source.map_or(sector.light, |source| sectors[source].light);
            let look = Look { flat, offset, light };
            Plane { height, look, is_sky: Some(flat) == camera.assets().sky_flat }
        };
        let [floor, ceiling] = camera.heights(id);
        let offsets = camera.world.flat_offsets(id, camera.view.fraction);
        Self {
            floor: plane(floor, sector.floor_flat, offsets[0], sector.transfers.floor_light),
            ceiling: plane(ceiling, sector.ceiling_flat, offsets[1], sector.transfers.ceiling_light),
            light: sector.light,
            kind: sector.kind,
            sky: sector.transfers.sky,
            control: sector.transfers.heights,
        }
    }

    /// Whether the eye is above the floor. The sheet of a flattened layer is seen from either side.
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

    /// Whether one lies wholly above the other.
    pub(crate) fn misses(&self, other: &Self) -> bool {
        other.ceiling.height <= self.floor.height || other.floor.height >= self.ceiling.height
    }

    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        (self.floor, self.ceiling, self.light, self.kind)
            == (other.floor, other.ceiling, other.light, other.kind)
    }
}

/// The side of a line that a seg shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub(crate) upper: Option<WallTexture>,
    pub(crate) middle: Option<WallTexture>,
    pub(crate) lower: Option<WallTexture>,
    pub(crate) offset: Point,
    pub(crate) flags: LineFlags,
}

impl Face {
    pub(crate) fn of(camera: &Camera, seg: &Seg) -> Self {
        let side = &camera.world.sides[seg.side];
        let offset = camera.world.side_offset(seg.side, camera.view.fraction);
        let [upper, middle, lower] =
            [side.upper, side.middle, side.lower].map(|id| id.map(WallTexture::Defined));
        Self { upper, middle, lower, offset, flags: seg.flags }
    }
}
