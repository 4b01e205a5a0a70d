//! How well a floor grips: Boom's ice and mud.

use smelt_defs::ThingFlags;
use smelt_units::{Fixed, Point};

use crate::{ThingId, World};

/// The share of its speed that a thing keeps each tic on an ordinary floor.
pub(crate) const NORMAL_FRICTION: Fixed = Fixed(0xe800);
/// The push that each step of effort gives on an ordinary floor.
pub(crate) const NORMAL_MOVE_FACTOR: Fixed = Fixed(0x800);
/// In mud the push doubles at this speed, and again at twice and four times it.
const WADING_SPEED: Fixed = Fixed(15_000);

#[derive(Clone, Copy)]
pub(crate) struct Grip {
    pub(crate) friction: Fixed,
    pub(crate) move_factor: Fixed,
}

impl Grip {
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
                self.move_factor << (0..3).filter(|&bits| speed > WADING_SPEED << bits).count() as u32;
        }
        self
    }
}

impl World {
    #[inline]
    fn feels_floors(&self, id: ThingId) -> bool {
        self.compat.variable_friction && !self.things[id].has(ThingFlags::NO_CLIP | ThingFlags::NO_GRAVITY)
    }

    /// MBF's rule: of the special floors that a thing stands on or wades in, the muddiest.
    #[doc(alias = "P_GetFriction")]
    pub(super) fn floor_grip(&self, id: ThingId) -> Grip {
        let mut grip = Grip::NORMAL;
        if !self.feels_floors(id) {
            return grip;
        }
        let z = self.things[id].z;
        for sector in self.contacts.sectors_of(id).map(|sector| &self.sectors[sector]) {
            let wades =
                || sector.transfers.heights.is_some_and(|water| z <= self.sectors[water].floor_height);
            if sector.kind.has_friction()
                && (sector.friction < grip.friction || grip.friction == NORMAL_FRICTION)
                && (z <= sector.floor_height || wades())
            {
                grip = Grip { friction: sector.friction, move_factor: sector.move_factor };
            }
        }
        grip
    }

    /// The grip for a step that a thing is about to take. Under Boom's rules this uses up the stamped push.
    #[doc(alias = "P_GetMoveFactor")]
    pub(crate) fn take_footing(&mut self, id: ThingId) -> Grip {
        let grip = if self.compat.friction_from_sectors {
            self.floor_grip(id)
        } else if self.feels_floors(id) && self.things[id].friction != NORMAL_FRICTION {
            Grip {
                friction: self.things[id].friction,
                move_factor: std::mem::replace(&mut self.things[id].move_factor, NORMAL_MOVE_FACTOR),
            }
        } else {
            Grip::NORMAL
        };
        grip.at_speed(self.things[id].momentum)
    }
}
