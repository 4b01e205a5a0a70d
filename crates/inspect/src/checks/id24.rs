//! Says which parts of ID24 the files use, and what is wrong with their JSON lumps.

use smelt_id24::{RESOURCE_THINGS, RESOURCE_WAD, check_lumps};
use smelt_sim::specials::LineType;

use super::Subject;
use crate::files::Files;
use crate::problem::{Kind, Problem};

pub(super) fn of_files(files: &Files) -> Vec<Problem> {
    // The re-release's IWADs have lumps of their own, which are not the mapper's concern.
    let lumps =
        check_lumps(&files.resources).filter(|(lump, _)| files.iwad.is_none() || lump.id().file() > 0);
    let mut problems: Vec<_> = lumps
        .map(|(lump, kind)| match kind {
            Ok(kind) => Problem::new(Kind::UsesId24, format!("{lump:?} is a lump of type {kind}")),
            Err(error) => Problem::new(Kind::FaultyLump, error.to_string()),
        })
        .collect();
    let named =
        files.map_info.screens().flat_map(|(_, screens)| [screens.exit, screens.enter, screens.finale]);
    let missing = named.flatten().filter(|&name| files.art.is_some() && !files.resources.contains(name));
    problems.extend(
        missing
            .map(|name| Problem::new(Kind::FaultyLump, format!("UMAPINFO names {name}, which no file has"))),
    );
    let in_patches = files.definitions.id24.first_use();
    problems
        .extend(in_patches.map(|feature| Problem::new(Kind::UsesId24, format!("the files use {feature}"))));
    problems
}

pub(super) fn of_map(Subject { map, files, .. }: &Subject) -> impl Iterator<Item = Problem> {
    let note = |message| (Kind::UsesId24, message);
    let lines = map.lines.iter().zip(0..).filter_map(move |(line, number)| {
        let kind = LineType::of(line.special).filter(|kind| kind.is_id24())?;
        Some((note(format!("type {}, {kind}", line.special)), number))
    });
    let has_art = files.resources.archives().iter().any(|wad| wad.name().eq_ignore_ascii_case(RESOURCE_WAD));
    let things = map.things.iter().zip(0..).filter(|(thing, _)| RESOURCE_THINGS.contains(&thing.kind));
    let things = things.map(move |(thing, number)| {
        let whereabouts = if has_art { "" } else { ", which is not loaded" };
        (note(format!("type {} has its art in {RESOURCE_WAD}{whereabouts}", thing.kind)), number)
    });
    Problem::grouped("line", lines).chain(Problem::grouped("thing", things))
}
