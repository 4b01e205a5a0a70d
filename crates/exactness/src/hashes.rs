//! `hashes.txt`: for each demo, the CRC-32 of each second of what `smelt trace` prints.

use std::{collections::BTreeMap, fmt, ops::RangeInclusive};

use smelt_sim::TicCommand;
use smelt_units::TICS_PER_SECOND;

use crate::case::Playable;

const HEADING: &str = "# A demo, then the CRC-32 of each 35 lines of its trace. See docs/development.md.";

pub(crate) struct Table(BTreeMap<String, Vec<u32>>);

impl Table {
    pub(crate) fn of(demos: &[Playable]) -> Self {
        Self(demos.iter().map(|demo| (demo.name.clone(), play(demo).collect())).collect())
    }

    #[cfg(test)]
    pub(crate) fn committed() -> Self {
        let rows = include_str!("../hashes.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
            let mut words = line.split(' ');
            let name = words.next().unwrap().to_owned();
            (name, words.map(|word| u32::from_str_radix(word, 16).unwrap()).collect())
        });
        Self(rows.collect())
    }

    /// Plays a demo up to the first second that differs from the table, and returns that second's tics.
    pub(crate) fn first_difference(&self, demo: &Playable) -> Option<RangeInclusive<u32>> {
        let expected = self.0[&demo.name].iter().map(|&hash| Some(hash)).chain([None]);
        let played = play(demo).map(Some).chain([None]);
        let second = expected.zip(played).position(|(expected, played)| expected != played)? as u32;
        Some(second * TICS_PER_SECOND + 1..=(second + 1) * TICS_PER_SECOND)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{HEADING}")?;
        for (name, hashes) in &self.0 {
            write!(out, "{name}")?;
            hashes.iter().try_for_each(|hash| write!(out, " {hash:08x}"))?;
            writeln!(out)?;
        }
        Ok(())
    }
}

/// Plays one more second for each hash that is asked for.
fn play(demo: &Playable) -> impl Iterator<Item = u32> {
    let mut game = demo.start();
    std::iter::from_fn(move || {
        let mut trace = String::new();
        for _ in 0..TICS_PER_SECOND {
            if !game.is_demo_over() {
                game.tick(TicCommand::default()).unwrap_or_else(|error| panic!("{}: {error}", demo.name));
                trace += &format!("{}\n", game.trace_line());
            }
        }
        (!trace.is_empty()).then(|| crc32fast::hash(trace.as_bytes()))
    })
}

#[test]
fn every_demo_plays_as_it_does_in_dsda_doom() {
    let (table, cases) = (Table::committed(), crate::cases());
    let mut names: Vec<_> = cases.iter().map(|case| &case.name).collect();
    names.sort();
    assert_eq!(names, Vec::from_iter(table.0.keys()), "hashes.txt lists other demos: renew it");

    let describe = |case: &crate::Case| {
        let tics = table.first_difference(&case.load())?;
        Some(format!("{} first differs in tics {} to {}", case.name, tics.start(), tics.end()))
    };
    let desyncs: Vec<_> = cases.iter().filter_map(describe).collect();
    assert!(desyncs.is_empty(), "{}", desyncs.join("\n"));
}
