//! The one order in which things and specials act.

use std::hint::black_box;

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;

use crate::{ThingId, Things, World, specials::SpecialId, thing::RestRules};

/// With no more thinkers than this, the things stay in the processor's cache from tic to tic.
const FITS_IN_CACHE: usize = 2000;
const FETCH_BATCH: usize = 32;

/// A place in the thinking order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Thinker {
    Thing(ThingId),
    Special(SpecialId),
    /// Keeps the others in their places until the tic is over.
    Gone,
}

impl World {
    /// A thinker that is added meanwhile acts in the same tic, so the list cannot be borrowed.
    pub(super) fn run_thinkers(&mut self) {
        let rules = self.rest_rules();
        let (mut index, mut gone) = (0, 0);
        let mut fetched = if self.thinkers.len() > FITS_IN_CACHE { 0 } else { usize::MAX };
        while self.fault.is_none() {
            index += pass_waiting(&self.thinkers[index..], &mut self.things, rules);
            if index >= fetched {
                fetched = index + FETCH_BATCH;
                fetch(&self.thinkers[index..], &self.things);
            }
            let stays = match self.thinkers.get(index) {
                Some(&Thinker::Thing(id)) => self.think_thing(id),
                Some(&Thinker::Special(id)) => self.run_special(id),
                Some(Thinker::Gone) => false,
                None => break,
            };
            if !stays {
                self.thinkers[index] = Thinker::Gone;
                gone += 1;
            }
            index += 1;
        }
        if gone > self.thinkers.len() / 32 {
            self.thinkers.retain(|&thinker| thinker != Thinker::Gone);
        }
    }

    fn rest_rules(&self) -> RestRules {
        let flag_if = |holds, flag| if holds { flag } else { ThingFlags::empty() };
        RestRules {
            mbf_things: self.compat.mbf_things,
            respawning: flag_if(self.rules().respawning_monsters(), ThingFlags::COUNT_KILL),
            in_danger: flag_if(self.level.has_deadly_floors, ThingFlags::SHOOTABLE),
        }
    }
}

/// Passes the tic for the things at the head of the list that only wait, and says how many those are.
/// Apart from the rest of the world, this loop keeps all that it needs in registers.
#[inline]
fn pass_waiting(thinkers: &[Thinker], things: &mut Things, rules: RestRules) -> usize {
    let is_busy = |thinker: &Thinker| !matches!(*thinker, Thinker::Thing(id) if things[id].wait(rules));
    thinkers.iter().position(is_busy).unwrap_or(thinkers.len())
}

/// Reads a batch of things at once, so that their cache misses overlap.
fn fetch(thinkers: &[Thinker], things: &Things) {
    let read = |thinker: &Thinker| match *thinker {
        Thinker::Thing(id) => things[id].tics ^ things[id].reaction_time,
        _ => 0,
    };
    black_box(thinkers.iter().take(FETCH_BATCH).map(read).fold(0, |sum, word| sum ^ word));
}
