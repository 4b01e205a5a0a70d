//! The pixels of floors and ceilings.

use smelt_units::FlatId;

use super::Picture;
use crate::{Flats, Palette, Resources};

const SIDE: usize = Flats::SIDE;
/// The stand-in for a missing flat is a chequerboard of these greys, in squares of this size.
const CHEQUER_COLORS: [u8; 2] = [64, 128];
const CHEQUER_SIZE: usize = 8;

impl Flats {
    /// A flat's 64 rows of 64 palette indices.
    ///
    /// A longer lump is cut and a shorter one repeats. A PNG of another size is scaled.
    pub fn pixels(&self, resources: &Resources, palette: &Palette, id: FlatId) -> Vec<u8> {
        let Some(lump) = self.source(id).map(|id| resources.get(id)) else { return chequerboard(palette) };
        let mut bytes = lump.start(SIDE * SIDE);
        if bytes.starts_with(super::png::SIGNATURE) {
            let picture = Picture::decode(lump, palette).inspect_err(|error| log::warn!("{error}"));
            picture.map_or_else(|_| chequerboard(palette), |picture| scaled(&picture))
        } else if bytes.is_empty() {
            chequerboard(palette)
        } else {
            lump.archive().translate(&mut bytes);
            bytes.iter().copied().cycle().take(SIDE * SIDE).collect()
        }
    }
}

fn scaled(picture: &Picture) -> Vec<u8> {
    rows(|x, y| picture.pixels[x * picture.width / SIDE * picture.height + y * picture.height / SIDE])
}

fn chequerboard(palette: &Palette) -> Vec<u8> {
    let colors = CHEQUER_COLORS.map(|grey| palette.nearest([grey; 3]));
    rows(|x, y| colors[(x / CHEQUER_SIZE + y / CHEQUER_SIZE) % 2])
}

fn rows(color_at: impl Fn(usize, usize) -> u8) -> Vec<u8> {
    (0..SIDE * SIDE).map(|index| color_at(index % SIDE, index / SIDE)).collect()
}
