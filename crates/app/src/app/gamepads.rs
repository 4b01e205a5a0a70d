//! Hands each gamepad's buttons and sticks to its seat. The menus, pausing and rewinding are everyone's.

use smelt_settings::{Action, ActionGroup, Input};
use smelt_sim::MAX_PLAYERS;
use smelt_ui::UiEvent;

use super::App;
use crate::seat::Sticks;
use crate::{Gamepad, GamepadId, Pace};

impl App {
    /// These gamepads are connected, and held so. Call it before each frame, and before passing on their buttons.
    pub fn hold_gamepads(&mut self, gamepads: &[Gamepad]) {
        for index in self.gamepads.set_connected(gamepads) {
            let Some(seat) = self.seats.iter_mut().nth(index) else { continue };
            seat.controls.release_all();
            // Its player cannot defend themselves.
            if self.is_split() {
                self.pause();
            }
        }

        let dead_zone = self.preferences.gamepad_dead_zone as f32 / 100.0;
        let steers = !self.is_menu_open() && !self.game.is_paused();
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let own = if index == 0 { self.own_sticks } else { Sticks::default() };
            let sticks = self.gamepads.sticks(Some(index)).furthest(own).outside(dead_zone);
            seat.controls.hold_sticks(if steers { sticks } else { Sticks::default() });
        }

        // In a menu a left stick stands in for the D-pad.
        let button =
            self.gamepads.sticks(None).outside(dead_zone).direction().filter(|_| self.is_menu_open());
        if button != self.stick_button {
            std::mem::replace(&mut self.stick_button, button).into_iter().for_each(|last| self.release(last));
            button.into_iter().for_each(|button| self.press(button));
        }
    }

    /// A stick that is the first seat's and no gamepad's, such as a touch screen's, is here. It counts from the next
    /// [`Self::hold_gamepads`].
    pub fn hold_own_stick(&mut self, left: [f32; 2]) {
        self.own_sticks.left = left;
    }

    /// A gamepad's button went down.
    pub fn press_on(&mut self, id: GamepadId, input: Input) {
        if self.is_menu_open() {
            return self.press(input);
        }
        if input == Input::PadStart && self.gamepads.is_newcomers(id) && self.has_room_to_join() {
            return self.ask_to_join(id);
        }
        self.gamepads.note_use(id);
        let index = self.gamepads.seat_of(id);
        if index == 0 || !self.game.is_live() || self.is_everyones(input) {
            return self.press(input);
        }
        let Some(seat) = self.seats.iter_mut().nth(index) else { return };
        if seat.ui.press_on_automap(input, &self.game, &mut self.preferences) {
            return;
        }
        for action in self.preferences.bindings.actions(input) {
            match action {
                Action::CenterView => seat.controls.center_view(),
                Action::ToggleAlwaysRun => seat.controls.reverses_always_run ^= true,
                _ => seat.controls.press(input, action),
            }
        }
    }

    /// A gamepad's button came up.
    pub fn release_on(&mut self, id: GamepadId, input: Input) {
        let index = self.gamepads.seat_of(id);
        if index == 0 || self.is_menu_open() || !self.game.is_live() || self.is_everyones(input) {
            self.release(input);
        }
        if let Some(seat) = self.seats.iter_mut().nth(index) {
            seat.ui.handle(UiEvent::Released(input), &self.game, &mut self.preferences);
            seat.controls.release(input);
        }
    }

    fn is_everyones(&self, input: Input) -> bool {
        let mut actions = self.preferences.bindings.actions(input);
        actions.any(|action| action.group() == ActionGroup::Game && action != Action::Automap)
    }

    /// A recording holds the same players from its start to its end.
    fn has_room_to_join(&self) -> bool {
        let is_open = self.game.is_on_title() || (self.game.is_live() && !self.game.is_recording());
        is_open
            && self.seats.len() < MAX_PLAYERS
            && !self.is_in_network_game()
            && self.options.pace == Pace::RealTime
    }

    fn ask_to_join(&mut self, id: GamepadId) {
        self.gamepads.reserve(id);
        self.fill_menus();
        let mut party = self.party;
        party.players = self.seats.len();
        self.seats.first.ui.offer_party(party);
        self.seats.first.ui.ask_to_join(&self.game, &mut self.preferences);
    }
}
