//! How things move, and what stops them.

mod collide;
mod friction;
mod horizontal;
mod planes;
mod probe;
mod slide;
mod step;
mod torque;
mod vertical;

use smelt_units::Fixed;

pub(crate) use collide::HURTS_OR_TAKES;
pub(crate) use friction::{FloorFriction, NORMAL_FRICTION, NORMAL_MOVE_FACTOR};
pub(crate) use planes::CRUSH_DAMAGE;
pub(crate) use probe::Probe;
pub(crate) use step::{Ledges, TELEFRAG_DAMAGE, Way};

/// The highest step that can be climbed, and the deepest drop that a monster will walk over.
pub(crate) const MAX_STEP: Fixed = Fixed::from_int(24);
/// How far a flying monster rises or sinks at a time.
pub(crate) const FLOAT_SPEED: Fixed = Fixed::from_int(4);
