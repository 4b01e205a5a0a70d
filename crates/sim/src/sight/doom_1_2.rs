//! Doom 1.2's sight check, which follows the blockmap instead of the BSP tree.

use super::SightWindow;
use crate::{
    Ray, ThingId, World,
    space::{CellRange, cells_along, nudge_off_cell_edges},
};

impl World {
    pub(super) fn has_clear_line_by_blockmap(&mut self, looker: ThingId, target: ThingId) -> bool {
        let (looker, target, grid) = (&self.things[looker], &self.things[target], &self.blockmap.grid);
        let ray = Ray::between(nudge_off_cell_edges(looker.position, grid), target.position);
        if [ray.from, ray.end()].iter().any(|&end| grid.index(grid.cell_at(end)).is_none()) {
            return false;
        }

        let mut window = SightWindow::new(looker, target);
        let planes = |id| (self.sectors[id].floor_height, self.sectors[id].ceiling_height);
        self.marks.begin_search();
        cells_along(&ray, grid).all(|cell| {
            self.marks.all_lines(&self.level, grid, CellRange { low: cell, high: cell }, |_, line| {
                let crosses = ray.side_of_path(line.ray.from) != ray.side_of_path(line.to)
                    && line.ray.side_of_path(ray.from) != line.ray.side_of_path(ray.end());
                !crosses
                    || line.back.map(|back| (planes(line.front), planes(back))).is_some_and(
                        |(front, back)| {
                            front.0.max(back.0) < front.1.min(back.1)
                                && window.narrow(front, back, ray.fraction_at(&line.ray, false))
                        },
                    )
            })
        })
    }
}
