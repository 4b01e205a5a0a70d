//! A random map: a grid of square sectors at different heights, with a line type on most edges.

use smelt_author::{Plan, Spot};
use smelt_sim::specials::{LineType, Purpose};
use smelt_wad::{LineFlags, ThingOptions};

use super::Dice;
use crate::{editor_numbers::*, scenes::control_line};

const CELLS_ACROSS: i32 = 6;
const CELL_SIZE: i32 = 192;
const TAGS: i32 = 12;
/// Things stand at these places within a cell, far enough apart not to overlap.
const PLACES: [Spot; 4] = [(48, 48), (144, 48), (48, 144), (144, 144)];

/// Maps for Doom's complevels have no line type above 141, and only Doom's sector types. Flags come from every
/// engine, because an engine must ignore those that it does not know.
pub(super) fn plan(complevel: u8, dice: &mut Dice) -> Plan {
    let has_boom_types = complevel >= 7;
    let mut plan = Plan::new();
    let corners = || {
        (0..CELLS_ACROSS.pow(2))
            .map(|cell| (cell % CELLS_ACROSS * CELL_SIZE, cell / CELLS_ACROSS * CELL_SIZE))
    };
    for corner in corners() {
        draw_sector(&mut plan, corner, has_boom_types, dice);
    }
    for (x, y) in corners() {
        for end in [(x + CELL_SIZE, y), (x, y + CELL_SIZE)] {
            let (from, to) = if dice.one_in(2) { ((x, y), end) } else { (end, (x, y)) };
            draw_line(&mut plan, from, to, has_boom_types, dice);
        }
    }
    if has_boom_types {
        // Friction, wind, a current, a point pusher, deep water, and three kinds of conveyor.
        for line_type in [223, 223, 223, 224, 225, 226, 226, 242, 252, 253, 247, 216] {
            let extent = (dice.between(-120, 120), dice.between(20, 120));
            control_line(&mut plan, line_type, dice.between(1, TAGS) as i16, extent)
                .floor(dice.pick(&[0, 32]));
        }
    }
    for (cell, (x, y)) in corners().enumerate() {
        place_things(&mut plan, cell, PLACES.map(|(right, up)| (x + right, y + up)), dice);
    }
    plan
}

fn draw_sector(plan: &mut Plan, (x, y): Spot, has_boom_types: bool, dice: &mut Dice) {
    let floor = dice.pick(&[0, 0, 0, 0, 8, 16, 16, 24, -8, -16, 48, -40]);
    let mut sector_type = dice.pick(&[0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 7, 8, 9, 12, 13, 16, 17]);
    if has_boom_types {
        // Friction and pushers, then damage, a secret, instant death, or death for monsters.
        sector_type |= 0x300 | dice.pick(&[0, 0, 0, 0, 0, 0, 0, 0, 0x20, 0x60, 0x80, 0x1000, 0x2000]);
    }
    let room = plan.rect((x, y), (x + CELL_SIZE, y + CELL_SIZE));
    room.heights(floor, floor + dice.pick(&[80, 112, 128, 160, 256])).special(sector_type);
    room.light(dice.between(6, 15) as i16 * 16).tag(dice.between(0, TAGS) as i16);
    room.floor_flat(dice.pick(&["FLOOR", "FLOOR", "FLOOR", "CEILING", "NUKAGE1"]));
    if dice.one_in(3) {
        room.sky();
    }
    if dice.one_in(4) {
        let (x, y, [west, north, east, south]) = (x + 96, y + 96, [(); 4].map(|()| dice.between(8, 30)));
        plan.rock(&[(x - west, y), (x, y + north), (x + east, y), (x, y - south)]);
    }
}

fn draw_line(plan: &mut Plan, from: Spot, to: Spot, has_boom_types: bool, dice: &mut Dice) {
    let number = match dice.between(0, 9) {
        0 => dice.pick(&[1, 117, 97, 126, 88, 62]),
        1 | 2 if has_boom_types => dice.between(0x2f80, 0x4400),
        3 if has_boom_types => dice.between(0x4000, 0x7fff),
        4 | 5 if has_boom_types => dice.between(142, 269),
        _ => dice.between(1, 141),
    } as u16;
    let line = plan.line(from, to);
    if LineType::of(number).is_some_and(|line_type| line_type.purpose() != Purpose::Exit) && !dice.one_in(3) {
        line.special(number).tag(dice.between(0, TAGS) as i16);
    }
    if dice.one_in(4) {
        line.flags(dice.pick(&[
            LineFlags::BLOCKING,
            LineFlags::BLOCK_MONSTERS,
            LineFlags::BLOCK_SOUND,
            LineFlags::SECRET,
            LineFlags::PASS_USE,
            LineFlags::BLOCK_LAND_MONSTERS,
            LineFlags::BLOCK_PLAYERS,
            LineFlags::BLOCK_PLAYERS | LineFlags::BLOCK_LAND_MONSTERS | LineFlags::RESERVED,
        ]));
    }
}

fn place_things(plan: &mut Plan, cell: usize, [start, monster, item, other]: [Spot; 4], dice: &mut Dice) {
    let facing = dice.between(0, 7) as i16 * 45;
    // The first player has a second start, which leaves a voodoo doll.
    let player = [(3, 1), (14, 1), (7, 2), (22, 3), (28, 4)].into_iter().find(|&(at, _)| at == cell);
    plan.thing(player.map_or(DEATHMATCH_START, |(_, player)| player), start).angle(facing);
    plan.thing(dice.pick(&ITEMS[..7]), start);

    let options = [
        ThingOptions::AMBUSH,
        ThingOptions::FRIEND,
        ThingOptions::FRIEND,
        ThingOptions::NOT_COOP | ThingOptions::NOT_DEATHMATCH,
        ThingOptions::NOT_COOP | ThingOptions::NOT_DEATHMATCH | ThingOptions::RESERVED,
    ];
    let monster = plan.thing(dice.pick(&MONSTERS), monster).angle(facing);
    if dice.one_in(2) {
        monster.with(dice.pick(&options));
    }
    plan.thing(dice.pick(&ITEMS), item);
    plan.thing(TELEPORT_DESTINATION, item).angle(facing);
    plan.thing(dice.pick(&[BARREL, BARREL, PUSHER, PULLER, SOULSPHERE, ZOMBIEMAN, CANDLE]), other);
}
