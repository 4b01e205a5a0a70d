//! Lines and boss actions that have nothing to act on.

use std::collections::{HashMap, HashSet};

use smelt_defs::ThingType;
use smelt_sim::specials::{LineType, Target};
use smelt_wad::Line;

use super::Subject;
use crate::ceilings::is_ceiling_line;
use crate::problem::{Kind, Problem};

pub(super) fn check(subject: &Subject) -> Vec<Problem> {
    let tags = Tags::new(subject);
    // The report has a section of its own on ceiling lines.
    let lines = subject.map.lines.iter().enumerate().filter(|(_, line)| !is_ceiling_line(line));
    let idle = lines.filter_map(|(number, line)| Some((tags.problem_of(line)?, number)));
    let mut problems: Vec<_> = Problem::grouped("line", idle).collect();

    for action in subject.entry().iter().flat_map(|entry| &entry.boss_actions).flatten() {
        let moves_sectors = LineType::of(action.special).is_some_and(|kind| kind.target() == Target::Sectors);
        if moves_sectors && !tags.of_sectors.contains(&action.tag) {
            let boss = subject.name_of(action.thing);
            let message = format!("no sector has tag {}, of the boss action for {boss}", action.tag);
            problems.push(Problem::new(Kind::IdleAction, message));
        }
    }
    problems
}

/// The tags that are in use.
struct Tags {
    of_sectors: HashSet<i16>,
    /// Of the sectors that hold a teleport destination.
    of_destinations: HashSet<i16>,
    /// How many lines have each.
    of_lines: HashMap<i16, usize>,
}

impl Tags {
    fn new(subject: &Subject) -> Self {
        let map = subject.map;
        let destinations =
            subject.things.iter().filter(|thing| thing.kind == ThingType::TELEPORT_DESTINATION);
        let sectors = destinations.map(|thing| subject.subsector_at(thing.spot.position).sector);
        let mut of_lines = HashMap::new();
        map.lines.iter().for_each(|line| *of_lines.entry(line.tag).or_default() += 1);
        Self {
            of_sectors: map.sectors.iter().map(|sector| sector.tag).collect(),
            of_destinations: sectors.map(|sector| map.sectors[sector].tag).collect(),
            of_lines,
        }
    }

    fn problem_of(&self, line: &Line) -> Option<(Kind, String)> {
        let Line { special, tag, .. } = *line;
        let (lacks_sector, lacks_line) = (!self.of_sectors.contains(&tag), self.of_lines[&tag] < 2);
        let no_sector = || format!("no sector has tag {tag}");
        let no_line = || format!("no other line has tag {tag}");
        Some(match LineType::of(special)?.target() {
            Target::SectorBehind if line.back.is_none() => {
                (Kind::IdleAction, format!("type {special} needs a back side"))
            }
            Target::Sectors if tag == 0 => (Kind::IdleAction, format!("type {special} needs a tag")),
            Target::Sectors | Target::Destination if lacks_sector => (Kind::IdleAction, no_sector()),
            Target::Destination if !self.of_destinations.contains(&tag) => {
                (Kind::IdleAction, format!("no sector with tag {tag} holds a teleport destination"))
            }
            Target::OtherLine if lacks_line => (Kind::IdleAction, no_line()),
            Target::SectorsFromStart if lacks_sector => (Kind::IdleEffect, no_sector()),
            Target::LinesFromStart if lacks_line => (Kind::IdleEffect, no_line()),
            _ => return None,
        })
    }
}
