//! The one to four seats at this machine.

use std::iter;

use smelt_game::{Event, Game};
use smelt_settings::Settings;
use smelt_sim::PlayerId;

use super::{Gait, Seat};

/// Starts the automap notes of a split game. As a mark it would lie far outside any map.
const SPLIT_NOTES: &[u8; 8] = b"SPLITMAP";

pub(crate) struct Seats {
    /// It has the keyboard and the mouse, the menus and the program's notices.
    pub(crate) first: Seat,
    others: Vec<Seat>,
    gait: Gait,
}

impl Seats {
    pub(crate) fn new(game: &Game, gait: Gait) -> Self {
        Self { first: Seat::new(game, gait), others: Vec::new(), gait }
    }

    pub(crate) fn len(&self) -> usize {
        1 + self.others.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Seat> {
        iter::once(&self.first).chain(&self.others)
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Seat> {
        iter::once(&mut self.first).chain(&mut self.others)
    }

    /// Gives up to `count` of the game's players a seat, starting with its console player.
    pub(crate) fn take(&mut self, game: &Game, count: usize) {
        let first = self.first.player(game);
        let is_other =
            |&player: &PlayerId| player != first && game.setup().is_some_and(|setup| setup.players[player]);
        let others: Vec<_> =
            PlayerId::ALL.into_iter().filter(is_other).take(count.saturating_sub(1)).collect();
        self.first.ui.seat((!others.is_empty()).then_some(first), game);
        self.others.resize_with(others.len(), || Seat::new(game, self.gait));
        for (seat, player) in self.others.iter_mut().zip(others) {
            seat.player = Some(player);
            seat.ui.seat(seat.player, game);
        }
    }

    /// Those through whose eyes and ears the seats follow the game. In a demo on a whole screen that may be anyone.
    pub(crate) fn viewed_players(&self, game: &Game) -> Vec<PlayerId> {
        self.iter().map(|seat| seat.ui.viewed_player(game)).collect()
    }

    pub(crate) fn observe(&mut self, event: &Event, game: &Game, settings: &Settings) {
        // Cheats are typed at the first seat.
        let is_of_cheat = matches!(event, Event::Message(_) | Event::RevealMap | Event::ToggleFrameRate);
        let count = if is_of_cheat { 1 } else { self.len() };
        self.iter_mut().take(count).for_each(|seat| seat.ui.observe(event, game, settings));
        // What a demo had seen by the tic that it has jumped to is for `Seat::fill_automap` to say.
        if *event == Event::Jumped && game.demo_length().is_some() {
            self.iter_mut().for_each(|seat| seat.ui.forget_lines());
        }
    }

    /// What the automaps know, for a save. A split game has each seat's, after its length in four bytes.
    pub(crate) fn automap_notes(&self) -> Vec<u8> {
        if self.others.is_empty() {
            return self.first.ui.automap_notes();
        }
        let each = self.iter().map(|seat| seat.ui.automap_notes());
        let counted = each.flat_map(|notes| (notes.len() as u32).to_le_bytes().into_iter().chain(notes));
        SPLIT_NOTES.iter().copied().chain(counted).collect()
    }

    /// Those notes, seat by seat.
    pub(crate) fn split_notes(notes: &[u8]) -> Vec<&[u8]> {
        let Some(mut rest) = notes.strip_prefix(SPLIT_NOTES) else { return vec![notes] };
        let next = || {
            let (length, after) = rest.split_first_chunk()?;
            let (own, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            rest = after;
            Some(own)
        };
        iter::from_fn(next).take(PlayerId::ALL.len()).collect()
    }
}
