//! The storage of things, and the garbage collection that lets their slots be reused.

use std::{cmp::Reverse, num::NonZeroU32, ops, slice};

use prefetch_index::prefetch_index;
use serde::{Deserialize, Serialize};
use smelt_units::{Id, IdVec};

use super::{Idleness, Status, Thing};

/// The limit on things, because a patch can make them multiply without end. It is nine times the most crowded
/// known map.
pub(crate) const MAX_THINGS: usize = 1_000_000;

/// A thing's slot. It stays valid after the thing's removal for as long as the world holds it anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ThingId(NonZeroU32);

impl ThingId {
    /// A removed thing with no size, at the origin. It is used where the original follows a null pointer.
    pub(crate) const NOBODY: Self = Self(NonZeroU32::MIN);
}

impl Default for ThingId {
    fn default() -> Self {
        Self::NOBODY
    }
}

impl Id for ThingId {
    #[inline]
    fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// All of a world's things, by id.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Things {
    pub(super) slots: IdVec<ThingId, Thing>,
    /// The things that have been removed, but may still be referred to.
    pub(super) removed: Vec<ThingId>,
    pub(super) free: Vec<ThingId>,
    /// How many removed things were still referred to at the last sweep.
    pub(super) still_referenced: usize,
}

impl Things {
    pub(crate) fn with_capacity(count: usize) -> Self {
        let mut slots = Vec::with_capacity(count + 1);
        slots.push(Thing { status: Status::REMOVED, ..Thing::default() });
        Self { slots: slots.into(), removed: Vec::new(), free: Vec::new(), still_referenced: 0 }
    }

    /// The thing in a slot, if there is such a slot.
    pub fn get(&self, id: ThingId) -> Option<&Thing> {
        self.slots.get(id)
    }

    /// How many things are on the map.
    pub fn count(&self) -> usize {
        self.slots.len().saturating_sub(1 + self.removed.len() + self.free.len())
    }

    pub(crate) fn slots(&self) -> &IdVec<ThingId, Thing> {
        &self.slots
    }

    /// Whether each slot in `removed` and `free` is listed once, and holds a removed thing.
    pub(crate) fn free_lists_are_valid(&self) -> bool {
        let mut listed = IdVec::filled(self.slots.len(), false);
        self.removed.iter().chain(&self.free).all(|&id| {
            self.get(id).is_some_and(Thing::is_removed) && !std::mem::replace(&mut listed[id], true)
        })
    }

    /// A thing to write to, which keeps its [`Idleness`].
    #[inline]
    pub(crate) fn undisturbed(&mut self, id: ThingId) -> &mut Thing {
        &mut self.slots[id]
    }

    pub(crate) fn insert(&mut self, thing: Thing) -> ThingId {
        let Some(id) = self.free.pop() else { return self.slots.push(thing) };
        self.slots[id] = thing;
        if let Some(&next) = self.free.last() {
            self.slots[next].prefetch();
        }
        id
    }

    pub(crate) fn mark_removed(&mut self, id: ThingId) {
        self[id].status.insert(Status::REMOVED);
        self.removed.push(id);
    }

    /// Whether enough things have been removed to be worth a sweep, which has to read every thing.
    pub(crate) fn needs_sweep(&self) -> bool {
        self.removed.len() > self.still_referenced.saturating_add(32 + self.slots.len() / 3)
    }

    /// Frees the slots of the removed things that cannot be reached from `roots` or from a thing on the map.
    pub(crate) fn sweep(&mut self, roots: impl Iterator<Item = ThingId>) {
        let mut kept = IdVec::filled(self.slots.len(), false);
        roots.for_each(|id| kept[id] = true);
        for thing in self.slots.iter().filter(|thing| !thing.is_removed()) {
            thing.references().for_each(|id| kept[id] = true);
        }
        let mut pending: Vec<_> =
            self.removed.iter().filter(|&&id| kept[id]).flat_map(|&id| self[id].references()).collect();
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut kept[id], true) {
                pending.extend(self[id].references());
            }
        }
        self.free.extend(self.removed.extract_if(.., |id| !kept[*id]));
        // Slots are reused in ascending order. New things think in the order that they spawn, so they then
        // read memory in order too.
        self.free.sort_unstable_by_key(|id| Reverse(id.0));
        self.still_referenced = self.removed.len();
    }
}

impl Thing {
    /// Starts to fetch each of the thing's three cache lines.
    #[inline]
    fn prefetch(&self) {
        for field in [&self.z, &self.radius, &self.friction] {
            prefetch_index(slice::from_ref(field), 0);
        }
    }

    pub(crate) fn references(&self) -> impl Iterator<Item = ThingId> + use<> {
        [self.target, self.tracer, self.last_enemy].into_iter().flatten()
    }
}

impl ops::Index<ThingId> for Things {
    type Output = Thing;

    #[inline]
    fn index(&self, id: ThingId) -> &Thing {
        &self.slots[id]
    }
}

impl ops::IndexMut<ThingId> for Things {
    #[inline]
    fn index_mut(&mut self, id: ThingId) -> &mut Thing {
        let thing = &mut self.slots[id];
        thing.idleness = Idleness::Unknown;
        thing
    }
}
