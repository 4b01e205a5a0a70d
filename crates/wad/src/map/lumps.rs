//! The lumps that follow a map's marker.
//!
//! Doom takes them by position and never reads their names, so some old tools misname them. Editors name them
//! well, but leave out the ones that a node builder would add. Both kinds of map load.

use std::borrow::Cow;
use std::fmt::Display;

use super::Blockmap;
use super::read_parts::{LINE_SIZE, SECTOR_SIZE, SIDE_SIZE, THING_SIZE, VERTEX_SIZE};
use crate::{Lump, LumpName, Resources, WadError};

/// One of a map's lumps.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Things,
    Lines,
    Sides,
    Vertices,
    Segs,
    Subsectors,
    Nodes,
    Sectors,
    Reject,
    Blockmap,
}

/// In the order of [`Part`], which is their order in a WAD.
pub(super) const NAMES: [&str; 10] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT",
    "BLOCKMAP",
];

/// The parts that the mapper draws, with the size of a record of each.
const DRAWN_PARTS: [(Part, usize); 5] = [
    (Part::Things, THING_SIZE),
    (Part::Lines, LINE_SIZE),
    (Part::Sides, SIDE_SIZE),
    (Part::Vertices, VERTEX_SIZE),
    (Part::Sectors, SECTOR_SIZE),
];

/// The same for the BSP tree in Doom's format.
const TREE_PARTS: [(Part, usize); 3] = [(Part::Segs, 12), (Part::Subsectors, 4), (Part::Nodes, 28)];

type Parts<'a> = [Option<Lump<'a>>; NAMES.len()];

pub(super) struct MapLumps<'a> {
    marker: Lump<'a>,
    parts: Parts<'a>,
}

impl<'a> MapLumps<'a> {
    pub(super) fn find(resources: &'a Resources, name: LumpName) -> Result<Self, WadError> {
        let marker = resources.require(name)?;
        let named = by_name(marker);
        let parts = by_position(marker, &named).unwrap_or(named);
        let format = match marker.following().nth(parts.iter().flatten().count()) {
            Some(next) if next.name() == "TEXTMAP" => "UDMF",
            Some(next) if next.name() == "BEHAVIOR" => "Hexen-format",
            _ => return Ok(Self { marker, parts }),
        };
        let needs = resources.unsupported_features_of(marker.archive()).map(|needs| format!(". {needs}"));
        Err(marker.error(format_args!("{format} maps are not supported{}", needs.unwrap_or_default())))
    }

    pub(super) fn name(&self) -> LumpName {
        self.marker.name()
    }

    /// Empty if the lump is absent.
    pub(super) fn bytes(&self, part: Part) -> Cow<'a, [u8]> {
        self.parts[part as usize].map(Lump::bytes).unwrap_or_default()
    }

    pub(super) fn error(&self, part: Part, cause: impl Display) -> WadError {
        self.marker.archive().error(NAMES[part as usize].into(), format_args!("in {}, {cause}", self.name()))
    }

    pub(super) fn warn(&self, part: Part, cause: impl Display) {
        log::warn!("{}", self.error(part, cause));
    }

    pub(super) fn warn_of_wrong_names(&self) {
        let wrong_name = |(lump, name): (&Option<Lump>, &str)| {
            lump.filter(|lump| lump.name() != name).map(|lump| format!("{name} is named {:?}", lump.name()))
        };
        let wrong: Vec<_> = self.parts.iter().zip(NAMES).filter_map(wrong_name).collect();
        if !wrong.is_empty() {
            let cause = format!("{}; the map's lumps are read by position", wrong.join(", "));
            log::warn!("{}", self.marker.error(cause));
        }
    }
}

impl Lump<'_> {
    /// Whether this is a map's marker.
    pub(crate) fn starts_map(self) -> bool {
        let Some(next) = self.following().next() else { return false };
        if next.name() == "THINGS" || next.name() == "TEXTMAP" {
            return part_named(self.name()).is_none();
        }
        let is_map_name = matches!(
            self.name().as_bytes(),
            [b'M', b'A', b'P', b'0'..=b'9', ..] | [b'E', b'0'..=b'9', b'M', b'0'..=b'9', ..]
        );
        is_map_name && by_position(self, &by_name(self)).is_some()
    }
}

fn part_named(name: LumpName) -> Option<usize> {
    NAMES.iter().position(|known| name == *known)
}

/// The lumps up to the first that is not named as a part, or repeats one.
fn by_name(marker: Lump<'_>) -> Parts<'_> {
    let mut parts = Parts::default();
    for lump in marker.following() {
        match part_named(lump.name()) {
            Some(part) if parts[part].is_none() => parts[part] = Some(lump),
            _ => break,
        }
    }
    parts
}

/// The lumps in Doom's order, unless the names or the sizes say that this map is not in that order.
fn by_position<'a>(marker: Lump<'a>, named: &Parts<'a>) -> Option<Parts<'a>> {
    let mut following = marker.following();
    let placed: Parts = std::array::from_fn(|_| following.next());
    let is_plausible = |&(part, record_size): &(Part, usize)| {
        placed[part as usize].is_some_and(|lump| {
            lump.name() == NAMES[part as usize] || (!lump.is_empty() && lump.len() % record_size == 0)
        })
    };
    let agrees = |&(part, _): &(Part, usize)| {
        placed[part as usize].map(Lump::id) == named[part as usize].map(Lump::id)
    };
    let position_wins = |group: &[(Part, usize)]| {
        group.iter().any(|&(part, _)| named[part as usize].is_none())
            || (has_whole_records(&placed, group) && !has_whole_records(named, group))
    };
    if !DRAWN_PARTS.iter().all(is_plausible)
        || !(DRAWN_PARTS.iter().all(agrees) || position_wins(&DRAWN_PARTS))
    {
        return None;
    }
    let mut parts = placed;
    if !position_wins(&TREE_PARTS) {
        TREE_PARTS.iter().for_each(|&(part, _)| parts[part as usize] = named[part as usize]);
    }

    // A map may end before either of its last two parts, so a lump there has to look like one.
    let [sectors, reject, blockmap] = [Part::Sectors, Part::Reject, Part::Blockmap].map(|part| part as usize);
    if !placed[blockmap].is_some_and(|lump| lump.name() == "BLOCKMAP" || Blockmap::is_likely(&lump.bytes())) {
        let reject_len = (placed[sectors]?.len() / SECTOR_SIZE).saturating_pow(2).div_ceil(8);
        parts[reject] = named[reject].or(placed[reject].filter(|lump| lump.len() == reject_len));
        parts[blockmap] = named[blockmap];
    }
    Some(parts)
}

fn has_whole_records(parts: &Parts, group: &[(Part, usize)]) -> bool {
    group.iter().all(|&(part, size)| parts[part as usize].is_some_and(|lump| lump.len() % size == 0))
}
