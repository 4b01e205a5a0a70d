//! The kinds of video file, and what ffmpeg is told for each.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use smelt_audio::SAMPLE_RATE;
use smelt_render::pixel_aspect;

use crate::cli::Size;

// The files in the work folder.
const PICTURE: &str = "picture.nut";
pub(super) const SOUND: &str = "sound.raw";
pub(super) const RESULT: &str = "result";

/// A GIF's delays are whole hundredths of a second, and browsers slow down those under two.
const MAX_GIF_FPS: u32 = 50;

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
    pub(super) has_sound: bool,
}

impl Spec {
    /// The format follows from the file's name, and gives the size and rate that are not asked for.
    pub(crate) fn new(out: &Path, size: Option<Size>, fps: Option<u32>, wants_sound: bool) -> Result<Self> {
        let format = Format::of(out)?;
        let is_gif = format == Format::Gif;
        let (usual_size, usual_fps) = if is_gif { ([640, 480], 25) } else { ([1280, 720], 60) };
        let fps = fps.unwrap_or(usual_fps);
        ensure!(!is_gif || fps <= MAX_GIF_FPS, "--fps: a GIF plays at most {MAX_GIF_FPS} frames a second");
        let size = size.map_or(usual_size, |size| [size.width, size.height]);
        Ok(Self { format, size, fps, has_sound: wants_sound && !is_gif })
    }

    /// The arguments that encode the frames on standard input. Nothing that a user typed is among them.
    pub(super) fn first_pass(self) -> String {
        let Self { size: [width, height], fps, .. } = self;
        // Half-resolution colour, which every player takes, needs even sides.
        let chroma = if (width | height) % 2 == 0 { 420 } else { 444 };
        let yuv = format!(
            "-vf scale=out_color_matrix=bt709,format=yuv{chroma}p \
             -colorspace bt709 -color_primaries bt709 -color_trc bt709"
        );
        let codec = match self.format {
            Format::Mp4 | Format::Mkv => format!("{yuv} -c:v libx264 -preset faster -crf 18"),
            Format::Webm => format!("{yuv} -c:v libvpx-vp9 -crf 28 -b:v 0 -cpu-used 5 -row-mt 1"),
            // Lossless, since the colours are chosen once all the frames are known.
            Format::Gif => "-c:v ffv1 -pix_fmt bgr0".to_owned(),
        };
        let shape = width as f32 / (height as f32 * pixel_aspect(height));
        format!(
            "-f rawvideo -pix_fmt rgba -s {width}x{height} -r {fps} -i - {codec} -aspect {shape} {PICTURE}"
        )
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
