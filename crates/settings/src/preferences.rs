//! Lists the settings, and reads and changes any one of them through its declaration.

use std::ops::{Deref, DerefMut};

use crate::bindings::BINDINGS;
use crate::declarations::{NEWER_OPTIONS, OPTIONS};
use crate::value::{BadValue, Kind, Value, same_name};
use crate::{Page, Preferences, Setting, Settings};

impl Deref for Preferences {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}

impl DerefMut for Preferences {
    fn deref_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }
}

/// Listing.
impl Preferences {
    /// Preferences that list only what [`Settings`] can hold, for a program that keeps nothing else.
    pub fn limited_to(settings: Settings) -> Self {
        Self { settings, is_limited: true, ..Self::default() }
    }

    /// The settings of a page, in order.
    pub fn on(&self, page: Page) -> impl Iterator<Item = &'static Setting> + use<> {
        self.declarations().filter(move |setting| setting.page == page)
    }

    /// The setting with this key, in any letter case.
    pub fn named(&self, key: &str) -> Option<&'static Setting> {
        self.declarations().find(|setting| same_name(setting.key, key))
    }

    /// A newer setting with the key of the one that it follows takes that one's place.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        let newer = if self.is_limited { &[] } else { NEWER_OPTIONS };
        OPTIONS.iter().chain(BINDINGS).flat_map(move |older| {
            let following = newer.iter().filter(|(after, _)| *after == older.key).map(|(_, setting)| setting);
            let is_replaced = following.clone().any(|setting| setting.key == older.key);
            (!is_replaced).then_some(older).into_iter().chain(following)
        })
    }
}

/// One setting's value.
impl Preferences {
    /// The value as a menu shows it to a player.
    pub fn label(&self, setting: &Setting) -> String {
        let place = match (self.get(setting), setting.kind) {
            (Value::Choice(index), _) => Some(index),
            (Value::Number(number), Kind::Number { min, .. }) => {
                number.checked_sub(min).map(|place| place as usize)
            }
            _ => None,
        };
        place
            .and_then(|place| setting.value_labels.get(place))
            .map_or_else(|| self.shown(setting), ToString::to_string)
    }

    /// The value in short, in the file's words.
    pub fn shown(&self, setting: &Setting) -> String {
        match (self.get(setting), setting.kind) {
            (Value::Switch(true), _) => "on".to_owned(),
            (Value::Number(number @ 1..), Kind::Number { unit, .. }) => format!("{number}{unit}"),
            (Value::Switch(false) | Value::Number(_), _) => "off".to_owned(),
            (Value::Choice(index), kind) => kind.names()[index].to_owned(),
            (Value::Path(name), _) if setting.takes.is_some() && !name.contains('.') && !name.is_empty() => {
                name
            }
            (Value::Path(path), _) => {
                path.rsplit(['/', '\\']).find(|name| !name.is_empty()).unwrap_or("auto").to_owned()
            }
            (Value::Inputs(inputs), _) => {
                inputs.iter().map(|input| input.name()).collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// The value as one would type it, for [`Self::set`].
    pub fn text(&self, setting: &Setting) -> String {
        match self.get(setting) {
            Value::Number(number) => number.to_string(),
            Value::Path(path) => path,
            _ => self.shown(setting),
        }
    }

    /// Moves to the next value (1) or the one before (-1). Choices wrap round; numbers stop.
    pub fn step(&mut self, setting: &Setting, direction: i32) {
        let value = match (self.get(setting), setting.kind) {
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
        self.put(setting, value);
    }

    /// Where a number stands in its range, from 0 to 1, for a slider.
    pub fn fraction(&self, setting: &Setting) -> Option<f32> {
        match (self.get(setting), setting.kind) {
            (Value::Number(number), Kind::Number { min, max, .. }) => {
                Some((number.clamp(min, max) - min) as f32 / (max - min) as f32)
            }
            _ => None,
        }
    }

    /// Sets a number to the step nearest to a slider's position.
    pub fn set_fraction(&mut self, setting: &Setting, fraction: f32) {
        if let Kind::Number { min, max, step, .. } = setting.kind {
            let exact = min as f32 + fraction.clamp(0.0, 1.0) * (max - min) as f32;
            let number = (exact / step as f32).round() as u32 * step;
            self.put(setting, Value::Number(number.clamp(min, max)));
        }
    }

    /// Sets the value from what someone typed.
    pub fn set(&mut self, setting: &Setting, text: &str) -> Result<(), BadValue> {
        self.set_words(setting, &[text])
    }

    /// Puts the default back.
    pub fn reset(&mut self, setting: &Setting) {
        self.put(setting, Self::default().get(setting));
    }

    pub(crate) fn set_words(&mut self, setting: &Setting, words: &[&str]) -> Result<(), BadValue> {
        let bad = || BadValue { key: setting.key, found: words.join(", "), allowed: setting.allowed() };
        self.put(setting, setting.kind.read(words).ok_or_else(bad)?);
        Ok(())
    }

    pub(crate) fn get(&self, setting: &Setting) -> Value {
        (setting.field)(self).get()
    }

    fn put(&mut self, setting: &Setting, value: Value) {
        (setting.field_mut)(self).set(value);
    }

    pub(crate) fn toml(&self, setting: &Setting) -> String {
        setting.kind.toml(&self.get(setting))
    }
}
