//! Figures from several runs, printed as a Markdown table of medians.

use std::fmt;

#[derive(Clone, Copy)]
pub(super) enum Better {
    Higher,
    Lower,
}

#[derive(Default)]
struct Row {
    name: String,
    ours: Vec<f64>,
    theirs: Vec<f64>,
    /// Each is from two runs side by side, so a machine that slows down midway does not skew it.
    gains: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Table(Vec<Row>);

impl Table {
    /// Adds a figure that only Smelt has.
    pub(super) fn note(&mut self, name: &str, ours: f64) {
        self.row(name).ours.push(ours);
    }

    pub(super) fn compare(&mut self, name: &str, better: Better, ours: f64, theirs: f64) {
        let row = self.row(name);
        row.ours.push(ours);
        row.theirs.push(theirs);
        row.gains.push(match better {
            Better::Higher => ours / theirs,
            Better::Lower => theirs / ours,
        });
    }

    fn row(&mut self, name: &str) -> &mut Row {
        match self.0.iter().position(|row| row.name == name) {
            Some(index) => &mut self.0[index],
            None => self.0.push_mut(Row { name: name.into(), ..Row::default() }),
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "| | Smelt | dsda-doom | Times better |\n|---|---|---|---|")?;
        for Row { name, ours, theirs, gains } in &self.0 {
            let [ours, theirs, gain] =
                [ours, theirs, gains].map(|runs| median(runs).map(rounded).unwrap_or_default());
            writeln!(out, "| {name} | {ours} | {theirs} | {gain} |")?;
        }
        Ok(())
    }
}

fn median(values: &[f64]) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    Some(sorted.get(sorted.len() / 2)?.midpoint(sorted[(sorted.len() - 1) / 2]))
}

/// To three figures, or to the unit.
fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gain_is_the_median_of_each_runs_own() {
        let mut table = Table::default();
        for (ours, theirs) in [(1.0, 4.0), (10.0, 30.0), (2.0, 40.0)] {
            table.compare("ms", Better::Lower, ours, theirs);
            table.note("KiB", ours * 1000.0);
        }
        assert!(
            table.to_string().ends_with("| ms | 2.00 | 30.0 | 4.00 |\n| KiB | 2000 |  |  |\n"),
            "{table}"
        );
    }
}
