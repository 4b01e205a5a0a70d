//! Interlevel lumps: an intermission's background, with its animations and its song.

use serde::Deserialize;
use serde_repr::Deserialize_repr;
use smelt_wad::LumpName;

use crate::{JsonLump, fields};

/// What is behind an intermission's figures.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Interlevel {
    /// The song.
    #[serde(deserialize_with = "fields::name")]
    pub music: LumpName,
    /// The picture behind all else.
    #[serde(rename = "backgroundimage", deserialize_with = "fields::name")]
    pub background: LumpName,
    #[serde(default, deserialize_with = "fields::or_default")]
    layers: Vec<Layer>,
}

impl JsonLump for Interlevel {
    const TYPE: &str = "interlevel";
}

impl Interlevel {
    /// The animations that show on an occasion, from back to front.
    pub fn animations(&self, occasion: &Occasion) -> impl Iterator<Item = &Animation> {
        let hold = |conditions: &[Condition]| conditions.iter().all(|condition| condition.holds(occasion));
        let layers = self.layers.iter().filter(move |layer| hold(&layer.conditions));
        layers.flat_map(|layer| &layer.anims).filter(move |animation| hold(&animation.conditions))
    }
}

/// What an interlevel's conditions ask about.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Occasion {
    /// Whether the next map is being announced, and not the last one's figures counted.
    pub is_entering: bool,
    /// The number of the map that is left or entered.
    pub map: i32,
    /// Whether that is a secret one.
    pub is_secret_map: bool,
    /// The numbers of the episode's maps that have been finished.
    pub visited: Vec<i32>,
    /// Whether any of those is secret.
    pub has_visited_secret_map: bool,
}

#[derive(Clone, Debug, Deserialize)]
struct Layer {
    #[serde(deserialize_with = "fields::at_least_one")]
    anims: Vec<Animation>,
    #[serde(default, deserialize_with = "fields::or_default")]
    conditions: Vec<Condition>,
}

/// Pictures that follow one another in one place.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Animation {
    /// Its place on the 320x200 screen.
    pub x: i16,
    /// The same, from the top.
    pub y: i16,
    #[serde(deserialize_with = "fields::at_least_one")]
    frames: Vec<Frame>,
    #[serde(default, deserialize_with = "fields::or_default")]
    conditions: Vec<Condition>,
}

impl Animation {
    /// The picture that shows after that many tics. `chance` gives a number for each turn of a frame, which settles
    /// the lengths that are random.
    pub fn picture(&self, mut tics: u32, chance: impl Fn(u32) -> u32) -> Option<LumpName> {
        // A screen that is left standing starts over after some minutes, which keeps this loop short.
        tics %= 1 << 14;
        for (frame, turn) in self.frames.iter().cycle().zip(0..) {
            let mut length = match frame.timing.length {
                Length::Endless => return frame.image,
                Length::Fixed => frame.tics,
                Length::Random => {
                    frame.tics + chance(turn) % (frame.most_tics.saturating_sub(frame.tics) + 1)
                }
            };
            if turn == 0 && frame.timing.starts_part_way {
                length = 1 + chance(u32::MAX) % length;
            }
            let Some(rest) = tics.checked_sub(length) else { return frame.image };
            tics = rest;
        }
        None
    }
}

#[derive(Clone, Debug, Deserialize)]
struct Frame {
    #[serde(deserialize_with = "fields::optional_name")]
    image: Option<LumpName>,
    #[serde(rename = "type")]
    timing: Timing,
    #[serde(rename = "duration", default = "fields::one_tic", deserialize_with = "fields::tics")]
    tics: u32,
    #[serde(rename = "maxduration", default = "fields::one_tic", deserialize_with = "fields::tics")]
    most_tics: u32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "u32")]
struct Timing {
    length: Length,
    starts_part_way: bool,
}

#[derive(Clone, Copy, Debug)]
enum Length {
    Endless,
    Fixed,
    Random,
}

impl TryFrom<u32> for Timing {
    type Error = String;

    fn try_from(bits: u32) -> Result<Self, String> {
        let length = match bits & 7 {
            1 => Length::Endless,
            2 => Length::Fixed,
            4 => Length::Random,
            _ => return Err(format!("a frame's type must have one of the bits 1, 2 and 4, unlike {bits}")),
        };
        Ok(Self { length, starts_part_way: bits & 0x1000 != 0 })
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
struct Condition {
    condition: Test,
    #[serde(default, deserialize_with = "fields::or_default")]
    param: i32,
}

#[derive(Clone, Copy, Debug, Deserialize_repr)]
#[repr(u8)]
enum Test {
    Always = 0,
    MapIsAfter = 1,
    MapIs = 2,
    MapWasVisited = 3,
    MapIsNotSecret = 4,
    SecretMapWasVisited = 5,
    IsTally = 6,
    IsEntering = 7,
}

impl Condition {
    fn holds(self, occasion: &Occasion) -> bool {
        match self.condition {
            Test::Always => true,
            Test::MapIsAfter => occasion.map > self.param,
            Test::MapIs => occasion.map == self.param,
            Test::MapWasVisited => occasion.visited.contains(&self.param),
            Test::MapIsNotSecret => !occasion.is_secret_map,
            Test::SecretMapWasVisited => occasion.has_visited_secret_map,
            Test::IsTally => !occasion.is_entering,
            Test::IsEntering => occasion.is_entering,
        }
    }
}
