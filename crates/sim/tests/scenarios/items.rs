//! Picking things up, and what armour and power-ups then do.

use smelt_author::Plan;
use smelt_defs::{Ammo, ThingType, Weapon};
use smelt_sim::{Complevel, Key, Life, Multiplayer, PlayerId, Power, Skill};
use smelt_units::{Fixed, Point};

use crate::scene::{BOOM, DEATHMATCH_START, DEMON, DOOM, Scene, hall};

const BACKPACK: i16 = 8;
const BLUE_CARD: i16 = 5;
const SHOTGUN: i16 = 2001;
const CLIP: i16 = 2007;
const MEDIKIT: i16 = 2012;
const SOULSPHERE: i16 = 2013;
const HEALTH_BONUS: i16 = 2014;
const GREEN_ARMOR: i16 = 2018;
const BLUE_ARMOR: i16 = 2019;
const INVULNERABILITY: i16 = 2022;

/// The items lie in a row in front of the player.
fn row_of(items: &[i16]) -> Plan {
    let mut plan = hall();
    for (x, &item) in (120..).step_by(8).zip(items) {
        plan.thing(item, (x, 264));
    }
    plan
}

#[test]
fn a_medikit_waits_until_it_is_needed() {
    for (health, after, left) in [(100, 100, 1), (90, 100, 0), (50, 75, 0)] {
        let mut scene = Scene::new(&row_of(&[MEDIKIT]), DOOM);
        scene.player().health = health;
        assert_eq!(scene.cross(200).player().health, after);
        assert_eq!(scene.count(ThingType::MEDIKIT), left);
    }
}

#[test]
fn bonuses_heal_up_to_200_and_in_doom_1_2_to_199() {
    for (complevel, most) in [(DOOM, 200), (Complevel::DOOM_12, 199)] {
        let mut scene = Scene::new(&row_of(&[SOULSPHERE, HEALTH_BONUS]), complevel);
        assert_eq!(scene.cross(200).player().health, most);
    }
}

#[test]
fn the_easiest_and_hardest_skills_double_ammunition() {
    let bullets = Skill::ALL.map(|skill| {
        Scene::with_rules(&row_of(&[CLIP]), DOOM, |rules| rules.skill = skill).cross(200).player().ammo
            [Ammo::Bullets]
    });
    assert_eq!(bullets, [70, 60, 60, 60, 70]);
}

#[test]
fn only_the_first_backpack_doubles_the_limits() {
    let mut scene = Scene::new(&row_of(&[BACKPACK, BACKPACK]), DOOM);
    assert_eq!(scene.cross(200).player().max_ammo, [400, 100, 600, 100]);
    assert_eq!(scene.player().ammo, [70, 8, 40, 2]);
}

#[test]
fn green_armour_takes_a_third_of_a_bite_and_blue_a_half() {
    for (armor, points, share) in [(GREEN_ARMOR, 100, 3), (BLUE_ARMOR, 200, 2)] {
        let mut plan = row_of(&[armor]);
        plan.thing(DEMON, (600, 264)).angle(180);
        let mut scene = Scene::new(&plan, DOOM);
        let player = scene.cross(120).run_until(|world| world.players[PlayerId::Green].health < 100).player();
        let (absorbed, felt) = (points - player.armor, 100 - player.health);
        assert_eq!(absorbed, (absorbed + felt) / share);
    }
}

#[test]
fn invulnerability_lasts_thirty_seconds() {
    let mut scene = Scene::new(&row_of(&[INVULNERABILITY]), DOOM);
    scene.walk(3).run_until(|world| world.players[PlayerId::Green].has_power(Power::Invulnerability));
    assert!(scene.run(30 * 35 - 1).player().has_power(Power::Invulnerability));
    assert!(!scene.run(1).player().has_power(Power::Invulnerability));
}

#[test]
fn keys_and_weapons_stay_for_the_others_in_co_op() {
    for (multiplayer, left) in [(Multiplayer::Off, 0), (Multiplayer::Coop, 1)] {
        let mut scene =
            Scene::with_rules(&row_of(&[BLUE_CARD, SHOTGUN]), DOOM, |rules| rules.multiplayer = multiplayer);
        let player = scene.cross(200).player();
        assert!(player.keys.has(Key::BlueCard) && player.weapons[Weapon::Shotgun]);
        assert_eq!([scene.count(ThingType::BLUE_CARD), scene.count(ThingType::SHOTGUN)], [left; 2]);
    }
}

#[test]
fn an_item_returns_after_thirty_seconds_in_the_second_kind_of_deathmatch() {
    for (multiplayer, returned) in [(Multiplayer::Deathmatch, 0), (Multiplayer::AltDeathmatch, 1)] {
        let mut plan = row_of(&[CLIP]);
        plan.thing(DEATHMATCH_START, (72, 264));
        let mut scene = Scene::with_rules(&plan, DOOM, |rules| rules.multiplayer = multiplayer);
        assert_eq!(scene.cross(200).run(29 * 35).count(ThingType::CLIP), 0);
        assert_eq!(scene.run(35).count(ThingType::CLIP), returned);
    }
}

#[test]
fn the_fog_of_a_player_who_respawns_facing_west_is_misplaced() {
    let fog = |angle, complevel| {
        let mut plan = Plan::new();
        plan.rect((0, 0), (1024, 512));
        plan.player((500, 264)).angle(angle);
        let mut scene = Scene::with_rules(&plan, complevel, |rules| rules.multiplayer = Multiplayer::Coop);
        scene.walk(30).player().life = Life::Reborn;
        scene.world.respawn_players(0);
        let (_, fog) = scene.world.things().find(|(_, thing)| thing.kind == ThingType::TELEPORT_FOG).unwrap();
        (fog.position - scene.body().position).map(|along| (along + Fixed::ONE / 2) >> 16)
    };
    assert_eq!([fog(0, DOOM), fog(0, BOOM)], [Point::new(Fixed(20), Fixed(0)); 2]);
    assert_eq!(fog(180, DOOM), Point::new(Fixed(0), Fixed(13_378)));
    assert_eq!(fog(180, BOOM), Point::new(Fixed(815), Fixed(0)));
}

#[test]
fn what_a_voodoo_doll_feels_its_player_feels() {
    let mut plan = Plan::new();
    plan.rect((0, 0), (1024, 512));
    plan.player((300, 264));
    plan.player((72, 264));
    assert!([85, 90, 95].contains(&Scene::new(&plan, DOOM).shoot().player().health));
}
