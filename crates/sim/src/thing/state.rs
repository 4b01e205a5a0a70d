//! A thing's passage from state to state.

use std::collections::BTreeSet;

use smelt_defs::StateId;

use crate::{ThingId, World};

/// Far deeper than any real patch goes, and shallow enough for any thread's stack.
const MAX_DEPTH: u32 = 500;

/// How deep actions have nested. An action can set a state whose action sets another, without end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nesting {
    depth: u32,
    /// Once the limit is reached, no action runs until the outermost has returned.
    unwinding: bool,
    /// Whether the outermost action came with the end of a state's time, and so interrupts nothing.
    is_timed: bool,
}

impl Nesting {
    /// Whether no other action, and no movement test, waits for this action to return.
    #[inline]
    pub(crate) fn is_outermost(&self) -> bool {
        self.is_timed && self.depth == 1
    }
}

impl World {
    /// Runs `action` unless actions have nested too deep.
    #[inline]
    pub(crate) fn nested(&mut self, action: impl FnOnce(&mut Self)) {
        self.nesting.unwinding |= self.nesting.depth == MAX_DEPTH;
        if !self.nesting.unwinding {
            self.nesting.depth += 1;
            action(self);
            self.nesting.depth -= 1;
            self.nesting.unwinding &= self.nesting.depth > 0;
        }
    }

    /// Runs no more actions until the outermost has returned.
    pub(crate) fn abandon_actions(&mut self) {
        self.nesting.unwinding = self.nesting.depth > 0;
    }

    /// Enters a state and runs its action, then goes on through any that last no time.
    /// The null state removes the thing, and a loop of such states ends where it closes.
    #[doc(alias = "P_SetMobjState")]
    pub(crate) fn set_state(&mut self, id: ThingId, state: StateId) {
        if let Some(next) = self.enter_state(id, state) {
            self.pass_instant_states(id, state, next);
        }
    }

    /// Enters the state that follows one whose time is up.
    #[inline]
    pub(super) fn advance_state(&mut self, id: ThingId) {
        self.nesting.is_timed = true;
        self.set_state(id, self.level.defs.states[self.things[id].state].next);
        self.nesting.is_timed = false;
    }

    #[cold]
    fn pass_instant_states(&mut self, id: ThingId, first: StateId, mut next: StateId) {
        let mut passed = BTreeSet::from([first]);
        while passed.insert(next)
            && let Some(following) = self.enter_state(id, next)
        {
            next = following;
        }
    }

    /// Returns the next state if it follows at once.
    #[inline]
    fn enter_state(&mut self, id: ThingId, state: StateId) -> Option<StateId> {
        self.things[id].state = state;
        if state.is_null() {
            self.remove(id);
            return None;
        }
        let info = &self.level.defs.states[state];
        let (action, next) = (info.action, info.next);
        self.things[id].tics = info.tics;
        if let Some(action) = action {
            self.nested(|world| world.act_thing(id, action));
        }
        (self.things[id].tics == 0).then_some(next)
    }
}
