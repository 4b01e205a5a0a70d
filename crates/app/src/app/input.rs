//! Hands input to whoever takes it first: the interface, a demo's playback, the program, or the player's body.

use anyhow::Result;
use smelt_game::Aid;
use smelt_settings::{Action, ActionGroup, Device, Input};
use smelt_ui::{Request, SaveSlot, UiEvent};
use smelt_units::TICS_PER_SECOND;

use super::{App, Task};
use crate::Pace;

const DEMO_JUMP: u32 = 10 * TICS_PER_SECOND;

impl App {
    /// A key or button went down at the first seat. Leave out the system's repeats.
    pub fn press(&mut self, input: Input) {
        if input.device() != Device::Gamepad {
            self.gamepads.note_keys();
        }
        let bound: Vec<_> = self.preferences.bindings.actions(input).collect();
        if bound.contains(&Action::Screenshot) {
            self.tasks.push(Task::Screenshot);
            return;
        }
        if self.tell_interface(UiEvent::Pressed(input)) {
            return;
        }
        if input == Input::KeyT && bound.is_empty() && self.is_in_network_game() {
            return self.start_chat();
        }
        let steers_demo = self.game.demo_length().is_some() && self.options.pace == Pace::RealTime;
        let of_demo =
            bound.iter().find(|action| action.group() == ActionGroup::Demo || **action == Action::Pause);
        if let Some(&action) = of_demo.filter(|_| steers_demo) {
            let outcome = self.steer_demo(action);
            self.report(outcome);
            return;
        }
        for action in bound {
            self.act(action);
            self.seats.first.controls.press(input, action);
        }
    }

    /// A key or button came up.
    pub fn release(&mut self, input: Input) {
        self.tell_interface(UiEvent::Released(input));
        self.seats.first.controls.release(input);
    }

    /// Lets go of everything, for when the window loses the focus and so will not hear of releases.
    pub fn release_all(&mut self) {
        for seat in self.seats.iter_mut() {
            seat.ui.release_all();
            seat.controls.release_all();
        }
    }

    /// A character was typed. It follows the press of its key.
    pub fn type_char(&mut self, typed: char) {
        if !self.tell_interface(UiEvent::Typed(typed)) && !self.is_in_network_game() {
            self.game.set_strict(self.is_strict());
            self.game.type_char(typed);
            self.take_events();
        }
    }

    /// The free pointer is at this pixel of a screen of that size.
    pub fn point_at(&mut self, place: [f64; 2], screen: [u32; 2]) {
        let frame = self.frame_size(screen);
        let scaled =
            [0, 1].map(|axis| (place[axis] * f64::from(frame[axis]) / f64::from(screen[axis])) as f32);
        self.tell_interface(UiEvent::Pointer(scaled));
    }

    /// The mouse moved by this many counts, to the right and toward the player.
    pub fn move_mouse(&mut self, distance: (f64, f64)) {
        let drags_map = self.tell_interface(UiEvent::Motion([distance.0 as f32, distance.1 as f32]));
        if !drags_map && self.wants_mouse() && !self.is_held_by_wipe() {
            self.seats.first.controls.move_mouse(distance, &self.preferences);
        }
    }

    /// Changes between a window and the full screen, and stores the choice.
    pub fn toggle_fullscreen(&mut self) {
        self.preferences.fullscreen ^= true;
        self.tasks.push(Task::Request(Request::SettingsChanged));
    }

    /// Tells whether the interface took the event for itself.
    fn tell_interface(&mut self, event: UiEvent) -> bool {
        let was_open = self.is_menu_open();
        if was_open && matches!(event, UiEvent::Pressed(_)) {
            self.list_sound_devices();
        }
        let is_taken = self.seats.first.ui.handle(event, &self.game, &mut self.preferences);
        if self.is_menu_open() && !was_open {
            self.fill_menus();
        }
        is_taken
    }

    fn act(&mut self, action: Action) {
        let game = &self.game;
        let request = match action {
            Action::CenterView => return self.seats.first.controls.center_view(),
            Action::ToggleFullscreen => return self.toggle_fullscreen(),
            Action::ToggleAlwaysRun => {
                self.preferences.always_run ^= true;
                self.notify(if self.preferences.always_run { "Always run on" } else { "Always run off" });
                Request::SettingsChanged
            }
            Action::QuickSave if !game.is_on_title() => {
                Request::Save { slot: SaveSlot::Quick, name: "Quicksave".to_owned() }
            }
            Action::QuickLoad => Request::Load(SaveSlot::Quick),
            Action::RestartLevel => return self.tasks.push(Task::Restart),
            Action::Rewind if self.is_strict() => return self.notify(Aid::Rewind.refusal()),
            _ => return,
        };
        self.tasks.push(Task::Request(request));
    }

    fn steer_demo(&mut self, action: Action) -> Result<()> {
        let tic = self.game.tic();
        self.playback.was_steered = true;
        match action {
            Action::DemoPause | Action::Pause => self.playback.paused ^= true,
            Action::DemoStep | Action::DemoStepBack => {
                self.playback.paused = true;
                self.seek(if action == Action::DemoStep { tic + 1 } else { tic.saturating_sub(1) })?;
            }
            Action::DemoFaster => self.playback.scale_speed(2.0),
            Action::DemoSlower => self.playback.scale_speed(0.5),
            Action::DemoJumpForward => self.seek(tic.saturating_add(DEMO_JUMP))?,
            Action::DemoJumpBack => self.seek(tic.saturating_sub(DEMO_JUMP))?,
            Action::DemoTakeOver if self.wants_strictness(self.game.is_recording()) => {
                self.notify(Aid::TakeOver.refusal())
            }
            Action::DemoTakeOver => self.take_over(),
            _ => {}
        }
        Ok(())
    }
}
