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
        Self::find(|text| match text.original {
            None => text.text.as_bytes().eq_ignore_ascii_case(original),
            Some(known) => known == fingerprint,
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
    /// If `text` is a stand-in, what it stands in for.
    pub original: Option<Fingerprint>,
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

/// The stretches of a program that could be passages.
struct Passages<'a>(Vec<&'a [u8]>);

impl<'a> Passages<'a> {
    /// Shorter texts are in `strings.txt` as they are.
    const SHORTEST: usize = 40;

    fn of(program: &'a [u8]) -> Self {
        Self(program.split(|&byte| byte == 0).filter(|run| run.len() >= Self::SHORTEST).collect())
    }

    /// A passage ends in a zero byte, but the linker's padding may run into its start.
    fn find(&self, wanted: Fingerprint) -> Option<&'a str> {
        let tails = self.0.iter().filter_map(|run| run.get(run.len().checked_sub(wanted.length)?..));
        tails
            .filter_map(|tail| str::from_utf8(tail).ok())
            .find(|tail| Fingerprint::of(tail.as_bytes()) == wanted)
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
    /// The texts that ID24 lets a patch add, by their keys in lower case.
    added: BTreeMap<String, Text>,
}

impl Strings {
    /// The text with that key in a patch's `[STRINGS]` section, which may be one that a patch added.
    pub fn named(&self, mnemonic: &str) -> Option<Text> {
        Text::from_mnemonic(mnemonic).or_else(|| self.added.get(&mnemonic.to_ascii_lowercase()).copied())
    }

    /// The same, but a new key that starts with `USER_` or `ID24_` gets a text, which is empty.
    pub(crate) fn named_or_new(&mut self, mnemonic: &str) -> Option<Text> {
        let (key, new) = (mnemonic.to_ascii_lowercase(), Text((TEXTS.len() + self.added.len()) as u32));
        let may_be_added = key.starts_with("user_") || key.starts_with("id24_");
        if may_be_added { Some(*self.added.entry(key).or_insert(new)) } else { Text::from_mnemonic(mnemonic) }
    }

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
        let original = TEXTS.get(text.index()).and_then(|text| text.original);
        match original {
            Some(original) if !self.is_patched(text) => original.length,
            _ => self[text].chars().count(),
        }
    }

    /// Takes the original's long passages from the bytes of `DOOM.EXE` or `DOOM2.EXE`, and says how many it found.
    /// Patched texts stay as they are.
    pub fn read_executable(&mut self, executable: &[u8]) -> usize {
        let passages = Passages::of(executable);
        for (index, text) in TEXTS.iter().enumerate() {
            if let Some(passage) = text.original.and_then(|original| passages.find(original)) {
                self.from_executable.insert(Text(index as u32), passage.to_owned());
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A passage with that fingerprint, since the real one is not here to test with. A CRC is linear, so Gaussian
    /// elimination finds which of the last 64 letters must be `c` among the `b`s.
    fn forged(Fingerprint { length, checksum }: Fingerprint) -> String {
        let with = |choices: u64| -> Vec<u8> {
            (0..length).rev().map(|place| b'b' + u8::from(place < 64 && choices >> place & 1 != 0)).collect()
        };
        let change = |choices| crc32fast::hash(&with(choices)) ^ crc32fast::hash(&with(0));
        let reduce = |basis: &[u64], choices: u64, wanted: u32| {
            let distance = |choices| change(choices) ^ wanted;
            basis.iter().fold(choices, |choices, &row| {
                [choices, choices ^ row].into_iter().min_by_key(|&c| distance(c)).unwrap()
            })
        };
        let mut basis = Vec::new();
        for place in 0..64 {
            basis.push(reduce(&basis, 1 << place, 0));
        }
        String::from_utf8(with(reduce(&basis, 0, checksum ^ crc32fast::hash(&with(0))))).unwrap()
    }

    fn passage_for(text: Text) -> String {
        forged(TEXTS[text.index()].original.unwrap())
    }

    #[test]
    fn a_replaced_story_is_recognised_by_its_length_and_checksum_in_any_case() {
        let passage = passage_for(Text::DOOM2_STORY_6);
        assert_eq!(Text::from_original(passage.to_uppercase().as_bytes()), Some(Text::DOOM2_STORY_6));
        assert_eq!(Text::from_original(passage.replacen('b', "a", 1).as_bytes()), None);
    }

    #[test]
    fn a_story_comes_from_the_wad_then_the_program_then_our_own_words() {
        let (text, mut strings) = (Text::EPISODE_STORY_1, Strings::default());
        assert!(strings[text].starts_with("The last guardian"));

        let passage = passage_for(text);
        assert_eq!(strings.read_executable(format!("MZ\0\0padding{passage}\0more").as_bytes()), 1);
        assert_eq!((&strings[text], strings.length(text)), (passage.as_str(), 440));

        strings.patched.insert(text, "Ours".into());
        assert_eq!((&strings[text], strings.length(text)), ("Ours", 4));
    }

    #[test]
    fn each_edition_has_its_own_map_names() {
        let strings = Strings::default();
        assert_eq!(strings.map_name(MapId::new(4, 9), Edition::Ultimate), Some("E4M9: Fear"));
        assert_eq!(strings.map_name(MapId::new(1, 1), Edition::Plutonia), Some("level 1: congo"));
        assert_eq!(strings.map_name(MapId::new(1, 33), Edition::Tnt), None);
        assert_eq!(strings.map_name(MapId::new(1, 10), Edition::Ultimate), None);
    }
}
