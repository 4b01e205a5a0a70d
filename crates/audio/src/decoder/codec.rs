//! Turns packets into samples, with symphonia's codecs and those that it lacks.

use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::packet::Packet;

use super::adpcm::g721::{CODEC_ID_G721, G721};
use super::adpcm::nms::{CODEC_ID_NMS, Nms};
use super::gsm::{CODEC_ID_GSM, Gsm};
use super::opus::Opus;
use super::speakers::Speakers;
use crate::Unplayable;

pub(super) enum Codec {
    Symphonia(Box<dyn AudioDecoder>),
    Opus(Box<Opus>),
    Gsm(Box<Gsm>),
    G721(Box<G721>),
    Nms(Box<Nms>),
}

impl Codec {
    pub(super) fn new(parameters: &AudioCodecParameters) -> Result<Self, Unplayable> {
        Ok(match parameters.codec {
            CODEC_ID_OPUS => {
                Self::Opus(Opus::new(parameters.extra_data.as_deref().unwrap_or_default())?.into())
            }
            CODEC_ID_GSM => Self::Gsm(Gsm::new().into()),
            CODEC_ID_G721 => Self::G721(Box::default()),
            CODEC_ID_NMS => {
                Self::Nms(Nms::new(parameters.bits_per_coded_sample.unwrap_or(0) as usize)?.into())
            }
            _ => Self::Symphonia(
                (symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default()))
                    .map_err(Unplayable::new)?,
            ),
        })
    }

    /// Replaces `samples` with a packet's, interleaved, and says which speakers they are for.
    /// `None` if the packet is damaged.
    pub(super) fn decode(&mut self, packet: &Packet, samples: &mut Vec<f32>) -> Option<Speakers> {
        let mut channels = 1;
        match self {
            Self::Symphonia(codec) => {
                let decoded = codec.decode(packet).ok()?;
                decoded.copy_to_vec_interleaved(samples);
                channels = decoded.num_planes();
            }
            Self::Opus(opus) => return opus.decode(packet, samples),
            Self::Gsm(gsm) => gsm.decode(&packet.data, samples)?,
            Self::G721(g721) => g721.decode(&packet.data, samples),
            Self::Nms(nms) => nms.decode(&packet.data, samples),
        }
        // The codecs of WAV files leave it to their caller to drop a last packet's padding.
        if packet.trim_end.get() > 0 {
            samples.truncate(channels.saturating_mul(packet.dur.get() as usize));
        }
        Some(Speakers::in_wav_order(channels))
    }
}
