//! The definitions as Nightmare, `-fast`, Chex Quest and Doom 1.2 change them.

use crate::{Definitions, Misc, ThingFlags, ThingType};

impl Definitions {
    /// Halves the states marked fast, and gives things their fast speeds.
    ///
    /// Doom halves a state of one tic to none, and Boom leaves it.
    pub fn speed_up(&mut self, halve_single_tics: bool) {
        let states = self.states.entries.iter_mut().chain(self.states.negative.values_mut());
        for state in states.filter(|state| state.skill5_fast) {
            if state.tics != 1 || halve_single_tics {
                state.tics >>= 1;
            }
        }
        for thing in &mut self.things.entries {
            thing.speed = thing.fast_speed.unwrap_or(thing.speed);
        }
    }

    /// Makes no thing drop anything as it dies, whatever a patch has said.
    pub fn remove_drops(&mut self) {
        self.things.entries.iter_mut().for_each(|thing| thing.dropped_item = None);
    }

    /// Stops health at 199 where no patch has changed its limit, and makes lost souls count as kills.
    pub fn revert_to_doom_12(&mut self) {
        const MOST_HEALTH: i32 = 199;
        let (misc, usual) = (&mut self.misc, Misc::default());
        misc.patched_max_health.get_or_insert(MOST_HEALTH);
        if misc.max_soulsphere == usual.max_soulsphere {
            misc.max_soulsphere = MOST_HEALTH;
        }
        self.things.edit(ThingType::LOST_SOUL).flags.insert(ThingFlags::COUNT_KILL);
    }
}
