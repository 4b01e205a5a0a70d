//! A game that has begun: who is which player, and our commands that are not yet confirmed.

use std::collections::VecDeque;
use std::time::Duration;

use smelt_game::{Event, Game, GameError, SaveNotes, Setup, Turning};
use smelt_sim::{Buttons, MAX_PLAYERS, Multiplayer, PlayerId, TicCommand};

use super::checks::Checks;
use crate::Offer;
use crate::chat::Chat;
use crate::client::{Client, Commands};
use crate::packet::{Command, Settings};
use crate::rollback::Rollback;

/// We wait when we are this many tics ahead of the confirmed game, which is a round trip of over half a second.
const MOST_AHEAD: usize = 20;

pub(super) struct Play {
    pub(super) rollback: Rollback,
    pub(super) checks: Checks,
    pub(super) chat: Chat,
    pub(super) is_all_smelt: bool,
    /// The player in each seat, until they leave.
    players: [Option<PlayerId>; MAX_PLAYERS],
    own_seat: usize,
    own_player: PlayerId,
    unconfirmed: VecDeque<Command>,
}

impl Play {
    /// Also returns the notes of the save that it goes on from.
    pub(super) fn begin(client: &Client, settings: Settings) -> Result<(Self, SaveNotes), String> {
        let (count, own_seat) = (usize::from(settings.players), usize::from(settings.seat));
        if settings.tics_per_command != 1 || settings.loads_save {
            return Err("Smelt has neither -dup nor Doom's own saves".to_owned());
        }
        let mut game = Game::new(client.content.clone());
        game.take_events().for_each(drop);
        game.set_time_limit(settings.minutes);
        let offer = client.lobby.offer.as_ref();
        let notes = if offer.is_some_and(Offer::is_of_save) {
            let save =
                client.save.as_ref().and_then(|save| save.whole()).ok_or("the host's save is too large")?;
            game.load(save).map_err(|error| format!("the host's save: {error}"))?.notes
        } else {
            let setup =
                offer.map(|offer| offer.setup.clone()).or_else(|| Offer::dooms(&client.content, settings));
            let setup = setup
                .filter(|setup| setup.multiplayer != Multiplayer::Off)
                .ok_or("the host's settings make no sense")?;
            let console_player = *PlayerId::ALL.get(own_seat).ok_or(TOO_MANY)?;
            let setup = Setup { players: std::array::from_fn(|seat| seat < count), console_player, ..setup };
            game.start_shared(setup, client.connection.turning).map_err(|error| error.to_string())?;
            SaveNotes::default()
        };

        let in_game: Vec<_> = game.world().iter().flat_map(|world| world.player_ids()).collect();
        let (seated, unseated) = in_game.split_at_checked(count).ok_or(TOO_MANY)?;
        let own_player = *seated.get(own_seat).ok_or(TOO_MANY)?;
        game.set_console_player(own_player);
        unseated.iter().for_each(|&player| game.remove_player(player));
        let play = Self {
            rollback: Rollback::new(game),
            checks: Checks::default(),
            chat: Chat::default(),
            is_all_smelt: settings.is_all_smelt,
            players: std::array::from_fn(|seat| seated.get(seat).copied()),
            own_seat,
            own_player,
            unconfirmed: VecDeque::new(),
        };
        Ok((play, notes))
    }

    pub(super) fn has_room(&self) -> bool {
        self.unconfirmed.len() < MOST_AHEAD
    }

    /// The tic that our latest command leads to.
    pub(super) fn latest_tic(&self) -> u32 {
        self.rollback.confirmed.tic() + self.unconfirmed.len() as u32
    }

    pub(super) fn has_own_command(&self) -> bool {
        !self.unconfirmed.is_empty()
    }

    /// Returns our command for a tic, as it goes to the others.
    pub(super) fn add_own(&mut self, mut play: TicCommand, tic: u32, turning: Turning) -> Command {
        play.turn &= if turning == Turning::Coarse { !0xff } else { !0 };
        let command = Command {
            play,
            consistency: self.checks.consistency(self.own_player, tic),
            chat: self.chat.next_character(),
        };
        self.unconfirmed.push_back(command);
        command
    }

    /// Takes out the players who have no command in a tic. Returns the seat of each, and the game just before.
    pub(super) fn remove_absent(&mut self, others: &Commands) -> Vec<(usize, Game)> {
        let mut left = Vec::new();
        for seat in (0..MAX_PLAYERS).filter(|&seat| seat != self.own_seat && others[seat].is_none()) {
            if let Some(player) = self.players[seat].take() {
                left.push((seat, self.rollback.confirmed.fork()));
                self.rollback.confirmed.remove_player(player);
            }
        }
        left
    }

    /// Runs a tic of the confirmed game. Returns the messages that it completes, with their seats.
    pub(super) fn confirm(
        &mut self,
        mut seats: Commands,
        clock: &dyn Fn() -> Duration,
    ) -> Result<Vec<(usize, String)>, GameError> {
        seats[self.own_seat] = self.unconfirmed.pop_front();
        let (mut commands, mut messages) = (<[TicCommand; MAX_PLAYERS]>::default(), Vec::new());
        for (seat, player, command) in
            (0..MAX_PLAYERS).filter_map(|seat| Some((seat, self.players[seat]?, seats[seat]?)))
        {
            commands[player] = recordable(command.play);
            if seat != self.own_seat && !self.is_all_smelt {
                self.checks.compare_consistency(seat, player, command.consistency);
                messages.extend(self.chat.hear(seat, command.chat, self.own_player).map(|text| (seat, text)));
            }
        }
        self.rollback.confirm(commands, clock)?;
        self.checks.add(&self.rollback.confirmed);
        Ok(messages)
    }

    pub(super) fn show(&mut self, shown: &mut Game) -> Vec<Event> {
        let (mut next, events) = self
            .rollback
            .show(self.own_player, self.unconfirmed.iter().map(|command| recordable(command.play)));
        if next.tic() == shown.tic() + 1 && !events.contains(&Event::LevelStarted) {
            next.glide_from(shown);
        }
        *shown = next;
        events
    }
}

const TOO_MANY: &str = "it has more players than there is room for";

/// A machine that records replaces the two bytes that would read as the end of a demo, so every machine must.
fn recordable(command: TicCommand) -> TicCommand {
    let buttons = if command.buttons.0 == 0x80 { Buttons::NONE } else { command.buttons };
    TicCommand { forward: command.forward.max(-i8::MAX), buttons, ..command }
}
