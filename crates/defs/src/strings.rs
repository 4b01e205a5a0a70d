//! Messages, map names and story texts.
//!
//! The original's long passages are not in this program. It knows their lengths and checksums, which is enough to
//! time them, to tell which one a patch replaces, and to find them in the user's own `DOOM.EXE`.

use std::{collections::BTreeMap, ops::Index};

use smelt_units::define_id;

use crate::{Edition, GameMode, MapId, built_in::TEXTS};

define_id! {
    /// One of the game's texts.
    pub Text
}

impl Text {
    /// The text with that key in a patch's `[STRINGS]` section.
    pub fn from_mnemonic(mnemonic: &str) -> Option<Self> {
        Self::find(|text| text.mnemonic.eq_ignore_ascii_case(mnemonic))
    }

    /// The text that reads like this in the original, letter case aside.
    pub(crate) fn from_original(original: &[u8]) -> Option<Self> {
        let fingerprint = Fingerprint::of(original);
        Self::find(|text| match text.originals {
            [] => text.text.as_bytes().eq_ignore_ascii_case(original),
            originals => originals.contains(&fingerprint),
        })
    }

    fn find(is_wanted: impl Fn(&BuiltInText) -> bool) -> Option<Self> {
        TEXTS.iter().position(is_wanted).map(|index| Self(index as u32))
    }

    /// The text `position` rows into the run from `first` to `last`.
    fn among(first: Self, last: Self, position: u32) -> Option<Self> {
        Some(Self(first.0 + position)).filter(|&text| text <= last)
    }
}

/// A row of `strings.txt`.
pub(crate) struct BuiltInText {
    pub mnemonic: &'static str,
    pub text: &'static str,
    /// If `text` is a stand-in, the forms that the original takes. The first is dsda-doom's.
    pub originals: &'static [Fingerprint],
}

/// Identifies a passage, letter case aside, without holding it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    pub length: usize,
    pub checksum: u32,
}

impl Fingerprint {
    fn of(passage: &[u8]) -> Self {
        Self { length: passage.len(), checksum: crc32fast::hash(&passage.to_ascii_lowercase()) }
    }
}

/// What a text screen shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Story<'a> {
    /// The passage.
    pub text: &'a str,
    /// How many characters the screen's timing must allow for: the original's, where `text` stands in for it.
    pub length: usize,
    /// The flat behind it.
    pub background: &'a str,
}

/// The game's texts, indexed by [`Text`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Strings {
    pub(crate) patched: BTreeMap<Text, String>,
    from_executable: BTreeMap<Text, String>,
}

impl Strings {
    /// Whether a patch changed the text.
    pub fn is_patched(&self, text: Text) -> bool {
        self.patched.contains_key(&text)
    }

    /// A map's title, such as "E1M1: Hangar", if the edition has that map.
    pub fn map_name(&self, map: MapId, edition: Edition) -> Option<&str> {
        let (episode, map) = (u32::from(map.episode).checked_sub(1)?, u32::from(map.map).checked_sub(1)?);
        let text = match (edition, edition.mode()) {
            (Edition::Tnt, _) => Text::among(Text::TNT_NAME_MAP01, Text::TNT_NAME_MAP32, map),
            (Edition::Plutonia, _) => Text::among(Text::PLUTONIA_NAME_MAP01, Text::PLUTONIA_NAME_MAP32, map),
            (_, GameMode::Commercial) => Text::among(Text::NAME_MAP01, Text::NAME_MAP33, map),
            _ => Text::among(Text::NAME_E1M1, Text::NAME_E4M9, episode * 9 + map).filter(|_| map < 9),
        };
        text.map(|text| &self[text])
    }

    /// The text screen of a map's episode, or in Doom II the one that can follow the map.
    pub fn story(&self, map: MapId, edition: Edition) -> Option<Story<'_>> {
        const DOOM2_STORY_MAPS: [u8; 6] = [6, 11, 20, 30, 15, 31];
        let first = match edition {
            Edition::Tnt => Text::TNT_STORY_1,
            Edition::Plutonia => Text::PLUTONIA_STORY_1,
            _ if edition.mode() == GameMode::Commercial => Text::DOOM2_STORY_1,
            _ => Text::EPISODE_STORY_1,
        };
        let (position, first_background) = if edition.mode() == GameMode::Commercial {
            (DOOM2_STORY_MAPS.iter().position(|&number| number == map.map)?, Text::DOOM2_BACKGROUND_1)
        } else {
            ((1..=4).position(|episode| episode == map.episode)?, Text::EPISODE_BACKGROUND_1)
        };
        let [text, background] = [first, first_background].map(|first| Text(first.0 + position as u32));
        Some(Story { text: &self[text], length: self.length(text), background: &self[background] })
    }

    /// How many characters the text has in the original, or as patched.
    pub fn length(&self, text: Text) -> usize {
        let original = TEXTS.get(text.index()).and_then(|text| text.originals.first());
        match original {
            Some(original) if !self.is_patched(text) => original.length,
            _ => self[text].chars().count(),
        }
    }

    /// Takes the original's long passages from the bytes of `DOOM.EXE` or `DOOM2.EXE`, and says how many it found.
    /// Patched texts stay as they are.
    pub fn read_executable(&mut self, executable: &[u8]) -> usize {
        // A passage ends in a zero byte, but padding may run into its start.
        let runs: Vec<&[u8]> = executable.split(|&byte| byte == 0).filter(|run| run.len() >= 32).collect();
        for (index, text) in TEXTS.iter().enumerate() {
            let found = text.originals.iter().find_map(|&original| {
                let tails = runs.iter().filter_map(|run| run.get(run.len().checked_sub(original.length)?..));
                tails.filter(|tail| tail.is_ascii()).find(|tail| Fingerprint::of(tail) == original)
            });
            if let Some(passage) = found {
                self.from_executable
                    .insert(Text(index as u32), String::from_utf8_lossy(passage).into_owned());
            }
        }
        self.from_executable.len()
    }
}

impl Index<Text> for Strings {
    type Output = str;

    fn index(&self, text: Text) -> &str {
        match self.patched.get(&text).or_else(|| self.from_executable.get(&text)) {
            Some(replacement) => replacement,
            None => TEXTS.get(text.index()).map_or("", |text| text.text),
        }
    }
}
