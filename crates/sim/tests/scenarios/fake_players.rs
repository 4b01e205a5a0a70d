//! In a demo, a thing whose LineEffect is spent passes for a player.

use smelt_author::{Plan, Wad};
use smelt_sim::Skill;
use smelt_units::{Fixed, SectorId};
use smelt_wad::LineFlags;

use crate::scene::{BARREL, DEMON, MBF21, Scene, hall, patched, rules};

/// Barrels then stand for ever, and demons keep watch as usual.
const PATCH: &str = "Thing 31\nInitial frame = 2000\n\nFrame 2000\nDuration = 1\n\n\
    Thing 13\nInitial frame = 2001\n\nFrame 2001\nDuration = 1\nNext frame = 2002\n\n\
    Frame 2002\nDuration = 1\nNext frame = 475\n\n\
    [CODEPTR]\nFrame 2000 = LineEffect\nFrame 2002 = LineEffect\n";

/// A map outside a demo, and in one.
fn both_ways(plan: &Plan, skill: Skill) -> [Scene; 2] {
    [false, true].map(|in_demo| {
        let mut rules = rules(MBF21);
        (rules.skill, rules.options.in_demo) = (skill, in_demo);
        let mut scene = Scene::load(&Wad::minimal().map("MAP01", plan), patched(PATCH), rules);
        scene.run(2);
        scene
    })
}

#[test]
fn a_line_that_blocks_players_blocks_it() {
    let mut plan = hall();
    plan.thing(BARREL, (600, 264));
    plan.line((640, 0), (640, 512)).flags(LineFlags::BLOCK_PLAYERS);
    let passes = both_ways(&plan, Skill::Medium).map(|mut scene| {
        scene.placed_mut(BARREL).momentum.x = Fixed::from_int(10);
        scene.run(40).placed(BARREL).position.x > Fixed::from_int(640)
    });
    assert_eq!(passes, [true, false]);
}

#[test]
fn a_shot_does_it_no_harm_and_pushes_it_half_as_hard_at_the_easiest_skill() {
    let mut plan = hall();
    plan.thing(BARREL, (200, 264));
    let [plain, fake_player] =
        both_ways(&plan, Skill::Baby).map(|mut scene| scene.shoot().placed(BARREL).clone());
    assert_eq!([plain.health < 20, fake_player.health < 20], [true, false]);
    assert!(fake_player.momentum.x.is_positive() && fake_player.momentum.x <= plain.momentum.x / 2);
}

/// A demon that can see the player over a ledge that it cannot climb. The ledge is sector 1, and has a line of that type.
fn demon_behind_ledge(line_type: u16) -> [Scene; 2] {
    let mut plan = Plan::new();
    plan.rect((0, 0), (1024, 512));
    plan.player((900, 264));
    plan.rect((400, 0), (420, 512)).heights(32, 100);
    plan.line((400, 512), (400, 0)).special(line_type).tag(9);
    plan.thing(DEMON, (300, 264));
    both_ways(&plan, Skill::Medium)
}

#[test]
fn it_has_every_key() {
    let opens = demon_behind_ledge(32).map(|mut scene| scene.run(100).ceiling(SectorId(1)) > 100);
    assert_eq!(opens, [false, true]);
}

#[test]
fn it_waits_at_a_line_that_cannot_be_used_as_if_at_a_door() {
    let [plain, fake_player] = demon_behind_ledge(2).map(|mut scene| {
        scene.run(60);
        let places = Vec::from_iter((0..50).map(|_| scene.run(2).placed(DEMON).position));
        places.windows(2).filter(|pair| pair[0] == pair[1]).count()
    });
    assert!(fake_player > plain + 10, "{fake_player} against {plain}");
}
