//! Verdicts as a table for a terminal.

use smelt_wad::printable;

use super::verdict::{MapTime, Verdict};

const HEADINGS: [&str; 7] = ["Demo", "Exits", "Maps", "Time", "Category", "Aids", "Notes"];

pub(super) fn of(verdicts: &[Verdict]) -> String {
    let rows = verdicts.iter().map(|verdict| cells(verdict).map(|cell| printable(&cell)));
    let rows: Vec<_> = [HEADINGS.map(str::to_owned)].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; HEADINGS.len()] = std::array::from_fn(width);
    let line = |row: &[String; HEADINGS.len()]| {
        let padded: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        padded.join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

fn cells(verdict: &Verdict) -> [String; HEADINGS.len()] {
    let maps = match verdict.maps.as_slice() {
        [] => None,
        [only] => Some(only.map.clone()),
        [first, .., last] => Some(format!("{}-{}", first.map, last.map)),
    };
    let aids = match verdict.aids.as_deref() {
        None => "unknown".to_owned(),
        Some([]) => "none".to_owned(),
        Some(names) => names.join(", "),
    };
    let [maps, time, category] =
        [maps, verdict.time.clone(), verdict.category.clone()].map(|cell| cell.unwrap_or("-".to_owned()));
    [
        verdict.demo.clone(),
        if verdict.exits { "yes" } else { "no" }.to_owned(),
        maps,
        time,
        category,
        aids,
        notes(verdict),
    ]
}

fn notes(verdict: &Verdict) -> String {
    let list =
        |words: &str, names: &[String]| (!names.is_empty()).then(|| format!("{words} {}", names.join(", ")));
    let notes = [
        list("missing", &verdict.missing_files),
        verdict.other_files.clone(),
        verdict.error.clone(),
        verdict.desync_second.map(|second| format!("out of sync from second {second}")),
        verdict.unfinished.as_ref().map(|MapTime { map, time, .. }| format!("stops {time} into {map}")),
        list("taken over from", &verdict.taken_over_from),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
