//! COLORMAP and PLAYPAL joined into one table, which saves a texture read for every pixel.

use std::sync::Arc;

use smelt_sim::{Assets, specials::MapSpecials};
use smelt_wad::{Colormap, LumpName, Palette, Rgb};

use super::textures::{SHADES_FORMAT, Texture};
use crate::{Colors, Gpu};

/// Fuzz darkens through this row of the colormap, up to this many times over.
const FUZZ_ROW: usize = 6;
const FUZZ_DEPTH: usize = 5;
/// For each colormap, the table has its rows, then the unlit palette, then a row for each time that fuzz darkens.
const ROWS: usize = Colormap::ROWS + 1 + FUZZ_DEPTH;

pub(super) struct Shades {
    pub(super) storage: Texture,
    assets: Arc<Assets>,
    palette: Palette,
    /// COLORMAP, and then each of Boom's extra colormaps that has been needed.
    colormaps: Vec<(Option<LumpName>, Colormap)>,
    /// The places in that list of the view's colormap, and then of the sectors' own.
    chosen: Vec<usize>,
    /// What the texture was made from.
    shown: Option<(Vec<usize>, Colors)>,
    table: Vec<[u8; 4]>,
}

impl Shades {
    pub(super) fn new(gpu: &Gpu, assets: Arc<Assets>, palette: Palette, colormap: Colormap) -> Self {
        let storage =
            Texture::new(gpu, "shades", SHADES_FORMAT, [256, (ROWS * (1 + MapSpecials::MOST_TINTS)) as u32]);
        Self {
            storage,
            assets,
            palette,
            colormaps: vec![(None, colormap)],
            chosen: vec![0],
            shown: None,
            table: Vec::new(),
        }
    }

    pub(super) fn choose_colormaps(&mut self, of_view: Option<LumpName>, of_sectors: &[LumpName]) {
        self.chosen.clear();
        for name in [of_view].into_iter().chain(of_sectors.iter().copied().map(Some)) {
            let place = self.place_of(name);
            self.chosen.push(place);
        }
    }

    fn place_of(&mut self, name: Option<LumpName>) -> usize {
        self.colormaps.iter().position(|(loaded, _)| *loaded == name).unwrap_or_else(|| {
            let colormap =
                name.and_then(|name| self.load(name)).unwrap_or_else(|| self.colormaps[0].1.clone());
            self.colormaps.push((name, colormap));
            self.colormaps.len() - 1
        })
    }

    fn load(&self, name: LumpName) -> Option<Colormap> {
        Colormap::named(&self.assets.resources, name, &self.palette)
            .or_else(|| (name == "WATERMAP").then(|| Colormap::fading(&self.palette, under_water)))
    }

    /// Rewrites the table if the colormap or the colours have changed.
    pub(super) fn update(&mut self, gpu: &Gpu, colors: &Colors) {
        if self.shown.as_ref().is_some_and(|(chosen, shown)| (chosen, shown) == (&self.chosen, colors)) {
            return;
        }
        let shade = |index: u8| {
            let [red, green, blue, _] = colors.rgba()[usize::from(index)];
            [red, green, blue, index]
        };
        self.table.clear();
        for colormap in self.chosen.iter().map(|&place| self.colormaps[place].1.as_bytes()) {
            self.table.extend(colormap.iter().copied().map(shade));
            let mut row: [u8; 256] = std::array::from_fn(|index| index as u8);
            for _ in 0..=FUZZ_DEPTH {
                self.table.extend(row.map(shade));
                row = row.map(|index| colormap[FUZZ_ROW * 256 + usize::from(index)]);
            }
        }
        self.storage.write(gpu, [0, 0], [256, (ROWS * self.chosen.len()) as u32], &self.table);
        self.shown = Some((self.chosen.clone(), colors.clone()));
    }
}

/// Boom's maps count on a colormap named WATERMAP. This one keeps a colour's brightness and makes it blue.
fn under_water([red, green, blue]: Rgb) -> Rgb {
    let brightness = (u32::from(red) * 77 + u32::from(green) * 150 + u32::from(blue) * 29) / 256;
    let pale = brightness.saturating_sub(128) as u8;
    [pale, pale, (24 + brightness * 3 / 2).min(255) as u8]
}
