//! Turns the system's mouse reports into distances, whatever the system does to them.

/// No hand moves a mouse this far on both axes between two reports.
const LEAST_POSITION: f64 = 256.0;
/// Positions this small on both axes are more likely distances.
const LARGEST_NUDGE: f64 = 16.0;
/// Positions past any screen's size are on a tablet's scale of 0 to 65,535.
const LARGEST_PIXEL: f64 = 16_384.0;
const TABLET_UNITS_PER_COUNT: f64 = 32.0;

type Report = (f64, f64);

/// Filters mouse reports.
#[derive(Default)]
pub(super) struct Mouse {
    /// The last report, while its echo is still to come.
    unechoed: Option<Report>,
    /// The last report, while reports hold positions, as they do in virtual machines and WSL.
    position: Option<Report>,
    is_tablet: bool,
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
        let is_position = match self.position {
            None => x.min(y) >= LEAST_POSITION,
            Some(_) => x.min(y) >= 0.0 && x.max(y) > LARGEST_NUDGE,
        };
        if !is_position {
            self.position = None;
            return report;
        }
        self.is_tablet |= x.max(y) > LARGEST_PIXEL;
        let (last_x, last_y) = self.position.unwrap_or(report);
        // An axis that has not changed is reported as zero.
        let (x, y) = (if x == 0.0 { last_x } else { x }, if y == 0.0 { last_y } else { y });
        self.position = Some((x, y));
        let scale = if self.is_tablet { TABLET_UNITS_PER_COUNT } else { 1.0 };
        ((x - last_x) / scale, (y - last_y) / scale)
    }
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
    fn a_real_mouse_is_believed_again_after_a_wild_report() {
        assert_eq!(across([(300.0, 300.0), (4.0, 1.0), (50.0, 50.0)], false), 54.0);
    }
}
