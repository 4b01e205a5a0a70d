//! The flags that choose wipes, filters and what draws them.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use smelt_app::Shaders;
use smelt_render::AdapterChoice;
use smelt_settings::Preferences;

use super::values::{ShaderName, setting};
use super::{Quality, Size};

/// What draws the picture.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Picture")]
pub(crate) struct PictureArgs {
    /// How one screen gives way to the next: a built-in wipe, one in the wipes folder, or a .wgsl or .glsl file
    #[arg(long, value_name = "WIPE", value_parser = ShaderName::of_wipe())]
    pub(crate) wipe: Option<String>,
    /// How many rows to draw: native, or Doom's 200 times 1x, 2x, 3x or 4x
    #[arg(long, value_name = "SCALE", value_parser = setting("render_scale"))]
    scale: Option<String>,
    /// Split the screen for 2 to 4 players: those of a new game, or of a demo
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=4))]
    pub(crate) split: Option<u8>,
    #[command(flatten)]
    pub(crate) shading: ShadingArgs,
}

impl PictureArgs {
    /// Changes the preferences for this run only. A name that is no wipe's or filter's is refused.
    pub(crate) fn apply(&self, preferences: &mut Preferences, shaders: &Shaders) -> Result<()> {
        set(preferences, "render_scale", self.scale.as_ref())?;
        self.shading.apply(self.wipe.as_ref(), preferences, shaders)
    }
}

/// The flags that play and `smelt wipe` share.
#[derive(Args, Clone, Default)]
pub(crate) struct ShadingArgs {
    /// How fast wipes run, from 25 to 400 percent
    #[arg(long, value_name = "PERCENT", value_parser = setting("wipe_speed"))]
    wipe_speed: Option<String>,
    /// What to show the picture through: a built-in filter, one in the filters folder, or a .wgsl file
    #[arg(long, value_name = "FILTER", value_parser = ShaderName::of_filter())]
    filter: Option<String>,
    /// Draw with the adapter whose line in --gpu-info has these words
    #[arg(long, value_name = "WORDS")]
    gpu: Option<String>,
}

impl ShadingArgs {
    pub(crate) fn adapter(&self, default: AdapterChoice) -> AdapterChoice {
        self.gpu.clone().map_or(default, AdapterChoice::Named)
    }

    pub(crate) fn apply(
        &self,
        wipe: Option<&String>,
        preferences: &mut Preferences,
        shaders: &Shaders,
    ) -> Result<()> {
        wipe.map(|name| shaders.wipe_file(name)).transpose()?;
        self.filter.as_ref().map(|name| shaders.filter_file(name)).transpose()?;
        set(preferences, "wipe", wipe)?;
        set(preferences, "wipe_speed", self.wipe_speed.as_ref())?;
        set(preferences, "filter", self.filter.as_ref())
    }
}

fn set(preferences: &mut Preferences, key: &str, value: Option<&String>) -> Result<()> {
    match (preferences.named(key), value) {
        (Some(setting), Some(value)) => Ok(preferences.set(setting, value)?),
        _ => Ok(()),
    }
}

#[derive(Args)]
pub(crate) struct WipeArgs {
    /// A built-in wipe, one in the wipes folder, or a .wgsl or .glsl file
    #[arg(value_name = "WIPE", value_parser = ShaderName::of_wipe(), required_unless_present = "list")]
    pub(crate) wipe: Option<String>,
    /// List the wipes
    #[arg(long, conflicts_with = "wipe")]
    pub(crate) list: bool,
    /// The PNG picture to start from [default: a view of the showcase]
    #[arg(long, value_name = "FILE")]
    pub(crate) from: Option<PathBuf>,
    /// The PNG picture to end on [default: another view of the showcase]
    #[arg(long, value_name = "FILE")]
    pub(crate) to: Option<PathBuf>,
    /// Write one round to a .gif, .mp4, .mkv or .webm file, with no window
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    /// The picture's size [default: that of --from or --to, else 1280x720, or 640x480 for a GIF]
    #[arg(long, value_name = "WxH")]
    pub(crate) size: Option<Size>,
    /// Frames a second [default: 60, or 25 for a GIF]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000), requires = "out")]
    pub(crate) fps: Option<u32>,
    /// How much detail a video keeps
    #[arg(long, default_value = "high", ignore_case = true)]
    pub(crate) quality: Quality,
    /// The settings file, which has the parameters and the wipes folder beside it
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) shading: ShadingArgs,
}
