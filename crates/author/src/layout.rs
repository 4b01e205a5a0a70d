//! Turns a plan's shapes into lines and sides.

use std::collections::{HashMap, HashSet};

use smelt_units::{Point, SideId, VertexId};
use smelt_wad::{Line, LineFlags, LumpName, Map, Side};

use crate::geometry::Segment;
use crate::line::SidePlan;
use crate::plan::Filling;
use crate::{LinePlan, Plan, Spot};

const BARE: LumpName = LumpName::new("-");
/// Plain walls take their texture offsets from their place on the map, modulo a multiple of any width.
const OFFSET_PERIOD: i32 = 1024;

pub(crate) fn lay_out(plan: &Plan) -> Map {
    let edges: Vec<_> = plan.shapes.iter().flat_map(|shape| shape.polygon.edges()).collect();
    // Edges that later shapes cover must not cut the others.
    let shows = |&edge: &Segment| {
        edge.cut_by(&edges)
            .into_iter()
            .map(|piece| fillings(plan, edge, piece))
            .any(|[right, left]| right != left)
    };
    let walls: Vec<_> = edges.iter().copied().filter(shows).collect();
    let all: Vec<_> = walls.iter().copied().chain(plan.lines.iter().map(|line| line.segment)).collect();
    let mut layout = Layout { plan, map: Map::default(), vertices: HashMap::new(), drawn: HashSet::new() };
    layout.map.things = plan.things.iter().map(|thing| thing.0).collect();
    layout.map.sectors = plan.rooms.iter().map(|room| room.sector).collect();

    // Blockmap builders of Boom's kind can overlook the first vertex, so it is one that does not matter.
    let ends = || all.iter().flat_map(|segment| [segment.from, segment.to]);
    layout.vertex(ends().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).expect("a plan needs a room"));

    let pieces: Vec<_> = plan.lines.iter().map(|line| (line, line.segment.cut_by(&all))).collect();
    for (line, pieces) in &pieces {
        let added = layout.add(line.segment, pieces[0], Some(line));
        assert!(added, "{:?} starts outside every room, or on top of another line", line.segment);
    }
    for (line, pieces) in &pieces {
        for &piece in &pieces[1..] {
            layout.add(line.segment, piece, Some(line));
        }
    }
    for wall in walls {
        for piece in wall.cut_by(&all) {
            layout.add(wall, piece, None);
        }
    }
    layout.map
}

/// What is on the right and on the left of a piece.
fn fillings(plan: &Plan, whole: Segment, piece: Segment) -> [Filling; 2] {
    whole.beside(piece).map(|point| plan.filling_at(point))
}

struct Layout<'a> {
    plan: &'a Plan,
    map: Map,
    vertices: HashMap<Spot, VertexId>,
    drawn: HashSet<Segment>,
}

impl Layout<'_> {
    /// Adds a line, unless there is one already, or it would divide nothing.
    fn add(&mut self, whole: Segment, piece: Segment, drawn: Option<&LinePlan>) -> bool {
        if !self.drawn.insert(piece.undirected()) {
            return false;
        }
        let (piece, front, back) = match fillings(self.plan, whole, piece) {
            [rock @ Filling::Rock(_), left] => (piece.reversed(), left, rock),
            [right, left] => (piece, right, left),
        };
        if front == back && drawn.is_none() {
            return false;
        }
        let side = |face: usize| drawn.map(|line| (line.segment, line.sides[face]));
        let Some(front_side) = self.add_side(piece, front, back, side(0)) else { return false };
        let back_side = self.add_side(piece.reversed(), back, front, side(1));
        let flags = if back_side.is_some() { LineFlags::TWO_SIDED } else { LineFlags::BLOCKING };
        let line = Line {
            from: self.vertex(piece.from),
            to: self.vertex(piece.to),
            flags: drawn.map_or(flags, |line| line.flags | flags),
            special: drawn.map_or(0, |line| line.special),
            tag: drawn.map_or(0, |line| line.tag),
            front: front_side,
            back: back_side,
        };
        self.map.lines.push(line);
        true
    }

    /// Adds the side on the right of `piece`, if there is a room there.
    fn add_side(
        &mut self,
        piece: Segment,
        here: Filling,
        beyond: Filling,
        drawn: Option<(Segment, SidePlan)>,
    ) -> Option<SideId> {
        let Filling::Room(sector) = here else { return None };
        let walls = self.plan.rooms[sector].walls;
        let (step, middle) = match beyond {
            Filling::Room(other) => (self.plan.rooms[other].outside.unwrap_or(walls), BARE),
            Filling::Rock(texture) => (BARE, texture.unwrap_or(walls)),
        };
        let along = |origin| piece.distance_along(origin, piece.from).round() as i32;
        let (along, wanted) = match drawn {
            Some((whole, side)) => (along(whole.from).max(along(whole.to)), side),
            None => (along((0, 0)).rem_euclid(OFFSET_PERIOD), SidePlan::default()),
        };
        Some(self.map.sides.push(Side {
            offset: Point::from_ints(along + wanted.offset.0, wanted.offset.1),
            upper: wanted.upper.unwrap_or(step),
            lower: wanted.lower.unwrap_or(step),
            middle: wanted.middle.unwrap_or(middle),
            sector: wanted.sector.unwrap_or(sector),
        }))
    }

    fn vertex(&mut self, spot @ (x, y): Spot) -> VertexId {
        *self.vertices.entry(spot).or_insert_with(|| self.map.vertices.push(Point::from_ints(x, y)))
    }
}
