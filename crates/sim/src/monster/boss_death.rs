//! What happens when the last boss of a type dies: a floor moves, a door opens or the level ends.

use smelt_defs::{GameMode, MapId, Mbf21Flags, ThingFlags};

use crate::{Compat, Exit, ThingId, World, specials::BossEffect};

enum Outcome {
    Effect(BossEffect),
    Exit,
}

impl World {
    #[doc(alias = "A_BossDeath")]
    pub(crate) fn boss_death(&mut self, id: ThingId) {
        if !self.players.iter().any(|player| player.in_game && player.health > 0) {
            return;
        }
        let kind = self.things[id].kind;
        if let Some(actions) = &self.rules().boss_actions {
            let actions: Vec<_> = actions.iter().filter(|action| action.boss == kind).copied().collect();
            if !actions.is_empty() && self.is_last_of_its_kind(id) {
                actions.iter().for_each(|action| self.activate_for_boss(action.special, action.tag, id));
            }
            return;
        }
        let (rules, flags) = (self.rules(), self.things[id].mbf21_flags);
        match self
            .compat
            .built_in_outcome(rules.game_mode, rules.map, flags)
            .filter(|_| self.is_last_of_its_kind(id))
        {
            Some(Outcome::Effect(effect)) => self.boss_effect(effect),
            Some(Outcome::Exit) => self.exit = Some(Exit::Normal),
            None => {}
        }
    }

    #[doc(alias = "A_KeenDie")]
    pub(crate) fn keen_death(&mut self, id: ThingId) {
        self.set_flags(id, ThingFlags::SOLID, false);
        if self.is_last_of_its_kind(id) {
            self.boss_effect(BossEffect::OpenDoor);
        }
    }

    fn is_last_of_its_kind(&self, id: ThingId) -> bool {
        let kind = self.things[id].kind;
        !self.things().any(|(other, thing)| other != id && thing.kind == kind && thing.is_alive())
    }
}

impl Compat {
    /// Whether the death of the last monster with these flags ends a map that has no boss actions of its own.
    pub fn boss_ends_map(&self, mode: GameMode, map: MapId, flags: Mbf21Flags) -> bool {
        matches!(self.built_in_outcome(mode, map, flags), Some(Outcome::Exit))
    }

    fn built_in_outcome(
        &self,
        mode: GameMode,
        MapId { episode, map }: MapId,
        flags: Mbf21Flags,
    ) -> Option<Outcome> {
        use Outcome::Effect;
        let is = |boss| flags.intersects(boss);
        if mode == GameMode::Commercial {
            return match map {
                7 if is(Mbf21Flags::MAP07_BOSS_1) => Some(Effect(BossEffect::LowerFloor)),
                7 if is(Mbf21Flags::MAP07_BOSS_2) => Some(Effect(BossEffect::RaiseFloor)),
                _ => None,
            };
        }
        // Before The Ultimate Doom, any monster with this action counted as the boss of an eighth map, except
        // for barons outside the first episode.
        let any_will_do = self.any_boss_ends_episode && (episode == 1 || !is(Mbf21Flags::E1M8_BOSS));
        let is_for = |boss| if self.any_boss_ends_episode { any_will_do } else { is(boss) };
        match (episode, map) {
            (1, 8) if is_for(Mbf21Flags::E1M8_BOSS) => Some(Effect(BossEffect::LowerFloor)),
            (2, 8) if is_for(Mbf21Flags::E2M8_BOSS) => Some(Outcome::Exit),
            (3, 8) if is_for(Mbf21Flags::E3M8_BOSS) => Some(Outcome::Exit),
            (4, 6) if is(Mbf21Flags::E4M6_BOSS) => Some(Effect(BossEffect::OpenDoorFast)),
            (4, 8) if is(Mbf21Flags::E4M8_BOSS) => Some(Effect(BossEffect::LowerFloor)),
            (0 | 5.., 8) => Some(Outcome::Exit),
            _ => None,
        }
    }
}
