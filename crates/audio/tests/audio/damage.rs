//! Whatever is done to a file, the output stays sound and the mixer goes on.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use smelt_audio::{Clip, Effect, Instruments, Mixer};

use crate::files::{
    TELEPHONE_TONES, converted, dmx, encoded, genmidi, midi, module, mus, soundfont, tone, wav,
};
use crate::measure::{record, song};

static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let plain = wav(8000, tone(500.0, 8000, 0.2));
    let mut files = vec![dmx(500.0, 11_025, 0.01), module(), tune()];
    files.push(mus(&[0x40, 0, 30, 0x90, 0xc5, 100, 3, 0x20, 9, 0x30, 11, 0x9f, 36, 0x81, 2]));
    files.extend(
        ["wav", "ogg", "opus", "flac", "mp3"].map(|format| encoded(&plain, format, &["LOOPSTART=100"])),
    );
    files.extend(
        ["adpcm_ms", "adpcm_ima_wav", "gsm_ms"].map(|codec| converted(&plain, "wav", &["-c:a", codec])),
    );
    files.extend(TELEPHONE_TONES.map(|(_, file, _)| file.to_vec()));
    files
});

fn tune() -> Vec<u8> {
    midi(&[
        &[0, 0xff, 0x51, 3, 7, 0, 0],
        &[
            0, 0xc0, 0, 0, 0xb0, 116, 2, 0, 0x90, 69, 100, 2, 0xe0, 0, 9, 2, 0x99, 36, 90, 9, 36, 0, 0, 0xb0,
            117, 127,
        ],
    ])
}

#[derive(Clone, Debug)]
struct Damage {
    changes: Vec<(Index, u8)>,
    cut: Option<Index>,
}

impl Damage {
    fn any() -> impl Strategy<Value = Self> {
        let changes = prop::collection::vec(any::<(Index, u8)>(), 0..8);
        (changes, prop::option::weighted(0.2, any::<Index>()))
            .prop_map(|(changes, cut)| Self { changes, cut })
    }

    fn to(&self, file: &[u8]) -> Vec<u8> {
        let mut file = file.to_vec();
        for (at, byte) in &self.changes {
            *at.get_mut(&mut file) = *byte;
        }
        file.truncate(self.cut.map_or(usize::MAX, |cut| cut.index(file.len())));
        file
    }
}

fn plays_safely(file: &[u8], instruments: &Instruments) -> bool {
    let (mut mixer, mut output) = Mixer::offline();
    mixer.play_music(song(file, true), instruments);
    if let Ok(clip) = &Clip::decode(file) {
        mixer.play(Effect { clip, origin: (), position: None, priority: 0, pitch: 1.0 });
    }
    record(&mut output, 0.3).as_flattened().iter().all(|sample| sample.abs() <= 1.0)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1993), failure_persistence: None, ..Default::default() })]

    #[test]
    fn damaged_songs_and_effects_play_safely(file in any::<Index>(), damage in Damage::any()) {
        prop_assert!(plays_safely(&damage.to(&FILES[file.index(FILES.len())]), &Instruments::fm(None)));
    }

    #[test]
    fn damaged_instruments_play_safely(damage in Damage::any()) {
        let font = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&font, damage.to(&soundfont())).unwrap();
        let fm = Instruments::fm(Some(&damage.to(&genmidi())));
        prop_assert!(plays_safely(&tune(), &fm));
        prop_assert!(plays_safely(&tune(), &fm.with_soundfont(Some(font.path().into()))));
    }
}
