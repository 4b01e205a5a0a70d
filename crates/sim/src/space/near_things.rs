//! The search for the things that a moving thing may touch, where their order does not matter.

use std::hint::cold_path;

use prefetch_index::prefetch_index;
use smelt_units::{Fixed, Point};

use super::{
    Blockmap, Cell, CellEntry, CellRange, Grid, Wanted,
    cell_things::{CellThings, LANES, RoughSquare},
};
use crate::bits::set_bits;

impl Blockmap {
    /// Visits each wanted thing in a range of cells that overlaps a square, in no order, until `visit` returns false.
    /// It may visit other things too.
    #[inline(always)]
    pub(crate) fn all_near(
        &self,
        cells: CellRange,
        (centre, radius): (Point, Fixed),
        wanted: Wanted,
        mut visit: impl FnMut(&CellEntry, Cell) -> bool,
    ) -> bool {
        // Which cells have such things is too random for branches, so the usual four are tested together.
        let square = RoughSquare::new(centre, radius);
        if let Some(block) = self.block_over(cells)
            && let Some(near) = CellThings::near(block, square, wanted)
        {
            block.iter().for_each(|things| prefetch_index(things.entries(), 0));
            for bit in set_bits(near) {
                let (quarter, lane) = (bit / LANES, bit % LANES);
                if !visit(
                    &block[quarter].entries()[lane],
                    cells.low.shifted(quarter as i32 % 2, quarter as i32 / 2),
                ) {
                    return false;
                }
            }
            return true;
        }

        cold_path();
        for y in cells.low.y..cells.high.y + 1 {
            for x in cells.low.x..cells.high.x + 1 {
                let cell = Cell { x, y };
                let Some(things) = self.grid.index(cell).map(|index| &self.cells[index]) else { continue };
                if let Some(near) = CellThings::near([things], square, wanted) {
                    for lane in set_bits(near) {
                        if !visit(&things.entries()[lane], cell) {
                            return false;
                        }
                    }
                } else {
                    for entry in things.entries() {
                        if entry.has(wanted.flags()) & entry.overlaps(centre, radius) && !visit(entry, cell) {
                            return false;
                        }
                    }
                }
            }
        }
        true
    }

    /// Starts to fetch the four cells nearest a point into the processor's cache, for a search that is soon to come.
    #[inline]
    pub(crate) fn prefetch_around(&self, point: Point) {
        // A point off the grid fetches something useless, which is harmless.
        let Cell { x, y } = self.grid.cell_at(point - Point::from_ints(64, 64));
        let width = self.grid.width as usize;
        let first = (y as usize).wrapping_mul(width).wrapping_add(x as usize);
        for offset in [0, 1, width, width.wrapping_add(1)] {
            prefetch_index(&self.cells, first.wrapping_add(offset));
        }
    }

    /// The two by two cells from a range's low corner, row by row, if they cover the range and lie on the grid.
    #[inline(always)]
    fn block_over(&self, CellRange { low, high }: CellRange) -> Option<[&CellThings; 4]> {
        let Grid { width, height, .. } = self.grid;
        let covers = (high.x - low.x).max(high.y - low.y) < 2;
        let is_on_grid = low.x.min(low.y) >= 0 && low.x + 1 < width && low.y + 1 < height;
        let first = (covers && is_on_grid).then(|| low.y as usize * width as usize + low.x as usize)?;
        let rows = self.cells.get(first..)?.get(..width as usize + 2)?;
        let ([south_west, south_east], [north_west, north_east]) = (rows.first_chunk()?, rows.last_chunk()?);
        Some([south_west, south_east, north_west, north_east])
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
    use smelt_defs::ThingFlags;
    use smelt_units::{BoundingBox, Id};

    use super::*;
    use crate::{Thing, ThingId};

    /// Things come, go and change at random, on a grid so small that some cells overflow their lanes now and then.
    #[test]
    fn the_search_visits_all_that_a_plain_one_finds() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut below = |limit: i32| random.random_range(0..limit);
        let grid = Grid { origin: Point::from_ints(-201, -99), width: 4, height: 3, count: 12 };
        let (mut blockmap, mut things) = (Blockmap::new(grid), vec![Thing::default(); 330]);
        let (mut found, mut crowded) = (0, 0);
        for _ in 0..20_000 {
            let centre = grid.origin + Point::new(Fixed(below(600 << 16)), Fixed(below(480 << 16)))
                - Point::from_ints(40, 40);
            let radius = Fixed::from_int(if below(60) == 0 { below(700) - 100 } else { below(33) });
            let id = ThingId::from_index(below(330) as usize);
            let thing = &mut things[id.index()];
            (thing.position, thing.radius) = (centre, radius);
            thing.flags = [ThingFlags::SOLID, ThingFlags::SPECIAL, ThingFlags::empty()][below(3) as usize];
            match below(8) {
                0 => blockmap.remove(id, thing),
                1 => blockmap.update(id, thing),
                _ => blockmap.relink(id, thing),
            }
            crowded += usize::from(blockmap.cells[5].entries().len() > LANES);

            let wanted = [Wanted::Obstacles, Wanted::Collidable][below(2) as usize];
            let cells = grid.cells_over(&BoundingBox::around(centre, radius + Fixed::from_int(32)));
            let mut visited = Vec::new();
            assert!(blockmap.all_near(cells, (centre, radius), wanted, |entry, cell| {
                assert!(entry.has(wanted.flags()));
                visited.push((entry.id, cell));
                true
            }));
            for cell in cells.by_rows() {
                for entry in blockmap
                    .entries(cell)
                    .filter(|entry| entry.has(wanted.flags()) && entry.overlaps(centre, radius))
                {
                    assert!(visited.contains(&(entry.id, cell)), "{entry:?} from {centre:?}");
                    found += 1;
                }
            }
        }
        assert!(found > 20_000 && (2_000..18_000).contains(&crowded), "{found}, {crowded}");
    }
}
