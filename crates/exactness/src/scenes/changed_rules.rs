//! Rules that dsda-doom has changed since 0.25, each played as it was and as it is.

use smelt_author::{Plan, Wad};
use smelt_sim::Comp;
use smelt_units::{SectorId, VertexId};

use super::{Scene, hall, trigger};
use crate::{case::Case, demo::*, editor_numbers::*};

pub(super) const SCENES: &[Scene] = &[
    barrel_leaves_the_blockmap,
    pistol_without_shells,
    first_vertex_in_the_east,
    stairs_by_hand,
    stairs_with_a_kindred_tag,
    friend_by_flag_alone,
];

/// The player walks into a barrel that a patch has given NOBLOCKMAP.
fn barrel_leaves_the_blockmap() -> Vec<Case> {
    let mut plan = hall();
    plan.thing(BARREL, (200, 128));
    let case = Case::new("barrel-leaves-the-blockmap", &plan)
        .patch("Frame 807\nArgs1 = 16\n\n[CODEPTR]\nFrame 807 = AddFlags");
    case.hold(WALK, 35).then_and_now(21)
}

/// The pistol fires shells, and the player has only bullets.
fn pistol_without_shells() -> Vec<Case> {
    Case::new("pistol-without-shells", &hall())
        .patch("Weapon 1\nAmmo type = 1")
        .hold(FIRE, 70)
        .then_and_now(2)
}

/// The player runs into a corner that is the map's first vertex, and further east than any other.
fn first_vertex_in_the_east() -> Vec<Case> {
    let mut plan = Plan::new();
    plan.polygon(&[(0, 0), (600, 128), (0, 256)]);
    plan.player((64, 128));
    let mut map = plan.outline();
    let (first, corner) =
        (VertexId(0), map.vertices.entries().max_by_key(|(_, vertex)| vertex.x).expect("it has corners").0);
    (map.vertices[first], map.vertices[corner]) = (map.vertices[corner], map.vertices[first]);
    for end in map.lines.iter_mut().flat_map(|line| [&mut line.from, &mut line.to]) {
        *end = if *end == first {
            corner
        } else if *end == corner {
            first
        } else {
            *end
        };
    }
    let case = Case::on_map("first-vertex-in-the-east", "MAP01", Wad::pwad().map_of_outline("MAP01", &map));
    // dsda-doom 0.25 writes past its blockmap here, and crashes.
    case.hold(RUN, 70).today().under(&[9])
}

/// The player pushes the front of a generalized step twice.
fn stairs_by_hand() -> Vec<Case> {
    const FAST_MANUAL_STAIRS: u16 = 0x3000 | 7 | 3 << 3 | 1 << 6 | 1 << 8;
    let mut plan = hall();
    plan.rect((100, 0), (164, 256));
    trigger(&mut plan, 100, FAST_MANUAL_STAIRS, 0);
    let case = Case::new("stairs-by-hand", &plan).hold(WAIT, 1).hold(USE, 1).hold(WAIT, 10).hold(USE, 1);
    case.hold(WAIT, 10).hold(WALK, 47).then_and_now(9)
}

/// The last step of one flight has a tag that Boom's hash table keeps with the line's. The player walks onto a second.
fn stairs_with_a_kindred_tag() -> Vec<Case> {
    const SECTORS: i16 = 4;
    let mut plan = hall();
    plan.rect((0, 300), (64, 364)).tag(1);
    plan.rect((64, 300), (128, 364)).tag(1 + SECTORS);
    plan.line((64, 300), (64, 364));
    plan.line((64, 364), (64, 332));
    plan.rect((200, 64), (400, 192)).tag(1).floor_flat("NUKAGE1");
    trigger(&mut plan, 80, 8, 1);
    let case = Case::new("stairs-with-a-kindred-tag", &plan).hold(WALK, 35);
    [case.clone(), case.today()]
        .map(|case| case.under_options(11, "", |options| options[Comp::Stairs] = true))
        .into()
}

/// The player is badly hurt. Out of sight, a demon stands by an imp that a patch has made friendly.
fn friend_by_flag_alone() -> Vec<Case> {
    const FRIEND: u32 = 0x4000_0000;
    let mut plan = hall();
    plan.room(SectorId(0)).special(5);
    plan.rect((0, 400), (256, 656));
    plan.thing(DEMON, (64, 528));
    plan.thing(IMP, (192, 528));
    let frames = format!("Frame 442\nArgs1 = {FRIEND}\n\nFrame 443\nArgs1 = {FRIEND}");
    let case = Case::new("friend-by-flag-alone", &plan).patch("Misc 0\nInitial Health = 50").patch(&frames);
    case.patch("[CODEPTR]\nFrame 442 = AddFlags\nFrame 443 = AddFlags").hold(WAIT, 70).then_and_now(21)
}
