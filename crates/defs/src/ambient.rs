//! SNDINFO's ambient sounds, which things 14001 to 14064 place in a map.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use smelt_units::TICS_PER_SECOND;
use smelt_wad::{LumpName, Resources, decode_text};

use crate::problem::{Reporter, described, quote};

/// The editor numbers of sounds 1 to 64.
pub const AMBIENT_THINGS: RangeInclusive<i16> = 14_001..=14_064;

/// The ambient sounds that the files define.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AmbientSounds(BTreeMap<i16, Ambient>);

/// A sound that belongs to a place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ambient {
    /// The sound.
    pub lump: LumpName,
    /// How much faster than other sounds it fades with distance. At 0 it is heard everywhere alike.
    pub attenuation: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// The tics from one start to the next. Without them, it loops.
    pub wait: Option<RangeInclusive<u32>>,
}

impl AmbientSounds {
    /// Reads every SNDINFO lump, in load order. ZDoom's other commands are passed over, and faults get a warning.
    pub fn load(resources: &Resources) -> Self {
        let (mut lumps, mut sounds) = (HashMap::new(), Vec::new());
        for lump in resources.lumps_named("SNDINFO") {
            let mut reporter = Reporter::new(&described(lump));
            for (words, line) in lines_of_words(&decode_text(&lump.bytes()).to_lowercase()).zip(1..) {
                match words[..] {
                    ["$ambient", ref rest @ ..] => match parse_ambient(rest) {
                        Some((number, name, sound)) => sounds.push((number, name.to_owned(), sound, lump)),
                        None => reporter.warn(line, USAGE),
                    },
                    [name, lump, ..] if !name.starts_with('$') => {
                        _ = lumps.insert(name.to_owned(), lump.into())
                    }
                    _ => {}
                }
            }
        }
        let resolved = sounds.into_iter().filter_map(|(number, name, sound, source)| {
            let lump: Option<LumpName> = lumps.get(&name).copied().filter(|&lump| resources.contains(lump));
            if lump.is_none() {
                let cause =
                    format_args!("ambient sound {number} is silent, since {} has no lump", quote(&name));
                log::warn!("{}", source.error(cause));
            }
            Some((number, Ambient { lump: lump?, ..sound }))
        });
        Self(resolved.collect())
    }

    /// The sound that a thing with this editor number places.
    pub fn placed_by(&self, editor_number: i16) -> Option<&Ambient> {
        AMBIENT_THINGS.contains(&editor_number).then(|| self.0.get(&(editor_number - 14_000)))?
    }
}

const USAGE: &str = "expected $ambient NUMBER SOUND [point [ATTENUATION] | world], \
                     then continuous, periodic SECONDS or random LEAST MOST, then VOLUME";

/// The words of each line, without comments, quotes and equals signs.
fn lines_of_words(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let mut is_in_comment = false;
    text.lines().map(move |mut line| {
        let mut words = Vec::new();
        while !line.is_empty() {
            let (part, rest) = line.split_once(if is_in_comment { "*/" } else { "/*" }).unzip();
            if !is_in_comment {
                let part = part.unwrap_or(line);
                let code = part.split("//").next().unwrap_or(part);
                words.extend(code.split(|c: char| c.is_whitespace() || c == '=' || c == '"'));
                if code.len() < part.len() {
                    break;
                }
            }
            is_in_comment ^= rest.is_some();
            line = rest.unwrap_or_default();
        }
        words.retain(|word| !word.is_empty());
        words
    })
}

/// The sound's number, the name of its lump in SNDINFO, and the rest of it.
fn parse_ambient<'a>(words: &[&'a str]) -> Option<(i16, &'a str, Ambient)> {
    let amount = |word: &str| word.parse::<f32>().ok().filter(|amount| amount.is_finite());
    let tics = |seconds| amount(seconds).map(|seconds| ((seconds * TICS_PER_SECOND as f32) as u32).max(1));
    let ([number, name], rest) = words.split_first_chunk()?;
    let (attenuation, rest) = match rest {
        ["point", given, rest @ ..] if amount(given).is_some() => (amount(given)?, rest),
        ["point", rest @ ..] => (1.0, rest),
        ["world" | "surround", rest @ ..] | rest => (0.0, rest),
    };
    let (wait, volume) = match *rest {
        ["continuous", volume, ..] => (None, volume),
        ["periodic", seconds, volume, ..] => (Some(tics(seconds)?..=tics(seconds)?), volume),
        ["random", least, most, volume, ..] => (Some(tics(least)?..=tics(most)?.max(tics(least)?)), volume),
        _ => return None,
    };
    let attenuation = if attenuation < 0.0 { 1.0 } else { attenuation };
    let sound =
        Ambient { lump: LumpName::default(), attenuation, volume: amount(volume)?.clamp(0.0, 1.0), wait };
    Some((number.parse().ok()?, name, sound))
}
