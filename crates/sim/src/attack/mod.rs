//! The three kinds of attack: hitscans, missiles and explosions.

mod blast;
mod hitscan;
mod missile;

use smelt_units::Fixed;

pub(crate) use hitscan::{Aim, Friends};

/// The reach of a punch.
pub(crate) const MELEE_RANGE: Fixed = Fixed::from_int(64);
/// How far a bullet flies.
pub(crate) const BULLET_RANGE: Fixed = Fixed::from_int(2048);
/// How far a player's autoaim looks for a target.
pub(crate) const AUTOAIM_RANGE: Fixed = Fixed::from_int(1024);
