//! One line of sight, traced through the BSP tree.
//!
//! Whether the line is blocked does not depend on the order in which it meets walls, which allows two
//! shortcuts. The wall that last blocked the looker is tried first, and a branch is skipped if all its walls
//! lie to one side of the line. Neither can change the answer, even with the original's rounding and bugs.

use smelt_units::{BoundingBox, Fixed, IdVec, Point, SectorId};
use smelt_wad::{Child, Face};

use super::{
    SightWindow,
    walls::{Behind, Blocker, Turn, Wall, Walls},
};
use crate::{Compat, Ray, Sector, Thing, level::Branch, space::LineMarks};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Front,
    Back,
    On,
}

pub(super) struct SightLine<'a> {
    walls: &'a Walls,
    sectors: &'a IdVec<SectorId, Sector>,
    compat: &'a Compat,
    ray: Ray,
    to: Point,
    bounds: BoundingBox,
    window: SightWindow,
    /// The lowest and highest points of the line of sight, for LxDoom's shortcut.
    heights: (Fixed, Fixed),
    /// Whether [`Self::misses`] can be trusted. It cannot if the side test might overflow, or if the line
    /// runs along an axis, where that test has special cases.
    can_prune: bool,
}

impl<'a> SightLine<'a> {
    #[inline]
    pub(super) fn new(
        walls: &'a Walls,
        sectors: &'a IdVec<SectorId, Sector>,
        compat: &'a Compat,
        looker: &Thing,
        target: &Thing,
    ) -> Self {
        let ray = Ray::between(looker.position, target.position);
        let window = SightWindow::new(looker, target);
        let BoundingBox { left, right, bottom, top } = walls.bounds;
        let in_range = |edge: Fixed, from: Fixed| edge.0.checked_sub(from.0).is_some();
        Self {
            walls,
            sectors,
            compat,
            ray,
            to: target.position,
            bounds: BoundingBox::spanning(looker.position, target.position),
            heights: (window.eye.min(target.z), window.eye.max(target.top())),
            window,
            can_prune: !ray.delta.x.is_zero()
                && !ray.delta.y.is_zero()
                && in_range(left, ray.from.x)
                && in_range(right, ray.from.x)
                && in_range(bottom, ray.from.y)
                && in_range(top, ray.from.y),
        }
    }

    /// The wall that blocks the view, if one does.
    #[inline]
    pub(super) fn find_blocker(&mut self, last_blocker: Option<Blocker>) -> Option<Blocker> {
        if let Some(wall) = last_blocker.and_then(|last_blocker| self.walls.walls.get(last_blocker.wall())) {
            let window = self.window;
            if self.is_blocked_by(wall) && self.passes_through(self.walls.to_subsector[wall.subsector]) {
                return last_blocker;
            }
            self.window = window;
        }
        self.search(self.walls.root)
    }

    fn search(&mut self, mut branch: Branch) -> Option<Blocker> {
        let walls = self.walls;
        loop {
            let node = match branch.child() {
                Child::Node(node) => &walls.nodes[node],
                Child::Subsector(subsector) => {
                    return walls
                        .of(subsector)
                        .find(|(_, wall)| self.is_blocked_by(wall))
                        .map(|(at, _)| Blocker::new(at));
                }
            };
            let (mut side, splits) = self.sides_of(&node.partition);
            if splits {
                if !self.misses(&node.reach[side])
                    && let Some(blocker) = self.search(node.branches[side])
                {
                    return Some(blocker);
                }
                side ^= 1;
                if self.misses(&node.reach[side]) {
                    return None;
                }
            }
            branch = node.branches[side];
        }
    }

    /// Searches without shortcuts, and marks every line that the original would. Returns whether the view is
    /// clear.
    pub(super) fn search_and_mark(&mut self, branch: Branch, marks: &mut LineMarks) -> bool {
        let walls = self.walls;
        match branch.child() {
            Child::Subsector(subsector) => {
                walls.of(subsector).all(|(_, wall)| !marks.mark(wall.line) || !self.is_blocked_by(wall))
            }
            Child::Node(node) => {
                let node = &walls.nodes[node];
                let (near, splits) = self.sides_of(&node.partition);
                self.search_and_mark(node.branches[near], marks)
                    && (!splits || self.search_and_mark(node.branches[near ^ 1], marks))
            }
        }
    }

    /// Whether a search from the root would reach the branch that `turn` leads to. A wall blocks sight only
    /// if the original's search would have visited it.
    #[inline]
    fn passes_through(&self, mut turn: Option<Turn>) -> bool {
        while let Some(Turn(node, side)) = turn {
            let (near, splits) = self.sides_of(&self.walls.nodes[node].partition);
            if near != usize::from(side) && !splits {
                return false;
            }
            turn = self.walls.to_node[node];
        }
        true
    }

    /// The side of a partition that the looker is on, and whether the other must be searched too.
    #[inline(always)]
    fn sides_of(&self, partition: &Ray) -> (usize, bool) {
        if self.compat.lxdoom_sight {
            let near = partition.side_of_partition(self.ray.from);
            return (usize::from(near == Face::Back), near != partition.side_of_partition(self.to));
        }
        let (from, to) = self.sides(partition, self.ray.from, self.to);
        let near = if from == Side::Back { Side::Back } else { Side::Front };
        (usize::from(near == Side::Back), near != to)
    }

    /// Whether every point of a box is on one side of the line of sight, so that no wall in it can cross.
    #[inline]
    fn misses(&self, area: &BoundingBox) -> bool {
        let Ray { from, delta } = self.ray;
        let left = [area.left, area.right].map(|x| (x - from.x).to_int() * delta.y.to_int());
        let right = [area.bottom, area.top].map(|y| (y - from.y).to_int() * delta.x.to_int());
        self.can_prune
            && (right[0].max(right[1]) < left[0].min(left[1])
                || right[0].min(right[1]) > left[0].max(left[1]))
    }

    /// Narrows the window by a wall's opening, and returns whether the wall blocks the view.
    #[inline(always)]
    fn is_blocked_by(&mut self, wall: &Wall) -> bool {
        self.separates(&self.ray, wall.ray.from, wall.ray.end()) && self.is_blocked_by_wall_across(wall)
    }

    #[inline(always)]
    fn separates(&self, line: &Ray, one: Point, other: Point) -> bool {
        let (one, other) = self.sides(line, one, other);
        one != other
    }

    #[inline(always)]
    fn is_blocked_by_wall_across(&mut self, wall: &Wall) -> bool {
        if !self.separates(&wall.ray, self.ray.from, self.to) {
            return false;
        }
        if self.compat.sight_skips_distant_lines {
            let (area, sight) = (BoundingBox::spanning(wall.ray.from, wall.ray.end()), &self.bounds);
            if area.left > sight.right
                || area.right < sight.left
                || area.bottom > sight.top
                || area.top < sight.bottom
            {
                return false;
            }
        }

        let planes = |id: SectorId| (self.sectors[id].floor_height, self.sectors[id].ceiling_height);
        let (front, back) = match wall.behind {
            Behind::Nothing => return true,
            Behind::Sectors(front, back) => (planes(front), planes(back)),
            Behind::Missing(front) => (planes(front), self.walls.missing_sector),
        };
        if front == back {
            return false;
        }
        let (bottom, top) = (front.0.max(back.0), front.1.min(back.1));
        if self.compat.lxdoom_sight {
            let (lowest, highest) = self.heights;
            if top >= highest && bottom <= lowest {
                return false;
            } else if top < lowest || bottom > highest {
                return true;
            }
        }
        bottom >= top
            || !self.window.narrow(front, back, self.ray.fraction_at(&wall.ray, self.compat.precise_sight))
    }

    /// The sides of a line that two points are on. This test works in whole units, and has a third answer for a
    /// point on the line.
    #[inline(always)]
    #[doc(alias = "P_DivlineSide")]
    fn sides(&self, &Ray { from, delta }: &Ray, one: Point, other: Point) -> (Side, Side) {
        let side = |on: bool, behind: bool| {
            if on {
                Side::On
            } else if behind {
                Side::Back
            } else {
                Side::Front
            }
        };
        if delta.x.is_zero() {
            let of = |Point { x, .. }| {
                side(x == from.x, if x <= from.x { delta.y.is_positive() } else { delta.y.is_negative() })
            };
            (of(one), of(other))
        } else if delta.y.is_zero() {
            let of = |Point { x, y }| {
                let compared = if self.compat.sight_confuses_axes { x } else { y };
                side(compared == from.y, (y <= from.y) == delta.x.is_negative())
            };
            (of(one), of(other))
        } else {
            let of = |point: Point| {
                let offset = point - from;
                let (left, right) =
                    (offset.x.to_int() * delta.y.to_int(), offset.y.to_int() * delta.x.to_int());
                side(right == left, right > left)
            };
            (of(one), of(other))
        }
    }
}
