//! The encodings of WAV and Opus, and files whose headers are wrong.

use smelt_audio::{Clip, Effect, Frame, Instruments, Mixer};

use crate::files::{TELEPHONE_TONES, chunk, converted, tone, wav, words};
use crate::measure::{RATE, assert_near, between, level, levels, pitch, record, record_with_warnings, song};

/// The level of [`tone`] as a song.
const FULL: f32 = 0.5 * std::f32::consts::FRAC_1_SQRT_2;

fn plain() -> Vec<u8> {
    wav(8000, tone(500.0, 8000, 0.3))
}

fn as_song(file: &[u8]) -> (Vec<Frame>, Vec<String>) {
    record_with_warnings(song(file, false), &Instruments::fm(None), 0.5)
}

/// In seconds.
fn length(frames: &[Frame]) -> f32 {
    frames.iter().rposition(|frame| frame[0].abs() > 0.05).unwrap() as f32 / RATE
}

/// Checks that a file is a tone of 500 Hz as a song and as an effect, and that both report the same `damage`.
#[track_caller]
fn assert_plays(name: &str, file: &[u8], damage: Option<&str>) {
    println!("{name}");
    let (music, warnings) = as_song(file);
    assert_eq!(
        warnings,
        damage.map(|damage| format!("D_TEST: playing this song although {damage}")).as_slice()
    );

    let (mut mixer, mut output) = Mixer::threadless();
    let clip = &Clip::decode(file).unwrap();
    assert_eq!(clip.damage(), damage);
    mixer.play(Effect { clip, origin: (), position: None, priority: 0, pitch: 1.0 });
    for (frames, full) in [(music, FULL), (record(&mut output, 0.5), FULL / 2.0)] {
        assert_near(pitch(between(&frames, 0.15, 0.25)), 500.0, 0.5);
        assert_near(level(between(&frames, 0.15, 0.25)), full, 10.0);
    }
}

/// Checks that two songs differ by less than a share of their level.
#[track_caller]
fn assert_sounds_like(name: &str, file: &[u8], reference: &[u8], tolerance: f32) {
    let [ours, theirs] = [file, reference].map(|file| as_song(file).0);
    let errors: Vec<_> = ours.iter().zip(&theirs).map(|(a, b)| [a[0] - b[0], a[1] - b[1]]).collect();
    assert!(level(&errors) < tolerance * level(&theirs), "{name}: {}", level(&errors) / level(&theirs));
}

#[test]
fn every_encoding_plays() {
    let mono =
        "pcm_u8 pcm_s24le pcm_s32le pcm_f32le pcm_f64le pcm_alaw pcm_mulaw adpcm_ms adpcm_ima_wav gsm_ms mp3";
    let others = [
        "adpcm_ms -ac 2 -af pan=stereo|c0=c0|c1=c0",
        "adpcm_ima_wav -af pan=stereo|c0=c0|c1=c0",
        "pcm_f32le -ar 96000",
        "pcm_s16le -rf64 always",
    ];
    for options in mono.split(' ').chain(others) {
        let words: Vec<_> = ["-c:a"].into_iter().chain(options.split(' ')).collect();
        assert_plays(options, &converted(&plain(), "wav", &words), None);
    }
    for extension in ["aiff", "opus", "ogg", "flac", "mp3"] {
        assert_plays(extension, &converted(&plain(), extension, &[]), None);
    }
}

#[test]
fn a_big_endian_wav_plays() {
    let mut file = plain();
    file[3] = b'X';
    let header = [4..8, 16..20, 20..22, 22..24, 24..28, 28..32, 32..34, 34..36, 40..44];
    for field in header.into_iter().chain((44..file.len()).step_by(2).map(|start| start..start + 2)) {
        file[field].reverse();
    }
    assert_plays("RIFX", &file, None);
}

#[test]
fn gsm_and_opus_sound_as_their_reference_decoders_have_them() {
    let chord =
        |rate| tone(310.0, rate, 0.3).zip(tone(1270.0, rate, 0.3)).map(|(low, high)| low * (0.5 + high));
    for (rate, extension, codec, tolerance) in
        [(8000, "wav", "gsm_ms", 0.02), (48_000, "opus", "libopus", 0.001)]
    {
        let file = converted(&wav(rate, chord(rate)), extension, &["-c:a", codec]);
        assert_sounds_like(codec, &file, &converted(&file, "wav", &[]), tolerance);
    }
}

#[test]
fn g721_and_nms_adpcm_sound_as_libsndfile_has_them() {
    for (name, file, reference) in TELEPHONE_TONES {
        assert_plays(name, file, None);
        assert_sounds_like(name, file, reference, 0.0002);
    }
}

#[test]
fn g721_and_nms_adpcm_stay_in_range_whatever_their_codes() {
    for (name, file, _) in TELEPHONE_TONES {
        let header = &file[..file.windows(4).position(|name| name == b"data").unwrap()];
        // The largest codes, all of one sign and of both in turn, drive the predictor as far as it goes.
        for byte in [0x77, 0x88, 0xff, 0x78, 0x7f] {
            let file = chunk("RIFF", &[&header[8..], &chunk("data", &[&[byte; 2000]])]);
            assert_eq!(Clip::decode(&file).expect(name).damage(), None);
            assert!(as_song(&file).0.as_flattened().iter().all(|sample| sample.abs() <= 1.0), "{name}");
        }
    }
}

#[test]
fn nms_adpcm_with_an_impossible_header_is_refused() {
    let (channels, bits) = (22, 34);
    for (field, value, refusal) in [
        (channels, 2, "it has 2 channels in an encoding for one"),
        (bits, 0, "its samples have 0 bits"),
        (bits, 5, "its samples have 5 bits"),
    ] {
        let mut file = TELEPHONE_TONES[1].1.to_vec();
        file[field] = value;
        assert_eq!(Clip::decode(&file).unwrap_err().to_string(), refusal);
    }
}

#[test]
fn a_damaged_ogg_page_costs_a_warning_and_its_own_sound() {
    for extension in ["ogg", "opus"] {
        let whole = converted(&wav(8000, tone(500.0, 8000, 1.0)), extension, &["-page_duration", "100000"]);
        let pages: Vec<_> = (0..whole.len()).filter(|&at| whole[at..].starts_with(b"OggS")).collect();
        let (page, next) = (pages[pages.len() - 3], pages[pages.len() - 2]);
        // The page's marker, its first segment's length and its last byte.
        for at in [page, page + 27, next - 1] {
            let mut file = whole.clone();
            file[at] ^= 1;
            assert_plays(extension, &file, Some("one of its Ogg pages is damaged"));
            let frames = record_with_warnings(song(&file, false), &Instruments::fm(None), 1.1).0;
            assert_near(length(&frames), 0.9, 6.0);
        }
        assert_plays("with a tag at its end", &[&whole, &b"TAG"[..], &[b' '; 125]].concat(), None);
    }
}

#[test]
fn opus_is_as_loud_as_its_header_says() {
    let mut file = converted(&plain(), "opus", &[]);
    // The first page is 28 bytes of its own and OpusHead, whose gain is in 256ths of a decibel.
    file[44..46].copy_from_slice(&(-6 * 256_i16).to_le_bytes());
    file[22..26].fill(0);
    let step = |sum: u32, _| sum << 1 ^ if sum >> 31 == 1 { 0x04c1_1db7 } else { 0 };
    let checksum = file[..47].iter().fold(0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte) << 24, step));
    file[22..26].copy_from_slice(&checksum.to_le_bytes());
    assert_near(level(between(&as_song(&file).0, 0.1, 0.25)), FULL / 2.0, 5.0);
}

#[test]
fn surround_channels_go_to_their_own_sides() {
    for extension in ["wav", "opus"] {
        for (speaker, is_heard) in [("FC", [true, true]), ("BL", [true, false]), ("FR", [false, true])] {
            let file = converted(&plain(), extension, &["-af", &format!("pan=5.1|{speaker}=c0")]);
            let heard = levels(between(&as_song(&file).0, 0.1, 0.25)).map(|level| level > FULL / 4.0);
            assert_eq!(heard, is_heard, "{speaker} of {extension}");
        }
    }
}

#[test]
fn wrong_sizes_cost_only_a_warning() {
    let (too_short, wrong) =
        ("it is shorter than its WAV header says", "its WAV header has the wrong size for the file");
    let data = plain().len() as u32 - 44;
    for (file_size, data_size, damage) in [
        (data + 144, data + 144, too_short),
        (u32::MAX, u32::MAX, too_short),
        (data, data, wrong),
        (0, data, wrong),
        (data + 44, data, wrong),
        (0, 0, "its WAV header says that it is empty"),
    ] {
        let mut file = plain();
        file[4..8].copy_from_slice(&file_size.to_le_bytes());
        file[40..44].copy_from_slice(&data_size.to_le_bytes());
        assert_plays(&format!("{file_size} and {data_size}"), &file, Some(damage));
        assert_near(length(&as_song(&file).0), 0.3, 1.0);
    }
}

#[test]
fn odd_chunks_are_no_obstacle() {
    let plain = plain();
    let (format, data) = (&plain[12..36], &plain[36..]);
    let long_format = chunk("fmt ", &[&plain[20..36], &[0; 4]]);
    let wrong_block = chunk("fmt ", &[&plain[20..28], &words(&[0, 0, 0, 16])]);
    let (unpadded, overlong) = (chunk("LIST", &[b"odd"]), b"LIST\xff\xff\0\0");
    let cases: [&[&[u8]]; 6] = [
        &[&long_format, data],
        &[&wrong_block, data],
        &[data, format],
        &[format, &unpadded, data],
        &[overlong, format, data],
        &[format, &chunk("LIST", &[b"data\0\0\0\0"]), data, &chunk("cue ", &[&[127; 800]])],
    ];
    for (number, chunks) in cases.into_iter().enumerate() {
        let file = chunk("RIFF", &[b"WAVE", &chunks.concat()]);
        assert_plays(&format!("case {number}"), &file, None);
        assert_near(length(&as_song(&file).0), 0.3, 1.0);
    }
}

#[test]
fn a_file_that_is_cut_short_plays_as_far_as_it_goes() {
    let long = wav(8000, tone(500.0, 8000, 0.6));
    for codec in ["pcm_s24le", "adpcm_ms", "adpcm_ima_wav"] {
        let mut file = converted(&long, "wav", &["-c:a", codec]);
        let start = file.windows(4).position(|name| name == b"data").unwrap() + 8;
        file.truncate(start + if codec == "pcm_s24le" { 7201 } else { 1200 });
        assert_plays(codec, &file, Some("it is shorter than its WAV header says"));
        assert_near(length(&as_song(&file).0), 0.3, 1.5);
    }
    let opus = converted(&long, "opus", &["-page_duration", "100000"]);
    assert_plays("opus", &opus[..opus.len() * 3 / 4], Some("it is cut short, or damaged near its end"));
}

#[test]
fn an_unknown_encoding_is_named() {
    let refusal = Clip::decode(&converted(&plain(), "wav", &["-c:a", "adpcm_yamaha"])).unwrap_err();
    assert_eq!(refusal.to_string(), "smelt does not play WAV encoding 0x20; save it as PCM");
}
