//! A shortcut that knows where a thing is too far from every line to touch one.

use smelt_units::{BoundingBox, Fixed, Point};

use super::{Line, squares::Squares};

/// The shortcut serves things up to this radius, which most monsters and all missiles are.
const WIDEST: Fixed = Fixed::from_int(24);

pub(crate) struct OpenGround {
    squares: Squares,
    /// For each square, whether no line's box comes within [`WIDEST`] of it.
    is_open: Vec<bool>,
}

impl OpenGround {
    pub(super) fn new(squares: Squares, lines: &[Line]) -> Self {
        // Each line adds to a rectangle of counts. Only its corners are noted, and running sums then fill it in.
        let [width, height] = squares.size;
        let mut changes = vec![vec![0; width + 1]; height + 1];
        for line in lines {
            let [[left, bottom], [right, top]] = squares.near(&line.bounds, WIDEST);
            for (x, y, change) in [(left, bottom, 1), (right, bottom, -1), (left, top, -1), (right, top, 1)] {
                changes[y][x] += change;
            }
        }
        let (mut lines_near, mut is_open) = (vec![0; width], Vec::with_capacity(squares.count()));
        for row in &changes[..height] {
            let mut sum = 0;
            is_open.extend(lines_near.iter_mut().zip(row).map(|(count, change)| {
                sum += change;
                *count += sum;
                *count == 0
            }));
        }
        Self { squares, is_open }
    }

    /// Whether it is certain that an area overlaps no line's box.
    #[inline]
    pub(crate) fn holds(&self, area: &BoundingBox) -> bool {
        let sides = [(area.left, area.right), (area.bottom, area.top)];
        let is_small =
            sides.iter().all(|(low, high)| low <= high && low.0.abs_diff(high.0) <= 2 * WIDEST.0 as u32);
        let [x, y] = sides.map(|(low, high)| Fixed(low.0.midpoint(high.0)));
        is_small && self.squares.at(Point::new(x, y)).is_some_and(|square| self.is_open[square])
    }
}

#[cfg(test)]
mod tests {
    use smelt_author::{Plan, Wad};
    use smelt_wad::Map;

    use super::*;
    use crate::Compat;

    #[test]
    fn open_ground_is_clear_of_every_lines_box() {
        let mut plan = Plan::new();
        plan.rect((-301, -200), (400, 333));
        plan.pillar(&[(-7, 0), (40, 90), (72, -33)], "SW2COMP");
        let map = Map::load(&Wad::pwad().map("MAP01", &plan).resources(), "MAP01").unwrap();
        let lines = Vec::from_iter(
            map.lines.iter().map(|line| Line::new(line, &map, &map.vertices, &Compat::default())),
        );
        let ground = OpenGround::new(Squares::over(&map), &lines);

        let places =
            (-340..440).step_by(3).flat_map(|x| (-240..370).step_by(3).map(move |y| Point::from_ints(x, y)));
        let areas = places.flat_map(|place| {
            [0, 24, 25, 60].map(|radius| BoundingBox::around(place, Fixed::from_int(radius)))
        });
        let open = Vec::from_iter(areas.filter(|area| ground.holds(area)));
        assert!(open.len() > 40_000, "{}", open.len());
        assert_eq!(open.iter().find(|area| lines.iter().any(|line| area.overlaps(&line.bounds))), None);
    }
}
