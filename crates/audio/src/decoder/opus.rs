//! Decodes the packets of an Ogg Opus file (RFC 7845), through opus-pure.

use opus_pure::{MAX_PACKET_SAMPLES, OpusMSDecoder};
use symphonia::core::packet::Packet;

use super::speakers::Speakers;
use crate::Unplayable;

/// An Opus file counts its frames at this rate, whatever it was recorded at.
const RATE: i32 = 48_000;

pub(super) struct Opus {
    decoder: OpusMSDecoder,
    /// The frames of the encoder's run-up that are still to be dropped.
    pre_skip: usize,
}

impl Opus {
    /// `head` is the file's first packet, `OpusHead`.
    pub(super) fn new(head: &[u8]) -> Result<Self, Unplayable> {
        let Some(&[channels, skip_low, skip_high, _, _, _, _, gain_low, gain_high, family]) = head.get(9..19)
        else {
            return Err(Unplayable::new("its Opus header is cut short"));
        };
        let mut decoder = OpusMSDecoder::new(RATE, channels.into(), family).map_err(Unplayable::new)?;
        for stream in decoder.streams_mut() {
            stream.gain_q8 = i16::from_le_bytes([gain_low, gain_high]).into();
        }
        Ok(Self { decoder, pre_skip: u16::from_le_bytes([skip_low, skip_high]).into() })
    }

    pub(super) fn decode(&mut self, packet: &Packet, samples: &mut Vec<f32>) -> Option<Speakers> {
        let channels = self.decoder.channels();
        samples.resize(MAX_PACKET_SAMPLES * channels, 0.0);
        let decoded = self.decoder.decode(&packet.data, MAX_PACKET_SAMPLES, samples).ok()?;
        // The last packet is padded to a whole Opus frame.
        let end = decoded.saturating_sub(packet.trim_end.get() as usize);
        let start = self.pre_skip.min(end);
        self.pre_skip -= start;
        samples.truncate(end * channels);
        samples.drain(..start * channels);
        Some(Speakers::in_opus_order(channels))
    }
}
