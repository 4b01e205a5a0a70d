//! Boom's forces that belong to a sector: friction, wind, currents, and pushers at a point.

use serde::{Deserialize, Serialize};
use smelt_defs::{ThingFlags, ThingType};
use smelt_units::{Angle, BoundingBox, Fixed, LineId, Point, SectorId};

use super::{Specials, line_type::Plane};
use crate::{Thing, ThingId, World, movement::NORMAL_FRICTION, space::MAX_RADIUS, thing::Status};

/// Each unit of the control line's length gives this much push.
const PUSH_PER_UNIT: Fixed = Fixed(Fixed::ONE.0 >> 7);
/// MBF's lower limit on a sector's move factor.
const LEAST_MOVE_FACTOR: i32 = 32;

/// Boom's friction thinker, which copies a sector's friction to the players in it on each tic. MBF reads the
/// sector instead.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[doc(alias = "friction_t")]
pub(super) struct FrictionZone {
    pub sector: SectorId,
    pub(super) friction: Fixed,
    pub(super) move_factor: Fixed,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[doc(alias = "pusher_t")]
pub(super) struct Pusher {
    pub sector: SectorId,
    pub(super) flow: Flow,
    /// The control line's x and y extent, in whole units.
    pub(super) strength: [i32; 2],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Flow {
    /// Full force in the air, half on the ground and none under water.
    Wind,
    /// Full force on the ground or under water.
    Current,
    /// Pushes away from a pusher thing or toward a puller, and acts on whatever can see that thing.
    Point { source: ThingId, centre: Point },
}

impl Thing {
    /// Adds momentum from a conveyor, wind, current or pusher. Under MBF21's rules that can take a monster
    /// off a ledge.
    pub(super) fn add_push(&mut self, push: Point) {
        self.momentum += push;
        self.status.insert(Status::CARRIED);
    }

    fn is_pushable_player(&self) -> bool {
        self.counts_as_player() && !self.has(ThingFlags::NO_GRAVITY | ThingFlags::NO_CLIP)
    }
}

impl Specials {
    /// The things that specials refer to.
    pub(crate) fn things(&self) -> impl Iterator<Item = ThingId> {
        self.pushers.iter().filter_map(|pusher| match pusher.flow {
            Flow::Point { source, .. } => Some(source),
            _ => None,
        })
    }
}

/// The friction and the move factor that a line of that length gives: mud below 100 units, ice above.
fn friction_for(length: i32) -> (i32, i32) {
    let friction = 0x1eb8 * length / 0x80 + 0xd000;
    let is_ice = friction > NORMAL_FRICTION.0;
    (friction, if is_ice { (0x10092 - friction) * 0x70 / 0x158 } else { (friction - 0xdb34) * 0xa / 0x80 })
}

impl World {
    #[doc(alias = "P_SpawnFriction")]
    pub(super) fn add_friction(&mut self, line: LineId) {
        let line = &self.level.lines[line];
        let (mut friction, mut move_factor) = friction_for(line.ray.delta.rough_length().to_int());
        if self.compat.full_sector_friction {
            friction = friction.clamp(0, Fixed::ONE.0);
            move_factor = move_factor.max(LEAST_MOVE_FACTOR);
        }
        let (friction, move_factor) = (Fixed(friction), Fixed(move_factor));
        for &sector in self.level.specials.sectors_tagged(line.tag) {
            self.sectors[sector].friction = friction;
            self.sectors[sector].move_factor = move_factor;
            if !self.compat.friction_from_sectors && self.compat.variable_friction {
                self.specials.friction_zones.push(FrictionZone { sector, friction, move_factor });
            }
        }
    }

    /// Copies each zone's friction to the players standing in it. For a player in several zones, mud wins
    /// over ice.
    #[doc(alias = "T_Friction")]
    pub(super) fn run_friction_zones(&mut self) {
        for index in 0..self.specials.friction_zones.len() {
            let FrictionZone { sector, friction, move_factor } = self.specials.friction_zones[index];
            let floor = self.height(sector, Plane::Floor);
            if self.sectors[sector].kind.has_friction() {
                self.each_contact(sector, |world, id| {
                    let thing = &mut world.things[id];
                    let is_stronger = thing.friction == NORMAL_FRICTION || friction < thing.friction;
                    if thing.is_pushable_player() && thing.z <= floor && is_stronger {
                        (thing.friction, thing.move_factor) = (friction, move_factor);
                    }
                });
            }
        }
    }

    /// Adds a pusher to each sector that the line tags, if `flow` gives one for that sector.
    pub(super) fn add_pushers(&mut self, line: LineId, flow: impl Fn(SectorId) -> Option<Flow>) {
        if !self.compat.specials.pushers {
            return;
        }
        let line = &self.level.lines[line];
        let strength = [line.ray.delta.x.to_int(), line.ray.delta.y.to_int()];
        let sectors = self.level.specials.sectors_tagged(line.tag).iter();
        let pushers = sectors.filter_map(|&sector| Some(Pusher { sector, flow: flow(sector)?, strength }));
        self.specials.pushers.extend(pushers);
    }

    /// Each pusher or puller thing with its sector, oldest first.
    #[doc(alias = "P_GetPushThing")]
    pub(super) fn point_sources(&self) -> impl Iterator<Item = (SectorId, Flow)> {
        self.things()
            .filter(|(_, thing)| matches!(thing.kind, ThingType::PUSHER | ThingType::PULLER))
            .filter(|(_, thing)| !thing.has(ThingFlags::NO_SECTOR))
            .map(|(source, thing)| (thing.sector, Flow::Point { source, centre: thing.position }))
    }

    #[doc(alias = "T_Pusher")]
    pub(super) fn run_pushers(&mut self) {
        for index in 0..self.specials.pushers.len() {
            let Pusher { sector, flow, strength } = self.specials.pushers[index];
            match flow {
                _ if !self.sectors[sector].kind.has_push() => {}
                Flow::Wind => self.push_players(sector, strength, true),
                Flow::Current => self.push_players(sector, strength, false),
                Flow::Point { source, centre } => self.push_from_point(source, centre, strength),
            }
        }
    }

    fn push_players(&mut self, sector: SectorId, strength: [i32; 2], is_wind: bool) {
        let (floor, water) = (self.height(sector, Plane::Floor), self.water_level(sector));
        self.each_contact(sector, |world, id| {
            let thing = &mut world.things[id];
            if !thing.is_pushable_player() {
                return;
            }
            let in_air = thing.z > water.unwrap_or(if is_wind { thing.floor_z } else { floor });
            let submerged =
                water.zip(thing.player).is_some_and(|(water, player)| world.players[player].view_z < water);
            let [x, y] = match (is_wind, in_air) {
                (true, true) | (false, false) => strength,
                (true, false) if !submerged => strength.map(|units| units >> 1),
                _ => [0, 0],
            };
            thing.add_push(Point::new(PUSH_PER_UNIT * x, PUSH_PER_UNIT * y));
        });
    }

    /// Pushes the things around a point pusher. Its radius is twice the control line's length.
    fn push_from_point(&mut self, source: ThingId, centre: Point, [x, y]: [i32; 2]) {
        let strength = Point::new(Fixed(x), Fixed(y)).rough_length().0;
        let reach = BoundingBox::around(centre, Fixed::from_int(strength) * 2 + MAX_RADIUS);
        self.each_thing_near(reach, |world, id| {
            let thing = &world.things[id];
            let speed = point_force(thing, centre, strength, world.compat.specials.mbf_point_pushers);
            if speed.is_positive() && world.can_see(id, source) {
                let away = world.things[source].kind == ThingType::PUSHER;
                let thing = &mut world.things[id];
                let angle = thing.position.angle_to(centre) + if away { Angle::DEG_180 } else { Angle::ZERO };
                thing.add_push(angle.vector(speed));
            }
            true
        });
    }
}

/// The speed that a point pusher gives a thing. Zero or less means no push.
#[doc(alias = "PIT_PushThing")]
fn point_force(thing: &Thing, centre: Point, strength: i32, mbf: bool) -> Fixed {
    let feels_it = if mbf {
        (thing.is_sentient() || thing.has(ThingFlags::SHOOTABLE)) && !thing.has(ThingFlags::NO_CLIP)
    } else {
        thing.is_pushable_player()
    };
    if !feels_it {
        return Fixed::ZERO;
    }
    let offset = thing.position - centre;
    let linear = PUSH_PER_UNIT / 2 * (strength - (offset.rough_length().to_int() >> 1));
    if !mbf || !linear.is_positive() {
        return linear;
    }
    let (x, y) = (i64::from(offset.x.to_int()), i64::from(offset.y.to_int()));
    Fixed(((i64::from(strength) << 23) / (x * x + y * y + 1)) as i32)
}
