//! Each sector's lines and extent.

use smelt_units::{BoundingBox, IdVec, LineId, Point, SectorId};
use smelt_wad::Map;

use super::Line;
use crate::space::{CellRange, Grid, MAX_RADIUS};

pub(crate) struct Outline {
    pub(crate) lines: Vec<LineId>,
    /// The centre of the sector's bounding box, which its sounds come from.
    pub(crate) centre: Point,
    /// The blockmap cells that can hold a thing which overlaps the sector.
    #[doc(alias = "blockbox")]
    pub(crate) cells: CellRange,
}

impl Outline {
    pub(super) fn of_sectors(map: &Map, lines: &IdVec<LineId, Line>, grid: &Grid) -> IdVec<SectorId, Self> {
        let mut lists: IdVec<SectorId, Vec<LineId>> = IdVec::filled(map.sectors.len(), Vec::new());
        for (id, line) in lines.entries() {
            lists[line.front].push(id);
            if let Some(back) = line.back.filter(|&back| back != line.front) {
                lists[back].push(id);
            }
        }
        lists.iter_mut().map(|lines| Self::new(std::mem::take(lines), map, grid)).collect()
    }

    fn new(lines: Vec<LineId>, map: &Map, grid: &Grid) -> Self {
        let corners = lines.iter().flat_map(|&line| [map.lines[line].from, map.lines[line].to]);
        let bounds = corners.map(|vertex| map.vertices[vertex]).fold(BoundingBox::EMPTY, stretch);
        Self {
            lines,
            centre: Point::new(bounds.left / 2 + bounds.right / 2, bounds.bottom / 2 + bounds.top / 2),
            cells: grid.clip(grid.cells_over(&bounds.grown(MAX_RADIUS))),
        }
    }
}

/// Grows a box toward a point as Doom does. Only one edge moves on each axis, so the first point added to an
/// empty box can end up outside it.
#[doc(alias = "M_AddToBox")]
fn stretch(mut bounds: BoundingBox, Point { x, y }: Point) -> BoundingBox {
    if x < bounds.left {
        bounds.left = x;
    } else {
        bounds.right = bounds.right.max(x);
    }
    if y < bounds.bottom {
        bounds.bottom = y;
    } else {
        bounds.top = bounds.top.max(y);
    }
    bounds
}
