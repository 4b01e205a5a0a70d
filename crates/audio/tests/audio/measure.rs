//! Records a mixer's output, and measures its pitch and loudness.

use std::cell::RefCell;
use std::f32::consts::TAU;

use smelt_audio::{Frame, Instruments, Mixer, Output, SAMPLE_RATE, Song};

pub(crate) const RATE: f32 = SAMPLE_RATE as f32;

pub(crate) fn record(output: &mut Output, seconds: f32) -> Vec<Frame> {
    let mut frames = vec![[0.0; 2]; (seconds * RATE) as usize];
    output.render(&mut frames);
    frames
}

pub(crate) fn song(bytes: &[u8], looping: bool) -> Song {
    Song { name: "D_TEST".into(), bytes: bytes.into(), looping }
}

pub(crate) fn record_song(song: Song, instruments: &Instruments, seconds: f32) -> Vec<Frame> {
    let (mut mixer, mut output) = Mixer::<()>::offline();
    mixer.play_music(song, instruments);
    record(&mut output, seconds)
}

/// A song's frames, and the warnings that it gets. Each test has a thread of its own, and so a log of its own.
pub(crate) fn record_with_warnings(
    song: Song,
    instruments: &Instruments,
    seconds: f32,
) -> (Vec<Frame>, Vec<String>) {
    thread_local!(static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });
    struct Logger;
    impl log::Log for Logger {
        fn enabled(&self, metadata: &log::Metadata) -> bool {
            metadata.target().starts_with("smelt")
        }

        fn log(&self, record: &log::Record) {
            if self.enabled(record.metadata()) {
                WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
            }
        }

        fn flush(&self) {}
    }
    // Only the first call in a process succeeds.
    _ = log::set_logger(&Logger);
    log::set_max_level(log::LevelFilter::Warn);

    let (mut mixer, mut output) = Mixer::<()>::threadless();
    mixer.play_music(song, instruments);
    (record(&mut output, seconds), WARNINGS.take())
}

/// The frames between two times.
pub(crate) fn between(frames: &[Frame], from: f32, to: f32) -> &[Frame] {
    &frames[(from * RATE) as usize..(to * RATE) as usize]
}

/// The root mean square of each side.
pub(crate) fn levels(frames: &[Frame]) -> Frame {
    [0, 1].map(|side| {
        (frames.iter().map(|frame| frame[side].powi(2)).sum::<f32>() / frames.len() as f32).sqrt()
    })
}

pub(crate) fn level(frames: &[Frame]) -> f32 {
    levels(frames).iter().sum::<f32>() / 2.0
}

/// The amplitude of one frequency, in both sides together.
pub(crate) fn strength(frames: &[Frame], hertz: f32) -> f32 {
    let count = frames.len() as f32;
    let (mut sine, mut cosine) = (0.0, 0.0);
    for (at, [left, right]) in frames.iter().enumerate() {
        let windowed = (left + right) * (1.0 - (TAU * at as f32 / count).cos());
        let (sin, cos) = (TAU * (hertz * at as f32 / RATE).fract()).sin_cos();
        (sine, cosine) = (sine + windowed * sin, cosine + windowed * cos);
    }
    2.0 * f32::hypot(sine, cosine) / count
}

/// The frequency of a pure tone, from its rising zero crossings.
pub(crate) fn pitch(frames: &[Frame]) -> f32 {
    let rises =
        |at: &usize| frames[at - 1].iter().sum::<f32>() < 0.0 && frames[*at].iter().sum::<f32>() >= 0.0;
    let crossings: Vec<_> = (1..frames.len()).filter(rises).collect();
    assert!(crossings.len() > 10, "there is no tone");
    (crossings.len() - 1) as f32 * RATE / (crossings[crossings.len() - 1] - crossings[0]) as f32
}

#[track_caller]
pub(crate) fn assert_near(measured: f32, expected: f32, percent: f32) {
    assert!((measured - expected).abs() <= expected * percent / 100.0, "measured {measured}, not {expected}");
}
