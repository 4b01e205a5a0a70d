//! A player's command for a tic, which travels as its difference from their last.

use bytes::{Buf, BufMut};
use smelt_game::Turning;
use smelt_sim::{Buttons, TicCommand};

const FORWARD: u8 = 0x01;
const SIDE: u8 = 0x02;
const TURN: u8 = 0x04;
const BUTTONS: u8 = 0x08;
const CONSISTENCY: u8 = 0x10;
const CHAT: u8 = 0x20;
/// The two highest bits are for Heretic's, Hexen's and Strife's fields.
const OTHER_GAMES: u8 = 0xc0;

/// What a demo holds, and two bytes that it does not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Command {
    pub(crate) play: TicCommand,
    /// From the player's place 128 tics ago.
    pub(crate) consistency: u8,
    /// A character of a message, or 0.
    pub(crate) chat: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Difference {
    /// A bit for each field of `new` that counts.
    changed: u8,
    new: Command,
}

impl Difference {
    pub(crate) fn between(old: Command, new: Command) -> Self {
        let fields = [
            (FORWARD, old.play.forward != new.play.forward),
            (SIDE, old.play.side != new.play.side),
            (TURN, old.play.turn != new.play.turn),
            (BUTTONS, old.play.buttons != new.play.buttons),
            (CONSISTENCY, old.consistency != new.consistency),
            (CHAT, new.chat != 0),
        ];
        Self { changed: fields.iter().filter(|(_, differs)| *differs).map(|(bit, _)| bit).sum(), new }
    }

    pub(crate) fn applied_to(self, old: Command) -> Command {
        let pick = |bit| if self.changed & bit == 0 { old } else { self.new };
        let play = TicCommand {
            forward: pick(FORWARD).play.forward,
            side: pick(SIDE).play.side,
            turn: pick(TURN).play.turn,
            buttons: pick(BUTTONS).play.buttons,
        };
        Command { play, consistency: pick(CONSISTENCY).consistency, chat: self.new.chat }
    }

    pub(super) fn read(bytes: &mut &[u8], turning: Turning) -> Option<Self> {
        let changed = bytes.try_get_u8().ok().filter(|changed| changed & OTHER_GAMES == 0)?;
        let mut field = |bit, is_wanted: bool| {
            if changed & bit != 0 && is_wanted { bytes.try_get_u8().ok() } else { Some(0) }
        };
        let play = TicCommand {
            forward: field(FORWARD, true)?.cast_signed(),
            side: field(SIDE, true)?.cast_signed(),
            turn: i16::from_be_bytes([field(TURN, true)?, field(TURN, turning == Turning::Fine)?]),
            buttons: Buttons(field(BUTTONS, true)?),
        };
        Some(Self {
            changed,
            new: Command { play, consistency: field(CONSISTENCY, true)?, chat: field(CHAT, true)? },
        })
    }

    pub(super) fn write(self, bytes: &mut Vec<u8>, turning: Turning) {
        let Command { play, consistency, chat } = self.new;
        let [coarse_turn, fine_turn] = play.turn.to_be_bytes();
        let fields = [
            (FORWARD, play.forward.cast_unsigned()),
            (SIDE, play.side.cast_unsigned()),
            (TURN, coarse_turn),
            (if turning == Turning::Fine { TURN } else { 0 }, fine_turn),
            (BUTTONS, play.buttons.0),
            (CONSISTENCY, consistency),
            (CHAT, chat),
        ];
        bytes.put_u8(self.changed);
        bytes.extend(fields.iter().filter(|(bit, _)| self.changed & bit != 0).map(|(_, byte)| byte));
    }
}
