//! Boom's variable friction: ice and mud.

use smelt_defs::ThingFlags;
use smelt_units::{Fixed, Point};

use crate::{ThingId, World};

/// The fraction of its momentum that a thing keeps each tic on an ordinary floor.
pub(crate) const NORMAL_FRICTION: Fixed = Fixed(0xe800);
/// The thrust from each unit of a command's forward or side move, on an ordinary floor.
pub(crate) const NORMAL_MOVE_FACTOR: Fixed = Fixed(0x800);
/// In mud, thrust doubles above this speed, and doubles again above twice and four times this speed.
const MUD_THRUST_SPEED: Fixed = Fixed(15_000);

#[derive(Clone, Copy)]
pub(crate) struct FloorFriction {
    pub(crate) friction: Fixed,
    pub(crate) move_factor: Fixed,
}

impl FloorFriction {
    pub(crate) const NORMAL: Self = Self { friction: NORMAL_FRICTION, move_factor: NORMAL_MOVE_FACTOR };

    #[inline]
    pub(crate) fn is_icy(&self) -> bool {
        self.friction > NORMAL_FRICTION
    }

    #[inline]
    pub(crate) fn is_muddy(&self) -> bool {
        self.friction < NORMAL_FRICTION
    }

    fn at_speed(mut self, momentum: Point) -> Self {
        if self.is_muddy() {
            let speed = momentum.rough_length();
            self.move_factor =
                self.move_factor << (0..3).filter(|&bits| speed > MUD_THRUST_SPEED << bits).count() as u32;
        }
        self
    }
}

impl World {
    #[inline]
    fn feels_friction(&self, id: ThingId) -> bool {
        self.compat.variable_friction && !self.things[id].has(ThingFlags::NO_CLIP | ThingFlags::NO_GRAVITY)
    }

    /// MBF's friction for a thing: the lowest among the friction sectors whose floor it stands on or whose
    /// water it is in.
    #[doc(alias = "P_GetFriction")]
    pub(super) fn floor_friction(&self, id: ThingId) -> FloorFriction {
        let mut floor = FloorFriction::NORMAL;
        let is_full = self.compat.full_sector_friction;
        if !self.level.has_friction
            || !self.feels_friction(id)
            || !(is_full || self.things[id].counts_as_player())
        {
            return floor;
        }
        let z = self.things[id].z;
        for sector in self.contacts.sectors_of(id).map(|sector| &self.sectors[sector]) {
            let wades =
                || sector.transfers.heights.is_some_and(|water| z <= self.sectors[water].floor_height);
            if sector.kind.has_friction()
                && (sector.friction < floor.friction || floor.friction == NORMAL_FRICTION)
                && (z <= sector.floor_height || (is_full && wades()))
            {
                floor = FloorFriction { friction: sector.friction, move_factor: sector.move_factor };
            }
        }
        floor
    }

    /// The friction for a move that a thing is about to make. Under Boom's rules, reading the move factor
    /// stored on the thing also resets it.
    #[doc(alias = "P_GetMoveFactor")]
    pub(crate) fn take_friction(&mut self, id: ThingId) -> FloorFriction {
        let floor = if self.compat.friction_from_sectors {
            self.floor_friction(id)
        } else if self.feels_friction(id) && self.things[id].friction != NORMAL_FRICTION {
            FloorFriction {
                friction: self.things[id].friction,
                move_factor: std::mem::replace(&mut self.things[id].move_factor, NORMAL_MOVE_FACTOR),
            }
        } else {
            FloorFriction::NORMAL
        };
        floor.at_speed(self.things[id].momentum)
    }
}
