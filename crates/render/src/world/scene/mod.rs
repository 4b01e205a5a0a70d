//! Works out what is in view, in the original's order and with its clipping, and writes it as records.

pub(super) mod camera;
mod draw_segs;
pub(super) mod edge;
mod light;
mod masked;
mod mid_textures;
mod openings;
mod perspective;
mod planes;
pub(super) mod projection;
mod sector;
pub(super) mod segs;
mod sky;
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

/// What the scene is written to: the frame's records, and the atlas of pictures that they point into.
pub(super) struct Output<'a> {
    pub(super) records: &'a mut Records,
    pub(super) atlas: &'a mut Atlas,
}

/// The working space of one frame. It is kept, so that later frames allocate nothing.
#[derive(Debug, Default)]
pub(super) struct Scene {
    openings: openings::Openings,
    pieces: openings::Pieces,
    draw_segs: draw_segs::DrawSegs,
    mid_textures: mid_textures::MidTextures,
    sprites: sprites::VisSprites,
    sprite_clip: masked::SpriteClip,
    pub(super) seen_lines: Vec<LineId>,
    pub(super) marks_missing_textures: bool,
}

impl Scene {
    #[doc(alias = "R_RenderPlayerView")]
    pub(super) fn record(&mut self, camera: &Camera, output: &mut Output) {
        let (projection, map) = (camera.projection, &camera.world.level.map);
        self.draw_segs.reset(projection.columns.end);
        self.mid_textures.clear();
        self.sprites.reset(map.sectors.len());
        output.records.clear();
        output.records.globals = camera.globals();

        self.look(camera, Some(output));
        self.draw_masked(camera, output.records);
        weapon::draw(camera, output);
    }

    /// Finds the lines in view. With an `output`, it also writes down their walls and planes.
    pub(super) fn look(&mut self, camera: &Camera, mut output: Option<&mut Output>) {
        self.openings.reset(Band { run: camera.projection.columns, gap: camera.projection.rows });
        self.seen_lines.clear();
        self.walk(camera, &mut output, camera.world.level.map.root());
    }
}
