//! Small scenes, each aimed at compatibility flags that random play seldom meets.
//!
//! A scene is played under the complevels on both sides of its flags.

mod between_levels;
mod changed_rules;
mod lines;
mod monsters;
mod movement;
mod overflows;
mod patches;
mod sight;

use smelt_author::{Plan, Room};

use crate::{case::Case, editor_numbers::DEMON};

const CONVEYOR: u16 = 252;
/// The bits of a sector type that let friction and pushers work in it.
const FRICTION_AND_PUSH: i16 = 0x300;

pub(crate) fn cases() -> Vec<Case> {
    let groups = [
        movement::SCENES,
        sight::SCENES,
        monsters::SCENES,
        patches::SCENES,
        lines::SCENES,
        between_levels::SCENES,
        changed_rules::SCENES,
        overflows::SCENES,
    ];
    groups.concat().into_iter().flat_map(|scene| scene()).collect()
}

type Scene = fn() -> Vec<Case>;

/// Sector 0, from (0, 0) to (1024, 256). The player stands at its west end and faces east.
pub(crate) fn hall() -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (1024, 256));
    plan.player((64, 128));
    plan
}

/// Walls off the [`hall`] behind a demon at x = 300. Without the wall, its first steps would lead east.
fn demon_in_dead_end(plan: &mut Plan) {
    plan.rock(&[(340, 0), (340, 256), (1024, 256), (1024, 0)]);
    plan.thing(DEMON, (300, 128)).angle(180);
}

/// Draws a line of that type across the [`hall`], facing the player.
pub(crate) fn trigger(plan: &mut Plan, x: i32, line_type: u16, tag: i16) {
    plan.line((x, 256), (x, 0)).special(line_type).tag(tag);
}

/// Draws one of Boom's lines whose `extent` sets an effect's strength, and returns the control sector that
/// it lies in. The tag and the type choose a place for that sector, south of the rest of the map.
pub(crate) fn control_line(plan: &mut Plan, line_type: u16, tag: i16, extent: (i32, i32)) -> &mut Room {
    let (x, y) = (i32::from(tag) * 320, -1024 - i32::from(line_type % 16) * 320);
    plan.line((x, y), (x + extent.0, y + extent.1)).special(line_type).tag(tag);
    plan.rect((x - 150, y - 150), (x + 150, y + 150))
}
