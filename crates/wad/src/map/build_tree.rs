//! Builds a BSP tree for a map that has none. It favours speed over the smallest tree.

use std::collections::HashMap;

use smelt_units::{BoundingBox, Fixed, Point, VertexId};

use super::tree::Tree;
use super::{Child, Face, Map, Node, Seg, Subsector};
use crate::error::{Damage, damage};
use crate::limits;

/// How many segs are tried as a partition before the best so far is taken.
const CANDIDATES: usize = 12;
/// From this many segs on, cuts through the middle are tried too. They keep the tree shallow.
const MANY_SEGS: usize = 48;
/// Cutting a seg costs as much as this many segs of imbalance.
const SPLIT_COST: usize = 12;
/// A point this near to a partition, in map units, is on it.
const ON_LINE: f64 = 1.0 / 256.0;

pub(super) fn build(map: &Map) -> Result<Tree, Damage> {
    let mut pieces = Vec::with_capacity(map.sides.len());
    for (id, line) in map.lines.entries() {
        for face in [Face::Front, Face::Back] {
            let [from, to] = line.ends(face);
            let ends = [map.vertices[from], map.vertices[to]];
            if line.side(face).is_some() && ends[0] != ends[1] {
                pieces.push(Piece { seg: Seg { from, to, line: id, face }, ends: ends.map(coordinates) });
            }
        }
    }
    if pieces.is_empty() {
        return Err(damage!("no line has any length"));
    }
    let tree = Tree { vertices: map.vertices.clone(), ..Tree::default() };
    let room = limits::TREE_PARTS.saturating_sub(map.vertices.len());
    let most_cuts = (pieces.len() + limits::SPARE_CUTS).min(room);
    let mut builder = Builder { map, tree, cuts: HashMap::new(), most_cuts, work: 0 };
    builder.divide(pieces, 0)?;
    Ok(builder.tree)
}

fn coordinates(point: Point) -> [f64; 2] {
    [point.x.to_f64(), point.y.to_f64()]
}

fn nearest_point(coordinates: [f64; 2]) -> Point {
    let [x, y] = coordinates.map(|units| Fixed((units * f64::from(Fixed::ONE.0)).round() as i32));
    Point::new(x, y)
}

/// A seg that has not reached its subsector.
#[derive(Clone, Copy)]
struct Piece {
    seg: Seg,
    ends: [[f64; 2]; 2],
}

#[derive(Clone, Copy)]
struct Partition {
    origin: [f64; 2],
    direction: [f64; 2],
    /// Of unit length, toward the front.
    normal: [f64; 2],
}

enum Placement {
    Along(Face),
    Within(Face),
    /// It starts on the given side, and is cut at this fraction of its length.
    Across(Face, f64),
}

impl Partition {
    fn new(origin: [f64; 2], direction @ [dx, dy]: [f64; 2]) -> Self {
        let length = (dx * dx + dy * dy).sqrt();
        Self { origin, direction, normal: [dy / length, -dx / length] }
    }

    fn place(&self, piece: &Piece) -> Placement {
        let [start, end] = piece.ends.map(|[x, y]| {
            let distance = (x - self.origin[0]) * self.normal[0] + (y - self.origin[1]) * self.normal[1];
            if distance.abs() < ON_LINE { 0.0 } else { distance }
        });
        let face = |sign: f64| if sign > 0.0 { Face::Front } else { Face::Back };
        if start == 0.0 && end == 0.0 {
            let [[x0, y0], [x1, y1]] = piece.ends;
            Placement::Along(face((x1 - x0) * self.direction[0] + (y1 - y0) * self.direction[1]))
        } else if start * end >= 0.0 {
            Placement::Within(face(start + end))
        } else {
            Placement::Across(face(start), start / (start - end))
        }
    }

    /// How poor a choice this is, if it divides the pieces at all. Marks those that lie along it.
    fn cost(&self, pieces: &[Piece], tried: &mut [bool]) -> Option<usize> {
        let (mut counts, mut splits) = ([0_usize; 2], 0);
        for (piece, tried) in pieces.iter().zip(tried) {
            match self.place(piece) {
                Placement::Along(face) => {
                    counts[face as usize] += 1;
                    *tried = true;
                }
                Placement::Within(face) => counts[face as usize] += 1,
                Placement::Across(..) => splits += 1,
            }
        }
        (splits > 0 || !counts.contains(&0)).then(|| splits * SPLIT_COST + counts[0].abs_diff(counts[1]))
    }

    /// The direction as a node holds it, where each component must stay below 32,768.
    fn stored_direction(&self) -> Point {
        let too_long = self.direction.iter().any(|component| component.abs() > f64::from(i16::MAX));
        nearest_point(self.direction.map(|component| if too_long { component / 2.0 } else { component }))
    }
}

struct Builder<'a> {
    map: &'a Map,
    tree: Tree,
    /// The vertex made at each cut, which the two faces of a line share.
    cuts: HashMap<Point, VertexId>,
    most_cuts: usize,
    /// How many times a piece has been compared with a partition.
    work: usize,
}

impl Builder<'_> {
    fn divide(&mut self, pieces: Vec<Piece>, depth: usize) -> Result<(Child, BoundingBox), Damage> {
        let mut bounds = BoundingBox::EMPTY;
        pieces.iter().flat_map(|piece| piece.ends).for_each(|end| bounds.include(nearest_point(end)));
        let Some(partition) = self.choose(&pieces, bounds)? else {
            return Ok((self.add_subsector(pieces), bounds));
        };
        if depth == limits::TREE_DEPTH || self.cuts.len() > self.most_cuts {
            return Err(too_tangled());
        }
        let [front, back] = self.split(pieces, &partition);
        let (front, front_bounds) = self.divide(front, depth + 1)?;
        let (back, back_bounds) = self.divide(back, depth + 1)?;
        let node = Node {
            origin: nearest_point(partition.origin),
            direction: partition.stored_direction(),
            bounds: [front_bounds, back_bounds],
            children: [front, back],
        };
        Ok((Child::Node(self.tree.nodes.push(node)), bounds))
    }

    /// A good partition, or none if the pieces enclose a convex space.
    fn choose(&mut self, pieces: &[Piece], bounds: BoundingBox) -> Result<Option<Partition>, Damage> {
        let mut tried = vec![false; pieces.len()];
        let mut best = None;
        let stride = pieces.len().div_ceil(CANDIDATES);
        // Only a full search can show that nothing divides them, so the samples shift until one does.
        for shift in 0..stride {
            for index in (shift..pieces.len()).step_by(stride) {
                if !tried[index] {
                    self.consider(self.partition_along(&pieces[index]), pieces, &mut tried, &mut best)?;
                }
            }
            if best.is_some() {
                break;
            }
        }
        if best.is_some() && pieces.len() >= MANY_SEGS {
            let middle = |low: Fixed, high: Fixed| low.to_f64().midpoint(high.to_f64()).round();
            let centre = [middle(bounds.left, bounds.right), middle(bounds.bottom, bounds.top)];
            for direction in [[0.0, 1.0], [1.0, 0.0]] {
                self.consider(Partition::new(centre, direction), pieces, &mut tried, &mut best)?;
            }
        }
        Ok(best.map(|(_, partition)| partition))
    }

    fn consider(
        &mut self,
        partition: Partition,
        pieces: &[Piece],
        tried: &mut [bool],
        best: &mut Option<(usize, Partition)>,
    ) -> Result<(), Damage> {
        self.work += pieces.len();
        if self.work > limits::TREE_WORK {
            return Err(too_tangled());
        }
        if let Some(cost) = partition.cost(pieces, tried)
            && best.is_none_or(|(lowest, _)| cost < lowest)
        {
            *best = Some((cost, partition));
        }
        Ok(())
    }

    /// Taken from the whole line, whose ends are exact, so that errors do not add up from cut to cut.
    fn partition_along(&self, piece: &Piece) -> Partition {
        let ends = self.map.lines[piece.seg.line].ends(piece.seg.face);
        let [from, to] = ends.map(|end| coordinates(self.map.vertices[end]));
        Partition::new(from, [to[0] - from[0], to[1] - from[1]])
    }

    fn split(&mut self, pieces: Vec<Piece>, partition: &Partition) -> [Vec<Piece>; 2] {
        let mut halves = [Vec::new(), Vec::new()];
        for piece in pieces {
            match partition.place(&piece) {
                Placement::Along(face) | Placement::Within(face) => halves[face as usize].push(piece),
                Placement::Across(face, fraction) => {
                    let Piece { seg, ends: [start, end] } = piece;
                    let cut = [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * fraction);
                    let point = nearest_point(cut);
                    let vertex = *self.cuts.entry(point).or_insert_with(|| self.tree.vertices.push(point));
                    halves[face as usize].push(Piece { seg: Seg { to: vertex, ..seg }, ends: [start, cut] });
                    let rest = Piece { seg: Seg { from: vertex, ..seg }, ends: [cut, end] };
                    halves[face.opposite() as usize].push(rest);
                }
            }
        }
        halves
    }

    fn add_subsector(&mut self, pieces: Vec<Piece>) -> Child {
        let first = self.tree.segs.len() as u32;
        let sector = self.map.sector_faced_by(&pieces[0].seg);
        for piece in pieces {
            self.tree.segs.push(piece.seg);
        }
        let segs = first..self.tree.segs.len() as u32;
        Child::Subsector(self.tree.subsectors.push(Subsector { sector, segs }))
    }
}

fn too_tangled() -> Damage {
    damage!("the lines are too tangled to build nodes for")
}
