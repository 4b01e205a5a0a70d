//! Moving floors and ceilings: who holds which plane of a sector, and the life of a mover.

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
    claims: IdVec<SectorId, Claims>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Mover {
    sector: SectorId,
    /// A paused mover keeps its plane, and its place in the thinking order.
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

/// What a tic leaves of a mover.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Going,
    Paused,
    Done,
}

/// The movers that hold a sector. Doom's pushed doors and donuts can start on a plane that is held:
/// both movers then run, and the first to finish frees it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[doc(alias = "specialdata")]
struct Claims {
    floor: Option<MoverId>,
    ceiling: Option<MoverId>,
    step: Option<Step>,
}

impl Movers {
    pub(super) fn new(sector_count: usize) -> Self {
        Self { claims: IdVec::filled(sector_count, Claims::default()), ..Self::default() }
    }

    pub(super) fn has(&self, id: MoverId) -> bool {
        self.slots.has(id)
    }

    pub(super) fn fit(&self, world: &World) -> bool {
        let mover_fits = |mover: &Mover| {
            let makeover = match mover.motion {
                Motion::Floor(floor) => floor.on_arrival,
                Motion::Ceiling(ceiling) => ceiling.on_arrival(),
                _ => None,
            };
            let flats = world.level.assets.flats.count();
            self.claims.has(mover.sector) && makeover.is_none_or(|makeover| makeover.flat.index() < flats)
        };
        let holders = self.claims.iter().flat_map(|claims| [claims.floor, claims.ceiling]).flatten();
        let mut steps = self.claims.iter().filter_map(|claims| claims.step);
        self.claims.len() == world.sectors.len()
            && self.slots.iter().flatten().all(mover_fits)
            && holders.chain(self.free.iter().copied()).all(|id| self.has(id))
            && steps
                .all(|step| self.claims.has(step.first) && step.next.is_none_or(|next| self.claims.has(next)))
    }

    fn claim(&mut self, sector: SectorId, motion: &Motion, holder: Option<MoverId>) {
        for plane in motion.planes() {
            match plane {
                Plane::Floor => self.claims[sector].floor = holder,
                Plane::Ceiling => self.claims[sector].ceiling = holder,
            }
        }
    }

    fn holder(&self, sector: SectorId, plane: Plane) -> Option<&Mover> {
        let claims = &self.claims[sector];
        self.slots[if plane == Plane::Floor { claims.floor } else { claims.ceiling }?].as_ref()
    }

    pub(super) fn are_all_done(&self) -> bool {
        self.free.len() == self.slots.len()
    }

    /// Whether either plane of the sector has a mover.
    pub(super) fn holds(&self, sector: SectorId) -> bool {
        self.claims[sector].floor.is_some() || self.claims[sector].ceiling.is_some()
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut Mover> {
        self.slots.iter_mut().flatten()
    }
}

impl World {
    /// Whether a new mover can have that plane.
    fn is_idle(&self, sector: SectorId, plane: Plane) -> bool {
        let movers = &self.specials.movers;
        if self.compat.specials.separate_floor_and_ceiling_movers {
            movers.holder(sector, plane).is_none()
        } else {
            !movers.holds(sector)
        }
    }

    fn add_mover(&mut self, sector: SectorId, motion: Motion) {
        let movers = &mut self.specials.movers;
        let id = movers.free.pop().unwrap_or_else(|| movers.slots.push(None));
        movers.slots[id] = Some(Mover { sector, paused: false, motion });
        movers.claim(sector, &motion, Some(id));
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

    /// Gives a mover its tic. Returns whether it lives on.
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
            movers.claim(sector, &motion, None);
            movers.slots[id] = None;
            movers.free.push(id);
        } else if let Some(mover) = &mut movers.slots[id] {
            mover.motion = motion;
            mover.paused |= progress == Progress::Paused;
        }
        progress != Progress::Done
    }
}
