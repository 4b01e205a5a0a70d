//! Compares what a test drew with the picture it should have drawn, with no tolerance.
//!
//! Expected pictures are PNG files under `tests/pictures`. With `SMELT_RENEW_PICTURES` set, a comparison
//! writes the picture instead. A failed one leaves the expected picture, the actual one and their
//! difference side by side under `target/picture-failures`.

use std::fs::{self, File};
use std::io::{BufReader, BufWriter};
use std::path::{Path, PathBuf};

/// Set this environment variable to write the expected pictures afresh.
const RENEW: &str = "SMELT_RENEW_PICTURES";

const DIFFERENT: [u8; 3] = [255, 0, 255];

/// An opaque picture. Its methods panic where a test should fail.
#[derive(Clone, PartialEq, Eq)]
pub struct Screenshot {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 3]>,
}

impl Screenshot {
    /// Takes rows of four-byte pixels, from the top down. Alpha is dropped.
    #[track_caller]
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Self {
        Self::from_samples(width, height, rgba, 4)
    }

    /// Reads a colour PNG file.
    #[track_caller]
    pub fn open(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        Self::decode(path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()))
    }

    /// Width and height, in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Red, green and blue of every pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// Red, green and blue of one pixel.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        assert!(x < self.width && y < self.height, "({x}, {y}) is outside {self:?}");
        self.pixels[(y * self.width + x) as usize]
    }

    /// Writes a PNG file, and the folders above it.
    #[track_caller]
    pub fn save(&self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        self.encode(path).unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
    }

    /// Fails the test unless this equals `tests/pictures/NAME.png`. The name may hold folders.
    #[track_caller]
    pub fn assert_matches(&self, name: &str) {
        let file = format!("{name}.png");
        let expected = workspace().join("tests/pictures").join(&file);
        let report = workspace().join("target/picture-failures").join(&file);
        match self.compare(&expected, &report) {
            Ok(()) => {}
            Err(_) if std::env::var_os(RENEW).is_some() => self.save(expected),
            Err(fault) => panic!(
                "{name}: {fault}; see {}, and run `cargo xtask pictures` if the new picture is right",
                report.display()
            ),
        }
    }

    fn compare(&self, expected: &Path, report: &Path) -> Result<(), String> {
        let Ok(expected) = Self::decode(expected) else {
            self.save(report);
            return Err("there is no expected picture".into());
        };
        if expected.size() != self.size() {
            self.save(report);
            return Err(format!("expected {expected:?}, drew {self:?}"));
        }
        let wrong = self.pixels.iter().zip(&expected.pixels).filter(|(got, want)| got != want).count();
        if wrong == 0 {
            return Ok(());
        }
        self.beside(&expected).save(report);
        Err(format!("{wrong} of {} pixels differ", self.pixels.len()))
    }

    /// The expected picture, this one, and a darkened copy with the differences marked.
    fn beside(&self, expected: &Self) -> Self {
        let width = self.width as usize;
        let mark =
            |(want, got): (&[u8; 3], &[u8; 3])| if want == got { got.map(|c| c / 4) } else { DIFFERENT };
        let mut pixels = Vec::new();
        for (want, got) in expected.pixels.chunks(width).zip(self.pixels.chunks(width)) {
            pixels.extend(want.iter().chain(got));
            pixels.extend(want.iter().zip(got).map(mark));
        }
        Self { width: 3 * self.width, height: self.height, pixels }
    }

    #[track_caller]
    fn from_samples(width: u32, height: u32, bytes: &[u8], samples: usize) -> Self {
        assert_eq!(bytes.len(), width as usize * height as usize * samples, "bytes in {width}x{height}");
        Self { width, height, pixels: bytes.chunks(samples).map(|p| [p[0], p[1], p[2]]).collect() }
    }

    fn decode(path: &Path) -> Result<Self, png::DecodingError> {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes)?;
        Ok(Self::from_samples(frame.width, frame.height, &bytes, frame.color_type.samples()))
    }

    fn encode(&self, path: &Path) -> Result<(), png::EncodingError> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()
    }
}

impl std::fmt::Debug for Screenshot {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "a picture of {}x{}", self.width, self.height)
    }
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_pixel_fails_and_is_marked_in_the_report() {
        let folder = tempfile::tempdir().unwrap();
        let (expected, report) = (folder.path().join("want.png"), folder.path().join("report.png"));
        let want = Screenshot::from_rgba(2, 1, &[40, 40, 40, 255, 9, 9, 9, 255]);
        let got = Screenshot::from_rgba(2, 1, &[40, 40, 40, 255, 9, 9, 8, 255]);
        assert_eq!(want.compare(&expected, &report), Err("there is no expected picture".into()));

        want.save(&expected);
        assert_eq!(want.compare(&expected, &report), Ok(()));
        assert_eq!(got.compare(&expected, &report), Err("1 of 2 pixels differ".into()));
        assert_eq!(Screenshot::open(&report).pixels()[4..], [[10; 3], DIFFERENT]);
    }
}
