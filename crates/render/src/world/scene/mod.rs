//! Works out what is in view, in the original's order and with its clipping, and writes it as records.

pub(super) mod camera;
pub(super) mod edge;
mod fences;
pub(super) mod lens;
mod light;
mod masked;
mod occluders;
mod openings;
mod perspective;
mod planes;
pub(super) mod segs;
mod space;
mod sprites;
mod texture;
mod trig;
mod walk;
mod wall;
mod weapon;

use smelt_units::LineId;

use self::camera::Camera;
use self::edge::Band;
use super::atlas::Atlas;
use super::records::Records;

/// Where a scene goes: its records, and the pictures that they point to.
pub(super) struct Sketch<'a> {
    pub(super) records: &'a mut Records,
    pub(super) atlas: &'a mut Atlas,
}

/// The working space of one frame. It is kept, so that later frames allocate nothing.
#[derive(Debug, Default)]
pub(super) struct Scene {
    openings: openings::Openings,
    pieces: openings::Pieces,
    occluders: occluders::Occluders,
    fences: fences::Fences,
    sprites: sprites::Sprites,
    cutters: masked::Cutters,
    pub(super) seen_lines: Vec<LineId>,
    pub(super) marks_missing_textures: bool,
}

impl Scene {
    #[doc(alias = "R_RenderPlayerView")]
    pub(super) fn record(&mut self, camera: &Camera, sketch: &mut Sketch) {
        let (lens, map) = (camera.lens, &camera.world.level.map);
        self.openings.reset(Band { run: lens.columns, gap: lens.rows });
        self.occluders.reset(lens.columns.end);
        self.fences.clear();
        self.sprites.reset(map.sectors.len());
        self.seen_lines.clear();
        sketch.records.clear();
        sketch.records.globals = camera.globals();

        self.walk(camera, sketch, map.root());
        self.draw_masked(camera, sketch.records);
        weapon::draw(camera, sketch);
    }
}
