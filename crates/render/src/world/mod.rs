//! Draws a player's view of a level.
//!
//! The `scene` module decides what is visible, as the original does, and writes it down as `records`.
//! The `paint` module hands those to shaders, which make every pixel.

mod atlas;
mod lookout;
mod paint;
mod records;
mod scene;
mod view;

use std::sync::Arc;
use std::time::Duration;

use smelt_sim::{Assets, Thing, World};
use smelt_units::LineId;
use smelt_wad::{Colormap, Palette};
use web_time::Instant;

use self::atlas::Atlas;
pub use self::lookout::Lookout;
use self::paint::Painter;
pub(crate) use self::paint::Pipelines;
use self::records::Records;
use self::scene::camera::Camera;
use self::scene::projection::Projection;
use self::scene::segs::Segs;
use self::scene::{Output, Scene};
pub use self::view::{Bobbing, View};
use crate::{Colors, Frame, Gpu};

/// The CPU's cost of preparing a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Preparation {
    /// From the start of [`WorldRenderer::prepare`] to its end, on the one thread that it uses.
    pub time: Duration,
    /// Records, and any pictures seen for the first time.
    pub bytes_uploaded: usize,
}

/// The textures, flats and sprites of one set of WADs, in main memory and on the GPU.
struct Graphics {
    assets: Arc<Assets>,
    atlas: Atlas,
    painter: Painter,
}

impl Graphics {
    fn load(gpu: &Gpu, assets: &Arc<Assets>) -> Self {
        // Loading the game has checked PLAYPAL, so the black palette is only for a file that has changed since.
        let palette = Palette::load(&assets.resources).unwrap_or(Palette([[0; 3]; 256]));
        let colormap = Colormap::load(&assets.resources, &palette);
        let painter = Painter::new(gpu, assets, &palette, &colormap);
        let atlas = Atlas::new(assets.clone(), palette, colormap, painter.atlas_capacity());
        Self { assets: assets.clone(), atlas, painter }
    }
}

/// Draws worlds. It loads the pictures of whichever world it is given, as they come into view.
///
/// A frame takes two calls. Only [`prepare`](Self::prepare) needs the world, so the next tic can run while
/// the device carries out [`draw`](Self::draw). Submit one frame before preparing the next.
pub struct WorldRenderer {
    gpu: Gpu,
    bobbing: Bobbing,
    figures: Vec<Thing>,
    graphics: Option<Graphics>,
    projection: Option<Projection>,
    segs: Option<Segs>,
    scene: Scene,
    records: Records,
}

impl WorldRenderer {
    /// How many different names [`Self::pipelines_in_use`] can give.
    pub const PIPELINES: usize = Pipelines::COUNT;

    /// A renderer with nothing loaded.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            bobbing: Bobbing::default(),
            figures: Vec::new(),
            graphics: None,
            projection: None,
            segs: None,
            scene: Scene::default(),
            records: Records::default(),
        }
    }

    /// Draws a chequerboard wherever a wall names an unknown texture, or needs one and has none.
    ///
    /// It is off at first, and Doom's own picture shows: earlier frames, or a flat that bleeds into the gap.
    pub fn mark_missing_textures(&mut self, on: bool) {
        self.scene.marks_missing_textures = on;
    }

    /// Sets how much of the game's bobbing later views show.
    pub fn set_bobbing(&mut self, bobbing: Bobbing) {
        self.bobbing = bobbing;
    }

    /// Sets things for later views to show besides the world's own, such as a ghost.
    pub fn set_figures(&mut self, figures: &[Thing]) {
        figures.clone_into(&mut self.figures);
    }

    /// Works out what is in view, and uploads what has changed.
    pub fn prepare(&mut self, world: &World, view: &View) -> Preparation {
        let start = Instant::now();
        let (level, viewport) = (&world.level, view.viewport(self.gpu.max_frame_size()));
        self.graphics.take_if(|graphics| !Arc::ptr_eq(&graphics.assets, &level.assets));
        self.projection.take_if(|projection| projection.viewport != viewport);
        let Graphics { atlas, painter, .. } =
            self.graphics.get_or_insert_with(|| Graphics::load(&self.gpu, &level.assets));
        let projection = self.projection.get_or_insert_with(|| Projection::new(viewport));
        self.segs.take_if(|segs| !segs.are_for(level, &projection.trig));
        let segs = self.segs.get_or_insert_with(|| Segs::measure(level, &projection.trig));

        let camera =
            Camera { figures: &self.figures, ..Camera::new(world, view, self.bobbing, projection, segs) };
        atlas.start_frame();
        self.scene.record(&camera, &mut Output { records: &mut self.records, atlas });
        let bytes_uploaded = painter.upload(world, &self.records, atlas, camera.colormap());
        Preparation { time: start.elapsed(), bytes_uploaded }
    }

    /// Draws the view that was prepared last, into a frame of the size that it names.
    ///
    /// Each pixel's alpha is its palette index, so whatever shows the frame must treat it as opaque.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame, colors: &Colors) {
        if let Some(graphics) = &mut self.graphics {
            graphics.painter.draw(&self.gpu.world_pipelines, encoder, frame, colors);
        }
    }

    /// The names of the pipelines that draw the view that was prepared last, some more than once.
    pub fn pipelines_in_use(&self) -> impl Iterator<Item = String> {
        self.graphics.iter().flat_map(|graphics| graphics.painter.pipelines_in_use())
    }

    /// The lines in the view that was prepared last, some more than once, for the automap to remember.
    pub fn seen_lines(&self) -> impl Iterator<Item = LineId> {
        self.scene.seen_lines.iter().copied()
    }
}
