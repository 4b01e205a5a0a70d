//! Respawning monsters on Nightmare, and items in altdeath.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use smelt_defs::{Id24Flags, SoundId, ThingFlags, ThingType};
use smelt_units::{Fixed, Point, TICS_PER_SECOND};

use super::{SpawnHeight, SpawnPoint};
use crate::{Multiplayer, ThingId, World, random::RandomClass};

const RESPAWNED_REACTION_TIME: i32 = 18;
const ITEM_WAIT: u32 = 30 * TICS_PER_SECOND;
/// The most items that can wait to respawn. The oldest is dropped first.
const MAX_QUEUED_ITEMS: usize = 127;

/// The items that are waiting to respawn, each with the time at which it was taken.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ItemQueue(pub(super) VecDeque<(SpawnPoint, u32)>);

impl World {
    pub(super) fn await_respawn(&mut self, id: ThingId) {
        let extras = &self.level.defs.id24.things[self.things[id].kind];
        if extras.flags.contains(Id24Flags::NO_RESPAWN) {
            return;
        }
        let (wait, dice) = (extras.respawn_tics.min(i16::MAX.into()), extras.respawn_dice);
        let waited = &mut self.things[id].move_count;
        *waited = waited.wrapping_add(1);
        if i32::from(*waited) >= wait
            && self.is_respawn_tic()
            && self.next_random(RandomClass::Respawn) <= dice
        {
            self.respawn_monster(id);
        }
    }

    pub(super) fn is_respawn_tic(&self) -> bool {
        self.time.is_multiple_of(32)
    }

    #[doc(alias = "P_NightmareRespawn")]
    fn respawn_monster(&mut self, corpse: ThingId) {
        let spot = self.things[corpse].spawn_point;
        let has_no_spawn_point = spot.position() == Point::ZERO && !self.compat.respawn_at_origin;
        let home = if has_no_spawn_point { self.things[corpse].position } else { spot.position() };
        if !self.check_position(corpse, home) {
            return;
        }
        self.spawn_fog(self.things[corpse].position, self.floor_under(corpse));
        self.spawn_fog(home, self.sectors[self.level.sector_at(home)].floor_height);

        let id = self.spawn(self.things[corpse].kind, home, SpawnHeight::Natural);
        self.set_friendly(id, self.things[corpse].is_friend());
        let monster = &mut self.things[id];
        monster.spawn_point = spot;
        monster.angle = spot.facing();
        monster.reaction_time = RESPAWNED_REACTION_TIME;
        if spot.ambush {
            monster.flags.insert(ThingFlags::AMBUSH);
        }
        self.remove(corpse);
    }

    /// Spawns teleport fog, with its sound.
    pub(crate) fn spawn_fog(&mut self, position: Point, z: Fixed) {
        let fog = self.spawn(ThingType::TELEPORT_FOG, position, SpawnHeight::At(z));
        self.start_sound(SoundId::TELEPORT, fog);
    }

    pub(super) fn queue_for_respawn(&mut self, id: ThingId) {
        let item = &self.things[id];
        if self.level.rules.multiplayer == Multiplayer::AltDeathmatch
            && item.has(ThingFlags::SPECIAL)
            && !item.has(ThingFlags::DROPPED)
            && !matches!(item.kind, ThingType::INVULNERABILITY | ThingType::INVISIBILITY)
        {
            let queue = &mut self.taken_items.0;
            queue.push_back((item.spawn_point, self.time));
            if queue.len() > MAX_QUEUED_ITEMS {
                queue.pop_front();
            }
        }
    }

    #[doc(alias = "P_RespawnSpecials")]
    pub(crate) fn respawn_item(&mut self) {
        let now = self.time;
        let Some((spot, _)) =
            self.taken_items.0.pop_front_if(|(_, taken)| now.wrapping_sub(*taken) >= ITEM_WAIT)
        else {
            return;
        };
        let fog = self.spawn(ThingType::ITEM_FOG, spot.position(), SpawnHeight::Floor);
        self.start_sound(SoundId::ITEM_RESPAWN, fog);
        // An item that a patch spawned has editor number 0. dsda-doom's lookup then finds a blank thing type,
        // which is invisible and has no flags.
        let kind = match spot.editor_number() {
            0 => Some(self.defs().last_blank_thing()),
            number => self.defs().thing_placed_by(number),
        };
        if let Some(kind) = kind {
            self.spawn_at_spot(kind, spot);
        }
    }
}
