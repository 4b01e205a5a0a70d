//! ANIMATED, SWITCHES, and cycles that PWADs tamper with.

use smelt_author::{Image, Wad};
use smelt_wad::{AnimationEntry, CycleError, Flats, Surface, SwitchEntry, parse_animated, parse_switches};

use crate::stacked;

/// The cycle from NUKAGE1 to `last` under a PWAD with these flats, as the lump and file of each frame.
fn cycle_under(names: &[&str], last: &str) -> Result<(String, bool), CycleError> {
    let pwad = names.iter().fold(Wad::pwad(), |wad, &name| wad.flat(name, &Image::solid(64, 64, 1)));
    let resources = stacked(&[Wad::minimal(), pwad]);
    let flats = Flats::load(&resources);
    let cycle = flats.cycle("NUKAGE1".into(), last.into())?;
    let describe = |&id| format!("{}/{}", flats.source(id).unwrap().file(), flats.name(id));
    Ok((cycle.frames.iter().map(describe).collect::<Vec<_>>().join(" "), cycle.patched))
}

#[test]
fn a_pwad_with_both_ends_defines_the_frames() {
    let cycle = cycle_under(&["NUKAGE1", "A", "B", "NUKAGE3"], "NUKAGE3");
    assert_eq!(cycle, Ok(("1/NUKAGE1 1/A 1/B 1/NUKAGE3".into(), false)));
}

#[test]
fn a_pwad_with_some_frames_replaces_just_those() {
    let cases: [(&[&str], &str); 4] = [
        (&["NUKAGE1", "OTHER"], "1/NUKAGE1 0/NUKAGE2 0/NUKAGE3"),
        (&["NUKAGE2"], "0/NUKAGE1 1/NUKAGE2 0/NUKAGE3"),
        (&["OTHER", "NUKAGE3"], "0/NUKAGE1 0/NUKAGE2 1/NUKAGE3"),
        (&["NUKAGE3", "NUKAGE1"], "1/NUKAGE1 0/NUKAGE2 1/NUKAGE3"),
    ];
    for (names, frames) in cases {
        assert_eq!(cycle_under(names, "NUKAGE3"), Ok((frames.into(), true)));
    }
}

#[test]
fn broken_cycles_say_why() {
    assert_eq!(cycle_under(&[], "ABSENT"), Err(CycleError::NoLast));
    assert_eq!(cycle_under(&[], "FLOOR"), Err(CycleError::Reversed));
}

#[test]
fn tables_are_read_with_or_without_their_end_marks() {
    let animation =
        AnimationEntry { surface: Surface::Wall, first: "A".into(), last: "B".into(), speed: 65536 };
    let switch = SwitchEntry { off: "SW1OFFXX".into(), on: "SW2ON".into(), game: 3 };
    let whole = Wad::pwad().animated(&[animation]).switches(&[switch]).resources();
    let cut = |name, len| whole.require(name).unwrap().start(len);
    let unmarked = Wad::pwad().lump("ANIMATED", cut("ANIMATED", 23)).lump("SWITCHES", cut("SWITCHES", 25));
    for resources in [&unmarked.resources(), &whole] {
        assert_eq!(parse_animated(resources.require("ANIMATED").unwrap()), [animation]);
        assert_eq!(parse_switches(resources.require("SWITCHES").unwrap()), [switch]);
    }
}
