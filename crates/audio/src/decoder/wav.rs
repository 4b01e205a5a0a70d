//! Finds the format and the samples in a WAV file.
//!
//! Many in mods state wrong sizes, or have chunks that a strict reader such as symphonia's refuses. This one
//! trusts a size only as far as the file bears it out.

use std::ops::Range;
use std::sync::Arc;

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::*;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters};
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

use super::adpcm::g721::CODEC_ID_G721;
use super::adpcm::nms::{self, CODEC_ID_NMS};
use super::gsm::{self, CODEC_ID_GSM};
use crate::Unplayable;

// The encodings, by the number that a WAV gives them.
const PCM: usize = 0x01;
const MS_ADPCM: usize = 0x02;
const FLOAT: usize = 0x03;
const A_LAW: usize = 0x06;
const MU_LAW: usize = 0x07;
const IMA_ADPCM: usize = 0x11;
const GSM: usize = 0x31;
const NMS_ADPCM: usize = 0x38;
const G721_ADPCM: usize = 0x40;
const MP3: usize = 0x55;
/// The true number comes later in the format chunk.
const EXTENSIBLE: usize = 0xfffe;

const FIRST_CHUNK: usize = 12;
const MAX_CHANNELS: usize = 1024;
/// The frames in a packet of an encoding that has no blocks of its own.
const PLAIN_FRAMES: usize = 1024;

/// RIFX is the big-endian form, and RF64 has its sizes in a chunk of their own.
pub(super) fn is_wav(bytes: &[u8]) -> bool {
    matches!(bytes.get(..4), Some(b"RIFF" | b"RIFX" | b"RF64")) && bytes.get(8..12) == Some(b"WAVE")
}

/// What a WAV's header says.
pub(super) struct Wav {
    encoding: usize,
    channels: usize,
    rate: u32,
    block_bytes: usize,
    sample_bits: usize,
    is_big_endian: bool,
    /// Where the samples are in the file.
    pub(super) data: Range<usize>,
    pub(super) damage: Option<&'static str>,
}

impl Wav {
    pub(super) fn read(bytes: &[u8]) -> Result<Self, Unplayable> {
        let file = Riff { bytes, is_big_endian: bytes.starts_with(b"RIFX") };
        let (Some(format), Some(start)) = (file.chunk(b"fmt "), file.chunk(b"data")) else {
            return Err(Unplayable::new("its WAV header is damaged or cut short"));
        };
        let (data, damage) = file.samples(start);
        Ok(Self {
            encoding: match file.number(format, 2) {
                EXTENSIBLE => file.number(format + 24, 4),
                encoding => encoding,
            },
            channels: file.number(format + 2, 2),
            rate: file.number(format + 4, 4) as u32,
            block_bytes: file.number(format + 12, 2),
            sample_bits: file.number(format + 14, 2),
            is_big_endian: file.is_big_endian,
            data,
            damage,
        })
    }

    pub(super) fn holds_mp3(&self) -> bool {
        self.encoding == MP3
    }

    /// The samples as packets, and what a codec needs to know of them.
    pub(super) fn blocks(self, file: Arc<[u8]>) -> Result<(Blocks, AudioCodecParameters), Unplayable> {
        if !(1..=MAX_CHANNELS).contains(&self.channels) {
            return Err(Unplayable::new(format!("it has {} channels", self.channels)));
        }
        let (codec, layout) = self.codec()?;
        let frames = layout.frames_in(layout.block_bytes) as u64;
        let mut parameters = AudioCodecParameters::new();
        parameters
            .for_codec(codec)
            .with_sample_rate(self.rate)
            .with_channels(Channels::Discrete(self.channels as u16))
            .with_frames_per_block(frames)
            .with_max_frames_per_packet(frames);
        if codec == CODEC_ID_NMS {
            parameters.with_bits_per_coded_sample(self.sample_bits as u32);
        }
        Ok((Blocks { file, rest: self.data, layout }, parameters))
    }

    fn codec(&self) -> Result<(AudioCodecId, Layout), Unplayable> {
        let Self { channels, block_bytes, sample_bits, .. } = *self;
        let sample_bytes = sample_bits.div_ceil(8);
        // The stated block size of plain samples follows from the rest, and is often wrong.
        let plain = |codec, sample_bytes: usize| {
            let frame_bytes = sample_bytes * channels;
            (codec, Layout::headless(PLAIN_FRAMES * frame_bytes, PLAIN_FRAMES))
        };
        let ordered = |little, big| plain(if self.is_big_endian { big } else { little }, sample_bytes);
        let adpcm = |codec, header_bytes: usize, header_frames| {
            let header_bytes = header_bytes * channels;
            let body_frames = block_bytes.saturating_sub(header_bytes) * 2 / channels;
            (codec, Layout { block_bytes, header_bytes, header_frames, body_frames })
        };
        let (codec, layout) = match (self.encoding, sample_bytes) {
            (PCM, 1) => plain(CODEC_ID_PCM_U8, 1),
            (PCM, 2) => ordered(CODEC_ID_PCM_S16LE, CODEC_ID_PCM_S16BE),
            (PCM, 3) => ordered(CODEC_ID_PCM_S24LE, CODEC_ID_PCM_S24BE),
            (PCM, 4) => ordered(CODEC_ID_PCM_S32LE, CODEC_ID_PCM_S32BE),
            (FLOAT, 4) => ordered(CODEC_ID_PCM_F32LE, CODEC_ID_PCM_F32BE),
            (FLOAT, 8) => ordered(CODEC_ID_PCM_F64LE, CODEC_ID_PCM_F64BE),
            (PCM | FLOAT, bytes) => {
                return Err(Unplayable::new(format!("its samples have {} bits", bytes * 8)));
            }
            (A_LAW, _) => plain(CODEC_ID_PCM_ALAW, 1),
            (MU_LAW, _) => plain(CODEC_ID_PCM_MULAW, 1),
            (MS_ADPCM, _) => adpcm(CODEC_ID_ADPCM_MS, 7, 2),
            (IMA_ADPCM, _) => adpcm(CODEC_ID_ADPCM_IMA_WAV, 4, 1),
            (GSM, _) => (CODEC_ID_GSM, Layout::headless(gsm::BLOCK_BYTES, gsm::BLOCK_SAMPLES)),
            (G721_ADPCM | NMS_ADPCM, _) if channels > 1 => {
                return Err(Unplayable::new(format!("it has {channels} channels in an encoding for one")));
            }
            (G721_ADPCM, _) => (CODEC_ID_G721, Layout::headless(PLAIN_FRAMES / 2, PLAIN_FRAMES)),
            (NMS_ADPCM, _) => {
                (CODEC_ID_NMS, Layout::headless(nms::block_bytes(sample_bits), nms::BLOCK_SAMPLES))
            }
            (other, _) => {
                return Err(Unplayable::new(format!(
                    "smelt does not play WAV encoding {other:#x}; save it as PCM"
                )));
            }
        };
        if layout.body_frames == 0 {
            return Err(Unplayable::new(format!("its blocks have {block_bytes} bytes")));
        }
        Ok((codec, layout))
    }
}

/// A file of named chunks.
struct Riff<'a> {
    bytes: &'a [u8],
    is_big_endian: bool,
}

impl Riff<'_> {
    /// The number of `width` bytes at an offset, or 0 past the file's end.
    fn number(&self, offset: usize, width: usize) -> usize {
        let digits = self.bytes.get(offset..offset + width).unwrap_or_default().iter();
        let append = |number, &digit| number << 8 | usize::from(digit);
        if self.is_big_endian { digits.fold(0, append) } else { digits.rfold(0, append) }
    }

    /// Where the contents of the first chunk with this name start.
    fn chunk(&self, name: &[u8; 4]) -> Option<usize> {
        let is_named =
            |&header: &usize| self.bytes.get(header..header + 8).is_some_and(|h| h.starts_with(name));
        let next = |&header: &usize| Some(header + 8 + self.size_at(header)?.next_multiple_of(2));
        let in_chain = std::iter::successors(Some(FIRST_CHUNK), next).find(is_named);
        // A wrong size breaks the chain of chunks, and then only the name is left to go by.
        Some(in_chain.or_else(|| (FIRST_CHUNK..self.bytes.len()).find(is_named))? + 8)
    }

    /// The size of the chunk whose header is at this offset, if a header is there and the file has room for it.
    fn size_at(&self, header: usize) -> Option<usize> {
        let room = self.bytes.len().checked_sub(header + 8)?;
        let has_name = self.bytes[header..header + 4].iter().all(|letter| (b' '..=b'~').contains(letter));
        Some(self.number(header + 4, 4)).filter(|&size| has_name && size <= room)
    }

    /// The extent of the data chunk whose contents begin at `start`, and what is wrong with the file's sizes.
    fn samples(&self, start: usize) -> (Range<usize>, Option<&'static str>) {
        let length = self.bytes.len();
        let (file_size, data_size) =
            match self.bytes.starts_with(b"RF64").then(|| self.chunk(b"ds64")).flatten() {
                Some(sizes) => (self.number(sizes, 4), self.number(sizes + 8, 4)),
                None => (self.number(4, 4), self.number(start - 4, 4)),
            };
        if data_size > length - start {
            (start..length, Some("it is shorter than its WAV header says"))
        } else if data_size == 0 && start < length && self.size_at(start).is_none() {
            // The program that wrote it never went back to fill in the size.
            (start..length, Some("its WAV header says that it is empty"))
        } else {
            // The byte that pads an odd chunk may be missing.
            let is_right = (start + data_size - 8..=length - 7).contains(&file_size);
            (
                start..start + data_size,
                (!is_right).then_some("its WAV header has the wrong size for the file"),
            )
        }
    }
}

/// How many frames the bytes of a block hold.
struct Layout {
    block_bytes: usize,
    header_bytes: usize,
    header_frames: usize,
    body_frames: usize,
}

impl Layout {
    fn headless(block_bytes: usize, body_frames: usize) -> Self {
        Self { block_bytes, header_bytes: 0, header_frames: 0, body_frames }
    }

    /// The frames in the first `bytes` of a block.
    fn frames_in(&self, bytes: usize) -> usize {
        let Some(body_bytes) = bytes.checked_sub(self.header_bytes) else { return 0 };
        let whole_body = self.block_bytes - self.header_bytes;
        self.header_frames + (self.body_frames as u64 * body_bytes as u64 / whole_body as u64) as usize
    }
}

/// A WAV's samples, with one block in each packet.
pub(super) struct Blocks {
    file: Arc<[u8]>,
    rest: Range<usize>,
    layout: Layout,
}

impl Iterator for Blocks {
    type Item = Packet;

    fn next(&mut self) -> Option<Packet> {
        let length = self.rest.len().min(self.layout.block_bytes);
        let frames = Some(self.layout.frames_in(length)).filter(|&frames| frames > 0)?;
        let mut block = self.file[self.rest.start..][..length].to_vec();
        self.rest.start += length;

        // The codecs want whole blocks, so the last one is filled up and its packet says how much is real.
        block.resize(self.layout.block_bytes, 0);
        let mut packet = Packet::new(0, Timestamp::ZERO, Duration::new(frames as u64), block);
        packet.trim_end = Duration::new((self.layout.frames_in(self.layout.block_bytes) - frames) as u64);
        Some(packet)
    }
}
