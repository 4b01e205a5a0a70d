//! Translations, which give each palette index another.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use smelt_wad::{LumpName, Resources};

use crate::{JsonLump, fields};

/// The palette's greens, which a player's sprite is drawn in.
const GREENS: std::ops::Range<usize> = 0x70..0x80;
/// The translations that need no lump, each with the start and the length of the range that green becomes.
const BUILT_IN: [(&str, usize, usize); 8] = [
    ("T_GREEN", 0x70, 16),
    ("T_INDIGO", 0x60, 16),
    ("T_BROWN", 0x40, 16),
    ("T_RED", 0x20, 16),
    ("T_YELLOW", 160, 8),
    ("T_BLUE", 196, 12),
    ("T_NAVY", 240, 8),
    // A lump's name is cut to eight letters.
    ("T_MAGENT", 250, 5),
];

/// Other colours for a sprite or a picture.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Translation {
    /// What each palette index becomes.
    #[serde(deserialize_with = "table")]
    pub table: [u8; 256],
    /// The picture behind the face of a player in these colours.
    #[serde(rename = "sbarback", default, deserialize_with = "fields::optional_name")]
    pub face_background: Option<LumpName>,
    /// Whether that picture goes through the table.
    #[serde(rename = "sbartranslate", default)]
    pub translates_face_background: bool,
    /// The player's badge in an intermission.
    #[serde(rename = "interback", default, deserialize_with = "fields::optional_name")]
    pub badge: Option<LumpName>,
    /// Whether that picture goes through the table.
    #[serde(rename = "intertranslate", default)]
    pub translates_badge: bool,
}

impl JsonLump for Translation {
    const TYPE: &str = "translation";
}

impl Translation {
    /// The names of the four players' usual translations.
    pub fn usual_names() -> [LumpName; 4] {
        std::array::from_fn(|player| BUILT_IN[player].0.into())
    }

    /// The lump of that name, or else the built-in translation. The lack of both gets a warning.
    pub fn named(resources: &Resources, name: LumpName) -> Option<Self> {
        let translation = Self::load(resources, name).or_else(|| Self::built_in(name));
        if translation.is_none() && !resources.contains(name) {
            log::warn!("there is no translation {name}, so colours stay as they are");
        }
        translation
    }

    fn built_in(name: LumpName) -> Option<Self> {
        let number = BUILT_IN.iter().position(|&(known, ..)| name == known)?;
        let (_, start, length) = BUILT_IN[number];
        let translate = |index| match index {
            _ if GREENS.contains(&index) => start + (index - GREENS.start) * length / GREENS.len(),
            other => other,
        };
        // Doom has pictures for four colours. The rest are made from the green ones.
        let (picture, is_made) = if number < 4 { (number, false) } else { (0, true) };
        Some(Self {
            table: std::array::from_fn(|index| translate(index) as u8),
            face_background: Some(format_args!("STFB{picture}").into()),
            translates_face_background: is_made,
            badge: Some(format_args!("STPB{picture}").into()),
            translates_badge: is_made,
        })
    }
}

fn table<'de, D: Deserializer<'de>>(json: D) -> Result<[u8; 256], D::Error> {
    let entries = Vec::<u8>::deserialize(json)?;
    entries.try_into().map_err(|entries: Vec<u8>| D::Error::invalid_length(entries.len(), &"256 colours"))
}

/// A translation's name, which unlike a lump's may be `T_MAGENTA`.
pub(crate) fn optional_name<'de, D: Deserializer<'de>>(json: D) -> Result<Option<LumpName>, D::Error> {
    Ok(Option::<String>::deserialize(json)?.filter(|name| !name.is_empty()).map(LumpName::from))
}
