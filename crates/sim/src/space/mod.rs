//! Finding things and lines by position, and keeping the blockmap and the sectors' lists up to date as things
//! move.

mod blockmap;
mod cell_things;
mod contacts;
mod grid;
mod near_things;
mod path;
mod sector_lists;

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;
use smelt_units::{Fixed, Point, SubsectorId};

use crate::{ThingId, World};

pub(crate) use blockmap::Blockmap;
pub(crate) use cell_things::{CellEntry, Wanted};
pub(crate) use contacts::Contacts;
pub(crate) use grid::{Cell, CellRange, Grid, LineMarks};
pub(crate) use path::{Hit, Intercept, Path, PathTargets, cells_along, nudge_off_cell_edges};
pub(crate) use sector_lists::SectorLists;

/// A thing is linked into the cell of its centre, so searches extend this much further. They can miss a wider
/// thing.
pub(crate) const MAX_RADIUS: Fixed = Fixed::from_int(32);

/// Where a thing is linked.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Links {
    /// The thing's cell of the blockmap.
    cell: Option<Index>,
    /// The thing's index in its sector's list.
    #[serde(skip)]
    sector_slot: Option<Index>,
}

/// An index that takes four bytes even inside an `Option`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Index(NonZeroU32);

impl Index {
    #[inline]
    fn new(index: usize) -> Option<Self> {
        NonZeroU32::new((index as u32).wrapping_add(1)).map(Self)
    }

    #[inline]
    fn get(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl World {
    /// Moves a thing to a point, and links it there as the newest in its cell and sector.
    #[inline(always)]
    #[doc(alias = "P_SetThingPosition", alias = "P_UnsetThingPosition")]
    pub(crate) fn move_thing(&mut self, id: ThingId, to: Point, subsector: SubsectorId) {
        let sector = self.level.map.subsectors[subsector].sector;
        if sector != self.things[id].sector {
            self.sector_lists.remove(&mut self.things, id);
        }
        self.arrivals = self.arrivals.wrapping_add(1);
        let thing = &mut self.things[id];
        thing.position = to;
        thing.subsector = subsector;
        thing.sector = sector;
        thing.arrival = self.arrivals;
        if thing.is_removed() {
            return;
        }

        let flags = thing.flags;
        if flags.contains(ThingFlags::NO_BLOCKMAP) {
            self.blockmap.update(id, thing);
        } else {
            self.blockmap.relink(id, thing);
        }
        if !flags.contains(ThingFlags::NO_SECTOR) {
            self.sector_lists.insert(id, thing);
            if self.compat.sector_contacts {
                self.find_contacts(id);
            }
        }
    }

    /// Moves a thing but leaves it linked where it was, as the original does in a few places.
    pub(crate) fn move_without_relinking(&mut self, id: ThingId, to: Point) {
        self.things[id].position = to;
        self.blockmap.update(id, &self.things[id]);
    }

    pub(crate) fn resize_thing(&mut self, id: ThingId, radius: Fixed, height: Fixed) {
        let thing = &mut self.things[id];
        thing.radius = radius;
        thing.height = height;
        self.blockmap.update(id, thing);
    }

    /// Sets or clears a thing's flags, and updates the blockmap's copy of them.
    pub(crate) fn set_flags(&mut self, id: ThingId, flags: ThingFlags, given: bool) {
        self.things[id].flags.set(flags, given);
        self.blockmap.update(id, &self.things[id]);
    }

    /// The same for flags that a patch chooses, which may say whether the thing is linked at all.
    pub(crate) fn set_flags_and_links(&mut self, id: ThingId, flags: ThingFlags, given: bool) {
        let before = self.things[id].flags;
        self.set_flags(id, flags, given);
        let changed = before ^ self.things[id].flags;
        if self.compat.flags_relink && changed.intersects(ThingFlags::NO_BLOCKMAP | ThingFlags::NO_SECTOR) {
            let position = self.things[id].position;
            self.blockmap.remove(id, &mut self.things[id]);
            self.sector_lists.remove(&mut self.things, id);
            if self.things[id].has(ThingFlags::NO_SECTOR) {
                self.contacts.remove(id);
            }
            self.move_thing(id, position, self.level.subsector_at(position));
        }
    }

    pub(crate) fn unlink_thing(&mut self, id: ThingId) {
        self.blockmap.remove(id, &mut self.things[id]);
        self.sector_lists.remove(&mut self.things, id);
        self.contacts.remove(id);
    }
}
