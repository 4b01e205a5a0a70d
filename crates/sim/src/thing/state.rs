//! Changing a thing's state, and running the state's action.

use std::collections::BTreeSet;

use smelt_defs::{Action, StateId};

use crate::{ThingId, World};

/// The limit on nested actions. It is far deeper than any real patch goes, and shallow enough for any
/// thread's stack.
const MAX_DEPTH: u32 = 500;

/// How deeply actions are nested. A patch can make an action set a state whose action sets another, without
/// end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nesting {
    depth: u32,
    /// Once the limit is reached, no action runs until the outermost has returned.
    unwinding: bool,
    /// Whether the outermost action began because a state's tics ran out, and so is not inside a movement
    /// test.
    is_timed: bool,
}

impl Nesting {
    /// Whether the running action was called by neither another action nor a movement test.
    #[inline]
    pub(crate) fn is_outermost(&self) -> bool {
        self.is_timed && self.depth == 1
    }
}

impl World {
    /// Runs `action` unless actions have nested too deep.
    #[inline(always)]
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

    /// Enters a state and runs its action, then continues through any states of zero tics. The null state
    /// removes the thing. A loop of zero-tic states stops when it reaches a state for the second time.
    #[doc(alias = "P_SetMobjState")]
    pub(crate) fn set_state(&mut self, id: ThingId, state: StateId) {
        self.set_state_inline(id, state);
    }

    /// The same, for the one caller that is hot enough to deserve its own copy.
    #[inline(always)]
    fn set_state_inline(&mut self, id: ThingId, state: StateId) {
        if let Some(next) = self.enter_state(id, state) {
            self.pass_instant_states(id, state, next);
        }
    }

    /// Enters the next state, once the current one's tics have run out.
    #[inline(always)]
    pub(crate) fn advance_state(&mut self, id: ThingId) {
        self.nesting.is_timed = true;
        self.set_state_inline(id, self.level.defs.states[self.things[id].state].next);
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

    /// Enters one state and runs its action. Returns the next state if this one lasts zero tics.
    #[inline(always)]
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
            // Most actions are this one, and a direct call is quicker than the jump among them all.
            self.nested(|world| {
                if action == Action::Chase { world.chase(id) } else { world.run_thing_action(id, action) }
            });
        }
        (self.things[id].tics == 0).then_some(next)
    }
}
