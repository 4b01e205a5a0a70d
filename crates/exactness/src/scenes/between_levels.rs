//! Intermissions, text screens, and the start of the next level.

use smelt_author::Wad;
use smelt_defs::MapId;

use super::{Scene, hall, trigger};
use crate::{case::Case, demo::*, editor_numbers::IMP};

pub(super) const SCENES: &[Scene] =
    &[next_map_of_an_episode, text_screen, episode_out_of_range, chained_episodes];

/// The player walks out of one map. The next has an imp, whose moves show when its random numbers change.
fn exit(name: &str, map: &str, next_map: &str) -> Case {
    let (mut first, mut next) = (hall(), hall());
    trigger(&mut first, 80, 52, 0);
    next.thing(IMP, (400, 128)).angle(180);
    Case::on_map(name, map, Wad::pwad().map(map, &first).map(next_map, &next)).hold(WALK, 10)
}

/// One press dismisses the tally if its counting has ended, and only ends the counting if not. The next map's
/// name then shows for its full time.
fn next_map_of_an_episode() -> Vec<Case> {
    let case = exit("next-map-of-an-episode", "E1M1", "E1M2").hold(WAIT, 205).hold(USE, 1).hold(WAIT, 204);
    let with_timed_random_numbers =
        [9, 11].map(|level| case.under_options(level, "-insurance", |options| options.demo_insurance = true));
    [case.under(&[2, 6]), with_timed_random_numbers.into()].concat()
}

/// The player taps use through the intermission and the text that follows MAP06.
fn text_screen() -> Vec<Case> {
    let tap = |case: Case, _| case.hold(WAIT, 19).hold(USE, 1);
    (0..10).fold(exit("text-screen", "MAP06", "MAP07"), tap).under(&[2, 9])
}

/// The player leaves the last map of an episode, and taps use.
fn chained_episodes() -> Vec<Case> {
    let tap = |case: Case, _| case.hold(WAIT, 9).hold(USE, 1);
    let case = (0..8).fold(exit("chained-episodes", "E1M8", "E2M1"), tap).hold(WALK, 35);
    [case.under(&[3]), case.today().with_flag("chain_episodes").under(&[3, 21])].concat()
}

/// The demo's header names a fifth episode. From complevel 3 on, dsda-doom refuses such a demo.
fn episode_out_of_range() -> Vec<Case> {
    let pwad = Wad::pwad().map("E3M1", &hall()).map("E4M1", &hall());
    let mut case = Case::on_map("episode-out-of-range", "E3M1", pwad).hold(WAIT, 35);
    case.recording.map = MapId::new(5, 1);
    case.under(&[2])
}
