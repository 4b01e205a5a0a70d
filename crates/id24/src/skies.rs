//! SKYDEFS: skies that scroll, have two layers or burn, and the flats that show them.

use std::collections::HashMap;

use serde::Deserialize;
use serde_repr::Deserialize_repr;
use smelt_units::{FlatId, IdVec, TextureId};
use smelt_wad::{Flats, LumpName, Resources, Textures};

use crate::json::Version;
use crate::{JsonLump, fields};

/// A fire is worked out anew for each of its texels at each step, so its size and the number of fires are limited.
const MOST_FIRE_TEXELS: usize = 1 << 18;
const MOST_FIRES: usize = 8;

/// What SKYDEFS says of the loaded textures and flats.
#[derive(Clone, Debug, Default)]
pub struct Skies {
    by_texture: HashMap<TextureId, Sky>,
    by_flat: IdVec<FlatId, Option<TextureId>>,
}

/// How a texture is drawn when it is the sky.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sky {
    /// The texture itself.
    pub background: SkyLayer,
    /// Another in front of it, which is clear wherever it has palette index 0.
    pub foreground: Option<SkyLayer>,
    /// The fire that takes the place of the texture's own pixels, wherever it is used.
    pub fire: Option<Fire>,
}

/// One texture of a sky. Pairs are across and down.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SkyLayer {
    /// The texture, before animation.
    pub texture: TextureId,
    /// Its row at the horizon.
    pub horizon: f64,
    /// In texels a second.
    pub scroll: [f64; 2],
    /// The size of a texel, where Doom's is 1.
    pub scale: [f64; 2],
}

/// The burning sky of the PlayStation's Doom.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Fire {
    /// Palette indices, from the coldest to the hottest.
    #[serde(deserialize_with = "fields::at_least_one")]
    pub palette: Vec<u8>,
    /// How long each step lasts.
    #[serde(rename = "updatetime", deserialize_with = "fields::tics")]
    pub tics: u32,
}

impl Skies {
    /// Reads the last SKYDEFS lump, if there is one. An entry that cannot be used gets a warning, and the rest count.
    pub fn load(resources: &Resources, textures: &Textures, flats: &Flats) -> Self {
        let mut skies = Self::default();
        let (Some(lump), Some(defs)) = (resources.lump("SKYDEFS"), SkyDefs::load(resources, "SKYDEFS"))
        else {
            return skies;
        };
        let warn = |cause: String| log::warn!("{}", lump.error(cause));
        for entry in defs.skies {
            skies.add(entry, textures).unwrap_or_else(warn);
        }
        skies.by_flat.resize(flats.count(), None);
        for FlatMapping { flat, sky } in defs.flats {
            match (flats.id(flat), texture_named(textures, sky)) {
                (None, _) => warn(format!("there is no flat {flat}")),
                (_, Err(cause)) => warn(cause),
                // The usual flat always shows the map's own sky.
                _ if flat == "F_SKY1" => {}
                (Some(id), Ok(texture)) => skies.by_flat[id] = Some(texture),
            }
        }
        skies
    }

    /// A texture's entry.
    pub fn sky(&self, texture: TextureId) -> Option<&Sky> {
        self.by_texture.get(&texture)
    }

    /// The sky that a flat stands for.
    #[inline]
    pub fn texture_of(&self, flat: FlatId) -> Option<TextureId> {
        *self.by_flat.get(flat)?
    }

    fn add(&mut self, entry: SkyEntry, textures: &Textures) -> Result<(), String> {
        let SkyEntry { name, mid, scrollx, scrolly, scalex, scaley, fire, foregroundtex, .. } = entry;
        let background = LayerEntry { name, mid, scrollx, scrolly, scalex, scaley }.resolve(textures)?;
        let foreground = foregroundtex.map(|layer| layer.resolve(textures)).transpose()?;
        if fire.is_some() {
            if textures.texel_count(background.texture) > MOST_FIRE_TEXELS {
                return Err(format!("the fire {name} has more than {MOST_FIRE_TEXELS} texels"));
            } else if self.by_texture.values().filter(|sky| sky.fire.is_some()).count() == MOST_FIRES {
                return Err(format!("{name} does not burn, since there are {MOST_FIRES} fires already"));
            }
        }
        self.by_texture.insert(background.texture, Sky { background, foreground, fire });
        Ok(())
    }
}

fn texture_named(textures: &Textures, name: LumpName) -> Result<TextureId, String> {
    textures.id(name).ok_or_else(|| format!("there is no texture {name}"))
}

#[derive(Deserialize)]
pub(crate) struct SkyDefs {
    #[serde(default, deserialize_with = "fields::or_default")]
    skies: Vec<SkyEntry>,
    #[serde(rename = "flatmapping", default, deserialize_with = "fields::or_default")]
    flats: Vec<FlatMapping>,
}

impl JsonLump for SkyDefs {
    const TYPE: &str = "skydefs";

    fn complete(&mut self, _: Version) -> Result<(), String> {
        for SkyEntry { kind, name, fire, foregroundtex, .. } in &self.skies {
            if fire.is_some() != (*kind == Kind::Fire) {
                return Err(format!("{name} must have a \"fire\" if its type is 1, and otherwise none"));
            } else if foregroundtex.is_some() != (*kind == Kind::WithForeground) {
                return Err(format!(
                    "{name} must have a \"foregroundtex\" if its type is 2, and otherwise none"
                ));
            } else if fire.as_ref().is_some_and(|fire| fire.palette.len() > 256) {
                return Err(format!("the fire {name} has more than 256 colours"));
            }
        }
        Ok(())
    }
}

#[derive(PartialEq, Deserialize_repr)]
#[repr(u8)]
enum Kind {
    Normal = 0,
    Fire = 1,
    WithForeground = 2,
}

#[derive(Deserialize)]
struct SkyEntry {
    #[serde(rename = "type")]
    kind: Kind,
    #[serde(deserialize_with = "fields::name")]
    name: LumpName,
    mid: f64,
    scrollx: f64,
    scrolly: f64,
    scalex: f64,
    scaley: f64,
    fire: Option<Fire>,
    foregroundtex: Option<LayerEntry>,
}

#[derive(Deserialize)]
struct LayerEntry {
    #[serde(deserialize_with = "fields::name")]
    name: LumpName,
    mid: f64,
    scrollx: f64,
    scrolly: f64,
    scalex: f64,
    scaley: f64,
}

impl LayerEntry {
    fn resolve(self, textures: &Textures) -> Result<SkyLayer, String> {
        let Self { name, mid, scrollx, scrolly, scalex, scaley } = self;
        if scalex == 0.0 || scaley == 0.0 {
            return Err(format!("{name} has a scale of 0"));
        }
        let texture = texture_named(textures, name)?;
        Ok(SkyLayer { texture, horizon: mid, scroll: [scrollx, scrolly], scale: [scalex, scaley] })
    }
}

#[derive(Deserialize)]
struct FlatMapping {
    #[serde(deserialize_with = "fields::name")]
    flat: LumpName,
    #[serde(deserialize_with = "fields::name")]
    sky: LumpName,
}
