//! The palette as named ramps, and how it fades into the distance.

use glam::Vec3;
use smelt_wad::{Colormap, Palette};

use crate::script::Script;

const SHADES: usize = 16;
/// The darkest shades of a glowing ramp fade like any other, so that stray matches do not sparkle.
const FIRST_GLOWING_SHADE: usize = 4;

pub(crate) struct Ramps {
    pub(crate) palette: Palette,
    /// The name of each ramp, and whether it glows in the dark.
    ramps: Vec<(&'static str, bool)>,
    haze: Vec3,
}

impl Ramps {
    pub(crate) fn read(mut script: Script) -> Self {
        let (mut colors, mut ramps, mut haze) = (Vec::new(), Vec::new(), Vec3::ZERO);
        while let Some(command) = script.command() {
            match command {
                "haze" => haze = hex_color(script.word()).unwrap_or_else(|| script.fail("a colour")),
                "ramp" | "glowing" => {
                    ramps.push((script.word(), command == "glowing"));
                    let stops = script.list(hex_color);
                    colors.extend(
                        (0..SHADES).map(|shade| rgb(along(&stops, shade as f32 / (SHADES - 1) as f32))),
                    );
                }
                _ => script.fail("haze, ramp or glowing"),
            }
        }
        Self { palette: Palette(colors.try_into().unwrap_or_else(|_| script.fail("16 ramps"))), ramps, haze }
    }

    /// The colour that a word such as `brass.12` names.
    pub(crate) fn color(&self, word: &str) -> Option<Vec3> {
        let (name, shade) = word.split_once('.')?;
        let ramp = self.ramps.iter().position(|&(ramp, _)| ramp == name)?;
        Some(self.entry(ramp * SHADES + shade.parse::<usize>().ok().filter(|&shade| shade < SHADES)?))
    }

    /// The COLORMAP lump: colours fade into the haze, but for those that glow.
    pub(crate) fn colormap(&self) -> Vec<u8> {
        let shaded = |row: usize, index: usize| {
            if self.ramps[index / SHADES].1 && index % SHADES >= FIRST_GLOWING_SHADE {
                return index as u8;
            }
            let darkness = (row as f32 / Colormap::LIGHT_LEVELS as f32).min(1.0);
            self.palette.nearest(rgb(self.entry(index).lerp(self.haze, darkness)))
        };
        (0..Colormap::ROWS).flat_map(|row| (0..256).map(move |index| shaded(row, index))).collect()
    }

    fn entry(&self, index: usize) -> Vec3 {
        Vec3::from(self.palette.0[index].map(f32::from))
    }
}

/// The colour at `share` of the way, from 0 to 1, through evenly spaced stops.
pub(crate) fn along(stops: &[Vec3], share: f32) -> Vec3 {
    let position = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let before = position as usize;
    stops[before].lerp(stops[(before + 1).min(stops.len() - 1)], position - before as f32)
}

pub(crate) fn rgb(color: Vec3) -> [u8; 3] {
    color.to_array().map(|channel| (channel + 0.5) as u8)
}

fn hex_color(word: &str) -> Option<Vec3> {
    let [_, channels @ ..] = u32::from_str_radix(word.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    Some(Vec3::from(channels.map(f32::from)))
}
