//! The methods that work on [`Preferences`], for programs that keep only [`Settings`].

use std::time::Duration;

use smelt_game::Game;
use smelt_render::Canvas;
use smelt_settings::{Preferences, Settings};

use crate::{Status, Ui, UiEvent};

impl Ui {
    /// See [`Self::handle`].
    pub fn input(&mut self, event: UiEvent, game: &Game, settings: &mut Settings) -> bool {
        settings.as_preferences(|preferences| self.handle(event, game, preferences))
    }

    /// See [`Self::advance`].
    pub fn animate(&mut self, elapsed: Duration, game: &Game, settings: &mut Settings) {
        settings.as_preferences(|preferences| self.advance(elapsed, game, preferences));
    }

    /// See [`Self::draw_screen`].
    pub fn draw(&mut self, canvas: &mut Canvas, game: &Game, settings: &Settings, status: &Status) {
        self.draw_screen(canvas, game, &Preferences::limited_to(settings.clone()), status);
    }

    /// See [`Self::draw_overlay`].
    pub fn draw_menu(&mut self, canvas: &mut Canvas, settings: &Settings) {
        self.draw_overlay(canvas, &Preferences::limited_to(settings.clone()));
    }
}
