//! Scrolling walls and flats, and the conveyors that carry things.

use serde::{Deserialize, Serialize};
use smelt_defs::ThingFlags;
use smelt_units::{Angle, Fixed, LineId, Point, SectorId, arctangent};

use super::{
    line_type::{Drive, Plane, Scroll},
    motion::Surface,
};
use crate::World;

/// A line of this many units, as a shift, scrolls by one unit a tic.
const LENGTH_SHIFT: u32 = 5;
/// The push that makes things on ordinary ground keep pace with their floor: 3/32 of its speed.
const CARRY_FACTOR: Fixed = Fixed(0x1800);
/// MBF21's scrollers go by this part of their offsets.
const OFFSET_DIVISOR: i32 = 8;

/// A scroller that has work to do in each tic: a conveyor, or one that a sector controls.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[doc(alias = "scroll_t")]
pub(super) struct Scroller {
    pub(super) load: Load,
    /// For a tic, or for each unit that the control sector moves.
    pub(super) rate: Point,
    pub(super) control: Option<Control>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Load {
    Picture(Surface),
    Things(SectorId),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Control {
    pub(super) sector: SectorId,
    /// Its floor and ceiling heights added together, as last seen.
    pub(super) reading: Fixed,
    /// The speed gathered so far, if the scroller accelerates.
    pub(super) speed: Option<Point>,
}

impl Scroller {
    pub(super) fn fits(&self, world: &World) -> bool {
        let load_fits = match self.load {
            Load::Picture(surface) => surface.fits(world),
            Load::Things(sector) => world.sectors.has(sector),
        };
        load_fits && self.control.is_none_or(|control| world.sectors.has(control.sector))
    }
}

impl World {
    #[doc(alias = "P_SpawnScrollers")]
    pub(super) fn add_scrollers(&mut self, id: LineId, what: Scroll, drive: Drive) {
        let level = self.level.clone();
        let line = &level.lines[id];
        let control = (drive != Drive::Constant).then(|| Control {
            sector: line.front,
            reading: self.control_reading(line.front),
            speed: (drive == Drive::Acceleration).then_some(Point::ZERO),
        });
        let by_length = line.ray.delta.map(|length| length >> LENGTH_SHIFT);
        // A picture's offset grows to the left.
        let mirrored = |Point { x, y }| Point::new(-x, y);
        let by_offsets = mirrored(self.sides[level.map.lines[id].front].offset);
        let precise = self.compat.specials.precise_wall_scrollers;

        let wall = |line: LineId| Load::Picture(Surface::Side(level.map.lines[line].front));
        let walls = level.specials.lines_tagged(line.tag).iter().copied().filter(|&other| other != id);
        let sectors = level.specials.sectors_tagged(line.tag).iter().copied();
        let flat = |sector, plane| Load::Picture(Surface::Flat(sector, plane));
        let mut add = |load, rate| self.add_scroller(Scroller { load, rate, control });
        match what {
            Scroll::OwnWall(units) => add(wall(id), Point::from_ints(units, 0)),
            Scroll::OwnWallByOffsets => add(wall(id), by_offsets),
            // Without a tag it would take every plain wall of the map.
            Scroll::WallsByOffsets if line.tag == 0 => {}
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
                    add(Load::Things(sector), by_length * CARRY_FACTOR);
                }
            }),
        }
    }

    fn add_scroller(&mut self, scroller: Scroller) {
        match scroller {
            Scroller { load: Load::Picture(surface), rate, control: None } => {
                self.specials.motions.scrolling(surface).steady_speed += rate;
            }
            _ => self.specials.scrollers.push(scroller),
        }
    }

    #[doc(alias = "T_Scroll")]
    pub(super) fn run_scrollers(&mut self) {
        let mut scrollers = std::mem::take(&mut self.specials.scrollers);
        for surface in self.specials.pushed_pictures.drain(..) {
            self.specials.motions.scrolling(surface).latest_push = Point::ZERO;
        }
        for Scroller { load, rate, control } in &mut scrollers {
            let step = match control {
                Some(control) => control.step(self.control_reading(control.sector), *rate),
                None => *rate,
            };
            match *load {
                _ if step == Point::ZERO => {}
                Load::Things(sector) => self.carry(sector, step),
                Load::Picture(surface) => {
                    let scrolling = self.specials.motions.scrolling(surface);
                    scrolling.pushed += step;
                    scrolling.latest_push += step;
                    self.specials.pushed_pictures.push(surface);
                }
            }
        }
        self.specials.scrollers = scrollers;
    }

    fn control_reading(&self, sector: SectorId) -> Fixed {
        self.height(sector, Plane::Floor) + self.height(sector, Plane::Ceiling)
    }

    /// Pushes what stands on the sector's floor or is under its water.
    fn carry(&mut self, sector: SectorId, step: Point) {
        let floor = self.height(sector, Plane::Floor);
        let water = self.water_level(sector).filter(|&water| water > floor).unwrap_or(Fixed::MIN);
        self.each_contact(sector, |world, id| {
            let thing = &mut world.things[id];
            let stands = thing.z <= floor && !thing.has(ThingFlags::NO_GRAVITY);
            if !thing.has(ThingFlags::NO_CLIP) && (stands || thing.z < water) {
                thing.drift(step);
            }
        });
    }

    pub(super) fn water_level(&self, sector: SectorId) -> Option<Fixed> {
        self.sectors[sector].transfers.heights.map(|control| self.height(control, Plane::Floor))
    }
}

impl Control {
    fn step(&mut self, reading: Fixed, rate: Point) -> Point {
        let change = rate * (reading - std::mem::replace(&mut self.reading, reading));
        let Some(speed) = &mut self.speed else { return change };
        *speed += change;
        *speed
    }
}

/// Turns a movement on the map into one along a wall and up it.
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
