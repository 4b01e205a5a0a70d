//! Floors that move once. Stairs and donuts are made of them.

use serde::{Deserialize, Serialize};
use smelt_defs::SoundId;
use smelt_units::SectorId;

use super::{
    Motion, Progress,
    plane::{Force, Outcome, PlaneMove},
    travel::SectorChange,
};
use crate::{
    World,
    specials::line_type::{Obstacle, Plane, Travel},
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[doc(alias = "floormove_t")]
pub(super) struct Floor {
    pub movement: PlaneMove,
    pub on_arrival: Option<SectorChange>,
}

impl Floor {
    #[doc(alias = "T_MoveFloor")]
    pub(super) fn advance(&self, world: &mut World, sector: SectorId) -> Progress {
        let outcome = world.move_plane(sector, Plane::Floor, self.movement);
        world.repeat_moving_sound(sector);
        if outcome != Outcome::Arrived {
            return Progress::Going;
        }
        world.apply_sector_change(sector, Plane::Floor, self.on_arrival);
        world.specials.movers.finish_step(sector);
        world.start_sound(SoundId::LIFT_STOP, sector);
        Progress::Done
    }
}

impl World {
    #[doc(alias = "EV_DoFloor")]
    pub(in crate::specials) fn start_floors(
        &mut self,
        sectors: &[SectorId],
        travel: Travel,
        front: SectorId,
    ) -> bool {
        let Travel { direction, speed, obstacle, .. } = travel;
        let force = Force::crushing_if(obstacle == Obstacle::Crush);
        self.start_movers(sectors, Plane::Floor, |world, sector| {
            let (target, on_arrival) = world.plan_travel(sector, Plane::Floor, travel, front);
            Motion::Floor(Floor { movement: PlaneMove { direction, speed, target, force }, on_arrival })
        })
    }
}
