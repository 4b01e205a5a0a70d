//! Ceilings that move once, and crushers.

use serde::{Deserialize, Serialize};
use smelt_defs::SoundId;
use smelt_units::{Fixed, SectorId};

use super::{
    Motion, Mover, Progress,
    plane::{Force, Outcome, PlaneMove},
    travel::SectorChange,
};
use crate::{
    World,
    specials::{
        Tag,
        line_type::{CeilingSound, CrusherAction, Direction, Height, Obstacle, Plane, Travel},
    },
};

/// The speed of a slow crusher while it is crushing something.
const SLOWED_SPEED: Fixed = Fixed(Fixed::ONE.0 / 8);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[doc(alias = "ceiling_t")]
pub(super) struct Ceiling {
    pub(super) movement: PlaneMove,
    /// The sector's tag, by which lines stop and restart the ceiling.
    pub(super) tag: Tag,
    pub(super) slows: bool,
    pub(super) sound: CeilingSound,
    pub(super) end: End,
}

/// What happens when a ceiling reaches its target.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum End {
    Stop(Option<SectorChange>),
    Turn { top: Fixed, bottom: Fixed, speed: Fixed },
}

impl Ceiling {
    pub(super) fn on_arrival(&self) -> Option<SectorChange> {
        match self.end {
            End::Stop(sector_change) => sector_change,
            End::Turn { .. } => None,
        }
    }

    #[doc(alias = "T_MoveCeiling")]
    pub(super) fn advance(&mut self, world: &mut World, sector: SectorId) -> Progress {
        let outcome = world.move_plane(sector, Plane::Ceiling, self.movement);
        if self.sound == CeilingSound::Grinding {
            world.repeat_moving_sound(sector);
        }
        match (outcome, self.end) {
            (Outcome::Blocked, _) if self.slows => self.movement.speed = SLOWED_SPEED,
            (Outcome::Blocked | Outcome::Moved, _) => {}
            (Outcome::Arrived, End::Stop(sector_change)) => {
                world.apply_sector_change(sector, Plane::Ceiling, sector_change);
                return Progress::Done;
            }
            (Outcome::Arrived, End::Turn { top, bottom, speed }) => {
                if self.sound == CeilingSound::AtTheEnds {
                    world.start_sound(SoundId::LIFT_STOP, sector);
                }
                self.movement = match self.movement.direction {
                    Direction::Down => PlaneMove::gentle(Direction::Up, speed, top),
                    Direction::Up => downstroke(speed, bottom),
                };
            }
        }
        Progress::Going
    }
}

fn downstroke(speed: Fixed, target: Fixed) -> PlaneMove {
    PlaneMove { direction: Direction::Down, speed, target, force: Force::Crushing }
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
            let (target, sector_change) = world.plan_travel(sector, Plane::Ceiling, travel, front);
            Motion::Ceiling(Ceiling {
                movement: PlaneMove { direction, speed, target, force },
                tag: world.sector_tag(sector),
                slows: obstacle == Obstacle::SlowFor,
                sound: CeilingSound::Grinding,
                end: End::Stop(sector_change),
            })
        })
    }

    /// Restarts the stopped ceilings that have `tag`, then starts crushers in `sectors`.
    pub(in crate::specials) fn start_crushers(
        &mut self,
        sectors: &[SectorId],
        CrusherAction { speed, slows, sound }: CrusherAction,
        tag: Tag,
    ) -> bool {
        let restarted = self.pause_ceilings(tag, false);
        let started = self.start_movers(sectors, Plane::Ceiling, |world, sector| {
            let top = world.height(sector, Plane::Ceiling);
            let bottom = world.target_height(sector, Plane::Ceiling, Direction::Down, Height::AboveOwnFloor);
            let (tag, end) = (world.sector_tag(sector), End::Turn { top, bottom, speed });
            Motion::Ceiling(Ceiling { movement: downstroke(speed, bottom), tag, slows, sound, end })
        });
        restarted || started
    }

    /// Stops or restarts the ceilings that have `tag`. Returns whether any changed.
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

    /// Which way a sector's ceiling is moving. Doors and elevators do not count.
    pub(crate) fn ceiling_heading(&self, sector: SectorId) -> Option<Direction> {
        match self.specials.movers.active_mover(sector, Plane::Ceiling)? {
            Mover { motion: Motion::Ceiling(ceiling), paused: false, .. } => Some(ceiling.movement.direction),
            _ => None,
        }
    }
}
