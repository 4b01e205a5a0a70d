//! One player's place at this machine: what their hands do, and what they see and hear.
//!
//! The game is what all players share. A seat only reads it, and bears on it through one command a tic.

mod controls;
mod gamepads;
mod seats;
mod slots;
mod sticks;
mod survey;
mod weapons;

use smelt_game::{Game, Turning};
use smelt_settings::Settings;
use smelt_sim::{PlayerId, TicCommand};
use smelt_ui::Ui;

pub(crate) use self::controls::{Controls, Gait};
pub(crate) use self::gamepads::Gamepads;
pub use self::gamepads::{Gamepad, GamepadId};
pub(crate) use self::seats::Seats;
pub(crate) use self::sticks::Sticks;
use self::survey::Survey;
use self::weapons::Arsenal;

pub(crate) struct Seat {
    pub(crate) controls: Controls,
    /// The HUD, the automap with the lines seen, messages and menus.
    pub(crate) ui: Ui,
    /// `None` follows the game's console player.
    pub(crate) player: Option<PlayerId>,
    survey: Survey,
}

impl Seat {
    pub(crate) fn new(game: &Game, gait: Gait) -> Self {
        Self {
            controls: Controls::new(gait),
            ui: Ui::new(game.content().clone()),
            player: None,
            survey: Survey::default(),
        }
    }

    /// The player whom this seat's commands move.
    pub(crate) fn player(&self, game: &Game) -> PlayerId {
        self.player.or(game.setup().map(|setup| setup.console_player)).unwrap_or_default()
    }

    /// Gives the automap the lines that a demo has seen in tics that were skipped.
    pub(crate) fn fill_automap(&mut self, game: &Game) -> anyhow::Result<()> {
        self.survey.fill(&mut self.ui, game)
    }

    /// The next tic's command.
    pub(crate) fn command(&mut self, game: &Game, settings: &Settings, turning: Turning) -> TicCommand {
        let player = self.player(game);
        let arsenal = game.world().map(|world| Arsenal::of(world, player));
        game.with_weapon_change(player, self.controls.command(settings, turning, arsenal))
    }
}
