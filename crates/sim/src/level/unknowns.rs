//! Warnings about the textures, flats and types that a map uses and the game lacks. Each kind gets one line.

use std::{collections::BTreeSet, fmt::Display};

use smelt_wad::Map;

use super::Assets;
use crate::{
    Compat,
    specials::{LineType, SectorKind, names_colormap, names_tranmap},
};

/// The most names or numbers that one warning lists.
const LISTED: usize = 8;

pub(super) fn warn_of_unknowns(map: &Map, assets: &Assets, compat: &Compat) {
    let walls = map.sides.iter().flat_map(|side| [side.upper, side.middle, side.lower]);
    let unknown_walls = (walls.filter(|&name| assets.textures.id(name).is_none()))
        .filter(|&name| !names_colormap(&assets.resources, name) && !names_tranmap(&assets.resources, name));
    warn(map, "unknown textures are left out", unknown_walls);

    let flats = map.sectors.iter().flat_map(|sector| [sector.floor_flat, sector.ceiling_flat]);
    warn(map, "unknown flats get a stand-in", flats.filter(|&name| assets.flats.id(name).is_none()));

    let line_types = map.lines.iter().map(|line| line.special).filter(|&number| number != 0);
    let needs_boom = |number: &u16| LineType::of(*number).is_some_and(LineType::needs_boom);
    if !compat.specials.boom_lines {
        warn(map, "Boom's line types do nothing under Doom's rules", line_types.clone().filter(needs_boom));
    }
    warn(map, "unknown line types do nothing", line_types.filter(|&number| LineType::of(number).is_none()));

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
