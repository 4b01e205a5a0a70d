//! The window of `smelt wipe`.

use std::time::{Duration, Instant};

use anyhow::Result;
use smelt_app::WipePreview;
use smelt_render::{AdapterChoice, Batch};
use smelt_settings::{Input, Preferences};
use smelt_ui::UiEvent;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::devices::mouse_button;
use super::display::Display;
use super::keyboard::key_input;
use super::output::Screen;
use super::system::{Platform, WindowSystem};
use crate::cli::Size;

/// Vsync does not hold back a window that is hidden, nor one on every driver.
const SHORTEST_FRAME: Duration = Duration::from_millis(6);

/// Shows the preview until the window is closed. `watch` is called before each frame, with the time since the last.
pub(crate) fn run(
    windows: &mut WindowSystem,
    preview: WipePreview,
    size: Size,
    adapter: AdapterChoice,
    watch: impl FnMut(&mut WipePreview, Duration),
) -> Result<()> {
    let platform = windows.connect("--out needs none")?;
    let mut window = PreviewWindow {
        preview,
        size,
        platform,
        adapter,
        watch,
        display: None,
        last_frame: None,
        outcome: Ok(()),
    };
    windows.run(&mut window)?;
    window.outcome
}

struct PreviewWindow<Watch> {
    preview: WipePreview,
    size: Size,
    platform: Platform,
    adapter: AdapterChoice,
    watch: Watch,
    display: Option<Display>,
    last_frame: Option<Instant>,
    outcome: Result<()>,
}

impl<Watch: FnMut(&mut WipePreview, Duration)> PreviewWindow<Watch> {
    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let settings = Preferences::default();
        let display = match &mut self.display {
            Some(display) => display,
            none => none.insert(Display::open(
                event_loop,
                self.platform,
                &settings,
                Some(self.size),
                self.adapter.clone(),
            )?),
        };
        display.follow(&settings, "Wipe preview");
        let start = Instant::now();
        let elapsed = start - self.last_frame.replace(start).unwrap_or(start);
        event_loop.set_control_flow(ControlFlow::WaitUntil(start + SHORTEST_FRAME));
        self.preview.advance(elapsed);
        (self.watch)(&mut self.preview, elapsed);

        let size = display.picture().size;
        let Screen { painter, output } = display.screen()?;
        self.preview.draw_with_panel(painter, size);
        output.show(Batch::new(painter.gpu()), painter.frame(), true).map(drop)
    }

    fn button(&mut self, input: Option<Input>, state: ElementState) {
        let event = if state.is_pressed() { UiEvent::Pressed } else { UiEvent::Released };
        input.into_iter().for_each(|input| self.preview.input(event(input)));
    }
}

impl<Watch: FnMut(&mut WipePreview, Duration)> ApplicationHandler for PreviewWindow<Watch> {
    /// The first frame opens the window.
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(display) = &mut self.display else { return };
        display.handle(&event, event_loop);
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => match key_input(&event) {
                Some(Input::Escape) => event_loop.exit(),
                input => self.button(input, event.state),
            },
            WindowEvent::MouseInput { state, button, .. } => self.button(mouse_button(button), state),
            WindowEvent::CursorMoved { position, .. } => {
                self.preview.input(UiEvent::Pointer(position.into()))
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !event_loop.exiting() {
            self.outcome = self.frame(event_loop);
        }
        if self.outcome.is_err() {
            event_loop.exit();
        }
    }
}
