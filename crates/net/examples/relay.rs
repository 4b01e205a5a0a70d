//! Stands between one player and a server on this machine, and makes the way as bad as rollback is meant to hide.
//! It prints the address for the player to join.
//!
//!     cargo run -p smelt-net --features simulated --example relay -- SERVER_PORT

use std::error::Error;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use smelt_net::simulated::{Conditions, Wire};

fn main() -> Result<(), Box<dyn Error>> {
    let port: u16 = std::env::args().nth(1).ok_or("usage: relay SERVER_PORT")?.parse()?;
    let (server, socket) =
        (SocketAddr::from((Ipv4Addr::LOCALHOST, port)), UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?);
    socket.set_read_timeout(Some(Duration::from_millis(1)))?;
    println!("{}", socket.local_addr()?);

    let [mut upward, mut downward] = [1, 2].map(|seed| Wire::new(Conditions::POOR, seed));
    let (started, mut player, mut buffer) = (Instant::now(), server, [0; 1 << 16]);
    loop {
        match socket.recv_from(&mut buffer) {
            Ok((length, from)) if from == server => downward.send(&buffer[..length], started.elapsed()),
            Ok((length, from)) => {
                player = from;
                upward.send(&buffer[..length], started.elapsed());
            }
            Err(_) => {}
        }
        for (wire, to) in [(&mut upward, server), (&mut downward, player)] {
            wire.take(started.elapsed()).iter().for_each(|bytes| _ = socket.send_to(bytes, to));
        }
    }
}
