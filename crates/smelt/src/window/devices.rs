//! Passes on what the keyboard, the mouse and gamepads do.

use smelt_app::App;
use smelt_settings::{Input, MouseMode};
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::EventLoop;
use winit::keyboard::PhysicalKey;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::Window;

use super::display::Display;
use super::gamepad::{Gamepads, Sticks};
use super::grab::Grab;
use super::mouse::Mouse;
use crate::cli::WindowArgs;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;
/// How far the left stick is pushed to move in a menu.
const MENU_TILT: f32 = 0.5;

#[derive(Default)]
pub(super) struct Devices {
    uses_mouse: bool,
    may_grab: bool,
    is_x11: bool,
    focused: bool,
    alt_held: bool,
    grab: Grab,
    mouse: Mouse,
    /// The part of a notch that has been scrolled.
    scrolled: f64,
    gamepads: Gamepads,
    /// The direction button that the left stick is standing in for.
    stick_button: Option<Input>,
}

impl Devices {
    pub(super) fn new(event_loop: &EventLoop<()>, args: &WindowArgs) -> Self {
        let display = event_loop.display_handle().map(|display| display.as_raw());
        Self {
            uses_mouse: !args.nomouse,
            may_grab: !args.nomouse && !args.nograbmouse,
            is_x11: matches!(display, Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_))),
            ..Self::default()
        }
    }

    /// Does what is due once a frame: takes or frees the pointer, and reads the gamepads.
    pub(super) fn update(&mut self, app: &mut App, window: &Window, is_first_frame: bool) {
        let settings = app.preferences();
        let wanted = self.focused && app.wants_mouse() && self.may_grab;
        self.grab.update(window, wanted, settings.mouse_mode == MouseMode::Pointer);

        // Looking for gamepads takes a moment, which the first frame does not wait for.
        if is_first_frame {
            return;
        }
        let polled = settings.gamepad.then(|| self.gamepads.poll(settings.gamepad_dead_zone as f32 / 100.0));
        let (buttons, sticks) = polled.filter(|_| self.focused).unwrap_or_default();
        for (input, pressed) in buttons {
            if pressed { app.press(input) } else { app.release(input) }
        }
        app.hold_sticks(sticks.left, sticks.right);

        let button = direction(sticks).filter(|_| app.is_menu_open());
        if button != self.stick_button {
            std::mem::replace(&mut self.stick_button, button).into_iter().for_each(|last| app.release(last));
            button.into_iter().for_each(|button| app.press(button));
        }
    }

    pub(super) fn window_event(&mut self, event: WindowEvent, app: &mut App, display: &Display) {
        match event {
            WindowEvent::Focused(focused) => {
                self.focused = focused;
                if !focused {
                    app.release_all();
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.alt_held = modifiers.state().alt_key(),
            // Keys that were down when the focus came, such as the Tab of Alt+Tab, were not meant for the game.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event, app),
            WindowEvent::MouseInput { state, button, .. } if self.uses_mouse => match mouse_button(button) {
                Some(input) if state.is_pressed() => app.press(input),
                Some(input) => app.release(input),
                None => {}
            },
            WindowEvent::MouseWheel { delta, .. } if self.uses_mouse => self.scroll(delta, app),
            WindowEvent::CursorMoved { position, .. } => self.pointer_moved(position, app, display),
            _ => {}
        }
    }

    pub(super) fn raw_motion(&mut self, report: (f64, f64), app: &mut App) {
        if !self.uses_mouse || !self.focused || self.mouse.is_echo(report, self.is_x11 && self.grab.is_held())
        {
            return;
        }
        match app.preferences().mouse_mode {
            MouseMode::Auto => app.move_mouse(self.mouse.distance(report)),
            MouseMode::Raw => app.move_mouse(report),
            MouseMode::Pointer => {}
        }
    }

    fn key(&mut self, event: &KeyEvent, app: &mut App) {
        let input = key_input(event);
        match (input, event.state) {
            (Some(input), ElementState::Released) => app.release(input),
            (Some(_), ElementState::Pressed) if event.repeat => {}
            (Some(Input::Enter), ElementState::Pressed) if self.alt_held => app.toggle_fullscreen(),
            // Alt+Tab is the desktop's, although Alt alone strafes.
            (Some(Input::Tab), ElementState::Pressed) if self.alt_held => {}
            (Some(input), ElementState::Pressed) => app.press(input),
            (None, _) => {}
        }
        if event.state.is_pressed() && (!event.repeat || app.is_menu_open()) {
            let typed = event.text.iter().flat_map(|text| text.chars());
            typed.filter(|typed| !typed.is_control()).for_each(|typed| app.type_char(typed));
        }
    }

    fn scroll(&mut self, delta: MouseScrollDelta, app: &mut App) {
        self.scrolled += match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches.into(),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
        };
        let input = if self.scrolled > 0.0 { Input::WheelUp } else { Input::WheelDown };
        for _ in 0..self.scrolled.abs() as u8 {
            app.press(input);
            app.release(input);
        }
        self.scrolled = self.scrolled.fract();
    }

    fn pointer_moved(
        &mut self,
        PhysicalPosition { x, y }: PhysicalPosition<f64>,
        app: &mut App,
        display: &Display,
    ) {
        let [width, height] = display.size().map(f64::from);
        if !(self.uses_mouse && app.wants_mouse()) {
            app.point_at([x, y], display.size());
            self.mouse.forget_pointer();
        } else if self.focused && app.preferences().mouse_mode == MouseMode::Pointer {
            app.move_mouse(self.mouse.pointer_distance((x, y)));
            let has_strayed = (x / width - 0.5).abs().max((y / height - 0.5).abs()) > 0.25;
            let middle = PhysicalPosition::new(width / 2.0, height / 2.0);
            if has_strayed && self.grab.is_held() && display.window().set_cursor_position(middle).is_ok() {
                self.mouse.forget_pointer();
            }
        }
    }
}

pub(super) fn key_input(event: &KeyEvent) -> Option<Input> {
    match event.physical_key {
        PhysicalKey::Code(code) => Input::from_key_code(&format!("{code:?}")),
        PhysicalKey::Unidentified(_) => None,
    }
}

pub(super) fn mouse_button(button: MouseButton) -> Option<Input> {
    match button {
        MouseButton::Left => Some(Input::MouseLeft),
        MouseButton::Right => Some(Input::MouseRight),
        MouseButton::Middle => Some(Input::MouseMiddle),
        MouseButton::Back => Some(Input::MouseBack),
        MouseButton::Forward => Some(Input::MouseForward),
        MouseButton::Other(_) => None,
    }
}

/// The direction button nearest to the left stick's tilt.
fn direction(Sticks { left: [right, up], .. }: Sticks) -> Option<Input> {
    let tilts =
        [(up, Input::PadUp), (-up, Input::PadDown), (right, Input::PadRight), (-right, Input::PadLeft)];
    let furthest = tilts.into_iter().max_by(|one, other| one.0.total_cmp(&other.0));
    furthest.filter(|&(tilt, _)| tilt > MENU_TILT).map(|(_, button)| button)
}
