//! Walls, ledges, ice and voodoo dolls.

use smelt_author::{Plan, Wad};
use smelt_defs::Weapon;
use smelt_sim::{Buttons, Comp, TicCommand};
use smelt_units::SectorId;
use smelt_wad::LineFlags;

use super::{CONVEYOR, FRICTION_AND_PUSH, Scene, control_line, demon_in_dead_end, hall, trigger};
use crate::{case::Case, demo::*, editor_numbers::*};

pub(super) const SCENES: &[Scene] = &[
    spechit_overflow,
    blockmap_headers,
    slime_trail_vertex,
    diagonal_walls,
    ice,
    conveyor_over_ledge,
    steep_stairs,
    doll_on_slow_conveyor,
    doll_on_steps,
];

/// The player touches twelve special lines at once, where Doom has room for eight.
fn spechit_overflow() -> Vec<Case> {
    let mut plan = hall();
    (0..12).for_each(|line| trigger(&mut plan, 200 + 2 * line, 88, 9));
    Case::new("spechit-overflow", &plan).hold(WALK, 70).under(&[2, 5, 6, 9])
}

/// Lines 0 and 1 block the hall. One stored blockmap starts every list with line 0, and one with line 1.
fn blockmap_headers() -> Vec<Case> {
    let mut plan = hall();
    for x in [200, 400] {
        plan.line((x, 256), (x, 0)).flags(LineFlags::BLOCKING);
    }
    let with_first_line = |first: i16| {
        let (columns, rows, line_count) = (9, 3, plan.outline().lines.len() as i16);
        let header = [-8, -8, columns, rows];
        let offsets = vec![4 + columns * rows; (columns * rows) as usize];
        let words = header.into_iter().chain(offsets).chain(first..line_count).chain([-1]);
        let bytes: Vec<_> = words.flat_map(i16::to_le_bytes).collect();
        let pwad = Wad::pwad().map("MAP01", &plan).replace_lump("BLOCKMAP", bytes);
        Case::on_map(&format!("blockmap-from-line-{first}"), "MAP01", pwad).hold(RUN, 70).under(&[2, 9, 21])
    };
    [with_first_line(0), with_first_line(1)].concat()
}

/// A seg of a diagonal line ends at a corner of the east wall, so removing slime trails moves that wall.
fn slime_trail_vertex() -> Vec<Case> {
    let mut plan = Plan::new();
    plan.rect((0, 0), (256, 256));
    plan.player((64, 128));
    let diagonal = plan.line((16, 16), (240, 200)).id();
    let east_wall = plan.line((256, 256), (256, 0)).id();
    let pwad = Wad::pwad().map_with_edited_nodes("MAP01", &plan, |map| {
        let seg = map.segs.iter_mut().find(|seg| seg.line == diagonal).expect("every line has a seg");
        seg.to = map.lines[east_wall].from;
    });
    Case::on_map("slime-trail-vertex", "MAP01", pwad).hold(WALK, 70).under(&[9, 11])
}

/// The player runs in each of eight directions at walls that lie at 45 degrees, where rounding decides a slide.
fn diagonal_walls() -> Vec<Case> {
    let mut plan = Plan::new();
    plan.polygon(&[(-200, 0), (0, 200), (200, 0), (0, -200)]);
    plan.player((0, 40));
    let run_and_turn = |case: Case, _| case.hold(RUN, 20).hold(WAIT, 45).hold(TURN_LEFT, 3);
    (0..8).fold(Case::new("diagonal-walls", &plan), run_and_turn).under(&[2, 9])
}

/// The player changes weapon while skating, and then runs into a barrel and a wall.
fn ice() -> Vec<Case> {
    let mut plan = hall();
    plan.room(SectorId(0)).special(FRICTION_AND_PUSH).tag(1);
    control_line(&mut plan, 223, 1, (140, 100));
    plan.thing(BARREL, (900, 128));
    let select = |weapon| TicCommand { buttons: Buttons::select(weapon), ..RUN };
    let case = Case::new("ice", &plan).hold(RUN, 50).hold(select(Weapon::Fist), 30);
    let case = case.hold(select(Weapon::Pistol), 60).hold(TURN_LEFT, 1).hold(RUN, 100);
    case.under(&[7, 8, 9, 10, 11])
}

/// A conveyor carries a sleeping monster to a drop.
fn conveyor_over_ledge() -> Vec<Case> {
    let mut plan = hall();
    plan.rect((300, 0), (500, 256)).floor(48).tag(1);
    control_line(&mut plan, CONVEYOR, 1, (128, 0));
    plan.thing(IMP, (440, 128));
    let case = Case::new("conveyor-over-ledge", &plan).hold(WAIT, 70);
    let simple =
        [11, 14].map(|level| case.under_options(level, "-dropoff", |options| options[Comp::Dropoff] = true));
    [case.under(&[9, 11, 17, 21]), simple.into()].concat()
}

/// The steps are so short that a demon overlaps three of them.
fn steep_stairs() -> Vec<Case> {
    let mut plan = hall();
    plan.room(SectorId(0)).ceiling(256);
    for step in 1..=4 {
        plan.rect((0, 0), (200 - 16 * step, 256)).heights(16 * step, 256);
    }
    demon_in_dead_end(&mut plan);
    let case = Case::new("steep-stairs", &plan).hold(WAIT, 105);
    vec![
        case.under_options(11, "", |_| {}),
        case.under_options(11, "-monkeys", |options| options.monkeys = true),
    ]
}

/// The conveyor's push is below the speed at which things stop, so the doll's motion depends on its player's.
fn doll_on_slow_conveyor() -> Vec<Case> {
    let mut plan = hall();
    plan.rect((0, 300), (512, 400)).tag(1);
    control_line(&mut plan, CONVEYOR, 1, (16, 0));
    plan.player((64, 350));
    plan.player((64, 50));
    let case = Case::new("doll-on-slow-conveyor", &plan).hold(WALK, 35).hold(WAIT, 35);
    let slow = case.under_options(21, "-voodooscroller", |options| options[Comp::VoodooScroller] = true);
    [case.under(&[9, 11, 21]), vec![slow]].concat()
}

/// Wind stops for a player whose eyes are under water, which shows whether a doll's step lowers the view.
fn doll_on_steps() -> Vec<Case> {
    let mut plan = hall();
    plan.room(SectorId(0)).special(FRICTION_AND_PUSH).tag(1);
    control_line(&mut plan, 224, 1, (16, 0));
    control_line(&mut plan, 242, 1, (16, 0)).floor(32);
    plan.rect((0, 300), (512, 400)).tag(2);
    plan.rect((150, 300), (512, 400)).floor(24).tag(2);
    control_line(&mut plan, CONVEYOR, 2, (128, 0));
    plan.player((64, 350));
    plan.player((64, 50));
    Case::new("doll-on-steps", &plan).hold(WAIT, 70).under(&[9])
}
