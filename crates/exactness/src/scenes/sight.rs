//! The mistakes in each engine's line of sight.

use smelt_author::Plan;

use super::Scene;
use crate::{case::Case, demo::WAIT, editor_numbers::*};

pub(super) const SCENES: &[Scene] = &[x_equals_a_walls_y, overflow_in_a_vast_hall];

/// Doom compares the imp's x with the south wall's y, finds them equal, and takes the wall to be in the way.
fn x_equals_a_walls_y() -> Vec<Case> {
    let mut plan = Plan::new();
    plan.rect((-256, 0), (256, 512));
    plan.player((10, 100));
    plan.thing(IMP, (0, 400)).angle(270);
    Case::new("x-equals-a-walls-y", &plan).hold(WAIT, 35).under(&[0, 2, 9, 11, 17])
}

/// A long line of sight crosses a long step, and their intersection overflows 32 bits.
fn overflow_in_a_vast_hall() -> Vec<Case> {
    let mut plan = Plan::new();
    plan.rect((0, 0), (6000, 6000)).ceiling(512);
    plan.rect((1000, 0), (1100, 6000)).heights(40, 512);
    plan.rect((1300, 0), (1400, 6000)).heights(-16, 120);
    plan.player((100, 3000));
    for monster in 0..20 {
        plan.thing(DEMON, (1600 + 210 * monster, 2000 + 100 * monster)).angle(180);
    }
    Case::new("overflow-in-a-vast-hall", &plan).hold(WAIT, 35).under(&[9, 10, 15, 17])
}
