//! Scrolling walls and flats, and the conveyors that carry things.

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;
use smelt_units::{Angle, Fixed, LineId, Point, SectorId, arctangent};

use super::{
    interpolation::Surface,
    line_type::{Drive, Plane, Scroll},
};
use crate::World;

/// A control line's length is shifted right by this, so 32 units of length scroll one unit a tic.
const LENGTH_SHIFT: u32 = 5;
/// A conveyor's push is 3/32 of its speed, which makes things on ordinary ground keep pace with the floor.
const CARRY_FACTOR: Fixed = Fixed(0x1800);
/// MBF21's scrollers divide the line's offsets by this to get their speed.
const OFFSET_DIVISOR: i32 = 8;

/// A scroller that must run in each tic: a conveyor, or a displacement or accelerating scroller.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[doc(alias = "scroll_t")]
pub(super) struct Scroller {
    pub(super) scrolled: Scrolled,
    /// The distance scrolled in each tic, or for each unit that the control sector moves.
    pub(super) rate: Point,
    pub(super) control: Option<Control>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Scrolled {
    Picture(Surface),
    Things(SectorId),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Control {
    pub(super) sector: SectorId,
    /// The sum of the control sector's floor and ceiling heights in the last tic.
    pub(super) last_heights: Fixed,
    /// The speed gathered so far, if the scroller accelerates.
    pub(super) speed: Option<Point>,
}

impl Scroller {
    pub(super) fn is_valid_for(&self, world: &World) -> bool {
        let scrolled_is_valid = match self.scrolled {
            Scrolled::Picture(surface) => surface.is_valid_for(world),
            Scrolled::Things(sector) => world.sectors.has(sector),
        };
        scrolled_is_valid && self.control.is_none_or(|control| world.sectors.has(control.sector))
    }
}

impl World {
    #[doc(alias = "P_SpawnScrollers")]
    pub(super) fn add_scrollers(&mut self, id: LineId, what: Scroll, drive: Drive) {
        let level = self.level.clone();
        let line = &level.lines[id];
        let control = (drive != Drive::Constant).then(|| Control {
            sector: line.front,
            last_heights: self.control_heights(line.front),
            speed: (drive == Drive::Acceleration).then_some(Point::ZERO),
        });
        let by_length = line.ray.delta.map(|length| length >> LENGTH_SHIFT);
        // A growing x offset moves a texture to the left.
        let mirrored = |Point { x, y }| Point::new(-x, y);
        let by_offsets = mirrored(self.sides[level.map.lines[id].front].offset);
        let precise = self.compat.specials.precise_wall_scrollers;

        let wall = |line: LineId| Scrolled::Picture(Surface::Side(level.map.lines[line].front));
        let walls = level.specials.lines_tagged(line.tag).iter().copied().filter(|&other| other != id);
        let sectors = level.specials.sectors_tagged(line.tag).iter().copied();
        let flat = |sector, plane| Scrolled::Picture(Surface::Flat(sector, plane));
        let mut add = |scrolled, rate| self.add_scroller(Scroller { scrolled, rate, control });
        let both_sides = |line: LineId, rate| {
            let back = level.map.lines[line]
                .back
                .map(|side| (Scrolled::Picture(Surface::Side(side)), mirrored(rate)));
            [(wall(line), rate)].into_iter().chain(back)
        };
        match what {
            Scroll::OwnWall(units) => add(wall(id), Point::from_ints(units, 0)),
            Scroll::OwnWallByOffsets => add(wall(id), by_offsets),
            // With tag 0 this would scroll every untagged wall in the map.
            Scroll::WallsByOffsets | Scroll::BothSidesByOffsets if line.tag == 0 => {}
            Scroll::BothOwnSides(units) => {
                both_sides(id, Point::from_ints(units, 0)).for_each(|(side, rate)| add(side, rate));
            }
            Scroll::BothSidesByOffsets => {
                let rate = by_offsets.map(|offset| offset / OFFSET_DIVISOR);
                walls.flat_map(|other| both_sides(other, rate)).for_each(|(side, rate)| add(side, rate));
            }
            Scroll::WallsByOffsets => {
                walls.for_each(|other| add(wall(other), by_offsets.map(|offset| offset / OFFSET_DIVISOR)));
            }
            Scroll::Walls => walls.for_each(|other| {
                add(wall(other), relative_to_wall(by_length, level.lines[other].ray.delta, precise));
            }),
            Scroll::Ceilings => {
                sectors.for_each(|sector| add(flat(sector, Plane::Ceiling), mirrored(by_length)))
            }
            Scroll::Floors | Scroll::Things | Scroll::FloorsAndThings => sectors.for_each(|sector| {
                if what != Scroll::Things {
                    add(flat(sector, Plane::Floor), mirrored(by_length));
                }
                if what != Scroll::Floors {
                    add(Scrolled::Things(sector), by_length * CARRY_FACTOR);
                }
            }),
        }
    }

    fn add_scroller(&mut self, scroller: Scroller) {
        match scroller {
            Scroller { scrolled: Scrolled::Picture(surface), rate, control: None } => {
                self.specials.motions.scrolling(surface).steady_speed += rate;
            }
            _ => self.specials.scrollers.push(scroller),
        }
    }

    #[doc(alias = "T_Scroll")]
    pub(super) fn run_scrollers(&mut self) {
        let mut scrollers = std::mem::take(&mut self.specials.scrollers);
        for surface in self.specials.scrolled_surfaces.drain(..) {
            self.specials.motions.scrolling(surface).latest_push = Point::ZERO;
        }
        for Scroller { scrolled, rate, control } in &mut scrollers {
            let step = match control {
                Some(control) => control.step(self.control_heights(control.sector), *rate),
                None => *rate,
            };
            match *scrolled {
                _ if step == Point::ZERO => {}
                Scrolled::Things(sector) => self.carry(sector, step),
                Scrolled::Picture(surface) => {
                    let scrolling = self.specials.motions.scrolling(surface);
                    scrolling.pushed += step;
                    scrolling.latest_push += step;
                    self.specials.scrolled_surfaces.push(surface);
                }
            }
        }
        self.specials.scrollers = scrollers;
    }

    fn control_heights(&self, sector: SectorId) -> Fixed {
        self.height(sector, Plane::Floor) + self.height(sector, Plane::Ceiling)
    }

    /// Pushes the things that stand on a sector's floor or are under its water.
    fn carry(&mut self, sector: SectorId, step: Point) {
        let floor = self.height(sector, Plane::Floor);
        let water = self.water_level(sector).filter(|&water| water > floor).unwrap_or(Fixed::MIN);
        self.each_contact(sector, |world, id| {
            let thing = &mut world.things[id];
            let stands = thing.z <= floor && !thing.has(ThingFlags::NO_GRAVITY);
            if !thing.has(ThingFlags::NO_CLIP) && (stands || thing.z < water) {
                thing.add_push(step);
            }
        });
    }

    pub(super) fn water_level(&self, sector: SectorId) -> Option<Fixed> {
        self.sectors[sector].transfers.heights.map(|control| self.height(control, Plane::Floor))
    }
}

impl Control {
    fn step(&mut self, last_heights: Fixed, rate: Point) -> Point {
        let change = rate * (last_heights - std::mem::replace(&mut self.last_heights, last_heights));
        let Some(speed) = &mut self.speed else { return change };
        *speed += change;
        *speed
    }
}

/// Converts a vector on the map to a wall's texture offsets: the part along the wall, and the part across it
/// as vertical scrolling.
fn relative_to_wall(rate: Point, wall: Point, precise: bool) -> Point {
    let (long, short) = (wall.x.abs().max(wall.y.abs()), wall.x.abs().min(wall.y.abs()));
    let length = long / (arctangent(((short / long).0 >> 5) as usize) + Angle::DEG_90).sin();
    let dot = |a: Point, b: Point| {
        if precise {
            let wide = |a: Fixed, b: Fixed| i64::from(a.0) * i64::from(b.0);
            Fixed((wide(a.x, b.x) + wide(a.y, b.y)).checked_div(length.0.into()).unwrap_or(0) as i32)
        } else {
            (a.x * b.x + a.y * b.y) / length
        }
    };
    Point::new(-dot(rate, wall), dot(rate, Point::new(-wall.y, wall.x)))
}
