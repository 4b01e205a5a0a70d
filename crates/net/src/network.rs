//! What carries packets: UDP for players, or a simulation for tests.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use smelt_game::Turning;

use crate::packet::{Packet, Sender};
use crate::{Peer, ServerOptions};

/// The way to other players. It sends nothing and listens for nothing until it is asked to.
pub trait Network {
    /// Starts a server, which lasts as long as the link to it. Also returns the address to give to friends.
    fn host(&self, options: ServerOptions) -> io::Result<(Box<dyn Link>, SocketAddr)>;

    /// Opens a link to the server at `HOST` or `HOST:PORT`.
    fn join(&self, address: &str) -> io::Result<Box<dyn Link>>;

    /// The servers nearby that have answered lately. It goes on asking for as long as this is called.
    fn servers(&mut self, now: Duration) -> Vec<Listing>;

    /// Forgets them, and takes no more answers.
    fn stop_looking(&mut self);
}

/// A player's way to one server.
pub trait Link {
    /// Hands a peer what has come, and sends what it has to send.
    fn exchange(&mut self, peer: &mut Peer, clock: &dyn Fn() -> Duration);
}

/// What a server says of itself to anyone who asks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// Where it is.
    pub address: SocketAddr,
    /// Its name, or its host's.
    pub name: String,
    /// How many have joined.
    pub players: usize,
    /// Whether it is too late to join.
    pub has_started: bool,
    /// Whether joining takes a password.
    pub has_password: bool,
}

impl Listing {
    /// What a packet says, if it is a server's answer to a query.
    pub(crate) fn read(address: SocketAddr, bytes: &[u8]) -> Option<Self> {
        let (_, Packet::Advert(advert)) = Packet::read(bytes, Sender::Server, Turning::Fine)? else {
            return None;
        };
        let has_password = advert.smelt.is_some_and(|smelt| smelt.salt.is_some());
        Some(Self {
            address,
            name: advert.name,
            players: advert.players.into(),
            has_started: advert.has_started,
            has_password,
        })
    }
}
