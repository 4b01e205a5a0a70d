//! Splitting the screen, and who then plays.

use std::time::Duration;

use smelt_game::Setup;
use smelt_sim::{MAX_PLAYERS, Multiplayer};
use smelt_ui::Party;

use super::App;
use crate::{Options, Pace};

/// A front end finds its gamepads a moment after it starts.
const GAMEPAD_PATIENCE: Duration = Duration::from_millis(500);

impl App {
    /// How many players share the screen.
    pub fn seat_count(&self) -> usize {
        self.seats.len()
    }

    pub(super) fn is_split(&self) -> bool {
        self.seats.len() > 1
    }

    /// Seats up to `count` players of the game that has just begun, before its first events are passed on.
    pub(super) fn take_seats(&mut self, count: usize) {
        self.seats.take(&self.game, count);
        if self.seats.len() < count {
            log::warn!("the screen is not split {count} ways, since this game has fewer players");
        }
        self.gamepads.set_seats(self.seats.len());
        if let Some(setup) = self.game.setup().filter(|_| self.game.is_live()) {
            self.party.players = self.seats.len();
            if self.is_split() && setup.multiplayer != Multiplayer::Off {
                self.party.mode = setup.multiplayer;
            }
        }
    }

    /// Keeps asking for the gamepads that a live game lacks.
    pub(super) fn ask_for_gamepads(&mut self) {
        let lacking: Vec<_> = self.gamepads.seats_without().map(|seat| (seat + 1).to_string()).collect();
        if lacking.is_empty() || !self.game.is_live() || self.options.pace != Pace::RealTime {
            self.lacks_gamepads_since = None;
            return;
        }
        let since = *self.lacks_gamepads_since.get_or_insert(self.host.now());
        if self.host.time_since(since) > GAMEPAD_PATIENCE
            && self.seats.first.ui.notice().is_none()
            && !self.is_menu_open()
        {
            self.notify(format!("Connect a gamepad for player {}", lacking.join(", and for player ")));
        }
    }
}

/// The party that the flags ask for.
pub(super) fn first_party(options: &Options) -> Party {
    let mut party = Party::default();
    party.players = options.split.clamp(1, MAX_PLAYERS);
    party.mode = options.rules.deathmatch.unwrap_or(party.mode);
    party
}

pub(super) fn with_party(mut setup: Setup, party: Party) -> Setup {
    if party.players > 1 {
        setup.players = std::array::from_fn(|index| index < party.players);
        setup.multiplayer = party.mode;
    }
    setup
}
