//! One setting's declaration, through which menus and the file handle any setting alike.

use crate::Preferences;
use crate::value::{Field, Kind};

/// A page of the options menu, and a part of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// The window and the picture.
    Video,
    /// What is drawn over the picture.
    Hud,
    /// Effects and music.
    Sound,
    /// Mouse and gamepad.
    Controls,
    /// Rules, saves and rewind.
    Gameplay,
    /// The keys and buttons of each action.
    Bindings,
}

impl Page {
    /// Every page, in the menu's order.
    pub const ALL: [Self; 6] =
        [Self::Video, Self::Hud, Self::Sound, Self::Controls, Self::Gameplay, Self::Bindings];

    /// The page's heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::Video => "Video",
            Self::Hud => "HUD",
            Self::Sound => "Sound",
            Self::Controls => "Controls",
            Self::Gameplay => "Gameplay",
            Self::Bindings => "Bindings",
        }
    }
}

/// The declaration of a setting.
#[derive(Debug)]
pub struct Setting {
    /// Its name in the file.
    pub key: &'static str,
    /// Its name in the menu.
    pub label: &'static str,
    /// A sentence or two on what it does.
    pub description: &'static str,
    /// Where it is listed.
    pub page: Page,
    /// The values that it allows.
    pub kind: Kind,
    /// The allowed values in words, where the kind alone would mislead.
    pub(crate) takes: Option<&'static str>,
    /// What a menu calls the values, from the first or lowest on, where the file's words would puzzle a player.
    pub(crate) value_labels: &'static [&'static str],
    pub(crate) field: fn(&Preferences) -> &dyn Field,
    pub(crate) field_mut: fn(&mut Preferences) -> &mut dyn Field,
}

impl Setting {
    /// Whether its value is an amount, for a slider or for typing. A number whose every value has a name is a choice.
    pub fn is_amount(&self) -> bool {
        matches!(self.kind, Kind::Number { min, max, .. } if self.value_labels.len() <= (max - min) as usize)
    }

    /// The allowed values, in words.
    pub(crate) fn allowed(&self) -> String {
        self.takes.map_or_else(|| self.kind.allowed(), str::to_owned)
    }
}

/// The declaration of the setting that lies at a path of fields in `Preferences`.
macro_rules! declaration {
    ($page:ident $label:literal $key:ident [$($doc:literal)+] $kind:expr, [$($takes:literal)?] [$($shown:literal)*] $($path:ident).+) => {
        Setting {
            key: stringify!($key),
            label: $label,
            description: concat!($($doc),+).trim_ascii_start(),
            page: Page::$page,
            kind: $kind,
            takes: [$(Some($takes),)? None][0],
            value_labels: &[$($shown),*],
            field: |preferences| &preferences.$($path).+,
            field_mut: |preferences| &mut preferences.$($path).+,
        }
    };
}

/// Declares `Settings`, its defaults and the table of its declarations, from one list.
macro_rules! settings {
    ($($page:ident {$(
        $(#[doc = $doc:literal])+
        $label:literal $key:ident: $type:ty = $default:expr, $kind:expr $(, shown as $($shown:literal)+)?;
    )*})*) => {
        /// The settings of release 0.1. A field added here would break other programs' literals, so later settings
        /// are in [`Preferences`](crate::Preferences).
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Settings {
            $($($(#[doc = $doc])+ pub $key: $type,)*)*
            /// The keys and buttons of each action.
            pub bindings: Bindings,
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($($key: $default,)*)* bindings: Bindings::default() }
            }
        }

        pub(crate) static OPTIONS: &[Setting] =
            &[$($(declaration!($page $label $key [$($doc)+] $kind, [] [$($($shown)+)?] settings.$key),)*)*];
    };
}

/// Declares `Preferences` in the same way. Each group of settings is listed after the one of `Settings` that it names.
macro_rules! preferences {
    ($($page:ident after $neighbour:ident {$(
        $(#[doc = $doc:literal])+
        $label:literal $key:ident: $type:ty = $default:expr, $kind:expr $(, takes $takes:literal)? $(, shown as $($shown:literal)+)?;
    )*})*) => {
        /// Everything that a player can set: the [`Settings`], to which it dereferences, and all that are newer.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Preferences {
            $($($(#[doc = $doc])+ pub $key: $type,)*)*
            pub(crate) settings: Settings,
            pub(crate) shader_parameters: Vec<ShaderParameter>,
            /// Whether the menus and the file are to know of `settings` alone.
            pub(crate) is_limited: bool,
        }

        impl Default for Preferences {
            fn default() -> Self {
                Self {
                    $($($key: $default,)*)*
                    settings: Settings::default(),
                    shader_parameters: Vec::new(),
                    is_limited: false,
                }
            }
        }

        /// Each newer setting, with the key of the one in `OPTIONS` that it follows.
        pub(crate) static NEWER_OPTIONS: &[(&str, Setting)] = &[$($(
            (stringify!($neighbour), declaration!($page $label $key [$($doc)+] $kind, [$($takes)?] [$($($shown)+)?] $key)),
        )*)*];
    };
}

pub(crate) use {declaration, preferences, settings};
