//! A network in memory that delays, drops, duplicates and reorders packets by a seed, for tests and benchmarks.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use smelt_game::Turning;

use crate::packet::Packet;
use crate::{Link, Listing, Network, Peer, Server, ServerOptions, USUAL_PORT};

const SERVER: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), USUAL_PORT);

/// How bad the way between a player and the server is. The default is perfect.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Conditions {
    /// The mean time there and back.
    pub round_trip: Duration,
    /// How much sooner or later than the mean a packet may come, each way.
    pub jitter: Duration,
    /// The share of packets that are lost, each way. As many again come twice.
    pub loss: f64,
}

impl Conditions {
    /// Those that rollback is meant to hide.
    pub const POOR: Self =
        Self { round_trip: Duration::from_millis(150), jitter: Duration::from_millis(20), loss: 0.05 };
}

/// Packets on their way in one direction.
pub struct Wire {
    conditions: Conditions,
    random: Xoshiro256PlusPlus,
    /// By when each is due.
    packets: BTreeMap<Duration, Vec<Vec<u8>>>,
}

impl Wire {
    /// An empty one.
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        Self { conditions, random: SeedableRng::seed_from_u64(seed), packets: BTreeMap::new() }
    }

    /// Sends a packet, which may arrive once, twice or never.
    pub fn send(&mut self, bytes: &[u8], now: Duration) {
        let Conditions { round_trip, jitter, loss } = self.conditions;
        for chance in [1.0 - loss, loss] {
            if self.random.random_bool(chance) {
                let delay = (round_trip / 2 + jitter.mul_f64(self.random.random_range(0.0..2.0)))
                    .saturating_sub(jitter);
                self.packets.entry(now + delay).or_default().push(bytes.to_vec());
            }
        }
    }

    /// Those that have arrived.
    pub fn take(&mut self, now: Duration) -> Vec<Vec<u8>> {
        let later = self.packets.split_off(&(now + Duration::from_nanos(1)));
        std::mem::replace(&mut self.packets, later).into_values().flatten().collect()
    }
}

/// One server's place, and the ways to it. Its clones are the same network, whose server runs whenever a link is used.
#[derive(Clone)]
pub struct Simulated(Rc<RefCell<State>>);

struct State {
    conditions: Conditions,
    seed: u64,
    server: Option<Server>,
    /// To the server and from it. A way's number is the port that the server knows it by.
    ways: Vec<[Wire; 2]>,
    now: Duration,
}

impl Simulated {
    /// A network with no server yet. Whoever hosts has a perfect way to their own.
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        Self(Rc::new(RefCell::new(State {
            conditions,
            seed,
            server: None,
            ways: Vec::new(),
            now: Duration::ZERO,
        })))
    }

    /// Starts a server that belongs to no player.
    pub fn serve(&self, options: ServerOptions) {
        self.0.borrow_mut().server = Some(Server::new(options));
    }

    /// Hands the server a packet that claims to be from an address.
    pub fn inject(&self, from: SocketAddr, bytes: &[u8]) {
        let State { server, now, .. } = &mut *self.0.borrow_mut();
        server.iter_mut().for_each(|server| server.receive(from, bytes, *now));
    }

    fn link(&self, is_hosts: bool) -> SimulatedLink {
        let mut state = self.0.borrow_mut();
        let (way, conditions) =
            (state.ways.len(), if is_hosts { Conditions::default() } else { state.conditions });
        let wires =
            [0, 1].map(|direction| Wire::new(conditions, state.seed << 8 | (2 * way + direction) as u64));
        state.ways.push(wires);
        SimulatedLink { network: self.clone(), way, is_hosts }
    }
}

impl State {
    fn run_server(&mut self) {
        for (way, [upward, _]) in self.ways.iter_mut().enumerate() {
            for bytes in upward.take(self.now) {
                self.server.iter_mut().for_each(|server| server.receive(address_of(way), &bytes, self.now));
            }
        }
        let packets = self.server.as_mut().map(|server| server.take_packets(self.now));
        self.send_down(packets.unwrap_or_default());
    }

    fn send_down(&mut self, packets: Vec<(SocketAddr, Vec<u8>)>) {
        for (to, bytes) in packets {
            if let Some([_, downward]) = self.ways.get_mut(usize::from(to.port())) {
                downward.send(&bytes, self.now);
            }
        }
    }
}

impl Network for Simulated {
    fn host(&self, options: ServerOptions) -> io::Result<(Box<dyn Link>, SocketAddr)> {
        if self.0.borrow().server.is_some() {
            return Err(io::ErrorKind::AddrInUse.into());
        }
        let link = self.link(true);
        self.serve(ServerOptions { host: Some(address_of(link.way)), ..options });
        Ok((Box::new(link), SERVER))
    }

    fn join(&self, _: &str) -> io::Result<Box<dyn Link>> {
        Ok(Box::new(self.link(false)))
    }

    fn servers(&mut self, _: Duration) -> Vec<Listing> {
        self.inject(SERVER, &Packet::Query.write(None, Turning::Fine));
        let state = &mut *self.0.borrow_mut();
        let packets = state.server.as_mut().map(|server| server.take_packets(state.now)).unwrap_or_default();
        let listed = packets.iter().filter_map(|(_, bytes)| Listing::read(SERVER, bytes)).collect();
        state.send_down(packets);
        listed
    }

    fn stop_looking(&mut self) {}
}

struct SimulatedLink {
    network: Simulated,
    way: usize,
    is_hosts: bool,
}

impl Link for SimulatedLink {
    fn exchange(&mut self, peer: &mut Peer, clock: &dyn Fn() -> Duration) {
        let state = &mut *self.network.0.borrow_mut();
        state.now = state.now.max(clock());
        peer.take_packets(clock()).iter().for_each(|bytes| state.ways[self.way][0].send(bytes, state.now));
        state.run_server();
        state.ways[self.way][1].take(state.now).iter().for_each(|bytes| peer.receive(bytes, clock()));
    }
}

impl Drop for SimulatedLink {
    fn drop(&mut self) {
        let state = &mut *self.network.0.borrow_mut();
        if let Some(mut server) = state.server.take_if(|_| self.is_hosts) {
            state.send_down(server.close());
        }
    }
}

fn address_of(way: usize) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, way as u16).into()
}
