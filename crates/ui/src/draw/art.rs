//! The WADs' flat art, decoded when it is first drawn.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec2, ivec2};
use smelt_defs::StateId;
use smelt_game::Content;
use smelt_id24::status_bar::StatusBars;
use smelt_id24::{JsonLump, Translation};
use smelt_render::{Bitmap, Rect};
use smelt_sim::PlayerId;
use smelt_units::Angle;
use smelt_wad::{Flats, Lump, LumpId, LumpName, Namespace, Picture, Sprites};

use super::tone::Inks;
use super::{Tone, font};

/// A picture, and the point in it that is put where it is drawn.
#[derive(Clone)]
pub(crate) struct Patch {
    pub bitmap: Bitmap,
    pub offset: IVec2,
}

impl Patch {
    pub(crate) fn size(&self) -> IVec2 {
        self.bitmap.size()
    }

    /// What it covers when drawn at `at`.
    pub(crate) fn rect_at(&self, at: IVec2) -> Rect {
        Rect::new(at - self.offset, self.size())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Lump(LumpName),
    /// The part of a lump between two corners.
    Cutout(LumpName, IVec2, IVec2),
    /// A lump or a sprite, in the colours of a translation if one is named.
    Any(LumpName, Option<LumpName>),
    /// The part of one of those between two corners, counted from its top left.
    Part(LumpName, Option<LumpName>, IVec2, IVec2),
    Sprite(LumpId),
    Flat(LumpName),
    Glyph(char),
}

/// Every lookup gives `None` for art that is missing or damaged.
pub(crate) struct Art {
    pub content: Arc<Content>,
    pub inks: Inks,
    /// What SBARDEF says.
    pub status_bars: Option<StatusBars>,
    translations: RefCell<HashMap<LumpName, Option<Translation>>>,
    /// Only the cast call needs them.
    sprites: OnceCell<Sprites>,
    cache: RefCell<HashMap<(Source, Tone), Option<Patch>>>,
}

impl Art {
    pub(crate) fn new(content: Arc<Content>) -> Self {
        Self {
            inks: Inks::new(content.palettes().base().clone()),
            status_bars: StatusBars::load(content.resources(), "SBARDEF"),
            translations: RefCell::default(),
            content,
            sprites: OnceCell::new(),
            cache: RefCell::default(),
        }
    }

    pub(crate) fn patch(&self, name: impl Into<LumpName>) -> Option<Patch> {
        self.toned_patch(name, Tone::Plain)
    }

    pub(crate) fn toned_patch(&self, name: impl Into<LumpName>, tone: Tone) -> Option<Patch> {
        self.get(Source::Lump(name.into()), tone)
    }

    /// The part of a picture that covers `area` when the picture is drawn at the origin.
    pub(crate) fn cutout(&self, name: impl Into<LumpName>, area: Rect) -> Option<Patch> {
        self.get(Source::Cutout(name.into(), area.min, area.max), Tone::Plain)
    }

    /// A picture as ID24's lumps name it: it may be a sprite, and may go through a translation.
    pub(crate) fn picture(&self, name: LumpName, translation: Option<LumpName>) -> Option<Patch> {
        self.get(Source::Any(name, translation), Tone::Plain)
    }

    /// A part of such a picture, with the offsets of the whole.
    pub(crate) fn part(&self, name: LumpName, translation: Option<LumpName>, area: Rect) -> Option<Patch> {
        self.get(Source::Part(name, translation, area.min, area.max), Tone::Plain)
    }

    /// The name of the picture behind a player's face, and the translation that it goes through.
    pub(crate) fn face_background(&self, player: PlayerId) -> (LumpName, Option<LumpName>) {
        self.of_player(player, "STFB", |colors| (colors.face_background, colors.translates_face_background))
    }

    /// The same for their badge in an intermission.
    pub(crate) fn badge(&self, player: PlayerId) -> (LumpName, Option<LumpName>) {
        self.of_player(player, "STPB", |colors| (colors.badge, colors.translates_badge))
    }

    fn of_player(
        &self,
        player: PlayerId,
        stem: &str,
        pick: fn(Translation) -> (Option<LumpName>, bool),
    ) -> (LumpName, Option<LumpName>) {
        let name = self.content.assets().specials.player_translations.map(|names| names[player]);
        let (picture, is_translated) =
            name.and_then(|name| self.translation(name)).map_or((None, false), pick);
        (picture.unwrap_or(format_args!("{stem}{}", player.index()).into()), name.filter(|_| is_translated))
    }

    fn translation(&self, name: LumpName) -> Option<Translation> {
        let load = || Translation::named(self.content.resources(), name);
        self.translations.borrow_mut().entry(name).or_insert_with(load).clone()
    }

    pub(crate) fn flat(&self, name: LumpName) -> Option<Patch> {
        self.get(Source::Flat(name), Tone::Plain)
    }

    /// A state's sprite from the front, and whether it is to be mirrored.
    pub(crate) fn sprite(&self, state: StateId) -> Option<(Patch, bool)> {
        let definitions = self.content.definitions();
        let state = &definitions.states[state];
        let sprites = self.sprites.get_or_init(|| Sprites::load(self.content.resources()));
        let frame = sprites.frame(definitions.sprites[state.sprite].as_bytes(), state.frame.into())?;
        let view = frame.view(Angle::DEG_180);
        Some((self.get(Source::Sprite(view.lump), Tone::Plain)?, view.flipped))
    }

    /// A character of the message font, which has only capitals. Blank ones have no picture.
    pub(crate) fn glyph(&self, character: char, tone: Tone) -> Option<Patch> {
        if character.is_whitespace() || character.is_control() {
            return None;
        }
        self.get(Source::Glyph(font::stand_in(character)), tone)
    }

    fn get(&self, source: Source, tone: Tone) -> Option<Patch> {
        if let Some(known) = self.cache.borrow().get(&(source, tone)) {
            return known.clone();
        }
        let patch = match tone {
            Tone::Plain => self.load(source),
            _ => self
                .get(source, Tone::Plain)
                .map(|plain| Patch { bitmap: self.inks.recolor(&plain.bitmap, tone), ..plain }),
        };
        self.cache.borrow_mut().insert((source, tone), patch.clone());
        patch
    }

    fn load(&self, source: Source) -> Option<Patch> {
        let resources = self.content.resources();
        let renamed = |name: LumpName| self.content.definitions().renamed(name);
        match source {
            Source::Lump(name) => self.decode(resources.lump(renamed(name))?),
            Source::Cutout(name, min, max) => self.cut(resources.lump(renamed(name))?, Rect { min, max }),
            Source::Any(name, None) => {
                self.patch(name).or_else(|| self.decode(resources.lump_in(Namespace::Sprites, name)?))
            }
            Source::Any(name, Some(translation)) => self.picture(name, None).map(|plain| {
                let translated =
                    self.translation(translation).map(|colors| plain.bitmap.translated(&colors.table));
                Patch { bitmap: translated.unwrap_or(plain.bitmap), ..plain }
            }),
            Source::Part(name, translation, min, max) => self
                .picture(name, translation)
                .map(|whole| Patch { bitmap: whole.bitmap.cropped(Rect { min, max }), ..whole }),
            Source::Sprite(id) => self.decode(resources.get(id)),
            Source::Flat(name) => self.decode_flat(renamed(name)),
            Source::Glyph(character) => {
                // Past the underscore, the lumps that exist hold other letters than their numbers say.
                let own = (character <= '_').then(|| self.patch(format!("STCFN{:03}", u32::from(character))));
                own.flatten().or_else(|| {
                    Some(Patch { bitmap: font::glyph(character, &self.inks)?, offset: IVec2::ZERO })
                })
            }
        }
    }

    fn decode(&self, lump: Lump) -> Option<Patch> {
        if lump.is_empty() {
            return None;
        }
        let picture = Picture::decode(lump, self.content.palettes().base())
            .inspect_err(|error| log::warn!("{error}"))
            .ok()?;
        let offset = ivec2(picture.left_offset, picture.top_offset)
            .clamp(IVec2::splat(i16::MIN.into()), IVec2::splat(i16::MAX.into()));
        let (width, height) = (picture.width.try_into().ok()?, picture.height.try_into().ok()?);
        Some(Patch { bitmap: Bitmap::indexed(width, height, |x, y| picture.get(x, y)), offset })
    }

    fn cut(&self, lump: Lump, area: Rect) -> Option<Patch> {
        let picture = Picture::decode(lump, self.content.palettes().base()).ok()?;
        let corner = area.min.saturating_add(ivec2(picture.left_offset, picture.top_offset));
        let [left, top] = [corner.x.try_into().ok()?, corner.y.try_into().ok()?].map(u16::into);
        let (width, height) = (area.size().x.try_into().ok()?, area.size().y.try_into().ok()?);
        let index_at = |x: usize, y: usize| picture.get(x.saturating_add(left), y.saturating_add(top));
        Some(Patch { bitmap: Bitmap::indexed(width, height, index_at), offset: -area.min })
    }

    fn decode_flat(&self, name: LumpName) -> Option<Patch> {
        const SIDE: u16 = Flats::SIDE as u16;
        let flats = &self.content.assets().flats;
        let pixels = flats.pixels(self.content.resources(), self.content.palettes().base(), flats.id(name)?);
        let bitmap = Bitmap::indexed(SIDE, SIDE, |x, y| pixels.get(y * Flats::SIDE + x).copied());
        Some(Patch { bitmap, offset: IVec2::ZERO })
    }
}
