//! The BSP tree, packed for finding the subsector at a point.

use smelt_units::{BoundingBox, Fixed, IdVec, NodeId, Point, SubsectorId};
use smelt_wad::{Child, Face, Map};

use super::squares::Squares;
use crate::Ray;

/// Beyond this distance from a partition's origin, the side test can overflow.
const SAFE_DISTANCE: i64 = Fixed::MAX.0 as i64;

/// A node or a subsector, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Branch(u32);

impl Branch {
    const LEAF: u32 = 1 << 31;

    #[inline]
    pub(crate) fn child(self) -> Child {
        if self.0 & Self::LEAF == 0 {
            Child::Node(NodeId(self.0))
        } else {
            Child::Subsector(SubsectorId(self.0 & !Self::LEAF))
        }
    }
}

impl From<Child> for Branch {
    fn from(child: Child) -> Self {
        match child {
            Child::Node(node) => Self(node.0),
            Child::Subsector(subsector) => Self(subsector.0 | Self::LEAF),
        }
    }
}

struct Node {
    partition: Ray,
    branches: [Branch; 2],
}

/// The BSP tree, and a grid of shortcuts into it. Each square holds the deepest branch that contains the
/// whole square, so a search for a point can start there instead of at the root.
pub(crate) struct Tree {
    nodes: IdVec<NodeId, Node>,
    root: Branch,
    squares: Squares,
    shortcuts: Vec<Branch>,
}

impl Tree {
    pub(super) fn new(map: &Map, squares: Squares) -> Self {
        let nodes = map.nodes.iter().map(|node| Node {
            partition: Ray { from: node.origin, delta: node.direction },
            branches: node.children.map(Branch::from),
        });
        let root = map.root().into();
        let mut tree = Self { nodes: nodes.collect(), root, squares, shortcuts: vec![root; squares.count()] };
        if !tree.shortcuts.is_empty() {
            tree.fill_shortcuts([0, 0], squares.size, root);
        }
        tree
    }

    #[inline(always)]
    pub(super) fn subsector_at(&self, point: Point) -> SubsectorId {
        let mut branch = self.squares.at(point).map_or(self.root, |square| self.shortcuts[square]);
        loop {
            match branch.child() {
                Child::Subsector(subsector) => return subsector,
                Child::Node(node) => {
                    let node = &self.nodes[node];
                    branch = node.branches[node.partition.side_of_partition(point) as usize];
                }
            }
        }
    }

    /// Fills the shortcuts for the squares from `low` up to `high`. It descends the tree while they all lie
    /// on one side, and then splits them in half.
    fn fill_shortcuts(&mut self, low: [usize; 2], high: [usize; 2], mut branch: Branch) {
        let area = self.squares.area(low, high);
        while let Child::Node(node) = branch.child()
            && let Some(side) = side_of_area(&self.nodes[node].partition, &area)
        {
            branch = self.nodes[node].branches[side as usize];
        }

        let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
        if high[axis] - low[axis] == 1 || matches!(branch.child(), Child::Subsector(_)) {
            for row in low[1]..high[1] {
                self.shortcuts[row * self.squares.size[0]..][low[0]..high[0]].fill(branch);
            }
            return;
        }
        let (mut first_end, mut second_start) = (high, low);
        first_end[axis] = low[axis].midpoint(high[axis]);
        second_start[axis] = first_end[axis];
        self.fill_shortcuts(low, first_end, branch);
        self.fill_shortcuts(second_start, high, branch);
    }
}

/// The side of a partition that a whole area is on. It is `None` if the area straddles the partition, or is
/// so close that rounding could put a point on the other side.
fn side_of_area(partition: &Ray, area: &BoundingBox) -> Option<Face> {
    let Ray { from, delta } = *partition;
    if delta.x.is_zero() || delta.y.is_zero() {
        let side = partition.side_of_partition(Point::new(area.left, area.bottom));
        return (side == partition.side_of_partition(Point::new(area.right, area.top))).then_some(side);
    }
    let wide = |value: Fixed| i64::from(value.0);
    let xs = [area.left, area.right].map(|x| wide(x) - wide(from.x));
    let ys = [area.bottom, area.top].map(|y| wide(y) - wide(from.y));
    let whole_units = (delta.x.0 | delta.y.0) & 0xffff == 0;
    if !whole_units || xs.iter().chain(&ys).any(|distance| distance.abs() > SAFE_DISTANCE) {
        return None;
    }
    // The side test rounds each term of the cross product by less than one, hence the margin.
    let left = xs.map(|x| (x * wide(delta.y >> 16)) >> 16);
    let right = ys.map(|y| (y * wide(delta.x >> 16)) >> 16);
    if right[0].min(right[1]) > left[0].max(left[1]) + 1 {
        Some(Face::Back)
    } else if right[0].max(right[1]) + 1 < left[0].min(left[1]) {
        Some(Face::Front)
    } else {
        None
    }
}
