//! The voices of a Yamaha OPL3, emulated by oplon, in terms of patches, pitches and levels.

use oplon::Opl2;

use super::bank::{Operator, Patch};
use crate::{Frame, SAMPLE_RATE, frame_of};

pub(super) const VOICES: usize = 18;
pub(super) const SILENT: u8 = 63;

/// The chip is two of its forerunner, each with its own registers.
const VOICES_PER_HALF: usize = 9;
const CHIP_RATE: f32 = 49_716.0;

// The first register of each kind.
const CHARACTER: u8 = 0x20;
const LEVEL: u8 = 0x40;
const ATTACK_DECAY: u8 = 0x60;
const SUSTAIN_RELEASE: u8 = 0x80;
const CONNECTION: u8 = 0xc0;
const WAVEFORM: u8 = 0xe0;

/// How far a carrier's registers are after its modulator's.
const CARRIER: u8 = 3;

/// The chip pans to one side or not at all.
#[derive(Clone, Copy)]
pub(super) enum Speakers {
    Left = 0x10,
    Right = 0x20,
    Both = 0x30,
}

pub(super) struct Chip {
    opl: Box<Opl2>,
}

impl Chip {
    pub(super) fn new() -> Self {
        let mut opl = Box::new(Opl2::new(SAMPLE_RATE));
        opl.set_opl3_enabled(true);
        Self { opl }
    }

    pub(super) fn load(&mut self, voice: usize, patch: &Patch) {
        for (offset, operator) in [(0, &patch.modulator), (CARRIER, &patch.carrier)] {
            self.write_operator(voice, CHARACTER + offset, operator.character);
            self.write_operator(voice, ATTACK_DECAY + offset, operator.attack_decay);
            self.write_operator(voice, SUSTAIN_RELEASE + offset, operator.sustain_release);
            self.write_operator(voice, WAVEFORM + offset, operator.waveform);
        }
    }

    /// The modulator's level sets the timbre, so it changes only where the modulator is itself heard.
    pub(super) fn set_level(&mut self, voice: usize, patch: &Patch, attenuation: u8, speakers: Speakers) {
        let Operator { key_scale, attenuation: own, .. } = patch.modulator;
        let modulator = if patch.connection & 1 == 1 { own.max(attenuation) } else { own };
        self.write_operator(voice, LEVEL, key_scale | modulator);
        self.write_operator(voice, LEVEL + CARRIER, patch.carrier.key_scale | attenuation);
        self.write(voice, CONNECTION + (voice % VOICES_PER_HALF) as u8, patch.connection | speakers as u8);
    }

    pub(super) fn tune(&mut self, voice: usize, hertz: f32) {
        // The lowest octave in which the frequency's ten bits suffice.
        let number = hertz * (1 << 20) as f32 / CHIP_RATE;
        let octave = (0..7_u8).find(|octave| number < (1023 << octave) as f32).unwrap_or(7);
        self.opl.set_frequency(voice, ((number / (1 << octave) as f32).round() as u16).min(1023), octave);
    }

    pub(super) fn press(&mut self, voice: usize) {
        self.opl.key_on(voice);
    }

    pub(super) fn release(&mut self, voice: usize) {
        self.opl.key_off(voice);
    }

    pub(super) fn next_frame(&mut self) -> Frame {
        frame_of(self.opl.render_frame())
    }

    fn write_operator(&mut self, voice: usize, first: u8, value: u8) {
        let index = (voice % VOICES_PER_HALF) as u8;
        self.write(voice, first + index / 3 * 8 + index % 3, value);
    }

    fn write(&mut self, voice: usize, register: u8, value: u8) {
        if voice < VOICES_PER_HALF {
            self.opl.write_reg(register, value);
        } else {
            self.opl.write_reg_high(register, value);
        }
    }
}
