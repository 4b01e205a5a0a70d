//! ID24's line types, and its textures on floors.

use smelt_author::{Plan, Wad, minimal_palette};
use smelt_defs::Definitions;
use smelt_sim::{Complevel, Exit, Life, specials::LineType};
use smelt_units::{Angle, Fixed, LineId, Point, SectorId};
use smelt_wad::{Colormap, LumpName};

use crate::scene::{BOOM, ID24, MBF21, Scene, rules};

const HALL: SectorId = SectorId(0);

/// A hall with the player before a line: one across the floor if its type is walked over, or else the east wall.
fn hall_with(special: u16, [upper, lower]: [&str; 2]) -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (256, 128)).tag(1);
    plan.player((200, 64));
    let x = if trigger(special) == 'W' { 216 } else { 256 };
    plan.line((x, 128), (x, 0)).special(special).tag(1).upper(upper).lower(lower);
    plan
}

fn trigger(special: u16) -> char {
    LineType::of(special).unwrap().to_string().chars().next().unwrap()
}

fn start(plan: &Plan, complevel: Complevel) -> Scene {
    let colormap = Colormap::fading(&minimal_palette(), |color| color);
    let wad = Wad::minimal()
        .lump("D_UP", [0])
        .lump("D_LOW", [0])
        .colormap("BLUE", &colormap)
        .colormap("RED", &colormap);
    Scene::load(&wad.map("MAP01", plan), Definitions::default(), rules(complevel))
}

fn triggered(special: u16, names: [&str; 2], complevel: Complevel) -> Scene {
    let mut scene = start(&hall_with(special, names), complevel);
    match trigger(special) {
        'W' => scene.cross(216),
        'S' => scene.press(),
        _ => scene.shoot(),
    };
    scene
}

fn songs(scene: &mut Scene) -> Vec<(Option<LumpName>, bool)> {
    scene.world.take_song_changes().into_iter().map(|change| (change.song, change.loops)).collect()
}

#[test]
fn a_resetting_exit_sends_the_player_on_with_a_new_life_under_id24_alone() {
    for (special, exit) in (2069..).zip([[Exit::Normal; 3], [Exit::Secret; 3]].concat()) {
        let scene = triggered(special, ["-"; 2], ID24);
        assert_eq!((scene.world.exit, scene.world.party().players[0].life), (Some(exit), Life::Reborn));
        assert_eq!(triggered(special, ["-"; 2], MBF21).world.exit, None);
    }
    assert_eq!(triggered(11, ["-"; 2], ID24).world.party().players[0].life, Life::Alive);
}

#[test]
fn a_music_line_plays_its_song_and_only_some_bring_back_the_maps_own() {
    for (first, loops, resets) in
        [(2057, true, false), (2063, false, false), (2087, true, true), (2093, false, true)]
    {
        for special in first..first + 6 {
            let heard = |upper| songs(&mut triggered(special, [upper, "D_LOW"], MBF21));
            assert_eq!(heard("D_UP"), [(Some("D_UP".into()), loops)], "{special}");
            assert_eq!(heard("-"), Vec::from_iter(resets.then_some((None, true))), "{special}");
            assert_eq!(heard("D_NONE"), [], "{special}");
        }
    }
    assert_eq!(songs(&mut triggered(2057, ["D_UP"; 2], BOOM)), []);
}

#[test]
fn a_line_for_looks_works_once_but_keeps_its_type_as_in_other_ports() {
    for (special, from_behind) in [(2057, vec![]), (2058, vec![(Some("D_LOW".into()), true)])] {
        let mut scene = triggered(special, ["D_UP", "D_LOW"], MBF21);
        songs(&mut scene);
        assert_eq!(songs(scene.cross(216)), from_behind);
        assert_eq!(scene.world.lines[LineId(0)].special, special);
    }
}

#[test]
fn a_line_tints_its_sectors_and_an_unknown_name_clears_them() {
    let tint = |scene: &Scene| {
        let place = usize::from(scene.world.sector_look(HALL).tint).checked_sub(1)?;
        Some(scene.world.level.specials.tints()[place].to_string())
    };
    assert_eq!(tint(&start(&hall_with(2075, ["RED", "BLUE"]), MBF21)).as_deref(), Some("RED"));
    for special in 2076..=2081 {
        assert_eq!(tint(&triggered(special, ["RED", "BLUE"], MBF21)).as_deref(), Some("RED"), "{special}");
    }
    assert_eq!(tint(triggered(2077, ["RED", "BLUE"], MBF21).cross(216)).as_deref(), Some("BLUE"));
    assert_eq!(tint(triggered(2077, ["RED", "NONE"], MBF21).cross(216)), None);
}

#[test]
fn a_line_shifts_flats_by_its_length_and_turns_them_by_its_angle() {
    let planes = [[true, false], [false, true], [true, true]];
    for (first, shifts, turns) in [(2048, true, false), (2051, false, true), (2054, true, true)] {
        for (special, planes) in (first..).zip(planes) {
            let world = start(&hall_with(special, ["-"; 2]), MBF21).world;
            let offsets = planes.map(|named| Point::from_ints(0, if named && shifts { -128 } else { 0 }));
            let rotations = planes.map(|named| if named && turns { -Angle::DEG_90 } else { Angle::ZERO });
            assert_eq!(
                (world.flat_offsets(HALL, Fixed::ONE), world.sector_look(HALL).rotations),
                (offsets, rotations)
            );
        }
    }
}

#[test]
fn both_sides_of_a_line_scroll_the_same_way_across_the_map() {
    for (special, speed) in [(2082, 1), (2083, -1), (2084, -2)] {
        let mut plan = hall_with(1, ["-"; 2]);
        let scrolled =
            plan.line((64, 128), (64, 0)).tag(5).special(if special == 2084 { 0 } else { special }).id();
        plan.line((0, 0), (0, 128)).tag(5).special(if special == 2084 { special } else { 0 }).offset(16, 0);
        let mut scene = start(&plan, MBF21);
        let world = &scene.run(10).world;
        let line = world.level.map.lines[scrolled];
        let offsets =
            [line.front, line.back.unwrap()].map(|side| world.side_offset(side, Fixed::ONE).x.to_int());
        assert_eq!(offsets, [10 * speed, -10 * speed], "{special}");
    }
}

#[test]
fn stairs_tell_textures_on_floors_apart_under_id24_alone() {
    let mut plan = hall_with(7, ["-"; 2]);
    plan.room(HALL).tag(0);
    plan.rect((0, 256), (64, 320)).tag(1).floor_flat("WALL");
    let second = plan.rect((64, 256), (128, 320)).floor_flat("DOOR").id();
    plan.line((64, 320), (64, 256));
    assert_eq!(
        [MBF21, ID24].map(|complevel| start(&plan, complevel).press().run(100).floor(second)),
        [16, 0]
    );
}
