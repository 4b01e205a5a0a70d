//! The colours that text and lines come in, found in whatever palette the WADs have.

use std::cell::OnceCell;

use smelt_render::Bitmap;
use smelt_wad::{Palette, Rgb};

/// A colour for text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tone {
    /// As the artist drew it. Our own font is red, like Doom's.
    Plain,
    Red,
    Gold,
    Green,
    Blue,
    White,
    Grey,
}

impl Tone {
    const COUNT: usize = Self::Grey as usize + 1;

    fn brightest(self) -> Rgb {
        match self {
            Self::Plain | Self::Red => [255, 0, 0],
            Self::Gold => [255, 219, 87],
            Self::Green => [119, 255, 111],
            Self::Blue => [115, 115, 255],
            Self::White => [255, 255, 255],
            Self::Grey => [175, 175, 175],
        }
    }
}

/// The first palette, with a ramp from black to each tone.
pub(crate) struct Inks {
    palette: Palette,
    ramps: [OnceCell<[u8; 256]>; Tone::COUNT],
}

impl Inks {
    pub(crate) fn new(palette: Palette) -> Self {
        Self { palette, ramps: Default::default() }
    }

    /// The palette index of a tone at some brightness.
    pub(crate) fn shade(&self, tone: Tone, brightness: u8) -> u8 {
        let dimmed =
            |level: usize| tone.brightest().map(|channel| (usize::from(channel) * level / 255) as u8);
        let ramp = self.ramps[tone as usize]
            .get_or_init(|| std::array::from_fn(|level| self.palette.nearest(dimmed(level))));
        ramp[usize::from(brightness)]
    }

    /// The bitmap with its shading kept and its hue replaced.
    pub(crate) fn recolor(&self, bitmap: &Bitmap, tone: Tone) -> Bitmap {
        let brightness = self.palette.0.map(|rgb| u32::from(rgb[0].max(rgb[1]).max(rgb[2])));
        let peak = bitmap.indices().map(|index| brightness[usize::from(index)]).fold(1, u32::max);
        bitmap.translated(&brightness.map(|level| self.shade(tone, (level * 255 / peak).min(255) as u8)))
    }
}
