//! PNG pictures, matched to the palette.

use std::collections::HashMap;
use std::io::Cursor;

use png::{Decoder, Transformations};

use super::patch::{Patch, check_size};
use crate::Palette;
use crate::error::{Damage, damage};
use crate::reader::Reader;

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The width and height are the two words before this offset.
pub(super) const SIZE_END: usize = 24;
/// Doom has no partial transparency: a pixel is a hole below this alpha.
const LEAST_OPAQUE: u8 = 128;
/// The nearest palette entry is remembered for at most this many colours.
const REMEMBERED_COLORS: usize = 1 << 16;

/// The width and height, if these bytes start a PNG.
pub(super) fn size(start: &[u8]) -> Option<[usize; 2]> {
    let mut words = Reader::at(start, SIZE_END - 8).ok()?.record(8).ok()?;
    start.starts_with(SIGNATURE).then(|| [(); 2].map(|()| u32::from_be_bytes(words.bytes()) as usize))
}

/// A picture that is cut short keeps the rows that are there.
pub(super) fn decode(bytes: &[u8], palette: &Palette) -> Result<Patch<'static>, Damage> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    // Tools that write the offsets into a PNG often leave its checksums wrong.
    decoder.ignore_checksums(true);
    let mut reader = decoder.read_info().map_err(|error| damage!("{error}"))?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    check_size(width, height)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    // Rows that are not reached keep an alpha of zero.
    let failure = reader.next_frame(&mut samples).err();
    let channels = reader.output_color_type().0.samples();

    let mut nearest = HashMap::new();
    let mut data = Vec::with_capacity(width * height);
    let mut columns = vec![Vec::<(i32, std::ops::Range<usize>)>::new(); width];
    for (x, posts) in columns.iter_mut().enumerate() {
        for y in 0..height {
            let color = match samples[(y * width + x) * channels..][..channels] {
                [r, g, b] | [r, g, b, LEAST_OPAQUE..=255] => [r, g, b],
                [grey] | [grey, LEAST_OPAQUE..=255] => [grey; 3],
                _ => continue,
            };
            if nearest.len() == REMEMBERED_COLORS {
                nearest.clear();
            }
            data.push(*nearest.entry(color).or_insert_with(|| palette.nearest(color)));
            match posts.last_mut() {
                Some((top, pixels)) if *top as usize + pixels.len() == y => pixels.end += 1,
                _ => posts.push((y as i32, data.len() - 1..data.len())),
            }
        }
    }
    if let (Some(error), true) = (&failure, data.is_empty()) {
        return Err(damage!("{error}"));
    }
    let offsets = grab_offsets(bytes).unwrap_or_default();
    Ok(Patch { width, height, offsets, data: data.into(), columns, is_incomplete: failure.is_some() })
}

/// The anchor that Doom editors store in a `grAb` chunk.
fn grab_offsets(bytes: &[u8]) -> Option<(i32, i32)> {
    const CHECKSUM: usize = 4;
    let mut reader = Reader::at(bytes, SIGNATURE.len()).ok()?;
    loop {
        let mut header = reader.record(8).ok()?;
        let len = u32::from_be_bytes(header.bytes()) as usize;
        if header.bytes() == *b"grAb" {
            let mut body = reader.record(8).ok()?;
            let mut offset = || i32::from_be_bytes(body.bytes()).clamp(i16::MIN.into(), i16::MAX.into());
            return Some((offset(), offset()));
        }
        reader.take(len.saturating_add(CHECKSUM)).ok()?;
    }
}
