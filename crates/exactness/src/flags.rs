//! `flags.txt`: for each compatibility flag, a demo that plays differently when the flag is inverted.

use smelt_sim::{Compat, inversion};

use crate::{case::Playable, hashes::Table};

const HEADING: &str =
    "# A flag, its value in a demo, and that demo, which desyncs if the flag is inverted.\n";

/// The flags that no demo can notice, and why. `cheats.rs` tests those that take a cheat.
const OUTSIDE_DEMOS: [(&str, &str); 17] = [
    ("id24", "no other engine plays ID24's demos; the simulation's scenarios test it"),
    ("id24_looks", "it only changes pictures and songs"),
    ("sound_quirks", "it only adds or drops sounds"),
    ("starts_with_song_zero", "it only chooses a song"),
    ("stored_seg_angles", "only the renderer reads it"),
    ("cubes_claim_raised_monsters", "only the reports read it"),
    ("prefers_plain_nodes", "a map's two trees differ only by their builder's rounding"),
    ("doom_fast_door_sounds", "it only adds or swaps sounds"),
    ("sky_ignores_invulnerability", "only the renderer reads it"),
    ("still_masked_textures", "only the renderer reads it"),
    ("sprites_ignore_light_transfers", "only the renderer reads it"),
    ("precise_wall_scrollers", "it only moves textures"),
    ("ouch_face_bug", "only the status bar reads it"),
    ("opaque_things", "no built-in thing is translucent in Smelt, so nothing reads it"),
    ("power_cheats_expire", "it takes a cheat, which a demo cannot hold"),
    ("mortal_gods", "it takes a cheat, or a spent LineEffect that makes dsda-doom read stale memory"),
    ("final_floor_ends_god_mode", "it takes a cheat, which a demo cannot hold"),
];

fn flags_that_affect_play() -> impl Iterator<Item = &'static str> {
    let names = inversion::flags(Compat::default()).into_iter().map(|(name, _)| name);
    names.filter(|name| OUTSIDE_DEMOS.iter().all(|(other, _)| other != name))
}

fn notices(demo: &Playable, flag: &'static str, hashes: &Table) -> bool {
    inversion::with_inverted(flag, || hashes.first_difference(demo).is_some())
}

/// The text of `flags.txt`. Each flag gets the first demo that notices it with the flag on, and the first
/// with it off. The test plays only those, which keeps it quick.
pub(crate) fn search(demos: &[Playable], hashes: &Table) -> String {
    let mut text = HEADING.to_owned();
    for flag in flags_that_affect_play() {
        for (value, word) in [(true, "on"), (false, "off")] {
            let mut candidates =
                demos.iter().filter(|demo| inversion::flags(demo.compat()).contains(&(flag, value)));
            if let Some(demo) = candidates.find(|demo| notices(demo, flag, hashes)) {
                text += &format!("{flag} {word} {}\n", demo.name);
            }
        }
    }
    text
}

#[test]
fn inverting_any_flag_that_affects_play_desyncs_a_demo() {
    let (hashes, demos) = (Table::committed(), Vec::from_iter(crate::cases().iter().map(crate::Case::load)));
    let is_proven = |flag: &'static str| {
        let rows = include_str!("../flags.txt").lines().map(|line| Vec::from_iter(line.split(' ')));
        let names: Vec<_> = rows.filter(|row| row[0] == flag).map(|row| row[2]).collect();
        let notices =
            |name: &&str| demos.iter().any(|demo| demo.name == *name && notices(demo, flag, &hashes));
        !names.is_empty() && names.iter().all(notices)
    };
    let unproven: Vec<_> = flags_that_affect_play().filter(|flag| !is_proven(flag)).collect();
    assert!(unproven.is_empty(), "no demo notices {unproven:?}: add a scene for each, and renew flags.txt");
}

#[test]
fn the_flags_that_are_excused_exist() {
    let count = inversion::flags(Compat::default()).len();
    assert_eq!(count - flags_that_affect_play().count(), OUTSIDE_DEMOS.len());
}
