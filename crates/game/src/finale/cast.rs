//! Doom II's cast call: each monster walks and attacks until it is shot.

use serde::{Deserialize, Serialize};
use smelt_defs::{Definitions, SoundId, StateId, Text, ThingInfo, ThingType};

use super::story::TICS_BEFORE_SKIPPING;
use crate::Event;

const STEPS_BEFORE_ATTACK: u32 = 12;
const MOST_ATTACK_STEPS: u32 = 24;
/// How long a state that would last for ever is shown.
const CORPSE_TICS: i32 = 15;

const MEMBERS: [(ThingType, Text); 17] = [
    (ThingType::ZOMBIEMAN, Text::CAST_ZOMBIEMAN),
    (ThingType::SHOTGUN_GUY, Text::CAST_SHOTGUN_GUY),
    (ThingType::CHAINGUNNER, Text::CAST_CHAINGUNNER),
    (ThingType::IMP, Text::CAST_IMP),
    (ThingType::DEMON, Text::CAST_DEMON),
    (ThingType::LOST_SOUL, Text::CAST_LOST_SOUL),
    (ThingType::CACODEMON, Text::CAST_CACODEMON),
    (ThingType::HELL_KNIGHT, Text::CAST_HELL_KNIGHT),
    (ThingType::BARON, Text::CAST_BARON),
    (ThingType::ARACHNOTRON, Text::CAST_ARACHNOTRON),
    (ThingType::PAIN_ELEMENTAL, Text::CAST_PAIN_ELEMENTAL),
    (ThingType::REVENANT, Text::CAST_REVENANT),
    (ThingType::MANCUBUS, Text::CAST_MANCUBUS),
    (ThingType::ARCH_VILE, Text::CAST_ARCH_VILE),
    (ThingType::SPIDER_MASTERMIND, Text::CAST_SPIDER_MASTERMIND),
    (ThingType::CYBERDEMON, Text::CAST_CYBERDEMON),
    (ThingType::PLAYER, Text::CAST_HERO),
];

/// No actions run here, so the attacks' sounds are tied to states: an attack's first, and steps after it.
const ATTACK_SOUNDS: [(StateId, &[u32], SoundId); 18] = [
    (StateId::ZOMBIEMAN_MISSILE, &[1], SoundId::PISTOL),
    (StateId::SHOTGUN_GUY_MISSILE, &[1], SoundId::SHOTGUN),
    (StateId::CHAINGUNNER_MISSILE, &[1, 2, 3], SoundId::SHOTGUN),
    (StateId::IMP_MELEE, &[2], SoundId::CLAW),
    (StateId::DEMON_MELEE, &[1], SoundId::DEMON_ATTACK),
    (StateId::LOST_SOUL_MISSILE, &[1], SoundId::LOST_SOUL_ATTACK),
    (StateId::CACODEMON_MISSILE, &[1], SoundId::FIREBALL_SHOOT),
    (StateId::HELL_KNIGHT_MELEE, &[1], SoundId::FIREBALL_SHOOT),
    (StateId::BARON_MELEE, &[1], SoundId::FIREBALL_SHOOT),
    (StateId::ARACHNOTRON_MISSILE, &[1], SoundId::PLASMA),
    (StateId::PAIN_ELEMENTAL_MISSILE, &[2], SoundId::LOST_SOUL_ATTACK),
    (StateId::REVENANT_MELEE, &[1], SoundId::REVENANT_SWING),
    (StateId::REVENANT_MELEE, &[3], SoundId::REVENANT_PUNCH),
    (StateId::REVENANT_MISSILE, &[1], SoundId::REVENANT_ATTACK),
    (StateId::MANCUBUS_MISSILE, &[1, 4, 7], SoundId::FIREBALL_SHOOT),
    (StateId::ARCH_VILE_MISSILE, &[1], SoundId::ARCH_VILE_ATTACK),
    (StateId::SPIDER_MASTERMIND_MISSILE, &[1, 2], SoundId::SHOTGUN),
    (StateId::CYBERDEMON_MISSILE, &[1, 3, 5], SoundId::ROCKET_LAUNCH),
];

/// The monster that the cast call is showing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cast {
    /// The state whose sprite to draw, facing the viewer.
    pub state: StateId,
    pub(super) member: usize,
    pub(super) activity: Activity,
    pub(super) tics_left: i32,
    /// States shown since the member last began to walk.
    pub(super) steps: u32,
    pub(super) melee_is_next: bool,
    /// If a button dismisses the cast as it would a text screen, how long that screen has been showing.
    pub(super) text_tics: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Activity {
    Walking,
    Attacking,
    Dying,
}

impl Cast {
    pub(crate) fn new(definitions: &Definitions, text_tics: Option<u32>) -> Self {
        let mut cast = Self {
            state: StateId::NULL,
            member: 0,
            activity: Activity::Walking,
            tics_left: 0,
            steps: 0,
            melee_is_next: false,
            text_tics,
        };
        cast.walk(definitions);
        cast
    }

    /// The caption.
    pub fn name<'a>(&self, definitions: &'a Definitions) -> &'a str {
        &definitions.strings[MEMBERS[self.member % MEMBERS.len()].1]
    }

    pub(super) fn is_dismissable(&self) -> bool {
        self.text_tics.is_some_and(|tics| tics > TICS_BEFORE_SKIPPING)
    }

    pub(super) fn tick(&mut self, shot: bool, definitions: &Definitions, events: &mut Vec<Event>) {
        self.text_tics = self.text_tics.map(|tics| tics.saturating_add(1));
        let sound = if shot && self.activity != Activity::Dying {
            self.activity = Activity::Dying;
            self.set_state(self.info(definitions).death_state, definitions);
            Some(self.info(definitions).death_sound)
        } else {
            self.tics_left = self.tics_left.saturating_sub(1);
            if self.tics_left > 0 { None } else { self.step(definitions) }
        };
        events.extend(sound.filter(|sound| !sound.is_none()).map(Event::Sound));
    }

    fn step(&mut self, definitions: &Definitions) -> Option<SoundId> {
        let state = &definitions.states[self.state];
        if state.tics == -1 || state.next.is_null() {
            self.member = self.member.wrapping_add(1) % MEMBERS.len();
            self.walk(definitions);
            return Some(self.info(definitions).see_sound);
        }
        self.set_state(state.next, definitions);
        self.steps = self.steps.saturating_add(1);
        // The player's attack leads to the spawn state, which lasts for ever and would bring on the next member.
        let rests =
            [self.info(definitions).see_state, self.info(definitions).spawn_state].contains(&state.next);
        match self.activity {
            Activity::Walking if self.steps == STEPS_BEFORE_ATTACK => self.attack(definitions),
            Activity::Attacking if rests || self.steps == MOST_ATTACK_STEPS => self.walk(definitions),
            _ => {}
        }
        let mut sounds = ATTACK_SOUNDS.iter();
        sounds
            .find(|(first, steps, _)| steps.iter().any(|&step| first.plus(step) == state.next))
            .map(|row| row.2)
    }

    fn walk(&mut self, definitions: &Definitions) {
        self.activity = Activity::Walking;
        self.steps = 0;
        self.set_state(self.info(definitions).see_state, definitions);
    }

    fn attack(&mut self, definitions: &Definitions) {
        let info = self.info(definitions);
        let mut attacks = [info.missile_state, info.melee_state];
        attacks.rotate_left(self.melee_is_next.into());
        self.melee_is_next = !self.melee_is_next;
        self.activity = Activity::Attacking;
        self.set_state(attacks.into_iter().find(|state| !state.is_null()).unwrap_or(self.state), definitions);
    }

    fn set_state(&mut self, state: StateId, definitions: &Definitions) {
        self.state = state;
        self.tics_left =
            Some(definitions.states[state].tics).filter(|&tics| tics != -1).unwrap_or(CORPSE_TICS);
    }

    fn info<'a>(&self, definitions: &'a Definitions) -> &'a ThingInfo {
        &definitions.things[MEMBERS[self.member % MEMBERS.len()].0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_member_stays_and_attacks_until_shot_and_then_the_next_comes_on() {
        let definitions = Definitions::default();
        let mut cast = Cast::new(&definitions, None);
        for (kind, name) in MEMBERS.iter().cycle().take(MEMBERS.len() + 1) {
            let mut events = Vec::new();
            (0..400).for_each(|_| cast.tick(false, &definitions, &mut events));
            assert_eq!(cast.name(&definitions), &definitions.strings[*name]);
            assert_eq!(events.is_empty(), *kind == ThingType::PLAYER, "{kind:?}");

            cast.tick(true, &definitions, &mut events);
            assert_eq!(cast.state, definitions.things[*kind].death_state);
            while cast.activity == Activity::Dying {
                cast.tick(false, &definitions, &mut events);
            }
        }
    }
}
