//! Decodes recordings: WAV, AIFF, Ogg Vorbis, Ogg Opus, FLAC and MP3.
//!
//! A container yields packets, a codec turns each into interleaved samples, and those are mixed to stereo.

mod adpcm;
mod codec;
mod gsm;
mod ogg;
mod opus;
mod speakers;
mod wav;

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use self::codec::Codec;
use self::speakers::Speakers;
use self::wav::Wav;
use crate::{Frame, Unplayable};

const RATES: RangeInclusive<u32> = 1_000..=384_000;
/// Packets in a row that may give nothing before the rest is given up.
const MAX_BAD_PACKETS: usize = 256;

/// A recording's frames, decoded as they are asked for. Damage ends it, or leaves a gap.
pub(crate) struct Decoder {
    container: Container,
    codec: Codec,
    rate: u32,
    speakers: Speakers,
    /// The current packet, interleaved.
    samples: Vec<f32>,
    read: usize,
    damage: Option<&'static str>,
}

impl Decoder {
    pub(crate) fn open(bytes: Arc<[u8]>) -> Result<Self, Unplayable> {
        let wav = wav::is_wav(&bytes).then(|| Wav::read(&bytes)).transpose()?;
        let damage = wav.as_ref().and_then(|wav| wav.damage).or_else(|| ogg::damage(&bytes));
        let (container, parameters) = match wav {
            Some(wav) if wav.holds_mp3() => Container::probe(bytes, wav.data.start)?,
            Some(wav) => {
                wav.blocks(bytes).map(|(blocks, parameters)| (Container::Wav(blocks), parameters))?
            }
            None => Container::probe(bytes.clone(), id3_length(&bytes))?,
        };
        Ok(Self {
            container,
            rate: checked_rate(parameters.sample_rate.unwrap_or(0))?,
            codec: Codec::new(&parameters)?,
            speakers: Speakers::in_wav_order(1),
            samples: Vec::new(),
            read: 0,
            damage,
        })
    }

    pub(crate) fn rate(&self) -> u32 {
        self.rate
    }

    /// The first thing found wrong with the file so far.
    pub(crate) fn damage(&self) -> Option<&'static str> {
        self.damage
    }

    /// The value of the tag with this name, in any case and whatever `_` or `-` it has.
    pub(crate) fn tag(&mut self, name: &str) -> Option<String> {
        let Container::Symphonia { format, .. } = &mut self.container else { return None };
        let mut metadata = format.metadata();
        let latest = metadata.skip_to_latest()?;
        let mut tags =
            latest.media.tags.iter().chain(latest.per_track.iter().flat_map(|track| &track.metadata.tags));
        let tag = tags.find(|tag| tag.raw.key.replace(['_', '-'], "").eq_ignore_ascii_case(name))?;
        Some(tag.raw.value.to_string())
    }

    fn decode_packet(&mut self) -> Option<()> {
        for _ in 0..MAX_BAD_PACKETS {
            let packet = self.container.next_packet();
            let packet =
                packet.inspect_err(|_| self.note("it is cut short, or damaged near its end")).ok()??;
            match self.codec.decode(&packet, &mut self.samples) {
                Some(_) if self.samples.is_empty() => {}
                Some(speakers) => {
                    (self.speakers, self.read) = (speakers, 0);
                    return Some(());
                }
                None => {
                    self.samples.clear();
                    self.note("a part of it cannot be decoded");
                }
            }
        }
        None
    }

    fn note(&mut self, damage: &'static str) {
        self.damage.get_or_insert(damage);
    }
}

impl Iterator for Decoder {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.read >= self.samples.len() {
            self.decode_packet()?;
        }
        let channels = self.samples.get(self.read..self.read + self.speakers.count())?;
        self.read += channels.len();
        // Floating-point files can hold anything.
        let tame = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-2.0, 2.0) };
        Some(self.speakers.mix(channels).map(tame))
    }
}

/// Splits a file into packets.
enum Container {
    Wav(wav::Blocks),
    Symphonia { format: Box<dyn FormatReader>, track: u32 },
}

impl Container {
    /// Opens whatever symphonia recognises from byte `start` on.
    fn probe(bytes: Arc<[u8]>, start: usize) -> Result<(Self, AudioCodecParameters), Unplayable> {
        let mut cursor = Cursor::new(bytes);
        cursor.set_position(start as u64);
        let stream = MediaSourceStream::new(Box::new(cursor), Default::default());
        let format = symphonia::default::get_probe()
            .probe(&Default::default(), stream, Default::default(), Default::default())
            .map_err(|_| Unplayable::new("it is damaged, or in a format that smelt does not play"))?;
        let no_sound = || Unplayable::new("it holds no sound");
        let track = format.default_track(TrackType::Audio).ok_or_else(no_sound)?;
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or_else(no_sound)?;
        let (track, parameters) = (track.id, parameters.clone());
        Ok((Self::Symphonia { format, track }, parameters))
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        match self {
            Self::Wav(blocks) => Ok(blocks.next()),
            Self::Symphonia { format, track } => loop {
                match format.next_packet()? {
                    Some(packet) if packet.track_id != *track => {}
                    packet => return Ok(packet),
                }
            },
        }
    }
}

pub(crate) fn checked_rate(rate: u32) -> Result<u32, Unplayable> {
    if RATES.contains(&rate) {
        Ok(rate)
    } else {
        Err(Unplayable::new(format!("its sample rate is {rate} Hz")))
    }
}

/// The length of the ID3 tag that many MP3 files start with, whose cover art can look like sound.
fn id3_length(bytes: &[u8]) -> usize {
    match *bytes {
        [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] => {
            10 + [a, b, c, d].iter().fold(0, |length, &digit| length << 7 | usize::from(digit & 0x7f))
        }
        _ => 0,
    }
}
