//! The list of thinkers: the things and specials that run in each tic, in the order in which they were
//! spawned.

use std::hint::black_box;

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;

use crate::{ThingId, Things, World, specials::SpecialId, thing::IdleRules};

/// With no more thinkers than this, the things stay in the processor's cache from tic to tic, and prefetching
/// is not worth it.
const FITS_IN_CACHE: usize = 2000;
const FETCH_BATCH: usize = 96;

/// A place in the thinking order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Thinker {
    Thing(ThingId),
    Special(SpecialId),
    /// A thinker that has ended. It holds its place until the list is compacted, so that indices stay valid
    /// during a tic.
    Gone,
}

impl World {
    /// Runs every thinker once. One that is spawned meanwhile runs in the same tic, so the loop uses an index
    /// instead of an iterator.
    pub(super) fn run_thinkers(&mut self) {
        let rules = self.idle_rules();
        let (mut index, mut gone) = (0, 0);
        let mut fetched = if self.thinkers.len() > FITS_IN_CACHE { 0 } else { usize::MAX };
        while self.fault.is_none() {
            index += tick_idle_things(&self.thinkers[index..], &mut self.things, rules);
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

    fn idle_rules(&self) -> IdleRules {
        let flag_if = |holds, flag| if holds { flag } else { ThingFlags::empty() };
        IdleRules {
            mbf_things: self.compat.mbf_things,
            respawning: flag_if(self.rules().respawning_monsters(), ThingFlags::COUNT_KILL),
            killed_by_floors: flag_if(self.level.has_deadly_floors, ThingFlags::SHOOTABLE),
        }
    }
}

/// Runs the tic of the idle things at the start of `thinkers`, and returns how many there were. It takes no
/// `World`, which lets the compiler keep everything in registers.
#[inline]
fn tick_idle_things(thinkers: &[Thinker], things: &mut Things, rules: IdleRules) -> usize {
    let is_busy =
        |thinker: &Thinker| !matches!(*thinker, Thinker::Thing(id) if things[id].tick_if_idle(rules));
    thinkers.iter().position(is_busy).unwrap_or(thinkers.len())
}

/// Prefetches a batch of things, so that their cache misses overlap.
fn fetch(thinkers: &[Thinker], things: &Things) {
    let read = |thinker: &Thinker| match *thinker {
        Thinker::Thing(id) => things[id].tics ^ things[id].reaction_time,
        _ => 0,
    };
    black_box(thinkers.iter().take(FETCH_BATCH).map(read).fold(0, |sum, word| sum ^ word));
}
