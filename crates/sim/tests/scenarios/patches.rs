//! What DeHackEd patches can make things do, and where a runaway patch is stopped.

use smelt_author::Wad;
use smelt_defs::{Ammo, ThingType, Weapon};
use smelt_sim::{Complevel, Fault, Multiplayer, Rules, TicCommand};
use smelt_units::{Angle, Fixed};

use crate::scene::{BARREL, BOOM, DEATHMATCH_START, FIRE, IMP, MBF, MBF21, Scene, hall, patched, rules};

/// A barrel in the hall that goes, after a tic, to a new state with that action and those fields.
fn barrel_that_does(action: &str, fields: &str, complevel: Complevel) -> Scene {
    let patch = format!(
        "Thing 31\nInitial frame = 2000\n\nFrame 2000\nDuration = 1\nNext frame = 2001\n\n\
         Frame 2001\nDuration = -1\n{fields}\n\n[CODEPTR]\nFrame 2001 = {action}\n"
    );
    let mut plan = hall();
    plan.thing(BARREL, (600, 264));
    Scene::with_patch(&plan, complevel, &patch)
}

#[test]
fn each_engines_actions_do_nothing_before_it() {
    let clips = |action, fields| {
        [BOOM, MBF, MBF21]
            .map(|complevel| barrel_that_does(action, fields, complevel).run(2).count(ThingType::CLIP))
    };
    assert_eq!(clips("Spawn", "Unknown 1 = 64"), [0, 1, 1]);
    assert_eq!(clips("SpawnObject", "Args1 = 64"), [0, 0, 1]);
}

#[test]
fn a_spawned_object_is_placed_as_its_maker_faces() {
    let mut scene = barrel_that_does("SpawnObject", "Args1 = 64\nArgs2 = 5898240\nArgs3 = 6553600", MBF21);
    let position = scene.run(2).placed(2007).position.map(|along| along + Fixed::ONE / 2);
    assert_eq!([position.x.to_int(), position.y.to_int()], [600, 364]);
}

#[test]
fn a_jump_is_taken_only_when_its_condition_holds() {
    for (health, barrels) in [(20, 1), (21, 0)] {
        let mut scene = barrel_that_does("JumpIfHealthBelow", &format!("Args1 = 0\nArgs2 = {health}"), MBF21);
        assert_eq!(scene.run(2).count(ThingType::BARREL), barrels);
    }
}

#[test]
fn a_ripper_hurts_everything_in_its_path() {
    let patch = "Thing 35\nMBF21 Bits = RIP\n\nWeapon 5\nAmmo per shot = 5\n";
    let mut plan = hall();
    plan.thing(IMP, (300, 264));
    plan.thing(BARREL, (900, 264));
    let mut scene = Scene::with_patch(&plan, MBF21, patch).wielding(Weapon::PlasmaRifle);
    scene.placed_mut(BARREL).health = 1000;
    scene.hold(FIRE, 1).run(50);
    assert!(scene.placed(IMP).health < 60 && scene.placed(BARREL).health < 1000);
    assert_eq!(scene.player().ammo[Ammo::Cells], 95);
}

#[test]
fn a_state_may_jump_to_itself_more_often_than_actions_may_nest() {
    // The second barrels take the same random numbers, but wait a tic after each.
    let [at_once, slowly] = [2001, 2000].map(|to| {
        let patch = format!(
            "Thing 31\nInitial frame = 2000\n\nFrame 2000\nDuration = 1\nNext frame = 2001\n\n\
             Frame 2001\nDuration = -1\nUnknown 1 = {to}\nUnknown 2 = 255\n\n[CODEPTR]\nFrame 2001 = RandomJump\n"
        );
        let mut plan = hall();
        for x in (200..1000).step_by(20) {
            plan.thing(BARREL, (x, 264));
        }
        Scene::with_patch(&plan, MBF, &patch).run(3000).world.random.draws()
    });
    assert_eq!(at_once, slowly);
}

#[test]
fn a_spawned_item_comes_back_as_a_blank_thing_in_deathmatch() {
    let patch = "Thing 31\nInitial frame = 2000\nBits = 0\n\nFrame 2000\nDuration = 1\nNext frame = 2001\n\n\
        Frame 2001\nDuration = -1\nUnknown 1 = 64\n\n[CODEPTR]\nFrame 2001 = Spawn\n";
    let mut plan = hall();
    plan.thing(DEATHMATCH_START, (72, 264));
    plan.thing(BARREL, (120, 264));
    let rules = Rules { multiplayer: Multiplayer::AltDeathmatch, ..rules(MBF) };
    let mut scene = Scene::load(&Wad::minimal().map("MAP01", &plan), patched(patch), rules);
    assert_eq!(scene.cross(200).run(30 * 35).count(ThingType(291)), 1);
}

#[test]
fn a_loop_of_states_that_take_no_time_ends() {
    let mut scene = barrel_that_does("Turn", "Duration = 0\nNext frame = 2001\nUnknown 1 = 90", MBF);
    assert_eq!(scene.run(10).placed(BARREL).angle, Angle::DEG_90);
}

#[test]
fn an_action_that_calls_itself_ends() {
    let mut scene = barrel_that_does("RandomJump", "Unknown 1 = 2001\nUnknown 2 = 256", MBF);
    assert_eq!(scene.run(10).count(ThingType::BARREL), 1);
}

#[test]
fn a_weapon_whose_states_take_no_time_does_not_hang() {
    let mut scene = Scene::with_patch(&hall(), MBF21, "Frame 13\nDuration = 0\nNext frame = 13\n");
    assert_eq!(scene.hold(FIRE, 40).world.time, 40);
}

#[test]
fn things_that_multiply_without_end_stop_the_level() {
    let patch = "Thing 31\nInitial frame = 2000\nBits = NOBLOCKMAP+NOSECTOR\n\n\
        Frame 2000\nDuration = 1\nNext frame = 2000\nUnknown 1 = 31\n\n[CODEPTR]\nFrame 2000 = Spawn\n";
    let mut plan = hall();
    plan.thing(BARREL, (600, 264));
    let mut world = Scene::with_patch(&plan, MBF, patch).world;
    assert_eq!(world.tick(&[TicCommand::default(); 4], 0), Err(Fault::TooManyThings));
}
