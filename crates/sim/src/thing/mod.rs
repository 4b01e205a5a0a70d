//! Things: players' bodies, monsters, missiles, items and scenery.

mod damage;
mod idle;
mod place;
mod respawn;
mod schema;
mod spawn;
mod state;
mod store;
mod think;

use serde::{Deserialize, Serialize};
use smelt_defs::{Mbf21Flags, StateId, ThingFlags, ThingType};
use smelt_units::{Angle, Fixed, Point, SectorId, SubsectorId};

use crate::{PlayerId, monster::Direction, sight::Blocker, space::Links};

pub(crate) use idle::{IdleRules, Idleness, Left};
pub(crate) use place::SpawnPoint;
pub(crate) use respawn::ItemQueue;
pub(crate) use spawn::SpawnHeight;
pub(crate) use state::Nesting;
pub(crate) use store::MAX_THINGS;
pub use store::{ThingId, Things};
pub(crate) use think::MusicChangers;

/// Any object on the map.
///
/// The fields are ordered by cache line. The first holds what every thing reads in every tic, so an idle
/// thing costs one line. The second holds what a walking monster reads, and the third is seldom touched.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[doc(alias = "mobj_t")]
#[repr(C, align(64))]
pub struct Thing {
    /// The thing's centre.
    pub position: Point,
    /// The height of the thing's feet.
    pub z: Fixed,
    /// The centre before this tic, from which frames are interpolated.
    pub previous_position: Point,
    /// The height of the feet before this tic.
    pub previous_z: Fixed,
    /// The horizontal distance that the thing moves in a tic.
    pub momentum: Point,
    /// The distance that the thing rises in a tic.
    pub momentum_z: Fixed,
    /// The highest floor that the thing overlaps.
    pub floor_z: Fixed,
    /// The lowest floor that the thing overlaps.
    pub(crate) drop_off_z: Fixed,
    /// The flags of Doom, Boom and MBF.
    pub flags: ThingFlags,
    /// Tics until the next state, or -1 to stay in this one.
    pub tics: i32,
    /// Hit points. The thing is dead at 0 or below.
    pub health: i32,
    /// The sector that the centre is in.
    pub sector: SectorId,
    pub(crate) status: Status,
    /// MBF's count that weakens torque the longer the thing has been tipping off a ledge.
    pub(crate) gear: u8,
    #[serde(skip)]
    pub(crate) idleness: Idleness,

    /// The thing's type.
    pub kind: ThingType,
    /// The current state, which gives the sprite, the frame and the next state.
    pub state: StateId,
    /// The direction that the thing faces.
    pub angle: Angle,
    /// Half the width of the thing's square bounding box.
    pub radius: Fixed,
    /// The thing's height.
    pub height: Fixed,
    /// The lowest ceiling that the thing overlaps.
    pub ceiling_z: Fixed,
    /// The flags that MBF21 added.
    pub mbf21_flags: Mbf21Flags,
    pub(crate) subsector: SubsectorId,
    /// A monster's target, or the thing that fired a missile.
    pub target: Option<ThingId>,
    /// Calls of `A_Chase` before a monster may attack, or tics before a player may move.
    pub(crate) reaction_time: i32,
    /// Calls of `A_Chase` before a monster picks a new direction. A corpse counts its tics toward respawning
    /// here.
    pub(crate) move_count: i16,
    /// Calls of `A_Chase` for which a monster ignores other attackers.
    pub(crate) threshold: u8,
    /// Calls of `A_Chase` before a monster reconsiders its target, under MBF's rules.
    pub(crate) pursue_count: u8,
    /// Calls of `A_Chase` for which a monster backs away, under MBF's rules.
    pub(crate) strafe_count: u8,
    pub(crate) direction: Direction,
    /// The player that a monster checks first when it looks for one.
    pub(crate) last_look: PlayerId,
    /// The player whose body or voodoo doll this is.
    pub player: Option<PlayerId>,
    /// When the thing last moved, as a count shared by all things. A sector's things are drawn latest first,
    /// which is the order of the original's list.
    pub arrival: u32,
    /// The wall that last blocked the thing's sight. It probably still does, so it is tried first.
    #[serde(skip)]
    pub(crate) blocker: Option<Blocker>,
    pub(crate) links: Links,

    /// What a missile homes on, or an arch-vile's fire.
    pub(crate) tracer: Option<ThingId>,
    pub(crate) last_enemy: Option<ThingId>,
    /// The next thing in this one's blockmap cell when it was unlinked. A search that was under way continues
    /// from there.
    #[serde(skip)]
    pub(crate) next_in_cell: Option<ThingId>,
    /// The map entry that the thing came from, and where it respawns.
    pub(crate) spawn_point: SpawnPoint,
    /// The friction and move factor that Boom copies to a player who stands on ice or mud.
    pub(crate) friction: Fixed,
    pub(crate) move_factor: Fixed,
}

const _: () = assert!(std::mem::offset_of!(Thing, tracer) == 128);

bitflags::bitflags! {
    /// A thing's internal flags, which a patch cannot set.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    pub(crate) struct Status: u16 {
        /// The thing has been removed. It stays readable while anything refers to it.
        const REMOVED = 1 << 0;
        /// Torque is tipping the thing off a ledge.
        const FALLING = 1 << 1;
        /// The thing has come to rest, after which a touchy object explodes on contact.
        const ARMED = 1 << 2;
        /// A conveyor, wind or current has pushed the thing since it last moved.
        const CARRIED = 1 << 3;
        /// The monster came from a spawn cube, so the map's total does not count it.
        const FROM_CUBE = 1 << 4;
        /// The thing's type has a see state.
        const HAS_SEE_STATE = 1 << 5;
        /// The thing is a MUSINFO music changer, which does nothing else.
        const MUSIC_CHANGER = 1 << 6;
        /// A spent LineEffect has left the thing as a fake player: see [`Thing::is_fake_player`].
        const FAKE_PLAYER = 1 << 7;
        /// A player has hurt this barrel, and so answers for its blast.
        const LIT_BY_PLAYER = 1 << 8;
    }
}

impl Thing {
    /// Whether the thing has been removed from the map.
    #[inline]
    pub fn is_removed(&self) -> bool {
        self.status.contains(Status::REMOVED)
    }

    /// Whether the thing has any of those flags.
    #[inline]
    pub fn has(&self, flags: ThingFlags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline]
    pub(crate) fn has_mbf21(&self, flags: Mbf21Flags) -> bool {
        self.mbf21_flags.intersects(flags)
    }

    #[inline]
    pub(crate) fn top(&self) -> Fixed {
        self.z + self.height
    }

    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Whether the thing is a living creature and not an object. This is MBF's `sentient`.
    #[inline]
    pub(crate) fn is_sentient(&self) -> bool {
        self.is_alive() && self.status.contains(Status::HAS_SEE_STATE)
    }

    /// Whether walls, lines and other things treat this thing as a player.
    #[inline]
    pub(crate) fn counts_as_player(&self) -> bool {
        self.player.is_some() || self.is_fake_player()
    }

    /// Whether a spent LineEffect has left the thing as a fake player. dsda-doom points the thing at a player
    /// on the stack, and does not undo that if the effect is spent. The player's cheats, powers and keys are
    /// then read from stale memory, which is seldom zero, so a fake player has them all.
    #[inline]
    pub(crate) fn is_fake_player(&self) -> bool {
        self.status.contains(Status::FAKE_PLAYER)
    }

    /// Whether the thing is a monster, living or dead. A lost soul is one, although it does not count as a
    /// kill.
    #[inline]
    pub fn is_monster(&self) -> bool {
        self.has(ThingFlags::COUNT_KILL) || self.kind == ThingType::LOST_SOUL
    }

    #[inline]
    pub(crate) fn is_friend(&self) -> bool {
        self.has(ThingFlags::FRIEND)
    }

    #[inline]
    pub(crate) fn is_on_ground(&self) -> bool {
        self.z <= self.floor_z
    }

    #[inline]
    pub(crate) fn distance_to(&self, other: &Self) -> Fixed {
        (other.position - self.position).rough_length()
    }

    #[inline]
    pub(crate) fn angle_to(&self, other: &Self) -> Angle {
        self.position.angle_to(other.position)
    }

    /// Whether two things overlap vertically, or exactly touch.
    #[inline]
    pub(crate) fn is_level_with(&self, other: &Self) -> bool {
        self.z <= other.top() && other.z <= self.top()
    }

    #[inline]
    pub(crate) fn stop(&mut self) {
        self.momentum = Point::ZERO;
        self.momentum_z = Fixed::ZERO;
    }

    /// Makes frames show the thing where it is, instead of interpolating from where it was.
    #[inline]
    pub(crate) fn reset_interpolation(&mut self) {
        self.previous_position = self.position;
        self.previous_z = self.z;
    }
}
