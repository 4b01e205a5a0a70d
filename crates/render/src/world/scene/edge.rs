//! Straight edges across the screen, and the bands between them.
//!
//! The original clips walls column by column. Every bound that it computes is a straight line
//! rounded down, and rounding keeps order, so comparing the lines gives the same rows in every
//! column. The work then depends on how many edges are in view, and not on the width of the frame.

use std::ops::Range;

/// One row of pixels, in an edge's 16.16 fixed point.
pub(crate) const ROW: i64 = 1 << 16;

/// A straight line across the screen, in 16.16 rows from the top. Rounded down, it gives the first row below it in
/// each column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub(crate) at_zero: i64,
    pub(crate) slope: i64,
}

impl Edge {
    /// The boundary above `row`.
    pub(crate) const fn horizontal(row: i64) -> Self {
        Self { at_zero: row * ROW + ROW / 2, slope: 0 }
    }

    /// The edge that has that height in `column`.
    pub(crate) fn through(column: i32, height: i64, slope: i64) -> Self {
        Self { at_zero: height - slope * i64::from(column), slope }
    }

    /// The same edge moved down, in fixed point.
    pub(crate) fn lowered(self, by: i64) -> Self {
        Self { at_zero: self.at_zero + by, ..self }
    }

    /// The first row below the edge.
    pub(crate) fn row(self, column: i32) -> i64 {
        self.at(column) >> 16
    }

    fn at(self, column: i32) -> i64 {
        self.at_zero + self.slope * i64::from(column)
    }
}

/// The rows from one edge down to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gap {
    pub(crate) top: Edge,
    pub(crate) bottom: Edge,
}

impl Gap {
    /// A gap whose top is below the screen and whose bottom is above it, so that clipping to either hides
    /// everything.
    pub(crate) const CLOSED: Self = Self { top: Edge::horizontal(1 << 16), bottom: Edge::horizontal(0) };

    pub(crate) fn rows(rows: Range<i64>) -> Self {
        Self { top: Edge::horizontal(rows.start), bottom: Edge::horizontal(rows.end) }
    }
}

/// Neighbouring columns that can be treated as one.
///
/// Each method that takes `&mut self` gives its result for the run's first column, and shortens the run to the
/// columns that have the same result. So Doom's logic for one column works on a whole run at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) start: i32,
    pub(crate) end: i32,
}

impl Run {
    pub(crate) fn new(start: i32, end: i32) -> Self {
        Self { start, end }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.start >= self.end
    }

    pub(crate) fn columns(self) -> Range<i32> {
        self.start..self.end
    }

    /// The columns that are in both.
    pub(crate) fn within(self, other: Self) -> Self {
        Self::new(self.start.max(other.start), self.end.min(other.end))
    }

    /// Calls `visit` on what is left of the run, which it may shorten, until no column is left.
    pub(crate) fn split(mut self, mut visit: impl FnMut(&mut Self)) {
        while !self.is_empty() {
            let mut part = self;
            visit(&mut part);
            self.start = part.end;
        }
    }

    /// Whether the run lies in `other`.
    pub(crate) fn is_in(&mut self, other: Self) -> bool {
        if self.start < other.end {
            self.end = self.end.min(if self.start < other.start { other.start } else { other.end });
        }
        other.columns().contains(&self.start)
    }

    /// Whether `upper` is above `lower`, before rounding.
    pub(crate) fn is_above(&mut self, upper: Edge, lower: Edge) -> bool {
        let slope = lower.slope - upper.slope;
        let first = lower.at_zero - upper.at_zero + slope * i64::from(self.start);
        let last = first + slope * i64::from(self.end - 1 - self.start);
        if (first > 0) != (last > 0) {
            let more = if first > 0 { (first - 1) / -slope } else { -first / slope };
            self.end = self.start + 1 + more as i32;
        }
        first > 0
    }

    /// The edge nearer the top of the screen.
    pub(crate) fn higher(&mut self, a: Edge, b: Edge) -> Edge {
        if self.is_above(b, a) { b } else { a }
    }

    /// The edge nearer the bottom of the screen.
    pub(crate) fn lower(&mut self, a: Edge, b: Edge) -> Edge {
        if self.is_above(a, b) { b } else { a }
    }

    /// The gap between two edges, unless `top` is not above `bottom`.
    pub(crate) fn gap(&mut self, top: Edge, bottom: Edge) -> Option<Gap> {
        self.is_above(top, bottom).then_some(Gap { top, bottom })
    }

    /// The part of `gap` that shows through `window`.
    pub(crate) fn clip(&mut self, gap: Gap, window: Gap) -> Option<Gap> {
        let (top, bottom) = (self.lower(gap.top, window.top), self.higher(gap.bottom, window.bottom));
        self.gap(top, bottom)
    }

    /// Whether a whole row fits in the gap, after rounding.
    pub(crate) fn is_open(&mut self, gap: Gap) -> bool {
        if self.is_above(gap.top.lowered(ROW - 1), gap.bottom) {
            return true;
        }
        if !self.is_above(gap.top, gap.bottom) {
            return false;
        }
        // After rounding, a gap thinner than a row is one row high in some columns and empty in the others.
        let open = |column| gap.top.row(column) < gap.bottom.row(column);
        let first = open(self.start);
        self.end = self.columns().find(|&column| open(column) != first).unwrap_or(self.end);
        first
    }
}

/// A gap over a run of columns: the shape of everything that is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    pub(crate) run: Run,
    pub(crate) gap: Gap,
}

impl Band {
    /// Adds a band to the right of `bands`, joining it to the last one if it continues that.
    pub(crate) fn append(bands: &mut Vec<Self>, run: Run, gap: Option<Gap>) {
        let Some(gap) = gap else { return };
        match bands.last_mut() {
            Some(last) if last.run.end == run.start && last.gap == gap => last.run.end = run.end,
            _ => bands.push(Self { run, gap }),
        }
    }

    /// The part above the band's tallest rectangle, that rectangle, and the part below, unless the rectangle is small.
    pub(crate) fn split_off_rectangle(&self) -> Option<[Self; 3]> {
        /// Adapters shade blocks of this many rows, and a cut through a block would have it shaded twice.
        const BLOCK: i64 = 4;
        const LEAST_SIDE: i64 = 16;
        let Self { run, gap: Gap { top, bottom } } = *self;
        let ends = [run.start, run.end - 1];
        let ([top_left, top_right], [bottom_left, bottom_right]) =
            (ends.map(|x| top.row(x)), ends.map(|x| bottom.row(x)));
        let rows = (top_left.max(top_right) + BLOCK - 1) / BLOCK * BLOCK
            ..bottom_left.min(bottom_right) / BLOCK * BLOCK;
        let is_large = (rows.end - rows.start).min((run.end - run.start).into()) >= LEAST_SIDE;
        let middle = Gap::rows(rows);
        let gaps = [Gap { top, bottom: middle.top }, middle, Gap { top: middle.bottom, bottom }];
        is_large.then(|| gaps.map(|gap| Self { run, gap }))
    }

    /// The indices of the sorted `bands` that have a column in `run`.
    pub(crate) fn touching(bands: &[Self], run: Run) -> Range<usize> {
        let first = bands.partition_point(|band| band.run.end <= run.start);
        first..first + bands[first..].iter().take_while(|band| band.run.start < run.end).count()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn edge() -> impl Strategy<Value = Edge> {
        (-4 * ROW..4 * ROW, -ROW / 8..ROW / 8).prop_map(|(at_zero, slope)| Edge { at_zero, slope })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn a_run_gives_each_of_its_columns_that_column_s_own_answer(a in edge(), b in edge(), c in edge()) {
            let mut columns = Vec::new();
            Run::new(3, 100).split(|run| {
                let (top, bottom) = (run.lower(a, b), run.higher(b, c));
                let open = run.is_open(Gap { top: a, bottom: c });
                columns.extend(run.columns().map(|x| (top.row(x), bottom.row(x), open)));
            });
            let one_by_one = (3..100).map(|x| (a.row(x).max(b.row(x)), b.row(x).min(c.row(x)), a.row(x) < c.row(x)));
            prop_assert_eq!(columns, one_by_one.collect::<Vec<_>>());
        }
    }
}
