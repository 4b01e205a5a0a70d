//! Items, weapons, and what DeHackEd changes.

use smelt_author::{Plan, Wad};
use smelt_sim::TicCommand;
use smelt_wad::{LineFlags, ThingOptions};

use super::{Scene, demon_in_dead_end, hall};
use crate::{case::Case, demo::*, editor_numbers::*};

pub(super) const SCENES: &[Scene] = &[
    limits_of_doom_1_2,
    patched_limits,
    last_shells,
    fast_state_of_one_tic,
    mushroom,
    barrel_with_no_clipping,
    spawn_by_a_friend,
    mines_along_a_wall,
    spent_line_effect,
];

/// A hall with those items in the player's path.
fn items_in_a_row(items: &[i16]) -> Plan {
    let mut plan = hall();
    for (place, &item) in (2..).zip(items) {
        plan.thing(item, (64 * place, 128));
    }
    plan
}

/// Bonuses on top of full armour and health.
fn limits_of_doom_1_2() -> Vec<Case> {
    let plan = items_in_a_row(&[BLUE_ARMOR, ARMOR_BONUS, SOULSPHERE, HEALTH_BONUS]);
    Case::on_map("limits-of-doom-1-2", "E1M1", Wad::pwad().map("E1M1", &plan)).hold(RUN, 35).under(&[0, 2])
}

fn patched_limits() -> Vec<Case> {
    let plan = items_in_a_row(&[MEDIKIT, HEALTH_BONUS, MEGASPHERE, HEALTH_BONUS]);
    let case = Case::new("patched-limits", &plan).patch("Misc 0\nMax Health = 150\nBlue Armor Class = 3");
    case.hold(RUN, 35).under(&[2, 9])
}

/// The super shotgun fires all eight shells that come with it.
fn last_shells() -> Vec<Case> {
    let case = Case::new("last-shells", &items_in_a_row(&[SUPER_SHOTGUN]));
    let case = case.hold(WALK, 20).hold(FIRE, 295);
    [case.under(&[2, 9, 17]), case.then_and_now(21)].concat()
}

/// One of a fast demon's running states lasts a single tic.
fn fast_state_of_one_tic() -> Vec<Case> {
    let mut plan = hall();
    plan.thing(DEMON, (900, 128)).angle(180);
    let mut case = Case::new("fast-state-of-one-tic", &plan).patch("Frame 478\nDuration = 1");
    case.recording.fast = true;
    case.hold(WAIT, 35).under(&[2, 9])
}

/// The player walks into a barrel that is solid, and does not clip.
fn barrel_with_no_clipping() -> Vec<Case> {
    let case = Case::new("barrel-with-no-clipping", &items_in_a_row(&[BARREL]))
        .patch("Thing 31\nBits = 4098")
        .hold(WALK, 35);
    [case.under(&[2, 9]), case.with_flag("emulate 2.4.6.0").under(&[2])].concat()
}

/// A barrel bursts into a mushroom cloud of its own steepness and speed.
fn mushroom() -> Vec<Case> {
    let case = Case::new("mushroom", &items_in_a_row(&[CANDLE, CANDLE, CANDLE, BARREL]));
    let case = case.patch("Thing 31\nHit points = 1\nMissile damage = 8");
    let case =
        case.patch("Frame 811\nUnknown 1 = 131072\nUnknown 2 = 20000\n\n[CODEPTR]\nFrame 811 = Mushroom");
    case.hold(FIRE, 70).under(&[9, 11, 17])
}

/// A friendly candle spawns an imp.
fn spawn_by_a_friend() -> Vec<Case> {
    let mut plan = hall();
    plan.thing(CANDLE, (400, 128)).with(ThingOptions::FRIEND);
    let case = Case::new("spawn-by-a-friend", &plan).patch("Frame 911\nDuration = 2\nNext frame = 912");
    let case = case.patch("Frame 912\nUnknown 1 = 12\n\n[CODEPTR]\nFrame 912 = Spawn");
    case.hold(FIRE, 105).under(&[11, 17, 21])
}

/// The player scrapes along a wall into touchy barrels. Each blast checks sight in the middle of the
/// player's move, and so marks the wall as already tested.
fn mines_along_a_wall() -> Vec<Case> {
    let mut plan = hall();
    for mine in 0..6 {
        let x = 300 + 100 * mine;
        plan.rect((x - 12, 0), (x + 12, 256));
        plan.thing(BARREL, (x, 16));
    }
    let case = Case::new("mines-along-a-wall", &plan).with_ample_health();
    let case = case.patch("Thing 31\nBits = SOLID+SHOOTABLE+TOUCHY\nMissile damage = 30");
    let case = case.patch("[CODEPTR]\nFrame 808 = Detonate");
    case.hold(TicCommand { side: 40, ..WALK }, 140).under(&[11, 21])
}

/// dsda-doom leaves a demon whose LineEffect is spent as a player, so it passes a line that blocks monsters.
fn spent_line_effect() -> Vec<Case> {
    let mut plan = hall();
    demon_in_dead_end(&mut plan);
    plan.line((230, 0), (230, 256)).flags(LineFlags::BLOCK_MONSTERS);
    let case = Case::new("spent-line-effect", &plan).patch("[CODEPTR]\nFrame 478 = LineEffect");
    case.hold(WAIT, 70).under(&[11])
}
