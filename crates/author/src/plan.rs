//! A map as shapes painted over each other.

use smelt_units::{Id, IdVec, LineId, Point, SectorId};
use smelt_wad::{LumpName, Map, MapThing, ThingOptions};

use crate::geometry::{Polygon, Segment};
use crate::{LinePlan, Room, Spot};

/// A floor plan. Rooms that touch are joined, and a later shape covers an earlier one where they overlap.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub(crate) rooms: IdVec<SectorId, Room>,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) lines: Vec<LinePlan>,
    pub(crate) things: Vec<ThingPlan>,
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) polygon: Polygon,
    pub(crate) filling: Filling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Filling {
    Room(SectorId),
    /// Solid, and faced with this texture, or else that of the room beside it.
    Rock(Option<LumpName>),
}

impl Plan {
    /// An empty plan.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws a room with these opposite corners.
    pub fn rect(&mut self, (x0, y0): Spot, (x1, y1): Spot) -> &mut Room {
        self.polygon(&[(x0, y0), (x0, y1), (x1, y1), (x1, y0)])
    }

    /// Draws a room with these corners, in either order.
    pub fn polygon(&mut self, corners: &[Spot]) -> &mut Room {
        let id = self.rooms.push(Room::new(SectorId::from_index(self.rooms.len())));
        self.extend(id, corners)
    }

    /// Draws a further shape of a room, joined to it or apart.
    pub fn extend(&mut self, room: SectorId, corners: &[Spot]) -> &mut Room {
        self.shapes.push(Shape { polygon: Polygon::new(corners), filling: Filling::Room(room) });
        self.room(room)
    }

    /// Fills a shape with solid wall.
    pub fn pillar(&mut self, corners: &[Spot], texture: impl Into<LumpName>) {
        self.shapes
            .push(Shape { polygon: Polygon::new(corners), filling: Filling::Rock(Some(texture.into())) });
    }

    /// Fills a shape with solid wall that looks like the walls of the rooms around it.
    pub fn rock(&mut self, corners: &[Spot]) {
        self.shapes.push(Shape { polygon: Polygon::new(corners), filling: Filling::Rock(None) });
    }

    /// Draws a room that starts as a copy of the one under its middle, if there is one.
    pub fn inlay(&mut self, corners: &[Spot]) -> &mut Room {
        let beneath = match self.filling_at(Polygon::new(corners).middle()) {
            Filling::Room(id) => Some(self.rooms[id].clone()),
            Filling::Rock(_) => None,
        };
        let room = self.polygon(corners);
        if let Some(beneath) = beneath {
            (room.sector, room.walls) = (beneath.sector, beneath.walls);
        }
        room
    }

    /// A room that has been drawn, to change it.
    pub fn room(&mut self, id: SectorId) -> &mut Room {
        &mut self.rooms[id]
    }

    /// Draws a line along a wall or across a room, or returns the one already drawn between these ends.
    ///
    /// Its front is on the right, so someone who faces the front has `from` on their left. A solid wall
    /// faces its room whichever way it is drawn.
    pub fn line(&mut self, from: Spot, to: Spot) -> &mut LinePlan {
        assert_ne!(from, to, "a line needs two different ends");
        let segment = Segment { from, to };
        let index = self.lines.iter().position(|line| line.segment == segment).unwrap_or_else(|| {
            self.lines.push(LinePlan::new(LineId::from_index(self.lines.len()), segment));
            self.lines.len() - 1
        });
        &mut self.lines[index]
    }

    /// Places a thing by its editor number. It faces east, and appears on every skill.
    pub fn thing(&mut self, kind: i16, (x, y): Spot) -> &mut ThingPlan {
        let options = ThingOptions::EASY | ThingOptions::MEDIUM | ThingOptions::HARD;
        self.things.push_mut(ThingPlan(MapThing {
            position: Point::from_ints(x, y),
            angle: 0,
            kind,
            options,
        }))
    }

    /// Places the first player's start.
    pub fn player(&mut self, spot: Spot) -> &mut ThingPlan {
        self.thing(1, spot)
    }

    /// The plan as things, vertices, lines, sides and sectors, to change further before [`Wad::outline`].
    ///
    /// [`Wad::outline`]: crate::Wad::outline
    pub fn outline(&self) -> Map {
        crate::layout::lay_out(self)
    }

    pub(crate) fn filling_at(&self, point: (f64, f64)) -> Filling {
        let topmost = self.shapes.iter().rfind(|shape| shape.polygon.encloses(point));
        topmost.map_or(Filling::Rock(None), |shape| shape.filling)
    }
}

/// A thing that has been placed.
#[derive(Clone, Debug)]
pub struct ThingPlan(pub(crate) MapThing);

impl ThingPlan {
    /// Turns it, in degrees anticlockwise from east.
    pub fn angle(&mut self, degrees: i16) -> &mut Self {
        self.0.angle = degrees;
        self
    }

    /// Adds options.
    pub fn with(&mut self, options: ThingOptions) -> &mut Self {
        self.0.options |= options;
        self
    }

    /// Takes options away, such as a skill.
    pub fn without(&mut self, options: ThingOptions) -> &mut Self {
        self.0.options -= options;
        self
    }
}
