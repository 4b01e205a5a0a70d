//! Looks for what would spoil a release: a map that a port refuses, or one that does not play as it was meant to.

mod dsda_doom;
mod exits;
mod id24;
mod placement;
mod tags;

use std::collections::HashMap;

use smelt_defs::{MapEntry, MapId, ThingType};
use smelt_sim::{Complevel, Fault, PlayerId, Ray};
use smelt_units::Point;
use smelt_wad::{Child, Map, MapThing, Subsector};

use crate::files::Files;
use crate::problem::{Kind, Problem};

/// The editor numbers of the four players' starts.
const PLAYER_STARTS: [i16; 4] = [1, 2, 3, 4];

/// The problems that belong to no one map.
pub(crate) fn of_files(files: &Files) -> Vec<Problem> {
    let scripts = files.resources.unsupported_features().into_iter();
    scripts
        .map(|sentence| Problem::new(Kind::NeedsScripts, sentence))
        .chain(dsda_doom::of_files(files))
        .chain(id24::of_files(files))
        .collect()
}

/// The problems of a map that has loaded.
pub(crate) fn of_map(map: &Map, files: &Files, complevel: Complevel) -> Vec<Problem> {
    let subject = Subject::new(map, files, complevel);
    let mut problems: Vec<_> = missing_starts(map).into_iter().collect();
    problems.extend(dsda_doom::of_map(&subject));
    problems.extend(id24::of_map(&subject));
    problems.extend(exits::check(&subject));
    problems.extend(placement::check(&subject));
    problems.extend(tags::check(&subject));
    problems.into_iter().map(|problem| problem.in_map(map.name)).collect()
}

fn missing_starts(map: &Map) -> Option<Problem> {
    let lacks = |&(start, _): &(i16, PlayerId)| map.things.iter().all(|thing| thing.kind != start);
    let (start, player) = PLAYER_STARTS.into_iter().zip(PlayerId::ALL).find(lacks)?;
    let kind = if start == PLAYER_STARTS[0] { Kind::Unplayable } else { Kind::NoCoopStart };
    Some(Problem::new(kind, Fault::NoPlayerStart(player).to_string()))
}

/// The map being checked, and what several checks need to know of it.
struct Subject<'a> {
    map: &'a Map,
    files: &'a Files,
    complevel: Complevel,
    id: Option<MapId>,
    /// The things whose types are defined, but for starts.
    things: Vec<Placed<'a>>,
}

/// A thing in the map.
#[derive(Clone, Copy)]
struct Placed<'a> {
    number: usize,
    spot: &'a MapThing,
    kind: ThingType,
}

impl<'a> Subject<'a> {
    fn new(map: &'a Map, files: &'a Files, complevel: Complevel) -> Self {
        let mut kinds = HashMap::new();
        let placed = |(number, spot): (usize, &'a MapThing)| {
            let kind =
                kinds.entry(spot.kind).or_insert_with(|| files.definitions.thing_placed_by(spot.kind.into()));
            Some(Placed {
                number,
                spot,
                kind: kind.filter(|_| !(-1..=PLAYER_STARTS[3]).contains(&spot.kind))?,
            })
        };
        let things = map.things.iter().enumerate().filter_map(placed).collect();
        Self { map, files, complevel, id: MapId::parse(&map.name.to_string()), things }
    }

    /// What UMAPINFO says of the map.
    fn entry(&self) -> Option<&'a MapEntry> {
        self.files.map_info.map(self.id?)
    }

    fn name_of(&self, kind: ThingType) -> String {
        match &self.files.definitions.things[kind] {
            thing if thing.name.is_empty() => format!("type {}", thing.editor_number),
            thing => thing.name.replace('_', " "),
        }
    }

    fn subsector_at(&self, point: Point) -> &'a Subsector {
        let mut child = self.map.root();
        loop {
            match child {
                Child::Subsector(id) => return &self.map.subsectors[id],
                Child::Node(id) => {
                    let node = &self.map.nodes[id];
                    let partition = Ray::between(node.origin, node.origin + node.direction);
                    child = node.children[partition.side_of_partition(point) as usize];
                }
            }
        }
    }
}
