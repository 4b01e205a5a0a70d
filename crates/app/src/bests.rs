//! A runner's record at one kind of run: how often they have tried it, and their best time for each map.

use std::fmt::Write;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use smelt_game::{Content, Setup, Split};
use smelt_sim::Multiplayer;

use crate::Storage;

const LONGEST_FILE: u64 = 1 << 20;
const HEADING: &str = "# Each map, its best time in tics, and the best total on leaving it.";

/// One file of lines: `attempts 41`, then one such as `MAP01 349 315` for each map.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bests {
    pub(crate) path: PathBuf,
    pub(crate) attempts: u32,
    pub(crate) splits: Vec<Split>,
}

impl Bests {
    /// The name of the file for runs that begin so. Runs that are not comparable have different ones.
    pub(crate) fn file_name(content: &Content, setup: &Setup) -> String {
        let modes = [
            (setup.fast, "-fast"),
            (setup.respawn, "-respawn"),
            (setup.no_monsters, "-nomo"),
            (setup.coop_spawns, "-coopspawns"),
            (setup.multiplayer != Multiplayer::Off, "-net"),
        ];
        let modes: String = modes.into_iter().filter_map(|(on, word)| on.then_some(word)).collect();
        let (map, skill) = (content.map_lump(setup.map), setup.skill as usize + 1);
        format!("{map}-skill{skill}-cl{}{modes}.splits", setup.complevel.number())
    }

    /// Reads the file. A missing one is an empty record.
    pub(crate) fn load(storage: &dyn Storage, path: &Path) -> Result<Self> {
        let mut bests = Self { path: path.to_owned(), attempts: 0, splits: Vec::new() };
        let bytes = match storage.read(path, LONGEST_FILE) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes.with_context(|| path.display().to_string())?,
        };
        for (line, number) in smelt_wad::decode_text(&bytes).lines().zip(1..) {
            let fault = || {
                format!("{}: line {number}: expected `attempts N`, or a map and two numbers", path.display())
            };
            bests.read_line(line).with_context(fault)?;
        }
        Ok(bests)
    }

    fn read_line(&mut self, line: &str) -> Option<()> {
        match *line.split('#').next()?.split_whitespace().collect::<Vec<_>>() {
            [] => {}
            [key, count] if key.eq_ignore_ascii_case("attempts") => self.attempts = count.parse().ok()?,
            [map, tics, total] => {
                self.improve(Split::new(map.into(), tics.parse().ok()?, total.parse().ok()?))
            }
            _ => return None,
        }
        Some(())
    }

    pub(crate) fn store(&self, storage: &dyn Storage) -> Result<()> {
        let mut text = format!("attempts {}\n{HEADING}\n", self.attempts);
        for Split { map, tics, total_tics, .. } in &self.splits {
            let _ = writeln!(text, "{map} {tics} {total_tics}");
        }
        storage.store(&self.path, text.as_bytes())
    }

    /// Keeps whichever of a map's two times is better than before.
    pub(crate) fn improve(&mut self, split: Split) {
        match self.splits.iter_mut().find(|best| best.map == split.map) {
            Some(best) => {
                (best.tics, best.total_tics) =
                    (best.tics.min(split.tics), best.total_tics.min(split.total_tics))
            }
            None => self.splits.push(split),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::Memory;

    fn load(bytes: &[u8]) -> Result<Bests> {
        let (memory, path) = (Memory::default(), Path::new("a.splits"));
        memory.write(path, bytes).unwrap();
        Bests::load(&memory, path)
    }

    #[test]
    fn a_file_that_has_been_through_an_editor_reads_the_same() {
        let clean = load(b"attempts 41\nMAP01 349 315\n").unwrap();
        assert_eq!((clean.attempts, &clean.splits), (41, &vec![Split::new("MAP01".into(), 349, 315)]));
        let edited = "\u{feff}Attempts\t41 \r\n\r\n# mine\r\n  map01  349 315 # lucky";
        let utf16: Vec<u8> = edited.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!([load(edited.as_bytes()).unwrap(), load(&utf16).unwrap()], [clean.clone(), clean]);
    }

    #[test]
    fn a_bad_line_is_named() {
        assert!(load(b"attempts 2\nMAP01 fast 3").unwrap_err().to_string().starts_with("a.splits: line 2: "));
    }
}
