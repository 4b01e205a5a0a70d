//! Whether anything in a map can end it.

use std::collections::HashSet;

use smelt_defs::{Action, Definitions, Engine, State, ThingInfo, ThingType};
use smelt_sim::specials::{LineType, Purpose, SectorKind};
use smelt_sim::{Compat, Complevel, Options};

use super::Subject;
use crate::problem::{Kind, Problem};

pub(super) fn check(subject: &Subject) -> Option<Problem> {
    let Subject { map, complevel, .. } = *subject;
    let is_exit = |special| works_as_exit(special, complevel);
    let ends_level = |state: &State| match state.action {
        Some(Action::BrainDie) => true,
        Some(Action::LineEffect) => is_exit(state.misc[0] as u16),
        _ => false,
    };
    let kinds: HashSet<ThingType> = subject.things.iter().map(|thing| thing.kind).collect();
    let definitions = &subject.files.definitions;
    let has_exit = map.lines.iter().any(|line| is_exit(line.special))
        || map.sectors.iter().any(|sector| SectorKind::new(sector.special).ends_level(complevel))
        || kinds.iter().any(|&kind| can_enter(definitions, kind, ends_level))
        || kinds.iter().any(|&kind| is_last_boss(subject, kind));
    (!has_exit).then(|| Problem::new(Kind::NoExit, "no line, sector or boss ends it"))
}

fn works_as_exit(special: u16, complevel: Complevel) -> bool {
    let works = |kind: LineType| match kind.complevel() {
        Complevel::ID24 => complevel >= Complevel::ID24,
        needed => needed.is_vanilla() || !complevel.is_vanilla(),
    };
    LineType::of(special).is_some_and(|kind| kind.purpose() == Purpose::Exit && works(kind))
}

/// Whether the map ends when all things of a type are dead.
fn is_last_boss(subject: &Subject, kind: ThingType) -> bool {
    let definitions = &subject.files.definitions;
    let is_named = match (subject.entry().and_then(|entry| entry.boss_actions.as_ref()), subject.id) {
        (Some(actions), _) => actions
            .iter()
            .any(|action| action.thing == kind && works_as_exit(action.special, subject.complevel)),
        (None, Some(map)) => {
            let compat = Compat::new(subject.complevel, &Options::defaults(subject.complevel));
            compat.boss_ends_map(subject.files.edition.mode(), map, definitions.things[kind].mbf21_flags)
        }
        (None, None) => false,
    };
    is_named && can_enter(definitions, kind, |state| state.action == Some(Action::BossDeath))
}

/// Whether a type of thing can come to a state that passes a test. MBF's and later actions can jump to any state and
/// spawn any thing, so one that uses them is credited with every state that a patch has changed.
fn can_enter(definitions: &Definitions, kind: ThingType, test: impl Fn(&State) -> bool) -> bool {
    let states = states_of(definitions, &definitions.things[kind]);
    let is_scripted = |state: &&State| state.action.is_some_and(|action| action.engine() >= Engine::Mbf);
    let any_patched_state_passes = || {
        let original = Definitions::default();
        definitions.states.entries().any(|(id, state)| test(state) && *state != original.states[id])
    };
    states.iter().any(|state| test(state)) || (states.iter().any(is_scripted) && any_patched_state_passes())
}

/// The states that a thing can enter without a jump.
fn states_of<'a>(definitions: &'a Definitions, thing: &ThingInfo) -> Vec<&'a State> {
    let living =
        [thing.spawn_state, thing.see_state, thing.pain_state, thing.melee_state, thing.missile_state];
    let mut reached = HashSet::new();
    for mut state in living.into_iter().chain([thing.death_state, thing.gib_state, thing.raise_state]) {
        while reached.insert(state) {
            state = definitions.states[state].next;
        }
    }
    reached.into_iter().map(|state| &definitions.states[state]).collect()
}
