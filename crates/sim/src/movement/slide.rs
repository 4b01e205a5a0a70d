//! A player who walks into a wall slides along it.

use smelt_defs::SoundId;
use smelt_units::{Angle, Fixed, LineId, Point};
use smelt_wad::{Face, LineFlags};

use super::{Ledges, MAX_STEP, NORMAL_FRICTION};
use crate::{
    ThingId, World,
    level::Slope,
    space::{Hit, Seek},
};

/// The share of a stride by which it stops short of the wall.
const CLEARANCE: Fixed = Fixed(0x800);
/// Above this speed a player on ice bounces.
const BOUNCE_SPEED: Fixed = Fixed::from_int(4);
const ATTEMPTS: usize = 2;

impl World {
    #[doc(alias = "P_SlideMove")]
    pub(super) fn slide(&mut self, id: ThingId) {
        for _ in 0..ATTEMPTS {
            let Some((wall, fraction)) = self.first_wall_ahead(id) else { break };
            let approach = fraction - CLEARANCE;
            if approach.is_positive() && !self.try_stride(id, self.things[id].momentum * approach) {
                break;
            }
            if fraction >= Fixed::ONE {
                return;
            }

            let stride = self.deflect(id, wall, self.things[id].momentum * (Fixed::ONE - fraction));
            self.things[id].momentum = stride;
            if let Some(player) = self.controller(id) {
                let effort = &mut self.players[player].effort;
                let lesser =
                    |effort: Fixed, stride: Fixed| if effort.abs() > stride.abs() { stride } else { effort };
                *effort = Point::new(lesser(effort.x, stride.x), lesser(effort.y, stride.y));
            }
            if self.try_stride(id, stride) {
                return;
            }
        }

        // No wall to follow, or a corner: try each axis alone.
        if !self.try_stride(id, Point::new(Fixed::ZERO, self.things[id].momentum.y))
            && !self.try_stride(id, Point::new(self.things[id].momentum.x, Fixed::ZERO))
            && self.compat.failed_slide_stops
        {
            self.things[id].momentum = Point::ZERO;
        }
    }

    fn try_stride(&mut self, id: ThingId, stride: Point) -> bool {
        self.try_move(id, self.things[id].position + stride, Ledges::Fall)
    }

    /// The wall that one of the three leading corners meets first, and how far into the stride.
    fn first_wall_ahead(&mut self, id: ThingId) -> Option<(LineId, Fixed)> {
        let thing = &self.things[id];
        let (centre, momentum) = (thing.position, thing.momentum);
        let Point { x, y } =
            momentum.map(|speed| if speed.is_positive() { thing.radius } else { -thing.radius });
        let mut first: Option<(LineId, Fixed)> = None;
        for corner in [Point::new(x, y), Point::new(-x, y), Point::new(x, -y)].map(|corner| centre + corner) {
            self.follow_path(corner, corner + momentum, Seek::Lines, |world, intercept| {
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
        self.opening(line)
            .is_some_and(|gap| gap.height() >= height && gap.top - z >= height && gap.bottom - z <= MAX_STEP)
    }

    /// What is left of a stride after it meets a wall.
    #[doc(alias = "P_HitSlideLine")]
    fn deflect(&mut self, id: ThingId, wall: LineId, stride: Point) -> Point {
        let icy = self.is_skating(id, stride);
        let (line, Point { x, y }) = (&self.level.lines[wall], stride);
        let rebound = match line.slope {
            Slope::Horizontal if icy && y.abs() > x.abs() => Point::new(x / 2, -y / 2),
            Slope::Horizontal => return Point::new(x, Fixed::ZERO),
            Slope::Vertical if icy && x.abs() > y.abs() => Point::new(-x / 2, y / 2),
            Slope::Vertical => return Point::new(Fixed::ZERO, y),
            Slope::Rising | Slope::Falling => {
                let from_behind = line.side_of(self.things[id].position) == Face::Back;
                let along =
                    Angle::of(line.ray.delta) + if from_behind { Angle::DEG_180 } else { Angle::ZERO };
                let heading = Angle::of(stride) + Angle(if self.compat.nudged_slides { 10 } else { 0 });
                let incidence = heading - along;
                let head_on = incidence > Angle::DEG_45 && incidence < Angle::DEG_90 + Angle::DEG_45;
                if !(icy && head_on) {
                    let incidence =
                        if incidence > Angle::DEG_180 { incidence + Angle::DEG_180 } else { incidence };
                    return along.vector(stride.rough_length() * incidence.cos());
                }
                (along - incidence).vector(stride.rough_length() / 2)
            }
        };
        self.play(SoundId::OOF, id);
        rebound
    }

    fn is_skating(&self, id: ThingId, stride: Point) -> bool {
        let thing = &self.things[id];
        if self.compat.friction_from_sectors {
            stride.rough_length() > BOUNCE_SPEED && thing.is_on_ground() && self.floor_grip(id).is_icy()
        } else {
            self.compat.variable_friction && self.on_ground && thing.friction > NORMAL_FRICTION
        }
    }
}
