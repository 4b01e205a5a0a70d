//! What a map names that nothing defines.

use std::collections::HashSet;

use serde::Serialize;
use smelt_defs::{AMBIENT_THINGS, Definitions};
use smelt_game::Needs;
use smelt_sim::{
    Complevel,
    specials::{LineType, SectorKind, names_colormap, names_tranmap},
};
use smelt_wad::{Face, Line, LumpName, Map, Resources, Sector, Side};

use crate::files::{Art, Files};
use crate::problem::places;

/// Things that need no definition: nothing, starts for eight players and for deathmatch, and an editor's camera.
const STARTS: [i16; 11] = [0, 1, 2, 3, 4, 4001, 4002, 4003, 4004, 11, 32000];
const MUSIC_CHANGERS: std::ops::RangeInclusive<i16> = 14100..=14164;
/// The line types whose front sides may name lumps in place of textures.
pub(crate) const HEIGHT_TRANSFER: u16 = 242;
pub(crate) const TRANSLUCENCY: u16 = 260;
const SKY_FLAT: &str = "F_SKY1";

/// One name or number, and everywhere in one map that has it.
#[derive(Debug, Serialize)]
pub(crate) struct Fault {
    pub map: String,
    #[serde(flatten)]
    pub subject: Subject,
    /// The numbers of the lines, sectors or things.
    pub at: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
pub(crate) enum Subject {
    Name {
        name: String,
    },
    Patch {
        name: String,
        patch: String,
    },
    Part {
        part: &'static str,
    },
    Number {
        #[serde(rename = "type")]
        number: i32,
    },
}

/// The faults of all maps.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Faults {
    pub missing_textures: Vec<Fault>,
    pub missing_patches: Vec<Fault>,
    pub missing_flats: Vec<Fault>,
    /// Walls that can be seen and have no texture. Some are tricks.
    pub bare_walls: Vec<Fault>,
    pub unknown_things: Vec<Fault>,
    pub unknown_line_types: Vec<Fault>,
    pub unknown_sector_types: Vec<Fault>,
    /// Types of a later engine than the complevel's.
    pub later_line_types: Vec<Fault>,
}

impl Faults {
    pub(crate) fn add(&mut self, map: &Map, files: &Files, complevel: Complevel) {
        let lines = || map.lines.iter().enumerate().filter(|(_, line)| line.special != 0);
        let line_type = |(index, line): (usize, &Line)| (i32::from(line.special), index);
        let unknown = lines().filter(|(_, line)| LineType::of(line.special).is_none());
        self.unknown_line_types.extend(grouped(map, unknown.map(line_type), by_number));

        let is_later = |needed: Complevel| !needed.is_vanilla() && needed > nearest_usual(complevel);
        let later = lines().filter(|(_, line)| Needs::of_line(line).is_some_and(is_later));
        self.later_line_types.extend(grouped(map, later.map(line_type), by_number));

        let sector_types = map.sectors.iter().map(|sector| sector.special).zip(0..);
        let unknown = sector_types.filter(|&(number, _)| SectorKind::new(number).complevel().is_none());
        self.unknown_sector_types.extend(grouped(map, unknown, by_number));

        self.unknown_things.extend(grouped(map, unknown_things(map, &files.definitions), by_number));
        self.bare_walls.extend(grouped(map, bare_walls(map), |part| Subject::Part { part }));
        if let Some(art) = &files.art {
            self.add_missing_art(map, &files.resources, art, complevel >= Complevel::MBF21);
        }
    }

    /// Under ID24's rules for looks, textures and flats are `interchangeable`.
    fn add_missing_art(&mut self, map: &Map, resources: &Resources, art: &Art, interchangeable: bool) {
        let Art { textures, flats, .. } = art;
        for (name, at) in places(texture_uses(map, resources)) {
            let fault = |subject| Fault { map: map.name.to_string(), subject, at: at.clone() };
            match textures.id(name) {
                None if interchangeable && flats.id(name).is_some() => {}
                None => self.missing_textures.push(fault(by_name(name))),
                Some(id) => {
                    let subject = |patch: &LumpName| Subject::Patch {
                        name: name.to_string(),
                        patch: patch.to_string(),
                    };
                    self.missing_patches
                        .extend(textures.missing_patches(resources, id).first().map(subject).map(fault));
                }
            }
        }
        let sectors = map.sectors.iter().enumerate();
        let uses =
            sectors.flat_map(|(index, sector)| [(sector.floor_flat, index), (sector.ceiling_flat, index)]);
        let is_texture = |name: LumpName| interchangeable && !name.is_blank() && textures.id(name).is_some();
        let missing = uses.filter(|&(name, _)| flats.id(name).is_none() && !is_texture(name));
        self.missing_flats.extend(grouped(map, missing, by_name));
    }
}

/// Boom's earlier versions have all of its line types.
fn nearest_usual(complevel: Complevel) -> Complevel {
    if complevel.is_vanilla() { complevel } else { complevel.max(Complevel::BOOM) }
}

fn by_name(name: LumpName) -> Subject {
    Subject::Name { name: name.to_string() }
}

fn by_number(number: impl Into<i32>) -> Subject {
    Subject::Number { number: number.into() }
}

fn grouped<K: Ord>(
    map: &Map,
    uses: impl Iterator<Item = (K, usize)>,
    subject: impl Fn(K) -> Subject,
) -> Vec<Fault> {
    places(uses)
        .into_iter()
        .map(|(key, at)| Fault { map: map.name.to_string(), subject: subject(key), at })
        .collect()
}

fn unknown_things(map: &Map, definitions: &Definitions) -> impl Iterator<Item = (i16, usize)> {
    let defined: HashSet<i32> = definitions.things.iter().map(|thing| thing.editor_number).collect();
    let is_known = move |kind: i16| {
        defined.contains(&kind.into())
            || STARTS.contains(&kind)
            || MUSIC_CHANGERS.contains(&kind)
            || AMBIENT_THINGS.contains(&kind)
    };
    map.things.iter().map(|thing| thing.kind).zip(0..).filter(move |&(kind, _)| !is_known(kind))
}

/// Each side of each line, with the line's number.
fn faces(map: &Map) -> impl Iterator<Item = (usize, &Line, Face, &Side)> {
    map.lines.iter().enumerate().flat_map(move |(index, line)| {
        [Face::Front, Face::Back]
            .into_iter()
            .filter_map(move |face| Some((index, line, face, &map.sides[line.side(face)?])))
    })
}

pub(crate) fn texture_uses(map: &Map, resources: &Resources) -> impl Iterator<Item = (LumpName, usize)> {
    faces(map).flat_map(move |(index, line, face, side)| {
        let is_lump = move |name| match (line.special, face) {
            (HEIGHT_TRANSFER, Face::Front) => names_colormap(resources, name),
            (TRANSLUCENCY, Face::Front) => name == side.middle && names_tranmap(resources, name),
            (special, Face::Front) if LineType::of(special).is_some_and(LineType::names_lumps) => {
                name != side.middle && (resources.contains(name) || names_colormap(resources, name))
            }
            _ => false,
        };
        let names = [side.upper, side.middle, side.lower].into_iter();
        names.filter(move |&name| !name.is_blank() && !is_lump(name)).map(move |name| (name, index))
    })
}

fn bare_walls(map: &Map) -> impl Iterator<Item = (&'static str, usize)> {
    faces(map).flat_map(|(index, line, face, side)| {
        let near = &map.sectors[side.sector];
        let far = line.side(face.opposite()).map(|side| &map.sectors[map.sides[side].sector]);
        let shows_upper = |far: &Sector| {
            far.ceiling_height < near.ceiling_height
                && (near.ceiling_flat != SKY_FLAT || far.ceiling_flat != SKY_FLAT)
        };
        let parts = [
            ("upper", side.upper, far.is_some_and(shows_upper)),
            ("middle", side.middle, far.is_none()),
            ("lower", side.lower, far.is_some_and(|far| far.floor_height > near.floor_height)),
        ];
        let is_open = near.ceiling_height > near.floor_height;
        let bare =
            parts.into_iter().filter(move |&(_, texture, shows)| is_open && shows && texture.is_blank());
        bare.map(move |(part, ..)| (part, index))
    })
}
