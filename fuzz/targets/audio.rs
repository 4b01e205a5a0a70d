//! Plays its input as a sound effect, as a song, and as the instruments of one.

#![no_main]

use std::hint::black_box;

use smelt_audio::{Clip, Instruments, Mixer, Song};

/// A MUS song of one held note.
const ONE_NOTE: &[u8] = b"MUS\x1a\x05\0\x10\0\x01\0\0\0\0\0\0\0\x90\xbc\x7f\x40\x60";

libfuzzer_sys::fuzz_target!(init: stop_on_our_panics(), |bytes: &[u8]| {
    black_box(Clip::decode(bytes).ok());

    let (song, genmidi) = if bytes.starts_with(b"#OPL_II#") { (ONE_NOTE, Some(bytes)) } else { (bytes, None) };
    let (mut mixer, mut output) = Mixer::<()>::offline();
    mixer.play_music(Song { name: "fuzz".into(), bytes: song.into(), looping: true }, &Instruments::fm(genmidi));
    output.render(&mut [[0.0; 2]; 2048]);
});

/// The audio crate turns any panic in a decoder into a warning. That is right for other people's
/// decoders, but in ours it would hide a fault.
fn stop_on_our_panics() {
    // The first decoding installs the crate's own hook, which this one then replaces.
    black_box(Clip::decode(b"OggS").ok());
    std::panic::set_hook(Box::new(|panic| {
        if panic.location().is_some_and(|place| place.file().contains("crates/audio")) {
            eprintln!("{panic}");
            std::process::abort();
        }
    }));
}
