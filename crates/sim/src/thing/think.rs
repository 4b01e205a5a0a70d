//! What each thing does in a tic.

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;
use smelt_units::Point;

use super::Status;
use crate::{Event, ThingId, World};

const LETHAL_DAMAGE: i32 = 10_000;
/// The music changes this many tics after a player enters a music changer's sector, unless another changer
/// takes over.
const MUSIC_DELAY: u8 = 30;

/// The music changer that a player last shared a sector with.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct MusicChangers {
    pub(crate) current: Option<ThingId>,
    pub(super) delay: Option<u8>,
}

impl World {
    /// Runs one tic of a thing. Returns false if it has been removed, and should leave the thinking order.
    #[inline(always)]
    #[doc(alias = "P_MobjThinker")]
    pub(crate) fn think_thing(&mut self, id: ThingId) -> bool {
        let thing = &mut self.things[id];
        if thing.status.intersects(Status::REMOVED | Status::MUSIC_CHANGER) {
            return !thing.is_removed() && self.think_music_changer(id);
        }
        thing.reset_interpolation();

        if thing.momentum != Point::ZERO || thing.has(ThingFlags::SKULL_FLY) {
            self.blockmap.prefetch_around(thing.position);
            self.move_horizontally(id);
            self.things[id].status.remove(Status::CARRIED);
            if self.things[id].is_removed() {
                return false;
            }
        }
        let thing = &self.things[id];
        if thing.z != thing.floor_z || !thing.momentum_z.is_zero() {
            self.move_vertically(id);
            if self.things[id].is_removed() {
                return false;
            }
        } else if self.compat.mbf_things && thing.momentum == Point::ZERO && !thing.is_sentient() {
            self.think_at_rest(id);
        }
        if self.level.has_deadly_floors && self.stands_on_deadly_floor(id) {
            self.damage(id, None, None, LETHAL_DAMAGE);
            if self.things[id].is_removed() {
                return false;
            }
        }

        let thing = &mut self.things[id];
        if thing.tics != -1 {
            thing.tics = thing.tics.wrapping_sub(1);
            if thing.tics == 0 {
                self.advance_state(id);
            }
        } else if thing.has(ThingFlags::COUNT_KILL) && self.level.rules.respawning_monsters() {
            self.await_respawn(id);
        }
        true
    }

    #[inline]
    fn stands_on_deadly_floor(&self, id: ThingId) -> bool {
        let thing = &self.things[id];
        thing.flags & (ThingFlags::SHOOTABLE | ThingFlags::FLOAT) == ThingFlags::SHOOTABLE
            && thing.z == thing.floor_z
            && !thing.counts_as_player()
            && self.sectors[thing.sector].kind.kills_monsters()
    }

    fn think_music_changer(&mut self, id: ThingId) -> bool {
        let listener = self.player_ids().next().map(|player| self.body(player).sector);
        if self.music.current != Some(id) && listener == Some(self.things[id].sector) {
            self.music = MusicChangers { current: Some(id), delay: Some(MUSIC_DELAY) };
        }
        true
    }

    pub(crate) fn change_music(&mut self) {
        let MusicChangers { current: Some(changer), delay: Some(delay) } = self.music else { return };
        self.music.delay = delay.checked_sub(1);
        if delay == 0 {
            self.events.extend(self.things[changer].spawn_point.song().map(Event::MusicChanged));
        }
    }
}
