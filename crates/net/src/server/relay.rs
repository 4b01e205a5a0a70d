//! A running game at the server: it gathers each player's commands, and passes each tic on when it is whole.

use std::collections::BTreeMap;
use std::time::Duration;

use smelt_sim::MAX_PLAYERS;

use crate::connection::Timer;
use crate::packet::{Difference, Packet, Tic, whole_tic};

/// No command is taken from further than this past the oldest tic that someone lacks.
const WINDOW: u32 = 128;
/// No more tics than this are sent ahead of an acknowledgement, which keeps their low bytes unambiguous.
const MOST_UNACKNOWLEDGED: u32 = 40;
const REPEAT_EVERY: Duration = Duration::from_millis(100);
const ASK_EVERY: Duration = Duration::from_millis(200);

pub(super) struct Relay(Vec<Seat>);

struct Seat {
    commands: BTreeMap<u32, Difference>,
    /// Every command before this tic has come.
    received: u32,
    latency: i16,
    has_left: bool,
    /// The tics that have gone to this player, and those that they have.
    sent: u32,
    acknowledged: u32,
    last_command: Duration,
    last_acknowledgement: Duration,
    repeating: Timer,
    asking: Timer,
}

impl Relay {
    pub(super) fn new(players: usize, now: Duration) -> Self {
        let seat = |_| Seat {
            commands: BTreeMap::new(),
            received: 0,
            latency: 0,
            has_left: false,
            sent: 0,
            acknowledged: 0,
            last_command: now,
            last_acknowledgement: now,
            repeating: Timer::default(),
            asking: Timer::default(),
        };
        Self((0..players).map(seat).collect())
    }

    pub(super) fn receive(&mut self, seat: usize, packet: Packet, now: Duration) {
        let oldest = self.oldest();
        let own = &mut self.0[seat];
        let ack = match packet {
            Packet::Commands { ack, first, latency, commands } => {
                for (tic, command) in (whole_tic(first, own.received)..).zip(commands) {
                    if (own.received.into()..i64::from(oldest) + i64::from(WINDOW)).contains(&tic) {
                        own.commands.entry(tic as u32).or_insert(command);
                    }
                }
                while own.commands.contains_key(&own.received) {
                    (own.received, own.latency, own.last_command) = (own.received + 1, latency, now);
                    own.asking.restart(now);
                }
                ack
            }
            Packet::Ack(ack) => ack,
            // A request to resend needs no answer, since what has not been acknowledged is repeated anyway.
            _ => return,
        };
        let ack = whole_tic(ack, own.acknowledged);
        if (i64::from(own.acknowledged) + 1..=own.sent.into()).contains(&ack) {
            (own.acknowledged, own.last_acknowledgement) = (ack as u32, now);
            let oldest = self.oldest();
            self.0
                .iter_mut()
                .for_each(|seat| seat.commands = seat.commands.split_off(&oldest.min(seat.received)));
        }
    }

    /// The player is in every tic for which their command has come, and in none after.
    pub(super) fn remove(&mut self, seat: usize) {
        self.0[seat].has_left = true;
    }

    /// Whether a player has yet to send any command, as while they load the map.
    pub(super) fn is_loading(&self, seat: usize) -> bool {
        self.0[seat].received == 0
    }

    /// For how long a player has kept the others waiting, by sending or by acknowledging nothing.
    pub(super) fn delay_by(&self, seat: usize, now: Duration) -> Duration {
        let own = &self.0[seat];
        let is_last = self.present().all(|other| other.received >= own.received)
            && self.present().any(|other| other.received > own.received);
        let since = [
            is_last.then_some(own.last_command),
            (own.acknowledged < own.sent).then_some(own.last_acknowledgement),
        ];
        since.into_iter().flatten().map(|since| now.saturating_sub(since)).max().unwrap_or_default()
    }

    /// What is due to a player now.
    pub(super) fn packets_for(&mut self, seat: usize, now: Duration) -> Vec<Packet> {
        let others = self.0.iter().enumerate().filter(|&(other, state)| other != seat && !state.has_left);
        let whole = others.map(|(_, other)| other.received).min().unwrap_or(self.0[seat].received);
        // Chocolate Doom misreads a tic that comes just behind the word to start, before it knows which player it is.
        let whole = if self.is_loading(seat) { 0 } else { whole };
        let own = &mut self.0[seat];
        if own.acknowledged == own.sent {
            own.last_acknowledgement = now;
        }
        let request =
            own.asking.is_due(ASK_EVERY, now).then_some(Packet::Resend { first: own.received, count: 16 });

        let (first, end) =
            (own.acknowledged, whole.min(own.acknowledged + MOST_UNACKNOWLEDGED).max(own.sent));
        if end > std::mem::replace(&mut own.sent, end) {
            own.repeating = Timer::default();
        }
        let is_due = first < end && own.repeating.is_due(REPEAT_EVERY, now);
        let tics = is_due.then(|| Packet::Tics {
            first: first as u8,
            tics: (first..end).map(|tic| self.tic_for(seat, tic)).collect(),
        });
        tics.into_iter().chain(request).collect()
    }

    fn tic_for(&self, seat: usize, tic: u32) -> Tic {
        let other = |index: usize| self.0.get(index).filter(|other| index != seat && tic < other.received);
        Tic {
            latency: (0..MAX_PLAYERS).filter_map(other).map(|other| other.latency).max().unwrap_or(0),
            commands: std::array::from_fn(|index| other(index)?.commands.get(&tic).copied()),
        }
    }

    fn oldest(&self) -> u32 {
        self.present().map(|seat| seat.acknowledged).min().unwrap_or(0)
    }

    fn present(&self) -> impl Iterator<Item = &Seat> {
        self.0.iter().filter(|seat| !seat.has_left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_is_sent_no_tic_before_their_own_first_command() {
        let mut relay = Relay::new(2, Duration::ZERO);
        let has_tics = [0, 1].map(|seat| {
            let packet =
                Packet::Commands { ack: 0, first: 0, latency: 0, commands: vec![Difference::default()] };
            relay.receive(seat, packet, Duration::ZERO);
            relay.packets_for(1, Duration::ZERO).iter().any(|packet| matches!(packet, Packet::Tics { .. }))
        });
        assert_eq!(has_tics, [false, true]);
    }
}
