//! Warnings about the textures, flats and types that a map uses and the game lacks. Each kind gets one line.

use std::{collections::BTreeSet, fmt::Display};

use smelt_id24::{RESOURCE_THINGS, RESOURCE_WAD};
use smelt_wad::{Map, Namespace};

use super::Assets;
use crate::{
    Compat,
    specials::{LineType, SectorKind, names_colormap, names_tranmap},
};

/// The most names or numbers that one warning lists.
const LISTED: usize = 8;

pub(super) fn warn_of_unknowns(map: &Map, assets: &Assets, compat: &Compat) {
    let names_lumps = |special| LineType::of(special).is_some_and(LineType::names_lumps);
    let with_lumps: BTreeSet<_> =
        map.lines.iter().filter(|line| names_lumps(line.special)).map(|line| line.front).collect();
    let sides = map.sides.entries().filter(|(id, _)| !with_lumps.contains(id));
    let walls = sides.flat_map(|(_, side)| [side.upper, side.middle, side.lower]);
    let unknown_walls = (walls.filter(|&name| assets.wall_picture(name, compat).is_none()))
        .filter(|&name| !names_colormap(&assets.resources, name) && !names_tranmap(&assets.resources, name));
    warn(map, "unknown textures are left out", unknown_walls);

    let flats = map.sectors.iter().flat_map(|sector| [sector.floor_flat, sector.ceiling_flat]);
    warn(
        map,
        "unknown flats get a stand-in",
        flats.filter(|&name| assets.plane_picture(name, compat).is_none()),
    );

    let line_types = map.lines.iter().map(|line| line.special).filter(|&number| number != 0);
    let needs_boom =
        |number: &u16| LineType::of(*number).is_some_and(|kind| kind.needs_boom() && !kind.is_id24());
    if !compat.specials.boom_lines {
        warn(map, "Boom's line types do nothing under Doom's rules", line_types.clone().filter(needs_boom));
    }
    let is_too_new = |number: &u16| LineType::of(*number).is_some_and(|kind| kind.is_too_new_for(compat));
    warn(map, "ID24's line types do nothing under these rules", line_types.clone().filter(is_too_new));
    warn(map, "unknown line types do nothing", line_types.filter(|&number| LineType::of(number).is_none()));

    let has_art = |number: &i16| {
        let definitions = &assets.definitions;
        let Some(kind) = definitions.thing_placed_by((*number).into()) else { return true };
        let sprite = &definitions.sprites[definitions.states[definitions.things[kind].spawn_state].sprite];
        let mut lumps = assets.resources.lumps_in(Namespace::Sprites);
        *sprite == "TNT1" || lumps.any(|lump| lump.name().as_bytes().starts_with(sprite.as_bytes()))
    };
    let types = map
        .things
        .iter()
        .map(|thing| thing.kind)
        .filter(|kind| compat.id24 && RESOURCE_THINGS.contains(kind));
    let unseen = types.collect::<BTreeSet<_>>().into_iter().filter(|kind| !has_art(kind));
    warn(map, &format!("things of these types cannot be seen without {RESOURCE_WAD}"), unseen);

    let sector_types = map.sectors.iter().map(|sector| sector.special);
    let is_unknown = |number: &i16| SectorKind::new(*number).complevel().is_none();
    warn(map, "the unknown parts of sector types do nothing", sector_types.filter(is_unknown));
}

fn warn<T: Ord + Display>(map: &Map, consequence: &str, unknowns: impl Iterator<Item = T>) {
    let unknowns: BTreeSet<_> = unknowns.collect();
    let listed: Vec<_> = unknowns.iter().take(LISTED).map(T::to_string).collect();
    match unknowns.len() - listed.len() {
        _ if listed.is_empty() => {}
        0 => log::warn!("{}: {consequence}: {}", map.name, listed.join(", ")),
        more => log::warn!("{}: {consequence}: {} and {more} more", map.name, listed.join(", ")),
    }
}
