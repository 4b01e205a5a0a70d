//! Reads Ogg Vorbis, FLAC, MP3 and WAV, through symphonia.

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use crate::{Frame, Unplayable};

const RATES: RangeInclusive<u32> = 1_000..=384_000;
/// Packets in a row that may give nothing before the rest is given up.
const MAX_BAD_PACKETS: usize = 256;

/// A recording's frames, decoded as they are asked for. Damage ends it, or leaves a gap.
pub(crate) struct Decoder {
    format: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    /// The current packet, interleaved.
    samples: Vec<f32>,
    channels: usize,
    read: usize,
}

impl Decoder {
    pub(crate) fn open(bytes: Arc<[u8]>) -> Result<Self, Unplayable> {
        let mut cursor = Cursor::new(bytes);
        cursor.set_position(id3_length(cursor.get_ref()));
        let stream = MediaSourceStream::new(Box::new(cursor), Default::default());
        let format = symphonia::default::get_probe()
            .probe(&Default::default(), stream, Default::default(), Default::default())
            .map_err(|_| Unplayable::new("it is damaged, or in a format that smelt does not play"))?;
        let no_sound = || Unplayable::new("it holds no sound");
        let track = format.default_track(TrackType::Audio).ok_or_else(no_sound)?;
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or_else(no_sound)?;
        let rate = checked_rate(parameters.sample_rate.unwrap_or(0))?;
        let codec = (symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default()))
            .map_err(Unplayable::new)?;
        Ok(Self { track: track.id, format, codec, rate, samples: Vec::new(), channels: 1, read: 0 })
    }

    pub(crate) fn rate(&self) -> u32 {
        self.rate
    }

    /// The value of the tag with this name, in any case and whatever `_` or `-` it has.
    pub(crate) fn tag(&mut self, name: &str) -> Option<String> {
        let mut metadata = self.format.metadata();
        let latest = metadata.skip_to_latest()?;
        let mut tags =
            latest.media.tags.iter().chain(latest.per_track.iter().flat_map(|track| &track.metadata.tags));
        let tag = tags.find(|tag| tag.raw.key.replace(['_', '-'], "").eq_ignore_ascii_case(name))?;
        Some(tag.raw.value.to_string())
    }

    fn decode_packet(&mut self) -> Option<()> {
        for _ in 0..MAX_BAD_PACKETS {
            let packet = self.format.next_packet().ok()??;
            if packet.track_id != self.track {
                continue;
            }
            match self.codec.decode(&packet) {
                Ok(decoded) if decoded.frames() > 0 => {
                    decoded.copy_to_vec_interleaved(&mut self.samples);
                    (self.channels, self.read) = (decoded.num_planes().max(1), 0);
                    return Some(());
                }
                Ok(_) | Err(Error::DecodeError(_)) => {}
                Err(_) => break,
            }
        }
        None
    }
}

impl Iterator for Decoder {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.read >= self.samples.len() {
            self.decode_packet()?;
        }
        let channels = self.samples.get(self.read..self.read + self.channels)?;
        self.read += self.channels;
        // Floating-point files can hold anything.
        let tame = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-2.0, 2.0) };
        Some([channels[0], *channels.get(1).unwrap_or(&channels[0])].map(tame))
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
fn id3_length(bytes: &[u8]) -> u64 {
    match *bytes {
        [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] => {
            10 + [a, b, c, d].iter().fold(0, |length, &digit| length << 7 | u64::from(digit & 0x7f))
        }
        _ => 0,
    }
}
