//! The shape of a level's segs, measured once.

use std::ops::Index;
use std::sync::Arc;

use smelt_sim::{Level, Ray};
use smelt_units::{Angle, BoundingBox, Fixed, IdVec, LineId, NodeId, Point, SectorId, SegId, SideId};
use smelt_wad::{Child, LineFlags, Map, Node, Straighten};

use super::trig::{Precision, Trig, difference};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seg {
    /// Its left end, moved exactly onto its line to prevent slime trails.
    pub(crate) from: Point,
    /// Its right end, likewise.
    pub(crate) to: Point,
    /// Its ends as the simulation has them, for telling which side of it a thing is on.
    pub(crate) ray: Ray,
    pub(crate) direction: Angle,
    /// In fixed point. It may be more than a [`Fixed`] holds.
    pub(crate) length: i64,
    /// How far along its line it starts.
    pub(crate) offset: Fixed,
    pub(crate) line: LineId,
    pub(crate) flags: LineFlags,
    pub(crate) side: SideId,
    pub(crate) front: SectorId,
    pub(crate) back: Option<SectorId>,
    /// Walls along the map's axes are a light level darker or brighter, which makes corners stand out.
    #[doc(alias = "fake_contrast")]
    pub(crate) contrast: i32,
}

/// A node of the BSP tree, aligned so that it takes one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct RenderNode {
    pub(crate) partition: Ray,
    pub(crate) children: [Child; 2],
    /// The extent of each child. Those in a map are rounded to whole units, so they can miss the end of a
    /// seg, which would leave a column of the screen undrawn. These are grown to hold it.
    pub(crate) bounds: [BoundingBox; 2],
}

/// Every seg of one level, and the tree that leads to them.
pub(crate) struct Segs {
    level: Arc<Level>,
    precision: Precision,
    segs: IdVec<SegId, Seg>,
    pub(crate) nodes: IdVec<NodeId, RenderNode>,
}

impl Segs {
    pub(crate) fn measure(level: &Arc<Level>, trig: &Trig) -> Self {
        let render_node = |node: &Node| RenderNode {
            partition: Ray { from: node.origin, delta: node.direction },
            children: node.children,
            bounds: node.bounds,
        };
        let nodes = level.map.nodes.iter().map(render_node).collect();
        let mut segs =
            Self { level: level.clone(), precision: trig.precision, segs: measure(level, trig), nodes };
        segs.grow_bounds(&level.map, level.map.root());
        segs
    }

    /// Returns the extent of the child's segs.
    fn grow_bounds(&mut self, map: &Map, child: Child) -> BoundingBox {
        match child {
            Child::Subsector(id) => {
                let extents = map.subsectors[id]
                    .seg_ids()
                    .map(|seg| BoundingBox::spanning(self[seg].from, self[seg].to));
                extents.fold(BoundingBox::EMPTY, BoundingBox::union)
            }
            Child::Node(id) => {
                let [front, back] = map.nodes[id].children.map(|child| self.grow_bounds(map, child));
                let bounds = &mut self.nodes[id].bounds;
                *bounds = [bounds[0].union(front), bounds[1].union(back)];
                front.union(back)
            }
        }
    }

    pub(crate) fn are_for(&self, level: &Arc<Level>, trig: &Trig) -> bool {
        Arc::ptr_eq(&self.level, level) && self.precision == trig.precision
    }
}

impl Index<SegId> for Segs {
    type Output = Seg;

    fn index(&self, id: SegId) -> &Seg {
        &self.segs[id]
    }
}

fn measure(level: &Level, trig: &Trig) -> IdVec<SegId, Seg> {
    let map = &level.map;
    let for_play = level.compat.straightened_vertices;
    let drawn =
        map.straightened_vertices(if for_play { Straighten::ForPlay } else { Straighten::ForDrawing });
    let played = if for_play { &drawn } else { &map.vertices };
    let measure = |seg: &smelt_wad::Seg| {
        let (line, flags) = (&map.lines[seg.line], level.lines[seg.line].flags);
        let side = line.side(seg.face).unwrap_or(line.front);
        let other_side = line.side(seg.face.opposite()).filter(|_| flags.contains(LineFlags::TWO_SIDED));
        let (from, to) = (drawn[seg.from], drawn[seg.to]);
        let ray = Ray::between(played[seg.from], played[seg.to]);
        let [x, y] = difference(from, to).map(|length| length as f64);
        Seg {
            from,
            to,
            ray,
            direction: trig.direction(from, to),
            length: (x * x + y * y).sqrt() as i64,
            offset: distance(map.vertices[line.ends(seg.face)[0]], map.vertices[seg.from]),
            line: seg.line,
            flags,
            side,
            front: map.sides[side].sector,
            back: other_side.map(|side| map.sides[side].sector),
            contrast: if ray.delta.y.is_zero() { -1 } else { ray.delta.x.is_zero().into() },
        }
    };
    let mut segs: IdVec<SegId, Seg> = map.segs.iter().map(measure).collect();
    level.turned_segs.iter().for_each(|&(seg, angle)| segs[seg].direction = angle);
    segs
}

/// This is in single precision, as in dsda-doom, since that decides the last bits of a texture's offset.
fn distance(from: Point, to: Point) -> Fixed {
    let [x, y] = difference(from, to).map(|length| length as f32 / 65536.0);
    Fixed((f64::from(x * x + y * y).sqrt() * 65536.0) as i64 as i32)
}
