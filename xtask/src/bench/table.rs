//! Figures from several runs, printed as a Markdown table of medians.

use std::fmt;

#[derive(Clone, Copy)]
pub(super) enum Better {
    Higher,
    Lower,
}

struct Row {
    name: String,
    ours: Vec<f64>,
    rivals: Vec<Rival>,
}

#[derive(Clone, Default)]
struct Rival {
    figures: Vec<f64>,
    /// Each is from two runs side by side, so a machine that slows down midway does not skew it.
    gains: Vec<f64>,
}

pub(super) struct Table {
    rivals: Vec<String>,
    rows: Vec<Row>,
}

impl Table {
    /// A table with a column for each of these rivals.
    pub(super) fn new(rivals: Vec<String>) -> Self {
        Self { rivals, rows: Vec::new() }
    }

    /// Adds a figure that only Smelt has.
    pub(super) fn note(&mut self, name: &str, ours: f64) {
        self.row(name).ours.push(ours);
    }

    /// Adds a figure of Smelt's, and the same of each rival's.
    pub(super) fn compare(
        &mut self,
        name: &str,
        better: Better,
        ours: f64,
        theirs: impl IntoIterator<Item = f64>,
    ) {
        let row = self.row(name);
        row.ours.push(ours);
        for (rival, theirs) in row.rivals.iter_mut().zip(theirs) {
            rival.figures.push(theirs);
            rival.gains.push(match better {
                Better::Higher => ours / theirs,
                Better::Lower => theirs / ours,
            });
        }
    }

    fn row(&mut self, name: &str) -> &mut Row {
        let rivals = vec![Rival::default(); self.rivals.len()];
        match self.rows.iter().position(|row| row.name == name) {
            Some(index) => &mut self.rows[index],
            None => self.rows.push_mut(Row { name: name.into(), ours: Vec::new(), rivals }),
        }
    }
}

impl fmt::Display for Table {
    /// The gain is the one over the best rival.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "| | Smelt | {} | Times better |", self.rivals.join(" | "))?;
        writeln!(out, "|{}", "---|".repeat(3 + self.rivals.len()))?;
        for Row { name, ours, rivals } in &self.rows {
            let gain = rivals.iter().filter_map(|rival| median(&rival.gains)).min_by(f64::total_cmp);
            let theirs = rivals.iter().map(|rival| median(&rival.figures));
            let figures = [median(ours)].into_iter().chain(theirs).chain([gain]);
            let cells = Vec::from_iter(figures.map(|figure| figure.map(rounded).unwrap_or_default()));
            writeln!(out, "| {name} | {} |", cells.join(" | "))?;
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
    fn the_gain_is_the_median_of_each_runs_own_over_the_best_rival() {
        let mut table = Table::new(vec!["slow".into(), "fast".into()]);
        for (ours, theirs) in [(1.0, 4.0), (10.0, 30.0), (2.0, 40.0)] {
            table.compare("ms", Better::Lower, ours, [50.0, theirs]);
            table.note("KiB", ours * 1000.0);
        }
        assert!(
            table.to_string().ends_with("| ms | 2.00 | 50.0 | 30.0 | 4.00 |\n| KiB | 2000 |  |  |  |\n"),
            "{table}"
        );
    }
}
