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
pub(crate) use self::paint::Pipelines;
use self::paint::{Painter, Stopwatch};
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

/// What is slow to make for a size of frame. Keeping two lets a save's thumbnail come between two frames.
struct LastTwo<T>([Option<T>; 2]);

impl<T> LastTwo<T> {
    fn get(&mut self, fits: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> &T {
        if !self.0[0].as_ref().is_some_and(&fits) {
            self.0.swap(0, 1);
            self.0[0].take_if(|older| !fits(older));
        }
        self.0[0].get_or_insert_with(make)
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
    projections: LastTwo<Projection>,
    segs: LastTwo<Segs>,
    scene: Scene,
    records: Records,
    stopwatch: Option<Stopwatch>,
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
            projections: LastTwo([None, None]),
            segs: LastTwo([None, None]),
            scene: Scene::default(),
            records: Records::default(),
            stopwatch: None,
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
        let Graphics { atlas, painter, .. } =
            self.graphics.get_or_insert_with(|| Graphics::load(&self.gpu, &level.assets));
        atlas.start_frame();
        let projection = self.projections.get(|kept| kept.viewport == viewport, || Projection::new(viewport));
        let start_level = || {
            atlas.load_tranmaps(level);
            Segs::measure(level, &projection.trig)
        };
        let segs = self.segs.get(|kept| kept.are_for(level, &projection.trig), start_level);

        let camera =
            Camera { figures: &self.figures, ..Camera::new(world, view, self.bobbing, projection, segs) };
        self.scene.record(&camera, &mut Output { records: &mut self.records, atlas });
        let bytes_uploaded = painter.upload(world, &self.records, atlas, camera.colormap());
        Preparation { time: start.elapsed(), bytes_uploaded }
    }

    /// Draws the view that was prepared last, into a frame of the size that it names.
    ///
    /// Each pixel's alpha is its palette index, so whatever shows the frame must treat it as opaque.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame, colors: &Colors) {
        if let Some(graphics) = &mut self.graphics {
            graphics.painter.draw(&self.gpu.world_pipelines, encoder, frame, colors, self.stopwatch.as_ref());
        }
    }

    /// How long the device took to draw each view that it has finished since the last call, by its own timestamps.
    /// Views are timed from the first call on, and only if the adapter has timestamps.
    pub fn take_device_times(&mut self) -> impl Iterator<Item = Duration> {
        self.stopwatch = self.stopwatch.take().or_else(|| Stopwatch::new(&self.gpu));
        self.stopwatch.iter().flat_map(Stopwatch::take_times)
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
