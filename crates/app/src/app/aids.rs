//! The aids that the application offers. A recording lists each that is used, and strict mode withholds them.

use smelt_game::Aid;
use smelt_settings::Action;

use super::App;

impl App {
    /// Whether aids are barred now. Watching a demo is never strict.
    pub(super) fn is_strict(&self) -> bool {
        self.game.is_live() && self.wants_strictness(self.settled_game().is_recording())
    }

    /// The flag holds for any game, and the setting for recordings.
    pub(super) fn wants_strictness(&self, is_recording: bool) -> bool {
        self.options.runner.strict.unwrap_or(self.preferences.strict && is_recording)
    }

    /// Lists or withholds each aid that the players would have in the coming tic.
    pub(super) fn account_for_aids(&mut self) {
        if !self.game.is_live() {
            return;
        }
        let preferences = &self.preferences;
        let wanted = [
            (Aid::HalfTurn, self.seats.iter().any(|seat| seat.controls.is_tapped(Action::TurnAround))),
            (Aid::FreeLook, self.seats.iter().any(|seat| seat.controls.pitch(preferences) != 0.0)),
            (Aid::Reveal, self.seats.first.ui.is_map_revealed()),
            (Aid::Speed, self.options.runner.speed() != 1.0 && !self.is_in_network_game()),
            (Aid::Ghost, self.runner.has_rival_in(self.game.map())),
            (Aid::Readouts, preferences.show_input || preferences.show_speed || preferences.show_coordinates),
        ];
        for (aid, _) in wanted.into_iter().filter(|&(_, is_wanted)| is_wanted) {
            if self.is_strict() {
                self.withhold(aid);
            } else {
                self.game.note_aid(aid);
                self.note_network_aid(aid);
            }
        }
    }

    /// Speed, ghosts, free look and readouts need no undoing: their users ask [`Self::is_strict`].
    fn withhold(&mut self, aid: Aid) {
        match aid {
            Aid::HalfTurn => {
                self.seats.iter_mut().for_each(|seat| seat.controls.forget_tap(Action::TurnAround))
            }
            Aid::Reveal => self.seats.first.ui.conceal_map(),
            _ => {}
        }
        // A key is answered every time, and a standing choice once.
        if aid == Aid::HalfTurn || !self.runner.refused.contains(&aid) {
            self.runner.refused.push(aid);
            self.warn(aid.refusal());
        }
    }

    /// How fast the game runs, as a share of 35 tics a second.
    pub(super) fn game_speed(&self) -> f64 {
        if self.is_strict() || self.is_in_network_game() { 1.0 } else { self.options.runner.speed() }
    }
}
