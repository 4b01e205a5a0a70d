//! Notices when another player's game is not ours: by hashes between Smelts, and by Doom's byte with other engines.

use std::collections::VecDeque;

use smelt_game::Game;
use smelt_sim::{MAX_PLAYERS, PlayerId};

use crate::packet::Extension;

/// A command's consistency byte is from this many tics before it.
const CONSISTENCY_DELAY: u32 = 128;
const KEPT: usize = 256;
/// Each packet of hashes repeats most of the last, so that neither a loss nor a slower peer misses a tic.
const SEND_EVERY: u32 = 8;
const SENT_AT_ONCE: usize = 48;

#[derive(Default)]
pub(super) struct Checks {
    /// Of the latest confirmed tics, the hash and the consistency bytes.
    latest: VecDeque<(u32, [u8; MAX_PLAYERS])>,
    /// How many tics have been confirmed, and how many had been when hashes were last sent.
    tics: u32,
    sent: u32,
    /// The first seat found to differ, and the tic, counted from 1.
    desync: Option<(usize, u32)>,
    has_told: bool,
}

impl Checks {
    pub(super) fn add(&mut self, confirmed: &Game) {
        self.latest.push_back((confirmed.state_hash(), confirmed.consistency()));
        self.latest.drain(..self.latest.len().saturating_sub(KEPT));
        self.tics += 1;
    }

    /// The byte that a player's command for this tic carries. Tics are counted from 0.
    pub(super) fn consistency(&self, player: PlayerId, tic: u32) -> u8 {
        tic.checked_sub(CONSISTENCY_DELAY)
            .and_then(|tic| self.of_tic(tic))
            .map_or(0, |(_, bytes)| bytes[player])
    }

    /// Checks a command for the next tic.
    pub(super) fn compare_consistency(&mut self, seat: usize, player: PlayerId, byte: u8) {
        if self.tics > CONSISTENCY_DELAY && byte != self.consistency(player, self.tics) {
            self.desync.get_or_insert((seat, self.tics - CONSISTENCY_DELAY));
        }
    }

    pub(super) fn compare_hashes(&mut self, seat: usize, first: u32, hashes: &[u32]) {
        let differs =
            |&(tic, theirs): &(u32, &u32)| self.of_tic(tic).is_some_and(|(ours, _)| ours != *theirs);
        if let Some((tic, _)) = (first..u32::MAX).zip(hashes).find(differs) {
            self.desync.get_or_insert((seat, tic + 1));
        }
    }

    pub(super) fn hashes_to_send(&mut self) -> Option<Extension> {
        (self.tics >= self.sent + SEND_EVERY).then(|| {
            self.sent = self.tics;
            let latest = self.latest.iter().skip(self.latest.len().saturating_sub(SENT_AT_ONCE));
            let hashes: Vec<_> = latest.map(|&(hash, _)| hash).collect();
            Extension::Hashes { seat: 0, first: self.tics - hashes.len() as u32, hashes }
        })
    }

    /// It is told once, since every later tic differs too.
    pub(super) fn take_desync(&mut self) -> Option<(usize, u32)> {
        self.desync.filter(|_| !std::mem::replace(&mut self.has_told, true))
    }

    pub(super) fn of_tic(&self, tic: u32) -> Option<(u32, [u8; MAX_PLAYERS])> {
        self.latest.get(tic.checked_sub(self.tics - self.latest.len() as u32)? as usize).copied()
    }
}
