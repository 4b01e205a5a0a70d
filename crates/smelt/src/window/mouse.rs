//! Turns the system's mouse reports into distances, whatever the system does to them.

/// A report this large on both axes is a position, or else part of a fast flick.
const LEAST_POSITION: f64 = 256.0;
/// One position lies this near the last.
const LONGEST_STEP: f64 = 64.0;
/// How many such reports in a row show that they are positions: at first, and after reports that were distances.
const REPORTS_TO_BELIEVE: [u32; 2] = [2, 32];
/// Positions this small on both axes are more likely distances.
const LARGEST_NUDGE: f64 = 16.0;
/// Positions past any screen's size are on a tablet's scale of 0 to 65,535.
const LARGEST_PIXEL: f64 = 16_384.0;
const TABLET_UNITS_PER_COUNT: f64 = 32.0;

type Report = (f64, f64);

#[derive(Clone, Copy)]
struct Doubtful {
    last: Report,
    count: u32,
    /// The distance that they have been counted as.
    sum: Report,
}

/// Filters mouse reports.
#[derive(Default)]
pub(super) struct Mouse {
    /// The last report, while its echo is still to come.
    unechoed: Option<Report>,
    /// The last report, while reports hold positions, as they do in virtual machines and WSL.
    position: Option<Report>,
    is_tablet: bool,
    /// The latest reports, while they may be either. They count as distances until they prove to be positions.
    doubtful: Option<Doubtful>,
    has_seen_distances: bool,
    /// Where the pointer was last seen, unless it has been moved since.
    pointer: Option<Report>,
}

impl Mouse {
    /// Whether a raw report is the last one again. `echoes` tells that the system sends each twice, as X11 does
    /// during a grab.
    pub(super) fn is_echo(&mut self, report: Report, echoes: bool) -> bool {
        let is_echo = echoes && self.unechoed == Some(report);
        self.unechoed = (echoes && !is_echo).then_some(report);
        is_echo
    }

    /// How far the pointer has come to this place.
    pub(super) fn pointer_distance(&mut self, (x, y): Report) -> (f64, f64) {
        self.pointer.replace((x, y)).map_or((0.0, 0.0), |(last_x, last_y)| (x - last_x, y - last_y))
    }

    /// The pointer's next move is the program's and not the player's.
    pub(super) fn forget_pointer(&mut self) {
        self.pointer = None;
    }

    /// How far a raw report says that the mouse moved, be it a distance or a position.
    pub(super) fn distance(&mut self, report: Report) -> (f64, f64) {
        let (x, y) = report;
        self.is_tablet |= x.min(y) >= LEAST_POSITION && x.max(y) > LARGEST_PIXEL;
        let may_be_position = x.min(y) >= 0.0 && x.max(y) > LARGEST_NUDGE;
        let last = self.position.take().or((self.is_tablet && x.min(y) >= LEAST_POSITION).then_some(report));
        let Some(last) = last.filter(|_| may_be_position) else { return self.doubt(report) };
        let (x, y) = *self.position.insert(completed(report, last));
        let scale = if self.is_tablet { TABLET_UNITS_PER_COUNT } else { 1.0 };
        ((x - last.0) / scale, (y - last.1) / scale)
    }

    /// Takes a report as a distance. If it proves the latest ones to be positions, it takes their distance back.
    fn doubt(&mut self, report: Report) -> (f64, f64) {
        let run = self.doubtful.take().filter(|run| {
            let (x, y) = completed(report, run.last);
            (x, y) != run.last && (x - run.last.0).abs().max((y - run.last.1).abs()) <= LONGEST_STEP
        });
        let Doubtful { last, count, sum } =
            run.unwrap_or(Doubtful { last: report, count: 0, sum: (0.0, 0.0) });
        let (x, y) = completed(report, last);
        if x.min(y) < LEAST_POSITION {
            self.has_seen_distances = true;
        } else if count + 1 < REPORTS_TO_BELIEVE[usize::from(self.has_seen_distances)] {
            self.doubtful =
                Some(Doubtful { last: (x, y), count: count + 1, sum: (sum.0 + report.0, sum.1 + report.1) });
        } else {
            self.position = Some((x, y));
            return (x - last.0 - sum.0, y - last.1 - sum.1);
        }
        report
    }
}

/// A position's axis that has not changed is reported as zero.
fn completed((x, y): Report, last: Report) -> Report {
    (if x == 0.0 { last.0 } else { x }, if y == 0.0 { last.1 } else { y })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn across(reports: impl IntoIterator<Item = Report>, echoes: bool) -> f64 {
        let mut mouse = Mouse::default();
        let distance = |report| if mouse.is_echo(report, echoes) { 0.0 } else { mouse.distance(report).0 };
        reports.into_iter().map(distance).sum()
    }

    #[test]
    fn echoed_reports_count_once() {
        let reports = [(1.0, 0.0), (1.0, 0.0), (1.0, 0.0), (-3.0, 2.0), (1000.0, 0.0)];
        assert_eq!(across(reports, false), 1000.0);
        assert_eq!(across(reports.into_iter().flat_map(|report| [report; 2]), true), 1000.0);
    }

    #[test]
    fn a_report_from_before_the_grab_does_not_upset_the_pairs() {
        assert_eq!(across([(5.0, 0.0), (7.0, 0.0), (7.0, 0.0), (2.0, 0.0), (2.0, 0.0)], true), 14.0);
    }

    #[test]
    fn positions_move_the_view_by_their_differences() {
        let sweep = (1..=255).map(|step| (f64::from(step) * 256.0, 32_768.0));
        assert_eq!(across(sweep, false), 254.0 * 8.0);
        assert_eq!(across([(960.0, 540.0), (0.0, 545.0), (950.0, 0.0)], false), -10.0);
    }

    #[test]
    fn a_fast_diagonal_flick_counts_in_full() {
        assert_eq!(across([(300.0, 300.0), (4.0, 1.0), (50.0, 50.0)], false), 354.0);
        assert_eq!(across([(256.0, 256.0); 50], false), 12_800.0);
        let speeds = [3.0, 90.0, 280.0, 310.0, 330.0, 300.0, 270.0, 120.0, 40.0];
        assert_eq!(across(speeds.map(|speed| (speed, speed)), false), speeds.iter().sum::<f64>());
    }

    #[test]
    fn positions_that_follow_a_real_mouse_leave_no_lasting_turn() {
        let sweep = (0..100).map(|step| (500.0 + f64::from(step), 400.0));
        assert_eq!(across([(-5.0, 0.0)].into_iter().chain(sweep), false), -5.0 + 69.0);
    }
}
