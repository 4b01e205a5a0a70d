//! Monsters' cries. Picking one of several draws a random number, so they are part of the rules.

use smelt_defs::{GameMode, Mbf21Flags, SoundId};

use crate::{SoundSource, ThingId, World, random::Chance};

/// A player who dies with less health than this screams higher.
const MANGLED: i32 = -50;

#[derive(Clone, Copy)]
pub(super) enum Cry {
    Sight,
    Death,
}

impl Cry {
    /// The sets of sounds that stand in for each other.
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
    pub(super) fn cry_out(&mut self, id: ThingId, mut sound: SoundId, cry: Cry) {
        if let Some(variants) = cry.variants().into_iter().find(|variants| variants.contains(&sound)) {
            let chance = if matches!(cry, Cry::Sight) { Chance::Voice } else { Chance::Scream };
            sound = variants[self.draw(chance) as usize % variants.len()];
        }
        let carries = self.things[id].has_mbf21(Mbf21Flags::BOSS | Mbf21Flags::FULL_VOLUME_SOUNDS);
        self.play(sound, if carries { SoundSource::Everywhere } else { id.into() });
    }

    #[doc(alias = "A_Scream")]
    pub(crate) fn scream(&mut self, id: ThingId) {
        self.cry_out(id, self.info(id).death_sound, Cry::Death);
    }

    #[doc(alias = "A_PlayerScream")]
    pub(crate) fn player_scream(&mut self, id: ThingId) {
        let mangled = self.things[id].health < MANGLED && self.rules().game_mode != GameMode::Shareware;
        self.play(if mangled { SoundId::PLAYER_DEATH_HIGH } else { SoundId::PLAYER_DEATH }, id);
    }
}
