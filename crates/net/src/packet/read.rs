//! Reads packets. Whatever the bytes are, it neither panics nor allocates more than a few times their length.

use bytes::Buf;
use serde::de::DeserializeOwned;
use smelt_game::Turning;
use smelt_sim::MAX_PLAYERS;

use super::{
    Advert, CHOCOLATE_PROTOCOL, Difference, GameKind, Hello, LARGEST_PACKET, LONGEST_NAME, LONGEST_TEXT,
    MAGIC, Packet, RELIABLE, SMELT_PROTOCOL, Sender, Settings, Sha1, Sums, Tic, Waiting, kind, plain_text,
};

impl Packet {
    /// The packet, and its number if it is reliable.
    pub(crate) fn read(bytes: &[u8], sender: Sender, turning: Turning) -> Option<(Option<u8>, Self)> {
        let mut reader = Reader(Some(bytes).filter(|bytes| bytes.len() <= LARGEST_PACKET)?);
        let kind = reader.0.try_get_u16().ok()?;
        let number = if kind & RELIABLE == 0 { None } else { Some(reader.byte()?) };
        Some((number, reader.packet(kind & !RELIABLE, sender, turning).unwrap_or(Self::Unknown)))
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn packet(&mut self, kind: u16, sender: Sender, turning: Turning) -> Option<Packet> {
        Some(match (kind, sender) {
            (kind::QUERY, _) => Packet::Query,
            (kind::QUERY_RESPONSE, _) => Packet::Advert(self.advert()?),
            (kind::SYN, Sender::Client) => Packet::Hello(self.hello()?),
            (kind::SYN, Sender::Server) => {
                let (_version, protocol) = (self.text()?, self.text()?);
                Packet::Welcome { is_smelt: protocol == SMELT_PROTOCOL }
            }
            (kind::REJECTED, _) => Packet::Rejected(self.text()?),
            (kind::KEEP_ALIVE, _) => Packet::KeepAlive,
            (kind::RELIABLE_ACK, _) => Packet::ReliableAck(self.byte()?),
            (kind::DISCONNECT, _) => Packet::Disconnect,
            (kind::DISCONNECT_ACK, _) => Packet::DisconnectAck,
            (kind::CONSOLE_MESSAGE, _) => Packet::Notice(self.text()?),
            (kind::WAITING_DATA, _) => Packet::Waiting(self.waiting()?),
            (kind::LAUNCH, _) => Packet::Launch(self.byte()),
            (kind::GAME_START, _) => Packet::Start(self.settings()?),
            (kind::GAME_DATA, Sender::Client) => {
                let ([ack, first, count], mut latency) = (self.bytes()?, 0);
                let command = |_| {
                    latency = self.0.try_get_i16().ok()?;
                    Difference::read(&mut self.0, turning)
                };
                let commands = (0..count).map(command).collect::<Option<_>>()?;
                Packet::Commands { ack, first, latency, commands }
            }
            (kind::GAME_DATA, Sender::Server) => {
                let [first, count] = self.bytes()?;
                Packet::Tics { first, tics: (0..count).map(|_| self.tic(turning)).collect::<Option<_>>()? }
            }
            (kind::GAME_DATA_ACK, _) => Packet::Ack(self.byte()?),
            (kind::RESEND, _) => Packet::Resend { first: self.0.try_get_u32().ok()?, count: self.byte()? },
            (kind::SMELT, _) => Packet::Smelt(self.extra()?),
            _ => return None,
        })
    }

    fn advert(&mut self) -> Option<Advert> {
        let _version = self.text()?;
        let [state, players, _most, mode, mission] = self.bytes()?;
        let (name, is_smelt) = (self.name()?, self.has_smelts_protocol()?);
        let smelt = if is_smelt { Some(self.extra()?) } else { None };
        Some(Advert { has_started: state != 0, players, game: GameKind { mode, mission }, name, smelt })
    }

    fn hello(&mut self) -> Option<Hello> {
        self.0.try_get_u32().ok().filter(|&magic| magic == MAGIC)?;
        let (_version, is_smelt) = (self.text()?, self.has_smelts_protocol()?);
        let [mode, mission, coarse, drone, _most, freedoom] = self.bytes()?;
        let sums = Sums { wads: self.bytes()?, patches: self.bytes()?, is_freedoom: freedoom != 0 };
        let (_class, name) = (self.byte()?, self.name()?);
        let proof = if is_smelt { Some(self.extra::<Sha1>()?) } else { None };
        Some(Hello {
            game: GameKind { mode, mission },
            turns_coarsely: coarse != 0,
            is_drone: drone != 0,
            sums,
            name,
            proof,
        })
    }

    fn waiting(&mut self) -> Option<Waiting> {
        let [players, _drones, ready, _most, controller, seat] = self.bytes()?;
        let mut name = || self.name().zip(self.text()).map(|(name, _address)| name);
        let names: Vec<_> = (0..players).map(|_| name()).collect::<Option<_>>()?;
        let sums = Sums { wads: self.bytes()?, patches: self.bytes()?, is_freedoom: self.byte()? != 0 };
        let details = self.extra().unwrap_or_default();
        (seat < players).then_some(Waiting {
            names,
            ready,
            is_controller: controller != 0,
            seat,
            sums,
            details,
        })
    }

    fn settings(&mut self) -> Option<Settings> {
        let [tics_per_command, _repeated, deathmatch, no_monsters, fast, respawn] = self.bytes()?;
        let [episode, map, skill, _version, coarse, _sync] = self.bytes()?;
        let minutes = self.0.try_get_u32().ok()?;
        let [slot, _random, players, seat] = self.bytes()?;
        let _classes = self.0.split_off(..players.into())?;
        let [no_monsters, fast, respawn, turns_coarsely] =
            [no_monsters, fast, respawn, coarse].map(|byte| byte != 0);
        Some(Settings {
            tics_per_command,
            deathmatch,
            no_monsters,
            fast,
            respawn,
            episode,
            map,
            skill,
            turns_coarsely,
            minutes,
            loads_save: slot.cast_signed() >= 0,
            players,
            seat,
            is_all_smelt: self.0 == SMELT_PROTOCOL.as_bytes(),
        })
    }

    fn tic(&mut self, turning: Turning) -> Option<Tic> {
        let mut tic = Tic { latency: self.0.try_get_i16().ok()?, ..Tic::default() };
        let present = self.byte().filter(|present| present >> MAX_PLAYERS == 0)?;
        for seat in (0..MAX_PLAYERS).filter(|seat| present >> seat & 1 != 0) {
            tic.commands[seat] = Some(Difference::read(&mut self.0, turning)?);
        }
        Some(tic)
    }

    /// `None` if the list lacks Chocolate Doom's, on which Smelt's is built.
    fn has_smelts_protocol(&mut self) -> Option<bool> {
        let names: Vec<_> = (0..self.byte()?).map(|_| self.text()).collect::<Option<_>>()?;
        let has = |name: &str| names.iter().any(|own| own == name);
        has(CHOCOLATE_PROTOCOL).then(|| has(SMELT_PROTOCOL))
    }

    /// What Smelt adds at the end of a packet, where other engines do not look.
    fn extra<T: DeserializeOwned>(&mut self) -> Option<T> {
        postcard::from_bytes(self.0).ok()
    }

    fn name(&mut self) -> Option<String> {
        Some(plain_text(&self.text()?, LONGEST_NAME))
    }

    fn text(&mut self) -> Option<String> {
        let text = self.0.split_off(..self.0.iter().position(|&byte| byte == 0)?)?;
        self.byte()?;
        Some(plain_text(&String::from_utf8_lossy(text), LONGEST_TEXT))
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.try_get_u8().ok()
    }

    fn bytes<const COUNT: usize>(&mut self) -> Option<[u8; COUNT]> {
        self.0.split_off(..COUNT)?.try_into().ok()
    }
}
