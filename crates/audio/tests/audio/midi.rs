//! MIDI's loop points, and files that break its rules.

use smelt_audio::{Frame, Instruments};
use smelt_wad::{Archive, Resources};

use crate::files::{genmidi, midi, soundfont};
use crate::measure::{assert_near, between, level, record_with_warnings, song, strength};

/// The keys that tests play, with the letters that stand for them.
const KEYS: [(char, u8); 3] = [('a', 69), ('b', 76), ('c', 83)];

/// A note that lasts a beat of 0.2 seconds.
fn note(letter: char) -> Vec<u8> {
    let (_, key) = KEYS.into_iter().find(|&(other, _)| other == letter).unwrap();
    vec![0, 0x90, key, 100, 40, 0x80, key, 0]
}

fn control(number: u8, value: u8) -> Vec<u8> {
    vec![0, 0xb0, number, value]
}

fn marker(text: &str) -> Vec<u8> {
    [&[0, 0xff, 6, text.len() as u8], text.as_bytes()].concat()
}

/// The notes a, b and c, with other events after the first and the second.
fn tune(after_a: &[u8], after_b: &[u8]) -> Vec<u8> {
    [&note('a'), after_a, &note('b'), after_b, &note('c')].concat()
}

fn sines() -> Instruments {
    Instruments::fm(Some(&genmidi()))
}

fn beat(frames: &[Frame], number: usize) -> &[Frame] {
    between(frames, 0.2 * number as f32 + 0.1, 0.2 * number as f32 + 0.19)
}

/// The loudest note of each of eight beats, or a dot for none, on a synthesizer whose `a` has this pitch.
fn letters(frames: &[Frame], a: f32) -> String {
    let letter = |number| {
        let loudness = |key: u8| strength(beat(frames, number), a * (f32::from(key - 69) / 12.0).exp2());
        let (letter, key) = KEYS.into_iter().max_by(|x, y| loudness(x.1).total_cmp(&loudness(y.1))).unwrap();
        if loudness(key) > 0.01 { letter } else { '.' }
    };
    (0..8).map(letter).collect()
}

fn heard(file: &[u8], looping: bool) -> (String, Vec<String>) {
    let (frames, warnings) = record_with_warnings(song(file, looping), &sines(), 1.6);
    (letters(&frames, 440.0), warnings)
}

#[test]
fn loop_points_are_followed_on_both_synthesizers() {
    let font = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&font, soundfont()).unwrap();
    let synthesizers = [(sines(), 440.0), (sines().with_soundfont(Some(font.path().into())), 1000.0)];
    for (start, end, expected) in [
        (control(116, 0), control(117, 127), "abbbbbbb"),
        (control(118, 0), control(119, 127), "abbbbbbb"),
        (marker("loopStart"), marker("loopEnd"), "abbbbbbb"),
        (marker("LOOP_START"), vec![], "abcbcbcb"),
        (vec![], marker("loopEnd"), "abababab"),
        (control(111, 0), vec![], "abcbcbcb"),
        (control(116, 2), control(117, 127), "abbbcabb"),
        (control(118, 1), control(119, 127), "abbcabbc"),
        // In an EMIDI song, 111 keeps a track from a sound card.
        (control(111, 4), control(110, 127), "abcabcab"),
        (vec![], control(117, 127), "abcabcab"),
    ] {
        for (instruments, a) in &synthesizers {
            let (frames, warnings) =
                record_with_warnings(song(&midi(&[&tune(&start, &end)]), true), instruments, 1.6);
            assert_eq!(
                (letters(&frames, *a).as_str(), warnings),
                (expected, vec![]),
                "{start:?} and {end:?}"
            );
        }
    }
}

#[test]
fn a_song_that_plays_once_passes_its_loop_points() {
    assert_eq!(heard(&midi(&[&tune(&control(116, 0), &control(117, 127))]), false).0, "abc.....");
}

#[test]
fn loop_points_in_one_track_govern_the_others() {
    let notes = tune(&[], &[]);
    let marks = |start, end| [40, 0xb0, start, (start == 118).into(), 40, 0xb0, end, 127];
    assert_eq!(heard(&midi(&[&notes, &marks(116, 117)]), true).0, "abbbbbbb");
    assert_eq!(heard(&midi(&[&notes, &marks(118, 119)]), true).0, "abbcabbc");
}

#[test]
fn a_short_loop_in_one_track_fills_a_long_one_in_another() {
    let looped = |events: &[u8]| [&control(116, 0), events, &control(117, 127)].concat();
    let (short, long) = (looped(&[note('a'), note('b')].concat()), looped(&[0x81, 0x20, 0xb1, 7, 100]));
    assert_eq!(heard(&midi(&[&short, &long]), true).0, "abababab");
}

#[test]
fn each_round_starts_with_the_volume_that_the_introduction_set() {
    let start = [control(7, 70), vec![1, 0xff, 1, 0], marker("loopStart")].concat();
    let file = midi(&[&tune(&start, &control(7, 127))]);
    let (frames, _) = record_with_warnings(song(&file, true), &sines(), 0.8);
    assert_near(level(beat(&frames, 3)), level(beat(&frames, 1)), 3.0);
}

#[track_caller]
fn assert_damaged(file: &[u8], expected: &str, damage: &str) {
    let warning = format!("D_TEST: playing this song although {damage}");
    assert_eq!(heard(file, false), (format!("{expected:.<8}"), vec![warning]), "{file:x?}");
}

#[test]
fn an_event_that_breaks_the_rules_costs_no_other() {
    let out_of_range: [&[u8]; 8] = [
        &[0, 0xb0, 7, 128],
        &[0, 0xb0, 200, 0],
        &[0, 0xc0, 255],
        &[0, 0x90, 128, 100],
        &[0, 0xe1, 255, 255],
        &[0, 0xff, 0x51, 3, 0, 0, 0],
        &[0, 0xff, 0x51, 1, 7],
        &[0xff, 0xff, 0xff, 0xff, 0x7f, 0xc0, 0],
    ];
    for event in out_of_range {
        assert_damaged(&midi(&[&tune(event, &[])]), "abc", "it has a value that is out of range");
    }
    for event in [&[0, 0xf8][..], &[0, 0xf2, 1, 2]] {
        assert_damaged(&midi(&[&tune(event, &[])]), "abc", "a track has bytes that are no event");
    }
}

#[test]
fn events_that_make_no_sound_are_not_judged() {
    let impossible_smpte_offset = [0, 0xff, 0x54, 5, 0xff, 0xff, 0, 0, 0];
    let running_status_after_text = [0, 0xff, 1, 1, b'x', 0, 60, 0];
    let events: [&[u8]; 4] = [
        &impossible_smpte_offset,
        &running_status_after_text,
        &[0, 0xff, 0x59, 1, 99],
        &[0, 0xf0, 2, 0xc3, 0xf7],
    ];
    for event in events {
        assert_eq!(heard(&midi(&[&tune(event, &[])]), false), ("abc.....".into(), vec![]));
    }
}

#[test]
fn a_wrong_length_loses_no_track() {
    let late_c = [&[80, 0xff, 1, 0][..], &note('c')].concat();
    for length in [0, 7, 25, 9999, u32::MAX] {
        let mut file = midi(&[&[note('a'), note('b')].concat(), &late_c]);
        file[18..22].copy_from_slice(&length.to_be_bytes());
        assert_damaged(&file, "abc", "a track states the wrong length");
    }
}

#[test]
fn a_track_that_is_cut_short_ends_its_notes() {
    let long_rest = [0x82, 0, 0xff, 1, 0];
    let file = midi(&[&long_rest, &tune(&[], &[])]);
    assert_damaged(&file[..file.len() - 6], "ab", "a track is cut short");
    assert_damaged(&file[..14 + 8 + 9], "", "it has fewer tracks than its header says");
}

#[test]
fn freedooms_songs_get_no_warnings() {
    let freedoom = Resources::new(vec![Archive::open("/usr/share/games/doom/freedoom1.wad").unwrap()]);
    for name in (1..=3).flat_map(|episode| (1..=9).map(move |map| format!("D_E{episode}M{map}"))) {
        let file = freedoom.lump(name.as_str()).unwrap().bytes();
        assert_eq!(record_with_warnings(song(&file, true), &sines(), 0.01).1, [""; 0], "{name}");
    }
}
