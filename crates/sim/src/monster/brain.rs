//! Doom II's final boss, the Icon of Sin, and the spawn cubes that it spits.

use serde::{Deserialize, Serialize};
use smelt_defs::{GameMode, SoundId, StateId, ThingType};
use smelt_units::{Fixed, Point};

use super::target::FieldOfView;
use crate::{
    Skill, SoundSource, ThingId, World,
    random::RandomClass,
    thing::{SpawnHeight, Status},
};

/// The monster that a cube spawns is the first whose bound is above a random number, or else a baron.
const CUBE_CONTENTS: [(i32, ThingType); 10] = [
    (50, ThingType::IMP),
    (90, ThingType::DEMON),
    (120, ThingType::SPECTRE),
    (130, ThingType::PAIN_ELEMENTAL),
    (160, ThingType::CACODEMON),
    (162, ThingType::ARCH_VILE),
    (172, ThingType::REVENANT),
    (192, ThingType::ARACHNOTRON),
    (222, ThingType::MANCUBUS),
    (246, ThingType::HELL_KNIGHT),
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Brain {
    /// The spawn spots, which cubes are aimed at in turn.
    pub(crate) targets: Vec<ThingId>,
    pub(crate) next_target: usize,
    /// On the two easiest skills the boss spits only every other time.
    pub(crate) spat_last_time: bool,
}

impl World {
    pub(crate) fn find_brain_targets(&mut self) {
        if self.rules().game_mode == GameMode::Commercial {
            self.brain.targets = self
                .things()
                .filter(|(_, thing)| thing.kind == ThingType::BOSS_TARGET)
                .map(|(id, _)| id)
                .collect();
        }
    }

    #[doc(alias = "A_BrainAwake")]
    pub(crate) fn wake_brain(&mut self) {
        if self.compat.brain_restarts_on_waking {
            self.brain.next_target = 0;
            self.brain.spat_last_time = false;
        }
        self.start_sound(SoundId::BOSS_SIGHT, SoundSource::Everywhere);
    }

    #[doc(alias = "A_BrainSpit")]
    pub(crate) fn spit_cube(&mut self, id: ThingId) {
        let brain = &mut self.brain;
        let Some(&target) = brain.targets.get(brain.next_target) else { return };
        brain.spat_last_time = !brain.spat_last_time;
        if self.level.rules.skill <= Skill::Easy && !brain.spat_last_time {
            return;
        }
        brain.next_target = (brain.next_target + 1) % brain.targets.len();

        let cube = self.spawn_missile(id, target, ThingType::SPAWN_CUBE);
        // A cube arrives after a count of states, which Doom works out from the north-south distance alone.
        let distance = self.things[target].position.y - self.things[id].position.y;
        let states =
            distance / self.things[cube].momentum.y.0 / self.defs().states[self.things[cube].state].tics;
        self.things[cube].target = Some(target);
        self.things[cube].reaction_time = (states.0 as i16).into();
        self.set_friendly(cube, self.things[id].is_friend());
        self.update_monster_list(cube);
        self.start_sound(SoundId::BOSS_SPIT, SoundSource::Everywhere);
    }

    #[doc(alias = "A_SpawnFly")]
    pub(crate) fn fly_cube(&mut self, cube: ThingId) {
        let remaining = &mut self.things[cube].reaction_time;
        *remaining = remaining.wrapping_sub(1);
        if *remaining != 0 {
            return;
        }
        let spot = &self.things[self.things[cube].target.unwrap_or(ThingId::NOBODY)];
        let (position, height) = (spot.position, SpawnHeight::At(spot.z));
        let fire = self.spawn(ThingType::SPAWN_FIRE, position, height);
        self.start_sound(SoundId::TELEPORT, fire);

        let number = self.next_random(RandomClass::SpawnCube);
        let kind = CUBE_CONTENTS
            .iter()
            .find(|&&(bound, _)| number < bound)
            .map_or(ThingType::BARON, |&(_, kind)| kind);
        let monster = self.spawn(kind, position, height);
        self.things[monster].status.insert(Status::FROM_CUBE);
        self.set_friendly(monster, self.things[cube].is_friend());
        self.update_monster_list(monster);
        if self.look_for_targets(monster, FieldOfView::AllRound) {
            self.set_state(monster, self.info(monster).see_state);
        }
        self.teleport_move(monster, self.things[monster].position, true);
        self.remove(cube);
    }

    /// Spawns a row of explosions across the wall in front of the boss.
    #[doc(alias = "A_BrainScream")]
    pub(crate) fn brain_scream(&mut self, id: ThingId) {
        for x in (-196..320).step_by(8) {
            self.spawn_brain_explosion(
                self.things[id].position + Point::from_ints(x, -320),
                RandomClass::BrainScream,
            );
        }
        self.start_sound(SoundId::BOSS_DEATH, SoundSource::Everywhere);
    }

    #[doc(alias = "A_BrainExplode")]
    pub(crate) fn renew_brain_explosion(&mut self, id: ThingId) {
        let drift = Point::new(Fixed(self.random_spread(RandomClass::BrainExplosion) << 11), Fixed::ZERO);
        self.spawn_brain_explosion(self.things[id].position + drift, RandomClass::BrainExplosion);
    }

    fn spawn_brain_explosion(&mut self, position: Point, class: RandomClass) {
        // The original adds 128 in fixed point, which is 1/512 of a unit, where it surely meant 128 units.
        let z = Fixed(128) + Fixed::from_int(self.next_random(class) * 2);
        let id = self.spawn(ThingType::ROCKET, position, SpawnHeight::At(z));
        self.things[id].momentum_z = Fixed(self.next_random(class) << 9);
        self.set_state(id, StateId::BRAIN_EXPLOSION);
        self.shorten_state_randomly(id, class, 7);
    }
}
