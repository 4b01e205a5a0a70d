//! A MUS or MIDI song as one list of timed messages, and what can play them.

use crate::Frame;

pub(super) const CHANNELS: u8 = 16;
pub(super) const PERCUSSION: u8 = 9;
pub(super) const CENTRE: u8 = 64;
pub(super) const UNBENT: u16 = 0x2000;
pub(super) const DEFAULT_VOLUME: u8 = 100;

/// MIDI's numbers for its controllers.
pub(super) mod controller {
    pub(crate) const BANK: u8 = 0;
    pub(crate) const MODULATION: u8 = 1;
    pub(crate) const DATA_ENTRY: u8 = 6;
    pub(crate) const VOLUME: u8 = 7;
    pub(crate) const PAN: u8 = 10;
    pub(crate) const EXPRESSION: u8 = 11;
    pub(crate) const SUSTAIN: u8 = 64;
    pub(crate) const SOFT: u8 = 67;
    pub(crate) const REVERB: u8 = 91;
    pub(crate) const CHORUS: u8 = 93;
    pub(crate) const PRIVATE_PARAMETER_LOW: u8 = 98;
    pub(crate) const PRIVATE_PARAMETER_HIGH: u8 = 99;
    pub(crate) const PARAMETER_LOW: u8 = 100;
    pub(crate) const PARAMETER_HIGH: u8 = 101;
    pub(crate) const ALL_SOUND_OFF: u8 = 120;
    pub(crate) const RESET: u8 = 121;
    pub(crate) const ALL_NOTES_OFF: u8 = 123;
}

/// What a channel is told. Every `u8` is below 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Message {
    NoteOn {
        key: u8,
        velocity: u8,
    },
    NoteOff {
        key: u8,
    },
    Control {
        number: u8,
        value: u8,
    },
    Program(u8),
    /// 14 bits, around `UNBENT`.
    Bend(u16),
}

impl Message {
    /// A note with no velocity is a release.
    pub(super) fn note(key: u8, velocity: u8) -> Self {
        if velocity == 0 { Self::NoteOff { key } } else { Self::NoteOn { key, velocity } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Event {
    /// Frames from the song's start.
    pub(super) time: u64,
    pub(super) channel: u8,
    pub(super) message: Message,
}

#[derive(Debug, Default)]
pub(super) struct Score {
    /// In order of time.
    pub(super) events: Vec<Event>,
    /// In frames. No event is later.
    pub(super) length: u64,
    /// The frame that a looping song goes back to, and the one at which it does so if that is not its end.
    pub(super) loop_start: u64,
    pub(super) loop_end: Option<u64>,
    /// The first thing that was wrong with the file.
    pub(super) damage: Option<&'static str>,
}

/// Makes sound from messages.
pub(super) trait Synth: Send {
    fn send(&mut self, channel: u8, message: Message);

    fn next_frame(&mut self) -> Frame;
}
