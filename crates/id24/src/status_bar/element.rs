//! The elements of a layout. In the lump each is an object with one key, which names its kind.

use std::fmt;

use serde::de::{Error, IgnoredAny, IntoDeserializer, MapAccess, Visitor, value};
use serde::{Deserialize, Deserializer};
use serde_repr::Deserialize_repr;
use smelt_wad::LumpName;

use super::{Condition, Figure};
use crate::{fields, translation};

/// Something on the screen, with whatever is placed relative to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Element {
    /// What it shows.
    pub content: Content,
    /// Its place, right and down from its parent's.
    pub offset: [i16; 2],
    /// Which point of its content is at that place.
    pub alignment: Alignment,
    /// Whether what is behind shows through.
    pub is_translucent: bool,
    /// Its colours.
    pub translation: Option<LumpName>,
    /// The part of a picture that shows.
    pub crop: Option<Crop>,
    /// It and its children show only while all of these hold.
    pub conditions: Vec<Condition>,
    /// From back to front.
    pub children: Vec<Element>,
}

/// What an element shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Content {
    /// Only its children.
    Canvas,
    /// Its children, each after the last.
    List {
        /// Side by side, and not one below another.
        horizontal: bool,
        /// Leftward or upward.
        reversed: bool,
        /// The gap between two.
        spacing: i16,
    },
    /// One picture, or several in turn. There is at least one.
    Pictures(Vec<Frame>),
    /// The player's face.
    Face,
    /// The picture behind it, in the player's colours.
    FaceBackground,
    /// A figure.
    Number(Number),
    /// Words.
    Phrase {
        /// Which.
        phrase: Phrase,
        /// The name of a text font.
        font: String,
    },
    /// A part of the port's own display.
    Component {
        /// Which.
        component: Component,
        /// The name of a text font.
        font: String,
        /// Whether its figures are one below another.
        vertical: bool,
    },
    /// The icons of the weapons, while one is being changed.
    Carousel,
    /// A small automap.
    Minimap {
        /// Its width and height.
        size: [i16; 2],
        /// Its zoom.
        scale: f32,
        /// What is behind its lines.
        backing: Backing,
    },
}

/// One picture of an animation.
#[derive(Clone, Copy, Debug, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// The picture.
    #[serde(deserialize_with = "fields::name")]
    pub lump: LumpName,
    /// How long it shows.
    #[serde(rename = "duration", deserialize_with = "fields::tics")]
    pub tics: u32,
}

/// A figure, and how it is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Number {
    /// Which.
    pub figure: Figure,
    /// The name of a number font.
    pub font: String,
    /// The most characters, counting a minus sign. 0 is any number of them.
    pub most_digits: u8,
    /// Whether a percent sign follows.
    pub is_percent: bool,
}

/// The words of a string element.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Phrase {
    /// The lump's own.
    Given(String),
    /// The map's name.
    Title,
    /// What stands before that, such as `MAP01`.
    Label,
    /// Who made the map.
    Author,
}

/// The parts of a port's display that a layout can place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Component {
    /// The line about pickups and doors.
    Message,
    /// The map's name, on the automap.
    LevelTitle,
    /// The map's name, as it starts.
    AnnounceLevelTitle,
    /// Kills, items and secrets.
    StatTotals,
    /// The level's time.
    Time,
    /// Where the player is.
    Coordinates,
    /// How fast they move.
    Speedometer,
    /// Their last few commands.
    CommandHistory,
    /// Other players' words.
    Chat,
    /// The frame rate.
    FpsCounter,
    /// The renderer's counts.
    RenderStats,
}

impl Component {
    pub(super) fn named(name: &str) -> Result<Self, String> {
        Self::deserialize(name.into_deserializer()).map_err(|error: value::Error| error.to_string())
    }
}

/// What is behind a minimap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize_repr)]
#[repr(u8)]
#[non_exhaustive]
pub enum Backing {
    /// Nothing.
    #[default]
    None = 0,
    /// A veil.
    Dark = 1,
    /// Black.
    Black = 2,
}

/// A rectangle within a picture. A side of 0 reaches the picture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Crop {
    /// Its left edge.
    pub left: i16,
    /// Its top edge.
    pub top: i16,
    /// Its width.
    pub width: i16,
    /// Its height.
    pub height: i16,
    /// Whether the edges are counted from the picture's middle.
    #[serde(rename = "center")]
    pub from_middle: bool,
}

/// How content lies about its element's place.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Alignment(u32);

impl Alignment {
    /// How many halves of the content's width and height lie before the place.
    pub fn halves(self) -> [i32; 2] {
        [self.0, self.0 >> 2].map(|bits| if bits & 1 != 0 { 1 } else { (bits & 2) as i32 })
    }

    /// Whether a picture's own offsets count, across and down. They never do about its middle.
    pub fn uses_offsets(self) -> [bool; 2] {
        [self.0 & 0x11 == 0, self.0 & 0x24 == 0]
    }

    /// In a wide frame, -1 moves it out to the left edge and 1 to the right.
    pub fn side(self) -> i32 {
        i32::from(self.0 & 0x80 != 0) - i32::from(self.0 & 0x40 != 0)
    }

    /// Version 1.1.0 had those two bits where the bits about offsets are.
    pub(super) fn move_widescreen_bits(&mut self) {
        self.0 = self.0 & 0x0f | (self.0 & 0x30) << 2;
    }
}

/// Every field that any kind of element has.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    x: i16,
    y: i16,
    alignment: Alignment,
    #[serde(deserialize_with = "fields::optional_name")]
    tranmap: Option<LumpName>,
    #[serde(deserialize_with = "fields::or_default")]
    translucency: bool,
    #[serde(deserialize_with = "translation::optional_name")]
    translation: Option<LumpName>,
    crop: Option<Crop>,
    #[serde(deserialize_with = "fields::or_default")]
    conditions: Vec<Condition>,
    #[serde(deserialize_with = "fields::or_default")]
    children: Vec<Element>,
    #[serde(deserialize_with = "fields::optional_name")]
    patch: Option<LumpName>,
    #[serde(deserialize_with = "fields::at_least_one")]
    frames: Vec<Frame>,
    font: String,
    #[serde(rename = "type")]
    kind: Option<Kind>,
    param: i32,
    maxlength: u8,
    data: Option<String>,
    vertical: bool,
    horizontal: bool,
    reverse: bool,
    spacing: i16,
    width: i16,
    height: i16,
    scale: Option<f32>,
    background: Backing,
}

/// An element's `type`: a number, but for a component a name.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a type must be a number up to 255, or a component's name")]
enum Kind {
    Numbered(u8),
    Named(String),
}

impl Fields {
    /// `None` for a kind of element that is unknown.
    fn content(&self, name: &str) -> Result<Option<Content>, String> {
        let font = self.font.clone();
        let numbered = || match self.kind {
            Some(Kind::Numbered(number)) => Ok(number),
            _ => Err(format!("a {name} needs a number for its type")),
        };
        Ok(Some(match name {
            "canvas" => Content::Canvas,
            "list" => {
                Content::List { horizontal: self.horizontal, reversed: self.reverse, spacing: self.spacing }
            }
            "graphic" => {
                Content::Pictures(vec![Frame { lump: self.patch.ok_or("a graphic needs a patch")?, tics: 1 }])
            }
            "animation" if self.frames.is_empty() => return Err("an animation needs frames".to_owned()),
            "animation" => Content::Pictures(self.frames.clone()),
            "face" => Content::Face,
            "facebackground" => Content::FaceBackground,
            "number" | "percent" => Content::Number(Number {
                figure: Figure::of_number(numbered()?, self.param)?,
                font,
                most_digits: self.maxlength,
                is_percent: name == "percent",
            }),
            "string" => {
                let phrase = match numbered()? {
                    0 => Phrase::Given(self.data.clone().unwrap_or_default()),
                    1 => Phrase::Title,
                    2 => Phrase::Label,
                    3 => Phrase::Author,
                    other => return Err(format!("there is no type of string {other}")),
                };
                Content::Phrase { phrase, font }
            }
            "component" => {
                let Some(Kind::Named(kind)) = &self.kind else {
                    return Err("a component needs a type".to_owned());
                };
                Content::Component { component: Component::named(kind)?, font, vertical: self.vertical }
            }
            "carousel" => Content::Carousel,
            "minimap" => Content::Minimap {
                size: [self.width, self.height],
                scale: self.scale.unwrap_or(1.0),
                backing: self.background,
            },
            _ => return Ok(None),
        }))
    }
}

impl<'de> Deserialize<'de> for Element {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(FirstKey)
    }
}

/// Takes an element from an object's first key, as the specification says, and passes over the others.
struct FirstKey;

impl<'de> Visitor<'de> for FirstKey {
    type Value = Element;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an element, such as { \"graphic\": { ... } }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Element, A::Error> {
        let Some((name, fields)) = object.next_entry::<String, Fields>()? else {
            return Err(A::Error::invalid_length(0, &self));
        };
        while object.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
        let content = fields.content(&name).map_err(A::Error::custom)?.unwrap_or_else(|| {
            log::warn!("SBARDEF: there is no kind of element {name:?}; only its children are drawn");
            Content::Canvas
        });
        Ok(Element {
            content,
            offset: [fields.x, fields.y],
            alignment: fields.alignment,
            is_translucent: fields.translucency || fields.tranmap.is_some(),
            translation: fields.translation,
            crop: fields.crop,
            conditions: fields.conditions,
            children: fields.children,
        })
    }
}
