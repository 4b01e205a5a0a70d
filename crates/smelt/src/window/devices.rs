//! Passes on what the keyboard, the mouse and gamepads do.

use std::time::{Duration, Instant};

use smelt_app::{App, Area, Gamepad};
use smelt_settings::{Input, MouseMode};
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::window::Window;

use super::display::Display;
use super::gamepad::Gamepads;
use super::grab::{self, Grab, Pointer};
use super::keyboard::{self, key_input};
use super::mouse::Mouse;
use super::system::Platform;
use super::wheel::Wheel;
use crate::cli::WindowArgs;

pub(super) struct Devices {
    platform: Platform,
    uses_mouse: bool,
    may_grab: bool,
    focused: bool,
    alt_held: bool,
    grab: Grab,
    mouse: Mouse,
    wheel: Wheel,
    last_scroll: Option<Instant>,
    gamepads: Gamepads,
}

impl Devices {
    pub(super) fn new(platform: Platform, args: &WindowArgs) -> Self {
        Self {
            platform,
            uses_mouse: !args.nomouse,
            may_grab: !args.nomouse && !args.nograbmouse,
            focused: false,
            alt_held: false,
            grab: Grab::new(platform),
            mouse: Mouse::default(),
            wheel: Wheel::default(),
            last_scroll: None,
            gamepads: Gamepads::default(),
        }
    }

    /// Does what is due once a frame: takes or frees the pointer, and reads the gamepads.
    pub(super) fn update(&mut self, app: &mut App, window: &Window, is_first_frame: bool) {
        let wanted = self.focused && app.wants_mouse() && self.may_grab;
        let was_held = self.grab.is_held();
        self.grab.update(window, wanted, self.mouse_mode(app) == MouseMode::Pointer);
        if self.grab.is_held() != was_held {
            self.mouse.forget_pointer();
        }

        // Looking for gamepads takes a moment, which the first frame does not wait for.
        if is_first_frame {
            return;
        }
        let (mut held, buttons) =
            if app.preferences().gamepad { self.gamepads.poll() } else { Default::default() };
        if !self.focused {
            held.iter_mut().for_each(Gamepad::let_go);
        }
        app.hold_gamepads(&held);
        for (id, input, pressed) in buttons.into_iter().filter(|_| self.focused) {
            if pressed { app.press_on(id, input) } else { app.release_on(id, input) }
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
        let echoes = self.platform == Platform::X11 && self.grab.is_held();
        if !self.uses_mouse || !self.focused || self.mouse.is_echo(report, echoes) {
            return;
        }
        match self.mouse_mode(app) {
            MouseMode::Auto => app.move_mouse(self.mouse.distance(report)),
            MouseMode::Raw => app.move_mouse(report),
            MouseMode::Pointer => {}
        }
    }

    fn mouse_mode(&self, app: &App) -> MouseMode {
        match app.preferences().mouse_mode {
            MouseMode::Pointer if !grab::can_follow(self.platform) => MouseMode::Raw,
            mode => mode,
        }
    }

    fn key(&mut self, event: &KeyEvent, app: &mut App) {
        let in_play = |input, app: &App| keyboard::in_play(self.platform, input, &app.preferences().bindings);
        match (key_input(event), event.state) {
            (Some(input), ElementState::Released) => {
                if keyboard::is_only_released(self.platform, input) {
                    app.press(input);
                }
                [input, in_play(input, app)].into_iter().for_each(|input| app.release(input));
            }
            (Some(input), ElementState::Pressed) if keyboard::is_only_released(self.platform, input) => {}
            (Some(_), ElementState::Pressed) if event.repeat => {}
            (Some(Input::Enter), ElementState::Pressed) if self.alt_held => app.toggle_fullscreen(),
            // Alt+Tab is the desktop's, although Alt alone strafes.
            (Some(Input::Tab), ElementState::Pressed) if self.alt_held => {}
            (Some(input), ElementState::Pressed) if app.is_menu_open() => app.press(input),
            (Some(input), ElementState::Pressed) => app.press(in_play(input, app)),
            (None, _) => {}
        }
        if event.state.is_pressed() && (!event.repeat || app.is_menu_open()) {
            let typed = event.text.iter().flat_map(|text| text.chars());
            typed.filter(|typed| !typed.is_control()).for_each(|typed| app.type_char(typed));
        }
    }

    fn scroll(&mut self, delta: MouseScrollDelta, app: &mut App) {
        let gap = self.last_scroll.replace(Instant::now()).map_or(Duration::MAX, |last| last.elapsed());
        let notches = self.wheel.notches(self.platform, delta, gap, app.is_menu_open());
        let input = if notches > 0 { Input::WheelUp } else { Input::WheelDown };
        for _ in 0..notches.abs() {
            app.press(input);
            app.release(input);
        }
    }

    fn pointer_moved(
        &mut self,
        PhysicalPosition { x, y }: PhysicalPosition<f64>,
        app: &mut App,
        display: &Display,
    ) {
        let Area { corner, size, .. } = display.picture();
        let place = [x - f64::from(corner[0]), y - f64::from(corner[1])];
        if !(self.uses_mouse && app.wants_mouse()) {
            app.point_at(place, size);
            self.mouse.forget_pointer();
        } else if self.focused && self.mouse_mode(app) == MouseMode::Pointer {
            app.move_mouse(self.mouse.pointer_distance((x, y)));
            let has_strayed =
                [0, 1].iter().any(|&axis| (place[axis] / f64::from(size[axis]) - 0.5).abs() > 0.25);
            if has_strayed && self.grab.is_held() && display.window().centre() {
                self.mouse.forget_pointer();
            }
        }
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
