//! Finale lumps: a last picture, a scroll, or a cast call of a mod's own.

use serde::Deserialize;
use serde_repr::Deserialize_repr;
use smelt_wad::LumpName;

use crate::json::Version;
use crate::{JsonLump, fields, translation};

/// An ending. With neither a scroll nor a cast, it is a picture.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Finale {
    #[serde(rename = "type")]
    kind: Kind,
    /// The song.
    #[serde(deserialize_with = "fields::name")]
    pub music: LumpName,
    /// The picture, which for a scroll is the one that it ends on.
    #[serde(deserialize_with = "fields::name")]
    pub background: LumpName,
    /// Whether the game goes on to the next map after it.
    #[serde(rename = "donextmap", default)]
    pub leads_on: bool,
    /// The scroll.
    #[serde(rename = "bunny")]
    pub scroll: Option<Scroll>,
    /// The cast call.
    #[serde(rename = "castrollcall")]
    pub cast: Option<Cast>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize_repr)]
#[repr(u8)]
enum Kind {
    Picture = 0,
    Scroll = 1,
    Cast = 2,
}

impl JsonLump for Finale {
    const TYPE: &str = "finale";

    fn complete(&mut self, _: Version) -> Result<(), String> {
        if self.scroll.is_some() != (self.kind == Kind::Scroll) {
            Err("it must have a \"bunny\" if its type is 1, and otherwise none".to_owned())
        } else if self.cast.is_some() != (self.kind == Kind::Cast) {
            Err("it must have a \"castrollcall\" if its type is 2, and otherwise none".to_owned())
        } else {
            Ok(())
        }
    }
}

/// A scroll like that of Doom's third episode.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Scroll {
    /// The picture on the right, which it starts on.
    #[serde(rename = "stitchimage", deserialize_with = "fields::name")]
    pub right: LumpName,
    #[serde(default, deserialize_with = "fields::or_default")]
    overlay: String,
    /// How many pictures follow one another over it, once it has stopped.
    #[serde(rename = "overlaycount", default)]
    pub overlay_count: u32,
    /// DeHackEd's number for the sound of each.
    #[serde(rename = "overlaysound", default)]
    pub overlay_sound: i32,
    /// Their place on the 320x200 screen.
    #[serde(rename = "overlayx", default)]
    pub overlay_x: i16,
    /// The same, from the top.
    #[serde(rename = "overlayy", default)]
    pub overlay_y: i16,
}

impl Scroll {
    /// One of those pictures, counted from 0. Its name may hold the number as C prints it: `END%d` or `END%02i`.
    pub fn overlay(&self, number: u32) -> LumpName {
        let Some((before, rest)) = self.overlay.split_once('%') else { return (&self.overlay).into() };
        let (width, after) = rest.split_once(['d', 'i', 'u']).unwrap_or((rest, ""));
        let width = width.trim_start_matches('.').parse().unwrap_or(0).min(LumpName::MAX_LEN);
        format_args!("{before}{number:0width$}{after}").into()
    }
}

/// A parade of monsters.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Cast {
    /// There is at least one. The re-release's own lumps use the second name.
    #[serde(rename = "castmembers", alias = "castanims", deserialize_with = "fields::at_least_one")]
    pub members: Vec<Member>,
}

/// One of a cast.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// The key of its name in a patch's `[STRINGS]`.
    pub name: String,
    /// DeHackEd's number for the sound that it comes on with.
    #[serde(rename = "alertsound", default)]
    pub alert_sound: i32,
    /// What it does, again and again, until it is shot.
    #[serde(rename = "aliveframes", deserialize_with = "fields::at_least_one")]
    pub alive: Vec<Frame>,
    /// What it does then.
    #[serde(rename = "deathframes", deserialize_with = "fields::at_least_one")]
    pub dying: Vec<Frame>,
}

/// One picture of a cast member.
#[derive(Clone, Copy, Debug, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// A sprite or any other picture.
    #[serde(deserialize_with = "fields::name")]
    pub lump: LumpName,
    /// The table that makes it translucent.
    #[serde(default, deserialize_with = "fields::optional_name")]
    pub tranmap: Option<LumpName>,
    /// Its colours.
    #[serde(default, deserialize_with = "translation::optional_name")]
    pub translation: Option<LumpName>,
    /// Whether it is mirrored.
    #[serde(default)]
    pub flipped: bool,
    /// How long it shows.
    #[serde(rename = "duration", deserialize_with = "fields::tics")]
    pub tics: u32,
    /// DeHackEd's number for the sound that it starts with.
    #[serde(default)]
    pub sound: i32,
}
