//! MBF's torque: an object slides off a ledge when its centre hangs over the edge.

use smelt_defs::ThingFlags;
use smelt_units::{Angle, BoundingBox, Fixed, Point, arctangent};

use crate::{Line, Thing, ThingId, World, thing::Status};

/// A falling object's `gear` rises each tic, and each gear halves the push, so that a rocking object settles.
/// In this gear the push is unscaled.
const DIRECT_GEAR: u32 = 6;
const TOP_GEAR: u8 = 22;
/// The limit on the square of one push.
const MAX_ENERGY: Fixed = Fixed::from_int(4);

impl Thing {
    /// Resets the gear of an object that had almost settled, so that it can tip again after being moved.
    pub(crate) fn reset_torque(&mut self) {
        if self.status.contains(Status::FALLING) && self.gear >= TOP_GEAR {
            self.gear = 0;
        }
    }

    /// Whether [`World::think_at_rest`] would change nothing about the thing.
    #[inline]
    pub(crate) fn has_settled(&self) -> bool {
        self.status & (Status::ARMED | Status::FALLING) == Status::ARMED
            && self.gear == 0
            && self.z <= self.drop_off_z
    }

    /// Pushes the thing off a ledge. The further it overhangs, the harder the push.
    fn tip_over(&mut self, ledge: &Line, lever: Fixed) {
        let Point { x: dx, y: dy } = ledge.ray.delta;
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        let cosine = (arctangent(((short / long).0 >> 5) as usize) + Angle::DEG_90).sin();
        let gear = u32::from(self.gear);
        let geared =
            if gear < DIRECT_GEAR { cosine << (DIRECT_GEAR - gear) } else { cosine >> (gear - DIRECT_GEAR) };

        let mut push = Point::new(dy, dx) * (lever * geared / long);
        let mut energy = push.x * push.x + push.y * push.y;
        while energy > MAX_ENERGY && self.gear < TOP_GEAR {
            self.gear += 1;
            push = push.map(|speed| speed >> 1);
            energy = energy >> 1;
        }
        self.momentum += Point::new(-push.x, push.y);
    }
}

impl World {
    /// One tic for an object that is not moving. This arms a touchy object, and applies torque to one on a
    /// ledge.
    #[inline]
    pub(crate) fn think_at_rest(&mut self, id: ThingId) {
        let thing = &mut self.things[id];
        thing.status.insert(Status::ARMED);
        if thing.z > thing.drop_off_z && !thing.has(ThingFlags::NO_GRAVITY) && self.compat.torque {
            self.apply_torque(id);
        } else {
            thing.status.remove(Status::FALLING);
            thing.gear = 0;
        }
    }

    #[doc(alias = "P_ApplyTorque")]
    fn apply_torque(&mut self, id: ThingId) {
        let thing = &mut self.things[id];
        let area = BoundingBox::around(thing.position, thing.radius);
        self.marks.each_line_across(&self.level, &self.blockmap.grid, &area, |line| {
            let Some(back) = line.back else { return };
            let offset = thing.position.map(|along| along >> 16) - line.ray.from.map(|along| along >> 16);
            let lever = offset.y * line.ray.delta.x.to_int() - offset.x * line.ray.delta.y.to_int();
            let (under, beside) = if lever.is_negative() { (line.front, back) } else { (back, line.front) };
            if self.sectors[under].floor_height < thing.z && self.sectors[beside].floor_height >= thing.z {
                thing.tip_over(line, lever);
            }
        });

        let (was_falling, falls) = (thing.status.contains(Status::FALLING), thing.momentum != Point::ZERO);
        thing.status.set(Status::FALLING, falls);
        thing.gear = if was_falling || falls { thing.gear.saturating_add(1).min(TOP_GEAR) } else { 0 };
    }
}
