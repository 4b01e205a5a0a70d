//! A shortcut that knows where a thing is too far from every line to touch one.

use smelt_units::{BoundingBox, Fixed, Point};

use super::{Line, squares::Squares};

/// The radii that the shortcut knows about. Most monsters and all missiles are within the first.
const RADII: [u8; 2] = [24, 64];

pub(crate) struct OpenGround {
    squares: Squares,
    /// For each square, the greatest of those within which no line's box comes, or 0.
    clearance: Vec<u8>,
}

impl OpenGround {
    pub(super) fn new(squares: Squares, lines: &[Line]) -> Self {
        let mut ground = Self { squares, clearance: vec![0; squares.count()] };
        RADII.into_iter().for_each(|radius| ground.find_room_for(radius, lines));
        ground
    }

    fn find_room_for(&mut self, radius: u8, lines: &[Line]) {
        // Each line adds to a rectangle of counts. Only its corners are noted, and running sums then fill it in.
        let [width, height] = self.squares.size;
        let mut changes = vec![0; (width + 1) * (height + 1)];
        for line in lines {
            let [[left, bottom], [right, top]] =
                self.squares.near(&line.bounds, Fixed::from_int(radius.into()));
            for (x, y, change) in [(left, bottom, 1), (right, bottom, -1), (left, top, -1), (right, top, 1)] {
                changes[y * (width + 1) + x] += change;
            }
        }
        let mut lines_near = vec![0; width];
        for (changes, row) in changes.chunks(width + 1).zip(self.clearance.chunks_mut(width.max(1))) {
            let mut sum = 0;
            for ((count, change), clearance) in lines_near.iter_mut().zip(changes).zip(row) {
                sum += change;
                *count += sum;
                *clearance = (*clearance).max(radius * u8::from(*count == 0));
            }
        }
    }

    /// Whether it is certain that an area overlaps no line's box.
    #[inline]
    pub(crate) fn holds(&self, area: &BoundingBox) -> bool {
        let corner = Point::new(area.left, area.bottom);
        let size = Point::new(area.right, area.top) - corner;
        let square = self.squares.at(corner + size.map(|length| length >> 1));
        let room = Fixed::from_int(square.map_or(0, |square| self.clearance[square]).into()) * 2;
        room.is_positive() && (size.x.0 as u32).max(size.y.0 as u32) <= room.0 as u32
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
            [0, 24, 25, 60, 64, 65].map(|radius| BoundingBox::around(place, Fixed::from_int(radius)))
        });
        let open = Vec::from_iter(areas.filter(|area| ground.holds(area)));
        let narrow = open.iter().filter(|area| area.right - area.left <= Fixed::from_int(48)).count();
        assert!(narrow > 40_000 && open.len() > narrow, "{narrow} of {}", open.len());
        assert_eq!(open.iter().find(|area| lines.iter().any(|line| area.overlaps(&line.bounds))), None);
    }
}
