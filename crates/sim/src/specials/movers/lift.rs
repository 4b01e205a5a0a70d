//! Lifts: floors that travel between two heights, and go back down when they meet something.

use serde::{Deserialize, Serialize};
use smelt_defs::SoundId;
use smelt_units::{Fixed, SectorId};

use super::{
    Motion, Mover, Progress,
    plane::{Force, Outcome, Stride},
};
use crate::{
    World,
    random::Chance,
    specials::{
        Tag,
        line_type::{Direction, LiftAction, Plane, Route},
    },
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[doc(alias = "plat_t")]
pub(super) struct Lift {
    pub(super) service: Service,
    pub(super) phase: Phase,
    pub(super) speed: Fixed,
    pub(super) low: Fixed,
    pub(super) high: Fixed,
    pub wait: i32,
    /// The line's tag, by which it is stopped and restarted.
    pub(super) tag: Tag,
}

/// The [`Route`], once its heights are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Service {
    Return,
    OneWay,
    Perpetual,
    Toggle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Phase {
    Moving(Direction),
    /// Tics left. A wait that starts at 0 or below never ends.
    Waiting(i32),
}

impl Lift {
    #[doc(alias = "T_PlatRaise")]
    pub(super) fn advance(&mut self, world: &mut World, sector: SectorId) -> Progress {
        match self.phase {
            Phase::Moving(direction) => return self.travel(world, sector, direction),
            Phase::Waiting(1) => {
                let at_bottom = world.height(sector, Plane::Floor) == self.low;
                self.depart(world, sector, if at_bottom { Direction::Up } else { Direction::Down });
            }
            Phase::Waiting(tics) => self.phase = Phase::Waiting(tics.wrapping_sub(1)),
        }
        Progress::Going
    }

    fn travel(&mut self, world: &mut World, sector: SectorId, direction: Direction) -> Progress {
        let rising = direction == Direction::Up;
        let force = Force::crushing_if(rising && self.service == Service::Toggle);
        let target = if rising { self.high } else { self.low };
        let outcome =
            world.move_plane(sector, Plane::Floor, Stride { direction, speed: self.speed, target, force });
        if rising && self.service == Service::OneWay {
            world.grind(sector);
        }
        match outcome {
            Outcome::Arrived => return self.arrive(world, sector, rising),
            Outcome::Blocked if rising && force == Force::Gentle => {
                self.depart(world, sector, Direction::Down);
            }
            _ => {}
        }
        Progress::Going
    }

    fn depart(&mut self, world: &mut World, sector: SectorId, direction: Direction) {
        self.phase = Phase::Moving(direction);
        world.play(SoundId::LIFT_START, sector);
    }

    fn arrive(&mut self, world: &mut World, sector: SectorId, at_top: bool) -> Progress {
        let done = match self.service {
            Service::Toggle => return Progress::Paused,
            Service::Perpetual => false,
            Service::Return => at_top,
            // In Doom one that was turned back waits at the bottom for ever, holding the sector.
            Service::OneWay => at_top || !world.compat.specials.doom_floors,
        };
        self.phase = Phase::Waiting(self.wait);
        world.play(SoundId::LIFT_STOP, sector);
        if done { Progress::Done } else { Progress::Going }
    }
}

impl World {
    /// `front` is the sector in front of the line.
    #[doc(alias = "EV_DoPlat")]
    pub(in crate::specials) fn start_lifts(
        &mut self,
        sectors: &[SectorId],
        action: LiftAction,
        tag: Tag,
        front: SectorId,
    ) -> bool {
        if matches!(action.route, Route::Perpetual { .. } | Route::Toggle) {
            self.pause_lifts(tag, false);
        }
        let plan = |world: &mut Self, sector| Motion::Lift(world.plan_lift(sector, action, tag, front));
        self.start_movers(sectors, Plane::Floor, plan) || action.route == Route::Toggle
    }

    fn plan_lift(&mut self, sector: SectorId, action: LiftAction, tag: Tag, front: SectorId) -> Lift {
        use Direction::{Down, Up};
        let floor = self.height(sector, Plane::Floor);
        let (service, direction, low, high) = match action.route {
            Route::DownAndBack(height) => {
                let low = self.target_height(sector, Plane::Floor, Down, height).min(floor);
                (Service::Return, Down, low, floor)
            }
            Route::UpAndChange(height, kind) => {
                self.make_over(sector, Plane::Floor, Some(self.makeover_like(front, Plane::Floor, kind)));
                (Service::OneWay, Up, floor, self.target_height(sector, Plane::Floor, Up, height))
            }
            Route::Perpetual { generalized } => {
                let chance = if generalized { Chance::GeneralizedLift } else { Chance::Lifts };
                let direction = if self.draw(chance) & 1 == 0 { Up } else { Down };
                let high = self.highest_around(sector, Plane::Floor).max(floor);
                (Service::Perpetual, direction, self.lowest_around(sector, Plane::Floor), high)
            }
            // Each target lies against the direction of travel, which makes the move instant.
            Route::Toggle => (Service::Toggle, Down, self.height(sector, Plane::Ceiling), floor),
        };
        match service {
            Service::Return | Service::Perpetual => self.play(SoundId::LIFT_START, sector),
            Service::OneWay => self.play(SoundId::STONE_MOVE, sector),
            Service::Toggle => {}
        }
        let LiftAction { speed, wait, .. } = action;
        Lift { service, phase: Phase::Moving(direction), speed, low, high, wait, tag }
    }

    /// Stops or restarts the lifts that have `tag`. A toggle restarts the other way.
    #[doc(alias = "EV_StopPlat", alias = "P_ActivateInStasis")]
    pub(in crate::specials) fn pause_lifts(&mut self, tag: Tag, paused: bool) {
        for mover in self.specials.movers.all_mut() {
            let Motion::Lift(lift) = &mut mover.motion else { continue };
            if lift.tag != tag || mover.paused == paused {
                continue;
            }
            mover.paused = paused;
            if !paused && lift.service == Service::Toggle {
                let was_rising = lift.phase == Phase::Moving(Direction::Up);
                lift.phase = Phase::Moving(if was_rising { Direction::Down } else { Direction::Up });
            }
        }
    }

    /// Whether a monster that likes to stay on lifts takes the sector for one: it is one now, or a
    /// line of one of MBF's list of types could make it one.
    #[doc(alias = "P_IsOnLift")]
    pub(crate) fn is_on_lift(&self, sector: SectorId) -> bool {
        const LIFT_TYPES: [u16; 34] = [
            10, 14, 15, 20, 21, 22, 47, 53, 62, 66, 67, 68, 87, 88, 95, 120, 121, 122, 123, 143, 144, 148,
            149, 162, 163, 181, 182, 211, 227, 228, 231, 232, 235, 236,
        ];
        let in_service = matches!(
            self.specials.movers.holder(sector, Plane::Floor),
            Some(Mover { motion: Motion::Lift(lift), paused, .. }) if !paused || lift.service == Service::Toggle
        );
        let tag = self.sector_tag(sector);
        let mut lines = self.level.specials.lines_tagged(tag).iter();
        in_service || tag != 0 && lines.any(|&line| LIFT_TYPES.contains(&self.lines[line].special))
    }
}
