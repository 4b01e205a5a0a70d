//! Text screens, the bunny scroll and the cast call.

use glam::{IVec2, ivec2};
use smelt_defs::Text;
use smelt_game::{Backdrop, Bunny, Cast, Finale, Story};
use smelt_render::Rect;

use crate::draw::{LINE_HEIGHT, OPAQUE, Pen, SCREEN, Tone};

const STORY_CORNER: IVec2 = ivec2(10, 10);
const STORY_LINE_HEIGHT: i32 = 11;

#[doc(alias = "F_Drawer")]
pub(crate) fn finale(pen: &mut Pen, finale: &Finale) {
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

/// The view scrolls 320 pixels to the left, from `PFUB1` to the middle of `PFUB2`.
///
/// Wide pictures come in two layouts. The re-releases widen only `PFUB2`, and `PFUB1` stands beside it. Mods widen
/// both about their middles, so that the two overlap.
fn bunny(pen: &mut Pen, bunny: &Bunny) {
    pen.darken_frame(OPAQUE);
    if let (Some(left), Some(right)) = (pen.art.patch("PFUB2"), pen.art.patch("PFUB1")) {
        let [overhang, right_overhang] = [&left, &right].map(|patch| (patch.size().x - SCREEN.x) / 2);
        let scrolled = bunny.scrolled() as i32;
        let left_x = scrolled - SCREEN.x - overhang;
        let right_x = if right_overhang > 0 { scrolled - right_overhang } else { left_x + left.size().x };
        pen.bitmap(&right.bitmap, Rect::new(ivec2(right_x, 0), right.size()));
        pen.bitmap(&left.bitmap, Rect::new(ivec2(left_x, 0), left.size()));

        let frame = pen.grid.visible();
        pen.darken(Rect { max: frame.max.with_x(-overhang), ..frame }, OPAQUE);
        pen.darken(Rect { min: frame.min.with_x(SCREEN.x + overhang), ..frame }, OPAQUE);
    }
    if let Some(letters) = bunny.letters() {
        pen.caption(&pen.art.heading(letters, "The end", Tone::Plain), ivec2(108, 68));
    }
}

fn cast(pen: &mut Pen, cast: &Cast) {
    let definitions = pen.art.content.definitions();
    pen.backdrop(&definitions.strings[Text::CAST_BACKGROUND]);
    pen.centered_text(cast.name(definitions), ivec2(SCREEN.x / 2, 180), Tone::Plain);
    if let Some((sprite, mirrored)) = pen.art.sprite(cast.state) {
        pen.canvas.bitmap(
            &sprite.bitmap,
            pen.grid.pixels(sprite.rect_at(ivec2(SCREEN.x / 2, 170))),
            mirrored,
        );
    }
}
