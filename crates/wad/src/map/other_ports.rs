//! Tells whether a map leans on Smelt's leniency.

use super::lumps::NAMES;
use super::{Map, MapLumps, MapOptions, read_tree};
use crate::Resources;

impl Map {
    /// Why a port that builds no nodes would refuse this map, which was loaded from `resources`.
    pub fn fault_for_other_ports(&self, resources: &Resources) -> Option<String> {
        match read_tree::read(self, &MapLumps::find(resources, self.name).ok()?, MapOptions::default()) {
            Ok(Some(_)) => {}
            Ok(None) => return Some("it has no nodes".to_owned()),
            Err(damage) => return Some(format!("its nodes are damaged: {damage}")),
        }
        let found: Vec<_> =
            resources.lump(self.name)?.following().take(NAMES.len()).map(|lump| lump.name()).collect();
        // Other ports find the lumps by position, so one in its place may have any name.
        let is_misplaced = |&(place, &name): &(usize, &&str)| {
            found.get(place).is_none_or(|&lump| lump != name && found.iter().any(|&lump| lump == name))
        };
        let (_, name) = NAMES.iter().enumerate().find(is_misplaced)?;
        Some(format!("its {name} lump is missing or out of place"))
    }
}
