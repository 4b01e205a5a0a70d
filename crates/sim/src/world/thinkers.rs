//! The list of thinkers: the things and specials that run in each tic, in the order in which they were
//! spawned.

use serde::{Deserialize, Serialize};
use smelt_defs::Definitions;

use crate::{
    ThingId, Things, World,
    specials::SpecialId,
    thing::{IdleRules, Left},
};

/// A place in the thinking order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Thinker {
    Thing(ThingId),
    Special(SpecialId),
    /// A thinker that has ended. It holds its place until the list is compacted, so that indices stay valid
    /// during a tic.
    Gone,
}

/// A thinker's tic, or the end of it, that needs the whole world.
enum Work {
    NextState(ThingId),
    Whole(Thinker),
}

impl World {
    /// Runs every thinker once. One that is spawned meanwhile runs in the same tic, so the loop uses an index
    /// instead of an iterator.
    #[inline(never)]
    pub(super) fn run_thinkers(&mut self) {
        let rules = self.idle_rules();
        let (mut next, mut gone) = (0, 0);
        while self.fault.is_none()
            && let Some((index, work)) =
                tick_idle_things(&self.thinkers, next, &mut self.things, rules, &self.level.defs)
        {
            let stays = match work {
                Work::NextState(id) => {
                    self.advance_state(id);
                    true
                }
                Work::Whole(Thinker::Thing(id)) => self.think_thing(id),
                Work::Whole(Thinker::Special(id)) => self.run_special(id),
                Work::Whole(Thinker::Gone) => false,
            };
            if !stays {
                self.thinkers[index] = Thinker::Gone;
                gone += 1;
            }
            next = index + 1;
        }
        if gone > self.thinkers.len() / 32 {
            self.thinkers.retain(|&thinker| thinker != Thinker::Gone);
        }
    }
}

/// Runs the tics of idle things from the index `first` on, and returns the next thinker that has more to do. It takes
/// no `World`, which lets the compiler keep everything in registers.
#[inline(always)]
fn tick_idle_things(
    thinkers: &[Thinker],
    first: usize,
    things: &mut Things,
    rules: IdleRules,
    defs: &Definitions,
) -> Option<(usize, Work)> {
    for (index, &thinker) in (first..).zip(thinkers.get(first..)?) {
        let Thinker::Thing(id) = thinker else { return Some((index, Work::Whole(thinker))) };
        match things.undisturbed(id).tick_if_idle(rules, defs) {
            Left::Nothing => {}
            Left::NextState => return Some((index, Work::NextState(id))),
            Left::Everything => return Some((index, Work::Whole(thinker))),
        }
    }
    None
}
