//! Lifts, which Doom calls plats: floors that travel between two heights, and go back down if a thing blocks
//! them.

use serde::{Deserialize, Serialize};
use smelt_defs::SoundId;
use smelt_units::{Fixed, SectorId};

use super::{
    Motion, Mover, Progress,
    plane::{Force, Outcome, PlaneMove},
};
use crate::{
    World,
    random::RandomClass,
    specials::{
        Tag,
        line_type::{Direction, LiftAction, Plane, Route},
    },
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[doc(alias = "plat_t")]
pub(super) struct Lift {
    pub(super) kind: LiftKind,
    pub(super) phase: Phase,
    pub(super) speed: Fixed,
    pub(super) low: Fixed,
    pub(super) high: Fixed,
    pub wait: i32,
    /// The line's tag, by which other lines stop and restart the lift.
    pub(super) tag: Tag,
}

/// Which kind of [`Route`] a lift follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum LiftKind {
    Return,
    OneWay,
    Perpetual,
    Toggle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Phase {
    Moving(Direction),
    /// The tics left to wait. A count that starts at 0 or below never ends, as in the original.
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
        let force = Force::crushing_if(rising && self.kind == LiftKind::Toggle);
        let target = if rising { self.high } else { self.low };
        let outcome =
            world.move_plane(sector, Plane::Floor, PlaneMove { direction, speed: self.speed, target, force });
        if rising && self.kind == LiftKind::OneWay {
            world.repeat_moving_sound(sector);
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
        world.start_sound(SoundId::LIFT_START, sector);
    }

    fn arrive(&mut self, world: &mut World, sector: SectorId, at_top: bool) -> Progress {
        let done = match self.kind {
            LiftKind::Toggle => return Progress::Paused,
            LiftKind::Perpetual => false,
            LiftKind::Return => at_top,
            // In Doom, a rising lift that a thing has turned back waits at the bottom for ever, and its
            // sector stays busy.
            LiftKind::OneWay => at_top || !world.compat.specials.doom_floors,
        };
        self.phase = Phase::Waiting(self.wait);
        world.start_sound(SoundId::LIFT_STOP, sector);
        if done { Progress::Done } else { Progress::Going }
    }
}

impl World {
    /// Starts a lift in each idle sector. `front` is the sector in front of the line.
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
        let (kind, direction, low, high) = match action.route {
            Route::DownAndBack(height) => {
                let low = self.target_height(sector, Plane::Floor, Down, height).min(floor);
                (LiftKind::Return, Down, low, floor)
            }
            Route::UpAndChange(height, kind) => {
                self.apply_sector_change(
                    sector,
                    Plane::Floor,
                    Some(self.sector_change_from(front, Plane::Floor, kind)),
                );
                (LiftKind::OneWay, Up, floor, self.target_height(sector, Plane::Floor, Up, height))
            }
            Route::Perpetual { generalized } => {
                let class = if generalized { RandomClass::GeneralizedLift } else { RandomClass::Lifts };
                let direction = if self.next_random(class) & 1 == 0 { Up } else { Down };
                let high = self.highest_around(sector, Plane::Floor).max(floor);
                (LiftKind::Perpetual, direction, self.lowest_around(sector, Plane::Floor), high)
            }
            // Each target lies opposite to the direction of travel, which makes the move instant.
            Route::Toggle => (LiftKind::Toggle, Down, self.height(sector, Plane::Ceiling), floor),
        };
        match kind {
            LiftKind::Return | LiftKind::Perpetual => self.start_sound(SoundId::LIFT_START, sector),
            LiftKind::OneWay => self.start_sound(SoundId::STONE_MOVE, sector),
            LiftKind::Toggle => {}
        }
        let LiftAction { speed, wait, .. } = action;
        Lift { kind, phase: Phase::Moving(direction), speed, low, high, wait, tag }
    }

    /// Stops or restarts the lifts that have `tag`. A toggle lift restarts in the other direction.
    #[doc(alias = "EV_StopPlat", alias = "P_ActivateInStasis")]
    pub(in crate::specials) fn pause_lifts(&mut self, tag: Tag, paused: bool) {
        for mover in self.specials.movers.all_mut() {
            let Motion::Lift(lift) = &mut mover.motion else { continue };
            if lift.tag != tag || mover.paused == paused {
                continue;
            }
            mover.paused = paused;
            if !paused && lift.kind == LiftKind::Toggle {
                let was_rising = lift.phase == Phase::Moving(Direction::Up);
                lift.phase = Phase::Moving(if was_rising { Direction::Down } else { Direction::Up });
            }
        }
    }

    /// Whether MBF's monsters treat a sector as a lift. They do if a lift is running in it, or if a line with
    /// one of these types tags it.
    #[doc(alias = "P_IsOnLift")]
    pub(crate) fn is_on_lift(&self, sector: SectorId) -> bool {
        const LIFT_TYPES: [u16; 34] = [
            10, 14, 15, 20, 21, 22, 47, 53, 62, 66, 67, 68, 87, 88, 95, 120, 121, 122, 123, 143, 144, 148,
            149, 162, 163, 181, 182, 211, 227, 228, 231, 232, 235, 236,
        ];
        let is_running = matches!(
            self.specials.movers.active_mover(sector, Plane::Floor),
            Some(Mover { motion: Motion::Lift(lift), paused, .. }) if !paused || lift.kind == LiftKind::Toggle
        );
        let tag = self.sector_tag(sector);
        let lines = || self.level.specials.lines_tagged(tag).iter();
        is_running || tag != 0 && lines().any(|&line| LIFT_TYPES.contains(&self.lines[line].special))
    }
}
