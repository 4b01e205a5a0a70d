//! Writes packets.

use bytes::BufMut;
use serde::Serialize;
use smelt_game::Turning;
use smelt_sim::MAX_PLAYERS;

use super::{
    Advert, CHOCOLATE_PROTOCOL, Hello, MAGIC, PADDED_LENGTH, Packet, RELIABLE, SMELT_PROTOCOL, Settings,
    VERSION, Waiting, kind,
};

const MOST_PLAYERS: u8 = MAX_PLAYERS as u8;
/// How many earlier tics Chocolate Doom is asked to repeat in each packet, so that a lost one is not missed.
const REPEATED_TICS: u8 = 6;
/// Engines number Doom's versions differently, and no client uses the number. Every server takes this one.
const GAME_VERSION: u8 = 4;
const NO_SAVE: u8 = 0xff;

impl Packet {
    /// The bytes of the packet, which is reliable if it has a `number`.
    pub(crate) fn write(&self, number: Option<u8>, turning: Turning) -> Vec<u8> {
        let mut body = Writer(Vec::new());
        let kind = body.packet(self, turning) | if number.is_some() { RELIABLE } else { 0 };
        let mut bytes = [&kind.to_be_bytes(), number.as_slice(), &body.0].concat();
        if matches!(self, Self::Query | Self::Hello(_)) {
            bytes.resize(PADDED_LENGTH, 0);
        }
        bytes
    }
}

struct Writer(Vec<u8>);

impl Writer {
    /// Returns the packet's kind.
    fn packet(&mut self, packet: &Packet, turning: Turning) -> u16 {
        match packet {
            Packet::Query => kind::QUERY,
            Packet::Advert(advert) => self.advert(advert),
            Packet::Hello(hello) => self.hello(hello),
            &Packet::Welcome { is_smelt } => self
                .text(VERSION)
                .text(if is_smelt { SMELT_PROTOCOL } else { CHOCOLATE_PROTOCOL })
                .of(kind::SYN),
            Packet::Rejected(reason) => self.text(reason).of(kind::REJECTED),
            Packet::KeepAlive | Packet::Unknown => kind::KEEP_ALIVE,
            &Packet::ReliableAck(next) => self.bytes(&[next]).of(kind::RELIABLE_ACK),
            Packet::Disconnect => kind::DISCONNECT,
            Packet::DisconnectAck => kind::DISCONNECT_ACK,
            Packet::Notice(text) => self.text(text).of(kind::CONSOLE_MESSAGE),
            Packet::Waiting(waiting) => self.waiting(waiting),
            Packet::Launch(players) => self.bytes(players.as_slice()).of(kind::LAUNCH),
            Packet::Start(settings) => self.settings(settings),
            Packet::Commands { ack, first, latency, commands } => {
                self.bytes(&[*ack, *first, commands.len() as u8]);
                for command in commands {
                    self.0.put_i16(*latency);
                    command.write(&mut self.0, turning);
                }
                kind::GAME_DATA
            }
            Packet::Tics { first, tics } => {
                self.bytes(&[*first, tics.len() as u8]);
                for tic in tics {
                    self.0.put_i16(tic.latency);
                    self.0.put_u8(
                        tic.commands
                            .iter()
                            .rev()
                            .fold(0, |bits, command| bits << 1 | u8::from(command.is_some())),
                    );
                    tic.commands.iter().flatten().for_each(|command| command.write(&mut self.0, turning));
                }
                kind::GAME_DATA
            }
            &Packet::Ack(next) => self.bytes(&[next]).of(kind::GAME_DATA_ACK),
            &Packet::Resend { first, count } => {
                self.bytes(&first.to_be_bytes()).bytes(&[count]).of(kind::RESEND)
            }
            Packet::Smelt(extension) => self.extra(extension).of(kind::SMELT),
        }
    }

    fn advert(&mut self, Advert { has_started, players, game, name, smelt }: &Advert) -> u16 {
        const IN_GAME: u8 = 2;
        self.text(VERSION).bytes(&[
            if *has_started { IN_GAME } else { 0 },
            *players,
            MOST_PLAYERS,
            game.mode,
            game.mission,
        ]);
        self.text(name).protocols(smelt.is_some());
        smelt.iter().for_each(|smelt| _ = self.extra(smelt));
        kind::QUERY_RESPONSE
    }

    fn hello(&mut self, Hello { game, turns_coarsely, is_drone, sums, name, proof }: &Hello) -> u16 {
        self.bytes(&MAGIC.to_be_bytes()).text(VERSION).protocols(proof.is_some());
        self.bytes(&[game.mode, game.mission, (*turns_coarsely).into(), (*is_drone).into(), MOST_PLAYERS]);
        self.bytes(&[sums.is_freedoom.into()]).bytes(&sums.wads).bytes(&sums.patches).bytes(&[0]).text(name);
        proof.iter().for_each(|proof| _ = self.extra(proof));
        kind::SYN
    }

    fn waiting(&mut self, Waiting { names, ready, is_controller, seat, sums, details }: &Waiting) -> u16 {
        self.bytes(&[names.len() as u8, 0, *ready, MOST_PLAYERS, (*is_controller).into(), *seat]);
        // Players are not told each other's addresses.
        names.iter().for_each(|name| _ = self.text(name).text(""));
        self.bytes(&sums.wads)
            .bytes(&sums.patches)
            .bytes(&[sums.is_freedoom.into()])
            .extra(details)
            .of(kind::WAITING_DATA)
    }

    fn settings(&mut self, settings: &Settings) -> u16 {
        let &Settings { deathmatch, no_monsters, fast, respawn, episode, map, skill, players, seat, .. } =
            settings;
        self.bytes(&[
            settings.tics_per_command,
            REPEATED_TICS,
            deathmatch,
            no_monsters.into(),
            fast.into(),
            respawn.into(),
        ]);
        self.bytes(&[episode, map, skill, GAME_VERSION, settings.turns_coarsely.into(), 1]);
        self.bytes(&settings.minutes.to_be_bytes()).bytes(&[
            if settings.loads_save { 0 } else { NO_SAVE },
            0,
            players,
            seat,
        ]);
        self.bytes(&vec![0; players.into()]);
        self.bytes(if settings.is_all_smelt { SMELT_PROTOCOL.as_bytes() } else { &[] }).of(kind::GAME_START)
    }

    fn protocols(&mut self, has_smelts: bool) {
        let names = &[CHOCOLATE_PROTOCOL, SMELT_PROTOCOL][..1 + usize::from(has_smelts)];
        self.bytes(&[names.len() as u8]);
        names.iter().for_each(|name| _ = self.text(name));
    }

    fn extra(&mut self, value: &impl Serialize) -> &mut Self {
        self.bytes(&postcard::to_stdvec(value).expect("a packet is plain data"))
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes()).bytes(&[0])
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    /// Ends a chain of fields.
    fn of(&self, kind: u16) -> u16 {
        kind
    }
}
