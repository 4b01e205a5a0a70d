//! Monster AI: waking, choosing a target, walking and attacking.

mod arch_vile;
mod attacks;
mod blocked_steps;
mod boss_death;
mod brain;
mod chase;
mod chase_direction;
mod lost_soul;
mod monster_lists;
mod noise;
mod revenant;
mod sounds;
mod target;
mod walk;

pub(crate) use blocked_steps::BlockedSteps;
pub(crate) use brain::Brain;
pub(crate) use monster_lists::MonsterLists;
pub(crate) use noise::Noise;
pub(crate) use walk::Direction;

/// After a monster turns on an attacker, it ignores other attackers for this many calls of `A_Chase`.
#[doc(alias = "BASETHRESHOLD")]
pub(crate) const BASE_THRESHOLD: u8 = 100;
