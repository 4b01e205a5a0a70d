//! Finds a SoundFont, and plays it through rustysynth.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustysynth::{SoundFont, Synthesizer, SynthesizerSettings};

use super::score::controller::{RESET, SUSTAIN};
use super::score::{Message, Synth};
use crate::error::contain;
use crate::{Frame, SAMPLE_RATE, Unplayable};

/// Where Linux distributions, Homebrew and Windows players keep them.
const FOLDERS: [&str; 6] = [
    "/usr/share/sounds/sf2",
    "/usr/share/soundfonts",
    "/usr/local/share/soundfonts",
    "/opt/homebrew/share/soundfonts",
    "/Library/Audio/Sounds/Banks",
    r"C:\soundfonts",
];

/// Brings the common SoundFonts to about the loudness of FM.
const GAIN: f32 = 0.5;
/// The synthesizer's own block, a little over a millisecond.
const BLOCK: usize = 64;

// MIDI's status bytes.
const NOTE_OFF: i32 = 0x80;
const NOTE_ON: i32 = 0x90;
const CONTROL: i32 = 0xb0;
const PROGRAM: i32 = 0xc0;
const BEND: i32 = 0xe0;

/// The chosen SoundFont, or the first of the system's that loads.
pub(super) fn load_first(chosen: Option<&Path>) -> Option<Arc<SoundFont>> {
    let load = |path: &Path| {
        contain(|| {
            let mut file = BufReader::new(File::open(path).map_err(Unplayable::new)?);
            SoundFont::new(&mut file).map(Arc::new).map_err(Unplayable::new)
        })
    };
    let warn = |path: &Path, cause: &_| log::warn!("{}: cannot use this SoundFont: {cause}", path.display());
    let chosen = chosen.and_then(|path| load(path).inspect_err(|cause| warn(path, cause)).ok());
    chosen.or_else(|| installed().find_map(|path| load(&path).ok()))
}

/// Those beside the program, then the system's. In each folder, one named "default" comes first.
fn installed() -> impl Iterator<Item = PathBuf> {
    let beside = std::env::current_exe().map(|program| program.with_file_name("soundfonts"));
    beside.into_iter().chain(FOLDERS.map(PathBuf::from)).flat_map(|folder| {
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut fonts: Vec<_> = files
            .map(|file| (file.file_name().to_string_lossy().to_lowercase(), file.path()))
            .filter(|(name, _)| name.ends_with(".sf2"))
            .collect();
        fonts.sort_by_key(|(name, _)| (!name.starts_with("default"), name.clone()));
        fonts.into_iter().map(|(_, path)| path)
    })
}

pub(super) struct SampleSynth {
    synthesizer: Synthesizer,
    left: [f32; BLOCK],
    right: [f32; BLOCK],
    read: usize,
    /// The synthesizer looks at the pedals once a block. A press waits for that, or notes would hang
    /// when the pedal is lifted and pressed again at one moment, as at a loop.
    pedals_to_press: Vec<u8>,
}

impl SampleSynth {
    pub(super) fn new(font: &Arc<SoundFont>) -> Option<Self> {
        let mut settings = SynthesizerSettings::new(SAMPLE_RATE as i32);
        (settings.block_size, settings.maximum_polyphony) = (BLOCK, 128);
        let mut synthesizer = Synthesizer::new(font, &settings).ok()?;
        synthesizer.set_master_volume(GAIN);
        Some(Self {
            synthesizer,
            left: [0.0; BLOCK],
            right: [0.0; BLOCK],
            read: BLOCK,
            pedals_to_press: Vec::new(),
        })
    }
}

impl Synth for SampleSynth {
    fn send(&mut self, channel: u8, message: Message) {
        let (status, first, second) = match message {
            Message::NoteOff { key } => (NOTE_OFF, key, 0),
            Message::NoteOn { key, velocity } => (NOTE_ON, key, velocity),
            Message::Control { number: SUSTAIN, value: 64.. } => return self.pedals_to_press.push(channel),
            Message::Control { number, value } => {
                self.pedals_to_press.retain(|&other| other != channel || !matches!(number, SUSTAIN | RESET));
                (CONTROL, number, value)
            }
            Message::Program(program) => (PROGRAM, program, 0),
            Message::Bend(bend) => (BEND, bend as u8 & 0x7f, (bend >> 7) as u8),
        };
        self.synthesizer.process_midi_message(channel.into(), status, first.into(), second.into());
    }

    fn next_frame(&mut self) -> Frame {
        if self.read == BLOCK {
            self.synthesizer.render(&mut self.left, &mut self.right);
            self.read = 0;
            for channel in self.pedals_to_press.drain(..) {
                self.synthesizer.process_midi_message(channel.into(), CONTROL, SUSTAIN.into(), 127);
            }
        }
        let frame = [self.left[self.read], self.right[self.read]];
        self.read += 1;
        // A damaged SoundFont can make a filter blow up.
        frame.map(|sample| if sample.is_finite() { sample } else { 0.0 })
    }
}
