//! Draws sprites and fences from far to near, each cut by the walls in front of it.

use super::Scene;
use super::camera::Camera;
use super::edge::{Band, Gap};
use super::occluders::Occluders;
use super::sprites::Sprite;
use crate::world::records::{Records, Stage};

/// The occluders that cut one sprite, far to near.
#[derive(Debug, Default)]
pub(super) struct Cutters {
    above: Vec<usize>,
    below: Vec<usize>,
    bands: Vec<Band>,
}

impl Cutters {
    /// In each column, the furthest cutter has the last word, since it was cut by the nearer ones.
    fn visible_bands(&mut self, occluders: &Occluders, sprite: &Sprite) -> &[Band] {
        let whole = Gap::rows(sprite.rows.clone());
        self.bands.clear();
        sprite.run.split(|run| {
            let top = occluders.limit(&self.above, run, |gap| gap.top).unwrap_or(whole.top);
            let bottom = occluders.limit(&self.below, run, |gap| gap.bottom).unwrap_or(whole.bottom);
            let gap = run.clip(whole, Gap { top, bottom });
            Band::append(&mut self.bands, *run, gap);
        });
        &self.bands
    }
}

impl Scene {
    #[doc(alias = "R_DrawMasked")]
    pub(super) fn draw_masked(&mut self, camera: &Camera, records: &mut Records) {
        let Self { sprites, occluders, fences, cutters, .. } = self;
        for sprite in sprites.far_to_near() {
            cutters.above.clear();
            cutters.below.clear();
            occluders.each_touching(sprite.run, |index, occluder| {
                if occluder.is_behind(sprite.scale, sprite.position, || camera.segs[occluder.seg].ray) {
                    // A fence can be behind one sprite and before another, so it is drawn piecemeal.
                    if occluder.fence.is_some() {
                        fences.draw(camera, records, occluders, occluder, sprite.run);
                    }
                    return;
                }
                if occluder.silhouette.ceiling.is_some_and(|height| sprite.heights.end > height) {
                    cutters.above.push(index);
                }
                if occluder.silhouette.floor.is_some_and(|height| sprite.heights.start < height) {
                    cutters.below.push(index);
                }
            });
            records.add(Stage::Masked, cutters.visible_bands(occluders, sprite), sprite.fill);
        }
        if !fences.is_empty() {
            let columns = camera.lens.columns;
            occluders.each_touching(columns, |_, occluder| {
                fences.draw(camera, records, occluders, occluder, columns)
            });
        }
    }
}
