//! The directory of floor and ceiling pictures.

use std::collections::HashMap;

use smelt_units::{FlatId, IdVec};

use crate::{LumpId, LumpName, Namespace, Resources};

/// Every flat in load order, replaced ones included, and then a stand-in for missing ones.
#[derive(Clone, Debug)]
pub struct Flats {
    entries: IdVec<FlatId, (LumpName, LumpId)>,
    by_name: HashMap<LumpName, FlatId>,
}

impl Flats {
    /// A flat is this many pixels wide and high.
    pub const SIDE: usize = 64;

    /// Lists the flats of all files.
    #[doc(alias = "R_InitFlats")]
    pub fn load(resources: &Resources) -> Self {
        let mut lumps = resources.lumps_in(Namespace::Flats);
        let entries: IdVec<_, _> =
            lumps.by_ref().take(crate::limits::TEXTURES).map(|lump| (lump.name(), lump.id())).collect();
        if let Some(lump) = lumps.next() {
            log::warn!("{}", lump.error("there are too many flats; this and later ones are ignored"));
        }
        let by_name = entries.entries().map(|(id, &(name, _))| (name, id)).collect();
        Self { entries, by_name }
    }

    /// The last flat of this name.
    pub fn id(&self, name: impl Into<LumpName>) -> Option<FlatId> {
        self.by_name.get(&name.into()).copied()
    }

    /// The one stand-in for all flats that no file has.
    pub fn missing(&self) -> FlatId {
        FlatId(self.entries.len() as u32)
    }

    /// Every id, the stand-in's included.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = FlatId> + ExactSizeIterator + Clone + use<> {
        (0..self.count() as u32).map(FlatId)
    }

    /// How many ids there are.
    pub fn count(&self) -> usize {
        self.entries.len() + 1
    }

    /// A flat's name. The stand-in has the one that other ports give theirs.
    pub fn name(&self, id: FlatId) -> LumpName {
        self.entries.get(id).map_or(LumpName::new("-N0_TEX-"), |&(name, _)| name)
    }

    /// A flat's lump. The stand-in has none.
    pub fn source(&self, id: FlatId) -> Option<LumpId> {
        self.entries.get(id).map(|&(_, lump)| lump)
    }
}
