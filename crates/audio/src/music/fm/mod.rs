//! FM synthesis as Doom does it on a Sound Blaster: shares the chip's voices among the notes.

mod bank;
mod channel;
mod chip;

use std::collections::VecDeque;

pub(super) use bank::Bank;
use bank::Patch;
use channel::Channel;
use chip::{Chip, VOICES};

use super::score::controller::{ALL_NOTES_OFF, ALL_SOUND_OFF};
use super::score::{CHANNELS, Message, PERCUSSION, Synth};
use crate::Frame;

const GAIN: f32 = 2.0;
/// The share of its offset that the output sheds in a frame, as a sound card's capacitor does. The
/// chip's one-sided waveforms have a large one.
const LEAK: f32 = 0.001;
/// What a drum with no note of its own plays.
const DRUM_NOTE: u8 = 60;

/// A note, or one of a two-voice note's halves, on one of the chip's voices.
#[derive(Clone, Copy)]
struct Note {
    voice: usize,
    channel: u8,
    key: u8,
    velocity: u8,
    patch: Patch,
    /// In semitones, before any bend.
    pitch: f32,
    is_second_half: bool,
    /// Its key is up, and only the pedal holds it.
    let_go: bool,
}

pub(super) struct FmSynth {
    chip: Chip,
    bank: Bank,
    channels: [Channel; CHANNELS as usize],
    /// Oldest first.
    notes: Vec<Note>,
    /// Longest free first, so that a released note rings as long as it can.
    free_voices: VecDeque<usize>,
    offset: Frame,
}

impl FmSynth {
    pub(super) fn new(bank: Bank) -> Self {
        Self {
            chip: Chip::new(),
            bank,
            channels: [Channel::NEW; CHANNELS as usize],
            notes: Vec::new(),
            free_voices: (0..VOICES).collect(),
            offset: crate::SILENCE,
        }
    }

    fn note_on(&mut self, channel: u8, key: u8, velocity: u8) {
        let (instrument, note) = match channel {
            PERCUSSION => (self.bank.drum(key), DRUM_NOTE),
            _ => (Some(self.bank.instrument(self.channels[usize::from(channel)].program)), key),
        };
        let Some(instrument) = instrument else { return };
        if self.free_voices.is_empty() {
            self.make_room();
        }
        for (patch, is_second_half) in [(Some(instrument.first), false), (instrument.second, true)] {
            let Some(patch) = patch else { break };
            let Some(voice) = self.free_voices.pop_front() else { break };
            let note = i32::from(instrument.fixed_note.unwrap_or(note)) + patch.transpose;
            let pitch = within_range(note) as f32 + patch.detune;
            let note = Note { voice, channel, key, velocity, patch, pitch, is_second_half, let_go: false };
            self.chip.load(voice, &patch);
            self.sound(note);
            self.chip.press(voice);
            self.notes.push(note);
        }
    }

    /// Ends a note's second half if there is one, else the oldest on the last channel. Drums count as last.
    fn make_room(&mut self) {
        let expendability = |note: &&Note| (note.is_second_half, note.channel == PERCUSSION, note.channel);
        let victim = self.notes.iter().rev().max_by_key(expendability).map(|note| note.voice);
        self.release(|note| Some(note.voice) == victim);
    }

    fn release(&mut self, ends: impl Fn(&Note) -> bool) {
        for note in self.notes.extract_if(.., |note| ends(note)) {
            self.chip.release(note.voice);
            self.free_voices.push_back(note.voice);
        }
    }

    /// Brings a note's voice into line with its channel.
    fn sound(&mut self, note: Note) {
        let channel = &self.channels[usize::from(note.channel)];
        self.chip.set_level(note.voice, &note.patch, channel.attenuation(note.velocity), channel.speakers());
        // Doom's notes are an octave above MIDI's, which GENMIDI's instruments allow for.
        let above_a = note.pitch + channel.semitones_bent() - 57.0;
        self.chip.tune(note.voice, 440.0 * (above_a / 12.0).exp2());
    }
}

impl Synth for FmSynth {
    fn send(&mut self, channel: u8, message: Message) {
        let state = &mut self.channels[usize::from(channel)];
        let notes = self.notes.iter_mut().filter(|note| note.channel == channel);
        match message {
            Message::NoteOn { key, velocity } => return self.note_on(channel, key, velocity),
            Message::Program(program) => return state.program = program,
            Message::NoteOff { key } => notes.for_each(|note| note.let_go |= note.key == key),
            Message::Control { number: ALL_NOTES_OFF | ALL_SOUND_OFF, .. } => {
                return self.release(|note| note.channel == channel);
            }
            Message::Control { number, value } => state.control(number, value),
            Message::Bend(bend) => state.bend = bend,
        }
        if !state.pedal_down {
            self.release(|note| note.channel == channel && note.let_go);
        }
        for index in 0..self.notes.len() {
            if self.notes[index].channel == channel {
                self.sound(self.notes[index]);
            }
        }
    }

    fn next_frame(&mut self) -> Frame {
        let frame = self.chip.next_frame();
        std::array::from_fn(|side| {
            self.offset[side] += (frame[side] - self.offset[side]) * LEAK;
            (frame[side] - self.offset[side]) * GAIN
        })
    }
}

/// Doom moves a note by octaves into the eight that the chip has.
fn within_range(note: i32) -> i32 {
    note.clamp(note.rem_euclid(12), 84 + note.rem_euclid(12))
}
