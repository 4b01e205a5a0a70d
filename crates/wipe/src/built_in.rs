//! The lists of built-in wipes and filters, with their names.

use std::fmt;
use std::str::FromStr;

/// A name that is in no list of built-in wipes or filters.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no {what} called {name:?}; the {what}s are {}", known.join(", "))]
pub struct UnknownName {
    what: &'static str,
    name: String,
    known: Vec<&'static str>,
}

/// Declares an enum from rows of a variant, its name and its description. The first row is the default.
macro_rules! named_list {
    ($(#[$doc:meta])* $list:ident, $what:literal: $($variant:ident $name:literal $description:literal,)+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $list {
            $(#[doc = $description] $variant,)+
        }

        impl $list {
            /// Every one, in the order for a menu. Later releases may have more.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name that it is parsed from, in any letter case.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// One line about it, for a menu or a list of options.
            pub const fn description(self) -> &'static str {
                match self {
                    $(Self::$variant => $description,)+
                }
            }
        }

        impl Default for $list {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl fmt::Display for $list {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl FromStr for $list {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                let found = Self::ALL.iter().find(|one| one.name().eq_ignore_ascii_case(name.trim()));
                let unknown = || UnknownName { what: $what, name: name.to_owned(), known: vec![$($name),+] };
                found.copied().ok_or_else(unknown)
            }
        }
    };
}

named_list! {
    /// A wipe that needs no file. The default is the melt.
    BuiltInWipe, "wipe":
    Melt "melt" "The old picture falls in narrow columns, as in Doom",
    Crossfade "crossfade" "The old picture fades into the new, as in Strife",
    Burn "burn" "A fire climbs the old picture",
    Doom64 "doom64" "The old picture smears and reddens, as in Doom 64",
    Fizzle "fizzle" "The new picture comes dot by dot, as in Wolfenstein 3-D",
    Fade "fade" "The picture fades out to black and in again",
    Random "random" "One of the others, picked anew each time",
    None "none" "The new picture comes at once, as in Heretic",
}

named_list! {
    /// A filter that needs no file. The default is none.
    BuiltInFilter, "filter":
    None "none" "The frame's pixels as they are",
    Sharp "sharp" "Crisp, even pixels at any size, with no shimmer",
    Crt "crt" "A curved tube with scanlines, a mask and glow",
}
