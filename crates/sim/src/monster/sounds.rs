//! Monsters' sight and death sounds. Choosing among a sound's variants takes a random number, so they affect
//! demos.

use smelt_defs::{GameMode, Mbf21Flags, SoundId};

use crate::{SoundSource, ThingId, World, random::RandomClass};

/// A player who dies with less health than this has the high-pitched scream.
const HIGH_SCREAM_HEALTH: i32 = -50;

#[derive(Clone, Copy)]
pub(super) enum MonsterSound {
    Sight,
    Death,
}

impl MonsterSound {
    /// The groups of sounds from which one is chosen at random.
    fn variants(self) -> [&'static [SoundId]; 2] {
        match self {
            Self::Sight => [
                &[SoundId::ZOMBIE_SIGHT_1, SoundId::ZOMBIE_SIGHT_2, SoundId::ZOMBIE_SIGHT_3],
                &[SoundId::IMP_SIGHT_1, SoundId::IMP_SIGHT_2],
            ],
            Self::Death => [
                &[SoundId::ZOMBIE_DEATH_1, SoundId::ZOMBIE_DEATH_2, SoundId::ZOMBIE_DEATH_3],
                &[SoundId::IMP_DEATH_1, SoundId::IMP_DEATH_2],
            ],
        }
    }
}

impl World {
    pub(super) fn start_monster_sound(&mut self, id: ThingId, mut sound: SoundId, kind: MonsterSound) {
        if let Some(variants) = kind.variants().into_iter().find(|variants| variants.contains(&sound)) {
            let class =
                if matches!(kind, MonsterSound::Sight) { RandomClass::See } else { RandomClass::Scream };
            sound = variants[self.next_random(class) as usize % variants.len()];
        }
        let is_full_volume = self.things[id].has_mbf21(Mbf21Flags::BOSS | Mbf21Flags::FULL_VOLUME_SOUNDS);
        self.start_sound(sound, if is_full_volume { SoundSource::Everywhere } else { id.into() });
    }

    #[doc(alias = "A_Scream")]
    pub(crate) fn scream(&mut self, id: ThingId) {
        self.start_monster_sound(id, self.info(id).death_sound, MonsterSound::Death);
    }

    #[doc(alias = "A_PlayerScream")]
    pub(crate) fn player_scream(&mut self, id: ThingId) {
        let is_high =
            self.things[id].health < HIGH_SCREAM_HEALTH && self.rules().game_mode != GameMode::Shareware;
        self.start_sound(if is_high { SoundId::PLAYER_DEATH_HIGH } else { SoundId::PLAYER_DEATH }, id);
    }
}
