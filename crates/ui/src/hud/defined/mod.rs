//! Draws a layout from an SBARDEF lump.
//!
//! The elements are first turned into a list of pieces, since a list element must know how large each child is before
//! it can place the next.

mod facts;
mod words;

use glam::{BVec2, IVec2, ivec2};
use smelt_id24::status_bar::{Backing, Component, Content, Crop, Element, Frame, Layout, StatusBars};
use smelt_render::{Bitmap, Rect};
use smelt_wad::LumpName;

use super::{Scene, status_bar};
use crate::draw::{Art, OPAQUE, Pen, SCREEN, TRANSLUCENT};

/// The distance from one weapon's icon to the next.
const CAROUSEL_STEP: i32 = 64;

/// Where a layout starts on the screen, if it is a bar below the view.
pub(super) fn bar_top(layout: &Layout) -> Option<i32> {
    Some(SCREEN.y - i32::from(layout.height)).filter(|&top| !layout.is_overlay && top > 0)
}

/// Returns the height that it takes up in the view's lower left corner, and the components that it has a place for.
pub(super) fn draw(
    pen: &mut Pen,
    scene: &Scene,
    bars: &StatusBars,
    layout: &Layout,
) -> (i32, Vec<Component>) {
    let (top, hud_size) = (bar_top(layout), pen.hud_size);
    // In a tall frame, what is in the screen's upper half keeps to the top and the rest to the bottom.
    let [upper, lower] = [pen.grid.at_top(), pen.grid.at_bottom()];
    let mut composer = Composer {
        scene,
        art: pen.art,
        bars,
        margin: -lower.visible().min.x.min(0),
        is_narrow: lower.visible().min.y < 0,
        pieces: Vec::new(),
        placed: Vec::new(),
    };
    if let Some(top) = top {
        status_bar::fill_sides(&mut pen.on(lower), scene, top, layout.fill_flat);
    }
    layout.children.iter().for_each(|element| composer.add(element, ivec2(0, top.unwrap_or(0)), 0));

    let mut taken = 0;
    for Piece { rect, kind } in composer.pieces {
        let is_low = rect.min.y + rect.max.y >= SCREEN.y;
        let pen = &mut pen.on(if is_low { lower } else { upper });
        match kind {
            Kind::Picture(bitmap, opacity) => {
                pen.canvas.translucent_bitmap(&bitmap, pen.grid.pixels(rect), false, opacity)
            }
            Kind::Map(zoom, veil) => {
                pen.darken(rect, veil);
                scene.automap.draw_small(pen, scene, pen.grid.pixels(rect), zoom);
            }
        }
        if is_low && rect.min.x < SCREEN.x / 3 {
            taken = taken.max(top.unwrap_or(SCREEN.y) - rect.min.y);
        }
    }
    (1 + (taken as f32 / lower.legible(hud_size)).ceil() as i32, composer.placed)
}

struct Piece {
    rect: Rect,
    kind: Kind,
}

enum Kind {
    /// With its opacity.
    Picture(Bitmap, u8),
    /// With its zoom, and the opacity of the black behind it.
    Map(f32, u8),
}

struct Composer<'a> {
    scene: &'a Scene<'a>,
    art: &'a Art,
    bars: &'a StatusBars,
    /// How far a wide frame reaches past each side of the screen.
    margin: i32,
    is_narrow: bool,
    pieces: Vec<Piece>,
    placed: Vec<Component>,
}

impl Composer<'_> {
    /// `side` is the edge of a wide frame that its parent has been moved to: -1, 0 or 1.
    fn add(&mut self, element: &Element, parent: IVec2, side: i32) {
        if let Content::Component { component, .. } = element.content {
            self.placed.push(component);
        }
        if !element.conditions.iter().all(|condition| self.answer(condition.question) == condition.answer) {
            return;
        }
        let place = parent + IVec2::from(element.offset.map(i32::from));
        let side = Some(element.alignment.side()).filter(|&own| own != 0).unwrap_or(side);
        let at = place + ivec2(side * self.margin, 0);
        match &element.content {
            &Content::List { horizontal, reversed, spacing } => {
                return self.add_list(element, at, side, usize::from(!horizontal), reversed, spacing.into());
            }
            Content::Pictures(frames) => {
                self.add_picture(element, shown(frames, self.scene.world.time), None, at)
            }
            Content::Face => self.add_picture(element, self.scene.face.picture(), None, at),
            Content::FaceBackground => {
                let (picture, translation) = self.art.face_background(self.scene.viewer);
                self.add_picture(element, picture, translation, at);
            }
            Content::Number(number) => self.add_number(element, number, at),
            Content::Phrase { phrase, font } => self.add_lines(element, font, &[self.phrase(phrase)], at),
            &Content::Component { component, ref font, vertical } if self.scene.shows(component) => {
                self.add_lines(element, font, &self.component(component, vertical), at);
            }
            Content::Carousel => self.add_carousel(element, at.y),
            &Content::Minimap { size, scale, backing } => {
                let veil = match backing {
                    Backing::Dark => TRANSLUCENT,
                    Backing::Black => OPAQUE,
                    _ => 0,
                };
                let rect = aligned(element, IVec2::from(size.map(i32::from)).max(IVec2::ZERO), at);
                self.pieces.push(Piece { rect, kind: Kind::Map(scale, veil) });
            }
            _ => {}
        }
        element.children.iter().for_each(|child| self.add(child, place, side));
    }

    /// Puts each child that shows after the last, along an `axis`: 0 is across and 1 down.
    fn add_list(&mut self, list: &Element, at: IVec2, side: i32, axis: usize, reversed: bool, spacing: i32) {
        let (first, mut length) = (self.pieces.len(), 0_i32);
        for child in &list.children {
            let start = self.pieces.len();
            self.add(child, at - ivec2(side * self.margin, 0), side);
            let Some(bounds) = self.bounds_from(start) else { continue };
            let size = bounds.size()[axis];
            let lead = if reversed { -length - size } else { length };
            self.shift_from(start, IVec2::AXES[axis] * (at[axis] + lead - bounds.min[axis]));
            length = (length + size + spacing).clamp(i16::MIN.into(), i16::MAX.into());
        }
        // A list that runs backwards already ends at its place.
        if let Some(bounds) = self.bounds_from(first).filter(|_| !reversed) {
            self.shift_from(first, -bounds.size() * IVec2::from(list.alignment.halves()) / 2);
        }
    }

    fn bounds_from(&self, start: usize) -> Option<Rect> {
        let rects = self.pieces[start..].iter().map(|piece| piece.rect);
        rects.reduce(|one, other| Rect { min: one.min.min(other.min), max: one.max.max(other.max) })
    }

    /// Far beyond any frame a piece stops, so that lists within lists cannot overflow.
    fn shift_from(&mut self, start: usize, shift: IVec2) {
        const FAR: IVec2 = IVec2::splat(1 << 20);
        for Piece { rect, .. } in &mut self.pieces[start..] {
            *rect = Rect::new((rect.min + shift).clamp(-FAR, FAR), rect.size());
        }
    }

    fn add_picture(&mut self, element: &Element, name: LumpName, translation: Option<LumpName>, at: IVec2) {
        let translation = element.translation.or(translation);
        let whole = self.art.picture(name, translation);
        let patch = match element.crop {
            Some(crop) => {
                whole.and_then(|whole| self.art.part(name, translation, cropped(crop, whole.size())))
            }
            None => whole,
        };
        if let Some(patch) = patch {
            let offset =
                IVec2::select(BVec2::from(element.alignment.uses_offsets()), patch.offset, IVec2::ZERO);
            self.push(element, aligned(element, patch.size(), at - offset), patch.bitmap);
        }
    }

    /// The weapons that can be selected, in a row about the one that is coming up.
    fn add_carousel(&mut self, element: &Element, y: i32) {
        let (player, defs) = (self.scene.player(), self.scene.world.defs());
        let (Some(chosen), all) = (player.next_weapon(), &defs.id24.weapons) else { return };
        let mut weapons: Vec<_> = all.ids().filter(|&id| player.may_select(id, defs)).collect();
        weapons.sort_by_key(|&id| (all[id].slot, all[id].slot_priority));
        let middle = weapons.iter().position(|&id| id == chosen).unwrap_or_default() as i32;
        for (&id, steps) in weapons.iter().zip(-middle..).filter(|(_, steps)| steps.abs() <= 2) {
            let icon = format_args!("{}{}", all[id].icon, u8::from(steps == 0)).into();
            self.add_picture(element, icon, None, ivec2(SCREEN.x / 2 + steps * CAROUSEL_STEP, y));
        }
    }

    fn push(&mut self, element: &Element, rect: Rect, bitmap: Bitmap) {
        let opacity = if element.is_translucent { TRANSLUCENT } else { OPAQUE };
        self.pieces.push(Piece { rect, kind: Kind::Picture(bitmap, opacity) });
    }
}

/// Where something of that size lies, if its element is `at` a place.
fn aligned(element: &Element, size: IVec2, at: IVec2) -> Rect {
    Rect::new(at - size * IVec2::from(element.alignment.halves()) / 2, size)
}

/// The picture of an animation that shows after that many tics.
fn shown(frames: &[Frame], tics: u32) -> LumpName {
    let mut left = u64::from(tics) % frames.iter().map(|frame| u64::from(frame.tics)).sum::<u64>().max(1);
    let is_showing = |frame: &&Frame| left.checked_sub(frame.tics.into()).map(|rest| left = rest).is_none();
    frames.iter().find(is_showing).map(|frame| frame.lump).unwrap_or_default()
}

fn cropped(crop: Crop, size: IVec2) -> Rect {
    let min =
        ivec2(crop.left.into(), crop.top.into()) + if crop.from_middle { size / 2 } else { IVec2::ZERO };
    let wanted = ivec2(crop.width.into(), crop.height.into());
    Rect { min, max: IVec2::select(wanted.cmpgt(IVec2::ZERO), min + wanted, size) }
}
