//! Line types 40, 151, 166 and 186, which seem to raise the ceiling and lower the floor.

use smelt_sim::{Comp, Complevel, specials::LineType};
use smelt_wad::LineFlags;

use crate::{
    scene::{BOOM, BOOM_AND_LATER, DEMON, DOOM, IMP, MBF, MBF21, Scene, every_complevel},
    workshop::{HALL, IN_MACHINE, MACHINE, Workshop},
};

const ALL_FOUR: [u16; 4] = [40, 151, 166, 186];

const UNMOVED: (i32, i32) = (0, 128);
const CEILING_UP: (i32, i32) = (0, 192);
const BOTH_MOVED: (i32, i32) = (-32, 192);

/// Long enough for both planes to arrive.
const SETTLED: u32 = 80;

/// A sector of this type holds its ceiling for 30 seconds.
const TIMED_DOOR: i16 = 10;

fn outcome(line_type: u16, complevel: Complevel) -> (i32, i32) {
    Workshop::new(line_type).pulled(complevel).run(SETTLED).heights(MACHINE)
}

fn with_busy_ceiling(line_type: u16) -> Workshop {
    let mut workshop = Workshop::new(line_type);
    workshop.machine().special(TIMED_DOOR);
    workshop
}

#[test]
fn type_40_moves_only_the_ceiling_at_every_complevel() {
    for complevel in every_complevel() {
        assert_eq!(outcome(40, complevel), CEILING_UP, "{complevel:?}");
    }
}

#[test]
fn types_151_166_and_186_do_nothing_under_dooms_rules() {
    for complevel in every_complevel().filter(|complevel| complevel.is_vanilla()) {
        for line_type in [151, 166, 186] {
            let mut scene = Workshop::new(line_type).pulled(complevel);
            assert!(!scene.is_spent() && !scene.is_switched_on());
            assert_eq!(scene.run(SETTLED).heights(MACHINE), UNMOVED, "{line_type} {complevel:?}");
        }
    }
}

#[test]
fn each_plane_moves_one_unit_a_tic_if_it_moves() {
    for complevel in BOOM_AND_LATER {
        for (line_type, floor_moves) in [(40, false), (151, true), (166, false), (186, false)] {
            let mut scene = Workshop::new(line_type).pulled(complevel);
            for tic in 1..100 {
                let floor = if floor_moves { -tic.min(32) } else { 0 };
                assert_eq!(scene.heights(MACHINE), (floor, 128 + tic.min(64)), "{line_type} {complevel:?}");
                scene.run(1);
            }
        }
    }
}

#[test]
fn the_targets_are_the_highest_ceiling_and_the_lowest_floor_around() {
    let mut workshop = Workshop::new(151);
    workshop.plan.rect((192, 320), (256, 384)).heights(-48, 160);
    workshop.plan.rect((192, 384), (256, 448)).heights(-8, 200);
    assert_eq!(workshop.pulled(BOOM).run(SETTLED).heights(MACHINE), (-48, 200));
}

#[test]
fn neither_plane_crushes() {
    let mut workshop = Workshop::new(151);
    workshop.machine().ceiling(40);
    workshop.plan.thing(IMP, IN_MACHINE);
    let mut scene = workshop.pulled(BOOM);
    assert_eq!(scene.run(200).heights(MACHINE), BOTH_MOVED);
    assert_eq!(scene.placed(IMP).health, 60);
}

#[test]
fn type_40_is_spent_in_doom_even_if_nothing_started() {
    let mut scene = with_busy_ceiling(40).pulled(DOOM);
    assert!(scene.is_spent());
    assert_eq!(scene.run(SETTLED).heights(MACHINE), UNMOVED);
}

#[test]
fn type_40_in_boom_is_spent_only_if_a_ceiling_started_and_never_tries_the_floor() {
    assert!(Workshop::new(40).pulled(BOOM).is_spent());
    let mut scene = with_busy_ceiling(40).pulled(BOOM);
    assert!(!scene.is_spent());
    assert_eq!(scene.run(SETTLED).heights(MACHINE), UNMOVED);
}

#[test]
fn type_151_moves_both_planes_from_complevel_7_and_is_never_spent() {
    for complevel in every_complevel().filter(|complevel| !complevel.is_vanilla()) {
        let mut scene = Workshop::new(151).pulled(complevel);
        assert_eq!(scene.run(SETTLED).heights(MACHINE), BOTH_MOVED, "{complevel:?}");
        assert!(!scene.is_spent());
    }
}

#[test]
fn type_151_starts_the_floor_where_the_ceiling_is_busy() {
    assert_eq!(with_busy_ceiling(151).pulled(BOOM).run(SETTLED).heights(MACHINE), (-32, 128));
}

#[test]
fn type_166_raises_the_ceiling_flips_and_is_spent() {
    let mut scene = Workshop::new(166).pulled(BOOM);
    assert_eq!(scene.press().run(SETTLED).heights(MACHINE), CEILING_UP);
    assert!(scene.is_spent() && scene.is_switched_on());
}

#[test]
fn type_166_lowers_the_floor_when_no_ceiling_can_start() {
    let mut scene = with_busy_ceiling(166).pulled(BOOM);
    assert_eq!(scene.run(SETTLED).heights(MACHINE), (-32, 128));
    assert!(scene.is_spent() && scene.is_switched_on());
}

#[test]
fn type_166_stays_ready_if_neither_plane_started() {
    let mut workshop = Workshop::new(166);
    workshop.trigger().tag(9);
    let scene = workshop.pulled(BOOM);
    assert!(!scene.is_spent() && !scene.is_switched_on());
}

#[test]
fn the_button_of_186_resets_after_a_second() {
    let mut scene = Workshop::new(186).pulled(BOOM);
    assert!(scene.run(33).is_switched_on());
    assert!(!scene.run(1).is_switched_on() && !scene.is_spent());
}

#[test]
fn a_second_quick_press_of_186_lowers_the_floor() {
    for complevel in BOOM_AND_LATER {
        let mut scene = Workshop::new(186).pulled(complevel);
        assert_eq!(scene.run(10).press().run(SETTLED).heights(MACHINE), BOTH_MOVED);
    }
}

#[test]
fn a_press_of_186_that_comes_too_late_leaves_the_floor() {
    // The ceiling's mover ends in tic 65, and a press takes two tics.
    let press_in_tic =
        |tic: u32| Workshop::new(186).pulled(BOOM).run(tic - 3).press().run(SETTLED).heights(MACHINE);
    assert_eq!(press_in_tic(65), BOTH_MOVED);
    assert_eq!(press_in_tic(66), CEILING_UP);
}

#[test]
fn a_ceiling_already_at_its_target_counts_as_started() {
    let mut workshop = Workshop::new(166);
    workshop.machine().ceiling(192);
    let mut scene = workshop.pulled(BOOM);
    assert_eq!(scene.run(SETTLED).heights(MACHINE), CEILING_UP);
    assert!(scene.is_spent());
}

#[test]
fn one_idle_ceiling_keeps_166_and_186_from_every_floor() {
    for line_type in [166, 186] {
        let mut workshop = with_busy_ceiling(line_type);
        let idle = workshop.second_machine().id();
        let mut scene = workshop.pulled(BOOM);
        scene.run(SETTLED);
        assert_eq!((scene.heights(MACHINE), scene.heights(idle)), (UNMOVED, CEILING_UP));
    }
}

#[test]
fn monsters_trigger_none_of_the_four() {
    // Type 88 and type 1 show that the monster does cross the line, and does try it when it is in the way.
    for (line_type, triggers) in ALL_FOUR.map(|four| (four, false)).into_iter().chain([(88, true), (1, true)])
    {
        let is_switch = matches!(line_type, 166 | 186 | 1);
        let mut workshop = Workshop::new(0);
        let gate = workshop.plan.rect((96, 0), (112, 128)).heights(if is_switch { 32 } else { 0 }, 120).id();
        workshop.plan.line((96, 128), (96, 0)).special(line_type).tag(1);
        workshop.plan.thing(DEMON, (40, 64));
        let mut scene = workshop.play(BOOM);
        let heights = |scene: &Scene| [MACHINE, gate].map(|sector| scene.heights(sector));
        let start = heights(&scene);
        let moved = (0..140).any(|_| heights(scene.run(1)) != start);
        assert_eq!(moved, triggers, "{line_type}");
    }
}

/// Whether the line acts on untagged sectors when it has tag 0.
fn works_without_tag(line_type: u16, complevel: Complevel, comp_zerotags: bool) -> bool {
    let mut workshop = Workshop::new(line_type);
    workshop.trigger().tag(0);
    workshop.machine().tag(0);
    workshop.plan.room(HALL).tag(2);
    workshop.yard().tag(2);
    let mut scene =
        Scene::with_rules(&workshop.plan, complevel, |rules| rules.options[Comp::ZeroTags] = comp_zerotags);
    scene.pull().heights(MACHINE) != UNMOVED
}

#[test]
fn tag_0_works_up_to_complevel_7_never_at_8_to_10_and_then_by_comp_zerotags() {
    for complevel in every_complevel() {
        let line_types = if complevel.is_vanilla() { &ALL_FOUR[..1] } else { &ALL_FOUR[..] };
        for (&line_type, option) in line_types.iter().flat_map(|four| [(four, false), (four, true)]) {
            let expected = complevel.number() <= 7 || complevel >= MBF && option;
            assert_eq!(
                works_without_tag(line_type, complevel, option),
                expected,
                "{line_type} {complevel:?}"
            );
        }
    }
}

#[test]
fn comp_model_starts_the_search_for_the_highest_ceiling_from_0() {
    let mut workshop = Workshop::new(40);
    workshop.yard().heights(-300, -100);
    workshop.machine().heights(-300, -150);
    for complevel in every_complevel() {
        for option in [false, true] {
            let mut scene =
                Scene::with_rules(&workshop.plan, complevel, |rules| rules.options[Comp::Model] = option);
            let from_0 = complevel.number() <= 7 || complevel >= MBF && option;
            assert_eq!(
                scene.pull().run(200).ceiling(MACHINE),
                if from_0 { 0 } else { -100 },
                "{complevel:?}"
            );
        }
    }
}

fn intended_outcome(line_type: u16, complevel: Complevel, in_demo: bool) -> (i32, i32) {
    let mut scene = Scene::with_rules(&Workshop::new(line_type).plan, complevel, |rules| {
        rules.options.intended_ceiling_specials = true;
        rules.options.in_demo = in_demo;
    });
    scene.pull().run(SETTLED).heights(MACHINE)
}

#[test]
fn the_intended_setting_moves_both_planes_under_booms_rules() {
    for complevel in BOOM_AND_LATER {
        assert_eq!(ALL_FOUR.map(|four| intended_outcome(four, complevel, false)), [BOTH_MOVED; 4]);
    }
}

#[test]
fn the_intended_setting_changes_nothing_under_dooms_rules_or_in_a_demo() {
    for four in ALL_FOUR {
        assert_eq!(intended_outcome(four, DOOM, false), outcome(four, DOOM));
        assert_eq!(intended_outcome(four, MBF21, true), outcome(four, MBF21));
    }
}

#[test]
fn generalized_types_and_pass_use_move_both_planes_from_one_switch() {
    for (flags, expected) in [(LineFlags::PASS_USE, BOTH_MOVED), (LineFlags::empty(), (-32, 128))] {
        let advice = LineType::of(166).unwrap().ceiling_advice(BOOM).unwrap();
        let mut workshop = Workshop::new(advice.ceiling_type);
        workshop.plan.line((248, 128), (248, 0)).special(advice.floor_type).tag(1).flags(flags);
        assert_eq!(workshop.pulled(BOOM).run(SETTLED).heights(MACHINE), expected);
    }
}

#[test]
fn the_advice_names_generalized_types_with_the_same_trigger() {
    let advised = |four| {
        let advice = LineType::of(four).unwrap().ceiling_advice(BOOM).unwrap();
        [advice.ceiling_type, advice.floor_type]
    };
    assert_eq!(ALL_FOUR.map(advised), [[16448, 24704], [16449, 24705], [16450, 24706], [16451, 24707]]);
    let words = advised(186).map(|number| LineType::of(number).unwrap().to_string());
    assert_eq!(
        words,
        ["SR ceiling: up to the highest ceiling around", "SR floor: down to the lowest floor around"]
    );
    assert_eq!(LineType::of(151).unwrap().ceiling_advice(DOOM).unwrap().effect, "does nothing");
}
