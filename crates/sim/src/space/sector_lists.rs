//! The things whose centres are in each sector, which is how the renderer finds them.

use smelt_defs::ThingFlags;
use smelt_units::{IdVec, SectorId};

use super::Index;
use crate::{Thing, ThingId, Things, World};

/// Each sector's list of things. The lists are unordered, so that a thing that moves within its sector needs
/// no relinking.
#[derive(Clone, Default)]
pub(crate) struct SectorLists(IdVec<SectorId, Vec<ThingId>>);

impl SectorLists {
    pub(crate) fn of(things: &mut Things, sector_count: usize) -> Self {
        let mut sector_lists = Self(IdVec::filled(sector_count, Vec::new()));
        for id in things.slots().ids() {
            let thing = &mut things[id];
            if !thing.is_removed() && !thing.has(ThingFlags::NO_SECTOR) {
                sector_lists.insert(id, thing);
            }
        }
        sector_lists
    }

    #[inline]
    pub(super) fn insert(&mut self, id: ThingId, thing: &mut Thing) {
        if thing.links.sector_slot.is_none() {
            let sector_lists = &mut self.0[thing.sector];
            thing.links.sector_slot = Index::new(sector_lists.len());
            sector_lists.push(id);
        }
    }

    pub(super) fn remove(&mut self, things: &mut Things, id: ThingId) {
        let Some(at) = things[id].links.sector_slot.take() else { return };
        let sector_lists = &mut self.0[things[id].sector];
        sector_lists.swap_remove(at.get());
        if let Some(&moved) = sector_lists.get(at.get()) {
            things[moved].links.sector_slot = Some(at);
        }
    }
}

impl World {
    /// The visible things whose centres are in a sector, in no order. See [`Thing::arrival`].
    #[inline]
    pub fn things_in(&self, sector: SectorId) -> impl ExactSizeIterator<Item = &Thing> {
        self.sector_lists.0[sector].iter().map(|&id| &self.things[id])
    }
}
