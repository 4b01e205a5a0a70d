//! Choosing how many play on this screen, and how.

use smelt_defs::SoundId;
use smelt_sim::MAX_PLAYERS;

use super::page::PartyPart;
use super::{Context, Menu};
use crate::{Party, mode_name};

impl Menu {
    /// Moves to the next value (1) or the one before (-1), round the ends.
    pub(super) fn change_party(&mut self, part: PartyPart, direction: i32, context: &mut Context) {
        let (Some(party), Some(page)) = (&mut self.party, self.pages.last_mut()) else { return };
        let step = |index: usize, count: usize| (index as i32 + direction).rem_euclid(count as i32) as usize;
        match part {
            PartyPart::Players => party.players = 1 + step(party.players - 1, MAX_PLAYERS),
            PartyPart::Mode => {
                let index = Party::MODES.iter().position(|&mode| mode == party.mode).unwrap_or_default();
                party.mode = Party::MODES[step(index, Party::MODES.len())];
            }
        }
        page.extend_skills(*party);
        context.play(SoundId::STONE_MOVE);
    }
}

/// What a row shows.
pub(super) fn describe(party: Party, part: PartyPart) -> String {
    match (part, party.players) {
        (PartyPart::Players, 1) => "1".to_owned(),
        (PartyPart::Players, players) => format!("{players}, on a split screen"),
        (PartyPart::Mode, _) => mode_name(party.mode).to_owned(),
    }
}
