//! PLAYPAL, and the tables that darken and blend its colours.

use crate::{Lump, LumpName, Namespace, Resources, WadError};

/// Red, green and blue.
pub type Rgb = [u8; 3];

const COLORS: usize = 256;

/// The 256 colours that pictures are made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(pub [Rgb; COLORS]);

impl Palette {
    /// The first palette of PLAYPAL.
    pub fn load(resources: &Resources) -> Result<Self, WadError> {
        Ok(Palettes::load(resources)?.base().clone())
    }

    /// The index of the closest colour; of several equal ones, the first.
    pub fn nearest(&self, color: Rgb) -> u8 {
        let distance =
            |entry: &Rgb| (0..3).map(|i| u32::from(entry[i].abs_diff(color[i])).pow(2)).sum::<u32>();
        let ranked = self.0.iter().zip(0..).map(|(entry, index)| distance(entry) << 8 | index);
        ranked.min().unwrap_or(0) as u8
    }
}

/// The palettes of PLAYPAL: the plain one, then those tinted for damage, pickups and the radiation suit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palettes(Vec<Palette>);

impl Palettes {
    /// Reads the last PLAYPAL that holds a whole palette.
    pub fn load(resources: &Resources) -> Result<Self, WadError> {
        let last = resources.require("PLAYPAL")?;
        let lump = last_of_size(resources, last.name(), size_of::<Palette>());
        let bytes = lump.map(|lump| lump.start(COLORS * size_of::<Palette>())).unwrap_or_default();
        let palettes: Vec<_> = bytes.as_chunks().0.as_chunks().0.iter().copied().map(Palette).collect();
        if palettes.is_empty() {
            Err(last.error("it is shorter than one palette"))
        } else {
            Ok(Self(palettes))
        }
    }

    /// The plain palette.
    pub fn base(&self) -> &Palette {
        &self.0[0]
    }

    /// The palette with this number, or the plain one if the lump is too short.
    pub fn get(&self, number: usize) -> &Palette {
        self.0.get(number).unwrap_or(self.base())
    }
}

/// What each colour becomes at each light level, brightest first, and then under invulnerability.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colormap(Vec<u8>);

impl Colormap {
    /// How many rows of 256 entries there are.
    pub const ROWS: usize = 34;
    /// How many of them are light levels. The next is invulnerability's.
    pub const LIGHT_LEVELS: usize = 32;

    /// Reads COLORMAP. If it is absent, one is made from the palette.
    pub fn load(resources: &Resources, palette: &Palette) -> Self {
        let lump = last_of_size(resources, LumpName::new("COLORMAP"), COLORS);
        lump.map_or_else(|| Self::fading(palette, |color| color), |lump| Self::read(lump, palette))
    }

    /// One of Boom's extra colormaps, from between `C_START` and `C_END`. An empty one does not count.
    pub fn named(resources: &Resources, name: LumpName, palette: &Palette) -> Option<Self> {
        let lump = resources.lump_in(Namespace::Colormaps, name).filter(|lump| !lump.is_empty())?;
        Some(Self::read(lump, palette))
    }

    /// A colormap that passes each colour through `tint` and fades it evenly to black.
    pub fn fading(palette: &Palette, tint: impl Fn(Rgb) -> Rgb) -> Self {
        Self(Self::fading_entries(palette, tint, 0).collect())
    }

    /// The rows, one after another.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    fn read(lump: Lump, palette: &Palette) -> Self {
        let mut entries = lump.start(Self::ROWS * COLORS).into_owned();
        entries.extend(Self::fading_entries(palette, |color| color, entries.len()));
        Self(entries)
    }

    fn fading_entries(palette: &Palette, tint: impl Fn(Rgb) -> Rgb, from: usize) -> impl Iterator<Item = u8> {
        (from..Self::ROWS * COLORS).map(move |entry| {
            let (row, color) = (entry / COLORS, tint(palette.0[entry % COLORS]));
            let [r, g, b] = color.map(usize::from);
            let shade = match row {
                ..Self::LIGHT_LEVELS => {
                    [r, g, b].map(|c| c * (Self::LIGHT_LEVELS - row) / Self::LIGHT_LEVELS)
                }
                Self::LIGHT_LEVELS => [255 - (r * 77 + g * 150 + b * 29) / 256; 3],
                _ => [0; 3],
            };
            palette.nearest(shade.map(|c| c as u8))
        })
    }
}

/// The colour seen through a translucent one, at index `behind * 256 + in_front`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tranmap(Vec<u8>);

impl Tranmap {
    /// The size of the table, and of any lump that is one.
    pub const SIZE: usize = COLORS * COLORS;
    /// Weights are in 4,096ths.
    const WEIGHT_BITS: u32 = 12;
    /// Boom shows 66% of the colour in front.
    const FRONT_WEIGHT: i32 = (66 << Self::WEIGHT_BITS) / 100;

    /// Reads TRANMAP, or else works the table out, which takes some milliseconds.
    pub fn load(resources: &Resources, palette: &Palette) -> Self {
        Self::named(resources, LumpName::new("TRANMAP")).unwrap_or_else(|| Self::blending(palette))
    }

    /// The lump of this name, if it has the size of a table.
    pub fn named(resources: &Resources, name: LumpName) -> Option<Self> {
        let bytes = resources.lump(name).filter(|lump| lump.len() == Self::SIZE)?.bytes();
        (!bytes.is_empty()).then(|| Self(bytes.into_owned()))
    }

    /// The table.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Picks the same entries as Boom, down to the last of several equally close colours.
    fn blending(palette: &Palette) -> Self {
        let colors = palette.0.map(|color| color.map(i32::from));
        let dot = |a: &[i32; 3], b: &[i32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        // The distance from a blend to a candidate is a term for each of the two colours blended, and one
        // that is the same for all candidates.
        let back_weight = (1 << Self::WEIGHT_BITS) - Self::FRONT_WEIGHT;
        let front_terms: Vec<_> =
            colors.iter().map(|front| colors.map(|c| -Self::FRONT_WEIGHT * dot(&c, front))).collect();
        let mut table = Vec::with_capacity(Self::SIZE);
        for behind in &colors {
            let back_term =
                colors.map(|c| (dot(&c, &c) << (Self::WEIGHT_BITS - 1)) - back_weight * dot(&c, behind));
            table.extend(front_terms.iter().map(|front_term| {
                let distances = || back_term.iter().zip(front_term).map(|(back, front)| back + front);
                let least = distances().min();
                distances().rposition(|distance| Some(distance) == least).unwrap_or(0) as u8
            }));
        }
        Self(table)
    }
}

/// Passes over lumps that are too short to use, so that the IWAD's shows through.
fn last_of_size(resources: &Resources, name: LumpName, least: usize) -> Option<Lump<'_>> {
    resources.lumps_named(name).rev().find(|lump| {
        if lump.len() < least {
            log::warn!("{}", lump.error("it is too short, and is ignored"));
        }
        lump.len() >= least
    })
}
