//! Pictures to and from PNG files.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use png::{ColorType, Transformations};
use smelt_render::Image;

use crate::Storage;

const MAX_PNG_BYTES: u64 = 256 << 20;
/// What every GPU can hold in a texture.
const LONGEST_SIDE: u32 = 8192;

/// The bytes of a PNG file of the picture.
pub fn encode_png(image: &Image) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width, image.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&image.rgba)?;
    writer.finish()?;
    Ok(bytes)
}

/// The picture in a PNG file of any kind, with the file's own alpha.
pub fn read_png(storage: &dyn Storage, path: &Path) -> Result<Image> {
    let read = || decode_png(&storage.read(path, MAX_PNG_BYTES)?);
    read().with_context(|| path.display().to_string())
}

/// The same, from the bytes of the file.
pub fn decode_png(bytes: &[u8]) -> Result<Image> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().context("it is not a PNG picture")?;
    let (width, height) = reader.info().size();
    ensure!(width.max(height) <= LONGEST_SIDE, "a picture may have {LONGEST_SIDE} pixels a side at most");
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let rgba = match reader.next_frame(&mut samples).context("the picture is damaged")?.color_type {
        ColorType::GrayscaleAlpha => {
            samples.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
        }
        _ => samples,
    };
    Ok(Image { width, height, rgba })
}

#[cfg(test)]
mod tests {
    use png::BitDepth;

    use super::*;

    #[test]
    fn every_kind_of_png_gives_the_same_pixel() {
        let kinds: [(_, _, &[u8]); 5] = [
            (ColorType::Grayscale, BitDepth::Two, &[0b0100_0000]),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, &[85, 255]),
            (ColorType::Indexed, BitDepth::One, &[0]),
            (ColorType::Rgb, BitDepth::Sixteen, &[85; 6]),
            (ColorType::Rgba, BitDepth::Eight, &[85, 85, 85, 255]),
        ];
        for (color, depth, samples) in kinds {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
            encoder.set_color(color);
            encoder.set_depth(depth);
            if color == ColorType::Indexed {
                encoder.set_palette(&[85; 3][..]);
            }
            encoder.write_header().unwrap().write_image_data(samples).unwrap();
            assert_eq!(decode_png(&bytes).unwrap().rgba, [85, 85, 85, 255], "{color:?}");
        }
    }
}
