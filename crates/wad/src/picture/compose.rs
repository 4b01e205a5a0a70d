//! Puts wall textures together from patches, with the quirks that maps were drawn against.

use smelt_units::TextureId;

use super::Picture;
use super::patch::{Patch, check_size};
use crate::textures::{Placement, find_patch};
use crate::{Palette, Resources, Textures, limits};

impl Textures {
    /// A texture's pixels. A patch that is missing or damaged leaves a hole and a warning.
    #[doc(alias = "R_GenerateComposite")]
    pub fn compose(&self, resources: &Resources, palette: &Palette, id: TextureId) -> Picture {
        let texture = self.definition(id);
        let warn = |cause: &dyn std::fmt::Display| {
            log::warn!("{}", resources.get(texture.source).error(format_args!("{}: {cause}", texture.name)));
        };
        let (width, height) = (texture.width as u16 as usize, texture.height as u16 as usize);
        if let Err(damage) = check_size(width, height) {
            warn(&damage);
            return Picture::empty(1, 1);
        }

        let mut layers = Vec::new();
        let mut work = 0;
        for &placement in &texture.placements {
            let lump = find_patch(resources, placement.patch);
            match lump.map(|lump| Patch::decode(lump, palette)) {
                None => warn(&format_args!("there is no patch {}", placement.patch)),
                Some(Err(error)) => log::warn!("{error}"),
                Some(Ok(patch)) => {
                    let posts: usize = patch.columns.iter().map(Vec::len).sum();
                    work += patch.data.len() + patch.width * patch.height + posts * size_of::<[usize; 3]>();
                    layers.push((placement, patch));
                }
            }
            if work > limits::COMPOSING_WORK {
                warn(&"its patches are too many or too large, and some are left out");
                break;
            }
        }
        compose(width, height, &layers)
    }
}

fn compose(width: usize, height: usize, layers: &[(Placement, Patch)]) -> Picture {
    let mut patches_in_column = vec![0_u32; width];
    for (placement, patch) in layers {
        columns_within(width, placement, patch).for_each(|(_, x)| patches_in_column[x] += 1);
    }

    let mut picture = Picture::empty(width, height);
    let mut painted = picture.opaque.clone();
    for (layer, (placement, patch)) in layers.iter().enumerate() {
        for (patch_x, x) in columns_within(width, placement, patch) {
            // Doom draws a column with one patch straight from the patch, which forgets its offset.
            let shift = if patches_in_column[x] > 1 { i32::from(placement.y) } else { 0 };
            for (mut top, mut colors) in patch.posts(patch_x) {
                if top + shift >= 0 {
                    top += shift;
                } else {
                    // Doom cuts a post that starts above the texture from the wrong end. What that leaves
                    // bare shows the first patch where it belongs.
                    if layer == 0 {
                        painted[picture.paint(x, top + shift, colors)].fill(true);
                    }
                    colors = &colors[..colors.len().saturating_add_signed(shift as isize)];
                }
                let rows = picture.paint(x, top, colors);
                picture.opaque[rows.clone()].fill(true);
                painted[rows].fill(true);
            }
        }
    }
    picture.fill_holes(&painted);
    picture
}

/// Each column of the patch that lands in the texture, and where it lands.
fn columns_within(
    width: usize,
    placement: &Placement,
    patch: &Patch,
) -> impl Iterator<Item = (usize, usize)> {
    let landing = move |x: usize| x.checked_add_signed(placement.x.into()).filter(|&x| x < width);
    (0..patch.width).filter_map(move |x| Some((x, landing(x)?)))
}
