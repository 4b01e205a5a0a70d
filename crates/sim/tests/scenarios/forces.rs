//! Types that need no trigger: scrollers, friction, pushers and transfers.

use smelt_author::{Plan, Wad};
use smelt_defs::Definitions;
use smelt_sim::{
    Complevel, PlayerId,
    specials::{Colormaps, Translucency},
};
use smelt_units::{Fixed, LineId, Point, SectorId};

use crate::{
    scene::{BOOM, DOOM, IMP, MBF, MBF21, Scene, rules},
    workshop::{HALL, MACHINE, TRIGGER, Workshop},
};

const FIELD: SectorId = SectorId(0);
const CONTROL: SectorId = SectorId(1);
const FRICTION: i16 = 0x100;
const PUSH: i16 = 0x200;

/// The player in a wide sector with tag 1, and apart from it a line of that type that runs `length` east.
fn field(line_type: u16, length: i32, sector_type: i16) -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (2048, 512)).tag(1).special(sector_type);
    plan.rect((0, 600), (length, 700));
    plan.line((0, 700), (length, 700)).special(line_type).tag(1);
    plan.player((256, 256));
    plan
}

fn speed(scene: &Scene) -> Fixed {
    scene.world.body(PlayerId::Green).momentum.x
}

fn offset_of(scene: &Scene, line: LineId, fraction: Fixed) -> Point {
    scene.world.side_offset(scene.world.level.map.lines[line].front, fraction)
}

#[test]
fn walls_scroll_a_unit_a_tic_and_smoothly_between() {
    let mut scene = Workshop::new(48).play(DOOM);
    assert_eq!(offset_of(scene.run(10), TRIGGER, Fixed::ONE), Point::from_ints(10, 0));
    assert_eq!(offset_of(&scene, TRIGGER, Fixed::ONE / 2).x, Fixed::from_int(19) / 2);
    assert_eq!(
        offset_of(Workshop::new(85).play(BOOM).run(10), TRIGGER, Fixed::ONE),
        Point::from_ints(-10, 0)
    );
    assert_eq!(offset_of(Workshop::new(85).play(DOOM).run(10), TRIGGER, Fixed::ONE), Point::ZERO);
}

#[test]
fn tagged_walls_scroll_by_the_lines_length_or_offsets() {
    for (line_type, expected) in [(254, (-20, 0)), (1024, (-30, 10))] {
        let mut plan = field(line_type, 64, 0);
        plan.line((0, 700), (64, 700)).offset(24, 8);
        let wall = plan.line((0, 512), (2048, 512)).tag(1).id();
        let offset = offset_of(Scene::new(&plan, MBF21).run(10), wall, Fixed::ONE);
        let rounded = |length: Fixed| (length + Fixed::ONE / 2).to_int();
        assert_eq!((rounded(offset.x), rounded(offset.y)), expected);
    }
}

#[test]
fn a_conveyor_scrolls_its_floor_and_carries_what_stands_on_it() {
    let mut scene = Scene::new(&field(253, 64, 0), BOOM);
    assert_eq!(speed(scene.run(1)), Fixed::from_int(2) * 3 / 32);
    assert_eq!(scene.run(9).world.flat_offsets(FIELD, Fixed::ONE), [Point::from_ints(-20, 0), Point::ZERO]);
}

#[test]
fn controlled_scrollers_follow_a_sectors_movement_or_gather_speed_from_it() {
    // The machine's floor sinks by 32, and the line is 128 long and runs north.
    for (line_type, later) in [(246, 0), (215, -128)] {
        let mut workshop = Workshop::new(23);
        workshop.plan.line((64, 320), (64, 448)).special(line_type).tag(2);
        workshop.plan.room(HALL).tag(2);
        let scrolled = |scene: &Scene| scene.world.flat_offsets(HALL, Fixed::ONE)[0].y.to_int();
        let mut scene = workshop.pulled(BOOM);
        let settled = scrolled(scene.run(40));
        assert!(settled <= -128 && scene.floor(MACHINE) == -32);
        assert_eq!(scrolled(scene.run(1)) - settled, later);
    }
}

/// How far the player slides after a short walk.
fn slide(plan: &Plan, complevel: Complevel) -> i32 {
    let mut scene = Scene::new(plan, complevel);
    let start = scene.walk(20).world.body(PlayerId::Green).position.x;
    (scene.run(200).world.body(PlayerId::Green).position.x - start).to_int()
}

#[test]
fn ice_lengthens_a_slide_and_mud_shortens_it_where_the_sector_has_the_flag() {
    for complevel in [BOOM, MBF] {
        let plain = slide(&field(223, 180, 0), complevel);
        assert_eq!(plain, slide(&field(0, 180, FRICTION), complevel));
        assert!(slide(&field(223, 180, FRICTION), complevel) > plain * 2);
        assert!(slide(&field(223, 60, FRICTION), complevel) < plain / 2);
    }
}

#[test]
fn wind_has_half_its_force_on_the_ground_and_a_current_all_of_it() {
    let push = |line_type, sector_type| speed(Scene::new(&field(line_type, 128, sector_type), BOOM).run(1));
    assert_eq!([push(224, PUSH), push(225, PUSH), push(225, 0)], [Fixed::ONE / 2, Fixed::ONE, Fixed::ZERO]);
}

#[test]
fn points_push_or_pull_and_in_mbf_move_monsters_too() {
    for (source, sign) in [(5001, -1), (5002, 1)] {
        let mut plan = field(226, 128, PUSH);
        plan.thing(source, (356, 256));
        plan.thing(IMP, (356, 356));
        for (complevel, moves_monsters) in [(BOOM, false), (MBF, true)] {
            let mut scene = Scene::new(&plan, complevel);
            assert_eq!(speed(scene.run(1)).0.signum(), sign);
            assert_eq!(scene.placed(IMP).momentum != Point::ZERO, moves_monsters);
        }
    }
}

#[test]
fn transfers_name_the_control_sector_and_only_the_sky_works_in_doom() {
    let transfers =
        |line_type, complevel| Scene::new(&field(line_type, 64, 0), complevel).world.sectors[FIELD].transfers;
    assert_eq!(transfers(242, BOOM).heights, Some(CONTROL));
    assert_eq!(transfers(213, BOOM).floor_light, Some(CONTROL));
    assert_eq!(transfers(261, BOOM).ceiling_light, Some(CONTROL));
    assert_eq!(transfers(242, DOOM), Default::default());
    assert_eq!([271, 272].map(|sky| transfers(sky, DOOM).sky.unwrap().flipped), [false, true]);
}

#[test]
fn a_height_transfer_names_colormaps_in_place_of_textures() {
    let mut plan = field(242, 64, 0);
    plan.line((0, 700), (64, 700)).lower("WATERMAP").upper("WALL");
    let below = Some("WATERMAP".into());
    let colormaps = Scene::new(&plan, BOOM).world.level.specials.colormaps(CONTROL);
    assert_eq!(colormaps, Some(Colormaps { above: None, within: None, below }));
}

#[test]
fn type_260_makes_itself_or_the_tagged_lines_translucent() {
    let mut plan = field(260, 64, 0);
    plan.line((0, 700), (64, 700)).middle("GLASS");
    let tagged = plan.line((100, 0), (100, 512)).tag(1).id();
    let alone = plan.line((120, 0), (120, 512)).special(260).middle("GRATE").id();
    let plain = plan.line((140, 0), (140, 512)).id();
    let wad = Wad::minimal().lump("GLASS", vec![0; 1 << 16]).map("MAP01", &plan);
    let scene = Scene::load(&wad, Definitions::default(), rules(BOOM));
    assert_eq!(
        [tagged, alone, plain].map(|line| scene.world.level.specials.translucency(line)),
        [Some(Translucency::Lump("GLASS".into())), Some(Translucency::Default), None]
    );
}
