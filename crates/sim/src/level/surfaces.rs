//! ID24 lets a texture lie on a floor and a flat hang on a wall. Each then has an id past the last of the other kind.

use smelt_units::{FlatId, TextureId};
use smelt_wad::{LumpName, Textures};

use super::Assets;
use crate::{Compat, World};

impl Assets {
    /// The same picture, for a wall.
    pub fn as_texture(&self, flat: FlatId) -> TextureId {
        let flats = self.flats.count() as u32;
        TextureId(flat.0.checked_sub(flats).unwrap_or_else(|| flat.0 + self.textures.count() as u32))
    }

    /// The flat that a wall's picture really is, if it is one.
    #[inline]
    pub fn flat_on_wall(&self, texture: TextureId) -> Option<FlatId> {
        texture.0.checked_sub(self.textures.count() as u32).map(FlatId)
    }

    /// Whether a floor's or ceiling's picture is really a texture.
    #[inline]
    pub fn is_texture(&self, flat: FlatId) -> bool {
        flat.index() >= self.flats.count()
    }

    /// How many ids either kind of surface can have.
    pub fn picture_count(&self) -> usize {
        self.flats.count() + self.textures.count()
    }

    /// The picture that a wall shows in place of `texture` once `level_time` tics have run.
    #[inline]
    pub fn shown_texture(&self, texture: TextureId, level_time: u32) -> TextureId {
        match self.flat_on_wall(texture) {
            Some(flat) => self.as_texture(self.specials.animations.flat(flat, level_time)),
            None => self.specials.animations.texture(texture, level_time),
        }
    }

    /// What a name means on a wall. A dash is [`Textures::NONE`].
    pub(crate) fn wall_picture(&self, name: LumpName, compat: &Compat) -> Option<TextureId> {
        let flat = || self.flats.id(name).filter(|_| compat.id24_looks);
        self.textures.id(name).or_else(|| flat().map(|flat| self.as_texture(flat)))
    }

    /// What a name means on a floor or ceiling.
    pub(crate) fn plane_picture(&self, name: LumpName, compat: &Compat) -> Option<FlatId> {
        let texture = || self.textures.id(name).filter(|&id| compat.id24_looks && id != Textures::NONE);
        self.flats.id(name).or_else(|| texture().map(|id| FlatId(id.0 + self.flats.count() as u32)))
    }
}

/// Before ID24 such a picture was a missing one, and play by older rules must take it so.
impl World {
    pub(crate) fn flat_in_play(&self, flat: FlatId) -> FlatId {
        if self.compat.id24 { flat } else { flat.min(self.level.assets.flats.missing()) }
    }

    pub(crate) fn texture_in_play(&self, texture: Option<TextureId>) -> Option<TextureId> {
        texture.filter(|&texture| self.compat.id24 || self.level.assets.flat_on_wall(texture).is_none())
    }
}
