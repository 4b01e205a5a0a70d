//! The things in each cell of the blockmap.

use serde::{Deserialize, Serialize};
use smelt_units::BoundingBox;

use super::{Cell, CellEntry, Grid, Index, cell_things::CellThings};
use crate::{Thing, ThingId, Things, World};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Blockmap {
    pub(crate) grid: Grid,
    pub(super) cells: Vec<CellThings>,
    #[serde(skip)]
    revision: u64,
}

impl Blockmap {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { grid, cells: vec![CellThings::default(); grid.count], revision: 0 }
    }

    /// Each thing with the number of its cell. A cell's things come oldest first.
    pub(crate) fn list(&self) -> Vec<(usize, ThingId)> {
        let cells = self.cells.iter().enumerate();
        cells.flat_map(|(cell, things)| things.entries().iter().map(move |entry| (cell, entry.id))).collect()
    }

    /// Rebuilds the blockmap from what [`Self::list`] returned.
    pub(crate) fn from_list(grid: Grid, list: &[(usize, ThingId)], things: &mut Things) -> Self {
        let mut blockmap = Self::new(grid);
        for &(cell, id) in list {
            things[id].links.cell = Index::new(cell);
            blockmap.cells[cell].push(CellEntry::of(id, &things[id]));
        }
        blockmap
    }

    /// A count of changes to the blockmap. The result of a search stays valid while the count is the same.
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
    pub(crate) fn entries(&self, cell: Cell) -> impl Iterator<Item = &CellEntry> {
        self.grid.index(cell).map_or(&[][..], |cell| self.cells[cell].entries()).iter().rev()
    }

    /// Whether a loaded blockmap has the size of that grid, and agrees with those things.
    pub(crate) fn is_valid_for(&self, grid: &Grid, things: &Things) -> bool {
        let is_linked_at = |place, entry: &CellEntry| {
            let thing = things.get(entry.id);
            thing.is_some_and(|thing| entry.is_current(thing) && self.find(entry.id, thing) == Some(place))
        };
        [self.grid.count, self.cells.len()] == [grid.count; 2]
            && self.cells.iter().enumerate().all(|(cell, things)| {
                things.entries().iter().enumerate().all(|(at, entry)| is_linked_at((cell, at), entry))
            })
    }

    /// Links a thing into the cell that it is now in, as the newest there.
    #[inline(always)]
    pub(super) fn relink(&mut self, id: ThingId, thing: &mut Thing) {
        let cell = self.grid.index(self.grid.cell_at(thing.position));
        if let Some(things) = cell.map(|cell| &mut self.cells[cell])
            && things.entries().last().is_some_and(|newest| newest.id == id)
        {
            self.revision += 1;
            return things.replace(things.entries().len() - 1, CellEntry::of(id, thing));
        }
        self.take_out(id, thing);
        thing.links.cell = cell.and_then(Index::new);
        match cell {
            Some(cell) => self.cells[cell].push(CellEntry::of(id, thing)),
            None => thing.next_in_cell = None,
        }
    }

    pub(super) fn remove(&mut self, id: ThingId, thing: &mut Thing) {
        if let Some((cell, at)) = self.take_out(id, thing) {
            thing.links.cell = None;
            thing.next_in_cell = self.cells[cell].entries()[..at].last().map(|entry| entry.id);
        }
    }

    #[inline]
    pub(super) fn update(&mut self, id: ThingId, thing: &Thing) {
        self.revision += 1;
        if let Some((cell, at)) = self.find(id, thing) {
            self.cells[cell].replace(at, CellEntry::of(id, thing));
        }
    }

    #[inline(always)]
    fn take_out(&mut self, id: ThingId, thing: &Thing) -> Option<(usize, usize)> {
        self.revision += 1;
        let (cell, at) = self.find(id, thing)?;
        self.cells[cell].remove(at);
        Some((cell, at))
    }

    /// A thing's cell and its index there. The search starts from the newest, because things that move are
    /// relinked often.
    #[inline]
    fn find(&self, id: ThingId, thing: &Thing) -> Option<(usize, usize)> {
        let cell = thing.links.cell?.get();
        Some((cell, self.cells.get(cell)?.entries().iter().rposition(|entry| entry.id == id)?))
    }
}

impl World {
    /// Visits the things in a cell that pass a filter, newest first, until `visit` returns false.
    ///
    /// `filter` builds the filter. It is called again after each visit, which may have changed what the
    /// filter depends on. A visit may also move or remove things. The search then continues from whatever
    /// follows the thing just visited, even if that is in another cell, as it does with the original's linked
    /// lists.
    #[inline]
    #[doc(alias = "P_BlockThingsIterator")]
    pub(crate) fn all_things_in<Filter: Fn(&CellEntry) -> bool>(
        &mut self,
        cell: Cell,
        filter: impl Fn(&Self) -> Filter,
        mut visit: impl FnMut(&mut Self, ThingId) -> bool,
    ) -> bool {
        let Some(mut cell) = self.blockmap.grid.index(cell) else { return true };
        let mut end = self.blockmap.cells[cell].entries().len();
        while let Some(at) = self.blockmap.cells[cell].entries()[..end].iter().rposition(filter(self)) {
            let mut id = self.blockmap.cells[cell].entries()[at].id;
            debug_assert!(self.blockmap.cells[cell].entries()[at].is_current(&self.things[id]));
            if !visit(self, id) {
                return false;
            }
            if self.blockmap.cells[cell].entries().get(at).is_some_and(|entry| entry.id == id) {
                end = at;
                continue;
            }
            (cell, end) = loop {
                if let Some(place) = self.blockmap.find(id, &self.things[id]) {
                    break place;
                }
                let Some(next_in_cell) = self.things[id].next_in_cell else { return true };
                id = next_in_cell;
                if filter(self)(&CellEntry::of(id, &self.things[id])) && !visit(self, id) {
                    return false;
                }
            };
        }
        true
    }

    /// Visits the things linked into the cells that an area covers, until `visit` returns false.
    pub(crate) fn each_thing_near(
        &mut self,
        area: BoundingBox,
        mut visit: impl FnMut(&mut Self, ThingId) -> bool,
    ) -> bool {
        self.blockmap.grid.cells_over(&area).all(|cell| self.all_things_in(cell, |_| |_| true, &mut visit))
    }
}
