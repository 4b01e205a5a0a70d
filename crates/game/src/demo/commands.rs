//! The bytes of one player's command for one tic.

use smelt_sim::{Buttons, Complevel, TicCommand};

use super::header::Header;

/// Ends the commands, where the first byte of one would be.
pub(super) const END_MARK: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    /// Forward, side, the turn's high byte, buttons.
    Short,
    /// With both bytes of the turn.
    Long,
    /// TASDoom puts the buttons first.
    ButtonsFirst,
}

impl Layout {
    pub(super) fn of(header: &Header, complevel: Complevel) -> Self {
        match complevel {
            _ if header.has_long_tics() => Self::Long,
            Complevel::TASDOOM => Self::ButtonsFirst,
            _ => Self::Short,
        }
    }

    pub(super) fn len(self) -> usize {
        if self == Self::Long { 5 } else { 4 }
    }

    pub(super) fn read(self, bytes: &[u8]) -> TicCommand {
        let [forward, side, low, high, buttons] = match self {
            Self::Short => [bytes[0], bytes[1], 0, bytes[2], bytes[3]],
            Self::Long => [bytes[0], bytes[1], bytes[2], bytes[3], bytes[4]],
            Self::ButtonsFirst => [bytes[1], bytes[2], 0, bytes[3], bytes[0]],
        };
        let turn = i16::from_le_bytes([low, high]);
        TicCommand { forward: forward as i8, side: side as i8, turn, buttons: Buttons(buttons) }
    }

    pub(super) fn write(self, command: TicCommand, bytes: &mut Vec<u8>) {
        let (forward, side, buttons) = (command.forward as u8, command.side as u8, command.buttons.0);
        let [low, high] = command.turn.to_le_bytes();
        match self {
            Self::Short => bytes.extend([forward, side, high, buttons]),
            Self::Long => bytes.extend([forward, side, low, high, buttons]),
            Self::ButtonsFirst => bytes.extend([buttons, forward, side, high]),
        }
    }
}
