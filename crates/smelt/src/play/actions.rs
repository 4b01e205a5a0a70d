//! Hands input to whoever takes it first: the interface, a demo's playback, the program, or the player's body.

use std::time::Duration;

use anyhow::Result;
use smelt_settings::{Action, ActionGroup, Input};
use smelt_ui::{Request, SaveSlot, UiEvent};
use smelt_units::TICS_PER_SECOND;

use super::{Chore, Pace, Play};
use crate::input::Sticks;
use crate::stage::Stage;

const DEMO_JUMP: u32 = 10 * TICS_PER_SECOND;

impl Play {
    pub(crate) fn press(&mut self, input: Input) {
        let bound: Vec<_> = self.stage.settings.bindings.actions(input).collect();
        if bound.contains(&Action::Screenshot) {
            self.chores.push(Chore::Screenshot);
            return;
        }
        if self.tell_interface(UiEvent::Pressed(input)) {
            return;
        }
        let steers_demo = self.stage.game.demo_length().is_some() && self.pace == Pace::RealTime;
        let of_demo =
            bound.iter().find(|action| action.group() == ActionGroup::Demo || **action == Action::Pause);
        if let Some(&action) = of_demo.filter(|_| steers_demo) {
            let outcome = self.steer_demo(action);
            self.tell_failure(outcome);
            return;
        }
        for action in bound {
            self.act(action);
            self.controls.press(input, action);
        }
    }

    pub(crate) fn release(&mut self, input: Input) {
        self.tell_interface(UiEvent::Released(input));
        self.controls.release(input);
    }

    /// For when the window loses the focus, and so will not hear of releases.
    pub(crate) fn release_all(&mut self) {
        self.stage.ui.release_all();
        self.controls.release_all();
    }

    pub(crate) fn type_char(&mut self, typed: char) {
        if !self.tell_interface(UiEvent::Typed(typed)) {
            self.stage.game.type_char(typed);
            self.take_events();
        }
    }

    /// The pointer is at this pixel of the frame.
    pub(crate) fn point_at(&mut self, place: [f32; 2]) {
        self.tell_interface(UiEvent::Pointer(place));
    }

    pub(crate) fn move_mouse(&mut self, distance: (f64, f64)) {
        let drags_map = self.tell_interface(UiEvent::Motion([distance.0 as f32, distance.1 as f32]));
        if !drags_map && self.wants_mouse() && self.transition.is_none() {
            self.controls.move_mouse(distance, &self.stage.settings);
        }
    }

    pub(crate) fn hold_sticks(&mut self, sticks: Sticks, elapsed: Duration) {
        let steers = !self.stage.ui.menu_open() && !self.stage.game.is_paused();
        self.controls.hold_sticks(
            if steers { sticks } else { Sticks::default() },
            elapsed,
            &self.stage.settings,
        );
    }

    pub(crate) fn toggle_fullscreen(&mut self) {
        self.stage.settings.fullscreen ^= true;
        self.chores.push(Chore::Menu(Request::SettingsChanged));
    }

    /// Tells whether the interface took the event for itself.
    fn tell_interface(&mut self, event: UiEvent) -> bool {
        let Stage { game, ui, settings } = &mut self.stage;
        ui.input(event, game, settings)
    }

    fn act(&mut self, action: Action) {
        let Stage { game, ui, settings } = &mut self.stage;
        let request = match action {
            Action::CenterView => return self.controls.center_view(),
            Action::ToggleFullscreen => return self.toggle_fullscreen(),
            Action::ToggleAlwaysRun => {
                settings.always_run ^= true;
                ui.notify(if settings.always_run { "Always run on" } else { "Always run off" });
                Request::SettingsChanged
            }
            Action::QuickSave if !game.is_on_title() => {
                Request::Save { slot: SaveSlot::Quick, name: "Quicksave".to_owned() }
            }
            Action::QuickLoad => Request::Load(SaveSlot::Quick),
            Action::RestartLevel => match game.map().zip(game.setup()).filter(|_| game.is_live()) {
                // A recording starts again from its own beginning.
                Some((map, setup)) => Request::NewGame {
                    map: if game.is_recording() { setup.map } else { map },
                    skill: setup.skill,
                },
                None => return,
            },
            _ => return,
        };
        self.chores.push(Chore::Menu(request));
    }

    fn steer_demo(&mut self, action: Action) -> Result<()> {
        let tic = self.stage.game.tic();
        self.steering.touched = true;
        match action {
            Action::DemoPause | Action::Pause => self.steering.paused ^= true,
            Action::DemoStep | Action::DemoStepBack => {
                self.steering.paused = true;
                self.seek(if action == Action::DemoStep { tic + 1 } else { tic.saturating_sub(1) })?;
            }
            Action::DemoFaster => self.steering.scale_speed(2.0),
            Action::DemoSlower => self.steering.scale_speed(0.5),
            Action::DemoJumpForward => self.seek(tic.saturating_add(DEMO_JUMP))?,
            Action::DemoJumpBack => self.seek(tic.saturating_sub(DEMO_JUMP))?,
            Action::DemoTakeOver => self.take_over(),
            _ => {}
        }
        Ok(())
    }
}
