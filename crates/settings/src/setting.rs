//! One setting's declaration, through which menus and the file handle any setting alike.

use crate::declarations::OPTIONS;
use crate::value::{BadValue, Field, Kind, Value, same_name};
use crate::{Settings, bindings::BINDINGS};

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
    pub(crate) field: fn(&Settings) -> &dyn Field,
    pub(crate) field_mut: fn(&mut Settings) -> &mut dyn Field,
}

impl Setting {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        OPTIONS.iter().chain(BINDINGS)
    }

    /// The settings of a page, in order.
    pub fn on(page: Page) -> impl Iterator<Item = &'static Self> {
        Self::all().filter(move |setting| setting.page == page)
    }

    /// The setting with this key, in any letter case.
    pub fn named(key: &str) -> Option<&'static Self> {
        Self::all().find(|setting| same_name(setting.key, key))
    }

    /// The value as a menu shows it.
    pub fn shown(&self, settings: &Settings) -> String {
        match (self.get(settings), self.kind) {
            (Value::Switch(true), _) => "on".to_owned(),
            (Value::Number(number @ 1..), Kind::Number { unit, .. }) => format!("{number}{unit}"),
            (Value::Switch(false) | Value::Number(_), _) => "off".to_owned(),
            (Value::Choice(index), kind) => kind.names()[index].to_owned(),
            (Value::Path(path), _) => {
                path.rsplit(['/', '\\']).find(|name| !name.is_empty()).unwrap_or("auto").to_owned()
            }
            (Value::Inputs(inputs), _) => {
                inputs.iter().map(|input| input.name()).collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// The value as one would type it, for [`Setting::set`].
    pub fn text(&self, settings: &Settings) -> String {
        match self.get(settings) {
            Value::Number(number) => number.to_string(),
            Value::Path(path) => path,
            _ => self.shown(settings),
        }
    }

    /// Moves to the next value (1) or the one before (-1). Choices wrap round; numbers stop.
    pub fn step(&self, settings: &mut Settings, direction: i32) {
        let value = match (self.get(settings), self.kind) {
            (Value::Switch(on), _) => Value::Switch(!on),
            (Value::Number(number), Kind::Number { min, max, step, .. }) => {
                let steps = if direction > 0 { number / step + 1 } else { number.saturating_sub(1) / step };
                Value::Number((steps * step).clamp(min, max))
            }
            (Value::Choice(index), Kind::Choice(names)) => {
                Value::Choice((index as i32 + direction.signum()).rem_euclid(names.len() as i32) as usize)
            }
            _ => return,
        };
        self.put(settings, value);
    }

    /// Where a number stands in its range, from 0 to 1, for a slider.
    pub fn fraction(&self, settings: &Settings) -> Option<f32> {
        match (self.get(settings), self.kind) {
            (Value::Number(number), Kind::Number { min, max, .. }) => {
                Some((number.clamp(min, max) - min) as f32 / (max - min) as f32)
            }
            _ => None,
        }
    }

    /// Sets a number to the step nearest to a slider's position.
    pub fn set_fraction(&self, settings: &mut Settings, fraction: f32) {
        if let Kind::Number { min, max, step, .. } = self.kind {
            let exact = min as f32 + fraction.clamp(0.0, 1.0) * (max - min) as f32;
            let number = (exact / step as f32).round() as u32 * step;
            self.put(settings, Value::Number(number.clamp(min, max)));
        }
    }

    /// Sets the value from what someone typed.
    pub fn set(&self, settings: &mut Settings, text: &str) -> Result<(), BadValue> {
        self.set_words(settings, &[text])
    }

    /// Puts the default back.
    pub fn reset(&self, settings: &mut Settings) {
        self.put(settings, self.get(&Settings::default()));
    }

    pub(crate) fn set_words(&self, settings: &mut Settings, words: &[&str]) -> Result<(), BadValue> {
        let bad = || BadValue { key: self.key, found: words.join(", "), allowed: self.kind.allowed() };
        self.put(settings, self.kind.read(words).ok_or_else(bad)?);
        Ok(())
    }

    pub(crate) fn get(&self, settings: &Settings) -> Value {
        (self.field)(settings).get()
    }

    fn put(&self, settings: &mut Settings, value: Value) {
        (self.field_mut)(settings).set(value);
    }

    pub(crate) fn toml(&self, settings: &Settings) -> String {
        self.kind.toml(&self.get(settings))
    }
}

/// Declares `Settings`, its defaults and the table of its declarations, from one list.
macro_rules! settings {
    ($($page:ident {$(
        $(#[doc = $doc:literal])+
        $label:literal $key:ident: $type:ty = $default:expr, $kind:expr;
    )*})*) => {
        /// Everything that a player can set.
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

        pub(crate) static OPTIONS: &[Setting] = &[$($(
            Setting {
                key: stringify!($key),
                label: $label,
                description: concat!($($doc),+).trim_ascii_start(),
                page: Page::$page,
                kind: $kind,
                field: |settings| &settings.$key,
                field_mut: |settings| &mut settings.$key,
            },
        )*)*];
    };
}

pub(crate) use settings;
