//! Draws what the seats see into offscreen frames: the view, the interface over it, a wipe, the menu on top of all,
//! and a filter over the result.

mod status_bar;

use std::time::Duration;

use anyhow::Result;
use smelt_game::{Game, Screen};
use smelt_render::{
    Batch, Bobbing, Canvas, CanvasPainter, Colors, Frame, Gpu, Image, PendingImage, View, WorldRenderer,
    pixel_aspect,
};
use smelt_settings::Preferences;
use smelt_sim::Thing;
use smelt_ui::{Status, Ui};
use smelt_units::{Angle, Fixed};
use smelt_wipe::{Filter, Filterer, Pictures, ShaderError, Wipe, Wiper};

use self::status_bar::StatusBar;
use crate::Area;
use crate::panes::panes;

/// How a frame looks at the game. The default is a still of a whole tic.
#[derive(Default)]
pub(crate) struct Viewpoint {
    pub(crate) status: Status,
    /// Turning that the game has not caught up with.
    pub(crate) extra_yaw: Angle,
    /// Radians above the horizon.
    pub(crate) pitch: f32,
    /// Whether a surface with no texture shows a stand-in.
    pub(crate) marks_missing_textures: bool,
    /// Rivals, which are not in the world.
    pub(crate) figures: Vec<Thing>,
}

/// What a seat's picture is of. Drawing tells the interface which lines it saw, and only reads the rest.
pub(crate) struct Subject<'a> {
    pub(crate) game: &'a Game,
    pub(crate) ui: &'a mut Ui,
    pub(crate) settings: &'a Preferences,
    pub(crate) viewpoint: Viewpoint,
}

/// Everything that lives on one graphics device. If the device is lost, a new painter can take this one's place.
pub struct Painter {
    gpu: Gpu,
    /// Made when a level is first drawn.
    world: Option<WorldRenderer>,
    canvas_painter: CanvasPainter,
    status_bar: StatusBar,
    wiper: Wiper,
    filterer: Filterer,
    prepared: Prepared,
    /// The game's picture.
    scene: Frame,
    /// One seat's part of a split scene, on its way there.
    pane: Frame,
    /// The picture that a wipe starts from.
    old: Frame,
    wiped: Frame,
    filtered: Frame,
    /// Whether `old` and `scene` hold the pictures of a preview.
    has_stills: bool,
}

/// What the next [`Painter::draw`] is to draw.
struct Prepared {
    /// During a wipe the scene is a still, which is drawn once.
    has_scene: bool,
    /// How many of its rows are a view of the level, if any are.
    view_rows: Option<u32>,
    interface: Canvas,
    /// The menu and notices.
    overlay: Canvas,
    colors: Colors,
    /// A wipe and its progress.
    wipe: Option<(Wipe, f32)>,
    /// The size of the picture before any filter.
    size: [u32; 2],
    /// A filter and the size that it draws at.
    filter: Option<(Filter, [u32; 2])>,
}

/// The player's shaders that the device would not take. The melt, or no filter, was drawn in their place.
#[must_use]
pub(crate) struct Refused {
    pub(crate) wipe: Option<ShaderError>,
    pub(crate) filter: Option<ShaderError>,
}

impl Painter {
    /// A painter that draws with a device that is already open.
    pub fn new(gpu: Gpu) -> Self {
        let blank = || Frame::new(&gpu, 1, 1);
        Self {
            world: None,
            canvas_painter: CanvasPainter::new(&gpu),
            status_bar: StatusBar::default(),
            wiper: Wiper::new(&gpu.device, &gpu.queue, Frame::FORMAT),
            filterer: Filterer::new(&gpu.device, &gpu.queue, Frame::FORMAT),
            prepared: Prepared {
                has_scene: false,
                view_rows: None,
                interface: Canvas::default(),
                overlay: Canvas::default(),
                colors: Colors::new(&[[0; 3]; 256]),
                wipe: None,
                size: [1, 1],
                filter: None,
            },
            scene: blank(),
            pane: blank(),
            old: blank(),
            wiped: blank(),
            filtered: blank(),
            has_stills: false,
            gpu,
        }
    }

    /// The device that it draws with.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The picture last drawn.
    pub fn frame(&self) -> &Frame {
        if self.prepared.filter.is_some() { &self.filtered } else { self.unfiltered() }
    }

    /// The names of the renderer's pipelines that drew the last view of a level, some more than once.
    pub fn pipelines_in_use(&self) -> impl Iterator<Item = String> {
        self.world.iter().flat_map(WorldRenderer::pipelines_in_use)
    }

    /// See [`WorldRenderer::take_device_times`].
    pub(crate) fn take_device_times(&mut self) -> impl Iterator<Item = Duration> {
        self.world.iter_mut().flat_map(WorldRenderer::take_device_times)
    }

    fn unfiltered(&self) -> &Frame {
        if self.prepared.wipe.is_some() { &self.wiped } else { &self.scene }
    }
}

/// Preparing is the part of a frame that reads the game, which is then free to run its next tic.
impl Painter {
    /// Whether the scene last drawn is the one for this size.
    pub(crate) fn has_size(&self, size: [u32; 2]) -> bool {
        self.scene.size() == size
    }

    /// Takes a subject for each seat. Returns the bytes that went to the GPU.
    pub(crate) fn prepare_scene(&mut self, subjects: &mut [Subject], size: [u32; 2]) -> u64 {
        self.scene.fit(&self.gpu, size);
        let is_split = subjects.len() > 1 && matches!(subjects[0].game.screen(), Screen::Level(_));
        let panes = if is_split { panes(self.scene.size(), subjects.len()) } else { Vec::new() };
        let uploaded = if is_split {
            self.draw_panes(&panes, subjects)
        } else {
            self.prepare_pane(&mut subjects[0], self.scene.size())
        };
        let (Subject { game, ui, settings, viewpoint }, prepared) = (&mut subjects[0], &mut self.prepared);
        if is_split {
            (prepared.view_rows, prepared.colors) = (None, ui.colors(game, settings));
            prepared.interface.reset(self.scene.width(), self.scene.height());
            panes.iter().for_each(|pane| ui.draw_border(&mut prepared.interface, pane.corner, pane.size));
        }
        prepared.has_scene = true;
        ui.draw_indicators(&mut prepared.interface, game, settings, &viewpoint.status);
        uploaded
    }

    fn prepare_pane(&mut self, subject: &mut Subject, [width, height]: [u32; 2]) -> u64 {
        self.prepared.view_rows = None;
        let uploaded = self.prepare_view(subject, [width, height]);
        let (Subject { game, ui, settings, viewpoint }, prepared) = (subject, &mut self.prepared);
        prepared.colors = ui.colors(game, settings);
        prepared.interface.reset(width, height);
        ui.draw_pane(&mut prepared.interface, game, settings, &viewpoint.status);
        uploaded.unwrap_or(0)
    }

    /// The renderer holds one view at a time, so each pane is drawn as soon as it is prepared.
    fn draw_panes(&mut self, panes: &[Area], subjects: &mut [Subject]) -> u64 {
        clear(Batch::new(&self.gpu).encoder(), &self.scene);
        let mut uploaded = 0;
        for (area, subject) in panes.iter().zip(subjects) {
            self.pane.fit(&self.gpu, area.size);
            uploaded += self.prepare_pane(subject, area.size);
            let mut batch = Batch::new(&self.gpu);
            self.draw_prepared(&mut batch, &self.pane.clone());
            let (pane, [x, y]) = (self.pane.texture(), area.corner);
            let place = wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..self.scene.texture().as_image_copy()
            };
            batch.encoder().copy_texture_to_texture(pane.as_image_copy(), place, pane.size());
        }
        uploaded
    }

    /// Returns the bytes uploaded, or `None` if no level is in view.
    fn prepare_view(&mut self, subject: &mut Subject, [width, height]: [u32; 2]) -> Option<u64> {
        let Subject { game, ui, settings, viewpoint } = subject;
        let Screen::Level(world) = game.screen() else { return None };
        let view = View {
            view_height: ui.view_rows(game, settings, [width, height])?,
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
        renderer.mark_missing_textures(viewpoint.marks_missing_textures);
        let (mut bobbing, share) = (Bobbing::default(), |percent| Fixed::from_int(percent as i32) / 100);
        (bobbing.view, bobbing.weapon) = (share(settings.view_bob), share(settings.weapon_bob));
        bobbing.centres_weapon = settings.centered_weapon;
        renderer.set_bobbing(bobbing);
        renderer.set_figures(&viewpoint.figures);
        let preparation = renderer.prepare(world, &view);
        ui.see_lines(renderer.seen_lines());
        self.prepared.view_rows = Some(view.view_height);
        Some(preparation.bytes_uploaded as u64)
    }

    pub(crate) fn has_stills(&self) -> bool {
        self.has_stills
    }

    /// Takes two pictures to wipe between in place of the game's, and the colours of the overlay.
    pub(crate) fn prepare_stills(&mut self, [old, new]: &[Image; 2], colors: Colors) {
        self.has_stills = true;
        (self.old, self.scene, self.prepared.colors) =
            (upload(&self.gpu, old), upload(&self.gpu, new), colors);
    }

    /// Sets the wipe and its progress, and the size of the picture.
    pub(crate) fn prepare_wipe(&mut self, wipe: Option<(Wipe, f32)>, size: [u32; 2]) {
        (self.prepared.wipe, self.prepared.size) = (wipe, size);
    }

    pub(crate) fn prepare_filter(&mut self, filter: Option<(Filter, [u32; 2])>) {
        self.prepared.filter = filter;
    }

    /// An empty canvas for whatever goes on top of the wipe.
    pub(crate) fn overlay(&mut self) -> &mut Canvas {
        let [width, height] = self.prepared.size.map(|side| side.clamp(1, self.gpu.max_frame_size()));
        self.prepared.overlay.reset(width, height);
        &mut self.prepared.overlay
    }

    /// Makes black, or else the picture last drawn, the one that a wipe starts from. The scene must be drawn again.
    pub(crate) fn start_wipe(&mut self, wipe: &Wipe, from_black: bool) {
        // Compiling all its parts now keeps a later step from being late. Drawing it tells of any refusal.
        let _ = self.wiper.prepare(wipe);
        if from_black {
            self.old = Frame::new(&self.gpu, 1, 1);
        } else {
            let last = if self.prepared.wipe.is_some() { &mut self.wiped } else { &mut self.scene };
            std::mem::swap(&mut self.old, last);
        }
    }
}

/// Drawing.
impl Painter {
    /// Draws all that has been prepared.
    pub(crate) fn draw(&mut self) -> Refused {
        self.record(&mut Batch::new(&self.gpu))
    }

    /// The same as part of a batch.
    pub(crate) fn record(&mut self, batch: &mut Batch) -> Refused {
        self.draw_scene(batch);
        let wipe = self.draw_wipe(batch).err();
        let frame = self.unfiltered().clone();
        if !self.prepared.overlay.is_empty() {
            self.status_bar.forget();
            // The overlay takes the place of the interface in the canvas painter's buffers.
            batch.submit();
            self.canvas_painter.record(batch, &self.prepared.overlay, &frame, &self.prepared.colors);
        }
        Refused { wipe, filter: self.draw_filter(batch, &frame).err() }
    }

    fn draw_wipe(&mut self, batch: &mut Batch) -> Result<(), ShaderError> {
        let Some((wipe, progress)) = &self.prepared.wipe else { return Ok(()) };
        self.wiped.fit(&self.gpu, self.prepared.size);
        let (old, new, target) = (self.old.view(), self.scene.view(), self.wiped.view());
        let pictures = Pictures { old, new, target, pixel_aspect: pixel_aspect(self.wiped.height()) };
        self.wiper.record(batch.encoder(), wipe, *progress, &pictures)
    }

    fn draw_filter(&mut self, batch: &mut Batch, frame: &Frame) -> Result<(), ShaderError> {
        let Some((filter, size)) = &self.prepared.filter else { return Ok(()) };
        self.filtered.fit(&self.gpu, *size);
        self.filterer.record(batch.encoder(), filter, frame.view(), self.filtered.view())
    }

    fn draw_scene(&mut self, batch: &mut Batch) {
        if std::mem::take(&mut self.prepared.has_scene) {
            self.draw_prepared(batch, &self.scene.clone());
        }
    }

    fn draw_prepared(&mut self, batch: &mut Batch, frame: &Frame) {
        let Prepared { view_rows, interface, colors, .. } = &self.prepared;
        if let Some(renderer) = self.world.as_mut().filter(|_| view_rows.is_some()) {
            renderer.draw(batch.encoder(), frame, colors);
        }
        let changed =
            self.status_bar.changed_part(interface, frame, view_rows.unwrap_or(frame.height()), colors);
        self.canvas_painter.record(batch, &changed, frame, colors);
    }

    /// Starts to read back the picture last drawn.
    pub(crate) fn capture(&self) -> Capture {
        Capture::of(&self.gpu, self.frame())
    }

    /// Starts to read back a new picture of the scene alone, and leaves the picture last drawn as it is.
    pub(crate) fn capture_scene(&mut self, subjects: &mut [Subject], size: [u32; 2]) -> Capture {
        let shown = std::mem::replace(&mut self.scene, Frame::new(&self.gpu, size[0], size[1]));
        self.prepare_scene(subjects, size);
        self.draw_scene(&mut Batch::new(&self.gpu));
        Capture::of(&self.gpu, &std::mem::replace(&mut self.scene, shown))
    }
}

fn clear(encoder: &mut wgpu::CommandEncoder, frame: &Frame) {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: frame.view(),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), ..Default::default() },
        })],
        ..Default::default()
    });
}

fn upload(gpu: &Gpu, image: &Image) -> Frame {
    let frame = Frame::new(gpu, image.width, image.height);
    let pixels = image.rgba.as_chunks().0.iter();
    let bytes: Vec<u8> = pixels.flat_map(|&[red, green, blue, _]| [blue, green, red, u8::MAX]).collect();
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * image.width), ..Default::default() };
    gpu.queue.write_texture(frame.texture().as_image_copy(), &bytes, layout, frame.texture().size());
    frame
}

/// A picture on its way to main memory. It keeps its own device, which the painter's may not be by then.
pub(crate) struct Capture {
    gpu: Gpu,
    pending: PendingImage,
}

impl Capture {
    fn of(gpu: &Gpu, frame: &Frame) -> Self {
        Self { gpu: gpu.clone(), pending: frame.start_read(gpu) }
    }

    /// `None` while the device is still at work.
    pub(crate) fn try_finish(&mut self) -> Option<Result<Image>> {
        Some(self.pending.try_finish(&self.gpu)?.map_err(Into::into))
    }
}
