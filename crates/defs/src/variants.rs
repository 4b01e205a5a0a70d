//! The definitions as Nightmare and `-fast` change them.

use crate::Definitions;

impl Definitions {
    /// Halves the states marked fast, and gives things their fast speeds.
    ///
    /// Doom halves a state of one tic to none, and Boom leaves it.
    pub fn speed_up(&mut self, halve_single_tics: bool) {
        for state in self.states.entries.iter_mut().filter(|state| state.skill5_fast) {
            if state.tics != 1 || halve_single_tics {
                state.tics >>= 1;
            }
        }
        for thing in &mut self.things.entries {
            thing.speed = thing.fast_speed.unwrap_or(thing.speed);
        }
    }
}
