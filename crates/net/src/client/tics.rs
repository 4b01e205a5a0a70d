//! A running game at a client: its own commands going out, the others' coming in, and keeping their clocks together.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use smelt_sim::MAX_PLAYERS;

use crate::connection::Timer;
use crate::packet::{Command, Difference, Packet, Tic, whole_tic};

/// Commands are kept for this many tics, in case the server asks for them again.
const KEPT: usize = 128;
/// Each packet has this many, so that a lost one is not missed.
const REPEATED: u32 = 8;
/// No tic is taken from further than this past our own last command.
const WINDOW: u32 = 64;
const REPEAT_EVERY: Duration = Duration::from_millis(100);
const ASK_EVERY: Duration = Duration::from_millis(200);
const TIC_MILLISECONDS: f64 = 1000.0 / 35.0;

pub(crate) type Commands = [Option<Command>; MAX_PLAYERS];

#[derive(Default)]
pub(crate) struct Tics {
    /// Our latest commands, each with when it was sent.
    own: VecDeque<(Difference, Duration)>,
    last_own: Command,
    /// How many we have made.
    pub(crate) made: u32,
    early: BTreeMap<u32, Tic>,
    /// Every tic before this has come.
    pub(crate) received: u32,
    /// The others' latest commands, and those that have not been taken.
    last_others: [Command; MAX_PLAYERS],
    pub(crate) whole: VecDeque<Commands>,
    /// How long the last tic took to come after our command for it went, in milliseconds.
    latency: i16,
    /// How much longer that is than the others wait, smoothed. It is twice what our clock is ahead by.
    excess: f64,
    repeating: Timer,
    asking: Timer,
}

impl Tics {
    pub(crate) fn add(&mut self, command: Command, now: Duration) -> Packet {
        self.own
            .push_back((Difference::between(std::mem::replace(&mut self.last_own, command), command), now));
        self.own.drain(..self.own.len().saturating_sub(KEPT));
        self.made += 1;
        self.repeating.restart(now);
        self.own_from(self.made.saturating_sub(REPEATED), REPEATED)
    }

    /// Returns the answer, if it needs one.
    pub(crate) fn receive(&mut self, packet: Packet, now: Duration) -> Option<Packet> {
        match packet {
            Packet::Tics { first, tics } => {
                for (number, tic) in (whole_tic(first, self.received)..).zip(tics) {
                    if (self.received.into()..i64::from(self.made) + i64::from(WINDOW)).contains(&number) {
                        self.early.entry(number as u32).or_insert(tic);
                    }
                }
                while let Some(tic) = self.early.remove(&self.received) {
                    self.take(tic, now);
                }
                None
            }
            Packet::Resend { first, count } => {
                (self.oldest_kept()..self.made).contains(&first).then(|| self.own_from(first, count.into()))
            }
            _ => None,
        }
    }

    /// While the game waits, this repeats our last commands and asks for the tic that is missing.
    pub(crate) fn reminders(&mut self, now: Duration) -> impl Iterator<Item = Packet> {
        let repeated = (self.made > 0 && self.repeating.is_due(REPEAT_EVERY, now))
            .then(|| self.own_from(self.made.saturating_sub(REPEATED), REPEATED));
        // Chocolate Doom's server ignores a request that reaches past what it has sent.
        let count = self.early.keys().next().map_or(1, |next| (next - self.received) as u8);
        repeated.into_iter().chain(
            self.asking.is_due(ASK_EVERY, now).then_some(Packet::Resend { first: self.received, count }),
        )
    }

    /// How fast our clock should run. Whoever is ahead slows down a little, so the rest keep 35 tics a second.
    pub(crate) fn pace(&self) -> f64 {
        const TOLERANCE: f64 = 2.0 * TIC_MILLISECONDS;
        1.0 - ((self.excess - TOLERANCE) / 2000.0).clamp(0.0, 0.1)
    }

    fn take(&mut self, tic: Tic, now: Duration) {
        let sent =
            self.received.checked_sub(self.oldest_kept()).and_then(|index| self.own.get(index as usize));
        self.latency =
            sent.map_or(0, |&(_, sent)| now.saturating_sub(sent).as_millis().try_into().unwrap_or(i16::MAX));
        let has_others = tic.commands.iter().any(Option::is_some);
        let excess = if has_others { f64::from(self.latency) - f64::from(tic.latency) } else { 0.0 };
        self.excess += (excess - self.excess) / 16.0;
        self.whole.push_back(std::array::from_fn(|seat| {
            self.last_others[seat] = tic.commands[seat]?.applied_to(self.last_others[seat]);
            Some(self.last_others[seat])
        }));
        self.received += 1;
        self.asking.restart(now);
    }

    fn oldest_kept(&self) -> u32 {
        self.made - self.own.len() as u32
    }

    fn own_from(&self, first: u32, count: u32) -> Packet {
        let commands = self.own.iter().skip((first - self.oldest_kept()) as usize).take(count as usize);
        let commands = commands.map(|&(command, _)| command).collect();
        Packet::Commands { ack: self.received as u8, first: first as u8, latency: self.latency, commands }
    }
}
