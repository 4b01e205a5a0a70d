//! Things: players' bodies, monsters, missiles, items and scenery.

mod damage;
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

use crate::{PlayerId, monster::Direction, sight::Blocker, space::Filing};

pub(crate) use place::Spot;
pub(crate) use respawn::ItemQueue;
pub(crate) use spawn::Height;
pub(crate) use state::Nesting;
pub(crate) use store::MAX_THINGS;
pub use store::{ThingId, Things};
pub(crate) use think::{MusicChangers, RestRules};

/// Anything that has a place on the map.
///
/// The fields that every thing reads every tic come first, so that a resting one costs one cache line.
/// Those that a walking monster reads fill the second, and the third is seldom touched.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[doc(alias = "mobj_t")]
#[repr(C, align(64))]
pub struct Thing {
    /// Its centre.
    pub position: Point,
    /// The height of its feet.
    pub z: Fixed,
    /// Its centre before this tic, to draw frames in between.
    pub previous_position: Point,
    /// The height of its feet before this tic.
    pub previous_z: Fixed,
    /// How far it moves in a tic.
    pub momentum: Point,
    /// How far it rises in a tic.
    pub momentum_z: Fixed,
    /// The highest floor that it overlaps.
    pub floor_z: Fixed,
    /// The lowest floor that it overlaps.
    pub(crate) drop_off_z: Fixed,
    /// How it behaves.
    pub flags: ThingFlags,
    /// Tics until its next state, or -1 to stay.
    pub tics: i32,
    /// Its health.
    pub health: i32,
    /// The sector that its centre is in.
    pub sector: SectorId,
    pub(crate) status: Status,
    /// How far the push that tips it off a ledge has been geared down.
    pub(crate) gear: u8,
    /// The player whose body or voodoo doll it is.
    pub player: Option<PlayerId>,

    /// What it is.
    pub kind: ThingType,
    /// Its picture, and what it does next.
    pub state: StateId,
    /// Where it faces.
    pub angle: Angle,
    /// Half its width.
    pub radius: Fixed,
    /// Its height.
    pub height: Fixed,
    /// The lowest ceiling that it overlaps.
    pub ceiling_z: Fixed,
    /// How it behaves, beyond what Doom's flags say.
    pub mbf21_flags: Mbf21Flags,
    pub(crate) subsector: SubsectorId,
    /// Whom a monster is after, or who fired a missile.
    pub target: Option<ThingId>,
    /// Steps before a monster may attack, or tics before a player may move.
    pub(crate) reaction_time: i32,
    /// Steps before it picks a new direction. A corpse counts the tics that it has lain.
    pub(crate) move_count: i16,
    /// Steps for which it ignores other attackers.
    pub(crate) threshold: u8,
    /// Steps before it reconsiders its target.
    pub(crate) pursue_count: u8,
    /// Steps for which it backs away.
    pub(crate) strafe_count: u8,
    pub(crate) direction: Direction,
    /// The player that it looks for first.
    pub(crate) last_look: PlayerId,
    /// When it last moved, in an order shared by all things. A sector's things are drawn latest first.
    pub arrival: u32,
    /// The wall that last blocked its view, which most likely still does.
    #[serde(skip)]
    pub(crate) blocker: Option<Blocker>,
    pub(crate) filing: Filing,

    /// What a missile homes on, or an arch-vile's fire.
    pub(crate) tracer: Option<ThingId>,
    pub(crate) last_enemy: Option<ThingId>,
    /// What came after it in its cell when it left. A search that was under way goes on from there.
    #[serde(skip)]
    pub(crate) follower: Option<ThingId>,
    /// The place on the map that it came from, and returns to when it respawns.
    pub(crate) origin: Spot,
    /// What Boom stamps on a player who stands on ice or mud.
    pub(crate) friction: Fixed,
    pub(crate) move_factor: Fixed,
}

const _: () = assert!(std::mem::offset_of!(Thing, tracer) == 128);

bitflags::bitflags! {
    /// What the simulation notes about a thing, out of a patch's reach.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    pub(crate) struct Status: u8 {
        /// Gone from the map. It stays readable while something refers to it.
        const REMOVED = 1 << 0;
        /// Tipping off a ledge.
        const FALLING = 1 << 1;
        /// Has come to rest, after which a touchy thing goes off.
        const ARMED = 1 << 2;
        /// Pushed this tic by a conveyor, wind or current.
        const CARRIED = 1 << 3;
        /// Came from a spawn cube, so the map's total does not count it.
        const FROM_CUBE = 1 << 4;
        /// Its type has a state for seeing enemies.
        const HAS_MIND = 1 << 5;
        /// It changes the music and does nothing else.
        const MUSIC_CHANGER = 1 << 6;
        /// Left in the guise of a player by a LineEffect.
        const IMPOSTOR = 1 << 7;
    }
}

impl Thing {
    /// Whether it is gone from the map.
    #[inline]
    pub fn is_removed(&self) -> bool {
        self.status.contains(Status::REMOVED)
    }

    /// Whether it has any of those flags.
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

    /// Whether it is a living creature, as against an object.
    #[inline]
    pub(crate) fn is_sentient(&self) -> bool {
        self.is_alive() && self.status.contains(Status::HAS_MIND)
    }

    /// Whether walls, lines and other things treat it as a player.
    #[inline]
    pub(crate) fn passes_for_player(&self) -> bool {
        self.player.is_some() || self.is_impostor()
    }

    /// Whether a spent LineEffect has left it in the guise of a player. dsda-doom finds that player's cheats, powers
    /// and keys in stale memory, which is seldom zero, so it has them all.
    #[inline]
    pub(crate) fn is_impostor(&self) -> bool {
        self.status.contains(Status::IMPOSTOR)
    }

    /// Whether it is a monster, living or dead. Lost souls are, though they count for no kill.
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

    /// Whether the two share any height, or just touch.
    #[inline]
    pub(crate) fn is_level_with(&self, other: &Self) -> bool {
        self.z <= other.top() && other.z <= self.top()
    }

    #[inline]
    pub(crate) fn stop(&mut self) {
        self.momentum = Point::ZERO;
        self.momentum_z = Fixed::ZERO;
    }

    /// Makes the next frames show it where it is, not on its way there.
    #[inline]
    pub(crate) fn settle_picture(&mut self) {
        self.previous_position = self.position;
        self.previous_z = self.z;
    }
}
