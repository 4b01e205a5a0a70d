//! The controls of a wipe's preview: a slider along the foot of the frame, and the compiler's complaint.

use std::sync::Arc;

use glam::{IVec2, Vec2, ivec2};
use smelt_game::Content;
use smelt_render::{Canvas, Colors, Rect};
use smelt_settings::{Input, Settings};

use crate::UiEvent;
use crate::draw::{Art, LINE_HEIGHT, Pen, Tone, rect};

const MARGIN: i32 = 6;
const HEIGHT: i32 = 3 * LINE_HEIGHT + 8;
/// The text's size, as a share of the original's.
const TEXT_SIZE: f32 = 0.6;
const VEIL: u8 = 200;

/// A slider that shows how far a wipe has come, and can hold it anywhere.
pub struct WipePanel {
    art: Art,
    name: String,
    error: Option<String>,
    paused: bool,
    hidden: bool,
    pointer: Vec2,
    dragged: bool,
    /// Where the slider and the whole panel were last drawn, in pixels.
    drawn: Option<(Rect, Rect)>,
}

impl WipePanel {
    /// A panel that draws with the font of `content`.
    pub fn new(content: Arc<Content>) -> Self {
        let (name, error, paused, hidden, pointer, dragged, drawn) = Default::default();
        Self { art: Art::new(content), name, error, paused, hidden, pointer, dragged, drawn }
    }

    /// Names the wipe.
    pub fn set_name(&mut self, name: String) {
        self.name = name;
    }

    /// Shows what is wrong with the wipe, until it is put right.
    pub fn set_error(&mut self, error: Option<String>) {
        self.error = error;
    }

    /// Whether the player is holding the wipe still.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// The colours to draw it in.
    pub fn colors(&self) -> Colors {
        Colors::new(&self.art.content.palettes().base().0)
    }

    /// Takes something that the player did to a wipe of so many `steps`, and returns the progress that they ask for.
    pub fn input(&mut self, event: UiEvent, progress: f32, steps: u32) -> Option<f32> {
        let stepped = |direction: f32| ((progress * steps as f32).round() + direction) / steps as f32;
        match event {
            UiEvent::Pressed(Input::Space) => self.paused ^= true,
            UiEvent::Pressed(Input::Tab) => self.hidden ^= true,
            UiEvent::Pressed(Input::ArrowLeft) => return self.hold_at(stepped(-1.0)),
            UiEvent::Pressed(Input::ArrowRight) => return self.hold_at(stepped(1.0)),
            UiEvent::Pressed(Input::MouseLeft) => {
                self.dragged = self.drawn.is_some_and(|(_, panel)| panel.contains(self.pointer.as_ivec2()));
            }
            UiEvent::Released(Input::MouseLeft) => self.dragged = false,
            UiEvent::Pointer(pointer) => self.pointer = pointer.into(),
            _ => {}
        }
        let (track, _) = self.drawn.filter(|_| self.dragged)?;
        self.hold_at((self.pointer.x - track.min.x as f32) / track.size().x.max(1) as f32)
    }

    fn hold_at(&mut self, progress: f32) -> Option<f32> {
        self.paused = true;
        Some(progress.clamp(0.0, 1.0))
    }

    /// Draws it for a wipe of so many `steps` that has come this far.
    pub fn draw(&mut self, canvas: &mut Canvas, progress: f32, steps: u32) {
        let pen = &mut Pen::new(canvas, &self.art, &Settings::default());
        if let Some(error) = &self.error {
            complaint(&mut pen.on(pen.grid.starting_at(IVec2::ZERO, TEXT_SIZE)), error);
        }
        self.drawn = None;
        if self.hidden {
            return;
        }
        let pen = &mut pen.on(pen.grid.starting_at(pen.grid.frame().with_x(0), TEXT_SIZE));
        let panel = rect(0, -HEIGHT, pen.grid.visible().max.x, HEIGHT);
        let track = rect(MARGIN, panel.min.y + LINE_HEIGHT + 8, panel.max.x - 2 * MARGIN, 3);
        self.drawn = Some((pen.grid.pixels(track), pen.grid.pixels(panel)));
        pen.darken(panel, VEIL);

        let place = format!("Step {:.0} of {steps}   {progress:.2}", progress * steps as f32);
        let name = pen.art.elide(&self.name, track.size().x - pen.art.text_width(&place) - MARGIN);
        pen.text(&name, ivec2(MARGIN, panel.min.y + 4), Tone::Gold);
        pen.right_text(&place, ivec2(track.max.x, panel.min.y + 4), Tone::White);

        let filled = (progress * track.size().x as f32).round() as i32;
        pen.fill(track, Tone::Grey, 100);
        pen.fill(rect(MARGIN, track.min.y, filled, 3), Tone::Gold, 190);
        pen.fill(rect(MARGIN + filled - 1, track.min.y - 2, 3, 7), Tone::White, 240);
        let space = if self.paused { "play" } else { "pause" };
        let keys = format!("Space: {space}   Arrows: step   Tab: hide   Esc: quit");
        pen.text(&keys, ivec2(MARGIN, -LINE_HEIGHT - 1), Tone::Grey);
    }
}

fn complaint(pen: &mut Pen, error: &str) {
    let width = pen.grid.visible().max.x;
    let lines = pen.art.wrap(error, width - 2 * MARGIN);
    pen.darken(rect(0, 0, width, (lines.len() as i32 + 1) * LINE_HEIGHT + 2 * MARGIN), VEIL);
    let lines =
        lines.into_iter().map(|line| (line, Tone::White)).chain([("The melt plays instead.", Tone::Red)]);
    for ((line, tone), row) in lines.zip(0..) {
        pen.text(line, ivec2(MARGIN, MARGIN + row * LINE_HEIGHT), tone);
    }
}
