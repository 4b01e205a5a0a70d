//! Writes demo files. Smelt's own recorder cannot write Doom 1.2's or LxDoom's, and a second writer also
//! checks how Smelt reads each header.

use smelt_defs::MapId;
use smelt_sim::{Buttons, Comp, Complevel, Multiplayer, Options, Skill, TicCommand};

pub(crate) const WAIT: TicCommand = TicCommand { forward: 0, side: 0, turn: 0, buttons: Buttons::NONE };
pub(crate) const WALK: TicCommand = TicCommand { forward: 25, ..WAIT };
pub(crate) const RUN: TicCommand = TicCommand { forward: 50, ..WAIT };
pub(crate) const BACK: TicCommand = TicCommand { forward: -25, ..WAIT };
pub(crate) const FIRE: TicCommand = TicCommand { buttons: Buttons::ATTACK, ..WAIT };
pub(crate) const USE: TicCommand = TicCommand { buttons: Buttons::USE, ..WAIT };
/// An eighth of a circle in each tic.
pub(crate) const TURN_LEFT: TicCommand = TicCommand { turn: 0x2000, ..WAIT };

const END_MARK: u8 = 0x80;

/// What a demo file holds.
#[derive(Clone)]
pub(crate) struct Recording {
    pub complevel: Complevel,
    pub options: Options,
    pub map: MapId,
    pub skill: Skill,
    pub multiplayer: Multiplayer,
    pub fast: bool,
    pub respawn: bool,
    pub seed: u32,
    /// Each player's commands, all for the same number of tics.
    pub commands: Vec<Vec<TicCommand>>,
}

impl Recording {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.header();
        let seats = if self.complevel.is_vanilla() { 4 } else { 32 };
        bytes.extend((0..seats).map(|seat| u8::from(seat < self.commands.len())));
        for tic in 0..self.commands[0].len() {
            for commands in &self.commands {
                let TicCommand { forward, side, turn, buttons: Buttons(buttons) } = commands[tic];
                let (forward, side, [low, high]) = (forward as u8, side as u8, turn.to_le_bytes());
                match self.complevel {
                    Complevel::TASDOOM => bytes.extend([buttons, forward, side, high]),
                    Complevel::PRBOOM_6 | Complevel::MBF21 => {
                        bytes.extend([forward, side, low, high, buttons])
                    }
                    _ => bytes.extend([forward, side, high, buttons]),
                }
            }
        }
        bytes.push(END_MARK);
        bytes
    }

    fn header(&self) -> Vec<u8> {
        let start = [self.skill as u8, self.map.episode, self.map.map];
        let deathmatch = match self.multiplayer {
            Multiplayer::Off | Multiplayer::Coop => 0,
            Multiplayer::Deathmatch => 1,
            Multiplayer::AltDeathmatch => 2,
        };
        let (console_player, no_monsters) = (0, 0);
        let flags = [self.respawn.into(), self.fast.into(), no_monsters];
        let doom = |version| [&[version][..], &start, &[deathmatch], &flags, &[console_player]].concat();
        let boom = |version, signature: &[u8], options: Vec<u8>| {
            [&[version], signature, &start, &[deathmatch, console_player], &options].concat()
        };
        // In most signatures the last byte says whether Boom imitates Doom.
        match self.complevel.number() {
            0 => start.to_vec(),
            1 => doom(106),
            2..=5 => doom(109),
            6 => doom(110),
            7 => boom(202, b"\x1dBoom\xe6\x01", self.boom_options(flags)),
            8 => boom(201, b"\x1dBoom\xe6\0", self.boom_options(flags)),
            9 => boom(202, b"\x1dBoom\xe6\0", self.boom_options(flags)),
            10 => boom(203, b"\x1dBoom\xe6", self.boom_options(flags)),
            11 => boom(203, b"\x1dMBF\xe6\0\0", self.boom_options(flags)),
            number @ 13..=17 => boom(197 + number, b"\x1dMBF\xe6\0\0", self.boom_options(flags)),
            21 => boom(221, b"\x1dMBF\xe6\0", self.mbf21_options(flags)),
            number => panic!("complevel {number} has no demo format"),
        }
    }

    fn boom_options(&self, flags: [u8; 3]) -> Vec<u8> {
        let Options { monsters_remember, variable_friction, weapon_recoil, allow_pushers, .. } = self.options;
        let first = [monsters_remember, variable_friction, weapon_recoil, allow_pushers, false];
        let mut bytes = Vec::from(first.map(u8::from));
        bytes.push(self.options.player_bobbing.into());
        bytes.extend(flags);
        bytes.push(self.options.demo_insurance.into());
        bytes.extend(self.seed.to_be_bytes());
        if self.complevel >= Complevel::MBF {
            bytes.extend(self.monster_options(&[0, 0]));
            bytes.extend(self.options.comp.map(u8::from));
        }
        bytes.resize(64, 0);
        bytes
    }

    fn mbf21_options(&self, flags: [u8; 3]) -> Vec<u8> {
        let Options { monsters_remember, weapon_recoil, player_bobbing, comp, .. } = self.options;
        let (through_zero_tags, from_ledge_block) = (..=Comp::ZeroTags as usize, Comp::LedgeBlock as usize..);
        let kept = [self.options[Comp::Respawn], self.options[Comp::Soul]];
        let comp = [&comp[through_zero_tags], &kept, &comp[from_ledge_block]].concat();
        let mut bytes = Vec::from([monsters_remember, weapon_recoil, player_bobbing].map(u8::from));
        bytes.extend(flags);
        bytes.extend(self.seed.to_be_bytes());
        bytes.extend(self.monster_options(&[]));
        bytes.push(comp.len() as u8);
        bytes.extend(comp.into_iter().map(u8::from));
        bytes
    }

    fn monster_options(&self, padding: &[u8]) -> Vec<u8> {
        let options = &self.options;
        let behaviour = [
            options.monster_backing,
            options.monster_avoid_hazards,
            options.monster_friction,
            options.help_friends,
            options.dog_jumping,
            options.monkeys,
        ];
        let first = [options.monster_infighting.into(), options.player_helpers];
        [&first, padding, &options.friend_distance.to_be_bytes(), &behaviour.map(u8::from)].concat()
    }
}
