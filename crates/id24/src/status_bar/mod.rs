//! SBARDEF 1.2: status bars and full-screen displays, each a tree of elements.

mod condition;
mod element;

use serde::Deserialize;
use serde_repr::Deserialize_repr;
use smelt_wad::LumpName;

pub use self::condition::{Condition, Figure, Question};
pub use self::element::{Alignment, Backing, Component, Content, Crop, Element, Frame, Number, Phrase};
use crate::json::Version;
use crate::{JsonLump, fields};

/// A mod's or a player's layouts, which take the place of Doom's status bar.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct StatusBars {
    /// There is at least one.
    #[serde(rename = "statusbars", deserialize_with = "fields::at_least_one")]
    pub layouts: Vec<Layout>,
    /// The fonts of numbers.
    #[serde(rename = "numberfonts", default, deserialize_with = "fields::or_default")]
    pub number_fonts: Vec<Font>,
    /// The fonts of words.
    #[serde(rename = "hudfonts", default, deserialize_with = "fields::or_default")]
    pub text_fonts: Vec<Font>,
}

impl JsonLump for StatusBars {
    const TYPE: &str = "statusbar";
    const VERSION: Version = [1, 2, 0];

    fn complete(&mut self, version: Version) -> Result<(), String> {
        let mut elements: Vec<_> = self.layouts.iter_mut().flat_map(|layout| &mut layout.children).collect();
        while let Some(element) = elements.pop() {
            if version == [1, 1, 0] {
                element.alignment.move_widescreen_bits();
            }
            let font = match &element.content {
                Content::Number(number) => Some((&number.font, &self.number_fonts)),
                Content::Phrase { font, .. } | Content::Component { font, .. } => {
                    Some((font, &self.text_fonts))
                }
                _ => None,
            };
            if let Some((name, _)) = font.filter(|(name, fonts)| Font::named(fonts, name).is_none()) {
                return Err(format!("an element has the font {name:?}, which the lump does not define"));
            }
            elements.extend(&mut element.children);
        }
        Ok(())
    }
}

/// One status bar, or one display over the whole view.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    /// A bar's height, of the screen's 200.
    pub height: u8,
    /// Whether it lies over the whole view.
    #[serde(rename = "fullscreenrender", default)]
    pub is_overlay: bool,
    /// The flat on both sides of a bar in a wide frame.
    #[serde(rename = "fillflat", default, deserialize_with = "fields::optional_name")]
    pub fill_flat: Option<LumpName>,
    /// From back to front.
    #[serde(default, deserialize_with = "fields::or_default")]
    pub children: Vec<Element>,
}

/// A set of pictures of digits or letters.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Font {
    name: String,
    /// How far each character moves the next along.
    #[serde(rename = "type")]
    pub spacing: Spacing,
    /// How the names of its pictures start.
    pub stem: String,
}

impl Font {
    /// The one of that name.
    pub fn named<'a>(fonts: &'a [Self], name: &str) -> Option<&'a Self> {
        fonts.iter().find(|font| font.name == name)
    }
}

/// How wide a font's characters are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize_repr)]
#[repr(u8)]
#[non_exhaustive]
pub enum Spacing {
    /// All as wide as the 0.
    LikeZero = 0,
    /// All as wide as the widest.
    LikeWidest = 1,
    /// Each as wide as its picture.
    Proportional = 2,
}
