//! Chooses the synthesizer for MUS and MIDI songs.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rustysynth::SoundFont;

use super::fm::{Bank, FmSynth};
use super::score::Synth;
use super::soundfont::{self, SampleSynth};

/// What MUS and MIDI songs are played on. Clones share one copy of a SoundFont.
#[derive(Clone)]
pub struct Instruments {
    genmidi: Option<Arc<[u8]>>,
    soundfont: Option<Arc<LazySoundFont>>,
}

struct LazySoundFont {
    chosen: Option<PathBuf>,
    /// Filled by the first song that needs it, so that start-up never waits.
    loaded: OnceLock<Option<Arc<SoundFont>>>,
}

impl Instruments {
    /// FM synthesis from a GENMIDI lump, or from a few built-in instruments if there is no sound one.
    pub fn fm(genmidi: Option<&[u8]>) -> Self {
        Self { genmidi: genmidi.map(Arc::from), soundfont: None }
    }

    /// Prefers a SoundFont: the chosen one, else the system's. With neither, it stays FM.
    pub fn with_soundfont(self, chosen: Option<PathBuf>) -> Self {
        Self { soundfont: Some(Arc::new(LazySoundFont { chosen, loaded: OnceLock::new() })), ..self }
    }

    pub(super) fn synth(&self) -> Box<dyn Synth> {
        let font = self.soundfont.as_ref().and_then(|font| {
            font.loaded.get_or_init(|| soundfont::load_first(font.chosen.as_deref())).as_ref()
        });
        match font.and_then(SampleSynth::new) {
            Some(synth) => Box::new(synth),
            None => Box::new(FmSynth::new(Bank::new(self.genmidi.as_deref()))),
        }
    }
}
