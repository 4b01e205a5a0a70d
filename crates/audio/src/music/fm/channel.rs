//! What a MIDI channel's controllers mean to the FM chip.

use super::chip::{SILENT, Speakers};
use crate::music::score::controller::*;
use crate::music::score::{CENTRE, DEFAULT_VOLUME, UNBENT};

const NO_PARAMETER: [u8; 2] = [127, 127];
const BEND_RANGE_PARAMETER: [u8; 2] = [0, 0];

#[derive(Clone, Copy)]
pub(super) struct Channel {
    pub(super) program: u8,
    pub(super) bend: u16,
    pub(super) pedal_down: bool,
    volume: u8,
    expression: u8,
    pan: u8,
    /// In semitones.
    bend_range: u8,
    /// Which parameter `DATA_ENTRY` sets.
    parameter: [u8; 2],
}

impl Channel {
    pub(super) const NEW: Self = Self {
        program: 0,
        bend: UNBENT,
        pedal_down: false,
        volume: DEFAULT_VOLUME,
        expression: 127,
        pan: CENTRE,
        bend_range: 2,
        parameter: NO_PARAMETER,
    };

    /// Doom heeds only volume and pan. The others are for MIDI songs written since.
    pub(super) fn control(&mut self, number: u8, value: u8) {
        match number {
            VOLUME => self.volume = value,
            PAN => self.pan = value,
            EXPRESSION => self.expression = value,
            SUSTAIN => self.pedal_down = value >= 64,
            PARAMETER_HIGH => self.parameter[0] = value,
            PARAMETER_LOW => self.parameter[1] = value,
            PRIVATE_PARAMETER_HIGH | PRIVATE_PARAMETER_LOW => self.parameter = NO_PARAMETER,
            DATA_ENTRY if self.parameter == BEND_RANGE_PARAMETER => self.bend_range = value.min(24),
            RESET => {
                let Self { program, volume, pan, bend_range, .. } = *self;
                *self = Self { program, volume, pan, bend_range, ..Self::NEW };
            }
            _ => {}
        }
    }

    pub(super) fn semitones_bent(&self) -> f32 {
        (f32::from(self.bend) / f32::from(UNBENT) - 1.0) * f32::from(self.bend_range)
    }

    pub(super) fn attenuation(&self, velocity: u8) -> u8 {
        let volume = (u32::from(self.volume) * u32::from(self.expression) / 127) as u8;
        SILENT - (loudness(velocity) * (loudness(volume) + 1) / 256) as u8
    }

    pub(super) fn speakers(&self) -> Speakers {
        match self.pan {
            ..=48 => Speakers::Left,
            96.. => Speakers::Right,
            _ => Speakers::Both,
        }
    }
}

/// The curve through which Doom puts velocities and volumes, to make up for the chip's decibel scale.
fn loudness(value: u8) -> u32 {
    const AT_EVERY_16: [u32; 9] = [0, 25, 50, 73, 89, 101, 112, 120, 128];
    let (low, part) = (usize::from(value / 16), u32::from(value % 16));
    AT_EVERY_16[low] + (AT_EVERY_16[low + 1] - AT_EVERY_16[low]) * part / 16
}
