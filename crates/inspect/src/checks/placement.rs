//! Things that stand outside the map, and monsters and players who cannot take a step.

use std::collections::{HashMap, HashSet};

use glam::{DVec2, IVec2};
use smelt_defs::{ThingFlags, ThingInfo, ThingType};
use smelt_sim::specials::{LineType, Target};
use smelt_units::{Point, SectorId};
use smelt_wad::{Blockmap, Line, LineFlags, Map, ThingOptions};

use super::{PLAYER_STARTS, Placed, Subject};
use crate::problem::{Kind, Problem};

const DEATHMATCH_START: i16 = 11;
/// About as far as a player gets in one tic from a standstill, running diagonally.
const PLAYER_STEP: f64 = 2.0;
/// Node builders round to whole units, so a thing must be this far behind a wall to count as outside.
const OUTSIDE_MARGIN: f64 = 1.0;
/// Doom looks for things whose centres are this much beyond a mover's edge, and misses larger ones.
const THING_REACH: f64 = 32.0;
/// Bounds the search when a patch gives a thing an absurd size.
const MAX_RADIUS: f64 = 256.0;
/// A crowd that takes longer than this to come apart counts as stuck.
const ROUNDS_OF_FREEING: usize = 8;
const SKILLS: ThingOptions = ThingOptions::EASY.union(ThingOptions::MEDIUM).union(ThingOptions::HARD);

pub(super) fn check(subject: &Subject) -> Vec<Problem> {
    let mut scene = Scene::new(subject);
    let mut suspects = starts(subject.map);
    suspects.extend(&subject.things);
    suspects.sort_by_key(|thing| thing.number);
    // A monster that can walk away frees those that it overlaps, and they free others in turn.
    for _ in 0..ROUNDS_OF_FREEING {
        suspects.retain(|&thing| scene.problem_of(thing).is_some());
        scene.clear_away_all_but(&suspects);
    }
    let found = suspects.into_iter().filter_map(|thing| Some((scene.problem_of(thing)?, thing.number)));
    Problem::grouped("thing", found).collect()
}

/// The starts at which players appear. Any earlier start for the same player makes a voodoo doll.
fn starts(map: &Map) -> Vec<Placed<'_>> {
    let mut seen = HashSet::new();
    let things = map.things.iter().enumerate().rev();
    things
        .filter(|(_, spot)| {
            spot.kind == DEATHMATCH_START || (PLAYER_STARTS.contains(&spot.kind) && seen.insert(spot.kind))
        })
        .map(|(number, spot)| Placed { number, spot, kind: ThingType::PLAYER })
        .collect()
}

fn is_monster(kind: ThingType, info: &ThingInfo) -> bool {
    info.flags.contains(ThingFlags::COUNT_KILL) || kind == ThingType::LOST_SOUL
}

fn vector(point: Point) -> DVec2 {
    DVec2::new(point.x.to_f64(), point.y.to_f64())
}

/// What is in the way of things.
struct Scene<'a> {
    subject: &'a Subject<'a>,
    /// The solid things, by the block of the blockmap that holds their centres.
    obstacles: HashMap<IVec2, Vec<Placed<'a>>>,
    /// The sectors that a line works as a door.
    doors: HashSet<SectorId>,
}

impl<'a> Scene<'a> {
    fn new(subject: &'a Subject<'a>) -> Self {
        let map = subject.map;
        let is_door = |line: &&Line| {
            LineType::of(line.special).is_some_and(|kind| kind.target() == Target::SectorBehind)
        };
        let doors = map.lines.iter().filter(is_door).filter_map(|line| Some(map.sides[line.back?].sector));
        let mut scene = Self { subject, obstacles: HashMap::new(), doors: doors.collect() };
        for &thing in &subject.things {
            if scene.info(thing).flags & (ThingFlags::SOLID | ThingFlags::NO_BLOCKMAP) == ThingFlags::SOLID {
                scene.obstacles.entry(scene.block_at(vector(thing.spot.position))).or_default().push(thing);
            }
        }
        scene
    }

    /// Takes every monster that can walk out of the others' way, unless it is among `stuck`, which is in order.
    fn clear_away_all_but(&mut self, stuck: &[Placed]) {
        let definitions = &self.subject.files.definitions;
        let stays = |thing: &Placed| {
            let info = &definitions.things[thing.kind];
            !is_monster(thing.kind, info)
                || info.speed <= 0
                || stuck.binary_search_by_key(&thing.number, |other| other.number).is_ok()
        };
        self.obstacles.values_mut().for_each(|things| things.retain(stays));
    }

    fn info(&self, thing: Placed) -> &'a ThingInfo {
        &self.subject.files.definitions.things[thing.kind]
    }

    fn radius(&self, thing: Placed) -> f64 {
        self.info(thing).radius.to_f64().clamp(0.0, MAX_RADIUS)
    }

    fn problem_of(&self, thing: Placed) -> Option<(Kind, String)> {
        let (info, is_player) = (self.info(thing), thing.kind == ThingType::PLAYER);
        if !is_player && !thing.spot.options.intersects(SKILLS) {
            return None;
        }
        let name = || if is_player { "player start".to_owned() } else { self.subject.name_of(thing.kind) };
        let is_monster = is_monster(thing.kind, info);
        if self.is_outside(thing.spot.position) {
            let matters = is_player
                || is_monster
                || info.flags.contains(ThingFlags::SPECIAL)
                || thing.kind == ThingType::TELEPORT_DESTINATION;
            return Some((if matters { Kind::OutsideThing } else { Kind::OutsideDecoration }, name()));
        }
        let step = match info.speed {
            _ if info.flags.contains(ThingFlags::NO_CLIP) => return None,
            _ if is_player => PLAYER_STEP,
            speed @ 1.. if is_monster => speed.into(),
            _ => return None,
        };
        Some((Kind::StuckThing, format!("{} {}", name(), self.why_stuck(thing, step)?)))
    }

    /// A point in the void is behind a wall of whichever subsector the nodes lead to.
    fn is_outside(&self, point: Point) -> bool {
        let map = self.subject.map;
        let lines = self.subject.subsector_at(point).seg_ids().map(|seg| &map.lines[map.segs[seg].line]);
        lines.filter(|line| line.back.is_none()).any(|wall| {
            let [from, to] = self.ends(wall);
            (to - from).normalize_or_zero().perp_dot(vector(point) - from) >= OUTSIDE_MARGIN
        })
    }

    /// A thing that overlaps something can still walk away, if one whole step takes it clear.
    fn why_stuck(&self, thing: Placed, step: f64) -> Option<String> {
        if self.is_under_low_ceiling(thing) {
            return Some("under a low ceiling".to_owned());
        }
        let centre = vector(thing.spot.position);
        let obstacle = self.obstacle_at(thing, centre)?;
        let mut directions =
            (0..8).map(|eighth| DVec2::from_angle(f64::from(eighth) * std::f64::consts::FRAC_PI_4));
        directions
            .all(|direction| self.obstacle_at(thing, centre + (direction * step).round()).is_some())
            .then(|| match obstacle {
                Obstacle::Wall => "in a wall".to_owned(),
                Obstacle::Thing(other) => format!("in {}", self.subject.name_of(other)),
            })
    }

    /// Monsters wait in doors and lowered ceilings on purpose, so only a sector that nothing can move counts.
    fn is_under_low_ceiling(&self, thing: Placed) -> bool {
        let id = self.subject.subsector_at(thing.spot.position).sector;
        let sector = &self.subject.map.sectors[id];
        let may_move = sector.tag != 0 || sector.special != 0 || self.doors.contains(&id);
        !may_move
            && sector.ceiling_height.to_f64() - sector.floor_height.to_f64()
                < self.info(thing).height.to_f64()
    }

    /// What a thing would overlap with its centre at a place.
    fn obstacle_at(&self, thing: Placed, centre: DVec2) -> Option<Obstacle> {
        let (map, radius) = (self.subject.map, self.radius(thing));
        let stored = |block: IVec2| {
            let (x, y) = (usize::try_from(block.x).ok()?, usize::try_from(block.y).ok()?);
            (x < map.blockmap.width && y < map.blockmap.height)
                .then(|| map.blockmap.lines(y * map.blockmap.width + x))
        };
        let mut lines =
            self.blocks_around(centre, radius).filter_map(stored).flatten().map(|&line| &map.lines[line]);
        let blocks = |line: &Line| line.back.is_none() || line.flags.contains(LineFlags::BLOCKING);
        if lines.any(|line| blocks(line) && crosses_square(self.ends(line), centre, radius)) {
            return Some(Obstacle::Wall);
        }
        let near =
            self.blocks_around(centre, radius + THING_REACH).filter_map(|block| self.obstacles.get(&block));
        let overlaps = |other: &&Placed| {
            let distance = (vector(other.spot.position) - centre).abs().max_element();
            other.number != thing.number
                && distance < radius + self.radius(**other)
                && appear_together(thing, **other)
        };
        near.flatten().find(overlaps).map(|other| Obstacle::Thing(other.kind))
    }

    fn ends(&self, line: &Line) -> [DVec2; 2] {
        [line.from, line.to].map(|vertex| vector(self.subject.map.vertices[vertex]))
    }

    fn block_at(&self, point: DVec2) -> IVec2 {
        ((point - vector(self.subject.map.blockmap.origin)) / f64::from(Blockmap::BLOCK_SIZE))
            .floor()
            .as_ivec2()
    }

    fn blocks_around(&self, centre: DVec2, radius: f64) -> impl Iterator<Item = IVec2> + use<> {
        let (low, high) = (self.block_at(centre - radius), self.block_at(centre + radius));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
    }
}

enum Obstacle {
    Wall,
    Thing(ThingType),
}

/// Whether a line passes through the inside of a square. Touching its edge does not count.
fn crosses_square([from, to]: [DVec2; 2], centre: DVec2, radius: f64) -> bool {
    let along = to - from;
    let boxes_overlap =
        from.min(to).cmplt(centre + radius).all() && from.max(to).cmpgt(centre - radius).all();
    boxes_overlap && along.perp_dot(centre - from).abs() < radius * along.abs().element_sum()
}

/// Whether some skill has both `thing` and `other` in the first kind of game that has `thing`.
fn appear_together(thing: Placed, other: Placed) -> bool {
    let (own, others) = (thing.spot.options, other.spot.options);
    let (skills, excluding_flag) = match thing.spot.kind {
        1 => (SKILLS, ThingOptions::NOT_SINGLE),
        2..=4 => (SKILLS, ThingOptions::NOT_COOP),
        // A deathmatch usually has no monsters, and passes over a start that is blocked.
        DEATHMATCH_START => return false,
        _ if own.contains(ThingOptions::NOT_SINGLE) => (own & SKILLS, ThingOptions::NOT_COOP),
        _ => (own & SKILLS, ThingOptions::NOT_SINGLE),
    };
    others.intersects(skills) && !others.contains(excluding_flag)
}
