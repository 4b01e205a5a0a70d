use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use smelt_game::{Game, Turning};
use smelt_sim::{Complevel, TicCommand};

use super::{FRAME, Party, co_op, content};
use crate::packet::{Extension, Hello, Packet, Settings};
use crate::{Offer, Peer, Profile, Server, ServerOptions};

fn address(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

/// As short as another engine would send it.
fn unpadded(packet: &Packet) -> Vec<u8> {
    let mut bytes = packet.write(None, Turning::Fine);
    bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).unwrap() + 2);
    bytes
}

fn hello() -> Packet {
    let (game, sums) = Default::default();
    Packet::Hello(Hello { game, turns_coarsely: false, is_drone: false, sums, name: "X".into(), proof: None })
}

#[test]
fn a_stranger_changes_nothing_in_a_running_game() {
    let packets = [
        hello(),
        Packet::Disconnect,
        Packet::Launch(None),
        Packet::Start(Settings::default()),
        Packet::Commands { ack: 0, first: 0, latency: 0, commands: vec![Default::default(); 200] },
        Packet::Smelt(Extension::Chat { seat: 0, text: "hello".into() }),
        Packet::Smelt(Extension::Hashes { seat: 0, first: 0, hashes: vec![0; 60] }),
    ];
    let [quiet, pestered] = [&packets[..0], &packets].map(|packets| {
        let mut party = Party::playing(2, co_op(Complevel::BOOM));
        for _ in 0..5 {
            for (packet, number) in packets.iter().flat_map(|packet| [(packet, None), (packet, Some(0))]) {
                party.network.inject(address(9000), &packet.write(number, Turning::Coarse));
            }
            party.run_in_sync(1);
        }
        (party.players[1].told(), party.hashes)
    });
    assert_eq!(quiet, pestered);
}

#[test]
fn strangers_get_what_they_sent_and_two_kilobytes_a_second() {
    const SECONDS: usize = 20;
    for packet in [Packet::Query, hello()] {
        let (mut server, bytes) = (Server::new(ServerOptions::default()), unpadded(&packet));
        let (mut sent, mut answered) = (0, 0);
        for millisecond in 0..1000 * SECONDS as u16 {
            let now = Duration::from_millis(millisecond.into());
            server.receive(address(millisecond), &bytes, now);
            sent += bytes.len();
            answered += server.take_packets(now).iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
        }
        assert!((1..=sent + 2000 * SECONDS + 8192).contains(&answered), "{answered} for {sent}");
    }
}

#[test]
fn damaged_packets_of_a_whole_game_panic_nobody() {
    let mut tics = 0;
    for seed in 0..150 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut damage = |mut bytes: Vec<u8>| {
            while random.random_bool(0.1) {
                let (index, any) = (random.random_range(0..bytes.len().min(150)), random.random());
                match *[None, Some(0), Some(0x7f), Some(0xff), Some(any), Some(any)]
                    .choose(&mut random)
                    .unwrap()
                {
                    Some(byte) => bytes[index] = byte,
                    None => bytes.truncate(index + 1),
                }
            }
            bytes
        };
        let mut server = Server::new(ServerOptions::default());
        let mut players =
            [0, 1].map(|_| (Peer::new(content(), Profile::default(), Duration::ZERO), Game::new(content())));
        for now in (0..300).map(|frame| FRAME * 2 * frame) {
            for ((peer, shown), port) in players.iter_mut().zip(0..) {
                match peer.lobby().map(|lobby| (lobby.offer.is_some(), lobby.members.len())) {
                    Some((false, _)) => {
                        peer.propose(Offer::new(&content(), co_op(Complevel::MBF21), 1), None)
                    }
                    Some((true, 2)) => peer.launch(),
                    _ => {}
                }
                (0..peer.commands_wanted())
                    .for_each(|_| peer.command(TicCommand { forward: 9, ..TicCommand::default() }, now));
                peer.catch_up(shown, &|| now);
                peer.take_packets(now)
                    .into_iter()
                    .for_each(|bytes| server.receive(address(port), &damage(bytes), now));
            }
            for (to, bytes) in server.take_packets(now) {
                players[usize::from(to.port())].0.receive(&damage(bytes), now);
            }
        }
        tics += players[0].1.tic();
    }
    assert!(tics > 5000, "too few games got under way: {tics} tics");
}
