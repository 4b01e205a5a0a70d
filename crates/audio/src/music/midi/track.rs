//! Reads the events of one MIDI track, and carries on past those that make no sense.

use std::collections::BTreeSet;

use crate::music::score::Message;
use crate::music::score::controller::ALL_NOTES_OFF;

// The status bytes. Those below `SYSTEM_EXCLUSIVE` have a channel in their low four bits.
const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const CONTROL: u8 = 0xb0;
const PROGRAM: u8 = 0xc0;
const CHANNEL_PRESSURE: u8 = 0xd0;
const BEND: u8 = 0xe0;
const SYSTEM_EXCLUSIVE: u8 = 0xf0;
const ESCAPE: u8 = 0xf7;
const META: u8 = 0xff;

// The kinds of meta event.
const MARKER: u8 = 0x06;
const CUE: u8 = 0x07;
const END_OF_TRACK: u8 = 0x2f;
const TEMPO: u8 = 0x51;

const OUT_OF_RANGE: &str = "it has a value that is out of range";
const STRAY_BYTES: &str = "a track has bytes that are no event";

#[derive(Clone, Copy)]
pub(super) struct TrackEvent {
    pub(super) tick: u64,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Message {
        channel: u8,
        message: Message,
    },
    /// In microseconds to a beat.
    Tempo(u32),
    /// The ends of the part that repeats for ever.
    LoopStart,
    LoopEnd,
    /// It makes no sound, but the song lasts at least until then.
    Other,
}

pub(super) struct Track {
    pub(super) events: Vec<TrackEvent>,
    /// The bytes that were read.
    pub(super) length: usize,
    pub(super) damage: Option<&'static str>,
}

/// Reads up to the end-of-track event, the end of the bytes, or `max_events`.
pub(super) fn read(bytes: &[u8], max_events: usize) -> Track {
    let mut reader = Reader { rest: bytes, running_status: None, has_ended: false, damage: None };
    let (mut events, mut tick) = (Vec::new(), 0);
    while !reader.has_ended
        && events.len() < max_events
        && let Some((delay, kind)) = reader.read_event()
    {
        tick += u64::from(delay);
        events.push(TrackEvent { tick, kind });
    }
    if !reader.has_ended {
        reader.note(if events.len() < max_events {
            "a track is cut short"
        } else {
            "it has too many events"
        });
        events.extend(releases(&events, tick));
    }
    Track { events, length: bytes.len() - reader.rest.len(), damage: reader.damage }
}

/// Events at `tick` that end the notes of each channel on which `events` start any.
pub(super) fn releases(events: &[TrackEvent], tick: u64) -> Vec<TrackEvent> {
    let channel = |event: &TrackEvent| match event.kind {
        Kind::Message { channel, message: Message::NoteOn { .. } } => Some(channel),
        _ => None,
    };
    let channels: BTreeSet<u8> = events.iter().filter_map(channel).collect();
    let message = Message::Control { number: ALL_NOTES_OFF, value: 0 };
    channels
        .into_iter()
        .map(|channel| TrackEvent { tick, kind: Kind::Message { channel, message } })
        .collect()
}

/// Its methods give `None` when the bytes run out.
struct Reader<'a> {
    rest: &'a [u8],
    /// The status of an event that starts without one. The standard has meta events cancel it, but songs rely on it.
    running_status: Option<u8>,
    has_ended: bool,
    damage: Option<&'static str>,
}

impl<'a> Reader<'a> {
    fn note(&mut self, damage: &'static str) {
        self.damage.get_or_insert(damage);
    }

    fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    /// A number of up to four digits of seven bits. A longer one is damaged, and counts as 0.
    fn variable_number(&mut self) -> Option<u32> {
        let last = self.rest.iter().position(|digit| digit & 0x80 == 0)?;
        let digits = self.rest.split_off(..=last)?;
        if digits.len() > 4 {
            self.note(OUT_OF_RANGE);
            return Some(0);
        }
        Some(digits.iter().fold(0, |number, digit| number << 7 | u32::from(digit & 0x7f)))
    }

    fn counted_bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.variable_number()? as usize;
        self.rest.split_off(..length)
    }

    /// An event, and the ticks since the last.
    fn read_event(&mut self) -> Option<(u32, Kind)> {
        let delay = self.variable_number()?;
        let status = match (*self.rest.first()?, self.running_status) {
            (..NOTE_OFF, Some(running)) => running,
            _ => self.byte()?,
        };
        let kind = match status {
            NOTE_OFF..SYSTEM_EXCLUSIVE => self.read_message(status)?,
            SYSTEM_EXCLUSIVE | ESCAPE => self.counted_bytes().map(|_| Kind::Other)?,
            META => self.read_meta_event()?,
            _ => {
                // Three messages that belong on a cable, and not in a file, have values of their own.
                let values = match status {
                    0xf1 | 0xf3 => 1,
                    0xf2 => 2,
                    _ => 0,
                };
                self.note(STRAY_BYTES);
                self.rest.split_off(..values).map(|_| Kind::Other)?
            }
        };
        Some((delay, kind))
    }

    fn read_message(&mut self, status: u8) -> Option<Kind> {
        self.running_status = Some(status);
        let (kind, channel) = (status & 0xf0, status & 0x0f);
        let first = self.byte()?;
        let second = if matches!(kind, PROGRAM | CHANNEL_PRESSURE) { 0 } else { self.byte()? };
        if first.max(second) > 127 {
            self.note(OUT_OF_RANGE);
        }
        // Too large an amount means the most. There is no telling which key or controller was meant.
        let value = second.min(127);
        let message = match (kind, first) {
            (NOTE_OFF, key @ ..128) => Message::NoteOff { key },
            (NOTE_ON, key @ ..128) => Message::note(key, value),
            (CONTROL, number @ ..128) => Message::Control { number, value },
            (PROGRAM, program) => Message::Program(program & 0x7f),
            (BEND, fine) => Message::Bend(u16::from(value) << 7 | u16::from(fine.min(127))),
            _ => return Some(Kind::Other),
        };
        Some(Kind::Message { channel, message })
    }

    fn read_meta_event(&mut self) -> Option<Kind> {
        let kind = self.byte()?;
        let contents = self.counted_bytes()?;
        self.has_ended = kind == END_OF_TRACK;
        Some(match (kind, contents) {
            (TEMPO, &[a, b, c, ..]) if [a, b, c] != [0; 3] => Kind::Tempo(u32::from_be_bytes([0, a, b, c])),
            (TEMPO, _) => {
                self.note(OUT_OF_RANGE);
                Kind::Other
            }
            (MARKER | CUE, text) if says(text, "loopstart") => Kind::LoopStart,
            (MARKER | CUE, text) if says(text, "loopend") => Kind::LoopEnd,
            _ => Kind::Other,
        })
    }
}

/// Whether a marker has these letters, in any case and whatever spaces or punctuation it has.
fn says(text: &[u8], word: &str) -> bool {
    text.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase).eq(word.bytes())
}
