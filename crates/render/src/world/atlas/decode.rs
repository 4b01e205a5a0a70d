//! Makes the pictures that the atlas holds, from the game's files.

use std::collections::HashMap;
use std::sync::Arc;

use smelt_id24::Translation;
use smelt_sim::Assets;
use smelt_units::{FlatId, TextureId};
use smelt_wad::{Colormap, Flats, LumpId, LumpName, Palette, Picture, Rgb, Tranmap};

/// The green range of the palette, which a player's sprite is translated from.
const GREEN_RANGE: std::ops::Range<u8> = 0x70..0x80;
/// Where the range that it is translated to starts for each player: green, indigo, brown and red.
const PLAYER_RANGES: [u8; 4] = [0x70, 0x60, 0x40, 0x20];

/// The stand-in for a missing wall texture is a chequerboard this wide and high, in squares of these colours.
pub(crate) const STAND_IN_SIZE: usize = 128;
const STAND_IN_SQUARE: usize = 16;
const STAND_IN_COLORS: [Rgb; 2] = [[255, 0, 255], [0, 0, 0]];

/// The colours that a sprite is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SpriteColors {
    /// Doom's for the player of that number, counted from 0.
    Player(u32),
    /// Those of one of ID24's translations.
    Translation(LumpName),
}

impl SpriteColors {
    pub(crate) const OWN: Self = Self::Player(0);
}

/// What a picture is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Texture(TextureId),
    StandIn,
    Sprite(LumpId, SpriteColors),
    /// The table of that name, or else the game's own. Each colour behind has a column.
    Tranmap(Option<LumpName>),
}

pub(super) struct Decoder {
    assets: Arc<Assets>,
    palette: Palette,
    /// A player's translated colours go through its first row, as they do in dsda-doom.
    colormap: Colormap,
    translations: HashMap<LumpName, Option<Translation>>,
}

impl Decoder {
    pub(super) fn new(assets: Arc<Assets>, palette: Palette, colormap: Colormap) -> Self {
        Self { assets, palette, colormap, translations: HashMap::new() }
    }

    /// `None` if the picture is damaged, which is logged.
    pub(super) fn decode(&mut self, source: Source) -> Option<Picture> {
        let resources = &self.assets.resources;
        Some(match source {
            Source::Texture(id) => match self.assets.flat_on_wall(id) {
                Some(flat) => self.flat(flat),
                None => self.assets.textures.compose(resources, &self.palette, id),
            },
            Source::StandIn => {
                let colors = STAND_IN_COLORS.map(|color| self.palette.nearest(color));
                opaque_square(STAND_IN_SIZE, |x, y| colors[(x / STAND_IN_SQUARE + y / STAND_IN_SQUARE) % 2])
            }
            Source::Sprite(lump, colors) => self.sprite(lump, colors)?,
            Source::Tranmap(name) => {
                let named = name.and_then(|name| Tranmap::named(resources, name));
                let tranmap = named.unwrap_or_else(|| Tranmap::load(resources, &self.palette));
                opaque_square(256, |behind, in_front| tranmap.as_bytes()[behind * 256 + in_front])
            }
        })
    }

    fn flat(&self, flat: FlatId) -> Picture {
        let rows = self.assets.flats.pixels(&self.assets.resources, &self.palette, flat);
        opaque_square(Flats::SIDE, |x, y| rows[y * Flats::SIDE + x])
    }

    fn sprite(&mut self, lump: LumpId, colors: SpriteColors) -> Option<Picture> {
        let decoded = Picture::decode(self.assets.resources.get(lump), &self.palette);
        let mut picture = decoded.inspect_err(|error| log::warn!("{error}")).ok()?;
        if let Some(table) = self.table_of(colors) {
            picture.pixels.iter_mut().for_each(|index| *index = table[usize::from(*index)]);
        }
        Some(picture)
    }

    /// What each palette index becomes, unless all stay as they are.
    fn table_of(&mut self, colors: SpriteColors) -> Option<[u8; 256]> {
        match colors {
            SpriteColors::OWN => None,
            SpriteColors::Player(player) => Some(std::array::from_fn(|index| match index as u8 {
                green if GREEN_RANGE.contains(&green) => self.colormap.as_bytes()
                    [usize::from(green - GREEN_RANGE.start + PLAYER_RANGES[player as usize])],
                other => other,
            })),
            SpriteColors::Translation(name) => {
                let load = || Translation::named(&self.assets.resources, name);
                self.translations
                    .entry(name)
                    .or_insert_with(load)
                    .as_ref()
                    .map(|translation| translation.table)
            }
        }
    }
}

fn opaque_square(side: usize, index_at: impl Fn(usize, usize) -> u8) -> Picture {
    Picture {
        width: side,
        height: side,
        left_offset: 0,
        top_offset: 0,
        pixels: (0..side * side).map(|place| index_at(place / side, place % side)).collect(),
        opaque: vec![true; side * side],
    }
}
