//! Ceilings that move once, and crushers.

use serde::{Deserialize, Serialize};
use smelt_defs::SoundId;
use smelt_units::{Fixed, SectorId};

use super::{
    Motion, Mover, Progress,
    plane::{Force, Outcome, Stride},
    travel::Makeover,
};
use crate::{
    World,
    specials::{
        Tag,
        line_type::{CrusherAction, Direction, Height, Noise, Obstacle, Plane, Travel},
    },
};

/// The speed of a ceiling that has met something, if it is of a kind that slows.
const CREEP: Fixed = Fixed(Fixed::ONE.0 / 8);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[doc(alias = "ceiling_t")]
pub(super) struct Ceiling {
    pub(super) stride: Stride,
    /// The sector's tag, by which it is stopped and restarted.
    pub(super) tag: Tag,
    pub(super) slows: bool,
    pub(super) noise: Noise,
    pub(super) end: End,
}

/// What happens when a ceiling reaches its target.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum End {
    Stop(Option<Makeover>),
    Turn { top: Fixed, bottom: Fixed, speed: Fixed },
}

impl Ceiling {
    pub(super) fn on_arrival(&self) -> Option<Makeover> {
        match self.end {
            End::Stop(makeover) => makeover,
            End::Turn { .. } => None,
        }
    }

    #[doc(alias = "T_MoveCeiling")]
    pub(super) fn advance(&mut self, world: &mut World, sector: SectorId) -> Progress {
        let outcome = world.move_plane(sector, Plane::Ceiling, self.stride);
        if self.noise == Noise::Grinding {
            world.grind(sector);
        }
        match (outcome, self.end) {
            (Outcome::Blocked, _) if self.slows => self.stride.speed = CREEP,
            (Outcome::Blocked | Outcome::Moved, _) => {}
            (Outcome::Arrived, End::Stop(makeover)) => {
                world.make_over(sector, Plane::Ceiling, makeover);
                return Progress::Done;
            }
            (Outcome::Arrived, End::Turn { top, bottom, speed }) => {
                if self.noise == Noise::AtTheEnds {
                    world.play(SoundId::LIFT_STOP, sector);
                }
                self.stride = match self.stride.direction {
                    Direction::Down => Stride::gentle(Direction::Up, speed, top),
                    Direction::Up => downstroke(speed, bottom),
                };
            }
        }
        Progress::Going
    }
}

fn downstroke(speed: Fixed, target: Fixed) -> Stride {
    Stride { direction: Direction::Down, speed, target, force: Force::Crushing }
}

impl World {
    #[doc(alias = "EV_DoCeiling")]
    pub(in crate::specials) fn start_ceilings(
        &mut self,
        sectors: &[SectorId],
        travel: Travel,
        front: SectorId,
    ) -> bool {
        let Travel { direction, speed, obstacle, .. } = travel;
        let force = Force::crushing_if(obstacle == Obstacle::Crush && direction == Direction::Down);
        self.start_movers(sectors, Plane::Ceiling, |world, sector| {
            let (target, makeover) = world.set_off(sector, Plane::Ceiling, travel, front);
            Motion::Ceiling(Ceiling {
                stride: Stride { direction, speed, target, force },
                tag: world.sector_tag(sector),
                slows: obstacle == Obstacle::SlowFor,
                noise: Noise::Grinding,
                end: End::Stop(makeover),
            })
        })
    }

    /// Restarts the stopped ceilings that have `tag`, then starts crushers in `sectors`.
    pub(in crate::specials) fn start_crushers(
        &mut self,
        sectors: &[SectorId],
        CrusherAction { speed, slows, noise }: CrusherAction,
        tag: Tag,
    ) -> bool {
        let restarted = self.pause_ceilings(tag, false);
        let started = self.start_movers(sectors, Plane::Ceiling, |world, sector| {
            let top = world.height(sector, Plane::Ceiling);
            let bottom = world.target_height(sector, Plane::Ceiling, Direction::Down, Height::AboveOwnFloor);
            let (tag, end) = (world.sector_tag(sector), End::Turn { top, bottom, speed });
            Motion::Ceiling(Ceiling { stride: downstroke(speed, bottom), tag, slows, noise, end })
        });
        restarted || started
    }

    /// Stops or restarts the ceilings that have `tag`. Returns whether that changed any.
    #[doc(alias = "EV_CeilingCrushStop", alias = "P_ActivateInStasisCeiling")]
    pub(in crate::specials) fn pause_ceilings(&mut self, tag: Tag, paused: bool) -> bool {
        let mut changed = false;
        for mover in self.specials.movers.all_mut() {
            if matches!(mover.motion, Motion::Ceiling(ceiling) if ceiling.tag == tag) {
                changed |= mover.paused != paused;
                mover.paused = paused;
            }
        }
        changed
    }

    /// Which way the sector's ceiling is moving, unless it is a door's or an elevator's.
    pub(crate) fn ceiling_heading(&self, sector: SectorId) -> Option<Direction> {
        match self.specials.movers.holder(sector, Plane::Ceiling)? {
            Mover { motion: Motion::Ceiling(ceiling), paused: false, .. } => Some(ceiling.stride.direction),
            _ => None,
        }
    }
}
