//! What Smelt puts up with, but dsda-doom stops at with an error.

use std::collections::{BTreeMap, HashSet};

use smelt_defs::{MapEntry, ThingFlags};
use smelt_id24::RESOURCE_THINGS;
use smelt_sim::specials::Animations;
use smelt_wad::{AnimationEntry, Lump, LumpName, Namespace, Resources, Surface, Textures};

use super::{Placed, Subject};
use crate::faults::{HEIGHT_TRANSFER, TRANSLUCENCY, texture_uses};
use crate::files::{Art, Files};
use crate::problem::{Kind, Problem};
use crate::text::list;

/// MBF21's scrollers of tagged walls.
const TAGGED_SCROLLERS: [u16; 3] = [1024, 1025, 1026];
/// dsda-doom brings these sprites with it.
const OWN_SPRITES: [&str; 4] = ["TNT1", "DOGS", "PLS1", "PLS2"];
const ALL_DIRECTIONS: u8 = u8::MAX;
/// A message names this many of a list.
const NAMED: usize = 3;

fn stop(message: String) -> Problem {
    Problem::new(Kind::StopsDsdaDoom, message)
}

/// A fault and the first few names that have it, unless none has.
fn listed(fault: &str, names: &[impl ToString]) -> Option<String> {
    (!names.is_empty()).then(|| format!("{fault}: {}", list(names, NAMED)))
}

/// What stops it from starting at all, and the COMPLVL lump that it would pass over.
pub(super) fn of_files(files: &Files) -> Vec<Problem> {
    let mut problems: Vec<_> = ignored_complvl(files).into_iter().collect();
    if let Some(art) = &files.art {
        problems.extend(missing_patches(&files.resources, &art.textures).map(stop));
        let animations = Animations::new(&files.resources, &art.textures, &art.flats, &files.definitions);
        let bad_cycles =
            animations.list().iter().filter_map(|cycle| bad_cycle(cycle.entry, &files.resources, art));
        problems.extend(bad_cycles.chain(bad_sprites(files)).chain(bad_pictures(files, art)).map(stop));
    }
    problems
}

/// What stops it when it loads or draws one map.
pub(super) fn of_map(subject: &Subject) -> Vec<Problem> {
    let Subject { map, files, complevel, .. } = *subject;
    let unfinished = map.fault_for_other_ports(&files.resources);
    let mut problems: Vec<_> =
        unfinished.map(|cause| stop(format!("{cause}; run a node builder on it"))).into_iter().collect();

    let untagged = map.lines.iter().zip(0..).filter(|(line, _)| {
        TAGGED_SCROLLERS.contains(&line.special) && line.tag == 0 && !complevel.is_vanilla()
    });
    let mut lines: Vec<_> =
        untagged.map(|(line, number)| (format!("type {} needs a tag", line.special), number)).collect();
    let mut things = Vec::new();
    if let Some(art) = &files.art {
        // An unknown texture on any other line gets only a warning.
        let strict = texture_uses(map, &files.resources).filter_map(|(name, number)| {
            let special = (*map.lines)[number].special;
            let is_fatal =
                [HEIGHT_TRANSFER, TRANSLUCENCY].contains(&special) && art.textures.id(name).is_none();
            is_fatal.then(|| (format!("type {special} has the unknown texture {name}"), number))
        });
        lines.extend(strict);
        things = things_without_sprites(subject, art);
        problems
            .extend(subject.entry().into_iter().flat_map(|entry| unknown_names(entry, files, art)).map(stop));
    }
    for (place, found) in [("line", lines), ("thing", things)] {
        let found = found.into_iter().map(|(message, number)| ((Kind::StopsDsdaDoom, message), number));
        problems.extend(Problem::grouped(place, found));
    }
    problems
}

/// dsda-doom compares the whole lump with each name, so even a line end spoils it.
fn ignored_complvl(files: &Files) -> Option<Problem> {
    let lump =
        files.resources.lump("COMPLVL").filter(|lump| !lump.bytes().iter().all(u8::is_ascii_alphanumeric))?;
    files.needs().declared()?;
    let message = format!(
        "the COMPLVL lump of {} has a line end or other bytes beside its word; remove them",
        lump.archive().name()
    );
    Some(Problem::new(Kind::IgnoredComplvl, message))
}

/// It checks every texture, in use or not.
fn missing_patches(resources: &Resources, textures: &Textures) -> Option<String> {
    let describe = |id| {
        Some(format!("{} lacks {}", textures.name(id), textures.missing_patches(resources, id).first()?))
    };
    let broken: Vec<_> = textures.ids().filter_map(describe).collect();
    listed("textures lack a patch", &broken)
}

/// It counts a cycle's frames from the last flat of each end's name, and needs at least two.
fn bad_cycle(entry: AnimationEntry, resources: &Resources, art: &Art) -> Option<String> {
    let AnimationEntry { surface, first, last, speed } = entry;
    let position = |name: LumpName| match surface {
        Surface::Flat => resources
            .lumps_in(Namespace::Flats)
            .zip(0..)
            .filter(|(lump, _)| lump.name() == name)
            .last()
            .map(|(_, index)| index),
        Surface::Wall => art.textures.id(name).map(|id| id.0),
    };
    let cause = match (position(first)?, position(last)) {
        // For a missing flat it takes a stand-in, which comes after all others.
        (_, None) if surface == Surface::Flat => return None,
        (_, None) => "has no last frame",
        (first, Some(last)) if last <= first => "does not have its last frame after its first",
        _ if speed == 0 => "has a speed of 0",
        _ => return None,
    };
    Some(format!("the animation from {first} to {last} {cause}"))
}

/// Sprite lumps whose names give no frame, and frames that can be seen from only some directions.
fn bad_sprites(files: &Files) -> impl Iterator<Item = String> {
    let in_use: HashSet<_> = files.definitions.sprites.iter().map(|name| name.as_bytes()).collect();
    let (mut misnamed, mut frames) = (Vec::new(), BTreeMap::<LumpName, u8>::new());
    for name in files.resources.lumps_in(Namespace::Sprites).map(Lump::name) {
        let padded = name.padded();
        let (sprite, views) = padded.split_at(4);
        if !in_use.contains(sprite) {
            continue;
        }
        let has_mirrored_view = views[2] != 0;
        for view in views.chunks(2).take(1 + usize::from(has_mirrored_view)) {
            let Some(directions) = directions_of(view[0], view[1]) else {
                misnamed.push(name);
                break;
            };
            *frames.entry(LumpName::from_bytes(&[sprite, &view[..1]].concat())).or_default() |= directions;
        }
    }
    frames.retain(|_, &mut directions| directions != ALL_DIRECTIONS);
    let partial: Vec<_> = frames.into_keys().collect();
    let misnamed = listed("sprite lumps are not named for a frame and a direction", &misnamed);
    misnamed.into_iter().chain(listed("sprite frames lack some of their eight directions", &partial))
}

/// The directions that a sprite lump covers, a bit for each. Directions 9 to G lie between 1 to 8, and stand in for them.
fn directions_of(frame: u8, direction: u8) -> Option<u8> {
    match (frame, char::from(direction).to_digit(17)?) {
        (b'A'..=b']', 0) => Some(ALL_DIRECTIONS),
        (b'A'..=b']', direction) => Some(1 << ((direction - 1) % 8)),
        _ => None,
    }
}

/// The added sprites that are neither in Doom's picture format nor PNG, or that are cut short.
fn bad_pictures(files: &Files, art: &Art) -> Option<String> {
    let is_in_use = |lump: &Lump| {
        files.resources.lump_in(Namespace::Sprites, lump.name()).is_some_and(|last| last.id() == lump.id())
    };
    let added =
        files.resources.lumps_in(Namespace::Sprites).filter(|lump| lump.id().file() > 0).filter(is_in_use);
    let added = added.filter(|lump| art.sprites.contains(&lump.name().padded()[..4]));
    let broken: Vec<_> = added.filter(|lump| !is_picture(&lump.bytes())).map(Lump::name).collect();
    listed("sprites are damaged", &broken)
}

/// Whether every column of a picture starts within it.
fn is_picture(bytes: &[u8]) -> bool {
    let width = bytes.first_chunk().map_or(0, |&width| usize::from(u16::from_le_bytes(width)));
    let pixels = 8 + 4 * width..bytes.len();
    let starts = bytes.get(8..pixels.start).unwrap_or_default().as_chunks().0;
    let is_inside = |&start| pixels.contains(&(u32::from_le_bytes(start) as usize));
    bytes.starts_with(b"\x89PNG") || (!starts.is_empty() && starts.iter().all(is_inside))
}

/// It stops when such a thing comes into view.
fn things_without_sprites(subject: &Subject, art: &Art) -> Vec<(String, usize)> {
    let definitions = &subject.files.definitions;
    let missing_sprite = |thing: &Placed| {
        let info = &definitions.things[thing.kind];
        let sprite = &*definitions.sprites[definitions.states[info.spawn_state].sprite];
        let is_drawn = !info.flags.contains(ThingFlags::NO_SECTOR) && !OWN_SPRITES.contains(&sprite);
        (is_drawn && !art.sprites.contains(sprite.as_bytes())).then(|| {
            (format!("no file has {sprite}, the sprite of {}", subject.name_of(thing.kind)), thing.number)
        })
    };
    // To dsda-doom, ID24's things are of unknown types, which it leaves out.
    let things = subject.things.iter().filter(|thing| !RESOURCE_THINGS.contains(&thing.spot.kind));
    things.filter_map(missing_sprite).collect()
}

/// The sky, pictures and maps that a UMAPINFO entry names and no file has.
fn unknown_names(entry: &MapEntry, files: &Files, art: &Art) -> Vec<String> {
    let sky = entry.sky.filter(|&name| art.textures.id(name).is_none());
    let next_maps =
        [entry.next, entry.next_secret].map(|map| map.map(|map| map.lump(files.edition.mode()).into()));
    let lumps =
        [entry.name_picture, entry.exit_picture, entry.enter_picture].into_iter().chain(next_maps).flatten();
    let unknown = sky.into_iter().chain(lumps.filter(|&name| !files.resources.contains(name)));
    unknown.map(|name| format!("UMAPINFO names {name}, which no file has")).collect()
}
