//! The pictures that have been seen so far, in one long list of texels.
//!
//! A picture is decoded when it first comes into view, so a level starts without loading any. Its
//! columns follow one another, which needs no packing and lets a wall's column be a single address.

use std::collections::HashMap;
use std::sync::Arc;

use smelt_defs::{Definitions, StateId};
use smelt_id24::Translation;
use smelt_sim::Assets;
use smelt_sim::specials::Translucency;
use smelt_units::{Angle, FlatId, IdVec, TextureId};
use smelt_wad::{Colormap, Flats, LumpId, LumpName, Palette, Picture, Rgb, SpriteFrame, Sprites, Tranmap};

use super::records::{ADDRESS_BITS, Blend, CLEAR, HOLE};

/// The green range of the palette, which a player's sprite is translated from.
const GREEN_RANGE: std::ops::Range<u8> = 0x70..0x80;
/// Where the range that it is translated to starts for each player: green, indigo, brown and red.
const PLAYER_RANGES: [u8; 4] = [0x70, 0x60, 0x40, 0x20];

/// The stand-in for a missing wall texture is a chequerboard this wide and high, in squares of these colours.
pub(crate) const STAND_IN_SIZE: usize = 128;
const STAND_IN_SQUARE: usize = 16;
const STAND_IN_COLORS: [Rgb; 2] = [[255, 0, 255], [0, 0, 0]];

/// A picture in the atlas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AtlasPicture {
    pub(crate) address: u32,
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) left_offset: i32,
    pub(crate) top_offset: i32,
}

impl AtlasPicture {
    /// The atlas starts with one transparent texel, which is drawn for a picture that is damaged or does not fit.
    const BLANK: Self = Self { address: 0, width: 1, height: 1, left_offset: 0, top_offset: 0 };

    /// The address of a column of a wall texture, which repeats at its own width.
    ///
    /// Doom repeats a solid wall at the largest power of two that fits, and so never shows the rest of it.
    #[doc(alias = "R_GetTextureColumn")]
    pub(crate) fn column(&self, column: i32) -> u32 {
        // Nearly every texture is a power of two wide, and a mask is quicker than a division.
        let mask = self.width - 1;
        let column = if self.width & mask == 0 { column & mask } else { column.rem_euclid(self.width) };
        self.address + (column * self.height) as u32
    }
}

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

/// A state's sprite frame, and those of its rotations that are in the atlas untranslated.
#[derive(Clone, Debug)]
struct StateSprite {
    frame: SpriteFrame,
    stored: [Option<AtlasPicture>; 16],
}

pub(crate) struct Atlas {
    assets: Arc<Assets>,
    palette: Palette,
    /// A player's translated colours go through its first row, as they do in dsda-doom.
    colormap: Colormap,
    sprites: Sprites,
    translations: HashMap<LumpName, Option<Translation>>,
    capacity: usize,
    contents: Contents,
}

#[derive(Default)]
struct Contents {
    texels: Vec<u16>,
    /// How many of the texels have been uploaded.
    uploaded: usize,
    overflowed: bool,
    textures: IdVec<TextureId, Option<AtlasPicture>>,
    stand_in: Option<AtlasPicture>,
    /// The outer `None` is a state not looked up, and the inner one a state with no picture.
    state_sprites: IdVec<StateId, Option<Option<Box<StateSprite>>>>,
    /// The same for ID24's negative numbers.
    far_state_sprites: HashMap<StateId, Option<Option<Box<StateSprite>>>>,
    lumps: HashMap<(LumpId, SpriteColors), AtlasPicture>,
    /// The textures whose texels the device draws.
    fires: Vec<(TextureId, AtlasPicture)>,
    tables: Vec<(Translucency, u32)>,
}

impl Contents {
    fn fill_last_word(&mut self) {
        self.texels.resize(self.texels.len().next_multiple_of(2), HOLE);
    }
}

impl Atlas {
    /// `capacity` is how many texels the device can hold.
    pub(crate) fn new(assets: Arc<Assets>, palette: Palette, colormap: Colormap, capacity: usize) -> Self {
        let (sprites, capacity) = (Sprites::load(&assets.resources), capacity.min(1 << ADDRESS_BITS));
        Self {
            assets,
            palette,
            colormap,
            sprites,
            translations: HashMap::new(),
            capacity,
            contents: Contents::default(),
        }
    }

    /// Empties the atlas if it filled up in the last frame. Pictures that are still in view are then decoded again.
    pub(crate) fn start_frame(&mut self) {
        if self.contents.overflowed || self.contents.texels.is_empty() {
            let textures = IdVec::filled(self.assets.picture_count(), None);
            self.contents = Contents { texels: vec![HOLE], textures, ..Contents::default() };
        }
    }

    /// Every texel, padded to whole words, and how many of them were there at the last call.
    pub(crate) fn take_changes(&mut self) -> (&[u16], usize) {
        self.contents.fill_last_word();
        let Contents { texels, uploaded, .. } = &mut self.contents;
        (texels, std::mem::replace(uploaded, texels.len()))
    }

    pub(crate) fn texture(&mut self, id: TextureId) -> AtlasPicture {
        if let Some(stored) = self.contents.textures[id] {
            return stored;
        }
        let picture = match self.assets.flat_on_wall(id) {
            Some(flat) => self.flat_picture(flat),
            None => self.assets.textures.compose(&self.assets.resources, &self.palette, id),
        };
        let burns = self.assets.specials.skies.sky(id).is_some_and(|sky| sky.fire.is_some());
        let stored = if burns { self.store_fire(id, &picture) } else { self.store(&picture) };
        *self.contents.textures[id].insert(stored)
    }

    pub(crate) fn fires(&self) -> &[(TextureId, AtlasPicture)] {
        &self.contents.fires
    }

    fn flat_picture(&self, flat: FlatId) -> Picture {
        const SIDE: usize = Flats::SIDE;
        let rows = self.assets.flats.pixels(&self.assets.resources, &self.palette, flat);
        let pixels = (0..SIDE * SIDE).map(|place| rows[place % SIDE * SIDE + place / SIDE]).collect();
        Picture {
            width: SIDE,
            height: SIDE,
            left_offset: 0,
            top_offset: 0,
            pixels,
            opaque: vec![true; SIDE * SIDE],
        }
    }

    /// A fire is drawn a word at a time, so it shares none with its neighbours.
    fn store_fire(&mut self, id: TextureId, picture: &Picture) -> AtlasPicture {
        self.contents.fill_last_word();
        let stored = self.store(picture);
        self.contents.fill_last_word();
        if stored.address != AtlasPicture::BLANK.address {
            self.contents.fires.push((id, stored));
        }
        stored
    }

    pub(crate) fn stand_in(&mut self) -> AtlasPicture {
        if let Some(stored) = self.contents.stand_in {
            return stored;
        }
        let colors = STAND_IN_COLORS.map(|color| self.palette.nearest(color));
        let squares = || (0..STAND_IN_SIZE).map(|pixel| pixel / STAND_IN_SQUARE);
        let stored = self.store(&Picture {
            width: STAND_IN_SIZE,
            height: STAND_IN_SIZE,
            left_offset: 0,
            top_offset: 0,
            pixels: squares().flat_map(|x| squares().map(move |y| colors[(x + y) % 2])).collect(),
            opaque: vec![true; STAND_IN_SIZE * STAND_IN_SIZE],
        });
        *self.contents.stand_in.insert(stored)
    }

    /// A state's picture, and whether to mirror it. `seen_from` gives the angle of the line of sight
    /// less the thing's own.
    #[inline]
    pub(crate) fn sprite(
        &mut self,
        definitions: &Definitions,
        state: StateId,
        seen_from: impl FnOnce() -> Angle,
        colors: SpriteColors,
    ) -> Option<(AtlasPicture, bool)> {
        let state_sprite = self.state_sprite(definitions, state)?;
        let direction =
            if state_sprite.frame.rotates { state_sprite.frame.direction(seen_from()) } else { 0 };
        let view = state_sprite.frame.views[direction];
        if let (Some(stored), SpriteColors::OWN) = (state_sprite.stored[direction], colors) {
            return Some((stored, view.flipped));
        }
        let stored = self.sprite_lump(view.lump, colors);
        if colors == SpriteColors::OWN {
            self.state_sprite(definitions, state)?.stored[direction] = Some(stored);
        }
        Some((stored, view.flipped))
    }

    #[inline]
    fn state_sprite(&mut self, definitions: &Definitions, id: StateId) -> Option<&mut StateSprite> {
        self.contents.state_sprites.resize(definitions.states.len(), None);
        let look_up = || {
            let state = &definitions.states[id];
            let frame = self.sprites.frame(&*definitions.sprites[state.sprite], state.frame.into())?;
            Some(Box::new(StateSprite { frame: frame.clone(), stored: Default::default() }))
        };
        let Contents { state_sprites, far_state_sprites, .. } = &mut self.contents;
        let known = state_sprites.get_mut(id).unwrap_or_else(|| far_state_sprites.entry(id).or_default());
        known.get_or_insert_with(look_up).as_deref_mut()
    }

    fn sprite_lump(&mut self, lump: LumpId, colors: SpriteColors) -> AtlasPicture {
        if let Some(&stored) = self.contents.lumps.get(&(lump, colors)) {
            return stored;
        }
        let picture = Picture::decode(self.assets.resources.get(lump), &self.palette);
        let stored =
            picture.inspect_err(|error| log::warn!("{error}")).map_or(AtlasPicture::BLANK, |mut picture| {
                if let Some(table) = self.table_of(colors) {
                    picture.pixels.iter_mut().for_each(|index| *index = table[usize::from(*index)]);
                }
                self.store(&picture)
            });
        self.contents.lumps.insert((lump, colors), stored);
        stored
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

    pub(crate) fn translucency(&mut self, table: Translucency) -> Blend {
        if let Some(&(_, address)) = self.contents.tables.iter().find(|(stored, _)| *stored == table) {
            return Blend::Translucent(address);
        }
        let Some(address) = self.reserve(Tranmap::SIZE) else { return Blend::Opaque };
        let resources = &self.assets.resources;
        let named = if let Translucency::Lump(name) = table { Tranmap::named(resources, name) } else { None };
        let tranmap = named.unwrap_or_else(|| Tranmap::load(resources, &self.palette));
        self.contents.texels.extend(tranmap.as_bytes().iter().map(|&index| u16::from(index)));
        self.contents.tables.push((table, address));
        Blend::Translucent(address)
    }

    fn store(&mut self, picture: &Picture) -> AtlasPicture {
        let Some(address) = self.reserve(picture.pixels.len()) else { return AtlasPicture::BLANK };
        let texel = |(&index, &opaque): (&u8, &bool)| {
            u16::from(index) | if opaque { 0 } else { HOLE } | if index == 0 { CLEAR } else { 0 }
        };
        self.contents.texels.extend(picture.pixels.iter().zip(&picture.opaque).map(texel));
        let &Picture { width, height, left_offset, top_offset, .. } = picture;
        AtlasPicture { address, width: width as i32, height: height as i32, left_offset, top_offset }
    }

    /// The address of the next texel, if there is room for that many more.
    fn reserve(&mut self, count: usize) -> Option<u32> {
        let address = self.contents.texels.len();
        let fits = address + count <= self.capacity;
        // Emptying the atlas would not help a picture that takes most of it.
        self.contents.overflowed |= !fits && count <= self.capacity / 2;
        fits.then_some(address as u32)
    }
}
