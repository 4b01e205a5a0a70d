//! Floors, ceilings, crushers, lifts, stairs, donuts and elevators.

use smelt_sim::Comp;
use smelt_units::{Fixed, SectorId};

use crate::{
    scene::{BOOM, DOOM, IMP, MBF, MBF21, Scene},
    workshop::{HALL, IN_MACHINE, MACHINE, Workshop},
};

/// The workshop, with neighbours of the machine at floors 16 and 40 and ceilings 96 and 160.
fn terraced(line_type: u16) -> Workshop {
    let mut workshop = Workshop::new(line_type);
    workshop.plan.rect((192, 320), (256, 384)).heights(16, 96);
    workshop.plan.rect((192, 384), (256, 448)).heights(40, 160);
    workshop
}

fn occupied(line_type: u16) -> Workshop {
    let mut workshop = Workshop::new(line_type);
    workshop.plan.thing(IMP, IN_MACHINE);
    workshop
}

#[test]
fn floors_and_ceilings_reach_their_targets() {
    let cases = [
        (23, (-32, 128)),
        (18, (16, 128)),
        (101, (96, 128)),
        (55, (88, 128)),
        (102, (40, 128)),
        (71, (48, 128)),
        (161, (24, 128)),
        (221, (-32, 128)),
        (41, (0, 0)),
        (167, (0, 8)),
        (203, (0, 96)),
        (204, (0, 40)),
        (229, (16, 144)),
        (233, (-32, 96)),
    ];
    for (line_type, heights) in cases {
        assert_eq!(terraced(line_type).pulled(BOOM).run(150).heights(MACHINE), heights, "{line_type}");
    }
}

#[test]
fn generalized_floors_and_ceilings_reach_their_targets() {
    const UP: u16 = 1 << 6;
    let reached = |base: u16| {
        [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|target| terraced(base | UP | target << 7).pulled(BOOM).run(150).heights(MACHINE))
    };
    assert_eq!(reached(0x6002).map(|(floor, _)| floor), [40, -32, 16, 96, 128, 128, 24, 32]);
    assert_eq!(reached(0x4002).map(|(_, ceiling)| ceiling), [192, 96, 160, 40, 0, 256, 152, 160]);
}

#[test]
fn a_floor_passes_its_ceiling_only_in_doom() {
    assert_eq!(Workshop::new(140).pulled(DOOM).run(600).floor(MACHINE), 512);
    assert_eq!(Workshop::new(140).pulled(BOOM).run(600).floor(MACHINE), 128);
}

#[test]
fn raising_by_texture_counts_a_missing_one_as_the_first_only_in_doom() {
    let mut workshop = Workshop::new(30);
    workshop.machine().ceiling(500).outside("DOOR").walls("-");
    // The WAD's first texture is 64 high, and DOOR is 72.
    assert_eq!(workshop.pulled(DOOM).run(100).floor(MACHINE), 64);
    assert_eq!(workshop.pulled(BOOM).run(100).floor(MACHINE), 72);
}

#[test]
fn a_lowering_floor_takes_its_models_flat_on_arrival() {
    let mut workshop = Workshop::new(37);
    workshop.yard().floor_flat("NUKAGE1");
    let mut scene = workshop.pulled(DOOM);
    assert_eq!(scene.run(31).floor_flat(MACHINE), "FLOOR");
    assert_eq!(scene.run(1).floor_flat(MACHINE), "NUKAGE1");
}

#[test]
fn rising_floors_and_lifts_take_the_triggers_flat_at_once() {
    for line_type in [59, 22, 14, 153] {
        let mut workshop = terraced(line_type);
        workshop.plan.room(HALL).floor_flat("NUKAGE2");
        assert_eq!(workshop.pulled(BOOM).floor_flat(MACHINE), "NUKAGE2", "{line_type}");
    }
}

#[test]
fn a_sector_has_one_mover_in_doom_and_one_for_each_plane_in_boom() {
    let mut workshop = Workshop::new(23);
    workshop.machine().special(10);
    assert_eq!(workshop.pulled(DOOM).run(40).floor(MACHINE), 0);
    assert_eq!(workshop.pulled(BOOM).run(40).floor(MACHINE), -32);
}

#[test]
fn a_crusher_goes_down_to_8_and_back_for_ever() {
    let mut scene = Workshop::new(49).pulled(DOOM);
    assert_eq!([119, 121, 121].map(|tics| scene.run(tics).ceiling(MACHINE)), [8, 128, 8]);
}

#[test]
fn a_slow_crusher_creeps_and_hurts_while_a_fast_one_keeps_its_speed() {
    let mut scene = occupied(25).pulled(DOOM);
    assert_eq!(scene.run(72 + 16).ceiling(MACHINE), 53);
    assert_eq!(scene.placed(IMP).health, 20);
    assert_eq!(occupied(6).pulled(DOOM).run(44).ceiling(MACHINE), 38);
}

#[test]
fn lower_and_crush_does_not_crush() {
    let mut scene = occupied(44).pulled(DOOM);
    assert_eq!(scene.run(200).ceiling(MACHINE), 56);
    assert_eq!(scene.placed(IMP).health, 60);
}

#[test]
fn stopped_crushers_and_lifts_go_on_from_where_they_were() {
    for (start, stop) in [(184, 74), (181, 89)] {
        let mut workshop = terraced(start);
        workshop.plan.line((190, 128), (190, 0)).special(stop).tag(1);
        let mut scene = workshop.pulled(BOOM);
        let stopped = scene.cross(190).heights(MACHINE);
        assert_ne!(stopped, (0, 128));
        assert_eq!(scene.run(50).cross(190).run(50).heights(MACHINE), stopped);
        let (floor, ceiling) = scene.press().heights(MACHINE);
        assert_eq!((floor - stopped.0).abs() + (ceiling - stopped.1).abs(), 1);
    }
}

#[test]
fn a_lift_goes_down_waits_3_seconds_and_returns() {
    let mut scene = Workshop::new(62).pulled(DOOM);
    assert_eq!([7, 106, 1, 20].map(|tics| scene.run(tics).floor(MACHINE)), [-32, -32, -28, 0]);
}

#[test]
fn a_one_way_lift_that_was_turned_back_holds_its_sector_only_in_doom() {
    for (complevel, floor) in [(DOOM, 0), (BOOM, 1)] {
        let mut workshop = occupied(67);
        workshop.machine().ceiling(60);
        assert_eq!(workshop.pulled(complevel).run(50).press().run(1).floor(MACHINE), floor);
    }
}

#[test]
fn a_toggle_jumps_to_the_ceiling_and_back() {
    let mut scene = Workshop::new(211).pulled(BOOM);
    assert_eq!(scene.floor(MACHINE), 128);
    assert_eq!(scene.run(200).floor(MACHINE), 128);
    assert_eq!(scene.press().floor(MACHINE), 0);
}

#[test]
fn a_gradual_move_is_drawn_between_tics_and_an_instant_one_is_not() {
    let half_way = |scene: &Scene| scene.world.drawn_heights(MACHINE, Fixed::ONE / 2).map(Fixed::to_int);
    let mut scene = Workshop::new(62).pulled(DOOM);
    assert_eq!(half_way(&scene), [-2, 128]);
    assert_eq!(half_way(scene.run(20)), [-32, 128]);
    assert_eq!(half_way(&Workshop::new(211).pulled(BOOM)), [128, 128]);
}

/// The machine and three steps east of it.
fn staircase(line_type: u16) -> (Workshop, [SectorId; 4]) {
    let mut workshop = Workshop::new(line_type);
    let [first, second, third] = [192, 224, 256].map(|x| {
        workshop.plan.line((x, 448), (x, 320));
        workshop.plan.rect((x, 320), (x + 32, 448)).id()
    });
    workshop.yard().floor_flat("NUKAGE1");
    (workshop, [MACHINE, first, second, third])
}

fn floors(scene: &Scene, steps: [SectorId; 4]) -> [i32; 4] {
    steps.map(|step| scene.floor(step))
}

#[test]
fn stairs_rise_step_by_step_while_the_flat_stays_the_same() {
    let (mut workshop, steps) = staircase(7);
    assert_eq!(floors(workshop.pulled(DOOM).run(200), steps), [8, 16, 24, 32]);
    workshop.plan.room(steps[2]).floor_flat("CEILING");
    assert_eq!(floors(workshop.pulled(DOOM).run(200), steps), [8, 16, 0, 0]);
}

#[test]
fn dooms_search_for_stairs_goes_on_from_the_last_step() {
    // The second tagged sector is numbered between the first flight's two ends.
    let mut workshop = Workshop::new(7);
    let second = workshop.second_machine().id();
    workshop.plan.line((192, 448), (192, 320));
    workshop.plan.rect((192, 320), (224, 448));
    workshop.yard().floor_flat("NUKAGE1");
    for (complevel, comp_stairs, floor) in
        [(DOOM, false, 0), (BOOM, true, 8), (MBF, true, 0), (MBF21, false, 8)]
    {
        let mut scene =
            Scene::with_rules(&workshop.plan, complevel, |rules| rules.options[Comp::Stairs] = comp_stairs);
        assert_eq!(scene.pull().run(100).floor(second), floor, "{complevel:?}");
    }
}

#[test]
fn generalized_stairs_are_locked_until_built_and_then_go_the_other_way() {
    const FAST_SWITCH_UP_BY_8: u16 = 0x3000 | 3 | 2 << 3 | 1 << 6 | 1 << 8;
    let (workshop, steps) = staircase(FAST_SWITCH_UP_BY_8);
    let mut scene = workshop.pulled(BOOM);
    assert_eq!(floors(scene.run(8).press().run(50), steps), [8, 16, 24, 32]);
    assert_eq!(floors(scene.press().run(50), steps), [0, -8, -16, -24]);
}

#[test]
fn a_donut_brings_pillar_and_ring_to_the_floor_outside() {
    let mut workshop = Workshop::new(9);
    workshop.yard().floor(-8).floor_flat("CEILING");
    workshop.machine().tag(0).floor(-24).floor_flat("NUKAGE1");
    workshop.plan.line((112, 400), (112, 368));
    workshop.plan.line((192, 448), (192, 320));
    let pillar = workshop.plan.rect((112, 368), (144, 400)).floor(16).tag(1).id();
    let mut scene = workshop.pulled(DOOM);
    scene.run(60);
    assert_eq!((scene.floor(pillar), scene.floor(MACHINE)), (-8, -8));
    assert_eq!(scene.floor_flat(MACHINE), "CEILING");
}

#[test]
fn a_donut_with_no_outside_takes_its_height_from_dos_memory_only_in_doom_and_if_asked() {
    let mut workshop = Workshop::new(9);
    workshop.plan.line((0, 256), (0, 512));
    assert_eq!(workshop.pulled(DOOM).run(80).floor(MACHINE), 0);
    let mut under_dos = Scene::with_quirks(&workshop.plan, DOOM, smelt_sim::Quirks::DOS);
    under_dos.pull();
    assert_eq!(under_dos.world.sectors[MACHINE].floor_height, Fixed(0x19_9257));
    assert_eq!(workshop.pulled(BOOM).run(80).floor(MACHINE), -32);
}

#[test]
fn an_elevator_comes_to_the_callers_floor_at_4_units_a_tic() {
    let mut workshop = Workshop::new(237);
    workshop.plan.room(HALL).floor(-20);
    let mut scene = workshop.pulled(BOOM);
    assert_eq!(scene.heights(MACHINE), (-4, 124));
    assert_eq!(scene.run(20).heights(MACHINE), (-20, 108));
}
