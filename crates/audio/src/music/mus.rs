//! Reads MUS, the compact relative of MIDI that Doom's songs are in.

use super::score::controller::*;
use super::score::{Event, Message, PERCUSSION, Score};
use crate::{SAMPLE_RATE, Unplayable};

const SIGNATURE: &[u8] = b"MUS\x1a";
const END_OF_SONG: u8 = 6;
const TICKS_PER_SECOND: u64 = 140;
/// MIDI's number for MUS's controllers from 1 on. Number 0 chooses the instrument.
const CONTROLLERS: [u8; 9] = [BANK, MODULATION, VOLUME, PAN, EXPRESSION, REVERB, CHORUS, SUSTAIN, SOFT];

/// The song in a lump. A few old ones have some stray bytes before the signature.
pub(super) fn find(lump: &[u8]) -> Option<&[u8]> {
    lump.windows(SIGNATURE.len()).take(32).position(|bytes| bytes == SIGNATURE).map(|start| &lump[start..])
}

/// A song that is cut short or damaged plays as far as it makes sense.
pub(super) fn read(mus: &[u8]) -> Result<Score, Unplayable> {
    let body = match *mus {
        [_, _, _, _, _, _, low, high, ..] => mus.get(u16::from_le_bytes([low, high]).into()..),
        _ => None,
    };
    let bytes = body.ok_or_else(|| Unplayable::new("its MUS header is cut short"))?.iter();
    let mut reader =
        Reader { bytes, velocities: [127; 16], tick: 0, has_ended: false, score: Score::default() };
    while reader.read_event().is_some() {}
    reader.score.damage = (!reader.has_ended).then_some("it is cut short or damaged");
    Ok(reader.score)
}

struct Reader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    /// A note with no velocity of its own has that of its channel's last.
    velocities: [u8; 16],
    tick: u64,
    has_ended: bool,
    score: Score,
}

impl Reader<'_> {
    fn byte(&mut self) -> Option<u8> {
        self.bytes.next().copied()
    }

    fn read_event(&mut self) -> Option<()> {
        let head = self.byte()?;
        let (delayed, kind, channel) = (head & 0x80 != 0, head >> 4 & 7, head & 15);
        if let Some(message) = self.read_message(kind, channel)? {
            // MUS has its percussion last.
            let channel = match channel {
                15 => PERCUSSION,
                PERCUSSION.. => channel + 1,
                _ => channel,
            };
            self.score.events.push(Event { time: self.score.length, channel, message });
        }
        if delayed {
            self.tick += u64::from(self.read_delay()?);
            self.score.length = self.tick.checked_mul(SAMPLE_RATE.into())? / TICKS_PER_SECOND;
        }
        Some(())
    }

    /// `None` at the song's end, and `Some(None)` for an event that makes no sound.
    fn read_message(&mut self, kind: u8, channel: u8) -> Option<Option<Message>> {
        let control = |number, value| Message::Control { number, value };
        Some(match kind {
            0 => Some(Message::NoteOff { key: self.byte()? & 0x7f }),
            1 => {
                let key = self.byte()?;
                if key & 0x80 != 0 {
                    self.velocities[usize::from(channel)] = self.byte()? & 0x7f;
                }
                Some(Message::note(key & 0x7f, self.velocities[usize::from(channel)]))
            }
            2 => Some(Message::Bend(u16::from(self.byte()?) << 6)),
            3 => match self.byte()? {
                10 => Some(control(ALL_SOUND_OFF, 0)),
                11 => Some(control(ALL_NOTES_OFF, 0)),
                14 => Some(control(RESET, 0)),
                _ => None,
            },
            4 => match (usize::from(self.byte()?), self.byte()?) {
                (0, program) => Some(Message::Program(program & 0x7f)),
                (number, value) => CONTROLLERS.get(number - 1).map(|&number| control(number, value.min(127))),
            },
            // The end of a bar.
            5 => None,
            _ => {
                self.has_ended = kind == END_OF_SONG;
                return None;
            }
        })
    }

    fn read_delay(&mut self) -> Option<u32> {
        let mut ticks = 0_u32;
        loop {
            let digit = self.byte()?;
            ticks = ticks.checked_mul(128)? | u32::from(digit & 0x7f);
            if digit & 0x80 == 0 {
                return Some(ticks);
            }
        }
    }
}
