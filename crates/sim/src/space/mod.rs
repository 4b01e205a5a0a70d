//! Finding things and lines by where they are, and keeping those indices true as things move.

mod blockmap;
mod contacts;
mod grid;
mod path;
mod residents;

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;
use smelt_units::{Fixed, Point, SubsectorId};

use crate::{ThingId, World};

pub(crate) use blockmap::{Blockmap, TANGIBLE};
pub(crate) use contacts::Contacts;
pub(crate) use grid::{Cell, CellRange, Grid, LineMarks};
pub(crate) use path::{Hit, Intercept, Path, Seek, cells_along, nudge};
pub(crate) use residents::Residents;

/// Things are filed by their centres, so searches reach this much further. Wider things can be missed.
pub(crate) const MAX_RADIUS: Fixed = Fixed::from_int(32);

/// Where the indices hold a thing.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Filing {
    /// Its cell of the blockmap.
    cell: Option<Index>,
    /// Its place among its sector's residents.
    #[serde(skip)]
    residence: Option<Index>,
}

/// A place in a list, which takes four bytes even when it is optional.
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
    /// Puts a thing at a point, and files it there as the latest arrival.
    #[doc(alias = "P_SetThingPosition", alias = "P_UnsetThingPosition")]
    pub(crate) fn move_thing(&mut self, id: ThingId, to: Point, subsector: SubsectorId) {
        let sector = self.level.map.subsectors[subsector].sector;
        if sector != self.things[id].sector {
            self.residents.remove(&mut self.things, id);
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
            self.blockmap.refile(id, thing);
        }
        if !flags.contains(ThingFlags::NO_SECTOR) {
            self.residents.insert(id, thing);
            if self.compat.sector_contacts {
                self.find_contacts(id);
            }
        }
    }

    /// Moves a thing but leaves it filed where it was, as the original does in a few places.
    pub(crate) fn shift_thing(&mut self, id: ThingId, to: Point) {
        self.things[id].position = to;
        self.blockmap.update(id, &self.things[id]);
    }

    pub(crate) fn resize_thing(&mut self, id: ThingId, radius: Fixed, height: Fixed) {
        let thing = &mut self.things[id];
        thing.radius = radius;
        thing.height = height;
        self.blockmap.update(id, thing);
    }

    /// Gives or takes flags, and tells the blockmap.
    pub(crate) fn set_flags(&mut self, id: ThingId, flags: ThingFlags, given: bool) {
        self.things[id].flags.set(flags, given);
        self.blockmap.update(id, &self.things[id]);
    }

    pub(crate) fn unfile_thing(&mut self, id: ThingId) {
        self.blockmap.remove(id, &mut self.things[id]);
        self.residents.remove(&mut self.things, id);
        self.contacts.remove(id);
    }
}
