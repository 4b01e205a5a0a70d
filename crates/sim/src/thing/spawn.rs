//! Spawning and removing things, and the puffs and blood of attacks.

use smelt_defs::{StateId, ThingFlags, ThingType};
use smelt_units::{Fixed, Point};

use super::{MAX_THINGS, Status, Thing};
use crate::{
    Fault, PlayerId, Skill, ThingId, World, attack::MELEE_RANGE, movement::NORMAL_FRICTION,
    random::RandomClass, world::Thinker,
};

/// Where a new thing's feet go.
#[derive(Clone, Copy)]
pub(crate) enum SpawnHeight {
    Floor,
    /// On the floor, or hanging from the ceiling if the type has that flag.
    Natural,
    At(Fixed),
}

impl World {
    /// Spawns a thing. The action of its first state is not run.
    #[doc(alias = "P_SpawnMobj")]
    pub(crate) fn spawn(&mut self, kind: ThingType, position: Point, height: SpawnHeight) -> ThingId {
        let last_look = PlayerId::Green.after(self.next_random(RandomClass::FirstLook) as usize);
        let subsector = self.level.subsector_at(position);
        let sector_id = self.level.map.subsectors[subsector].sector;
        let (sector, info) = (&self.sectors[sector_id], &self.defs().things[kind]);

        let mut flags = info.flags;
        if !self.compat.mbf_things {
            flags.remove(ThingFlags::BOUNCES | ThingFlags::FRIEND | ThingFlags::TOUCHY);
        } else if kind == ThingType::PLAYER {
            flags.insert(ThingFlags::FRIEND);
        }
        let mut status = Status::empty();
        status.set(Status::HAS_SEE_STATE, !info.see_state.is_null());
        status.set(Status::MUSIC_CHANGER, kind == ThingType::MUSIC_CHANGER);
        let z = match height {
            SpawnHeight::Natural if flags.contains(ThingFlags::SPAWN_CEILING) => {
                sector.ceiling_height - info.height
            }
            SpawnHeight::Natural | SpawnHeight::Floor => sector.floor_height,
            SpawnHeight::At(z) => z,
        };

        let thing = Thing {
            kind,
            flags,
            status,
            z,
            last_look,
            previous_position: position,
            previous_z: z,
            sector: sector_id,
            floor_z: sector.floor_height,
            drop_off_z: sector.floor_height,
            ceiling_z: sector.ceiling_height,
            radius: info.radius,
            height: info.height,
            health: info.health,
            mbf21_flags: info.mbf21_flags,
            state: info.spawn_state,
            tics: self.defs().states[info.spawn_state].tics,
            reaction_time: if self.rules().skill == Skill::Nightmare { 0 } else { info.reaction_time },
            friction: NORMAL_FRICTION,
            ..Thing::default()
        };
        let id = self.things.insert(thing);
        self.move_thing(id, position, subsector);
        self.thinkers.push(Thinker::Thing(id));
        self.update_monster_list(id);
        self.note_spawn(id);
        match kind {
            ThingType::LOST_SOUL => self.lost_souls = self.lost_souls.wrapping_add(1),
            ThingType::TELEPORT_DESTINATION => self.destinations.push(id),
            _ => {}
        }
        if self.things.count() > MAX_THINGS {
            self.fault = Some(Fault::TooManyThings);
        }
        id
    }

    /// Removes a thing from the map. Anything that refers to it can still read it.
    #[doc(alias = "P_RemoveMobj")]
    pub(crate) fn remove(&mut self, id: ThingId) {
        if self.things[id].is_removed() {
            return;
        }
        self.queue_for_respawn(id);
        self.unlink_thing(id);
        self.monster_lists.remove(id);
        let thing = &mut self.things[id];
        if self.compat.removal_clears_targets {
            (thing.target, thing.tracer, thing.last_enemy) = (None, None, None);
        }
        match thing.kind {
            ThingType::LOST_SOUL => self.lost_souls = self.lost_souls.wrapping_sub(1),
            ThingType::TELEPORT_DESTINATION => self.destinations.retain(|&other| other != id),
            _ => {}
        }
        self.things.mark_removed(id);
    }

    /// Shortens a thing's current state by up to `mask` tics at random, so that things spawned together do
    /// not animate in step.
    pub(crate) fn shorten_state_randomly(&mut self, id: ThingId, class: RandomClass, mask: i32) {
        let saved = self.next_random(class) & mask;
        let tics = &mut self.things[id].tics;
        *tics = tics.wrapping_sub(saved).max(1);
    }

    #[doc(alias = "P_SpawnPuff")]
    pub(crate) fn spawn_puff(&mut self, position: Point, z: Fixed) {
        let puff = self.spawn_spray(ThingType::PUFF, RandomClass::Puff, position, z, Fixed::ONE);
        // A punch's puff skips the bright frames. Doom tests the range of the last shot, so the puffs behind
        // a revenant's missile skip them too after a punch.
        if self.aim.range == MELEE_RANGE {
            self.set_state(puff, StateId::PUFF.plus(2));
        }
    }

    #[doc(alias = "P_SpawnBlood")]
    pub(crate) fn spawn_blood(&mut self, position: Point, z: Fixed, damage: i32) {
        let blood = self.spawn_spray(ThingType::BLOOD, RandomClass::Blood, position, z, Fixed::from_int(2));
        match damage {
            ..9 => self.set_state(blood, StateId::BLOOD.plus(2)),
            9..=12 => self.set_state(blood, StateId::BLOOD.plus(1)),
            _ => {}
        }
    }

    fn spawn_spray(
        &mut self,
        kind: ThingType,
        class: RandomClass,
        position: Point,
        z: Fixed,
        rise: Fixed,
    ) -> ThingId {
        let z = z + Fixed(self.random_spread(class) << 10);
        let id = self.spawn(kind, position, SpawnHeight::At(z));
        self.things[id].momentum_z = rise;
        self.shorten_state_randomly(id, class, 3);
        id
    }
}
