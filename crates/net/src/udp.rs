//! Carries packets over UDP. One that cannot be sent is as good as lost.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use smelt_game::Turning;

use crate::connection::Timer;
use crate::packet::{LARGEST_PACKET, Packet};
use crate::{Link, Listing, Network, Peer, Server, ServerOptions};

/// The port of a server that names no other.
pub const USUAL_PORT: u16 = 2342;

/// A flood cannot keep a frame from ending.
const MOST_AT_ONCE: usize = 256;
const SERVER_REST: Duration = Duration::from_millis(10);
const ASK_EVERY: Duration = Duration::from_secs(1);
const LISTED_FOR: Duration = Duration::from_secs(4);
const MOST_LISTED: usize = 16;

/// The real network.
pub struct Udp {
    listen: SocketAddr,
    search: Option<Search>,
}

impl Udp {
    /// A server will listen at this address. Servers are looked for at its port: on this machine alone if it is a
    /// loopback address, and otherwise on the local network.
    pub fn new(listen: SocketAddr) -> Self {
        Self { listen, search: None }
    }
}

impl Network for Udp {
    fn host(&self, mut options: ServerOptions) -> io::Result<(Box<dyn Link>, SocketAddr)> {
        let socket = UdpSocket::bind(self.listen)?;
        let [mut for_host, mut for_friends] = [socket.local_addr()?; 2];
        if for_host.ip().is_unspecified() {
            for_host.set_ip(if for_host.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
            for_friends.set_ip(own_address().unwrap_or(for_host.ip()));
        }
        let own = connect(for_host)?;
        options.host = Some(own.local_addr()?);
        Ok((
            Box::new(UdpLink { _server: Some(RunningServer::on(socket, options)?), socket: own }),
            for_friends,
        ))
    }

    fn join(&self, address: &str) -> io::Result<Box<dyn Link>> {
        Ok(Box::new(UdpLink { _server: None, socket: connect(resolve(address)?)? }))
    }

    fn servers(&mut self, now: Duration) -> Vec<Listing> {
        self.search = self.search.take().or_else(|| Search::new(self.listen).ok());
        self.search.as_mut().map(|search| search.servers(now)).unwrap_or_default()
    }

    fn stop_looking(&mut self) {
        self.search = None;
    }
}

struct UdpLink {
    _server: Option<RunningServer>,
    socket: UdpSocket,
}

impl Link for UdpLink {
    fn exchange(&mut self, peer: &mut Peer, clock: &dyn Fn() -> Duration) {
        receive_all(&self.socket, |_, bytes| peer.receive(bytes, clock()));
        peer.take_packets(clock()).iter().for_each(|bytes| _ = self.socket.send(bytes));
    }
}

/// A server on a thread of its own, where a slow frame cannot hold it up. It closes when this is dropped.
pub struct RunningServer {
    address: SocketAddr,
    is_closing: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl RunningServer {
    /// Listens at an address. Port 0 takes any that is free.
    pub fn at(address: SocketAddr, options: ServerOptions) -> io::Result<Self> {
        Self::on(UdpSocket::bind(address)?, options)
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    fn on(socket: UdpSocket, options: ServerOptions) -> io::Result<Self> {
        socket.set_read_timeout(Some(SERVER_REST))?;
        let (address, is_closing) = (socket.local_addr()?, Arc::new(AtomicBool::new(false)));
        let flag = is_closing.clone();
        let thread = thread::Builder::new().spawn(move || {
            let (mut server, started, mut buffer) =
                (Server::new(options), Instant::now(), [0; LARGEST_PACKET]);
            let send = |packets: Vec<(SocketAddr, Vec<u8>)>| {
                packets.iter().for_each(|(to, bytes)| _ = socket.send_to(bytes, to))
            };
            while !flag.load(Ordering::Relaxed) {
                if let Ok((length, from)) = socket.recv_from(&mut buffer) {
                    server.receive(from, &buffer[..length], started.elapsed());
                }
                send(server.take_packets(started.elapsed()));
            }
            send(server.close());
        })?;
        Ok(Self { address, is_closing, thread: Some(thread) })
    }
}

impl Drop for RunningServer {
    fn drop(&mut self) {
        self.is_closing.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

struct Search {
    socket: UdpSocket,
    among: SocketAddr,
    asking: Timer,
    /// In the order in which they first answered, each with when it last did.
    found: Vec<(Listing, Duration)>,
}

impl Search {
    fn new(listen: SocketAddr) -> io::Result<Self> {
        let [own, among] = if listen.ip().is_loopback() {
            [listen.ip(); 2]
        } else {
            [Ipv4Addr::UNSPECIFIED, Ipv4Addr::BROADCAST].map(IpAddr::V4)
        };
        let socket = UdpSocket::bind((own, 0))?;
        socket.set_broadcast(true)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, among: (among, listen.port()).into(), asking: Timer::default(), found: Vec::new() })
    }

    fn servers(&mut self, now: Duration) -> Vec<Listing> {
        if self.asking.is_due(ASK_EVERY, now) {
            _ = self.socket.send_to(&Packet::Query.write(None, Turning::Fine), self.among);
        }
        receive_all(&self.socket, |from, bytes| {
            let Some(listing) = Listing::read(from, bytes) else { return };
            match self.found.iter().position(|(known, _)| known.address == from) {
                Some(index) => self.found[index] = (listing, now),
                None if self.found.len() < MOST_LISTED => {
                    log::debug!("found {} at {from}", listing.name);
                    self.found.push((listing, now));
                }
                None => {}
            }
        });
        self.found.retain(|&(_, heard)| now.saturating_sub(heard) < LISTED_FOR);
        self.found.iter().map(|(listing, _)| listing.clone()).collect()
    }
}

/// IPv4 comes first, since a server listens on that unless told otherwise.
fn resolve(text: &str) -> io::Result<SocketAddr> {
    let text = text.trim();
    let has_port = text.parse::<IpAddr>().is_err() && text.contains(':');
    let found = if has_port { text.to_socket_addrs()? } else { (text, USUAL_PORT).to_socket_addrs()? };
    found.min_by_key(SocketAddr::is_ipv6).ok_or(ErrorKind::NotFound.into())
}

/// A socket that takes packets from its server alone.
fn connect(server: SocketAddr) -> io::Result<UdpSocket> {
    let own = match server.ip() {
        IpAddr::V4(address) => {
            if address.is_loopback() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED }.into()
        }
        IpAddr::V6(address) => {
            IpAddr::V6(if address.is_loopback() { address } else { Ipv6Addr::UNSPECIFIED })
        }
    };
    let socket = UdpSocket::bind((own, 0))?;
    socket.connect(server)?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}

/// This machine's address on its network, as friends there would type it. Finding it sends nothing.
fn own_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.set_broadcast(true).and_then(|()| socket.connect((Ipv4Addr::BROADCAST, USUAL_PORT))).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// Any other error only tells of an earlier packet that was refused.
fn receive_all(socket: &UdpSocket, mut take: impl FnMut(SocketAddr, &[u8])) {
    let mut buffer = [0; LARGEST_PACKET];
    for _ in 0..MOST_AT_ONCE {
        match socket.recv_from(&mut buffer) {
            Ok((length, from)) => take(from, &buffer[..length]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => break,
            Err(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_without_a_port_has_the_usual_one() {
        let found =
            [" 127.0.0.1 ", "127.0.0.1:7", "::1", "[::1]:7"].map(|text| resolve(text).unwrap().to_string());
        assert_eq!(found, ["127.0.0.1:2342", "127.0.0.1:7", "[::1]:2342", "[::1]:7"]);
    }
}
