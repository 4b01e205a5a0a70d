//! Makes sound effects and music from tones and hiss. `assets/showcase/README.md` lists the words.

use std::f32::consts::TAU;

use glam::IVec2;
use smelt_author::Wad;

use crate::noise::random;
use crate::script::Script;

const SAMPLES_PER_SECOND: u32 = 22_050;
/// How long a struck sound takes to start, in seconds: long enough not to click.
const ATTACK: f32 = 0.004;

pub(crate) fn add(mut wad: Wad, mut script: Script) -> Wad {
    while let Some(command) = script.command() {
        if command != "sound" {
            script.fail("sound");
        }
        let (names, mut track) = (script.word(), Track(vec![0.0; samples_in(script.number())]));
        track.play(script.until("done"));
        let bytes = track.to_wave();
        wad = names.split(' ').fold(wad, |wad, name| wad.lump(name, bytes.clone()));
    }
    wad
}

fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLES_PER_SECOND as f32) as usize
}

/// Samples from -1 to 1. What runs past the end comes round to the start, so that music loops.
struct Track(Vec<f32>);

impl Track {
    fn play(&mut self, mut script: Script) {
        while let Some(command) = script.command() {
            let [start, seconds, volume, from, to]: [f32; 5] = std::array::from_fn(|_| script.number());
            let cycles_per_sample = |share: f32| (from + (to - from) * share) / SAMPLES_PER_SECOND as f32;
            let struck = |share: f32| (share * seconds / ATTACK).min(1.0) * (1.0 - share).powi(3);
            let (mut phase, mut level, mut count) = (0.0_f32, 0.0, 0);
            let mut tone = |share| {
                phase = (phase + cycles_per_sample(share)).fract();
                (TAU * phase).sin()
            };
            let mut hiss = |share| {
                count += 1;
                let follow = (TAU * cycles_per_sample(share)).min(1.0);
                level += (2.0 * random(IVec2::new(count, 0), 0) - 1.0 - level) * follow;
                level / follow.sqrt()
            };
            let swelling = |share: f32| 4.0 * share * (1.0 - share);
            match command {
                "ring" => self.mix(start, seconds, |share| volume * struck(share) * tone(share)),
                "hum" => self.mix(start, seconds, |share| volume * swelling(share) * tone(share)),
                "burst" => self.mix(start, seconds, |share| volume * struck(share) * hiss(share)),
                "hiss" => self.mix(start, seconds, |share| volume * swelling(share) * hiss(share)),
                _ => script.fail("ring, hum, burst or hiss"),
            }
        }
    }

    /// Adds a voice, which is told how far through its length it is, from 0 to 1.
    fn mix(&mut self, start: f32, seconds: f32, mut voice: impl FnMut(f32) -> f32) {
        let (len, track_len) = (samples_in(seconds), self.0.len());
        for (n, index) in (0..track_len).cycle().skip(samples_in(start)).take(len).enumerate() {
            self.0[index] += voice(n as f32 / len as f32);
        }
    }

    /// A WAV file of 16-bit samples in one channel.
    fn to_wave(&self) -> Vec<u8> {
        let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
        // Pairs of 16-bit fields: plain samples and one channel; two bytes a frame and 16 bits a sample.
        let format =
            [1 | 1 << 16, SAMPLES_PER_SECOND, 2 * SAMPLES_PER_SECOND, 2 | 16 << 16].map(u32::to_le_bytes);
        let samples = self.0.iter().flat_map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes());
        let (format, data) =
            (chunk(b"fmt ", format.as_flattened()), chunk(b"data", &samples.collect::<Vec<_>>()));
        chunk(b"RIFF", &[b"WAVE", &format[..], &data].concat())
    }
}
