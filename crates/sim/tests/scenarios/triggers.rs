//! What sets a line off, what uses it up, and what its switch shows.

use smelt_author::Wad;
use smelt_defs::{Definitions, ThingType};
use smelt_sim::{BossAction, Comp, Complevel, Exit, Rules, specials::LineType};
use smelt_wad::SwitchEntry;

use crate::{
    scene::{BOOM, DOOM, IMP, MBF, MBF21, Scene, patched, rules, with_warnings},
    workshop::{IN_MACHINE, IN_YARD, MACHINE, TRIGGER, Workshop},
};

#[test]
fn every_number_up_to_272_but_270_has_a_meaning_and_a_complevel() {
    let needed = |number| LineType::of(number).map(LineType::complevel);
    for number in 1..=269 {
        let is_dooms = number <= 141 && number != 78 && number != 85;
        assert_eq!(needed(number), Some(if is_dooms { DOOM } else { BOOM }), "{number}");
    }
    assert_eq!([271, 1026, 0x2f80, 0x2f82, 0x7fff].map(needed), [MBF, MBF21, MBF21, BOOM, BOOM].map(Some));
    assert_eq!([0, 270, 273, 0x2f7f, 0x8000].map(needed), [None; 5]);
}

#[test]
fn a_type_is_described_in_words() {
    let words = |number| LineType::of(number).unwrap().to_string();
    assert_eq!(words(134), "SR door: open, with the red key");
    assert_eq!(words(56), "W1 floor: up to 8 below the lowest ceiling, crushing");
    assert_eq!(words(126), "WR teleport, for monsters only");
    assert_eq!(words(252), "conveyor");
}

#[test]
fn a_line_that_starts_nothing_is_spent_only_in_doom_and_never_if_it_is_a_switch() {
    for (line_type, spent_in_doom) in [(38, true), (24, true), (23, false)] {
        let mut workshop = Workshop::new(line_type);
        workshop.trigger().tag(9);
        assert_eq!(workshop.pulled(DOOM).is_spent(), spent_in_doom, "{line_type}");
        assert!(!workshop.pulled(BOOM).is_spent(), "{line_type}");
    }
}

#[test]
fn a_gun_line_ignores_a_press() {
    let workshop = Workshop::new(24);
    assert_eq!(workshop.play(DOOM).press().floor(MACHINE), 0);
    assert!(workshop.pulled(DOOM).is_switched_on());
}

#[test]
fn generalized_types_do_nothing_in_doom() {
    assert_eq!(Workshop::new(0x6082).pulled(DOOM).floor(MACHINE), 0);
    assert_eq!(Workshop::new(0x6082).pulled(BOOM).floor(MACHINE), -1);
}

#[test]
fn generalized_crushers_can_be_walked_on_only_in_mbf21() {
    assert_eq!(Workshop::new(0x2f80).pulled(Complevel::PRBOOM_6).ceiling(MACHINE), 128);
    assert_eq!(Workshop::new(0x2f80).pulled(MBF21).ceiling(MACHINE), 127);
}

#[test]
fn a_switch_works_from_behind_only_in_boom_2_01() {
    let mut workshop = Workshop::new(0);
    workshop.plan.line((240, 0), (240, 128)).special(23).tag(1);
    assert_eq!(workshop.play(Complevel::BOOM_201).press().floor(MACHINE), -1);
    assert_eq!(workshop.play(BOOM).press().floor(MACHINE), 0);
}

#[test]
fn each_kind_of_exit_ends_the_level() {
    for (line_types, exit) in [([11, 52, 197], Exit::Normal), ([51, 124, 198], Exit::Secret)] {
        assert_eq!(
            line_types.map(|line_type| Workshop::new(line_type).pulled(BOOM).world.exit),
            [Some(exit); 3]
        );
    }
}

#[test]
fn a_player_without_health_can_exit_in_doom_but_not_in_mbf21() {
    for (complevel, exit) in [(DOOM, Some(Exit::Normal)), (MBF21, None)] {
        let plan = Workshop::new(11).plan;
        let mut scene = Scene::with_rules(&plan, complevel, |rules| rules.options[Comp::Zombie] = false);
        scene.player().health = 0;
        assert_eq!(scene.press().world.exit, exit);
    }
}

#[test]
fn a_switches_lump_replaces_the_table() {
    let pair = SwitchEntry { off: "WALL".into(), on: "DOOR".into(), game: 1 };
    for (before, after) in [("WALL", "DOOR"), ("DOOR", "WALL"), ("SW1COMP", "SW1COMP")] {
        let mut workshop = Workshop::new(23);
        workshop.trigger().middle(before);
        let wad = Wad::minimal().switches(&[pair]).map("MAP01", &workshop.plan);
        let mut scene = Scene::load(&wad, Definitions::default(), rules(BOOM));
        let world = &scene.press().world;
        assert_eq!(
            world.sides[world.level.map.lines[TRIGGER].front].middle,
            world.level.assets.textures.id(after)
        );
    }
}

/// The machine's floor after an imp in the yard has run `action` in its first frames.
fn floor_after(action: &str, [first, second]: [u16; 2], change: impl FnOnce(&mut Rules)) -> i32 {
    let patch =
        format!("Frame 443\nUnknown 1 = {first}\nUnknown 2 = {second}\n\n[CODEPTR]\nFrame 443 = {action}\n");
    let mut workshop = Workshop::new(0);
    workshop.plan.thing(IMP, IN_YARD);
    let mut rules = rules(MBF21);
    change(&mut rules);
    Scene::load(&Wad::minimal().map("MAP01", &workshop.plan), patched(&patch), rules).run(60).floor(MACHINE)
}

#[test]
fn line_effect_works_switches_and_generalized_walk_types_but_not_numbered_ones() {
    let floors = [23, 0x6080, 38].map(|line_type| floor_after("LineEffect", [line_type, 1], |_| ()));
    assert_eq!(floors, [-32, -32, 0]);
}

#[test]
fn a_boss_action_can_be_a_numbered_walk_type() {
    let floor = |special, in_demo| {
        floor_after("BossDeath", [0, 0], |rules| {
            rules.boss_actions = Some(vec![BossAction { boss: ThingType::IMP, special, tag: 1 }]);
            rules.options.in_demo = in_demo;
        })
    };
    assert_eq!([floor(23, true), floor(38, false), floor(38, true)], [-32; 3]);
}

#[test]
fn what_a_map_names_and_the_game_lacks_gets_a_warning_of_each_kind() {
    let mut workshop = Workshop::new(151);
    workshop.plan.line((0, 0), (0, 128)).special(999).middle("NOWALL").upper("WATERMAP");
    workshop.machine().special(19).floor_flat("NOFLAT");
    let expected = [
        "MAP01: unknown textures are left out: NOWALL",
        "MAP01: unknown flats get a stand-in: NOFLAT",
        "MAP01: Boom's line types do nothing under Doom's rules: 151",
        "MAP01: unknown line types do nothing: 999",
        "MAP01: the unknown parts of sector types do nothing: 19",
    ];
    assert_eq!(with_warnings(|| workshop.play(DOOM)).1, expected);
    assert_eq!(with_warnings(|| Workshop::new(151).play(BOOM)).1, [""; 0]);
}

#[test]
fn no_line_type_panics_on_a_wall_without_a_tag() {
    let generalized = (0x2f80..0x8000).step_by(61);
    for line_type in (1..=272).chain(1024..=1026).chain(generalized) {
        let mut workshop = Workshop::new(line_type);
        workshop.trigger().tag(0);
        workshop.machine().heights(i16::MIN.into(), i16::MAX.into()).light(i16::MIN).tag(0);
        workshop.plan.thing(14, IN_MACHINE);
        for complevel in [DOOM, Complevel::BOOM_COMPATIBILITY] {
            assert!(workshop.pulled(complevel).run(40).world.time > 40);
        }
    }
}
