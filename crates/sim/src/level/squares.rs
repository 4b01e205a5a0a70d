//! A grid of squares over a map, finer than the blockmap's, for answers that are worked out ahead.

use smelt_units::{BoundingBox, Fixed, Point};
use smelt_wad::Map;

/// The smallest squares are 32 units wide, which is this shift in fixed point. A large map gets larger ones.
const FINEST_SHIFT: u32 = 16 + 5;
const MOST_ACROSS: i64 = 256;

/// The grid has whole squares only, so that no corner overflows. Squares are numbered row by row.
#[derive(Clone, Copy)]
pub(super) struct Squares {
    origin: Point,
    shift: u32,
    /// Columns and rows.
    pub(super) size: [usize; 2],
}

impl Squares {
    pub(super) fn over(map: &Map) -> Self {
        let mut bounds = BoundingBox::around(map.vertices.first().copied().unwrap_or_default(), Fixed::ZERO);
        map.vertices.iter().for_each(|&vertex| bounds.include(vertex));
        let spans = [(bounds.left, bounds.right), (bounds.bottom, bounds.top)]
            .map(|(low, high)| i64::from(high.0) - i64::from(low.0));
        let mut shift = FINEST_SHIFT;
        while spans[0].max(spans[1]) >> shift > MOST_ACROSS {
            shift += 1;
        }
        Self {
            origin: Point::new(bounds.left, bounds.bottom),
            shift,
            size: spans.map(|span| (span >> shift) as usize),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// The square that a point is in, if it is on the grid.
    #[inline]
    pub(super) fn at(&self, point: Point) -> Option<usize> {
        let offset = point - self.origin;
        let [column, row] = [offset.x, offset.y].map(|along| (along.0 as u32 >> self.shift) as usize);
        (column < self.size[0] && row < self.size[1]).then(|| row * self.size[0] + column)
    }

    /// The points of the squares from the column and row `low` up to `high`.
    pub(super) fn area(&self, low: [usize; 2], high: [usize; 2]) -> BoundingBox {
        let corner = |[x, y]: [usize; 2]| {
            self.origin + Point::new(Fixed(x as i32), Fixed(y as i32)).map(|along| along << self.shift)
        };
        BoundingBox::spanning(corner(low), corner(high) - Point::new(Fixed::EPSILON, Fixed::EPSILON))
    }

    /// The first column and row that come within `margin` of an area, and the ones after the last.
    pub(super) fn near(&self, area: &BoundingBox, margin: Fixed) -> [[usize; 2]; 2] {
        let (origin, margin) = ([self.origin.x, self.origin.y], i64::from(margin.0));
        [([area.left, area.bottom], -margin, 0), ([area.right, area.top], margin, 1)].map(
            |(edges, margin, after)| {
                [0, 1].map(|axis| {
                    let offset = i64::from(edges[axis].0) - i64::from(origin[axis].0) + margin;
                    ((offset >> self.shift) + after).clamp(0, self.size[axis] as i64) as usize
                })
            },
        )
    }
}
