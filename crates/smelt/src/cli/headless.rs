//! The flags of the commands that need no display.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

use super::{GameArgs, Moment, PictureArgs, Size, SoundArgs};

#[derive(Args)]
pub(crate) struct TraceArgs {
    /// Print only this tic, with a row for each player, thing and sector
    #[arg(long, value_name = "TIC")]
    pub(crate) dump: Option<u32>,
    #[command(flatten)]
    pub(crate) game: GameArgs,
}

#[derive(Args)]
#[command(mut_arg("bare", |demos| demos.value_name("DEMOS").required(true).help("Demos, zips of demos, and folders of them")))]
pub(crate) struct VerifyArgs {
    /// Print JSON in place of the table
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) game: GameArgs,
}

/// What covers the view in a picture.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Hud {
    /// Only the view and the weapon
    None,
    /// The status bar and messages
    Classic,
    /// A few figures over the full view
    Compact,
}

#[derive(Args)]
pub(crate) struct FramesArgs {
    /// The tics to draw, counted from 1
    #[arg(long, required = true, value_delimiter = ',', value_name = "TIC,...")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub(crate) tics: Vec<u32>,
    /// The folder to write them to
    #[arg(long, value_name = "FOLDER")]
    pub(crate) out: PathBuf,
    /// The pictures' size
    #[arg(long, value_name = "WxH", default_value = "320x200")]
    pub(crate) size: Size,
    /// What to draw over the view
    #[arg(long, default_value = "none", ignore_case = true)]
    pub(crate) hud: Hud,
    /// Also write each step of each wipe
    #[arg(long)]
    pub(crate) wipes: bool,
    /// The settings file, for shaders' parameters and the folders beside it
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) game: GameArgs,
    #[command(flatten)]
    pub(crate) picture: PictureArgs,
}

/// How hard a video is compressed.
#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum Quality {
    /// A small file, for a chat
    Low,
    /// Between the two
    Medium,
    /// Little visible loss
    #[default]
    High,
    /// For editing, or a site that will compress it again
    Best,
}

#[derive(Args)]
pub(crate) struct DoctorArgs {
    /// Check the adapter whose line in the report has these words [default: the one that play would use]
    #[arg(long, value_name = "WORDS")]
    pub(crate) gpu: Option<String>,
    /// Also write each picture, as this machine drew it, to this folder
    #[arg(long, value_name = "FOLDER")]
    pub(crate) out: Option<PathBuf>,
    /// The settings file, for its sound device
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct VideoArgs {
    /// The file to write; .mp4, .mkv, .webm and .gif choose the format
    #[arg(long, value_name = "FILE")]
    pub(crate) out: PathBuf,
    /// The picture's size [default: 1280x720, or 640x480 for a GIF]
    #[arg(long, value_name = "WxH")]
    pub(crate) size: Option<Size>,
    /// Frames a second [default: 60, or 25 for a GIF]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    pub(crate) fps: Option<u32>,
    /// How much detail to keep, at the cost of the file's size; a GIF has no such choice
    #[arg(long, default_value = "high", ignore_case = true)]
    pub(crate) quality: Quality,
    /// What to draw over the view
    #[arg(long, default_value = "classic", ignore_case = true)]
    pub(crate) hud: Hud,
    /// Start this far into the demo, as seconds or M:SS; if negative, this far from its end
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub(crate) skipsec: Option<Moment>,
    /// Stop after this many tics of the demo
    #[arg(long, value_name = "TICS")]
    pub(crate) stop_after: Option<u32>,
    /// The settings file, for its synthesizer, shaders' parameters and the folders beside it
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) game: GameArgs,
    #[command(flatten)]
    pub(crate) picture: PictureArgs,
    #[command(flatten)]
    pub(crate) sound: SoundArgs,
}
