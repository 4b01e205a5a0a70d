//! Teleports, loud and silent.

use smelt_defs::{SoundId, ThingType};
use smelt_sim::{Complevel, PlayerId, Thing};
use smelt_units::{Angle, Fixed, Point};

use crate::{
    scene::{BOOM, DOOM, IMP, Scene},
    workshop::{HALL, IN_MACHINE, IN_YARD, MACHINE, Workshop},
};

const DESTINATION: i16 = 14;

/// The destination faces north.
fn teleporter(line_type: u16) -> Workshop {
    let mut workshop = Workshop::new(line_type);
    workshop.plan.thing(DESTINATION, IN_MACHINE).angle(90);
    workshop
}

fn body(scene: &Scene) -> &Thing {
    scene.world.body(PlayerId::Green)
}

#[test]
fn a_teleport_leaves_fog_at_both_ends_and_the_player_at_rest() {
    let scene = teleporter(97).pulled(DOOM);
    let arrived = body(&scene);
    assert_eq!(arrived.position, Point::from_ints(IN_MACHINE.0, IN_MACHINE.1));
    assert_eq!((arrived.angle, arrived.momentum), (Angle::DEG_90, Point::ZERO));
    assert_eq!(arrived.previous_position, arrived.position);
    assert_eq!(scene.world.things().filter(|(_, thing)| thing.kind == ThingType::TELEPORT_FOG).count(), 2);
    assert_eq!(scene.sounds(), [SoundId::TELEPORT; 2]);
}

#[test]
fn final_doom_does_not_put_the_arrival_on_the_floor() {
    let mut workshop = teleporter(97);
    workshop.machine().floor(-32);
    assert_eq!(body(&workshop.pulled(DOOM)).z, Fixed::from_int(-32));
    assert_eq!(body(&workshop.pulled(Complevel::FINAL)).z, Fixed::ZERO);
}

#[test]
fn the_first_tagged_sector_wins_over_the_first_destination() {
    let mut workshop = Workshop::new(97);
    workshop.second_machine();
    for spot in [IN_YARD, (384, 384), IN_MACHINE] {
        workshop.plan.thing(DESTINATION, spot);
    }
    assert_eq!(body(&workshop.pulled(DOOM)).sector, MACHINE);
}

#[test]
fn a_player_kills_whoever_stands_on_the_destination() {
    let mut workshop = teleporter(97);
    workshop.plan.thing(IMP, IN_MACHINE);
    assert!(workshop.pulled(DOOM).placed(IMP).health <= 0);
}

#[test]
fn teleports_for_monsters_ignore_the_player() {
    for line_type in [125, 126, 268, 269] {
        let scene = teleporter(line_type).pulled(BOOM);
        assert!(body(&scene).sector == HALL && !scene.is_spent(), "{line_type}");
    }
}

#[test]
fn a_silent_teleport_turns_the_player_and_their_speed() {
    let scene = teleporter(208).pulled(BOOM);
    let arrived = body(&scene);
    assert_eq!((arrived.sector, arrived.angle), (MACHINE, Angle::DEG_270));
    assert!(arrived.momentum.y < -Fixed::ONE && arrived.momentum.x.abs() < Fixed::ONE / 16);
    assert_eq!(scene.sounds(), []);
}

#[test]
fn a_line_teleport_keeps_the_place_along_the_line() {
    // The player crosses half way along, so a longer exit shows the scaling.
    for (line_type, heading_west) in [(244, true), (263, false)] {
        let mut workshop = Workshop::new(line_type);
        workshop.plan.line((256, 500), (256, 300)).tag(1);
        let scene = workshop.pulled(BOOM);
        let arrived = body(&scene);
        assert!((arrived.position - Point::from_ints(256, 400)).rough_length() < Fixed::ONE);
        assert_eq!((arrived.z.to_int(), arrived.momentum.x.is_negative()), (-32, heading_west));
    }
}
