//! The least that an IWAD needs, in patterns that make a misplaced texel easy to see.

use std::sync::LazyLock;

use smelt_wad::{Palette, Rgb};

use crate::{Image, Wad};

/// Each hue has this many shades.
const SHADES: usize = 32;
/// The brightest shade of each [`Hue`].
const BRIGHTEST: [Rgb; 8] = [
    [255, 255, 255],
    [255, 48, 32],
    [208, 144, 88],
    [64, 255, 64],
    [255, 224, 64],
    [64, 96, 255],
    [64, 224, 224],
    [224, 64, 224],
];

/// One of the ramps of [`minimal_palette`]. Green holds the indices that players' colours replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Hue {
    Grey,
    Red,
    Brown,
    Green,
    Yellow,
    Blue,
    Cyan,
    Magenta,
}

impl Hue {
    /// The palette index of a shade from 0, which is black, to 31. Higher ones wrap round.
    pub const fn shade(self, brightness: usize) -> u8 {
        (self as usize * SHADES + brightness % SHADES) as u8
    }

    /// The palette index of the brightest shade.
    pub const fn bright(self) -> u8 {
        self.shade(SHADES - 1)
    }

    /// Squares of 8 pixels that grow brighter to the right and downward.
    fn chequer(self, width: usize, height: usize) -> Image {
        Image::from_fn(width, height, |x, y| {
            self.shade(12 + (x / 8 + y / 8) % 2 * 8 + x * 6 / width + y * 6 / height)
        })
    }
}

/// The palette of [`Wad::minimal`]: 32 shades of each [`Hue`].
pub fn minimal_palette() -> Palette {
    Palette(std::array::from_fn(|index| {
        BRIGHTEST[index / SHADES].map(|full| (usize::from(full) * (index % SHADES) / (SHADES - 1)) as u8)
    }))
}

static MINIMAL: LazyLock<Wad> = LazyLock::new(|| {
    let grate = Image::from_fn(64, 64, |x, y| (x % 16 < 4 || y % 16 < 4).then_some(Hue::Yellow.shade(24)));
    let mut wad = Wad::iwad()
        .palette(&minimal_palette())
        .texture("UNUSED", &Hue::Magenta.chequer(64, 64))
        .texture("WALL", &Hue::Brown.chequer(64, 128))
        .texture("DOOR", &Hue::Cyan.chequer(64, 72))
        .texture("GRATE", &grate)
        .texture("SW1COMP", &Hue::Red.chequer(64, 128))
        .texture("SW2COMP", &Hue::Green.chequer(64, 128))
        .picture("SKY", &Hue::Blue.chequer(256, 128))
        .flat("F_SKY1", &Hue::Blue.chequer(64, 64))
        .flat("FLOOR", &Hue::Grey.chequer(64, 64))
        .flat("CEILING", &Hue::Yellow.chequer(64, 64));
    for number in 1..=4 {
        wad = wad.composite(format!("SKY{number}"), (256, 128), &[("SKY", 0, 0)]);
    }
    for (number, hue) in (1..).zip([Hue::Green, Hue::Cyan, Hue::Magenta]) {
        wad = wad.flat(format!("NUKAGE{number}"), &hue.chequer(64, 64));
    }
    wad
});

impl Wad {
    /// An IWAD that lacks only maps and sprites.
    ///
    /// Its textures are `WALL` (128 high), `DOOR` (72), the masked `GRATE`, the switch `SW1COMP` and
    /// `SW2COMP`, and `SKY1` to `SKY4`. Its flats are `FLOOR`, `CEILING`, `F_SKY1` and `NUKAGE1` to `NUKAGE3`.
    pub fn minimal() -> Self {
        MINIMAL.clone()
    }
}
