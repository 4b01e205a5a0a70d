//! What the packets say. [`read`] and [`write`] have their bytes.

mod command;
mod read;
mod write;

use serde::{Deserialize, Serialize};
use smelt_sim::MAX_PLAYERS;

pub(crate) use self::command::{Command, Difference};
use crate::Offer;

/// It has room for an offer of the most files. No other packet is larger than 1,300 bytes.
pub(crate) const LARGEST_PACKET: usize = 8192;
/// In bytes. Chocolate Doom refuses a longer name.
pub(crate) const LONGEST_NAME: usize = 29;
pub(crate) const LONGEST_TEXT: usize = 200;

const MAGIC: u32 = 1_454_104_972;
const RELIABLE: u16 = 0x8000;
const CHOCOLATE_PROTOCOL: &str = "CHOCOLATE_DOOM_0";
const SMELT_PROTOCOL: &str = "SMELT_0";
const VERSION: &str = concat!("Smelt ", env!("CARGO_PKG_VERSION"));
/// Smelt pads what it sends a stranger to this length, which earns it an answer as long.
const PADDED_LENGTH: usize = 1200;

/// The packets' numbers.
mod kind {
    pub(super) const SYN: u16 = 0;
    pub(super) const REJECTED: u16 = 2;
    pub(super) const KEEP_ALIVE: u16 = 3;
    pub(super) const WAITING_DATA: u16 = 4;
    pub(super) const GAME_START: u16 = 5;
    pub(super) const GAME_DATA: u16 = 6;
    pub(super) const GAME_DATA_ACK: u16 = 7;
    pub(super) const DISCONNECT: u16 = 8;
    pub(super) const DISCONNECT_ACK: u16 = 9;
    pub(super) const RELIABLE_ACK: u16 = 10;
    pub(super) const RESEND: u16 = 11;
    pub(super) const CONSOLE_MESSAGE: u16 = 12;
    pub(super) const QUERY: u16 = 13;
    pub(super) const QUERY_RESPONSE: u16 = 14;
    pub(super) const LAUNCH: u16 = 15;
    pub(super) const SMELT: u16 = 0x100;
}

pub(crate) type Sha1 = [u8; 20];

/// Who has sent a packet. Two of the numbers mean one thing from each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sender {
    Client,
    Server,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Packet {
    Query,
    Advert(Advert),
    Hello(Hello),
    Welcome {
        is_smelt: bool,
    },
    Rejected(String),
    KeepAlive,
    /// The number of the next reliable packet that is expected.
    ReliableAck(u8),
    Disconnect,
    DisconnectAck,
    Notice(String),
    Waiting(Waiting),
    /// From the controller, the word to start. From the server, the same with the number of players.
    Launch(Option<u8>),
    /// From a client, that it is ready. From the server, that the game begins.
    Start(Settings),
    /// A client's commands, from the tic `first`. Here and below a tic is known by its low byte.
    Commands {
        ack: u8,
        first: u8,
        latency: i16,
        commands: Vec<Difference>,
    },
    /// The others' commands.
    Tics {
        first: u8,
        tics: Vec<Tic>,
    },
    /// The client has every tic before this one.
    Ack(u8),
    Resend {
        first: u32,
        count: u8,
    },
    Smelt(Extension),
    /// It cannot be read, but must be acknowledged if it is reliable.
    Unknown,
}

/// What only Smelt sends, and only to Smelt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Extension {
    Offer(Box<Offer>),
    /// The server fills in the seat, here and below.
    Chat {
        seat: u8,
        text: String,
    },
    Hashes {
        seat: u8,
        first: u32,
        hashes: Vec<u32>,
    },
    WantPieces {
        checksum: u32,
        pieces: Vec<u16>,
    },
    Piece {
        checksum: u32,
        piece: u16,
        bytes: Vec<u8>,
    },
}

/// Which of id's games is played, by Chocolate Doom's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameKind {
    pub(crate) mode: u8,
    pub(crate) mission: u8,
}

/// What Chocolate Doom compares to warn of other files.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sums {
    pub(crate) wads: Sha1,
    pub(crate) patches: Sha1,
    pub(crate) is_freedoom: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Advert {
    pub(crate) has_started: bool,
    pub(crate) players: u8,
    pub(crate) game: GameKind,
    pub(crate) name: String,
    pub(crate) smelt: Option<SmeltAdvert>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SmeltAdvert {
    /// What to hash the password with, if there is one.
    pub(crate) salt: Option<u64>,
    /// Only a server without a password tells it to strangers.
    pub(crate) offer: Option<Box<Offer>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hello {
    pub(crate) game: GameKind,
    pub(crate) turns_coarsely: bool,
    /// Whether it only wants to watch.
    pub(crate) is_drone: bool,
    pub(crate) sums: Sums,
    pub(crate) name: String,
    /// Smelt's hash of the password. No other engine sends one.
    pub(crate) proof: Option<Sha1>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Waiting {
    pub(crate) names: Vec<String>,
    pub(crate) ready: u8,
    pub(crate) is_controller: bool,
    pub(crate) seat: u8,
    /// The controller's.
    pub(crate) sums: Sums,
    /// From a Smelt server, each player's round trip in milliseconds, and whether they play Smelt.
    pub(crate) details: Vec<(u16, bool)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    /// How many tics each command lasts.
    pub(crate) tics_per_command: u8,
    pub(crate) deathmatch: u8,
    pub(crate) no_monsters: bool,
    pub(crate) fast: bool,
    pub(crate) respawn: bool,
    pub(crate) episode: u8,
    pub(crate) map: u8,
    pub(crate) skill: u8,
    pub(crate) turns_coarsely: bool,
    pub(crate) minutes: u32,
    /// Whether each player is to load a save of Doom's own.
    pub(crate) loads_save: bool,
    pub(crate) players: u8,
    pub(crate) seat: u8,
    /// Whether the server and every player are Smelt.
    pub(crate) is_all_smelt: bool,
}

/// One tic's commands. A player who has none has left, unless it is the one to whom they are sent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tic {
    /// The most milliseconds that any of them waits for a tic after sending their own command for it.
    pub(crate) latency: i16,
    pub(crate) commands: [Option<Difference>; MAX_PLAYERS],
}

/// The tic nearest to `near` that has this low byte. It may be negative.
pub(crate) fn whole_tic(low_byte: u8, near: u32) -> i64 {
    i64::from(near) + i64::from(low_byte.wrapping_sub(near as u8).cast_signed())
}

/// As much of someone's text as fits in so many bytes, with nothing in it that a terminal would obey.
pub(crate) fn plain_text(text: &str, longest: usize) -> String {
    let text = smelt_wad::printable(text.trim());
    text[..text.floor_char_boundary(longest)].to_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use smelt_game::Turning;
    use smelt_sim::{Buttons, TicCommand};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_command_arrives_as_it_was_sent(old: [u8; 7], new: [u8; 7], is_coarse: bool) {
            let turning = if is_coarse { Turning::Coarse } else { Turning::Fine };
            let [old, new] = [old, new].map(|[forward, side, high, low, buttons, consistency, chat]| {
                let turn = i16::from_be_bytes([high, if is_coarse { 0 } else { low & 1 }]);
                let play = TicCommand { forward: forward as i8 % 2, side: side as i8, turn, buttons: Buttons(buttons & 1) };
                Command { play, consistency, chat: chat & 1 }
            });
            let packet = Packet::Commands { ack: 1, first: 2, latency: 3, commands: vec![Difference::between(old, new)] };
            let read = Packet::read(&packet.write(None, turning), Sender::Client, turning);
            let Some((None, Packet::Commands { commands, .. })) = read else { panic!("{read:?}") };
            prop_assert_eq!(commands[0].applied_to(old), new);
        }
    }

    #[test]
    fn a_tic_is_found_from_its_low_byte() {
        assert_eq!(
            [(2, 250), (250, 258), (250, 2)].map(|(byte, near)| whole_tic(byte, near)),
            [258, 250, -6]
        );
    }

    #[test]
    fn a_name_is_cut_between_characters_and_holds_no_escape() {
        assert_eq!(plain_text(" \x1b[2Jé", 5), "?[2J");
    }
}
