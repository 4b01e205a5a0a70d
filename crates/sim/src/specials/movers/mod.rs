//! Moving floors and ceilings. A mover is the thinker of a door, floor, ceiling, lift or elevator. This
//! module starts, runs and ends movers, and tracks which sectors are busy.

mod ceiling;
mod donut;
mod door;
mod elevator;
mod floor;
mod lift;
mod plane;
mod schema;
mod stairs;
mod travel;

use serde::{Deserialize, Serialize};
use smelt_units::{IdVec, SectorId, define_id};

use self::{ceiling::Ceiling, door::Door, elevator::Elevator, floor::Floor, lift::Lift, stairs::Step};
use super::{SpecialId, line_type::Plane};
use crate::{World, world::Thinker};

define_id!(pub(crate) MoverId);

/// Every mover of a level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Movers {
    slots: IdVec<MoverId, Option<Mover>>,
    free: Vec<MoverId>,
    active: IdVec<SectorId, ActiveMovers>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Mover {
    sector: SectorId,
    /// A paused mover (in stasis) keeps its sector busy, and keeps its place in the thinking order.
    paused: bool,
    motion: Motion,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Motion {
    Door(Door),
    Floor(Floor),
    Ceiling(Ceiling),
    Lift(Lift),
    Elevator(Elevator),
}

impl Motion {
    fn planes(&self) -> &'static [Plane] {
        match self {
            Self::Door(_) | Self::Ceiling(_) => &[Plane::Ceiling],
            Self::Floor(_) | Self::Lift(_) => &[Plane::Floor],
            Self::Elevator(_) => &[Plane::Floor, Plane::Ceiling],
        }
    }
}

/// A mover's state after a tic.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Going,
    Paused,
    Done,
}

/// The movers that keep a sector busy. Doom's manual doors and donuts can start on a busy plane. Both movers
/// then run, and the first to finish frees the plane.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[doc(alias = "specialdata")]
struct ActiveMovers {
    floor: Option<MoverId>,
    ceiling: Option<MoverId>,
    step: Option<Step>,
}

impl Movers {
    pub(super) fn new(sector_count: usize) -> Self {
        Self { active: IdVec::filled(sector_count, ActiveMovers::default()), ..Self::default() }
    }

    pub(super) fn has(&self, id: MoverId) -> bool {
        self.slots.has(id)
    }

    pub(super) fn are_valid_for(&self, world: &World) -> bool {
        let mover_is_valid = |mover: &Mover| {
            let sector_change = match mover.motion {
                Motion::Floor(floor) => floor.on_arrival,
                Motion::Ceiling(ceiling) => ceiling.on_arrival(),
                _ => None,
            };
            let flats = world.level.assets.picture_count();
            self.active.has(mover.sector)
                && sector_change.is_none_or(|sector_change| sector_change.flat.index() < flats)
        };
        let holders = self.active.iter().flat_map(|active| [active.floor, active.ceiling]).flatten();
        let mut steps = self.active.iter().filter_map(|active| active.step);
        self.active.len() == world.sectors.len()
            && self.slots.iter().flatten().all(mover_is_valid)
            && holders.chain(self.free.iter().copied()).all(|id| self.has(id))
            && steps
                .all(|step| self.active.has(step.first) && step.next.is_none_or(|next| self.active.has(next)))
    }

    fn set_active_mover(&mut self, sector: SectorId, motion: &Motion, holder: Option<MoverId>) {
        for plane in motion.planes() {
            match plane {
                Plane::Floor => self.active[sector].floor = holder,
                Plane::Ceiling => self.active[sector].ceiling = holder,
            }
        }
    }

    fn active_mover(&self, sector: SectorId, plane: Plane) -> Option<&Mover> {
        let active = &self.active[sector];
        self.slots[if plane == Plane::Floor { active.floor } else { active.ceiling }?].as_ref()
    }

    pub(super) fn are_all_done(&self) -> bool {
        self.free.len() == self.slots.len()
    }

    /// Whether either plane of the sector has a mover.
    pub(super) fn is_busy(&self, sector: SectorId) -> bool {
        self.active[sector].floor.is_some() || self.active[sector].ceiling.is_some()
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut Mover> {
        self.slots.iter_mut().flatten()
    }
}

impl World {
    /// Whether a new mover may start on that plane.
    fn is_idle(&self, sector: SectorId, plane: Plane) -> bool {
        let movers = &self.specials.movers;
        if self.compat.specials.separate_floor_and_ceiling_movers {
            movers.active_mover(sector, plane).is_none()
        } else {
            !movers.is_busy(sector)
        }
    }

    fn add_mover(&mut self, sector: SectorId, motion: Motion) {
        let movers = &mut self.specials.movers;
        let id = movers.free.pop().unwrap_or_else(|| movers.slots.push(None));
        movers.slots[id] = Some(Mover { sector, paused: false, motion });
        movers.set_active_mover(sector, &motion, Some(id));
        self.thinkers.push(Thinker::Special(SpecialId::Mover(id)));
    }

    /// Starts the mover that `plan` makes in each of `sectors` where `plane` is idle.
    /// Returns whether any started.
    fn start_movers(
        &mut self,
        sectors: &[SectorId],
        plane: Plane,
        mut plan: impl FnMut(&mut Self, SectorId) -> Motion,
    ) -> bool {
        let mut started = false;
        for &sector in sectors {
            if self.is_idle(sector, plane) {
                let motion = plan(self, sector);
                self.add_mover(sector, motion);
                started = true;
            }
        }
        started
    }

    /// Runs one tic of a mover, and returns false once it has finished.
    pub(super) fn run_mover(&mut self, id: MoverId) -> bool {
        let Some(Mover { sector, paused, mut motion }) = self.specials.movers.slots[id] else {
            return false;
        };
        if paused {
            return true;
        }
        let progress = match &mut motion {
            Motion::Door(door) => door.advance(self, sector),
            Motion::Floor(floor) => floor.advance(self, sector),
            Motion::Ceiling(ceiling) => ceiling.advance(self, sector),
            Motion::Lift(lift) => lift.advance(self, sector),
            Motion::Elevator(elevator) => elevator.advance(self, sector),
        };
        let movers = &mut self.specials.movers;
        if progress == Progress::Done {
            movers.set_active_mover(sector, &motion, None);
            movers.slots[id] = None;
            movers.free.push(id);
        } else if let Some(mover) = &mut movers.slots[id] {
            mover.motion = motion;
            mover.paused |= progress == Progress::Paused;
        }
        progress != Progress::Done
    }
}
