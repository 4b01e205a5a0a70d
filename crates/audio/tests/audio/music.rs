//! Music: each format and synthesizer, loops and pauses.

use smelt_audio::{Frame, Instruments, Mixer};
use smelt_wad::{Archive, Resources};

use crate::files::{encoded, genmidi, midi, module, mus, soundfont, tone, wav};
use crate::measure::{
    assert_near, between, level, levels, pitch, record, record_song, record_with_warnings, song,
};

fn sines() -> Instruments {
    Instruments::fm(Some(&genmidi()))
}

fn once(bytes: &[u8], seconds: f32) -> Vec<Frame> {
    record_song(song(bytes, false), &sines(), seconds)
}

/// Half a second of silence, then an A that is held for half a second and never released.
fn hanging_note() -> Vec<u8> {
    midi(&[&[0, 0xb0, 64, 127, 100, 0x90, 69, 100, 100, 0xe0, 0, 0]])
}

#[test]
fn mus_notes_have_their_pitch_and_time() {
    // A for 70 ticks; then, at the last velocity, the A above bent up a semitone; then a drum.
    let events = [0x90, 69 | 0x80, 100, 70, 0x00, 69, 0x20, 192, 0x90, 81, 70, 0x00, 81, 0x9f, 36, 70];
    let frames = once(&mus(&events), 2.0);
    assert_near(pitch(between(&frames, 0.05, 0.49)), 440.0, 0.3);
    assert_near(pitch(between(&frames, 0.51, 0.99)), 932.3, 0.3);
    assert_near(pitch(between(&frames, 1.05, 1.49)), 110.0, 0.3);
    assert_near(level(between(&frames, 0.6, 0.9)), level(between(&frames, 0.1, 0.4)), 2.0);
    assert!(level(between(&frames, 1.7, 2.0)) < 0.001);
}

#[test]
fn a_tempo_in_one_midi_track_governs_the_others() {
    let twice_as_fast = [0, 0xff, 0x51, 3, 0x03, 0xd0, 0x90];
    let frames = once(&midi(&[&twice_as_fast, &[0, 0x90, 69, 100, 100, 69, 0, 0, 57, 100, 100, 57, 0]]), 0.5);
    assert_near(pitch(between(&frames, 0.02, 0.24)), 440.0, 0.3);
    assert_near(pitch(between(&frames, 0.27, 0.49)), 220.0, 0.3);
}

#[test]
fn fm_follows_volume_and_pan() {
    let with = |number, value| {
        let frames = once(&midi(&[&[0, 0xb0, number, value, 0, 0x90, 69, 127, 100, 69, 0]]), 0.3);
        levels(between(&frames, 0.1, 0.3))
    };
    // Volume 64 costs 19 of the chip's steps of 0.75 dB.
    assert_near(20.0 * (with(7, 127)[0] / with(7, 64)[0]).log10(), 14.25, 3.0);
    assert!(matches!(with(10, 0), [0.01..1.0, 0.0]));
    assert!(matches!(with(10, 127), [0.0, 0.01..1.0]));
}

#[test]
fn a_controller_does_not_strike_a_held_note_again() {
    let held =
        |between: &[u8]| once(&midi(&[&[&[0, 0x90, 69, 100], between, &[99, 0x80, 69, 0]].concat()]), 0.3);
    assert!(held(&[7, 0xb0, 7, 100, 7, 0xe0, 0, 64]) == held(&[]));
}

#[test]
fn a_loop_leaves_no_note_hanging_and_no_bend() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sine.sf2");
    std::fs::write(&path, soundfont()).unwrap();
    for (instruments, hertz) in [(sines(), 440.0), (sines().with_soundfont(Some(path)), 1000.0)] {
        let frames = record_song(song(&hanging_note(), true), &instruments, 2.0);
        assert_near(pitch(between(&frames, 0.55, 0.95)), hertz, 0.3);
        let [held, echo] = [0.6, 1.2].map(|from| level(between(&frames, from, from + 0.29)));
        assert!(echo < held / 10.0, "{echo} is left of {held}");
        assert_near(pitch(between(&frames, 1.55, 1.95)), hertz, 0.3);
    }
}

#[test]
fn a_missing_soundfont_or_genmidi_still_gives_music() {
    let no_font = sines().with_soundfont(Some("no such file.sf2".into()));
    for instruments in [no_font, Instruments::fm(None), Instruments::fm(Some(b"#OPL_II# cut short"))] {
        let frames = record_song(song(&hanging_note(), false), &instruments, 1.0);
        assert!(level(between(&frames, 0.5, 1.0)) > 0.001);
    }
}

#[test]
fn recordings_loop_between_their_tags() {
    let tones = [300.0, 500.0, 700.0].into_iter().flat_map(|hertz| tone(hertz, 44_100, 0.2));
    let plain = wav(44_100, tones);
    let tagged = [
        ("ogg", ["LOOP_START=8820", "LOOP_END=17640"]),
        ("opus", ["LOOP_START=9600", "LOOP_END=19200"]),
        ("flac", ["loopstart=0:00.2", "LoopLength=8820"]),
    ];
    for (format, tags) in tagged {
        let file = encoded(&plain, format, &tags);
        let frames = record_song(song(&file, true), &sines(), 1.0);
        assert_near(pitch(between(&frames, 0.02, 0.18)), 300.0, 0.3);
        assert_near(pitch(between(&frames, 0.22, 1.0)), 500.0, 0.02);
        assert_near(pitch(between(&once(&file, 0.6), 0.42, 0.58)), 700.0, 0.3);
    }
}

#[test]
fn recordings_with_no_usable_tags_loop_whole() {
    let plain = wav(44_100, [300.0, 500.0].into_iter().flat_map(|hertz| tone(hertz, 44_100, 0.2)));
    for file in [encoded(&plain, "mp3", &[]), encoded(&plain, "ogg", &["LOOPSTART=999999"]), plain] {
        let frames = record_song(song(&file, true), &sines(), 1.2);
        assert_near(pitch(between(&frames, 0.82, 0.98)), 300.0, 0.3);
        assert_near(pitch(between(&frames, 1.02, 1.18)), 500.0, 0.3);
        assert_eq!(level(between(&once(&file, 0.6), 0.5, 0.6)), 0.0);
    }
}

#[test]
fn a_tracker_module_plays_and_loops() {
    assert_near(pitch(between(&record_song(song(&module(), true), &sines(), 1.4), 1.0, 1.4)), 259.0, 1.5);
    assert_eq!(level(between(&once(&module(), 1.4), 1.0, 1.4)), 0.0);
}

#[test]
fn a_paused_song_goes_on_where_it_was() {
    let (mut mixer, mut output) = Mixer::<()>::offline();
    mixer.play_music(song(&hanging_note(), false), &sines());
    record(&mut output, 0.6);
    mixer.pause_music(true);
    assert_eq!(level(between(&record(&mut output, 2.0), 0.1, 2.0)), 0.0);
    mixer.pause_music(false);
    assert_near(pitch(&record(&mut output, 0.3)), 440.0, 0.3);
    mixer.stop_music();
    assert_eq!(level(&record(&mut output, 0.1)), 0.0);
}

#[test]
fn freedooms_first_song_is_as_loud_as_music_should_be_and_always_the_same() {
    let freedoom = Resources::new(vec![Archive::open("/usr/share/games/doom/freedoom1.wad").unwrap()]);
    let [genmidi, e1m1] = ["GENMIDI", "D_E1M1"].map(|name| freedoom.lump(name).unwrap().bytes());
    let [first, second] =
        [(); 2].map(|()| record_song(song(&e1m1, true), &Instruments::fm(Some(&genmidi)), 4.0));
    assert!((0.03..0.3).contains(&level(&first)), "{}", level(&first));
    assert!(first == second);
}

#[test]
fn a_threadless_mixer_gives_the_same_frames() {
    let recording = wav(8000, tone(500.0, 8000, 0.3));
    for file in [hanging_note(), module(), recording, mus(&[0x90, 69 | 0x80, 100, 70])] {
        let (frames, warnings) = record_with_warnings(song(&file, true), &sines(), 1.1);
        assert!(frames == record_song(song(&file, true), &sines(), 1.1) && level(&frames) > 0.01);
        assert_eq!(warnings, [""; 0]);
    }
}

#[test]
fn a_mus_song_that_is_cut_short_or_no_song_at_all_is_named() {
    let whole = mus(&[0x90, 69 | 0x80, 100, 70, 0x00, 69]);
    let warnings = |file| record_with_warnings(song(file, true), &sines(), 0.1).1;
    assert_eq!(
        warnings(&whole[..whole.len() - 2]),
        ["D_TEST: playing this song although it is cut short or damaged"]
    );
    assert!(matches!(&warnings(b"no song at all")[..], [only] if only.starts_with("D_TEST: cannot play")));
}
