//! The things whose centres are in each sector, which is how the renderer finds them.

use smelt_defs::ThingFlags;
use smelt_units::{IdVec, SectorId};

use super::Index;
use crate::{Thing, ThingId, Things, World};

/// Unordered, so that a thing that moves within its sector costs nothing here.
#[derive(Clone, Default)]
pub(crate) struct Residents(IdVec<SectorId, Vec<ThingId>>);

impl Residents {
    pub(crate) fn of(things: &mut Things, sector_count: usize) -> Self {
        let mut residents = Self(IdVec::filled(sector_count, Vec::new()));
        for id in things.slots().ids() {
            let thing = &mut things[id];
            if !thing.is_removed() && !thing.has(ThingFlags::NO_SECTOR) {
                residents.insert(id, thing);
            }
        }
        residents
    }

    #[inline]
    pub(super) fn insert(&mut self, id: ThingId, thing: &mut Thing) {
        if thing.filing.residence.is_none() {
            let residents = &mut self.0[thing.sector];
            thing.filing.residence = Index::new(residents.len());
            residents.push(id);
        }
    }

    pub(super) fn remove(&mut self, things: &mut Things, id: ThingId) {
        let Some(at) = things[id].filing.residence.take() else { return };
        let residents = &mut self.0[things[id].sector];
        residents.swap_remove(at.get());
        if let Some(&moved) = residents.get(at.get()) {
            things[moved].filing.residence = Some(at);
        }
    }
}

impl World {
    /// The visible things whose centres are in a sector, in no order. See [`Thing::arrival`].
    #[inline]
    pub fn things_in(&self, sector: SectorId) -> impl ExactSizeIterator<Item = &Thing> {
        self.residents.0[sector].iter().map(|&id| &self.things[id])
    }
}
