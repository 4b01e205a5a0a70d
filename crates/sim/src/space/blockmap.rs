//! The things in each cell of the grid.
//!
//! The original keeps linked lists, newest first. These are arrays, newest last, that also hold each
//! thing's place, size and substance, so a search passes over a crowd without reading any thing in it.

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;
use smelt_units::{BoundingBox, Fixed, Point};

use super::{Cell, Grid, Index};
use crate::{Thing, ThingId, Things, World};

/// A thing with none of these is nothing to whatever runs into it.
pub(crate) const TANGIBLE: ThingFlags =
    ThingFlags::SOLID.union(ThingFlags::SPECIAL).union(ThingFlags::SHOOTABLE).union(ThingFlags::TOUCHY);
/// The flags that a cell keeps a copy of. They change only through [`World::set_flags`].
const COPIED: ThingFlags = TANGIBLE.union(ThingFlags::NO_CLIP);

/// A thing as its cell knows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Occupant {
    pub(crate) position: Point,
    pub(crate) radius: Fixed,
    pub(crate) id: ThingId,
    flags: ThingFlags,
}

impl Occupant {
    #[inline]
    fn of(id: ThingId, thing: &Thing) -> Self {
        Self { position: thing.position, radius: thing.radius, id, flags: thing.flags & COPIED }
    }

    /// Whether it has any of those flags.
    #[inline]
    pub(crate) fn has(&self, flags: ThingFlags) -> bool {
        self.flags.intersects(flags)
    }

    pub(crate) fn is_current(&self, thing: &Thing) -> bool {
        *self == Self::of(self.id, thing)
    }

    /// Whether it overlaps a square or only just misses. It takes half the work of [`Self::overlaps`].
    #[inline]
    pub(crate) fn is_near(&self, centre: Point, radius: Fixed) -> bool {
        let reach = self.radius + radius;
        let inset = (self.position - centre).map(|gap| gap + reach);
        (inset.x.0 as u32).max(inset.y.0 as u32) <= (reach + reach).0 as u32
    }

    /// Whether it overlaps a square.
    #[inline]
    pub(crate) fn overlaps(&self, centre: Point, radius: Fixed) -> bool {
        let gap = self.position - centre;
        gap.x.abs().max(gap.y.abs()) < self.radius + radius
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Blockmap {
    pub(crate) grid: Grid,
    cells: Vec<Vec<Occupant>>,
    #[serde(skip)]
    revision: u64,
}

impl Blockmap {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { grid, cells: vec![Vec::new(); grid.count], revision: 0 }
    }

    /// Each thing with the number of its cell. A cell's things come oldest first.
    pub(crate) fn list(&self) -> Vec<(usize, ThingId)> {
        let cells = self.cells.iter().enumerate();
        cells
            .flat_map(|(cell, occupants)| occupants.iter().map(move |occupant| (cell, occupant.id)))
            .collect()
    }

    /// The blockmap that gave a [`Self::list`].
    pub(crate) fn from_list(grid: Grid, list: &[(usize, ThingId)], things: &mut Things) -> Self {
        let mut blockmap = Self::new(grid);
        for &(cell, id) in list {
            things[id].filing.cell = Index::new(cell);
            blockmap.cells[cell].push(Occupant::of(id, &things[id]));
        }
        blockmap
    }

    /// Counts changes, so that what a search found can be used until there is another.
    #[inline]
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn grid_mut(&mut self) -> &mut Grid {
        self.revision += 1;
        &mut self.grid
    }

    /// The things in a cell, newest first.
    #[inline]
    pub(crate) fn occupants(&self, cell: Cell) -> impl Iterator<Item = &Occupant> {
        self.grid.index(cell).map_or(&[][..], |cell| &self.cells[cell]).iter().rev()
    }

    /// Whether it was made for that grid, and agrees with those things.
    pub(crate) fn fits(&self, grid: &Grid, things: &Things) -> bool {
        let is_filed_at = |place, occupant: &Occupant| {
            let thing = things.get(occupant.id);
            thing.is_some_and(|thing| {
                occupant.is_current(thing) && self.find(occupant.id, thing) == Some(place)
            })
        };
        [self.grid.count, self.cells.len()] == [grid.count; 2]
            && self.cells.iter().enumerate().all(|(cell, occupants)| {
                occupants.iter().enumerate().all(|(at, occupant)| is_filed_at((cell, at), occupant))
            })
    }

    /// Makes a thing the newest in the cell where it now is.
    #[inline]
    pub(super) fn refile(&mut self, id: ThingId, thing: &mut Thing) {
        self.take_out(id, thing);
        let cell = self.grid.index(self.grid.cell_at(thing.position));
        thing.filing.cell = cell.and_then(Index::new);
        match cell {
            Some(cell) => self.cells[cell].push(Occupant::of(id, thing)),
            None => thing.follower = None,
        }
    }

    pub(super) fn remove(&mut self, id: ThingId, thing: &mut Thing) {
        if let Some((cell, at)) = self.take_out(id, thing) {
            thing.filing.cell = None;
            thing.follower = self.cells[cell][..at].last().map(|occupant| occupant.id);
        }
    }

    #[inline]
    pub(super) fn update(&mut self, id: ThingId, thing: &Thing) {
        self.revision += 1;
        if let Some((cell, at)) = self.find(id, thing) {
            self.cells[cell][at] = Occupant::of(id, thing);
        }
    }

    #[inline]
    fn take_out(&mut self, id: ThingId, thing: &Thing) -> Option<(usize, usize)> {
        self.revision += 1;
        self.find(id, thing).inspect(|&(cell, at)| _ = self.cells[cell].remove(at))
    }

    /// What moves is among the newest, so this starts from them.
    #[inline]
    fn find(&self, id: ThingId, thing: &Thing) -> Option<(usize, usize)> {
        let cell = thing.filing.cell?.get();
        Some((cell, self.cells.get(cell)?.iter().rposition(|occupant| occupant.id == id)?))
    }
}

impl World {
    /// Visits the things in a cell that pass a filter, newest first, until `visit` says no.
    ///
    /// `filter` makes the filter, and is asked again after each visit in case that changed it.
    /// A visit may move or remove things. The search then goes on from whatever follows the thing just
    /// visited, even if that is in another cell, as the original's does.
    #[inline]
    #[doc(alias = "P_BlockThingsIterator")]
    pub(crate) fn all_things_in<Filter: Fn(&Occupant) -> bool>(
        &mut self,
        cell: Cell,
        filter: impl Fn(&Self) -> Filter,
        mut visit: impl FnMut(&mut Self, ThingId) -> bool,
    ) -> bool {
        let Some(mut cell) = self.blockmap.grid.index(cell) else { return true };
        let mut end = self.blockmap.cells[cell].len();
        while let Some(at) = self.blockmap.cells[cell][..end].iter().rposition(filter(self)) {
            let mut id = self.blockmap.cells[cell][at].id;
            debug_assert!(self.blockmap.cells[cell][at].is_current(&self.things[id]));
            if !visit(self, id) {
                return false;
            }
            if self.blockmap.cells[cell].get(at).is_some_and(|occupant| occupant.id == id) {
                end = at;
                continue;
            }
            (cell, end) = loop {
                if let Some(place) = self.blockmap.find(id, &self.things[id]) {
                    break place;
                }
                let Some(follower) = self.things[id].follower else { return true };
                id = follower;
                if filter(self)(&Occupant::of(id, &self.things[id])) && !visit(self, id) {
                    return false;
                }
            };
        }
        true
    }

    /// Visits the things filed in the cells that an area covers, until `visit` says no.
    pub(crate) fn each_thing_near(
        &mut self,
        area: BoundingBox,
        mut visit: impl FnMut(&mut Self, ThingId) -> bool,
    ) -> bool {
        self.blockmap.grid.cells_over(&area).all(|cell| self.all_things_in(cell, |_| |_| true, &mut visit))
    }
}
