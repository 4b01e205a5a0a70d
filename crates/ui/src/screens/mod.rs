//! The screens outside a level. The game keeps their state and timing; these only draw them.

mod episode_map;
mod finale;
mod intermission;
mod tally;

use glam::ivec2;
use smelt_wad::LumpName;

pub(crate) use self::finale::finale;
pub(crate) use self::intermission::intermission;
use crate::draw::{Pen, SCREEN, Tone};

/// The BFG edition has this in place of a title and an intermission picture.
const SPARE_BACKDROP: &str = "DMENUPIC";

/// A page of the title loop.
pub(crate) fn page(pen: &mut Pen, picture: LumpName) {
    if !pen.backdrop(picture) && !pen.backdrop(SPARE_BACKDROP) {
        pen.centered_text("Press any key", ivec2(SCREEN.x / 2, 180), Tone::Grey);
    }
}
