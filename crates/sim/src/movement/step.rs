//! Moving a thing to a new position, by an ordinary move or by teleport.

use smelt_defs::ThingFlags;
use smelt_units::{BoundingBox, Fixed, Point, SubsectorId};

use super::MAX_STEP;
use crate::{Thing, ThingId, World, space::Wanted, thing::Status};

pub(crate) const TELEFRAG_DAMAGE: i32 = 10_000;
/// The map on which Doom lets every monster telefrag.
const FINAL_MAP: u8 = 30;
const MAX_DOG_JUMP: Fixed = Fixed::from_int(128);
const MAX_BOUNCING_STEP: Fixed = Fixed::from_int(16);

/// How a move treats a drop that is too deep to walk down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ledges {
    /// A monster's own step.
    Avoid,
    /// A move by momentum, which MBF lets carry a monster over the edge.
    Fall,
    /// A dog's jump after its target.
    Jump,
}

/// What a shortcut has found out about the things in the way of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Unknown,
    FreeOfThings,
}

impl World {
    /// Moves a thing if it fits, and triggers the lines that it crosses.
    #[inline]
    #[doc(alias = "P_TryMove")]
    pub(crate) fn try_move(&mut self, id: ThingId, to: Point, ledges: Ledges) -> bool {
        self.try_move_along(Way::Unknown, id, to, ledges)
    }

    /// The same, but it skips the search for things if the way is free of them.
    #[inline(never)]
    pub(crate) fn try_move_along(&mut self, way: Way, id: ThingId, to: Point, ledges: Ledges) -> bool {
        self.probe.fell = false;
        self.probe.could_float = false;
        let subsector = self.level.subsector_at(to);
        self.check_position_in(id, to, subsector, way) && self.finish_move(id, to, subsector, ledges)
    }

    /// Checks heights and ledges once no thing or wall blocks the move, and then makes it.
    #[inline(always)]
    fn finish_move(&mut self, id: ThingId, to: Point, subsector: SubsectorId, ledges: Ledges) -> bool {
        if !self.things[id].has(ThingFlags::NO_CLIP) {
            if !self.has_room(id) {
                return self.is_escaping_wall();
            }
            if !self.allows_drop_off(id, ledges) || self.is_too_slow_to_climb(&self.things[id]) {
                return false;
            }
        }

        let from = self.things[id].position;
        self.take_probed_heights(id);
        self.move_thing(id, to, subsector);
        if !self.things[id].has(ThingFlags::TELEPORT | ThingFlags::NO_CLIP) {
            while let Some(line) = self.probe.crossed.pop() {
                let shape = &self.level.lines[line];
                let side = shape.side_of(from);
                if self.lines[line].special != 0 && side != shape.side_of(self.things[id].position) {
                    self.cross_line(line, side, id);
                }
            }
        }
        true
    }

    /// Whether the probed opening is tall enough for the thing, and at most a step above its feet.
    #[inline(always)]
    fn has_room(&mut self, id: ThingId) -> bool {
        let (thing, probe) = (&self.things[id], &mut self.probe);
        if probe.ceiling_z - probe.floor_z < thing.height {
            return false;
        }
        probe.could_float = true;
        thing.has(ThingFlags::TELEPORT)
            || (probe.ceiling_z - thing.z >= thing.height && probe.floor_z - thing.z <= MAX_STEP)
    }

    /// Whether the thing is a player who is already stuck in the lines that leave no room. MBF then reports
    /// success, although nothing moves.
    fn is_escaping_wall(&self) -> bool {
        let mover = &self.things[self.probe.thing];
        let here = BoundingBox::around(mover.position, mover.radius);
        let in_the_way = [self.probe.ceiling_line, self.probe.floor_line];
        self.probe.may_unstick
            && in_the_way.into_iter().flatten().all(|line| self.level.lines[line].crosses(&here))
    }

    /// Whether the thing may move to the probed position, given the drop beside it.
    #[inline(always)]
    fn allows_drop_off(&mut self, id: ThingId, ledges: Ledges) -> bool {
        let (thing, probe, compat) = (&self.things[id], &mut self.probe, &self.compat);
        if thing.has(ThingFlags::DROP_OFF | ThingFlags::FLOAT) {
            return true;
        }
        let drop = probe.floor_z - probe.drop_off_z;
        let carried = compat.conveyors_push_off_ledges && thing.status.contains(Status::CARRIED);
        if compat.ledges_block && !carried {
            return drop <= MAX_STEP;
        }
        if compat.simple_ledges {
            return drop <= MAX_STEP || (ledges != Ledges::Avoid && !compat.simple_ledges_always_block);
        }

        let goes_over = match ledges {
            Ledges::Avoid => false,
            Ledges::Fall => true,
            Ledges::Jump => {
                drop <= MAX_DOG_JUMP
                    && thing.target.is_some_and(|owner| self.things[owner].z <= probe.drop_off_z)
            }
        };
        if goes_over {
            probe.fell = !thing.has(ThingFlags::NO_GRAVITY) && thing.z - probe.floor_z > MAX_STEP;
            true
        } else if compat.steep_stairs {
            thing.floor_z - probe.floor_z <= MAX_STEP && thing.drop_off_z - probe.drop_off_z <= MAX_STEP
        } else {
            drop <= MAX_STEP
        }
    }

    /// Whether a step is too high for a bouncing or falling object, which cannot climb as a walker does.
    #[inline]
    fn is_too_slow_to_climb(&self, thing: &Thing) -> bool {
        let (rise, Point { x, y }) = (self.probe.floor_z - thing.z, thing.momentum);
        let bounces_along = thing.has(ThingFlags::BOUNCES)
            && !thing.has(ThingFlags::MISSILE | ThingFlags::NO_GRAVITY)
            && !thing.is_sentient();
        (bounces_along && rise > MAX_BOUNCING_STEP)
            || (thing.status.contains(Status::FALLING) && rise > x * x + y * y)
    }

    /// Moves a thing to a position regardless of walls. A shootable thing there is telefragged if the rules
    /// allow it, and otherwise blocks the move.
    #[doc(alias = "P_TeleportMove")]
    pub(crate) fn teleport_move(&mut self, id: ThingId, to: Point, from_cube: bool) -> bool {
        let monsters_stomp =
            if self.compat.telefrags_by_map { self.rules().map.map == FINAL_MAP } else { from_cube };
        let stomps = self.things[id].counts_as_player() || monsters_stomp;
        let subsector = self.level.subsector_at(to);
        self.reset_probe(id, to, subsector);
        let clear = self.all_overlapping(
            |_| Wanted::Collidable,
            |world, other| {
                if !world.things[other].has(ThingFlags::SHOOTABLE) {
                    return true;
                }
                if stomps {
                    world.damage(other, Some(world.probe.thing), Some(world.probe.thing), TELEFRAG_DAMAGE);
                }
                stomps
            },
        );
        if clear {
            self.take_probed_heights(id);
            self.move_thing(id, to, subsector);
            let thing = &mut self.things[id];
            thing.previous_position = to;
            thing.previous_z = thing.floor_z;
        }
        clear
    }
}
