//! MBF21's homing missiles: finding a target for the missile's `tracer` field, and turning toward it.

use smelt_defs::ThingFlags;
use smelt_units::Angle;

use crate::{ThingId, World, space::Cell};

impl World {
    /// Turns a missile toward its tracer. It turns all the way if the tracer is within the angle `snap`, and
    /// otherwise half way, by at most `max_turn`.
    #[doc(alias = "P_SeekerMissile")]
    pub(super) fn seek_tracer(&mut self, id: ThingId, snap: Angle, max_turn: Angle) {
        let missile = &self.things[id];
        let Some(tracer) = missile
            .tracer
            .map(|tracer| &self.things[tracer])
            .filter(|tracer| tracer.has(ThingFlags::SHOOTABLE))
        else {
            self.things[id].tracer = None;
            return;
        };
        let bearing = missile.angle_to(tracer);
        let apart = Angle(bearing.0.abs_diff(missile.angle.0));
        let long_way = apart > Angle::DEG_180;
        let error = if long_way { Angle(u32::MAX) - apart } else { apart };
        let turn = if error > snap { Angle(error.0 / 2).min(max_turn) } else { error };
        let leftward = (bearing > missile.angle) != long_way;

        let rise = tracer.z + tracer.height / 2 - missile.z;
        self.things[id].momentum_z = rise / self.flight_time(id, tracer.position - missile.position);
        self.turn_missile(id, if leftward { turn } else { -turn });
    }

    /// The first valid target in the missile's own blockmap cell, or in ever wider rings of cells around it.
    #[doc(alias = "P_RoughTargetSearch")]
    pub(super) fn find_tracer(&mut self, id: ThingId, field_of_view: Angle, rings: i32) -> Option<ThingId> {
        let grid = self.blockmap.grid;
        let centre = grid.cell_at(self.things[id].position);
        // Rings are clipped to the grid, so any wider ring would only search the grid's edge again.
        let widest = centre.x.abs().max(centre.y.abs()).saturating_add(grid.width.max(grid.height));
        let on_grid =
            |cell: Cell| Cell { x: cell.x.min(grid.width - 1).max(0), y: cell.y.min(grid.height - 1).max(0) };
        let ring = |reach| {
            let far = centre.shifted(reach, reach);
            (far.x >= 0 && far.y >= 0)
                .then(|| perimeter(on_grid(centre.shifted(-reach, -reach)), on_grid(far)))
        };

        let mut found = None;
        std::iter::once(centre).chain((1..=rings.min(widest)).filter_map(ring).flatten()).find_map(|cell| {
            self.all_things_in(
                cell,
                |_| |_| true,
                |world, other| {
                    found = Some(other).filter(|&other| world.is_valid_tracer(id, other, field_of_view));
                    found.is_none()
                },
            );
            found
        })
    }

    fn is_valid_tracer(&mut self, id: ThingId, other_id: ThingId, field_of_view: Angle) -> bool {
        let other = &self.things[other_id];
        let is_ally = self.things[id].target.is_some_and(|shooter_id| {
            let shooter = &self.things[shooter_id];
            let rivals = self.rules().multiplayer.is_deathmatch()
                && other.counts_as_player()
                && shooter.counts_as_player();
            other_id == shooter_id
                || (other.is_friend() == shooter.is_friend() && shooter.target != Some(other_id) && !rivals)
        });
        other.has(ThingFlags::SHOOTABLE)
            && !is_ally
            && self.is_in_view(id, other_id, field_of_view)
            && self.can_see(id, other_id)
    }
}

/// The edge of a rectangle of cells, anticlockwise from its lower left.
fn perimeter(low: Cell, high: Cell) -> impl Iterator<Item = Cell> {
    let bottom = (low.x..=high.x).map(move |x| Cell { x, y: low.y });
    let right = (low.y..=high.y).map(move |y| Cell { x: high.x, y });
    let top = (low.x..=high.x).rev().map(move |x| Cell { x, y: high.y });
    let left = (low.y..=high.y).rev().map(move |y| Cell { x: low.x, y });
    bottom.chain(right).chain(top).chain(left)
}
