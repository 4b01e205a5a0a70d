//! Tells whether a map leans on Smelt's leniency.

use super::lumps::NAMES;
use super::{Map, MapLumps, read_tree};
use crate::Resources;

/// Other ports find a map's lumps by position, and insist on this many: up to SECTORS.
const REQUIRED_LUMPS: usize = 8;

impl Map {
    /// Why a port that builds no nodes would refuse this map, which was loaded from `resources`.
    pub fn fault_for_other_ports(&self, resources: &Resources) -> Option<String> {
        match read_tree::read(self, &MapLumps::find(resources, self.name).ok()?) {
            Ok(Some(_)) => {}
            Ok(None) => return Some("it has no nodes".to_owned()),
            Err(damage) => return Some(format!("its nodes are damaged: {damage}")),
        }
        let found: Vec<_> =
            resources.lump(self.name)?.following().take(REQUIRED_LUMPS).map(|lump| lump.name()).collect();
        // A lump in its place may have any name.
        let is_misplaced = |&(place, &name): &(usize, &&str)| {
            found.get(place).is_none_or(|&lump| lump != name && found.iter().any(|&lump| lump == name))
        };
        let (_, name) = NAMES[..REQUIRED_LUMPS].iter().enumerate().find(is_misplaced)?;
        Some(format!("its {name} lump is not in the usual place"))
    }
}
