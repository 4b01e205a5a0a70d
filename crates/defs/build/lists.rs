//! Translates the tables that give each entry one line.

use crate::{constants, slice};

/// Splits each line into `N` columns. The last one takes the rest of the line.
pub(crate) fn columns<const N: usize>(lines: &[String]) -> Vec<[&str; N]> {
    fn split<const N: usize>(line: &str) -> [&str; N] {
        let mut rest = line;
        std::array::from_fn(|column| {
            if column == N - 1 {
                return rest;
            }
            let (word, tail) = rest.split_once(' ').unwrap_or_else(|| panic!("{line} needs {N} columns"));
            rest = tail.trim_start();
            word
        })
    }
    lines.iter().map(|line| split(line)).collect()
}

/// A constant of the type `id` for the name in each row's first column.
fn named<const N: usize>(id: &str, rows: &[[&str; N]]) -> String {
    constants(id, rows.iter().map(|row| row[0]).enumerate())
}

fn lumps(lines: &[String], id: &str, table: &str) -> String {
    let rows = columns(lines);
    named(id, &rows) + &slice(table, "&str", rows.iter().map(|[_, lump]| format!("{lump:?}")))
}

pub(crate) fn sprites(lines: &[String]) -> String {
    lumps(lines, "SpriteId", "SPRITES")
}

pub(crate) fn music(lines: &[String]) -> String {
    lumps(lines, "MusicId", "MUSIC")
}

pub(crate) fn sounds(lines: &[String]) -> String {
    let rows = columns(lines);
    let sounds = rows.iter().map(|[_, lump, priority]| format!("({lump:?}, {priority})"));
    named("SoundId", &rows) + &slice("SOUNDS", "(&str, i32)", sounds)
}

pub(crate) fn ammo(lines: &[String]) -> String {
    let rows =
        columns(lines).into_iter().map(|[_, max, clip]| format!("AmmoInfo {{ max: {max}, clip: {clip} }}"));
    slice("AMMO", "AmmoInfo", rows)
}

pub(crate) fn pars(lines: &[String]) -> String {
    slice(
        "PARS",
        "(&str, i32)",
        columns(lines).into_iter().map(|[map, seconds]| format!("({map:?}, {seconds})")),
    )
}

pub(crate) fn strings(lines: &[String]) -> String {
    let rows = columns(lines);
    let entries = rows.iter().map(|[_, mnemonic, rest]| {
        let (original, text) =
            rest.split_at(rest.find('"').unwrap_or_else(|| panic!("{mnemonic} needs a text")));
        let original = fingerprint(original.trim());
        format!("BuiltInText {{ mnemonic: {mnemonic:?}, text: {text}, original: {original} }}")
    });
    named("Text", &rows) + &slice("TEXTS", "BuiltInText", entries)
}

fn fingerprint(word: &str) -> String {
    match word.split_once(':') {
        Some((length, checksum)) => {
            format!("Some(Fingerprint {{ length: {length}, checksum: 0x{checksum} }})")
        }
        None => "None".to_owned(),
    }
}
