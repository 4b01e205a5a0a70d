//! What monsters think: waking, choosing a target, walking and attacking.

mod arch_vile;
mod attacks;
mod boss_death;
mod brain;
mod chase;
mod crowd;
mod factions;
mod lost_soul;
mod noise;
mod revenant;
mod route;
mod target;
mod voice;
mod walk;

pub(crate) use brain::Brain;
pub(crate) use crowd::Crowd;
pub(crate) use factions::Factions;
pub(crate) use noise::Noise;
pub(crate) use walk::Direction;

/// The steps for which a monster that has picked a fight ignores other attackers.
#[doc(alias = "BASETHRESHOLD")]
pub(crate) const GRUDGE: u8 = 100;
