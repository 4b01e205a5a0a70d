//! The server: it holds the lobby, and then relays commands. It loads no files and simulates nothing.

mod door;
mod lobby;
mod relay;

use std::net::SocketAddr;
use std::time::Duration;

use smelt_game::Turning;

use self::door::Door;
use self::relay::Relay;
use crate::Offer;
use crate::connection::{Connection, Timer};
use crate::packet::{Extension, Hello, LONGEST_TEXT, Packet, Sender, Settings, plain_text};
use crate::transfer::Transfer;

/// A player who is silent for this long, or keeps the others waiting, is dropped.
const PATIENCE: Duration = Duration::from_secs(8);
/// The same while they may be loading a large map.
const LOADING_PATIENCE: Duration = Duration::from_secs(30);
const MOST_HASHES: usize = 64;

/// How to serve.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ServerOptions {
    /// What a list of servers calls it. Without one it has its controller's name.
    pub name: String,
    /// What a player must know to join.
    pub password: Option<String>,
    /// A random number, so that what is sent in place of the password is of no use at another server.
    pub salt: u64,
    /// Nobody may join before the player at this address has, who so becomes the controller.
    pub host: Option<SocketAddr>,
}

/// A server for one game at a time.
pub struct Server {
    name: String,
    host: Option<SocketAddr>,
    door: Door,
    /// In the order of joining. The first is the controller, who chooses the game and starts it.
    guests: Vec<Guest>,
    phase: Phase,
    offer: Option<Box<Offer>>,
    save: Option<Transfer>,
    telling: Timer,
    outbox: Vec<(SocketAddr, Vec<u8>)>,
}

enum Phase {
    Lobby,
    /// The controller has given the word, and perhaps its settings. The game begins when everyone is ready.
    Launched(Option<Settings>),
    Playing(Relay),
}

struct Guest {
    address: SocketAddr,
    connection: Connection,
    hello: Hello,
    /// Their player, once the game has begun.
    seat: usize,
    /// Whether they have been sent the latest offer.
    has_offer: bool,
    is_ready: bool,
}

impl Guest {
    fn is_smelt(&self) -> bool {
        self.hello.proof.is_some()
    }
}

impl Server {
    /// A server with an empty lobby.
    pub fn new(ServerOptions { name, password, salt, host }: ServerOptions) -> Self {
        Self {
            name,
            host,
            door: Door::new(password, salt),
            guests: Vec::new(),
            phase: Phase::Lobby,
            offer: None,
            save: None,
            telling: Timer::default(),
            outbox: Vec::new(),
        }
    }

    /// Takes a packet that has come. `now` is the time since any fixed moment.
    pub fn receive(&mut self, from: SocketAddr, bytes: &[u8], now: Duration) {
        let Some(index) = self.guests.iter().position(|guest| guest.address == from) else {
            if let Some(answer) = Packet::read(bytes, Sender::Client, Turning::Fine)
                .and_then(|(_, packet)| self.answer_stranger(from, packet, now))
            {
                let answer = answer.write(None, Turning::Fine);
                self.outbox
                    .extend(self.door.allows(answer.len(), bytes.len(), now).then_some((from, answer)));
            }
            return;
        };
        let guest = &mut self.guests[index];
        let packet = guest.connection.receive(bytes, now).filter(|_| guest.connection.has_answered());
        match (packet, &mut self.phase) {
            (None, _) => {}
            (Some(Packet::Disconnect), _) => {
                guest.connection.send(&Packet::DisconnectAck);
                self.remove(index, "has left");
            }
            (Some(Packet::Smelt(extension)), _) if guest.is_smelt() => {
                self.receive_extension(index, extension)
            }
            (Some(packet), Phase::Playing(relay)) => relay.receive(guest.seat, packet, now),
            (Some(packet), _) => self.receive_in_lobby(index, packet),
        }
    }

    /// Does what is due, and returns what is to be sent.
    pub fn take_packets(&mut self, now: Duration) -> Vec<(SocketAddr, Vec<u8>)> {
        while let Some(index) = self.guests.iter().position(|guest| self.has_lost_patience(guest, now)) {
            self.guests[index].connection.say_goodbye();
            self.remove(index, "has gone silent");
        }
        match &mut self.phase {
            Phase::Playing(relay) => {
                for guest in &mut self.guests {
                    relay
                        .packets_for(guest.seat, now)
                        .iter()
                        .for_each(|packet| guest.connection.send(packet));
                }
            }
            _ => self.run_lobby(now),
        }
        for guest in &mut self.guests {
            let packets = guest.connection.take_packets(now).into_iter();
            let allowed = packets
                .filter(|bytes| guest.connection.has_answered() || self.door.allows(bytes.len(), 0, now));
            self.outbox.extend(allowed.map(|bytes| (guest.address, bytes)));
        }
        std::mem::take(&mut self.outbox)
    }

    /// Tells everyone that it is going, and returns the packets that do so.
    pub fn close(&mut self) -> Vec<(SocketAddr, Vec<u8>)> {
        for mut guest in self.guests.drain(..).filter(|guest| guest.connection.has_answered()) {
            guest.connection.say_goodbye();
            self.outbox
                .extend(guest.connection.take_queued().into_iter().map(|bytes| (guest.address, bytes)));
        }
        (self.phase, self.offer, self.save) = (Phase::Lobby, None, None);
        std::mem::take(&mut self.outbox)
    }

    fn has_lost_patience(&self, guest: &Guest, now: Duration) -> bool {
        let silence = guest.connection.silence(now);
        match &self.phase {
            Phase::Lobby => silence > PATIENCE,
            Phase::Launched(_) => silence > LOADING_PATIENCE,
            Phase::Playing(relay) => {
                silence.max(relay.delay_by(guest.seat, now))
                    > if relay.is_loading(guest.seat) { LOADING_PATIENCE } else { PATIENCE }
            }
        }
    }

    fn remove(&mut self, index: usize, how: &str) {
        let mut guest = self.guests.remove(index);
        if guest.connection.has_answered() {
            log::info!("server: {} {how}", guest.hello.name);
            self.outbox
                .extend(guest.connection.take_queued().into_iter().map(|bytes| (guest.address, bytes)));
        }
        match &mut self.phase {
            Phase::Playing(relay) if !self.guests.is_empty() => relay.remove(guest.seat),
            Phase::Lobby if index == 0 => (self.offer, self.save) = (None, None),
            // Without its controller a launch cannot go on.
            _ if index == 0 => self.outbox = self.close(),
            _ => {}
        }
        self.telling = Timer::default();
    }

    fn receive_extension(&mut self, index: usize, extension: Extension) {
        let seat =
            if matches!(self.phase, Phase::Playing(_)) { self.guests[index].seat } else { index } as u8;
        let others =
            self.guests.iter_mut().enumerate().filter(|(other, guest)| *other != index && guest.is_smelt());
        let others =
            others.map(|(_, guest)| &mut guest.connection).filter(|connection| connection.has_answered());
        match extension {
            Extension::Chat { text, .. } => {
                let packet = Packet::Smelt(Extension::Chat { seat, text: plain_text(&text, LONGEST_TEXT) });
                others.for_each(|connection| connection.send_if_room(packet.clone()));
            }
            Extension::Hashes { first, hashes, .. } if hashes.len() <= MOST_HASHES => {
                let packet = Packet::Smelt(Extension::Hashes { seat, first, hashes });
                others.for_each(|connection| connection.send(&packet));
            }
            Extension::Offer(offer) if index == 0 && matches!(self.phase, Phase::Lobby) => {
                Transfer::follow(&mut self.save, offer.save);
                self.offer = Some(offer);
                self.guests.iter_mut().for_each(|guest| guest.has_offer = false);
            }
            // Only the controller's pieces make up the save.
            Extension::Piece { .. } if index != 0 => {}
            extension => {
                for piece in self.save.iter_mut().flat_map(|save| save.receive(&extension)) {
                    self.guests[index].connection.send(&Packet::Smelt(piece));
                }
            }
        }
    }
}
