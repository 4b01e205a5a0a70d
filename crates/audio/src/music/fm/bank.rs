//! The FM instruments: those of a GENMIDI lump, or a small built-in set.

const SIGNATURE: &[u8] = b"#OPL_II#";
const MELODIC: usize = 128;
const DRUM_KEYS: std::ops::RangeInclusive<u8> = 35..=81;
const INSTRUMENTS: usize = 175;
const RECORD: usize = 36;

const FIXED_PITCH: u8 = 1;
const TWO_VOICES: u8 = 4;

/// An oscillator and its envelope, as the chip's registers take them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Operator {
    /// Tremolo, vibrato, whether it sustains, and the multiple of the note's frequency.
    pub(super) character: u8,
    pub(super) attack_decay: u8,
    pub(super) sustain_release: u8,
    pub(super) waveform: u8,
    /// How it fades towards high notes, in the top two bits.
    pub(super) key_scale: u8,
    /// In steps of 0.75 dB, up to 63.
    pub(super) attenuation: u8,
}

/// What one of the chip's voices plays.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub(super) modulator: Operator,
    pub(super) carrier: Operator,
    /// The modulator's feedback, and in the lowest bit whether it is heard instead of modulating.
    pub(super) connection: u8,
    /// Semitones to add to the note.
    pub(super) transpose: i32,
    /// A fraction of a semitone to add, which thickens a pair of voices.
    pub(super) detune: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Instrument {
    /// The note that it plays whatever the key.
    pub(super) fixed_note: Option<u8>,
    pub(super) first: Patch,
    pub(super) second: Option<Patch>,
}

/// The 128 General MIDI instruments, then the drums.
pub(crate) struct Bank(Vec<Instrument>);

impl Bank {
    pub(crate) fn new(genmidi: Option<&[u8]>) -> Self {
        let records = genmidi.and_then(|lump| lump.strip_prefix(SIGNATURE)?.as_chunks().0.get(..INSTRUMENTS));
        match records {
            Some(records) => Self(records.iter().map(instrument).collect()),
            None => Self((0..MELODIC).map(built_in_instrument).chain(DRUM_KEYS.map(built_in_drum)).collect()),
        }
    }

    pub(super) fn instrument(&self, program: u8) -> Instrument {
        self.0[usize::from(program)]
    }

    pub(super) fn drum(&self, key: u8) -> Option<Instrument> {
        DRUM_KEYS.contains(&key).then(|| self.0[MELODIC + usize::from(key - DRUM_KEYS.start())])
    }
}

fn instrument(record: &[u8; RECORD]) -> Instrument {
    let [flags, _, tuning, note, ..] = *record;
    let fixed_note = (flags & FIXED_PITCH != 0).then_some(note);
    let patch = |bytes: &[u8], detune| Patch {
        modulator: operator(bytes),
        connection: bytes[6] & 0x0f,
        carrier: operator(&bytes[7..]),
        transpose: if fixed_note.is_some() { 0 } else { i16::from_le_bytes([bytes[14], bytes[15]]).into() },
        detune,
    };
    let second =
        (flags & TWO_VOICES != 0).then(|| patch(&record[20..], (f32::from(tuning / 2) - 64.0) / 32.0));
    Instrument { fixed_note, first: patch(&record[4..], 0.0), second }
}

fn operator(bytes: &[u8]) -> Operator {
    Operator {
        character: bytes[0],
        attack_decay: bytes[1],
        sustain_release: bytes[2],
        waveform: bytes[3],
        key_scale: bytes[4] & 0xc0,
        attenuation: bytes[5] & 0x3f,
    }
}

/// The modulator's character, two envelope bytes and attenuation; the carrier's character and envelope;
/// and the connection.
type Recipe = [u8; 8];

/// One sound for each family of eight General MIDI instruments.
const FAMILIES: [Recipe; 16] = [
    [0x01, 0xf2, 0x55, 0x18, 0x01, 0xf2, 0x76, 0x06], // piano
    [0x07, 0xf5, 0x65, 0x20, 0x01, 0xf3, 0x95, 0x00], // bells
    [0x22, 0xf0, 0x09, 0x1c, 0x21, 0xe0, 0x09, 0x04], // organ
    [0x21, 0xf1, 0x28, 0x10, 0x21, 0xf1, 0x28, 0x0a], // guitar
    [0x01, 0xf4, 0x48, 0x12, 0x01, 0xf2, 0x58, 0x08], // bass
    [0x61, 0x71, 0x16, 0x1a, 0x61, 0x61, 0x16, 0x0c], // strings
    [0x61, 0x60, 0x05, 0x1e, 0x21, 0x50, 0x05, 0x0c], // ensemble
    [0x21, 0x72, 0x18, 0x16, 0x21, 0x81, 0x18, 0x0c], // brass
    [0x22, 0x81, 0x18, 0x1a, 0x21, 0x71, 0x18, 0x06], // reed
    [0x61, 0x81, 0x28, 0x2a, 0x61, 0x70, 0x08, 0x0a], // pipe
    [0x22, 0xf0, 0x09, 0x16, 0x21, 0xf0, 0x09, 0x0a], // lead
    [0x61, 0x31, 0x14, 0x20, 0x21, 0x40, 0x04, 0x08], // pad
    [0x63, 0x52, 0x34, 0x1e, 0x21, 0x61, 0x24, 0x06], // atmosphere
    [0x03, 0xf4, 0x56, 0x16, 0x01, 0xf3, 0x76, 0x04], // plucked
    [0x02, 0xf7, 0x96, 0x14, 0x01, 0xf5, 0xf5, 0x04], // struck
    [0x2e, 0xf0, 0x04, 0x00, 0x01, 0x54, 0xf5, 0x0e], // noise
];

const KICK: Recipe = [0x00, 0xf9, 0xf8, 0x0c, 0x00, 0xf6, 0xf6, 0x00];
const TOM: Recipe = [0x01, 0xf8, 0xf7, 0x16, 0x00, 0xf6, 0xf6, 0x04];
const SNARE: Recipe = [0x2c, 0xf0, 0x05, 0x00, 0x00, 0xf7, 0xf7, 0x0e];
const HI_HAT: Recipe = [0x2e, 0xf0, 0x05, 0x00, 0x0c, 0xf9, 0xf9, 0x0e];
const CYMBAL: Recipe = [0x2e, 0xf0, 0x02, 0x00, 0x0c, 0xf5, 0xf5, 0x0e];

fn built_in_instrument(program: usize) -> Instrument {
    from_recipe(FAMILIES[program / 8], None)
}

fn built_in_drum(key: u8) -> Instrument {
    let (recipe, note) = match key {
        35 | 36 => (KICK, 36),
        37..=40 => (SNARE, 55),
        42 | 44 | 54 | 69 | 70 => (HI_HAT, 79),
        46 | 49 | 51..=53 | 55 | 57 | 59 => (CYMBAL, 79),
        _ => (TOM, key),
    };
    from_recipe(recipe, Some(note))
}

fn from_recipe([a, b, c, attenuation, d, e, f, connection]: Recipe, fixed_note: Option<u8>) -> Instrument {
    let first = Patch {
        modulator: operator(&[a, b, c, 0, 0, attenuation]),
        carrier: operator(&[d, e, f, 0, 0, 0]),
        connection,
        transpose: if fixed_note.is_some() { 0 } else { -12 },
        detune: 0.0,
    };
    Instrument { fixed_note, first, second: None }
}
