//! The methods of [`Preferences`], for programs that keep only [`Settings`].

use crate::{BadValue, Page, Preferences, Setting, Settings};

impl Settings {
    /// Lends these settings to code that works on [`Preferences`].
    pub fn as_preferences<T>(&mut self, change: impl FnOnce(&mut Preferences) -> T) -> T {
        let mut preferences = Preferences::limited_to(self.clone());
        let outcome = change(&mut preferences);
        *self = preferences.settings;
        outcome
    }
}

impl Setting {
    /// The settings of a page that [`Settings`] holds, in order.
    pub fn on(page: Page) -> impl Iterator<Item = &'static Self> {
        Preferences::limited_to(Settings::default()).on(page)
    }

    /// The setting of [`Settings`] with this key, in any letter case.
    pub fn named(key: &str) -> Option<&'static Self> {
        Preferences::limited_to(Settings::default()).named(key)
    }

    /// See [`Preferences::shown`].
    pub fn shown(&self, settings: &Settings) -> String {
        Preferences::limited_to(settings.clone()).shown(self)
    }

    /// See [`Preferences::text`].
    pub fn text(&self, settings: &Settings) -> String {
        Preferences::limited_to(settings.clone()).text(self)
    }

    /// See [`Preferences::step`].
    pub fn step(&self, settings: &mut Settings, direction: i32) {
        settings.as_preferences(|preferences| preferences.step(self, direction));
    }

    /// See [`Preferences::fraction`].
    pub fn fraction(&self, settings: &Settings) -> Option<f32> {
        Preferences::limited_to(settings.clone()).fraction(self)
    }

    /// See [`Preferences::set_fraction`].
    pub fn set_fraction(&self, settings: &mut Settings, fraction: f32) {
        settings.as_preferences(|preferences| preferences.set_fraction(self, fraction));
    }

    /// See [`Preferences::set`].
    pub fn set(&self, settings: &mut Settings, text: &str) -> Result<(), BadValue> {
        settings.as_preferences(|preferences| preferences.set(self, text))
    }

    /// See [`Preferences::reset`].
    pub fn reset(&self, settings: &mut Settings) {
        settings.as_preferences(|preferences| preferences.reset(self));
    }
}
