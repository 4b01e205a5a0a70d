//! Line and sector types. Most scenes walk over a line that moves sectors apart from the hall.

use smelt_author::Plan;
use smelt_sim::Comp;
use smelt_units::SectorId;
use smelt_wad::LineFlags;

use super::{CONVEYOR, Scene, control_line, hall, trigger};
use crate::{case::Case, demo::*, editor_numbers::*};

pub(super) const SCENES: &[Scene] = &[
    types_that_came_and_went,
    retried_line,
    stacked_switches,
    door_pushed_while_opening,
    two_keys_of_three,
    corpse_over_exit,
    boss_action,
    many_neighbours,
    distant_model_sector,
    donut_without_outside,
    flights_of_stairs,
];

/// Draws a low room north of the hall with a raised sector in it, which has that tag.
fn platform(plan: &mut Plan, tag: i16) {
    let x = 200 * i32::from(tag);
    plan.rect((x, 300), (x + 128, 428)).ceiling(160).tag(99);
    plan.rect((x + 32, 332), (x + 96, 396)).floor(32).tag(tag);
}

/// Tag 0, type 40, a generalized crusher on a walk line, one of Boom's numbered types, and a light in a sector
/// with one of Boom's flags.
fn types_that_came_and_went() -> Vec<Case> {
    const GENERALIZED_CRUSHER: u16 = 0x2f80;
    const SECRET_STROBE: i16 = 0x80 | 2;
    let mut plan = hall();
    for (line_type, tag) in [(38, 0), (40, 1), (GENERALIZED_CRUSHER, 2), (219, 3)] {
        platform(&mut plan, tag);
        trigger(&mut plan, 100 + 40 * i32::from(tag), line_type, tag);
    }
    plan.rect((800, 300), (900, 400)).special(SECRET_STROBE);
    Case::new("types-that-came-and-went", &plan).hold(RUN, 35).under(&[2, 9, 21])
}

/// The player crosses a W1 line while its sector is busy, and again once it is free.
fn retried_line() -> Vec<Case> {
    let mut plan = hall();
    platform(&mut plan, 1);
    trigger(&mut plan, 100, 38, 1);
    trigger(&mut plan, 120, 58, 1);
    Case::new("retried-line", &plan).hold(WALK, 20).hold(WAIT, 50).hold(BACK, 35).under(&[2, 9])
}

/// One press reaches a switch that passes it on, and the back of another.
fn stacked_switches() -> Vec<Case> {
    let mut plan = hall();
    (1..=3).for_each(|tag| platform(&mut plan, tag));
    plan.line((90, 256), (90, 0)).special(23).tag(1).flags(LineFlags::PASS_USE);
    plan.line((100, 0), (100, 256)).special(23).tag(2).flags(LineFlags::PASS_USE);
    trigger(&mut plan, 110, 23, 3);
    Case::new("stacked-switches", &plan).hold(WAIT, 1).hold(USE, 34).under(&[2, 8, 9])
}

/// The player opens a door that has a light tag, and pushes the D1 line on its other half meanwhile.
fn door_pushed_while_opening() -> Vec<Case> {
    let mut plan = hall();
    plan.rect((100, 0), (116, 256)).ceiling(0);
    plan.line((100, 256), (100, 150)).special(31);
    plan.line((100, 150), (100, 0)).special(1).tag(1);
    plan.rect((0, 300), (100, 400)).light(255);
    plan.rect((100, 300), (200, 400)).light(128).tag(1);
    plan.rect((200, 300), (300, 400)).light(64);
    let case = Case::new("door-pushed-while-opening", &plan).hold(WAIT, 1).hold(USE, 20);
    case.hold(TURN_LEFT, 1).hold(USE, 83).under(&[2, 9, 11, 15])
}

/// The player has no yellow key for a generalized door that takes one of each colour.
fn two_keys_of_three() -> Vec<Case> {
    const DOOR_FOR_THREE_KEYS: u16 = 0x3800 | 7 << 6 | 1 << 9;
    let mut plan = hall();
    plan.thing(BLUE_CARD, (100, 128));
    plan.thing(RED_CARD, (100, 128));
    platform(&mut plan, 1);
    trigger(&mut plan, 160, DOOR_FOR_THREE_KEYS, 1);
    Case::new("two-keys-of-three", &plan).hold(RUN, 35).under(&[9, 11, 17])
}

/// The player dies on a conveyor, which carries the corpse over an exit.
fn corpse_over_exit() -> Vec<Case> {
    let mut plan = hall();
    plan.room(SectorId(0)).special(5).tag(1);
    control_line(&mut plan, CONVEYOR, 1, (128, 0));
    trigger(&mut plan, 160, 52, 0);
    let case = Case::new("corpse-over-exit", &plan).patch("Misc 0\nInitial Health = 1").hold(WAIT, 70);
    [case.under(&[9]), vec![case.under_options(11, "", |options| options[Comp::Zombie] = false)]].concat()
}

/// UMAPINFO gives the last mancubus a walk type and a switch type.
fn boss_action() -> Vec<Case> {
    let mut plan = hall();
    (1..=2).for_each(|tag| platform(&mut plan, tag));
    plan.thing(MANCUBUS, (300, 128));
    let mut case = Case::new("boss-action", &plan).patch("Thing 9\nHit points = 1");
    let map_info = "map MAP01 {\n  bossaction = Fatso, 38, 1\n  bossaction = Fatso, 23, 2\n}\n";
    case.pwad = case.pwad.lump("UMAPINFO", map_info);
    case.hold(FIRE, 105).then_and_now(21)
}

/// Draws a strip with that tag. Its first lines lead to a niche for each of those floor heights, in order.
/// Returns the last niche.
fn strip_with_niches(plan: &mut Plan, tag: i16, floors: &[i32]) -> SectorId {
    let y = 200 + 100 * i32::from(tag);
    let mut last = plan.rect((0, y), (32 * floors.len() as i32, y + 32)).tag(tag).id();
    for (x, &floor) in (0..).step_by(32).zip(floors) {
        last = plan.rect((x, y + 32), (x + 16, y + 48)).floor(floor).id();
        plan.line((x, y + 32), (x + 16, y + 32));
    }
    last
}

/// Floors rise to the next higher of 22 and of 23 neighbours, where Doom has room for 20.
fn many_neighbours() -> Vec<Case> {
    let mut plan = hall();
    for (tag, high_floors) in [(1, 21), (2, 22)] {
        strip_with_niches(&mut plan, tag, &[vec![64; high_floors], vec![8]].concat());
        trigger(&mut plan, 80 + 20 * i32::from(tag), 119, tag);
    }
    Case::new("many-neighbours", &plan).hold(RUN, 35).under(&[2, 5, 9])
}

/// A floor takes its new flat from its sixth neighbour, and each neighbour before has only four lines.
fn distant_model_sector() -> Vec<Case> {
    let mut plan = hall();
    let model = strip_with_niches(&mut plan, 1, &[8, 8, 8, 8, 8, -8]);
    plan.room(model).floor_flat("NUKAGE1");
    trigger(&mut plan, 100, 37, 1);
    Case::new("distant-model-sector", &plan).hold(RUN, 35).under(&[2, 9])
}

/// The ring of a donut has solid walls all round.
fn donut_without_outside() -> Vec<Case> {
    let mut plan = hall();
    platform(&mut plan, 1);
    trigger(&mut plan, 100, 9, 1);
    let case = Case::new("donut-without-outside", &plan).hold(WAIT, 1).hold(USE, 69);
    let by_flags = [case.today(), case.with_flag("setmem dosbox")];
    let by_flags = by_flags.iter().flat_map(|case| case.under(&[2])).collect();
    [
        case.under(&[2, 9]),
        by_flags,
        vec![case.under_options(11, "-model", |options| options[Comp::Model] = true)],
    ]
    .concat()
}

/// Three flights have one tag. The second lies between the first's steps in the order of sectors, and the
/// third after them. In each, the second step faces the first before it faces the third.
fn flights_of_stairs() -> Vec<Case> {
    const FAST_GENERALIZED_STAIRS: u16 = 0x3000 | 3 << 3 | 1 << 6 | 1 << 8;
    let build = |name, line_type| {
        let mut plan = hall();
        for (flight, step) in [(0, 0), (1, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)] {
            let (x, y) = (64 * step, 300 + 100 * flight);
            plan.rect((x, y), (x + 64, y + 64))
                .ceiling(if flight == 0 { 48 } else { 128 })
                .tag((step == 0).into());
        }
        for y in [300, 400, 500] {
            plan.line((64, y + 64), (64, y + 32));
            plan.line((64, y), (64, y + 32));
            plan.line((128, y + 64), (128, y));
        }
        plan.thing(BARREL, (32, 332));
        trigger(&mut plan, 80, line_type, 1);
        Case::new(name, &plan).hold(WALK, 10).hold(WAIT, 130)
    };
    let stairs = build("flights-of-stairs", 8);
    let as_in_doom =
        [11, 14].map(|level| stairs.under_options(level, "-stairs", |options| options[Comp::Stairs] = true));
    let generalized = build("flights-of-generalized-stairs", FAST_GENERALIZED_STAIRS).under(&[8, 9]);
    [stairs.under(&[2, 8, 9, 11]), as_in_doom.into(), generalized].concat()
}
