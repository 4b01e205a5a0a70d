//! Segments and polygons with whole-unit corners.

/// A place on the map: east and north, in whole units.
pub type Spot = (i32, i32);

/// How far beside a segment to look for the room there, in map units.
const BESIDE: f64 = 1.0 / 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Segment {
    pub(crate) from: Spot,
    pub(crate) to: Spot,
}

impl Segment {
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// The same for both directions.
    pub(crate) fn undirected(self) -> Self {
        if self.from <= self.to { self } else { self.reversed() }
    }

    /// How far along the segment's direction `spot` lies, counted from `origin`.
    pub(crate) fn distance_along(self, origin: Spot, spot: Spot) -> f64 {
        let (dx, dy) = self.heading();
        f64::from(spot.0 - origin.0) * dx + f64::from(spot.1 - origin.1) * dy
    }

    /// Points just to the right and to the left of the middle of `piece`. Its ends may have been rounded,
    /// so they are taken from the segment that it was cut from.
    pub(crate) fn beside(self, piece: Self) -> [(f64, f64); 2] {
        let (dx, dy) = self.heading();
        let along =
            self.distance_along(self.from, piece.from).midpoint(self.distance_along(self.from, piece.to));
        let (x, y) = (f64::from(self.from.0) + dx * along, f64::from(self.from.1) + dy * along);
        [BESIDE, -BESIDE].map(|right| (x + dy * right, y - dx * right))
    }

    /// The pieces between the places where `others` touch or cross it, in order.
    pub(crate) fn cut_by(self, others: &[Self]) -> Vec<Self> {
        let mut stops = vec![self.from, self.to];
        for &other in others.iter().filter(|&&other| self.is_near(other)) {
            stops.extend([other.from, other.to].into_iter().filter(|&end| self.passes(end)));
            stops.extend(self.crossing(other));
        }
        stops.sort_by_key(|stop| (stop.0 - self.from.0).abs() + (stop.1 - self.from.1).abs());
        stops.dedup();
        stops.windows(2).map(|pair| Self { from: pair[0], to: pair[1] }).collect()
    }

    fn heading(self) -> (f64, f64) {
        let (dx, dy) = (f64::from(self.to.0 - self.from.0), f64::from(self.to.1 - self.from.1));
        let length = (dx * dx + dy * dy).sqrt();
        (dx / length, dy / length)
    }

    /// Whether the boxes around the two touch.
    fn is_near(self, other: Self) -> bool {
        let overlap = |a: i32, b: i32, c: i32, d: i32| a.min(b) <= c.max(d) && c.min(d) <= a.max(b);
        overlap(self.from.0, self.to.0, other.from.0, other.to.0)
            && overlap(self.from.1, self.to.1, other.from.1, other.to.1)
    }

    /// Positive on the left, negative on the right.
    fn side_of(self, spot: Spot) -> i64 {
        let cross = |a: i32, b: i32| i64::from(a) * i64::from(b);
        cross(self.to.0 - self.from.0, spot.1 - self.from.1)
            - cross(self.to.1 - self.from.1, spot.0 - self.from.0)
    }

    fn passes(self, spot: Spot) -> bool {
        self.side_of(spot) == 0 && self.is_near(Self { from: spot, to: spot })
    }

    /// Rounded to whole units, and the same whichever of the two is asked.
    fn crossing(self, other: Self) -> Option<Spot> {
        let straddles = |a: Self, b: Self| a.side_of(b.from).signum() * a.side_of(b.to).signum() < 0;
        if !straddles(self, other) || !straddles(other, self) {
            return None;
        }
        let (start, end) = (other.side_of(self.from).abs(), other.side_of(self.to).abs());
        let between = |a: i32, b: i32| {
            (2 * (i64::from(a) * end + i64::from(b) * start) + start + end).div_euclid(2 * (start + end))
                as i32
        };
        Some((between(self.from.0, self.to.0), between(self.from.1, self.to.1)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Polygon {
    corners: Vec<Spot>,
    /// The south-west and north-east corners of the box around it.
    extent: [(f64, f64); 2],
}

impl Polygon {
    pub(crate) fn new(corners: &[Spot]) -> Self {
        assert!(corners.len() >= 3, "a shape needs three corners");
        let extreme = |pick: fn(i32, i32) -> i32| {
            let (x, y) = corners.iter().fold(corners[0], |a, b| (pick(a.0, b.0), pick(a.1, b.1)));
            (f64::from(x), f64::from(y))
        };
        Self { corners: corners.to_vec(), extent: [extreme(i32::min), extreme(i32::max)] }
    }

    pub(crate) fn middle(&self) -> (f64, f64) {
        let [low, high] = self.extent;
        (low.0.midpoint(high.0), low.1.midpoint(high.1))
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = Segment> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(&from, &to)| Segment { from, to })
    }

    pub(crate) fn encloses(&self, (x, y): (f64, f64)) -> bool {
        let lies_east = |edge: &Segment| {
            let [x0, y0, x1, y1] = [edge.from.0, edge.from.1, edge.to.0, edge.to.1].map(f64::from);
            (y0 > y) != (y1 > y) && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        };
        let [low, high] = self.extent;
        let is_near = (low.0..=high.0).contains(&x) && (low.1..=high.1).contains(&y);
        is_near && self.edges().filter(lies_east).count() % 2 == 1
    }
}
