//! Doors: their cycles, pushing them, their keys and their lights.

use smelt_author::Plan;
use smelt_defs::{SoundId, Text};
use smelt_sim::{Complevel, Key};
use smelt_units::SectorId;
use smelt_wad::LineFlags;

use crate::{
    scene::{BOOM, DEMON, DOOM, IMP, MBF, MBF21, Scene},
    workshop::{IN_MACHINE, MACHINE, Workshop},
};

const DOOR: SectorId = SectorId(1);

/// The player faces a closed door, which is of that type and has tag 1.
fn doorway(line_type: u16) -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (256, 128)).light(200);
    plan.rect((256, 0), (272, 128)).ceiling(0).light(100).tag(1);
    plan.rect((272, 0), (512, 128)).light(100);
    plan.line((256, 128), (256, 0)).special(line_type).tag(1);
    plan.player((224, 64));
    plan
}

#[test]
fn a_door_opens_to_4_below_the_ceiling_waits_and_closes() {
    let mut scene = Scene::new(&doorway(1), DOOM);
    assert_eq!(scene.press().ceiling(DOOR), 2);
    assert_eq!(scene.run(61).ceiling(DOOR), 124);
    assert_eq!(scene.run(151).ceiling(DOOR), 124);
    assert_eq!(scene.run(1).ceiling(DOOR), 122);
    assert_eq!(scene.run(70).ceiling(DOOR), 0);
    assert_eq!(scene.sounds(), [SoundId::DOOR_OPEN, SoundId::DOOR_CLOSE]);
}

#[test]
fn a_push_turns_a_moving_door_round() {
    let mut scene = Scene::new(&doorway(1), DOOM);
    assert_eq!(scene.press().run(10).press().ceiling(DOOR), 22);
    assert_eq!(scene.press().ceiling(DOOR), 22);
    assert_eq!(scene.run(1).ceiling(DOOR), 24);
}

#[test]
fn a_fast_door_closes_with_two_sounds_only_in_doom() {
    for (complevel, closings) in [(DOOM, 2), (BOOM, 1)] {
        let sounds = Scene::new(&doorway(117), complevel).press().run(200).sounds();
        assert_eq!(sounds.iter().filter(|&&sound| sound == SoundId::FAST_DOOR_CLOSE).count(), closings);
    }
}

#[test]
fn a_closing_door_gives_way_unless_it_is_to_stay_closed() {
    for (line_type, ceiling) in [(16, 128), (3, 56)] {
        let mut workshop = Workshop::new(line_type);
        workshop.plan.thing(IMP, IN_MACHINE);
        assert_eq!(workshop.pulled(DOOM).run(100).ceiling(MACHINE), ceiling);
    }
}

#[test]
fn a_door_that_closes_for_30_seconds_returns_to_its_own_height() {
    let mut scene = Workshop::new(16).pulled(DOOM);
    assert_eq!(scene.run(64 + 1050).ceiling(MACHINE), 0);
    assert_eq!(scene.run(100).ceiling(MACHINE), 128);
}

#[test]
fn pushing_a_lift_as_if_it_were_a_door_makes_it_wait_for_ever_in_doom() {
    let mut plan = doorway(1);
    plan.room(DOOR).heights(16, 128);
    plan.line((232, 128), (232, 0)).special(10).tag(1);
    assert_eq!(Scene::new(&plan, DOOM).cross(232).press().run(200).floor(DOOR), 0);
    assert_eq!(Scene::new(&plan, BOOM).cross(232).press().run(200).floor(DOOR), 16);
}

#[test]
fn pushing_a_door_with_nothing_behind_it_only_grunts() {
    assert_eq!(Workshop::new(1).pulled(DOOM).sounds(), [SoundId::OOF]);
}

#[test]
fn monsters_open_plain_doors_but_not_secret_or_locked_ones() {
    let cases =
        [(1, LineFlags::empty(), true), (1, LineFlags::SECRET, false), (32, LineFlags::empty(), false)];
    for (line_type, flags, opens) in cases {
        let mut plan = doorway(0);
        plan.room(DOOR).heights(32, 100);
        plan.line((272, 0), (272, 128)).special(line_type).flags(flags);
        plan.thing(DEMON, (340, 64)).angle(180);
        assert_eq!(Scene::new(&plan, DOOM).run(100).ceiling(DOOR) > 100, opens, "{line_type} {flags:?}");
    }
}

/// What the player is told, or `None` if the door opens.
fn complaint(line_type: u16, complevel: Complevel, keys: &[Key]) -> Option<Text> {
    let mut scene = Scene::new(&doorway(line_type), complevel);
    keys.iter().for_each(|&key| scene.player().keys.add(key));
    let message = scene.press().messages().pop();
    assert_eq!(scene.ceiling(DOOR) > 0, message.is_none());
    message
}

#[test]
fn dooms_locks_take_the_card_or_the_skull() {
    assert_eq!(complaint(26, DOOM, &[Key::RedCard]), Some(Text::DOOR_NEEDS_BLUE_KEY));
    assert_eq!(complaint(137, DOOM, &[]), Some(Text::OBJECT_NEEDS_YELLOW_KEY));
    assert_eq!(complaint(28, DOOM, &[Key::RedCard]), None);
    assert_eq!(complaint(135, DOOM, &[Key::RedSkull]), None);
}

/// A generalized pushed door, by the number of its key and whether skulls count as cards.
const fn locked(key: u16, skull_is_card: bool) -> u16 {
    0x3807 | key << 6 | (skull_is_card as u16) << 9
}

#[test]
fn generalized_locks_can_tell_cards_from_skulls() {
    let one_of_each = [Key::BlueCard, Key::RedSkull, Key::YellowCard];
    assert_eq!(complaint(locked(0, false), BOOM, &[]), Some(Text::DOOR_NEEDS_ANY_KEY));
    assert_eq!(complaint(locked(1, false), BOOM, &one_of_each), Some(Text::DOOR_NEEDS_RED_CARD));
    assert_eq!(complaint(locked(1, true), BOOM, &one_of_each), None);
    assert_eq!(complaint(locked(7, false), BOOM, &one_of_each), Some(Text::DOOR_NEEDS_SIX_KEYS));
    assert_eq!(complaint(locked(7, true), BOOM, &one_of_each), None);
}

#[test]
fn mbfs_three_key_door_has_the_yellow_skull_backwards() {
    let two = [Key::BlueCard, Key::RedCard];
    assert_eq!(complaint(locked(7, true), MBF, &two), None);
    assert_eq!(complaint(locked(7, true), MBF21, &two), Some(Text::DOOR_NEEDS_THREE_KEYS));
}

#[test]
fn a_tagged_door_lights_up_at_the_top_in_boom_and_gradually_in_mbf() {
    for (complevel, lights) in [(DOOM, [100, 100]), (BOOM, [100, 200]), (MBF, [150, 200])] {
        let mut scene = Scene::new(&doorway(1), complevel);
        assert_eq!([scene.press().run(30).light(DOOR), scene.run(40).light(DOOR)], lights);
    }
}
