//! The headers of every engine's demos. One description of each layout both reads and writes it.

use smelt_defs::MapId;
use smelt_sim::{Comp, Complevel, MAX_PLAYERS, Multiplayer, Options, PlayerId, Skill};

use super::Turning;
use crate::Setup;

const DOOM_1666: u8 = 106;
const DOOM_19: u8 = 109;
const TASDOOM: u8 = 110;
const LONG_TICS: u8 = 111;
const BOOM_200: u8 = 200;
const BOOM_201: u8 = 201;
const BOOM_202: u8 = 202;
const MBF: u8 = 203;
const PRBOOM_2: u8 = 210;
const PRBOOM_6: u8 = 214;
const MBF21: u8 = 221;
/// ID24 has no format of its own. Smelt's is MBF21's under a number that no port knows, so that all others refuse it.
const SMELT_ID24: u8 = 233;
const EXTENDED: u8 = 255;

const BOOM_SIGNATURE: [u8; 6] = *b"\x1dBoom\xe6";
const MBF_SIGNATURE: [u8; 6] = *b"\x1dMBF\xe6\0";
/// PrBoom+ puts this and a map's name ahead of the usual header when UMAPINFO is loaded.
const UMAPINFO_EXTENSION: &[u8] = b"PR+UM\0\x01\x01\0\x08UMAPINFO";
/// Boom's headers have room for players that it never came to support.
const BOOM_SEATS: usize = 32;

/// What a header says.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Header {
    version: u8,
    pub setup: Setup,
}

impl Header {
    /// The header that `bytes` start with, and its length.
    pub(super) fn parse(bytes: &[u8]) -> Result<(Self, usize), String> {
        let inner = match bytes {
            [] => return Err("it is empty".into()),
            [EXTENDED, rest @ ..] => match rest.strip_prefix(UMAPINFO_EXTENSION) {
                Some(rest) => rest.get(8..).filter(|rest| !rest.is_empty()).ok_or(CUT_SHORT)?,
                None => return Err(foreign(bytes)),
            },
            _ => bytes,
        };
        let complevel = complevel_of(inner).ok_or_else(|| foreign(inner))?;
        let mut header = Self { version: inner[0], setup: Setup::plain(MapId::FIRST, complevel) };
        let mut fields = Fields::Reading { bytes: inner, at: 0 };
        header.transfer(&mut fields)?;
        let rest = inner.len().checked_sub(fields.position()).ok_or(CUT_SHORT)?;
        header.seat_players()?;
        Ok((header, bytes.len() - rest))
    }

    /// The header of a new recording, or `None` if no demo format is that complevel's.
    pub(super) fn new(setup: &Setup, turning: Turning) -> Option<Self> {
        let level = setup.complevel;
        let version = match level {
            Complevel::DOOM_12 | Complevel::LXDOOM | Complevel::PRBOOM_1 => return None,
            Complevel::TASDOOM => TASDOOM,
            _ if level.is_vanilla() && turning == Turning::Fine => LONG_TICS,
            Complevel::DOOM_1666 => DOOM_1666,
            _ if level.is_vanilla() => DOOM_19,
            Complevel::BOOM_201 => BOOM_201,
            Complevel::BOOM_COMPATIBILITY | Complevel::BOOM => BOOM_202,
            Complevel::MBF => MBF,
            Complevel::MBF21 => MBF21,
            Complevel::ID24 => SMELT_ID24,
            _ => PRBOOM_2 + (level.number() - Complevel::PRBOOM_2.number()),
        };
        Some(Self { version, setup: setup.clone() })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.clone().transfer(&mut Fields::Writing(&mut bytes)).expect("only reading can fail");
        bytes
    }

    /// Whether the header leaves the complevel open: Doom's do not say which executable wrote them.
    pub(super) fn is_ambiguous(&self) -> bool {
        (100..BOOM_200).contains(&self.version)
    }

    /// Whether it is Doom 1.2's, which has no version and no flags.
    pub(super) fn is_bare(&self) -> bool {
        self.version < 100
    }

    pub(super) fn has_long_tics(&self) -> bool {
        matches!(self.version, LONG_TICS | PRBOOM_6 | MBF21 | SMELT_ID24)
    }

    fn transfer(&mut self, fields: &mut Fields) -> Result<(), String> {
        if self.is_bare() {
            self.transfer_start(fields);
        } else if self.is_ambiguous() {
            fields.byte(&mut self.version);
            self.transfer_start(fields);
            let Setup { multiplayer, respawn, fast, no_monsters, console_player, .. } = &mut self.setup;
            fields.choice(multiplayer, &MODES);
            fields.flags([respawn, fast, no_monsters]);
            fields.choice(console_player, &PlayerId::ALL);
        } else {
            self.transfer_boom(fields)?;
        }
        fields.flags(self.setup.players.each_mut());
        if self.version >= BOOM_200 {
            fields.padding(BOOM_SEATS - MAX_PLAYERS);
        }
        Ok(())
    }

    fn transfer_start(&mut self, fields: &mut Fields) {
        fields.choice(&mut self.setup.skill, &Skill::ALL);
        fields.byte(&mut self.setup.map.episode);
        fields.byte(&mut self.setup.map.map);
    }

    fn transfer_boom(&mut self, fields: &mut Fields) -> Result<(), String> {
        let level = self.setup.complevel;
        fields.byte(&mut self.version);
        fields.bytes(if level >= Complevel::MBF { MBF_SIGNATURE } else { BOOM_SIGNATURE });
        if !matches!(level, Complevel::LXDOOM | Complevel::MBF21 | Complevel::ID24) {
            fields.flags([&mut (level == Complevel::BOOM_COMPATIBILITY)]);
        }
        self.transfer_start(fields);
        fields.choice(&mut self.setup.multiplayer, &MODES);
        fields.choice(&mut self.setup.console_player, &PlayerId::ALL);
        if level >= Complevel::MBF21 {
            return self.transfer_mbf21_options(fields);
        }
        let end = fields.position() + if self.version == BOOM_200 { 256 } else { 64 };
        self.transfer_boom_options(fields);
        fields.padding(end - fields.position());
        Ok(())
    }

    fn transfer_boom_options(&mut self, fields: &mut Fields) {
        let Setup { options, respawn, fast, no_monsters, seed, complevel, .. } = &mut self.setup;
        fields.flags([&mut options.monsters_remember, &mut options.variable_friction]);
        fields.flags([&mut options.weapon_recoil, &mut options.allow_pushers]);
        fields.padding(1);
        fields.flags([&mut options.player_bobbing, respawn, fast, no_monsters, &mut options.demo_insurance]);
        *seed = u32::from_be_bytes(fields.bytes(seed.to_be_bytes()));
        if *complevel >= Complevel::MBF {
            transfer_monster_options(options, 2, fields);
            fields.flags(options.comp.each_mut());
        }
    }

    fn transfer_mbf21_options(&mut self, fields: &mut Fields) -> Result<(), String> {
        let Setup { options, respawn, fast, no_monsters, seed, .. } = &mut self.setup;
        fields.flags([
            &mut options.monsters_remember,
            &mut options.weapon_recoil,
            &mut options.player_bobbing,
        ]);
        fields.flags([respawn, fast, no_monsters]);
        *seed = u32::from_be_bytes(fields.bytes(seed.to_be_bytes()));
        transfer_monster_options(options, 0, fields);

        let known = Comp::ALL.into_iter().filter(|comp| !comp.is_withdrawn_by_mbf21());
        let [count] = fields.bytes([known.clone().count() as u8]).map(usize::from);
        if count > known.clone().count() {
            return Err(format!(
                "it has {count} compatibility options, from an MBF21 later than version 1.4"
            ));
        }
        for (position, comp) in known.enumerate() {
            match comp {
                _ if position < count => fields.flags([&mut options[comp]]),
                // A demo from before these two were options was played with these values.
                Comp::VoodooScroller => options[comp] = true,
                Comp::ReservedLineFlag => options[comp] = false,
                _ => {}
            }
        }
        Ok(())
    }

    fn seat_players(&mut self) -> Result<(), String> {
        let setup = &mut self.setup;
        let first =
            PlayerId::ALL.into_iter().find(|&player| setup.players[player]).ok_or("it has no players")?;
        if !setup.players[setup.console_player] {
            setup.console_player = first;
        }
        if setup.players[PlayerId::Indigo] && !setup.multiplayer.is_on() {
            setup.multiplayer = Multiplayer::Coop;
        }
        Ok(())
    }
}

const CUT_SHORT: &str = "its header is cut short";
/// The header tells co-op from a single player only by the second seat.
const MODES: [Multiplayer; 4] =
    [Multiplayer::Off, Multiplayer::Deathmatch, Multiplayer::AltDeathmatch, Multiplayer::Deathmatch];

fn transfer_monster_options(options: &mut Options, unused_bytes: usize, fields: &mut Fields) {
    fields.flags([&mut options.monster_infighting]);
    fields.byte(&mut options.player_helpers);
    fields.padding(unused_bytes);
    options.friend_distance = u16::from_be_bytes(fields.bytes(options.friend_distance.to_be_bytes()));
    fields.flags([
        &mut options.monster_backing,
        &mut options.monster_avoid_hazards,
        &mut options.monster_friction,
    ]);
    fields.flags([&mut options.help_friends, &mut options.dog_jumping, &mut options.monkeys]);
}

/// The complevel that a header's first bytes stand for. For Doom 1.9 it is the first of several.
fn complevel_of(header: &[u8]) -> Option<Complevel> {
    Some(match *header {
        // Any file can start with a small number, so the seats must look like seats.
        [0..=4, _, _, 0..=1, 0..=1, 0..=1, 0..=1, ..] => Complevel::DOOM_12,
        [104..=DOOM_1666, ..] => Complevel::DOOM_1666,
        [107..=DOOM_19 | LONG_TICS, ..] => Complevel::DOOM_19,
        [TASDOOM, ..] => Complevel::TASDOOM,
        [BOOM_200..=BOOM_202, _, _, _, _, _, _, 1..=255, ..] => Complevel::BOOM_COMPATIBILITY,
        [BOOM_200 | BOOM_201, ..] => Complevel::BOOM_201,
        [BOOM_202, ..] => Complevel::BOOM,
        [MBF, _, b'B', ..] => Complevel::LXDOOM,
        [MBF, ..] => Complevel::MBF,
        [version @ PRBOOM_2..=PRBOOM_6, ..] => {
            Complevel::new(Complevel::PRBOOM_2.number() + (version - PRBOOM_2))?
        }
        [MBF21, ..] => Complevel::MBF21,
        [SMELT_ID24, 0x1d, ..] => Complevel::ID24,
        _ => return None,
    })
}

/// Says what an unknown header is.
fn foreign(header: &[u8]) -> String {
    let engine = match header {
        [EXTENDED, 0x1d, b'D', b'S', b'D', b'A', ..] => "dsda-doom's -dsdademo format",
        [EXTENDED, b'E', b'T', b'E', b'R', b'N', ..] => "the Eternity Engine's format",
        [b'F', b'O', b'R', b'M', ..] => "ZDoom's format",
        [b'I' | b'P', b'W', b'A', b'D', ..] => return "it is a WAD, not a demo".into(),
        [0..=4, ..] | [] => return "it is not a demo".into(),
        [version, ..] => return format!("its demo version, {version}, is not one that Smelt plays"),
    };
    format!("it is in {engine}, which Smelt does not play")
}

/// Moves fields out of a header's bytes or into them. Reading past the end gives zeros, to be noticed once.
enum Fields<'a> {
    Reading { bytes: &'a [u8], at: usize },
    Writing(&'a mut Vec<u8>),
}

impl Fields<'_> {
    fn byte(&mut self, field: &mut u8) {
        match self {
            Self::Reading { bytes, at } => {
                *field = bytes.get(*at).copied().unwrap_or(0);
                *at += 1;
            }
            Self::Writing(bytes) => bytes.push(*field),
        }
    }

    fn bytes<const N: usize>(&mut self, mut field: [u8; N]) -> [u8; N] {
        field.iter_mut().for_each(|byte| self.byte(byte));
        field
    }

    fn flags<const N: usize>(&mut self, flags: [&mut bool; N]) {
        for flag in flags {
            *flag = self.bytes([u8::from(*flag)]) != [0];
        }
    }

    /// One of `choices`, by its position. A number past the end means the last.
    fn choice<T: Copy + PartialEq>(&mut self, field: &mut T, choices: &[T]) {
        let [position] = self.bytes([choices.iter().position(|choice| choice == field).unwrap_or(0) as u8]);
        *field = choices[usize::from(position).min(choices.len() - 1)];
    }

    fn padding(&mut self, len: usize) {
        (0..len).for_each(|_| self.byte(&mut 0));
    }

    fn position(&self) -> usize {
        match self {
            Self::Reading { at, .. } => *at,
            Self::Writing(bytes) => bytes.len(),
        }
    }
}
