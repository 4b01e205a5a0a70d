//! Network games on Chocolate Doom's protocol, with rollback. `docs/protocol.md` describes the packets.
//!
//! A [`Server`] relays commands and simulates nothing. Each player has a [`Peer`], which plays the game. Neither has a
//! socket or a clock: they are handed packets and the time, and give back packets. A [`Network`] carries those.

mod chat;
mod client;
mod connection;
mod network;
mod offer;
mod packet;
mod peer;
mod rollback;
mod server;
#[cfg(any(test, feature = "simulated"))]
pub mod simulated;
#[cfg(test)]
mod tests;
mod transfer;
mod udp;

pub use client::{Ending, Lobby, Member, Profile};
pub use network::{Link, Listing, Network};
pub use offer::Offer;
pub use peer::{News, Peer};
pub use server::{Server, ServerOptions};
pub use udp::{RunningServer, USUAL_PORT, Udp};
