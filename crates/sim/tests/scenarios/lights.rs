//! Lights that change by themselves, and lights that lines set.

use std::collections::BTreeSet;

use crate::{
    scene::{BOOM, DOOM, MBF21, Scene},
    workshop::{MACHINE, Workshop},
};

/// The machine has light 192, and the yard around it 96.
fn lit(line_type: u16, sector_type: i16) -> Workshop {
    let mut workshop = Workshop::new(line_type);
    workshop.machine().special(sector_type);
    workshop.yard().light(96);
    workshop
}

fn lights(mut scene: Scene, tics: usize) -> Vec<i16> {
    (0..tics).map(|_| scene.run(1).light(MACHINE)).collect()
}

/// Each light with the tics that it lasts.
fn spells(lights: &[i16]) -> Vec<(i16, usize)> {
    lights.chunk_by(|a, b| a == b).map(|spell| (spell[0], spell.len())).collect()
}

#[test]
fn strobes_are_bright_for_5_tics_and_dark_for_15_or_35() {
    assert_eq!(spells(&lights(lit(0, 13).play(DOOM), 40)), [(96, 15), (192, 5), (96, 15), (192, 5)]);
    assert_eq!(spells(&lights(lit(0, 12).play(DOOM), 40)), [(96, 35), (192, 5)]);
}

#[test]
fn a_strobe_with_no_darker_neighbour_goes_black() {
    let mut workshop = lit(0, 13);
    workshop.yard().light(255);
    assert_eq!(workshop.play(DOOM).run(1).light(MACHINE), 0);
}

#[test]
fn a_glow_turns_a_step_short_of_each_end() {
    let glow = lights(lit(0, 8).play(DOOM), 24);
    assert_eq!(glow[..2], [184, 176]);
    assert_eq!(glow[10..13], [104, 104, 112]);
    assert_eq!(glow[21..], [184, 184, 176]);
}

#[test]
fn a_flicker_is_bright_for_1_tic_or_65() {
    let spells = spells(&lights(lit(0, 1).play(DOOM), 2000));
    let bright = spells[1..spells.len() - 1].iter().filter(|spell| spell.0 == 192).map(|spell| spell.1);
    assert_eq!(bright.collect::<BTreeSet<_>>(), [1, 65].into());
}

#[test]
fn fire_dips_by_steps_of_16() {
    let seen: BTreeSet<_> = lights(lit(0, 17).play(DOOM), 400).into_iter().collect();
    assert!(seen.is_superset(&[144, 160, 176, 192].into()) && seen.iter().all(|&light| light >= 112));
}

#[test]
fn flags_in_the_sector_type_keep_a_light_from_starting_only_in_doom() {
    assert_eq!(lit(0, 13 | 0x80).play(DOOM).run(1).light(MACHINE), 192);
    assert_eq!(lit(0, 13 | 0x80).play(BOOM).run(1).light(MACHINE), 96);
}

#[test]
fn lines_set_the_light_or_take_a_neighbours() {
    for (line_type, light) in [(13, 255), (35, 35), (12, 96), (104, 96)] {
        assert_eq!(lit(line_type, 0).pulled(DOOM).light(MACHINE), light, "{line_type}");
    }
    assert_eq!(spells(&lights(lit(17, 0).pulled(DOOM), 80))[2], (192, 5));
}

#[test]
fn doom_gives_every_tagged_sector_the_light_that_it_found_for_the_first() {
    let mut workshop = lit(12, 0);
    let second = workshop.second_machine().id();
    workshop.plan.rect((448, 320), (480, 448)).light(224);
    assert_eq!(workshop.pulled(DOOM).light(second), 96);
    assert_eq!(workshop.pulled(MBF21).light(second), 224);
}
