//! A single move: by a stride or by teleport.

use smelt_defs::ThingFlags;
use smelt_units::{BoundingBox, Fixed, Point, SubsectorId};

use super::MAX_STEP;
use crate::{Thing, ThingId, World, thing::Status};

const TELEFRAG_DAMAGE: i32 = 10_000;
/// The map on which Doom lets every monster telefrag.
const FINAL_MAP: u8 = 30;
const MAX_DOG_JUMP: Fixed = Fixed::from_int(128);
const MAX_BOUNCING_STEP: Fixed = Fixed::from_int(16);

/// How a move treats a drop that is too deep to walk down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ledges {
    /// A monster's own step.
    Avoid,
    /// A push, which MBF lets carry it over.
    Fall,
    /// A dog's leap after its owner.
    Jump,
}

/// What other things are known to make of a monster's step.
pub(crate) enum Way {
    Clear,
    Blocked,
    Unknown,
}

impl World {
    /// Moves a thing if it fits, and triggers the lines that it crosses.
    #[doc(alias = "P_TryMove")]
    pub(crate) fn try_move(&mut self, id: ThingId, to: Point, ledges: Ledges) -> bool {
        self.probe.fell = false;
        self.probe.could_float = false;
        let subsector = self.level.subsector_at(to);
        self.fits_in(id, to, subsector) && self.finish_move(id, to, subsector, ledges)
    }

    /// The same, without the search for things if its result is known.
    #[inline]
    pub(crate) fn try_step(&mut self, id: ThingId, to: Point, way: Way, ledges: Ledges) -> bool {
        self.probe.fell = false;
        self.probe.could_float = false;
        match way {
            Way::Clear => {
                let subsector = self.level.subsector_at(to);
                self.begin_test(id, to, subsector);
                self.clears_lines() && self.finish_move(id, to, subsector, ledges)
            }
            Way::Blocked => {
                // Nothing else of a failed test is read before the next.
                self.probe.ceiling_line = None;
                self.probe.crossed.clear();
                false
            }
            Way::Unknown => self.try_move(id, to, ledges),
        }
    }

    /// No thing or wall is in the way, which leaves the heights.
    fn finish_move(&mut self, id: ThingId, to: Point, subsector: SubsectorId, ledges: Ledges) -> bool {
        if !self.things[id].has(ThingFlags::NO_CLIP) {
            if !self.has_room(id) {
                return self.is_backing_out();
            }
            if !self.dares_ledge(id, ledges) || self.is_too_slow_to_climb(&self.things[id]) {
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

    #[inline]
    fn has_room(&mut self, id: ThingId) -> bool {
        let (thing, probe) = (&self.things[id], &mut self.probe);
        if probe.ceiling_z - probe.floor_z < thing.height {
            return false;
        }
        probe.could_float = true;
        thing.has(ThingFlags::TELEPORT)
            || (probe.ceiling_z - thing.z >= thing.height && probe.floor_z - thing.z <= MAX_STEP)
    }

    /// Whether the mover is a player already stuck in the lines that leave no room. The move then counts
    /// as made, though nothing moves.
    fn is_backing_out(&self) -> bool {
        let mover = &self.things[self.probe.thing];
        let here = BoundingBox::around(mover.position, mover.radius);
        let in_the_way = [self.probe.ceiling_line, self.probe.floor_line];
        self.probe.may_unstick
            && in_the_way.into_iter().flatten().all(|line| self.level.lines[line].crosses(&here))
    }

    #[inline]
    fn dares_ledge(&mut self, id: ThingId, ledges: Ledges) -> bool {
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

    /// Bouncing and tipping objects do not climb steps as walkers do.
    #[inline]
    fn is_too_slow_to_climb(&self, thing: &Thing) -> bool {
        let (rise, Point { x, y }) = (self.probe.floor_z - thing.z, thing.momentum);
        let rolls = thing.has(ThingFlags::BOUNCES)
            && !thing.has(ThingFlags::MISSILE | ThingFlags::NO_GRAVITY)
            && !thing.is_sentient();
        (rolls && rise > MAX_BOUNCING_STEP)
            || (thing.status.contains(Status::FALLING) && rise > x * x + y * y)
    }

    /// Puts a thing at a place regardless of walls. Whatever is there dies, or else blocks the move.
    #[doc(alias = "P_TeleportMove")]
    pub(crate) fn teleport_move(&mut self, id: ThingId, to: Point, from_cube: bool) -> bool {
        let monsters_stomp =
            if self.compat.telefrags_by_map { self.rules().map.map == FINAL_MAP } else { from_cube };
        let stomps = self.things[id].passes_for_player() || monsters_stomp;
        let subsector = self.level.subsector_at(to);
        self.aim_probe(id, to, subsector);
        let clear = self.all_overlapping(|world, other| {
            if !world.things[other].has(ThingFlags::SHOOTABLE) {
                return true;
            }
            if stomps {
                world.damage(other, Some(world.probe.thing), Some(world.probe.thing), TELEFRAG_DAMAGE);
            }
            stomps
        });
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
