//! Builds small files of each format.

use std::f32::consts::TAU;
use std::process::Command;

/// The encodings that ffmpeg cannot write. Each has a name, `tone(500.0, 8000, 0.3)` as libsndfile 1.2.2 writes it in
/// that encoding, and a FLAC of what libsndfile reads back.
pub(crate) const TELEPHONE_TONES: [(&str, &[u8], &[u8]); 4] = [
    ("G.721", include_bytes!("tones/g721.wav"), include_bytes!("tones/g721.flac")),
    ("NMS 16", include_bytes!("tones/nms16.wav"), include_bytes!("tones/nms16.flac")),
    ("NMS 24", include_bytes!("tones/nms24.wav"), include_bytes!("tones/nms24.flac")),
    ("NMS 32", include_bytes!("tones/nms32.wav"), include_bytes!("tones/nms32.flac")),
];

/// A sine at half of full scale.
pub(crate) fn tone(hertz: f32, rate: u32, seconds: f32) -> impl Iterator<Item = f32> {
    (0..(seconds * rate as f32) as u32)
        .map(move |at| 0.5 * (TAU * (hertz * at as f32 / rate as f32).fract()).sin())
}

fn pcm(samples: impl Iterator<Item = f32>) -> Vec<u8> {
    samples.flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()).collect()
}

pub(crate) fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub(crate) fn chunk(name: &str, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [name.as_bytes(), &(body.len() as u32).to_le_bytes(), &body].concat()
}

pub(crate) fn dmx(hertz: f32, rate: u16, seconds: f32) -> Vec<u8> {
    let samples: Vec<_> =
        tone(hertz, rate.into(), seconds).map(|s| (128.0 + s * 128.0).round() as u8).collect();
    [&words(&[3, rate])[..], &(samples.len() as u32 + 32).to_le_bytes(), &[0; 16], &samples, &[0; 16]]
        .concat()
}

pub(crate) fn wav(rate: u32, samples: impl Iterator<Item = f32>) -> Vec<u8> {
    let format =
        chunk("fmt ", &[&words(&[1, 1]), &rate.to_le_bytes(), &(rate * 2).to_le_bytes(), &words(&[2, 16])]);
    chunk("RIFF", &[b"WAVE", &format, &chunk("data", &[&pcm(samples)])])
}

/// A WAV file as ffmpeg converts it to the format with this extension.
pub(crate) fn encoded(wav: &[u8], extension: &str, tags: &[&str]) -> Vec<u8> {
    converted(wav, extension, &tags.iter().flat_map(|tag| ["-metadata", tag]).collect::<Vec<_>>())
}

/// A file as ffmpeg converts it with these options.
pub(crate) fn converted(file: &[u8], extension: &str, options: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["in", &format!("out.{extension}")].map(|name| folder.path().join(name));
    std::fs::write(&input, file).unwrap();
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(input).args(["-fflags", "+bitexact"]);
    ffmpeg.args(options).arg(&output);
    assert!(ffmpeg.status().expect("these tests need ffmpeg").success());
    std::fs::read(output).unwrap()
}

pub(crate) fn mus(events: &[u8]) -> Vec<u8> {
    [b"MUS\x1a", &words(&[events.len() as u16 + 1, 16, 1, 0, 0, 0])[..], events, &[0x60]].concat()
}

/// Tracks of 100 ticks to the beat, so 200 to the second until the tempo changes.
pub(crate) fn midi(tracks: &[&[u8]]) -> Vec<u8> {
    let mut file = [b"MThd\0\0\0\x06\0\x01\0", &[tracks.len() as u8, 0, 100][..]].concat();
    for events in tracks {
        file.extend([b"MTrk", &(events.len() as u32 + 4).to_be_bytes(), *events, b"\0\xff\x2f\0"].concat());
    }
    file
}

/// Every instrument is a steady sine; every drum is one at 110 Hz.
pub(crate) fn genmidi() -> Vec<u8> {
    let voice = [0x21, 0, 0x0f, 0, 0, 0x3f, 0, 0x21, 0xf0, 0x0f, 0, 0, 0, 0, 0xf4, 0xff];
    let record = |header: [u8; 4]| [&header[..], &voice, &voice].concat();
    [b"#OPL_II#", &record([0, 0, 128, 0]).repeat(128)[..], &record([1, 0, 128, 33]).repeat(47)].concat()
}

/// One preset, whose A above middle C is a looped sine at 1000 Hz, to tell it from any other synthesizer.
pub(crate) fn soundfont() -> Vec<u8> {
    let named = |fields: &[u16]| [&[b'x'; 20][..], &words(fields)].concat();
    let bags = words(&[0, 0]);
    let hydra = [
        chunk("phdr", &[&named(&[0; 9]), &named(&[0, 0, 1, 0, 0, 0, 0, 0, 0])]),
        chunk("pbag", &[&bags, &words(&[1, 0])]),
        chunk("pmod", &[&[0; 10]]),
        chunk("pgen", &[&words(&[41, 0, 0, 0])]),
        chunk("inst", &[&named(&[0]), &named(&[1])]),
        chunk("ibag", &[&bags, &words(&[2, 0])]),
        chunk("imod", &[&[0; 10]]),
        chunk("igen", &[&words(&[54, 1, 53, 0, 0, 0])]),
        chunk("shdr", &[&named(&[0, 0, 480, 0, 48, 0, 432, 0, 48_000, 0, 69, 0, 1]), &named(&[0; 13])]),
    ];
    let info = chunk("LIST", &[b"INFO", &chunk("ifil", &[&words(&[2, 1])])]);
    let samples = chunk("LIST", &[b"sdta", &chunk("smpl", &[&pcm(tone(1000.0, 48_000, 0.02))])]);
    chunk("RIFF", &[b"sfbk", &info, &samples, &chunk("LIST", &[b"pdta", &hydra.concat()])])
}

/// A ProTracker module of four rows (0.48 s) that plays a looped sine of 32 samples at C-2: 259 Hz.
pub(crate) fn module() -> Vec<u8> {
    let mut file = vec![0; 1084 + 1024];
    file[42..50].copy_from_slice(&[0, 16, 0, 64, 0, 0, 0, 16]);
    file[950] = 1;
    file[1080..1088].copy_from_slice(b"M.K.\x01\xac\x10\x00");
    file[1084 + 3 * 16 + 2] = 0x0d;
    file.extend(tone(1.0, 32, 1.0).map(|sample| (sample * 255.0) as i8 as u8));
    file
}
