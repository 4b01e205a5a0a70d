//! The kinds of video file, and what ffmpeg is told for each.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use smelt_audio::SAMPLE_RATE;
use smelt_render::pixel_aspect;

use super::pixels::PixelFormat;
use crate::cli::{Quality, Size};

// The files in the work folder.
const PICTURE: &str = "picture.nut";
pub(super) const SOUND: &str = "sound.raw";
pub(super) const RESULT: &str = "result";

/// A GIF's delays are whole hundredths of a second, and browsers slow down those under two.
const MAX_GIF_FPS: u32 = 50;
/// For each quality, with an encoder that is given a bit rate.
const BITS_PER_PIXEL: [f64; 4] = [0.05, 0.1, 0.2, 0.4];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Mp4,
    Mkv,
    Webm,
    Gif,
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        let formats = [("mp4", Self::Mp4), ("mkv", Self::Mkv), ("webm", Self::Webm), ("gif", Self::Gif)];
        let extension = path.extension().unwrap_or_default();
        let found = formats.into_iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
        found.map(|(_, format)| format).with_context(|| {
            format!("{}: a video's name must end in .mp4, .mkv, .webm or .gif", path.display())
        })
    }
}

/// What a video is to be like.
#[derive(Clone, Copy)]
pub(crate) struct Spec {
    format: Format,
    pub(crate) size: [u32; 2],
    pub(crate) fps: u32,
    quality: Quality,
    pub(super) has_sound: bool,
}

impl Spec {
    /// The format follows from the file's name, and gives the size and rate that are not asked for.
    pub(crate) fn new(
        out: &Path,
        size: Option<Size>,
        fps: Option<u32>,
        quality: Quality,
        wants_sound: bool,
    ) -> Result<Self> {
        let format = Format::of(out)?;
        let is_gif = format == Format::Gif;
        let (usual_size, usual_fps) = if is_gif { ([640, 480], 25) } else { ([1280, 720], 60) };
        let fps = fps.unwrap_or(usual_fps);
        ensure!(!is_gif || fps <= MAX_GIF_FPS, "--fps: a GIF plays at most {MAX_GIF_FPS} frames a second");
        let size = size.map_or(usual_size, |size| [size.width, size.height]);
        Ok(Self { format, size, fps, quality, has_sound: wants_sound && !is_gif })
    }

    pub(super) fn pixel_format(self) -> PixelFormat {
        match self.format {
            Format::Gif => PixelFormat::Bgr,
            // Half-resolution colour, which every player takes, needs even sides.
            _ if self.size.iter().all(|side| side % 2 == 0) => PixelFormat::Yuv420,
            _ => PixelFormat::Yuv444,
        }
    }

    /// The arguments of the best picture encoder for the format that is in ffmpeg's list. Some builds of ffmpeg leave
    /// out x264, which is under patents.
    fn codec(self, encoders: &str) -> Result<String> {
        let level = self.quality as usize;
        let bit_rate =
            (f64::from(self.size[0]) * f64::from(self.size[1]) * f64::from(self.fps) * BITS_PER_PIXEL[level])
                as u64;
        let choices = match self.format {
            Format::Mp4 | Format::Mkv => vec![
                format!("libx264 -preset veryfast -crf {}", [29, 23, 17, 11][level]),
                format!("libopenh264 -b:v {bit_rate}"),
                format!("mpeg4 -q:v {}", [12, 6, 3, 1][level]),
            ],
            Format::Webm => vec![
                format!("libvpx-vp9 -crf {} -b:v 0 -cpu-used 5 -row-mt 1", [44, 36, 28, 18][level]),
                format!("libvpx -b:v {bit_rate}"),
            ],
            // Lossless, since the colours are chosen once all the frames are known.
            Format::Gif => vec!["ffv1".to_owned()],
        };
        let names: Vec<_> = choices.iter().filter_map(|choice| choice.split(' ').next()).collect();
        let is_listed =
            |name: &&str| encoders.lines().any(|line| line.split_whitespace().nth(1) == Some(name));
        let found = names.iter().position(is_listed);
        let found =
            found.with_context(|| format!("this ffmpeg has none of these encoders: {}", names.join(", ")))?;
        if found > 0 {
            log::warn!("this ffmpeg lacks {}, so encoding with {}", names[0], names[found]);
        }
        Ok(choices[found].clone())
    }

    /// The arguments that encode the frames on standard input, given what `ffmpeg -encoders` prints. Nothing that a
    /// user typed is among them.
    pub(super) fn first_pass(self, encoders: &str) -> Result<String> {
        let Self { size: [width, height], fps, .. } = self;
        let codec = self.codec(encoders)?;
        let shape = width as f32 / (height as f32 * pixel_aspect(height));
        let input =
            format!("-f rawvideo {} -s {width}x{height} -r {fps} -i -", self.pixel_format().arguments());
        Ok(format!("{input} -c:v {codec} -aspect {shape} {PICTURE}"))
    }

    /// The arguments of each run that makes the result from the picture and the sound.
    pub(super) fn last_passes(self) -> Vec<String> {
        let (sound_codec, container) = match self.format {
            Format::Mp4 => ("aac -b:a 192k", "mp4 -movflags +faststart"),
            Format::Mkv => ("flac -sample_fmt s16", "matroska"),
            Format::Webm => ("libopus -b:a 128k", "webm"),
            Format::Gif => {
                return vec![
                    format!("-i {PICTURE} -vf palettegen colors.png"),
                    format!("-i {PICTURE} -i colors.png -lavfi paletteuse=dither=none -f gif {RESULT}"),
                ];
            }
        };
        let sound = format!("-f f32le -ar {SAMPLE_RATE} -ac 2 -i {SOUND} -c:a {sound_codec}");
        let sound = if self.has_sound { &sound } else { "" };
        vec![format!("-i {PICTURE} {sound} -c:v copy -f {container} {RESULT}")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ffmpeg_without_x264_gets_the_next_best_encoder() {
        let spec = Spec::new("a.mp4".as_ref(), None, None, Quality::Low, true).unwrap();
        let codec = |names: &[&str]| {
            spec.codec(
                &names.iter().map(|name| format!(" V....D {name}  like libx264\n")).collect::<String>(),
            )
        };
        assert_eq!(codec(&["mpeg4", "libx264"]).unwrap(), "libx264 -preset veryfast -crf 29");
        assert_eq!(codec(&["mpeg4", "libopenh264", "libx264rgb"]).unwrap(), "libopenh264 -b:v 2764800");
        assert_eq!(codec(&["mpeg4"]).unwrap(), "mpeg4 -q:v 12");
        assert!(codec(&["gif"]).unwrap_err().to_string().ends_with("libx264, libopenh264, mpeg4"));
    }
}
