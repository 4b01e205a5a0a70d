//! A game with its interface: what every front end that draws runs and looks at.

use smelt_game::{Event, Game, GameError};
use smelt_settings::{Settings, WipeStyle};
use smelt_sim::TicCommand;
use smelt_ui::Ui;
use smelt_wipe::{Style, Wipe};

pub(crate) struct Stage {
    pub(crate) game: Game,
    pub(crate) ui: Ui,
    pub(crate) settings: Settings,
}

impl Stage {
    pub(crate) fn new(game: Game, settings: Settings) -> Self {
        Self { ui: Ui::new(game.content().clone()), game, settings }
    }

    /// Runs a tic, and returns all that has happened since the last one.
    pub(crate) fn tick(&mut self, command: TicCommand) -> Result<Vec<Event>, GameError> {
        self.game.tick(command)?;
        Ok(self.finish_tic())
    }

    /// The interface's half of [`Self::tick`], for when the game's has run on another thread.
    pub(crate) fn finish_tic(&mut self) -> Vec<Event> {
        self.ui.tick(&self.game);
        self.take_events()
    }

    /// The game's events, once the interface has seen them.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        let events: Vec<_> = self.game.take_events().collect();
        for event in &events {
            self.ui.observe(event, &self.game, &self.settings);
        }
        events
    }

    /// The wipe that leads to the present screen. It is seeded by the tic, so a demo always melts the same way.
    pub(crate) fn wipe(&self) -> Wipe {
        let style = match self.settings.wipe {
            WipeStyle::Melt => Style::Melt,
            WipeStyle::Crossfade => Style::Crossfade,
            WipeStyle::Burn => Style::Burn,
            WipeStyle::None => Style::None,
        };
        Wipe::new(style, self.game.tic().into())
    }
}
