//! Plays a network game of two, and reads its input as edits to the packets on their way.
//!
//! Each edit is five bytes: how many packets to let by first, a place in the next one, and a byte to put there. A place
//! past the end makes the packet longer, and a last byte of 255 cuts it after that place.

#![no_main]

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use smelt_author::{Plan, Wad};
use smelt_defs::MapId;
use smelt_game::{Content, Game, LoadOptions, Setup};
use smelt_net::{Offer, Peer, Profile, Server, ServerOptions};
use smelt_sim::{Buttons, Complevel, Multiplayer, Skill, TicCommand};

const TICS: u32 = 60;

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let mut plan = Plan::new();
    plan.rect((0, 0), (256, 256));
    for (kind, y) in [(1, 40), (2, 100), (3001, 200)] {
        plan.thing(kind, (64, y));
    }
    Arc::new(Content::load(Wad::minimal().map("MAP01", &plan).resources(), LoadOptions::default()).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| play(bytes.as_chunks().0));

fn play(edits: &[[u8; 5]]) {
    let (mut edits, mut passed) = (edits.iter().peekable(), 0u8);
    let mut edit = |mut packet: Vec<u8>| {
        while let Some(&[_, high, low, byte, cut]) = edits.next_if(|edit| edit[0] == passed) {
            let place = usize::from(u16::from_be_bytes([high / 64, low]));
            packet.resize(if cut == u8::MAX { place + 1 } else { packet.len().max(place + 1) }, byte);
            (packet[place], passed) = (byte, 0);
        }
        passed = passed.wrapping_add(1);
        packet
    };
    let setup = Setup { multiplayer: Multiplayer::Coop, ..Setup::new(&CONTENT, MapId::FIRST, Skill::Hard, Complevel::MBF21) };
    let mut server = Server::new(ServerOptions::default());
    let mut players = [(); 2].map(|()| (Peer::new(CONTENT.clone(), Profile::default(), Duration::ZERO), Game::new(CONTENT.clone())));
    for now in (0..TICS).map(|tic| Duration::from_millis(60) * tic) {
        for ((peer, shown), port) in players.iter_mut().zip(0..) {
            match peer.lobby().map(|lobby| (lobby.offer.is_some(), lobby.members.len())) {
                Some((false, _)) => peer.propose(Offer::new(&CONTENT, setup.clone(), 1), None),
                Some((true, 2)) => peer.launch(),
                _ => {}
            }
            if peer.lobby().is_some() && now.subsec_millis() == 0 {
                peer.say("hello");
            }
            let command = TicCommand { forward: 9, buttons: Buttons::ATTACK, ..TicCommand::default() };
            (0..peer.commands_wanted()).for_each(|_| peer.command(command, now));
            peer.catch_up(shown, &|| now);
            for packet in peer.take_packets(now) {
                server.receive(SocketAddr::from((Ipv4Addr::LOCALHOST, port)), &edit(packet), now);
            }
        }
        for (to, packet) in server.take_packets(now) {
            players[usize::from(to.port())].0.receive(&edit(packet), now);
        }
    }
}
