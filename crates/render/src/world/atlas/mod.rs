//! The pictures that have been seen lately, in one long list of texels.
//!
//! A picture is decoded when it first comes into view, so a level starts without loading any. Its
//! columns follow one another, which needs no packing and lets a wall's column be a single address.

mod decode;
mod space;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use smelt_defs::{Definitions, StateId, ThingFlags};
use smelt_sim::specials::Translucency;
use smelt_sim::{Assets, Level};
use smelt_units::{Angle, IdVec, TextureId};
use smelt_wad::{Colormap, Palette, SpriteFrame, Sprites};

use self::decode::{Decoder, Source};
pub(crate) use self::decode::{STAND_IN_SIZE, SpriteColors};
pub(crate) use self::space::Upload;
use self::space::{SlotId, Space};
use super::records::{ADDRESS_BITS, Blend};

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

/// A state's sprite frame, and the slots of those of its rotations that have been seen untranslated.
#[derive(Clone, Debug)]
struct StateSprite {
    frame: SpriteFrame,
    slots: [Option<SlotId>; 16],
}

pub(crate) struct Atlas {
    assets: Arc<Assets>,
    sprites: Sprites,
    decoder: Decoder,
    space: Space,
    /// Every picture that has been seen. The next three fields are quicker ways to the commonest.
    slots: HashMap<Source, SlotId>,
    textures: IdVec<TextureId, Option<SlotId>>,
    /// The outer `None` is a state not looked up, and the inner one a state with no picture.
    state_sprites: IdVec<StateId, Option<Option<Box<StateSprite>>>>,
    /// The same for ID24's negative numbers.
    far_state_sprites: HashMap<StateId, Option<Option<Box<StateSprite>>>>,
    /// The textures whose texels the device draws.
    fires: Vec<(TextureId, SlotId)>,
}

impl Atlas {
    /// `capacity` is how many texels the device can hold.
    pub(crate) fn new(assets: Arc<Assets>, palette: Palette, colormap: Colormap, capacity: usize) -> Self {
        Self {
            sprites: Sprites::load(&assets.resources),
            decoder: Decoder::new(assets.clone(), palette, colormap),
            space: Space::new(capacity.min(1 << ADDRESS_BITS) as u32),
            slots: HashMap::new(),
            textures: IdVec::filled(assets.picture_count(), None),
            state_sprites: IdVec::new(),
            far_state_sprites: HashMap::new(),
            fires: Vec::new(),
            assets,
        }
    }

    pub(crate) fn start_frame(&mut self) {
        self.space.start_frame();
    }

    /// The texels that have been stored since the last call.
    pub(crate) fn take_uploads(&mut self) -> Vec<Upload> {
        self.space.take_uploads()
    }

    /// The longest run of rows with no hole in each column of the picture at that address.
    pub(crate) fn opaque_runs(&self, address: u32) -> &[Range<u16>] {
        self.space.opaque_runs(address)
    }

    /// The fire skies that are in view.
    pub(crate) fn fires(&self) -> impl Iterator<Item = (TextureId, AtlasPicture)> {
        self.fires.iter().filter_map(|&(texture, slot)| Some((texture, self.space.in_view(slot)?)))
    }

    pub(crate) fn texture(&mut self, id: TextureId) -> AtlasPicture {
        let slot = self.textures[id].unwrap_or_else(|| {
            let slot = self.slot_of(Source::Texture(id));
            if self.assets.specials.skies.sky(id).is_some_and(|sky| sky.fire.is_some()) {
                self.fires.push((id, slot));
            }
            *self.textures[id].insert(slot)
        });
        self.show(slot, Source::Texture(id))
    }

    pub(crate) fn stand_in(&mut self) -> AtlasPicture {
        self.picture(Source::StandIn)
    }

    pub(crate) fn translucency(&mut self, table: Translucency) -> Blend {
        let name = if let Translucency::Lump(name) = table { Some(name) } else { None };
        let address = self.picture(Source::Tranmap(name)).address;
        if address == AtlasPicture::BLANK.address { Blend::Opaque } else { Blend::Translucent(address) }
    }

    /// Stores the tables that a level's lines and things blend by. Working one out would make a later frame late.
    pub(crate) fn load_tranmaps(&mut self, level: &Level) {
        let mut things = level.definitions().things.iter();
        let of_things = things
            .any(|thing| thing.flags.contains(ThingFlags::TRANSLUCENT))
            .then_some(Translucency::Default);
        for table in level.lines.ids().filter_map(|line| level.specials.translucency(line)).chain(of_things) {
            self.translucency(table);
        }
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
        let source = Source::Sprite(view.lump, colors);
        let slot = match (state_sprite.slots[direction], colors) {
            (Some(slot), SpriteColors::OWN) => slot,
            (None, SpriteColors::OWN) => {
                let slot = self.slot_of(source);
                *self.state_sprite(definitions, state)?.slots[direction].insert(slot)
            }
            _ => self.slot_of(source),
        };
        Some((self.show(slot, source), view.flipped))
    }

    #[inline]
    fn state_sprite(&mut self, definitions: &Definitions, id: StateId) -> Option<&mut StateSprite> {
        self.state_sprites.resize(definitions.states.len(), None);
        let look_up = || {
            let state = &definitions.states[id];
            let frame = self.sprites.frame(&*definitions.sprites[state.sprite], state.frame.into())?;
            Some(Box::new(StateSprite { frame: frame.clone(), slots: Default::default() }))
        };
        let known =
            self.state_sprites.get_mut(id).unwrap_or_else(|| self.far_state_sprites.entry(id).or_default());
        known.get_or_insert_with(look_up).as_deref_mut()
    }

    fn picture(&mut self, source: Source) -> AtlasPicture {
        let slot = self.slot_of(source);
        self.show(slot, source)
    }

    fn slot_of(&mut self, source: Source) -> SlotId {
        *self.slots.entry(source).or_insert_with(|| self.space.add_slot())
    }

    #[inline]
    fn show(&mut self, slot: SlotId, source: Source) -> AtlasPicture {
        self.space.show(slot, || self.decoder.decode(source))
    }
}
