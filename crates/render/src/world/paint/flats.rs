//! Every flat in the layers of a texture array, and the small table that animates them.

use smelt_sim::Assets;
use smelt_wad::{Flats, Palette};

use super::textures::{Table, Texture, WORDS_FORMAT};
use crate::Gpu;

const SIDE: u32 = Flats::SIDE as u32;
const AREA: usize = Flats::SIDE * Flats::SIDE;

/// Flat `n` is in layer `n % layers`. With more flats than the device allows layers, each layer stacks several, and
/// flat `n` is number `n / layers` from the top.
pub(super) struct FlatArray {
    pub(super) pictures: Texture,
    pub(super) table: Table<u32>,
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
        let mut texels = vec![0; room * AREA];
        for flat in assets.flats.ids().take(room) {
            let place = (flat.0 % layers * per_layer + flat.0 / layers) as usize;
            texels[place * AREA..][..AREA].copy_from_slice(&assets.flats.pixels(
                &assets.resources,
                palette,
                flat,
            ));
        }
        let size = [SIDE / 4, SIDE * per_layer, layers];
        let pictures = Texture::array(gpu, "flats", WORDS_FORMAT, size);
        pictures.write(gpu, [0, 0], size, texels.as_chunks::<4>().0);
        let table = Table::new(gpu, "shown flats", WORDS_FORMAT, count as usize);
        Self { pictures, table, shown: vec![u32::MAX; count as usize], time: None }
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
        if changed { self.table.write(gpu, &self.shown, 0) } else { 0 }
    }
}
