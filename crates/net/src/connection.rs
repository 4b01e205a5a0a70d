//! One end of a connection: reliable packets, signs of life, and the round trip.

use std::collections::VecDeque;
use std::time::Duration;

use smelt_game::Turning;

use crate::packet::{Packet, Sender};

const REPEAT_EVERY: Duration = Duration::from_millis(250);
/// A reliable sign of life goes this often, and its acknowledgement measures the round trip.
const PING_EVERY: Duration = Duration::from_secs(1);
/// Past this, another end that does not acknowledge them gets no more chat.
const MOST_QUEUED: usize = 32;
/// Nothing acknowledges the word to disconnect, so it is said this often.
const GOODBYES: usize = 3;

pub(crate) struct Connection {
    other_end: Sender,
    pub(crate) turning: Turning,
    /// Only the first is under way. It has the number `sent`.
    reliable: VecDeque<Packet>,
    sent: u8,
    received: u8,
    /// When the first reliable packet was sent for the first time, and for the last.
    attempts: Option<[Duration; 2]>,
    last_acknowledged: Duration,
    last_heard: Duration,
    pub(crate) round_trip: Option<Duration>,
    outbox: Vec<Vec<u8>>,
}

impl Connection {
    pub(crate) fn new(other_end: Sender, now: Duration) -> Self {
        Self {
            other_end,
            turning: Turning::Fine,
            reliable: VecDeque::new(),
            sent: 0,
            received: 0,
            attempts: None,
            last_acknowledged: now,
            last_heard: now,
            round_trip: None,
            outbox: Vec::new(),
        }
    }

    /// Whether the other end has shown that it gets our packets.
    pub(crate) fn has_answered(&self) -> bool {
        self.round_trip.is_some()
    }

    pub(crate) fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.last_heard)
    }

    pub(crate) fn send(&mut self, packet: &Packet) {
        self.outbox.push(packet.write(None, self.turning));
    }

    pub(crate) fn send_reliably(&mut self, packet: Packet) {
        self.reliable.push_back(packet);
    }

    /// The same for what can be done without, and so need not pile up.
    pub(crate) fn send_if_room(&mut self, packet: Packet) {
        if self.reliable.len() < MOST_QUEUED {
            self.send_reliably(packet);
        }
    }

    /// Whether every reliable packet has arrived.
    pub(crate) fn is_idle(&self) -> bool {
        self.reliable.iter().all(|packet| *packet == Packet::KeepAlive)
    }

    pub(crate) fn say_goodbye(&mut self) {
        self.reliable.clear();
        (0..GOODBYES).for_each(|_| self.send(&Packet::Disconnect));
    }

    /// The packet, unless it is the connection's own business or a reliable one out of turn.
    pub(crate) fn receive(&mut self, bytes: &[u8], now: Duration) -> Option<Packet> {
        let (number, packet) = Packet::read(bytes, self.other_end, self.turning)?;
        self.last_heard = now;
        if let Some(number) = number {
            let is_next = number == self.received;
            self.received = self.received.wrapping_add(is_next.into());
            self.send(&Packet::ReliableAck(self.received));
            return is_next.then_some(packet);
        }
        let Packet::ReliableAck(next) = packet else { return Some(packet) };
        if let Some([first_attempt, _]) = self.attempts.take_if(|_| next == self.sent.wrapping_add(1)) {
            self.reliable.pop_front();
            (self.sent, self.last_acknowledged) = (next, now);
            // A lost packet makes one trip seem long, so the figure rises slowly and falls at once.
            let trip = now.saturating_sub(first_attempt);
            self.round_trip = Some(self.round_trip.map_or(trip, |last| trip.min((7 * last + trip) / 8)));
        }
        None
    }

    /// What is to be sent now.
    pub(crate) fn take_packets(&mut self, now: Duration) -> Vec<Vec<u8>> {
        if self.reliable.is_empty() && now.saturating_sub(self.last_acknowledged) >= PING_EVERY {
            self.send_reliably(Packet::KeepAlive);
        }
        let is_due = self.attempts.is_none_or(|[_, last]| now.saturating_sub(last) >= REPEAT_EVERY);
        if let Some(packet) = self.reliable.front().filter(|_| is_due) {
            self.outbox.push(packet.write(Some(self.sent), self.turning));
            self.attempts = Some([self.attempts.map_or(now, |[first, _]| first), now]);
        }
        self.take_queued()
    }

    /// The same, less the reliable packets.
    pub(crate) fn take_queued(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.outbox)
    }
}

/// Something that is done again and again, but not too often.
#[derive(Default)]
pub(crate) struct Timer(Option<Duration>);

impl Timer {
    /// Whether that long has gone by since it last said so, or it never has.
    pub(crate) fn is_due(&mut self, every: Duration, now: Duration) -> bool {
        let is_due = self.0.is_none_or(|last| now.saturating_sub(last) >= every);
        if is_due {
            self.restart(now);
        }
        is_due
    }

    pub(crate) fn restart(&mut self, now: Duration) {
        self.0 = Some(now);
    }
}
