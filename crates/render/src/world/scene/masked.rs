//! Draws sprites and masked mid textures from far to near, each clipped by the walls in front of it.

use super::Scene;
use super::camera::Camera;
use super::draw_segs::DrawSegs;
use super::edge::{Band, Gap};
use super::sprites::VisSprite;
use crate::world::records::{Phase, Records};

/// The drawsegs that clip the top and the bottom of one sprite, from far to near.
#[derive(Debug, Default)]
pub(super) struct SpriteClip {
    above: Vec<usize>,
    below: Vec<usize>,
    bands: Vec<Band>,
}

impl SpriteClip {
    /// In each column the furthest drawseg decides, since its opening was already clipped by the nearer ones.
    fn visible_bands(&mut self, draw_segs: &DrawSegs, sprite: &VisSprite) -> &[Band] {
        let whole = Gap::rows(sprite.rows.clone());
        self.bands.clear();
        sprite.run.split(|run| {
            let top = draw_segs.limit(&self.above, run, |gap| gap.top).unwrap_or(whole.top);
            let bottom = draw_segs.limit(&self.below, run, |gap| gap.bottom).unwrap_or(whole.bottom);
            let gap = run.clip(whole, Gap { top, bottom });
            Band::append(&mut self.bands, *run, gap);
        });
        &self.bands
    }
}

impl Scene {
    #[doc(alias = "R_DrawMasked")]
    pub(super) fn draw_masked(&mut self, camera: &Camera, records: &mut Records) {
        let Self { sprites, draw_segs, mid_textures, sprite_clip, .. } = self;
        for sprite in sprites.far_to_near() {
            sprite_clip.above.clear();
            sprite_clip.below.clear();
            draw_segs.each_touching(sprite.run, |index, draw_seg| {
                if draw_seg.is_behind(sprite.scale, sprite.position, || camera.segs[draw_seg.seg].ray) {
                    // A masked mid texture can be behind one sprite and in front of another, so only the columns
                    // behind this sprite are drawn now.
                    if draw_seg.mid_texture.is_some() {
                        mid_textures.draw(camera, records, draw_segs, draw_seg, sprite.run);
                    }
                    return;
                }
                if draw_seg.silhouette.ceiling.is_some_and(|height| sprite.heights.end > height) {
                    sprite_clip.above.push(index);
                }
                if draw_seg.silhouette.floor.is_some_and(|height| sprite.heights.start < height) {
                    sprite_clip.below.push(index);
                }
            });
            records.add(Phase::Masked, sprite_clip.visible_bands(draw_segs, sprite), sprite.fill);
        }
        if !mid_textures.is_empty() {
            let columns = camera.projection.columns;
            draw_segs.each_touching(columns, |_, draw_seg| {
                mid_textures.draw(camera, records, draw_segs, draw_seg, columns)
            });
        }
    }
}
