//! A player who walks into a wall slides along it.

use smelt_defs::SoundId;
use smelt_units::{Angle, Fixed, LineId, Point};
use smelt_wad::{Face, LineFlags};

use super::{Ledges, MAX_STEP, NORMAL_FRICTION};
use crate::{
    ThingId, World,
    level::Slope,
    space::{Hit, PathTargets},
};

/// The player stops short of the wall by this fraction of the move.
const CLEARANCE: Fixed = Fixed(0x800);
/// A player on ice bounces off walls above this speed.
const BOUNCE_SPEED: Fixed = Fixed::from_int(4);
const ATTEMPTS: usize = 2;

impl World {
    #[doc(alias = "P_SlideMove")]
    pub(super) fn slide(&mut self, id: ThingId) {
        for _ in 0..ATTEMPTS {
            let Some((wall, fraction)) = self.first_wall_ahead(id) else { break };
            let approach = fraction - CLEARANCE;
            if approach.is_positive() && !self.try_move_by(id, self.things[id].momentum * approach) {
                break;
            }
            if fraction >= Fixed::ONE {
                return;
            }

            let step = self.slide_along(id, wall, self.things[id].momentum * (Fixed::ONE - fraction));
            self.things[id].momentum = step;
            if let Some(player) = self.player_of_body(id) {
                let bob = &mut self.players[player].bob_momentum;
                let lesser = |bob: Fixed, step: Fixed| if bob.abs() > step.abs() { step } else { bob };
                *bob = Point::new(lesser(bob.x, step.x), lesser(bob.y, step.y));
            }
            if self.try_move_by(id, step) {
                return;
            }
        }

        // There is no wall to slide along, or the player is in a corner, so try each axis alone.
        if !self.try_move_by(id, Point::new(Fixed::ZERO, self.things[id].momentum.y))
            && !self.try_move_by(id, Point::new(self.things[id].momentum.x, Fixed::ZERO))
            && self.compat.failed_slide_stops
        {
            self.things[id].momentum = Point::ZERO;
        }
    }

    fn try_move_by(&mut self, id: ThingId, step: Point) -> bool {
        self.try_move(id, self.things[id].position + step, Ledges::Fall)
    }

    /// The first wall that any of the thing's three leading corners meets, and the fraction of the move at
    /// which it does.
    fn first_wall_ahead(&mut self, id: ThingId) -> Option<(LineId, Fixed)> {
        let thing = &self.things[id];
        let (centre, momentum) = (thing.position, thing.momentum);
        let Point { x, y } =
            momentum.map(|speed| if speed.is_positive() { thing.radius } else { -thing.radius });
        let mut first: Option<(LineId, Fixed)> = None;
        for corner in [Point::new(x, y), Point::new(-x, y), Point::new(x, -y)].map(|corner| centre + corner) {
            self.traverse_path(corner, corner + momentum, PathTargets::Lines, |world, intercept| {
                let Hit::Line(line) = intercept.hit else { return true };
                let passes = world.can_slide_past(id, line);
                if !passes && first.is_none_or(|(_, nearest)| intercept.fraction < nearest) {
                    first = Some((line, intercept.fraction));
                }
                passes
            });
        }
        first
    }

    fn can_slide_past(&mut self, id: ThingId, line: LineId) -> bool {
        let (shape, thing) = (&self.level.lines[line], &self.things[id]);
        if !shape.has(LineFlags::TWO_SIDED) {
            return shape.side_of(thing.position) == Face::Back;
        }
        let (z, height) = (thing.z, thing.height);
        self.opening(line).is_some_and(|opening| {
            opening.height() >= height && opening.top - z >= height && opening.bottom - z <= MAX_STEP
        })
    }

    /// The part of a move that runs along a wall. On ice, a head-on move bounces off instead.
    #[doc(alias = "P_HitSlideLine")]
    fn slide_along(&mut self, id: ThingId, wall: LineId, step: Point) -> Point {
        let icy = self.is_on_ice(id, step);
        let (line, Point { x, y }) = (&self.level.lines[wall], step);
        let rebound = match line.slope {
            Slope::Horizontal if icy && y.abs() > x.abs() => Point::new(x / 2, -y / 2),
            Slope::Horizontal => return Point::new(x, Fixed::ZERO),
            Slope::Vertical if icy && x.abs() > y.abs() => Point::new(-x / 2, y / 2),
            Slope::Vertical => return Point::new(Fixed::ZERO, y),
            Slope::Rising | Slope::Falling => {
                let from_behind = line.side_of(self.things[id].position) == Face::Back;
                let along =
                    Angle::of(line.ray.delta) + if from_behind { Angle::DEG_180 } else { Angle::ZERO };
                let heading = Angle::of(step) + Angle(if self.compat.nudged_slides { 10 } else { 0 });
                let incidence = heading - along;
                let head_on = incidence > Angle::DEG_45 && incidence < Angle::DEG_90 + Angle::DEG_45;
                if !(icy && head_on) {
                    let incidence =
                        if incidence > Angle::DEG_180 { incidence + Angle::DEG_180 } else { incidence };
                    return along.vector(step.rough_length() * incidence.cos());
                }
                (along - incidence).vector(step.rough_length() / 2)
            }
        };
        self.start_sound(SoundId::OOF, id);
        rebound
    }

    fn is_on_ice(&self, id: ThingId, step: Point) -> bool {
        let thing = &self.things[id];
        if self.compat.friction_from_sectors {
            step.rough_length() > BOUNCE_SPEED && thing.is_on_ground() && self.floor_friction(id).is_icy()
        } else {
            self.compat.variable_friction && self.on_ground && thing.friction > NORMAL_FRICTION
        }
    }
}
