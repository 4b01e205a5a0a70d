//! Text screens, the bunny scroll and the cast call.

use glam::{IVec2, ivec2};
use smelt_defs::Text;
use smelt_game::{Backdrop, Bunny, Cast, Finale, Game, Performance, Story};
use smelt_id24::finale::Finale as FinaleLump;
use smelt_render::Rect;
use smelt_wad::LumpName;

use crate::draw::{LINE_HEIGHT, OPAQUE, Pen, SCREEN, TRANSLUCENT, Tone};

const STORY_CORNER: IVec2 = ivec2(10, 10);
const STORY_LINE_HEIGHT: i32 = 11;
/// Where a cast member stands, and the middle of the top of its name.
const STAGE: IVec2 = ivec2(SCREEN.x / 2, 170);
const CAPTION: IVec2 = ivec2(SCREEN.x / 2, 180);

#[doc(alias = "F_Drawer")]
pub(crate) fn finale(pen: &mut Pen, game: &Game, finale: &Finale) {
    if let Some((lump, performance)) = game.defined_finale() {
        return defined(pen, lump, performance);
    }
    match finale {
        Finale::Story(text) => story(pen, text),
        Finale::Picture(picture) => _ = pen.backdrop(*picture),
        Finale::Bunny(scroll) => bunny(pen, scroll),
        Finale::Cast(member) => cast(pen, member),
    }
}

/// A text too long for the original's screen is set closer, and scrolls if that is not enough.
fn story(pen: &mut Pen, story: &Story) {
    match story.backdrop {
        Backdrop::Flat(flat) => pen.tile(flat, pen.grid.visible()),
        Backdrop::Picture(picture) => _ = pen.backdrop(picture),
    }
    let (text, room) = (story.text().trim_end(), SCREEN - STORY_CORNER);
    let lines = pen.art.wrap(text, room.x);
    let line_height = (room.y / lines.len().max(1) as i32).clamp(LINE_HEIGHT - 1, STORY_LINE_HEIGHT);
    let written_part = |line: &&str| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        story.written().get(start..(start + line.len()).min(story.written().len()))
    };
    let written: Vec<&str> = lines.iter().map_while(written_part).collect();
    let first = written.len().saturating_sub((room.y / line_height) as usize);
    for (line, place) in written[first..].iter().zip(0..) {
        pen.text(line, STORY_CORNER + ivec2(0, place * line_height), Tone::Plain);
    }
}

/// An ending that a finale lump defines.
fn defined(pen: &mut Pen, lump: &FinaleLump, performance: &Performance) {
    if let Some(own) = &lump.scroll {
        scroll(pen, [lump.background, own.right], performance.scrolled());
        let at = ivec2(own.overlay_x.into(), own.overlay_y.into());
        return performance.overlay(own).into_iter().for_each(|overlay| pen.picture(overlay, at));
    }
    pen.backdrop(lump.background);
    let Some((member, frame)) = lump.cast.as_ref().map(|cast| performance.on_stage(cast)) else { return };
    let strings = &pen.art.content.definitions().strings;
    pen.centered_text(
        strings.named(&member.name).map_or(&member.name, |text| &strings[text]),
        CAPTION,
        Tone::Plain,
    );
    if let Some(patch) = pen.art.picture(frame.lump, frame.translation) {
        let opacity = if frame.tranmap.is_some() { TRANSLUCENT } else { OPAQUE };
        pen.canvas.translucent_bitmap(
            &patch.bitmap,
            pen.grid.pixels(patch.rect_at(STAGE)),
            frame.flipped,
            opacity,
        );
    }
}

fn bunny(pen: &mut Pen, bunny: &Bunny) {
    scroll(pen, ["PFUB2", "PFUB1"].map(LumpName::from), bunny.scrolled());
    if let Some(letters) = bunny.letters() {
        pen.caption(&pen.art.heading(letters, "The end", Tone::Plain), ivec2(108, 68));
    }
}

/// The view scrolls 320 pixels to the left, from the right picture to the middle of the left one.
///
/// Wide pictures come in two layouts. The re-releases widen only the left one, and the right stands beside it. Mods
/// widen both about their middles, so that the two overlap.
fn scroll(pen: &mut Pen, pictures: [LumpName; 2], scrolled: u32) {
    pen.darken_frame(OPAQUE);
    if let [Some(left), Some(right)] = pictures.map(|name| pen.art.patch(name)) {
        let [overhang, right_overhang] = [&left, &right].map(|patch| (patch.size().x - SCREEN.x) / 2);
        let scrolled = scrolled as i32;
        let left_x = scrolled - SCREEN.x - overhang;
        let right_x = if right_overhang > 0 { scrolled - right_overhang } else { left_x + left.size().x };
        pen.bitmap(&right.bitmap, Rect::new(ivec2(right_x, 0), right.size()));
        pen.bitmap(&left.bitmap, Rect::new(ivec2(left_x, 0), left.size()));

        let frame = pen.grid.visible();
        pen.darken(Rect { max: frame.max.with_x(-overhang), ..frame }, OPAQUE);
        pen.darken(Rect { min: frame.min.with_x(SCREEN.x + overhang), ..frame }, OPAQUE);
    }
}

fn cast(pen: &mut Pen, cast: &Cast) {
    let definitions = pen.art.content.definitions();
    pen.backdrop(&definitions.strings[Text::CAST_BACKGROUND]);
    pen.centered_text(cast.name(definitions), CAPTION, Tone::Plain);
    if let Some((sprite, mirrored)) = pen.art.sprite(cast.state) {
        pen.canvas.bitmap(&sprite.bitmap, pen.grid.pixels(sprite.rect_at(STAGE)), mirrored);
    }
}
