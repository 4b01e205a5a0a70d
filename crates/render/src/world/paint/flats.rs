//! The flats in the layers of a texture array, and the small table that animates them.
//!
//! Every flat has its place from the start, and is decoded into it when it first comes into view.

use smelt_sim::Assets;
use smelt_sim::specials::Frames;
use smelt_units::{FlatId, IdVec};
use smelt_wad::{Flats, Palette};

use super::textures::{Table, Texture, WORDS_FORMAT};
use crate::Gpu;

const SIDE: u32 = Flats::SIDE as u32;

/// Flat `n` is in layer `n % layers`. With more flats than the device allows layers, each layer stacks several, and
/// flat `n` is number `n / layers` from the top.
pub(super) struct FlatArray {
    pub(super) pictures: Texture,
    pub(super) table: Table<u32>,
    palette: Palette,
    /// The flats that have been in view. Their animations' frames are in the array too.
    seen: IdVec<FlatId, bool>,
    stored: IdVec<FlatId, bool>,
    /// For each flat, the frame that its animation shows.
    #[doc(alias = "flattranslation")]
    shown: Vec<u32>,
    /// The level time that `shown` is for.
    time: Option<u32>,
}

impl FlatArray {
    pub(super) fn new(gpu: &Gpu, assets: &Assets, palette: &Palette) -> Self {
        let count = assets.flats.count() as u32;
        let layers = count.min(gpu.device.limits().max_texture_array_layers);
        let per_layer = count.div_ceil(layers).min(gpu.max_frame_size() / SIDE);
        let room = (layers * per_layer) as usize;
        if room < count as usize {
            log::warn!(
                "the graphics adapter has room for {room} of the {count} flats; the rest will look wrong"
            );
        }
        Self {
            pictures: Texture::array(gpu, "flats", WORDS_FORMAT, [SIDE / 4, SIDE * per_layer, layers]),
            table: Table::new(gpu, "shown flats", WORDS_FORMAT, count as usize),
            palette: palette.clone(),
            seen: IdVec::filled(count as usize, false),
            stored: IdVec::filled(count as usize, false),
            shown: vec![u32::MAX; count as usize],
            time: None,
        }
    }

    /// Makes sure that the array holds a flat and every frame of its animation. Returns how many bytes were uploaded.
    pub(super) fn load(&mut self, gpu: &Gpu, assets: &Assets, flat: FlatId) -> usize {
        if self.seen.get_mut(flat).is_none_or(|seen| std::mem::replace(seen, true)) {
            return 0;
        }
        let cycles =
            assets.specials.animations.list().iter().filter_map(|animation| match &animation.frames {
                Ok(Frames::Flats(cycle)) if cycle.frames.contains(&flat) => Some(&cycle.frames),
                _ => None,
            });
        cycles.flatten().chain([&flat]).map(|&frame| self.store(gpu, assets, frame)).sum()
    }

    fn store(&mut self, gpu: &Gpu, assets: &Assets, flat: FlatId) -> usize {
        let (layer, top) = (flat.0 % self.layers(), flat.0 / self.layers() * SIDE);
        if std::mem::replace(&mut self.stored[flat], true) || top >= self.pictures.texture.height() {
            return 0;
        }
        let pixels = assets.flats.pixels(&assets.resources, &self.palette, flat);
        self.pictures.write_layer(gpu, layer, [0, top], [SIDE / 4, SIDE], pixels.as_chunks::<4>().0);
        pixels.len()
    }

    pub(super) fn layers(&self) -> u32 {
        self.pictures.texture.depth_or_array_layers()
    }

    /// Returns how many bytes were uploaded: none, unless an animation has moved on.
    pub(super) fn animate(&mut self, gpu: &Gpu, assets: &Assets, time: u32) -> usize {
        if self.time.replace(time) == Some(time) {
            return 0;
        }
        let mut changed = false;
        for (flat, shown) in assets.flats.ids().zip(&mut self.shown) {
            let frame = assets.specials.animations.flat(flat, time).0;
            changed |= std::mem::replace(shown, frame) != frame;
        }
        if changed { self.table.write(gpu, 0, &self.shown) } else { 0 }
    }
}
