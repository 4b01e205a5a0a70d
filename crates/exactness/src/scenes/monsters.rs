//! Monsters, friends and bosses.

use smelt_author::Wad;
use smelt_sim::Comp;
use smelt_units::SectorId;
use smelt_wad::ThingOptions;

use super::{CONVEYOR, Scene, control_line, demon_in_dead_end, hall, trigger};
use crate::{case::Case, demo::*, editor_numbers::*};

pub(super) const SCENES: &[Scene] = &[
    souls_at_floor_and_ceiling,
    soul_limit,
    crushed_corpses,
    monster_telefrag,
    respawn_without_a_spot,
    wrong_boss,
    second_boss_eye,
    dog_at_a_drop,
    removed_rival,
];

/// Lost souls charge down at a player in a pit, or up at one on a ledge.
fn souls_at_floor_and_ceiling() -> Vec<Case> {
    let charge = |name, floor| {
        let mut plan = hall();
        plan.room(SectorId(0)).ceiling(100);
        plan.rect((0, 0), (if floor < 0 { 400 } else { 100 }, 256)).heights(floor, 256);
        for y in [40, 128, 216] {
            plan.thing(LOST_SOUL, (500, y)).angle(180);
        }
        Case::new(name, &plan).hold(WAIT, 175).under(&[2, 3, 17])
    };
    [charge("souls-at-floor", -48), charge("souls-at-ceiling", 72)].concat()
}

/// A pain elemental attacks while 21 lost souls sleep in another room.
fn soul_limit() -> Vec<Case> {
    let mut plan = hall();
    plan.rect((0, 300), (1024, 400));
    for soul in 1..=21 {
        plan.thing(LOST_SOUL, (40 * soul, 350));
    }
    plan.thing(PAIN_ELEMENTAL, (300, 128)).angle(180);
    Case::new("soul-limit", &plan).hold(WAIT, 210).under(&[2, 9])
}

/// An arch-vile comes upon zombies that a crusher has flattened.
fn crushed_corpses() -> Vec<Case> {
    let mut plan = hall();
    plan.rect((400, 0), (480, 256)).ceiling(64).tag(1);
    trigger(&mut plan, 80, 6, 1);
    for y in [30, 80, 130, 180, 230] {
        plan.thing(ZOMBIEMAN, (440, y));
    }
    plan.thing(ARCH_VILE, (600, 128));
    let case = Case::new("crushed-corpses", &plan).with_ample_health();
    case.hold(WALK, 8).hold(WAIT, 70).hold(FIRE, 1).hold(WAIT, 340).under(&[2, 9])
}

/// A demon crosses a teleport line whose destination is lower, and has a barrel on it.
fn monster_telefrag() -> Vec<Case> {
    let mut plan = hall();
    plan.rect((0, 300), (256, 556)).floor(-32).tag(1);
    plan.thing(TELEPORT_DESTINATION, (128, 428));
    plan.thing(BARREL, (128, 428));
    plan.line((250, 0), (250, 256)).special(126).tag(1);
    demon_in_dead_end(&mut plan);
    Case::on_map("monster-telefrag", "MAP30", Wad::pwad().map("MAP30", &plan))
        .hold(WAIT, 70)
        .under(&[2, 4, 11])
}

/// A thing that starts at (0, 0) looks as if it had no place on the map. Candles that count as kills wait to
/// respawn as corpses do, and a conveyor carries them off meanwhile.
fn respawn_without_a_spot() -> Vec<Case> {
    let mut plan = hall();
    plan.rect((-64, -64), (512, 32)).tag(1);
    control_line(&mut plan, CONVEYOR, 1, (16, 0));
    for _ in 0..40 {
        plan.thing(CANDLE, (0, 0));
    }
    let mut case = Case::new("respawn-without-a-spot", &plan).patch("Thing 100\nBits = COUNTKILL");
    case.recording.respawn = true;
    case.hold(WAIT, 16 * 35).under(&[9, 17])
}

/// A cyberdemon dies on E1M8, where only barons were meant to lower the floor.
fn wrong_boss() -> Vec<Case> {
    let mut plan = hall();
    plan.rect((900, 0), (1024, 256)).floor(64).tag(666);
    plan.thing(CYBERDEMON, (300, 128));
    let case = Case::on_map("wrong-boss", "E1M8", Wad::pwad().map("E1M8", &plan));
    case.patch("Thing 22\nHit points = 1").hold(FIRE, 35).hold(WAIT, 140).under(&[2, 3])
}

/// A second boss eye wakes after the first has spat a cube.
fn second_boss_eye() -> Vec<Case> {
    let mut plan = hall();
    plan.rect((300, 256), (400, 900));
    plan.thing(BOSS_EYE, (900, 30)).angle(180);
    plan.thing(BOSS_EYE, (350, 850)).angle(270);
    for x in [600, 700, 800] {
        plan.thing(BOSS_TARGET, (x, 220));
    }
    let case = Case::new("second-boss-eye", &plan).with_ample_health();
    case.hold(WAIT, 200).hold(WALK, 40).hold(WAIT, 145).under(&[2, 9])
}

/// The player steps off a ledge and waits below it for a dog.
fn dog_at_a_drop() -> Vec<Case> {
    let mut plan = hall();
    plan.rect((160, 0), (1024, 256)).floor(-64);
    plan.thing(PLAYER_2, (30, 60));
    let case = Case::new("dog-at-a-drop", &plan).hold(WALK, 25).hold(WAIT, 115);
    let with_dog = |suffix, jumps| {
        case.under_options(11, suffix, |options| {
            (options.player_helpers, options.dog_jumping, options.friend_distance) = (1, jumps, 32);
        })
    };
    vec![with_dog("-jumping", true), with_dog("", false)]
}

/// A baron in a closed room kills a friendly lost soul, and keeps it as its target after it is removed. A
/// friend elsewhere then checks whether those two are still fighting each other.
fn removed_rival() -> Vec<Case> {
    let mut plan = hall();
    plan.rect((0, 300), (256, 428));
    plan.thing(BARON, (64, 364));
    plan.thing(LOST_SOUL, (150, 364)).angle(180).with(ThingOptions::FRIEND);
    plan.thing(DEMON, (200, 128)).with(ThingOptions::FRIEND);
    let case = Case::new("removed-rival", &plan).patch("Thing 19\nHit points = 5").hold(WAIT, 12 * 35);
    vec![case.under_options(11, "", |options| options[Comp::Pursuit] = false)]
}
