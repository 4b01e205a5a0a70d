//! ID24's line types, which come in runs that differ only by their trigger or their plane.

use super::table::{G1, GR, S1, SR, TriggerKind, W1, WR, passive, scroll};
use super::{Action, Drive, LineType, MusicChange, Origin, Passive, Plane, Scroll};
use crate::Exit;

const TRIGGERS: [TriggerKind; 6] = [W1, WR, S1, SR, G1, GR];
const EXIT_TRIGGERS: [TriggerKind; 3] = [W1, S1, G1];
const PLANES: [&[Plane]; 3] = [&[Plane::Floor], &[Plane::Ceiling], &[Plane::Floor, Plane::Ceiling]];

pub(super) fn look_up(number: u16) -> Option<LineType> {
    let after = |first: u16| usize::from(number - first);
    let flats =
        |first, shifts, turns| passive(Passive::PlaceFlats { planes: PLANES[after(first)], shifts, turns });
    let music =
        |first, loops, resets| TRIGGERS[after(first)].does(Action::Music(MusicChange { loops, resets }));
    let exit = |first, exit| EXIT_TRIGGERS[after(first)].does(Action::ResettingExit(exit));
    let line_type = match number {
        2048..=2050 => flats(2048, true, false),
        2051..=2053 => flats(2051, false, true),
        2054..=2056 => flats(2054, true, true),
        2057..=2062 => music(2057, true, false),
        2063..=2068 => music(2063, false, false),
        2069..=2071 => exit(2069, Exit::Normal),
        2072..=2074 => exit(2072, Exit::Secret),
        2075 => passive(Passive::Tint),
        2076..=2081 => TRIGGERS[after(2076)].does(Action::Tint),
        2082 => scroll(Scroll::BothOwnSides(1), Drive::Constant),
        2083 => scroll(Scroll::BothOwnSides(-1), Drive::Constant),
        2084 => scroll(Scroll::BothSidesByOffsets, Drive::Constant),
        2085 => scroll(Scroll::BothSidesByOffsets, Drive::Displacement),
        2086 => scroll(Scroll::BothSidesByOffsets, Drive::Acceleration),
        2087..=2092 => music(2087, true, true),
        2093..=2098 => music(2093, false, true),
        _ => return None,
    };
    let bears_on_play = matches!(line_type.action, Action::ResettingExit(_));
    Some(LineType { origin: if bears_on_play { Origin::Id24 } else { Origin::Id24Looks }, ..line_type })
}
