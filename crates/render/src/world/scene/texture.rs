//! The textures of a side, and the stand-ins that show a mapper which ones are missing.

use smelt_sim::specials::{names_colormap, names_tranmap};
use smelt_units::{Fixed, TextureId};

use super::camera::Camera;
use super::sector::{DrawnSector, DrawnSide};
use super::segs::Seg;
use crate::world::atlas::{Atlas, AtlasPicture, STAND_IN_SIZE};

/// What covers one tier of a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) enum WallTexture {
    Defined(TextureId),
    StandIn,
}

impl WallTexture {
    pub(crate) fn height(self, camera: &Camera) -> Fixed {
        match self {
            Self::Defined(id) => camera.assets().textures.height(id),
            Self::StandIn => Fixed::from_int(STAND_IN_SIZE as i32),
        }
    }

    /// The frame that its animation shows at this tic.
    pub(crate) fn animated(self, camera: &Camera) -> Self {
        match self {
            Self::Defined(id) => Self::Defined(camera.assets().shown_texture(id, camera.world.time)),
            Self::StandIn => self,
        }
    }

    pub(crate) fn picture(self, atlas: &mut Atlas) -> AtlasPicture {
        match self {
            Self::Defined(id) => atlas.texture(id),
            Self::StandIn => atlas.stand_in(),
        }
    }
}

impl DrawnSide {
    /// Gives a stand-in to each tier that lacks a texture. A tier of no height is not drawn, so this
    /// shows only where a texture is needed.
    pub(crate) fn mark_missing(
        &mut self,
        camera: &Camera,
        seg: &Seg,
        front: &DrawnSector,
        back: Option<&DrawnSector>,
    ) {
        self.upper.get_or_insert(WallTexture::StandIn);
        // Mappers leave the step between two sky floors bare, so that the sky runs over it.
        if !back.is_some_and(|back| back.floor.is_sky && front.floor.is_sky) {
            self.lower.get_or_insert(WallTexture::StandIn);
        }
        if self.middle.is_none() && (back.is_none() || names_unknown_middle(camera, seg)) {
            self.middle = Some(WallTexture::StandIn);
        }
    }
}

/// Boom's line types 242 and 260 name a colormap or a translucency table in place of a texture.
fn names_unknown_middle(camera: &Camera, seg: &Seg) -> bool {
    let (assets, name) = (camera.assets(), camera.world.level.map.sides[seg.side].middle);
    assets.textures.id(name).is_none()
        && !names_colormap(&assets.resources, name)
        && !names_tranmap(&assets.resources, name)
}
