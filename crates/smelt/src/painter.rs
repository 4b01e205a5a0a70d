//! Draws a stage into offscreen frames: the view, the interface over it, a wipe, and the menu on top of all.

use std::time::{Duration, Instant};

use smelt_game::Screen;
use smelt_render::{Canvas, CanvasPainter, Colors, Frame, Gpu, GpuError, Image, View, WorldRenderer};
use smelt_ui::Status;
use smelt_units::Angle;
use smelt_wipe::{Pictures, Wipe, Wiper};

use crate::stage::Stage;

/// What a frame shows besides the game's state. The default is a still of a whole tic.
#[derive(Default)]
pub(crate) struct Viewpoint {
    pub(crate) status: Status,
    /// Turning that the game has not caught up with.
    pub(crate) extra_yaw: Angle,
    /// Radians above the horizon.
    pub(crate) pitch: f32,
}

/// What it took to make a frame ready for the GPU.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) time: Duration,
    pub(crate) bytes_uploaded: u64,
}

/// The height of a frame's pixels over their width. Those of Doom's own screen, and its double, are tall.
pub(crate) fn pixel_aspect(height: u32) -> f32 {
    if matches!(height, 200 | 400) { 1.2 } else { 1.0 }
}

/// Everything that lives on one graphics device.
pub(crate) struct Painter {
    gpu: Gpu,
    /// Made when a level is first drawn.
    world: Option<WorldRenderer>,
    shows_world: bool,
    canvas_painter: CanvasPainter,
    interface: Canvas,
    menu: Canvas,
    colors: Colors,
    wiper: Wiper,
    scene: Frame,
    /// The picture that a wipe starts from.
    old: Frame,
    wiped: Frame,
    shows_wipe: bool,
}

impl Painter {
    pub(crate) fn new(gpu: Gpu) -> Self {
        let blank = || Frame::new(&gpu, 1, 1);
        Self {
            world: None,
            shows_world: false,
            canvas_painter: CanvasPainter::new(&gpu),
            interface: Canvas::default(),
            menu: Canvas::default(),
            colors: Colors::new(&[[0; 3]; 256]),
            wiper: Wiper::new(&gpu.device, &gpu.queue, Frame::FORMAT),
            scene: blank(),
            old: blank(),
            wiped: blank(),
            shows_wipe: false,
            gpu,
        }
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Whether the scene last drawn is the one for this size.
    pub(crate) fn has_size(&self, size: [u32; 2]) -> bool {
        self.scene.size() == size
    }

    /// Prepares and draws the scene.
    pub(crate) fn paint(&mut self, stage: &mut Stage, size: [u32; 2], viewpoint: &Viewpoint) {
        self.prepare(stage, size, viewpoint);
        self.draw();
    }

    /// Does the part of drawing the scene that reads the game, which is then free to run its next tic.
    pub(crate) fn prepare(&mut self, stage: &mut Stage, size: [u32; 2], viewpoint: &Viewpoint) -> Cost {
        let start = Instant::now();
        self.scene.fit(&self.gpu, size);
        let uploaded = self.prepare_view(stage, viewpoint);
        self.shows_world = uploaded.is_some();
        let Stage { game, ui, settings } = stage;
        self.colors = ui.colors(game, settings);
        self.interface.reset(self.scene.width(), self.scene.height());
        ui.draw(&mut self.interface, game, settings, &viewpoint.status);
        Cost { time: start.elapsed(), bytes_uploaded: uploaded.unwrap_or(0) }
    }

    /// Returns the bytes uploaded, or `None` if no level is in view.
    fn prepare_view(
        &mut self,
        Stage { game, ui, settings }: &mut Stage,
        viewpoint: &Viewpoint,
    ) -> Option<u64> {
        let Screen::Level(world) = game.screen() else { return None };
        let [width, height] = self.scene.size();
        let view = View {
            view_height: ui.view_height(game, settings, [width, height])?,
            fraction: viewpoint.status.fraction,
            extra_yaw: viewpoint.extra_yaw,
            pitch: viewpoint.pitch,
            free_look: settings.free_look,
            field_of_view: settings.field_of_view as f32,
            sky: game.map().and_then(|map| game.content().sky(map)),
            swirl_all: settings.swirl,
            ..View::new(ui.viewed_player(game), width, height)
        };
        let renderer = self.world.get_or_insert_with(|| WorldRenderer::new(&self.gpu));
        let preparation = renderer.prepare(world, &view);
        for line in renderer.seen_lines() {
            game.mark_seen(line);
        }
        Some(preparation.bytes_uploaded as u64)
    }

    pub(crate) fn prepare_menu(&mut self, stage: &mut Stage) {
        self.menu.reset(self.scene.width(), self.scene.height());
        stage.ui.draw_menu(&mut self.menu, &stage.settings);
    }

    /// Draws the prepared scene.
    pub(crate) fn draw(&mut self) {
        if let Some(renderer) = self.world.as_mut().filter(|_| self.shows_world) {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            renderer.draw(&mut encoder, &self.scene, &self.colors);
            self.gpu.queue.submit([encoder.finish()]);
        }
        self.canvas_painter.draw(&self.interface, &self.scene, &self.colors);
        self.shows_wipe = false;
    }

    /// Makes the picture last drawn the one that wipes start from. The scene must be drawn again.
    pub(crate) fn keep_for_wipe(&mut self) {
        std::mem::swap(&mut self.old, if self.shows_wipe { &mut self.wiped } else { &mut self.scene });
    }

    /// Makes wipes start from black.
    pub(crate) fn clear_for_wipe(&mut self) {
        self.old = Frame::new(&self.gpu, 1, 1);
    }

    /// Draws a step of a wipe that leads to the scene last drawn.
    pub(crate) fn draw_wipe(&mut self, wipe: &Wipe, step: f32) {
        let size = self.scene.size();
        self.wiped.fit(&self.gpu, size);
        let (old, new, target) = (self.old.view(), self.scene.view(), self.wiped.view());
        self.wiper.draw(wipe, step, &Pictures { old, new, target, pixel_aspect: pixel_aspect(size[1]) });
        self.shows_wipe = true;
    }

    /// Draws the prepared menu over the picture last drawn.
    pub(crate) fn draw_menu(&mut self) {
        let frame = self.frame().clone();
        self.canvas_painter.draw(&self.menu, &frame, &self.colors);
    }

    /// The picture last drawn.
    pub(crate) fn frame(&self) -> &Frame {
        if self.shows_wipe { &self.wiped } else { &self.scene }
    }

    pub(crate) fn read(&self) -> Result<Image, GpuError> {
        self.frame().read(&self.gpu)
    }

    /// A picture of the scene alone, which leaves the picture last drawn as it is.
    pub(crate) fn thumbnail(
        &mut self,
        stage: &mut Stage,
        size: [u32; 2],
        viewpoint: &Viewpoint,
    ) -> Result<Image, GpuError> {
        let (scene, shows_wipe) = (self.scene.clone(), self.shows_wipe);
        self.scene = Frame::new(&self.gpu, size[0], size[1]);
        self.paint(stage, size, viewpoint);
        let image = self.read();
        (self.scene, self.shows_wipe) = (scene, shows_wipe);
        image
    }
}
