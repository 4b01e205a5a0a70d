//! The movement test, `P_CheckPosition`: whether a thing fits at a position, and the results that its callers
//! read.

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;
use smelt_units::{BoundingBox, Fixed, LineId, Point, SubsectorId};
use smelt_wad::LineFlags;

use super::Way;
use crate::{
    Line, Thing, ThingId, World,
    level::Opening,
    overflow::MAX_CROSSED_LINES,
    space::{CellEntry, MAX_RADIUS, Wanted},
};

/// The results of the latest movement test. These are the original's `tm` globals.
///
/// A test can hurt a thing, which can act at once and run a test of its own. The outer test then continues
/// with the inner one's thing and results. Demos depend on that, so a nested test never saves and restores
/// them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Probe {
    #[doc(alias = "tmthing")]
    pub(crate) thing: ThingId,
    pub(crate) at: Point,
    pub(crate) bounds: BoundingBox,
    pub(crate) floor_z: Fixed,
    pub(crate) ceiling_z: Fixed,
    pub(crate) drop_off_z: Fixed,
    /// The lines that set `floor_z` and `ceiling_z`.
    pub(crate) floor_line: Option<LineId>,
    pub(crate) ceiling_line: Option<LineId>,
    /// The last line that blocked the move or narrowed its opening.
    pub(crate) blocking_line: Option<LineId>,
    /// The lines that run through `bounds`.
    #[serde(skip)]
    pub(crate) touched: Vec<LineId>,
    /// The special lines among `touched`, which the move triggers if it crosses them.
    #[doc(alias = "spechit")]
    pub(crate) crossed: Vec<LineId>,
    /// Whether the thing may move out of a wall that it is stuck in. MBF lets players do so.
    pub(crate) may_unstick: bool,
    /// Whether a move that failed would fit at another height.
    pub(crate) could_float: bool,
    /// Whether a move went over a high ledge.
    pub(crate) fell: bool,
    /// The last opening that was worked out. A line that is flagged two-sided but has no back reuses it.
    pub(crate) opening: Opening,
    /// Whether a moving floor or ceiling has caught a shootable thing (`nofit`).
    pub(crate) squeezed: bool,
    pub(crate) crush_damage: i32,
    /// Set while a test is suspended by the death of a touchy thing. Lines that a nested search marks in that
    /// time are skipped when the test resumes, so such searches must mark what the original's do.
    pub(crate) interrupted: bool,
}

impl Probe {
    pub(crate) fn lines(&self) -> impl Iterator<Item = LineId> {
        [self.floor_line, self.ceiling_line, self.blocking_line]
            .into_iter()
            .flatten()
            .chain(self.crossed.iter().copied())
    }

    /// Stands in for the test of a move that a thing is known to block. No other result of it is read before the next
    /// test.
    #[inline]
    pub(crate) fn note_blocked(&mut self) {
        (self.fell, self.could_float, self.ceiling_line) = (false, false, None);
        self.crossed.clear();
    }

    /// Whether a line allows or forbids the move by its flags, or by being one-sided. It is `None` if the
    /// line's opening has to decide.
    #[inline]
    fn verdict(&mut self, id: LineId, line: &Line, mover: &Thing) -> Option<bool> {
        let is_stuck_in = || line.crosses(&BoundingBox::around(mover.position, mover.radius));
        if line.back.is_none() {
            self.blocking_line = Some(id);
            let (step, along) = (self.at - mover.position, line.ray.delta);
            return Some(self.may_unstick && is_stuck_in() && step.x * along.y > step.y * along.x);
        }
        if mover.has(ThingFlags::MISSILE | ThingFlags::BOUNCES) {
            return None;
        }
        let is_player = mover.counts_as_player();
        if line.has(LineFlags::BLOCKING) || (is_player && line.has(LineFlags::BLOCK_PLAYERS)) {
            return Some(self.may_unstick && is_stuck_in());
        }
        let bars_monster = line.has(LineFlags::BLOCK_MONSTERS)
            || (line.has(LineFlags::BLOCK_LAND_MONSTERS) && !mover.has(ThingFlags::FLOAT));
        (bars_monster && !is_player && !mover.is_friend()).then_some(false)
    }

    #[inline]
    fn narrow(&mut self, line: LineId, opening: Opening) {
        self.opening = opening;
        if opening.top < self.ceiling_z {
            self.ceiling_z = opening.top;
            self.ceiling_line = Some(line);
            self.blocking_line = Some(line);
        }
        if opening.bottom > self.floor_z {
            self.floor_z = opening.bottom;
            self.floor_line = Some(line);
            self.blocking_line = Some(line);
        }
        self.drop_off_z = self.drop_off_z.min(opening.low_floor);
    }
}

impl World {
    /// Whether no thing or wall blocks a position. The floor and ceiling heights there are left in the probe
    /// for the caller to check. The test has side effects: it picks up items, and missiles do their damage.
    #[doc(alias = "P_CheckPosition")]
    pub(crate) fn check_position(&mut self, id: ThingId, at: Point) -> bool {
        self.check_position_in(id, at, self.level.subsector_at(at), Way::Unknown)
    }

    #[inline(always)]
    pub(super) fn check_position_in(
        &mut self,
        id: ThingId,
        at: Point,
        subsector: SubsectorId,
        way: Way,
    ) -> bool {
        self.begin_probe(id, at, subsector);
        self.things[id].has(ThingFlags::NO_CLIP)
            || ((way == Way::FreeOfThings || self.check_things()) && self.check_lines())
    }

    #[inline(always)]
    fn check_things(&mut self) -> bool {
        // Most moves touch nothing, which a quicker search in no order can show.
        let Probe { thing, at, bounds, .. } = self.probe;
        let (mover, cells) = (&self.things[thing], self.blockmap.grid.cells_over(&bounds.grown(MAX_RADIUS)));
        let is_missed = |other: &CellEntry, _| {
            (other.id == thing) | !other.overlaps(at, mover.radius)
                || mover.flies_past(other.id, &self.things[other.id])
        };
        self.blockmap.all_near(cells, (at, mover.radius), mover.collides_with(), is_missed)
            || self.all_overlapping(Thing::collides_with, Self::check_thing)
    }

    #[inline(always)]
    fn begin_probe(&mut self, id: ThingId, at: Point, subsector: SubsectorId) {
        self.reset_probe(id, at, subsector);
        self.probe.floor_line = None;
        self.probe.blocking_line = None;
        self.probe.may_unstick = self.compat.mbf_things && self.player_of_body(id).is_some();
    }

    #[inline(always)]
    pub(super) fn reset_probe(&mut self, id: ThingId, at: Point, subsector: SubsectorId) {
        let sector = &self.sectors[self.level.map.subsectors[subsector].sector];
        let probe = &mut self.probe;
        probe.thing = id;
        probe.at = at;
        probe.bounds = BoundingBox::around(at, self.things[id].radius);
        probe.floor_z = sector.floor_height;
        probe.drop_off_z = sector.floor_height;
        probe.ceiling_z = sector.ceiling_height;
        probe.ceiling_line = None;
        probe.crossed.clear();
        self.marks.begin_search();
    }

    /// Visits the other things that overlap the probe, until `visit` returns false. `wanted` says which matter to
    /// the thing in the test.
    #[inline(never)]
    pub(super) fn all_overlapping(
        &mut self,
        wanted: impl Fn(&Thing) -> Wanted + Copy,
        visit: impl Fn(&mut Self, ThingId) -> bool + Copy,
    ) -> bool {
        let filter = |world: &Self| {
            let Probe { thing, at, .. } = world.probe;
            let (radius, flags) = (world.things[thing].radius, wanted(&world.things[thing]).flags());
            move |other: &CellEntry| other.overlaps(at, radius) & other.has(flags) & (other.id != thing)
        };
        let cells = self.blockmap.grid.cells_over(&self.probe.bounds.grown(MAX_RADIUS));
        cells.all(|cell| self.all_things_in(cell, filter, visit))
    }

    #[inline(always)]
    fn check_lines(&mut self) -> bool {
        if self.compat.probe_forgets_nested_lines {
            self.marks.begin_search();
        }
        if self.probe.interrupted {
            return self.check_lines_one_by_one();
        }
        self.level.open_ground.holds(&self.probe.bounds) || self.check_touched_lines()
    }

    fn check_touched_lines(&mut self) -> bool {
        self.marks.list_lines_across(
            &self.level,
            &self.blockmap.grid,
            self.probe.bounds,
            &mut self.probe.touched,
        );
        let count = self.probe.touched.len();
        if self.compat.spechit_overflow && count + self.probe.crossed.len() > MAX_CROSSED_LINES {
            self.marks.begin_search();
            return self.check_lines_one_by_one();
        }
        (0..count).all(|index| self.check_line(self.probe.touched[index]))
    }

    /// Checks lines exactly as the original does, marking every line in each cell. The marks matter in two
    /// cases: a suspended test skips marked lines, and so does this one after a spechit overflow has moved
    /// its bounds.
    #[cold]
    fn check_lines_one_by_one(&mut self) -> bool {
        let (level, grid, mut marks) =
            (self.level.clone(), self.blockmap.grid, std::mem::take(&mut self.marks));
        let clear = marks.all_lines(&level, &grid, grid.cells_over(&self.probe.bounds), |id, line| {
            !line.crosses(&self.probe.bounds) || self.check_line(id)
        });
        self.marks = marks;
        clear
    }

    /// Handles contact with a line, and returns whether the move can continue.
    #[inline(always)]
    #[doc(alias = "PIT_CheckLine")]
    fn check_line(&mut self, id: LineId) -> bool {
        let (probe, line) = (&mut self.probe, &self.level.lines[id]);
        if let Some(allowed) = probe.verdict(id, line, &self.things[probe.thing]) {
            return allowed;
        }
        if let Some(opening) = line.opening(&self.sectors) {
            probe.narrow(id, opening);
        }
        if self.lines[id].special != 0 {
            probe.crossed.push(id);
            if self.compat.spechit_overflow {
                probe.overflow_crossed_lines(id, &self.level);
            }
        }
        true
    }

    /// The opening of a line that has two sides. It is also kept in the probe.
    #[inline]
    pub(crate) fn opening(&mut self, line: LineId) -> Option<Opening> {
        let opening = self.level.lines[line].opening(&self.sectors)?;
        self.probe.opening = opening;
        Some(opening)
    }

    /// Gives a thing the floor and ceiling that the probe found.
    #[inline]
    pub(super) fn take_probed_heights(&mut self, id: ThingId) {
        let thing = &mut self.things[id];
        thing.floor_z = self.probe.floor_z;
        thing.ceiling_z = self.probe.ceiling_z;
        thing.drop_off_z = self.probe.drop_off_z;
    }
}
