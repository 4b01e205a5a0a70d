//! Sector types: damage, secrets, timed doors and MBF21's deadly floors.

use smelt_author::Plan;
use smelt_sim::{Complevel, Exit, Power, specials::SectorKind};

use crate::{
    scene::{BOOM, DOOM, IMP, MBF, MBF21, Scene, every_complevel},
    workshop::{HALL, MACHINE, Workshop},
};

const SECRET: i16 = 0x80;
const DEADLY: i16 = 0x1000;
const KILLS_MONSTERS: i16 = 0x2000;

fn room(sector_type: i16) -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (256, 128)).special(sector_type);
    plan.player((64, 64));
    plan
}

/// The damage and the secrets that come of standing there for a second.
fn toll(sector_type: i16, complevel: Complevel) -> (i32, i32) {
    let mut scene = Scene::new(&room(sector_type), complevel);
    let player = scene.run(32).player();
    (100 - player.health, player.secrets)
}

#[test]
fn types_0_to_31_hurt_and_count_alike_at_every_complevel() {
    for complevel in every_complevel() {
        for sector_type in 0..32 {
            let damage = match sector_type {
                7 => 5,
                5 => 10,
                4 | 11 | 16 => 20,
                _ => 0,
            };
            let expected = (damage, i32::from(sector_type == 9));
            assert_eq!(toll(sector_type, complevel), expected, "{sector_type} {complevel:?}");
        }
    }
}

#[test]
fn each_flag_bit_has_its_toll_at_every_complevel() {
    for complevel in every_complevel() {
        for bit in 5..16 {
            let expected = match bit {
                5 => (5, 0),
                6 => (10, 0),
                7 => (0, 1),
                12 if complevel == MBF21 => (100, 0),
                _ => (0, 0),
            };
            assert_eq!(toll(1 << bit, complevel), expected, "{bit} {complevel:?}");
        }
        assert_eq!(toll(0x60 | SECRET, complevel), (20, 1));
    }
}

#[test]
fn a_flag_hides_the_damage_of_the_low_bits() {
    assert_eq!(toll(5 | 0x100, BOOM), (0, 0));
}

#[test]
fn secrets_are_totalled_and_count_once() {
    for sector_type in [9, SECRET, SECRET | 10] {
        let mut scene = Scene::new(&room(sector_type), BOOM);
        assert_eq!((scene.world.totals.secrets, scene.run(5).player().secrets), (1, 1));
    }
}

fn health_in_suit(sector_type: i16, tics: u32) -> i32 {
    let mut scene = Scene::new(&room(sector_type), MBF21);
    scene.player().powers[Power::RadiationSuit as usize] = tics as i32 + 1;
    scene.run(tics).player().health
}

#[test]
fn a_suit_keeps_out_all_but_the_worst_floors() {
    assert_eq!(health_in_suit(5, 10_000), 100);
    assert!(health_in_suit(16, 10_000) < 100);
    assert_eq!([DEADLY, DEADLY | 0x20].map(|deadly| health_in_suit(deadly, 2)), [100, 0]);
}

#[test]
fn type_11_ends_the_level_in_place_of_the_player() {
    let mut scene = Scene::new(&room(11), DOOM);
    assert_eq!(scene.run(128).world.exit, None);
    assert_eq!(scene.run(1).world.exit, Some(Exit::Normal));
    assert_eq!(scene.player().health, 1);
}

#[test]
fn deadly_floors_can_take_either_exit() {
    for (grade, exit) in [(0x40, Exit::Normal), (0x60, Exit::Secret)] {
        let mut scene = Scene::new(&room(DEADLY | grade), MBF21);
        assert_eq!((scene.run(1).world.exit, scene.player().health), (Some(exit), 0));
    }
}

#[test]
fn a_floor_kills_monsters_only_in_mbf21() {
    let mut plan = room(KILLS_MONSTERS);
    plan.thing(IMP, (200, 64));
    assert!(Scene::new(&plan, MBF).run(2).placed(IMP).health > 0);
    assert!(Scene::new(&plan, MBF21).run(2).placed(IMP).health <= 0);
}

#[test]
fn timed_doors_close_after_30_seconds_or_open_after_5_minutes() {
    let mut workshop = Workshop::new(0);
    workshop.machine().special(10);
    let mut scene = workshop.play(DOOM);
    assert_eq!([1050, 1].map(|tics| scene.run(tics).ceiling(MACHINE)), [128, 126]);
    workshop.machine().special(14).ceiling(0);
    let mut scene = workshop.play(DOOM);
    assert_eq!([10_500, 1, 500].map(|tics| scene.run(tics).ceiling(MACHINE)), [0, 2, 0]);
}

#[test]
fn a_change_passes_on_the_type_with_its_secret() {
    let mut workshop = Workshop::new(189);
    workshop.plan.room(HALL).special(7 | SECRET);
    let scene = workshop.pulled(BOOM);
    assert_eq!(scene.world.sectors[MACHINE].kind, scene.world.sectors[HALL].kind);
    assert_ne!(scene.world.sectors[MACHINE].kind, SectorKind::default());
}

#[test]
fn a_type_knows_the_complevel_that_it_needs() {
    let needed =
        [0, 17, 6, 18, SECRET | 1, DEADLY, 0x4000, -1].map(|number| SectorKind::new(number).complevel());
    assert_eq!(needed, [Some(DOOM), Some(DOOM), None, None, Some(BOOM), Some(MBF21), None, None]);
}
