//! The part of the screen that the walls so far have left open.

use super::edge::{Band, Gap, Run};
use super::wall::Outline;

/// The bands that one run of a wall covers or leaves, each list from left to right.
#[derive(Debug, Default)]
pub(crate) struct Pieces {
    pub(crate) ceiling: Vec<Band>,
    pub(crate) upper: Vec<Band>,
    pub(crate) lower: Vec<Band>,
    pub(crate) floor: Vec<Band>,
    /// What can be seen beyond the wall, for every column of the run. Where nothing can, the gap is closed.
    pub(crate) beyond: Vec<Band>,
    /// Whether any column was closed.
    pub(crate) closed_any: bool,
}

/// Doom's clip arrays, as bands from left to right. A column that a solid wall has closed is in none of them.
#[derive(Debug, Default)]
#[doc(alias = "floorclip", alias = "ceilingclip", alias = "solidcol")]
pub(crate) struct Openings {
    bands: Vec<Band>,
    replacement: Vec<Band>,
}

impl Openings {
    pub(crate) fn reset(&mut self, screen: Band) {
        self.bands.clear();
        self.bands.push(screen);
    }

    pub(crate) fn any_within(&self, columns: Run) -> bool {
        self.first_within(columns).is_some()
    }

    /// The first unbroken run of open columns among `columns`.
    pub(crate) fn next_run(&self, columns: Run) -> Option<Run> {
        let first = self.first_within(columns)?;
        let mut run = self.bands[first].run;
        for band in &self.bands[first + 1..] {
            if run.end >= columns.end || band.run.start != run.end {
                break;
            }
            run.end = band.run.end;
        }
        Some(run.within(columns))
    }

    fn first_within(&self, columns: Run) -> Option<usize> {
        let first = self.bands.partition_point(|band| band.run.end <= columns.start);
        (!self.bands.get(first)?.run.within(columns).is_empty()).then_some(first)
    }

    /// Clips a run of open columns to a wall, and puts the bands to draw in `pieces`. A wall that `closes` leaves
    /// none of them open.
    pub(crate) fn cut(&mut self, columns: Run, wall: &Outline, closes: bool, pieces: &mut Pieces) {
        let Pieces { ceiling, upper, lower, floor, beyond, closed_any } = pieces;
        [&mut *ceiling, upper, lower, floor, beyond, &mut self.replacement].into_iter().for_each(Vec::clear);
        *closed_any = closes;

        let touched = Band::touching(&self.bands, columns);
        let mut keep = |run: Run, gap: Option<Gap>| {
            Band::append(&mut self.replacement, run, gap.filter(|_| !run.is_empty()));
        };
        for band in &self.bands[touched.clone()] {
            keep(Run::new(band.run.start, columns.start), Some(band.gap));
            band.run.within(columns).split(|run| {
                let cut = wall.cut(run, band.gap);
                Band::append(ceiling, *run, cut.ceiling);
                Band::append(upper, *run, cut.upper);
                Band::append(lower, *run, cut.lower);
                Band::append(floor, *run, cut.floor);
                Band::append(beyond, *run, Some(if closes { Gap::CLOSED } else { cut.rest }));
                keep(*run, (cut.is_open && !closes).then_some(cut.rest));
                *closed_any |= !cut.is_open;
            });
            keep(Run::new(columns.end, band.run.end), Some(band.gap));
        }
        self.bands.splice(touched, self.replacement.iter().copied());
    }
}
