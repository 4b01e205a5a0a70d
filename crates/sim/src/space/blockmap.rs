//! The things in each cell of the grid.
//!
//! The original keeps linked lists, newest first. These are arrays, newest last, that also hold each
//! thing's place and size, so a search passes over a crowd without reading any thing in it.

use serde::{Deserialize, Serialize};
use smelt_units::{BoundingBox, Fixed, Point};

use super::{Cell, Grid};
use crate::{Thing, ThingId, World};

/// A thing as its cell knows it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Occupant {
    pub(crate) position: Point,
    pub(crate) radius: Fixed,
    pub(crate) id: ThingId,
}

impl Occupant {
    #[inline]
    fn of(id: ThingId, thing: &Thing) -> Self {
        Self { position: thing.position, radius: thing.radius, id }
    }

    /// Whether it overlaps a square.
    #[inline]
    pub(crate) fn overlaps(&self, centre: Point, radius: Fixed) -> bool {
        let gap = self.position - centre;
        gap.x.abs().max(gap.y.abs()) < self.radius + radius
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Blockmap {
    pub(crate) grid: Grid,
    cells: Vec<Vec<Occupant>>,
}

impl Blockmap {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { grid, cells: vec![Vec::new(); grid.count] }
    }

    /// The things in a cell, newest first.
    #[inline]
    pub(crate) fn occupants(&self, cell: Cell) -> impl Iterator<Item = &Occupant> {
        self.grid.index(cell).map_or(&[][..], |cell| &self.cells[cell]).iter().rev()
    }

    /// Whether it was made for that grid, and holds only things that pass.
    pub(crate) fn fits(&self, grid: &Grid, is_valid: impl Fn(ThingId) -> bool) -> bool {
        [self.grid.count, self.cells.len()] == [grid.count; 2]
            && self.cells.iter().flatten().all(|occupant| is_valid(occupant.id))
    }

    #[inline]
    pub(super) fn insert(&mut self, id: ThingId, thing: &mut Thing) {
        let cell = self.grid.index(self.grid.cell_at(thing.position));
        thing.filing.cell = cell.map(|cell| cell as u32);
        thing.filing.follower = None;
        if let Some(cell) = cell {
            self.cells[cell].push(Occupant::of(id, thing));
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, id: ThingId, thing: &mut Thing) {
        let Some((cell, at)) = self.find(id, thing) else { return };
        self.cells[cell].remove(at);
        thing.filing.cell = None;
        thing.filing.follower = self.cells[cell][..at].last().map(|occupant| occupant.id);
    }

    #[inline]
    pub(super) fn update(&mut self, id: ThingId, thing: &Thing) {
        if let Some((cell, at)) = self.find(id, thing) {
            self.cells[cell][at] = Occupant::of(id, thing);
        }
    }

    #[inline]
    fn find(&self, id: ThingId, thing: &Thing) -> Option<(usize, usize)> {
        let cell = thing.filing.cell? as usize;
        Some((cell, self.cells.get(cell)?.iter().position(|occupant| occupant.id == id)?))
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
                let Some(follower) = self.things[id].filing.follower else { return true };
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
