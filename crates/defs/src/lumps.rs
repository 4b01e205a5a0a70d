//! The small text lumps: COMPLVL, OPTIONS and MUSINFO.

use std::collections::BTreeMap;

use smelt_wad::{LumpName, decode_text};

use crate::{Engine, MapId, number::leading_number, problem::quote};

/// The engine that a COMPLVL lump asks for. An unknown one gets a warning.
///
/// ID24 counts as the MBF21 that it is built on. [`declares_id24`] tells them apart.
pub fn declared_engine(complvl: &[u8]) -> Option<Engine> {
    match decode_text(complvl).trim().to_ascii_lowercase().as_str() {
        "vanilla" => Some(Engine::Doom),
        "boom" => Some(Engine::Boom),
        "mbf" => Some(Engine::Mbf),
        "mbf21" | "id24" => Some(Engine::Mbf21),
        other => {
            log::warn!("COMPLVL says {}, which is none of vanilla, boom, mbf, mbf21 and id24", quote(other));
            None
        }
    }
}

/// Whether a COMPLVL lump asks for ID24.
pub fn declares_id24(complvl: &[u8]) -> bool {
    decode_text(complvl).trim().eq_ignore_ascii_case("id24")
}

/// MBF's OPTIONS lump, in which a WAD sets rules of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options(BTreeMap<String, i32>);

impl Options {
    /// Reads the lines that have a name and a number. The rest are comments, or other ports' settings.
    pub fn parse(bytes: &[u8]) -> Self {
        let text = decode_text(bytes);
        let options = text.lines().filter_map(|line| {
            let (name, value) = line.trim().split_once([' ', '\t', '='])?;
            Some((name.to_ascii_lowercase(), leading_number(value.trim_start_matches([' ', '\t', '=']))?))
        });
        Self(options.filter(|(name, _)| name.starts_with(|c: char| c.is_ascii_alphabetic())).collect())
    }

    /// The value of an option, whose name is in lower case.
    pub fn get(&self, name: &str) -> Option<i32> {
        self.0.get(name).copied()
    }
}

/// The MUSINFO lump, which gives each map's music changers their songs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MusicChanges(BTreeMap<(LumpName, i32), LumpName>);

impl MusicChanges {
    /// Reads a list of maps' names, each followed by pairs of a number and a lump.
    pub fn parse(bytes: &[u8]) -> Self {
        let text = decode_text(bytes);
        let code =
            text.lines().map(|line| line.split(';').flat_map(|part| part.split("//")).next().unwrap_or(line));
        let mut words = code.flat_map(str::split_whitespace).map(|word| word.trim_matches('"'));
        let mut songs = BTreeMap::new();
        let mut map = LumpName::default();
        while let Some(word) = words.next() {
            if MapId::parse(word).is_some() {
                map = word.into();
            } else if let Ok(number) = word.parse()
                && let Some(song) = words.next()
            {
                songs.insert((map, number), song.into());
            }
        }
        Self(songs)
    }

    /// The song for the changer with that number, from 1 to 64, in a map.
    pub fn song(&self, map: impl Into<LumpName>, number: i32) -> Option<LumpName> {
        self.0.get(&(map.into(), number)).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn complvl_may_have_any_case_and_a_line_end() {
        assert_eq!(declared_engine(b"\xef\xbb\xbfMBF21\r\n"), Some(Engine::Mbf21));
        assert_eq!(declared_engine(b"vanilla"), Some(Engine::Doom));
        assert_eq!(declared_engine(b"zdoom"), None);
    }

    #[test]
    fn options_skip_comments_and_keep_the_last_value() {
        let options =
            Options::parse(b"# comp_soul 1\rCOMP_VILE 0\rcomp_vile\t1\rfriend_distance = 96\rname \"x\"");
        let values = ["comp_soul", "comp_vile", "friend_distance", "name"].map(|name| options.get(name));
        assert_eq!(values, [None, Some(1), Some(96), None]);
    }

    #[test]
    fn each_map_has_its_own_songs() {
        let changes =
            MusicChanges::parse(b"MAP01\n1 d_evil ; 3 D_NO\n02 E1M1\n\nmap02 // 4 D_NO\n1 \"D_DEAD\"\n2");
        assert_eq!(changes.song("MAP01", 1), Some("D_EVIL".into()));
        assert_eq!(changes.song("MAP01", 2), Some("E1M1".into()));
        assert_eq!(changes.song("MAP02", 1), Some("D_DEAD".into()));
        assert_eq!(changes.0.len(), 3);
    }
}
