//! The BSP tree: partitions that cut the map into convex subsectors.

use std::ops::Range;

use smelt_units::{Angle, BoundingBox, IdVec, LineId, NodeId, Point, SectorId, SegId, SubsectorId, VertexId};

use super::Face;
use crate::error::{Damage, damage};
use crate::limits;

/// The part of one face of a line that borders one subsector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seg {
    /// Its left end, as seen from the subsector.
    pub from: VertexId,
    /// Its right end.
    pub to: VertexId,
    /// The line that it lies on.
    pub line: LineId,
    /// Which face of the line. The line always has a side there.
    pub face: Face,
}

/// A convex piece of a sector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subsector {
    /// The sector that its first seg faces.
    pub sector: SectorId,
    /// Its segs, as indices into [`Map::segs`](super::Map::segs).
    pub segs: Range<u32>,
}

impl Subsector {
    /// The ids of its segs.
    pub fn seg_ids(&self) -> impl DoubleEndedIterator<Item = SegId> + ExactSizeIterator + use<> {
        self.segs.clone().map(SegId)
    }
}

/// A partition line and what lies on each side of it. Index the arrays with `Face as usize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// A point on the partition.
    pub origin: Point,
    /// Along the partition.
    pub direction: Point,
    /// The extent of each child.
    pub bounds: [BoundingBox; 2],
    /// Front, then back.
    pub children: [Child; 2],
}

/// What lies on one side of a partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    /// More partitions.
    Node(NodeId),
    /// A leaf.
    Subsector(SubsectorId),
}

/// A tree on its way into a map, with the map's vertices and any that it adds.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) vertices: IdVec<VertexId, Point>,
    pub(super) segs: IdVec<SegId, Seg>,
    pub(super) subsectors: IdVec<SubsectorId, Subsector>,
    pub(super) nodes: IdVec<NodeId, Node>,
    pub(super) turned_segs: Vec<(SegId, Angle)>,
}

impl Tree {
    /// Refuses a tree that could not be walked quickly: one with a cycle, a shared branch or great depth.
    pub(super) fn check_shape(&self) -> Result<(), Damage> {
        if self.subsectors.is_empty() || (self.nodes.is_empty() && self.subsectors.len() > 1) {
            return Err(damage!("the tree is incomplete"));
        }
        let mut reached = IdVec::filled(self.nodes.len(), false);
        let mut pending = vec![(root_of(&self.nodes), 0)];
        while let Some((child, depth)) = pending.pop() {
            let Child::Node(id) = child else { continue };
            if std::mem::replace(&mut reached[id], true) {
                return Err(damage!("node {} is reached twice, so the nodes are not a tree", id.0));
            }
            if depth == limits::TREE_DEPTH {
                return Err(damage!("the tree is more than {} nodes deep", limits::TREE_DEPTH));
            }
            pending.extend(self.nodes[id].children.map(|child| (child, depth + 1)));
        }
        Ok(())
    }
}

pub(super) fn root_of(nodes: &IdVec<NodeId, Node>) -> Child {
    nodes.ids().next_back().map_or(Child::Subsector(SubsectorId(0)), Child::Node)
}
