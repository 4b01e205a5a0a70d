//! Tells whether a mod uses the things, weapons and sounds whose art comes with the re-release.

use std::ops::RangeInclusive;

use smelt_wad::{Resources, decode_text};

/// The re-release's file with that art.
pub const RESOURCE_WAD: &str = "id24res.wad";
/// The editor numbers of those things.
pub const RESOURCE_THINGS: RangeInclusive<i16> = -28_672..=-28_619;

/// A thing's record in a map, and where its type is in that.
const THING_SIZE: usize = 10;
const TYPE_AT: usize = 6;

/// Whether a map places one of the things, or a DEHACKED lump or one of the `patches` builds on them.
pub fn uses_resource_wad<'a>(resources: &Resources, mut patches: impl Iterator<Item = &'a [u8]>) -> bool {
    places_resource_things(resources)
        || resources.lumps_named("DEHACKED").any(|lump| mentions_resource_wad(&lump.bytes()))
        || patches.any(mentions_resource_wad)
}

fn places_resource_things(resources: &Resources) -> bool {
    resources.lumps_named("THINGS").any(|lump| {
        let is_one = |thing: &[u8; THING_SIZE]| {
            RESOURCE_THINGS.contains(&i16::from_le_bytes([thing[TYPE_AT], thing[TYPE_AT + 1]]))
        };
        lump.bytes().as_chunks().0.iter().any(is_one)
    })
}

/// Whether a patch has the number of one of their things, frames, sprites, sounds or weapons. All of those lie within a
/// thousand of -1,879,048,000.
fn mentions_resource_wad(patch: &[u8]) -> bool {
    let text = decode_text(patch);
    text.contains("-1879048") || text.contains("-1879047")
}
