//! Demos, maps and patches made by code, and the hashes of how dsda-doom plays them.
//!
//! The tests check that every demo still gives its hashes, and that inverting any one compatibility flag
//! changes some demo's. The program writes the demos out for another engine, and renews the two tables.

mod case;
#[cfg(test)]
mod cheats;
mod demo;
mod editor_numbers;
mod flags;
mod hashes;
mod iwad;
mod random;
mod scenes;

use std::{env, fs, path::Path};

use anyhow::{Context, Result, bail};

use case::Case;

const USAGE: &str = "\
usage: cargo run -p smelt-exactness -- COMMAND

  write DIR   Write every demo with its files to DIR. DIR/cases.tsv lists the arguments of each, and DIR/old.tsv of those
              that are played by the rules of dsda-doom 0.25.
  renew       Play every demo, and rewrite hashes.txt and flags.txt.";

fn main() -> Result<()> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [command, folder] if command == "write" => write(Path::new(folder)),
        [command] if command == "renew" => renew(),
        _ => bail!(USAGE),
    }
}

/// The short scenes come first, so that the search for a demo that notices a flag prefers them.
fn cases() -> Vec<Case> {
    scenes::cases().into_iter().chain(random::cases()).collect()
}

fn write(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let folder = folder.canonicalize()?;
    let (mut table, mut old_table) = (String::new(), String::new());
    for case in cases() {
        let mut arguments = case.flags();
        for (flag, name, bytes) in case.files() {
            let path = folder.join(name);
            save(&path, bytes)?;
            arguments += &format!(" {flag} '{}'", path.display());
        }
        let row = format!("{}\t{arguments}\n", case.name);
        table += &row;
        if !case.is_of_today {
            old_table += &row;
        }
    }
    save(&folder.join("old.tsv"), old_table)?;
    save(&folder.join("cases.tsv"), table)
}

fn renew() -> Result<()> {
    let demos: Vec<_> = cases().iter().map(Case::load).collect();
    let hashes = hashes::Table::of(&demos);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    save(&folder.join("hashes.txt"), hashes.to_string())?;
    save(&folder.join("flags.txt"), flags::search(&demos, &hashes))
}

fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}
