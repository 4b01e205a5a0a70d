//! The lumps that follow a map's marker.

use std::borrow::Cow;
use std::fmt::Display;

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

/// In the order of [`Part`].
const NAMES: [&str; 10] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT",
    "BLOCKMAP",
];

pub(super) struct MapLumps<'a> {
    marker: Lump<'a>,
    parts: [Option<Lump<'a>>; NAMES.len()],
}

impl<'a> MapLumps<'a> {
    /// Goes by names, not positions, because editors leave out the lumps that a node builder would add.
    pub(super) fn find(resources: &'a Resources, name: LumpName) -> Result<Self, WadError> {
        let marker = resources.require(name)?;
        let unsupported = |format| marker.error(format_args!("{format} maps are not supported"));
        let mut parts = [None; NAMES.len()];
        for lump in marker.following() {
            match NAMES.iter().position(|name| lump.name() == *name) {
                Some(part) if parts[part].is_none() => parts[part] = Some(lump),
                _ if lump.name() == "TEXTMAP" => return Err(unsupported("UDMF")),
                _ if lump.name() == "BEHAVIOR" => return Err(unsupported("Hexen-format")),
                _ => break,
            }
        }
        Ok(Self { marker, parts })
    }

    pub(super) fn name(&self) -> LumpName {
        self.marker.name()
    }

    /// Empty if the lump is absent.
    pub(super) fn bytes(&self, part: Part) -> Cow<'a, [u8]> {
        self.parts[part as usize].map(Lump::bytes).unwrap_or_default()
    }

    pub(super) fn error(&self, part: Part, cause: impl Display) -> WadError {
        let cause = format_args!("in {}, {cause}", self.name());
        WadError::in_lump(self.marker.archive().name(), NAMES[part as usize].into(), cause)
    }

    pub(super) fn warn(&self, part: Part, cause: impl Display) {
        log::warn!("{}", self.error(part, cause));
    }
}
