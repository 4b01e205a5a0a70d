//! A copy of the BSP tree and its lines, laid out to make sight checks fast.

use std::{num::NonZeroU32, ops::Range};

use smelt_units::{BoundingBox, Fixed, IdVec, LineId, NodeId, SectorId, SubsectorId};
use smelt_wad::{Child, LineFlags, Map};

use crate::{Line, LowMemory, Ray, level::Branch};

/// The line of one seg. A sight check tests the whole line, whichever piece of it the subsector has.
pub(super) struct Wall {
    pub(super) ray: Ray,
    pub(super) behind: Behind,
    pub(super) line: LineId,
    pub(super) subsector: SubsectorId,
}

pub(super) enum Behind {
    Nothing,
    Sectors(SectorId, SectorId),
    /// The line is flagged two-sided, but has only this sector.
    Missing(SectorId),
}

pub(super) struct Node {
    pub(super) partition: Ray,
    pub(super) branches: [Branch; 2],
    /// For each branch, the box around every line that has a seg in it. The lines can extend beyond the
    /// branch.
    pub(super) reach: [BoundingBox; 2],
}

/// A step down the tree: a node, and the side taken.
#[derive(Clone, Copy)]
pub(super) struct Turn(pub(super) NodeId, pub(super) u8);

/// A wall that was found to block a view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blocker(NonZeroU32);

impl Blocker {
    #[inline]
    pub(super) fn new(wall: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(wall as u32))
    }

    #[inline]
    pub(super) fn wall(self) -> usize {
        self.0.get() as usize - 1
    }
}

pub(crate) struct Walls {
    pub(super) walls: Vec<Wall>,
    pub(super) nodes: IdVec<NodeId, Node>,
    /// The floor and ceiling that Doom reads for [`Behind::Missing`].
    pub(super) missing_sector: (Fixed, Fixed),
    pub(super) root: Branch,
    pub(super) bounds: BoundingBox,
    pub(super) in_subsector: IdVec<SubsectorId, Range<u32>>,
    /// The step that leads to each subsector and to each node.
    pub(super) to_subsector: IdVec<SubsectorId, Option<Turn>>,
    pub(super) to_node: IdVec<NodeId, Option<Turn>>,
}

impl Walls {
    pub(crate) fn new(map: &Map, lines: &IdVec<LineId, Line>, memory: LowMemory) -> Self {
        let null = memory.null_sector();
        let nodes = map.nodes.iter().map(|node| Node {
            partition: Ray { from: node.origin, delta: node.direction },
            branches: node.children.map(Branch::from),
            reach: [BoundingBox::EMPTY; 2],
        });
        let mut walls = Self {
            walls: Vec::with_capacity(map.segs.len()),
            nodes: nodes.collect(),
            missing_sector: (null.floor_height, null.ceiling_height),
            root: map.root().into(),
            bounds: BoundingBox::EMPTY,
            in_subsector: IdVec::filled(map.subsectors.len(), 0..0),
            to_subsector: IdVec::filled(map.subsectors.len(), None),
            to_node: IdVec::filled(map.nodes.len(), None),
        };
        walls.bounds = walls.add_branch(map.root(), None, map, lines);
        walls
    }

    /// Adds the walls under a branch, and returns the box around them.
    fn add_branch(
        &mut self,
        child: Child,
        turn: Option<Turn>,
        map: &Map,
        lines: &IdVec<LineId, Line>,
    ) -> BoundingBox {
        match child {
            Child::Node(node) => {
                self.to_node[node] = turn;
                let reach = [0, 1].map(|side| {
                    self.add_branch(
                        map.nodes[node].children[usize::from(side)],
                        Some(Turn(node, side)),
                        map,
                        lines,
                    )
                });
                self.nodes[node].reach = reach;
                reach[0].union(reach[1])
            }
            Child::Subsector(id) => {
                if self.in_subsector[id].is_empty() {
                    self.to_subsector[id] = turn;
                    let start = self.walls.len() as u32;
                    self.walls.extend(
                        map.subsectors[id].seg_ids().map(|seg| Wall::new(map.segs[seg].line, id, map, lines)),
                    );
                    self.in_subsector[id] = start..self.walls.len() as u32;
                }
                self.of(id)
                    .map(|(_, wall)| lines[wall.line].bounds)
                    .fold(BoundingBox::EMPTY, BoundingBox::union)
            }
        }
    }

    #[inline]
    pub(super) fn of(&self, subsector: SubsectorId) -> impl Iterator<Item = (usize, &Wall)> {
        let Range { start, end } = self.in_subsector[subsector];
        (start as usize..).zip(&self.walls[start as usize..end as usize])
    }
}

impl Wall {
    fn new(id: LineId, subsector: SubsectorId, map: &Map, lines: &IdVec<LineId, Line>) -> Self {
        let line = &lines[id];
        let behind = match line.back {
            _ if !line.has(LineFlags::TWO_SIDED) => Behind::Nothing,
            Some(back) => Behind::Sectors(line.front, back),
            None => Behind::Missing(line.front),
        };
        // Sight uses the map's own vertices, even where removing slime trails has moved them.
        let ray = Ray { from: map.vertices[map.lines[id].from], delta: line.ray.delta };
        Self { ray, behind, line: id, subsector }
    }
}
