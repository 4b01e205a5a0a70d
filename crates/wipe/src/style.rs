//! Four of the built-in wipes, as an enum that can be matched in full.

use std::str::FromStr;

use crate::BuiltInWipe;

/// How one picture gives way to the next. [`BuiltInWipe`] has these and more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// The old picture falls in narrow columns, as in Doom.
    #[default]
    Melt,
    /// The old picture fades into the new, as in Strife and ZDoom.
    Crossfade,
    /// A fire climbs the old picture.
    Burn,
    /// The new picture comes at once, as in Heretic and Hexen.
    None,
}

/// A name that is no style's.
#[derive(Debug, thiserror::Error)]
#[error("there is no wipe called {0:?}; the wipes are {styles}", styles = Style::ALL.map(Style::name).join(", "))]
pub struct UnknownStyle(String);

impl Style {
    /// Every style.
    pub const ALL: [Self; 4] = [Self::Melt, Self::Crossfade, Self::Burn, Self::None];

    /// The name that it is parsed from.
    pub fn name(self) -> &'static str {
        BuiltInWipe::from(self).name()
    }
}

impl From<Style> for BuiltInWipe {
    fn from(style: Style) -> Self {
        match style {
            Style::Melt => Self::Melt,
            Style::Crossfade => Self::Crossfade,
            Style::Burn => Self::Burn,
            Style::None => Self::None,
        }
    }
}

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(name: &str) -> Result<Self, UnknownStyle> {
        let named = |&style: &Self| name.parse().ok() == Some(BuiltInWipe::from(style));
        Self::ALL.into_iter().find(named).ok_or_else(|| UnknownStyle(name.to_owned()))
    }
}
