//! Doom's overflows, and the flags that change what a map's lumps mean.

use smelt_author::Plan;
use smelt_wad::LineFlags;

use super::{Scene, hall};
use crate::{case::Case, demo::*, editor_numbers::*};

pub(super) const SCENES: &[Scene] = &[all_ghosts, short_reject, wall_without_a_back, empty_blockmap];

/// A shot passes 160 lines, and the player then backs through the wall.
fn all_ghosts() -> Vec<Case> {
    let mut plan = hall();
    for x in (200..).step_by(4).take(160) {
        plan.line((x, 160), (x, 96));
    }
    let case = Case::new("all-ghosts", &plan).hold(WAIT, 20).hold(FIRE, 10).hold(BACK, 40);
    case.under(&[2, 9])
}

/// Imps in eight strips of a hall look for the player, and the REJECT lump is empty.
fn short_reject() -> Vec<Case> {
    let mut plan = hall();
    for x in (200..).step_by(100).take(8) {
        plan.rect((x, 0), (x + 80, 256));
        plan.thing(IMP, (x + 40, 128)).angle(180);
    }
    let mut case = Case::new("short-reject", &plan).hold(WAIT, 35);
    case.pwad = case.pwad.replace_lump("REJECT", []);
    [case.under(&[2, 9]), case.with_flag("emulate 2.3.0").under(&[2, 9])].concat()
}

/// An imp looks for the player through two walls that are flagged two-sided.
fn wall_without_a_back() -> Vec<Case> {
    let mut plan = Plan::new();
    plan.rect((0, 0), (128, 256));
    plan.rect((160, 0), (512, 256));
    plan.line((128, 256), (128, 0)).flags(LineFlags::TWO_SIDED);
    plan.line((160, 0), (160, 256)).flags(LineFlags::TWO_SIDED);
    plan.player((64, 128));
    plan.thing(IMP, (480, 128)).angle(180);
    Case::new("wall-without-a-back", &plan).hold(WAIT, 20).then_and_now(2)
}

/// The player backs into a wall that the stored blockmap leaves out.
fn empty_blockmap() -> Vec<Case> {
    let one_empty_cell: [i16; 7] = [0, 0, 1, 1, 5, 0, -1];
    let mut case = Case::new("empty-blockmap", &hall()).hold(BACK, 35);
    case.pwad = case.pwad.replace_lump("BLOCKMAP", one_empty_cell.map(i16::to_le_bytes).concat());
    [case.under(&[21]), case.with_flag("blockmap").under(&[21])].concat()
}
