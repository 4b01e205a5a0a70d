//! Reads what the mapper drew, and repairs the faults that released maps have.

use smelt_units::{Fixed, IdVec, LineId, Point, SectorId, SideId, VertexId};

use super::lumps::{MapLumps, Part};
use super::{Line, LineFlags, Map, MapThing, Sector, Side, ThingOptions};
use crate::reader::{Record, records};
use crate::{LumpName, Resources, WadError, limits};

pub(super) const THING_SIZE: usize = 10;
pub(super) const VERTEX_SIZE: usize = 4;
pub(super) const LINE_SIZE: usize = 14;
pub(super) const SIDE_SIZE: usize = 30;
pub(super) const SECTOR_SIZE: usize = 26;
/// Side numbers are unsigned, but for this one.
const NO_SIDE: SideId = SideId(0xffff);

/// A map with no tree, blockmap or reject table.
pub(super) fn read(lumps: &MapLumps) -> Result<Map, WadError> {
    lumps.warn_of_wrong_names();
    let mut map = Map {
        name: lumps.name(),
        things: read_all(lumps, Part::Things, THING_SIZE, limits::THINGS, thing)?,
        vertices: read_all(lumps, Part::Vertices, VERTEX_SIZE, limits::TREE_PARTS, point)?.into(),
        lines: read_all(lumps, Part::Lines, LINE_SIZE, limits::MAP_PARTS, line)?.into(),
        sides: read_all(lumps, Part::Sides, SIDE_SIZE, limits::MAP_PARTS, side)?.into(),
        sectors: read_all(lumps, Part::Sectors, SECTOR_SIZE, limits::MAP_PARTS, sector)?.into(),
        ..Map::default()
    };
    check_vertices(lumps, &map.lines, &map.vertices)?;
    repair_sides(lumps, &mut map);
    repair_lines(lumps, &mut map);
    Ok(map)
}

/// What a map holds, unchecked: no index in it is safe to follow. It is quick to read for every map of a megawad.
#[derive(Clone, Debug)]
pub struct Inventory {
    /// Its things.
    pub things: Vec<MapThing>,
    /// Its lines.
    pub lines: Vec<Line>,
    /// Its sectors.
    pub sectors: Vec<Sector>,
}

impl Inventory {
    /// Reads the last map of this name.
    pub fn load(resources: &Resources, name: LumpName) -> Result<Self, WadError> {
        let lumps = &MapLumps::find(resources, name)?;
        Ok(Self {
            things: read_all(lumps, Part::Things, THING_SIZE, limits::THINGS, thing)?,
            lines: read_all(lumps, Part::Lines, LINE_SIZE, limits::MAP_PARTS, line)?,
            sectors: read_all(lumps, Part::Sectors, SECTOR_SIZE, limits::MAP_PARTS, sector)?,
        })
    }
}

fn read_all<T>(
    lumps: &MapLumps,
    part: Part,
    size: usize,
    limit: usize,
    read_one: impl Fn(&mut Record) -> T,
) -> Result<Vec<T>, WadError> {
    let bytes = lumps.bytes(part);
    match bytes.len() / size {
        0 if !matches!(part, Part::Things) => Err(lumps.error(part, "it is missing or empty")),
        count if count > limit => {
            Err(lumps.error(part, format_args!("it has {count} entries; the limit is {limit}")))
        }
        _ => Ok(records(&bytes, size).map(|mut record| read_one(&mut record)).collect()),
    }
}

pub(super) fn units(record: &mut Record) -> Fixed {
    Fixed::from_int(record.i16().into())
}

pub(super) fn point(record: &mut Record) -> Point {
    Point::new(units(record), units(record))
}

fn thing(record: &mut Record) -> MapThing {
    MapThing {
        position: point(record),
        angle: record.i16(),
        kind: record.i16(),
        options: ThingOptions::from_bits_retain(record.u16()),
    }
}

fn line(record: &mut Record) -> Line {
    Line {
        from: VertexId(record.u16().into()),
        to: VertexId(record.u16().into()),
        flags: LineFlags::from_bits_retain(record.u16()),
        special: record.u16(),
        tag: record.i16(),
        front: SideId(record.u16().into()),
        back: Some(SideId(record.u16().into())).filter(|&side| side != NO_SIDE),
    }
}

fn side(record: &mut Record) -> Side {
    Side {
        offset: point(record),
        upper: record.name(),
        lower: record.name(),
        middle: record.name(),
        sector: SectorId(record.u16().into()),
    }
}

fn sector(record: &mut Record) -> Sector {
    Sector {
        floor_height: units(record),
        ceiling_height: units(record),
        floor_flat: record.name(),
        ceiling_flat: record.name(),
        light: record.i16(),
        special: record.i16(),
        tag: record.i16(),
    }
}

fn check_vertices(
    lumps: &MapLumps,
    lines: &IdVec<LineId, Line>,
    vertices: &IdVec<VertexId, Point>,
) -> Result<(), WadError> {
    for (LineId(id), line) in lines.entries() {
        if let Some(VertexId(end)) = [line.from, line.to].into_iter().find(|&end| !vertices.has(end)) {
            let cause = format_args!("line {id} uses vertex {end}, but there are only {}", vertices.len());
            return Err(lumps.error(Part::Lines, cause));
        }
    }
    Ok(())
}

fn repair_sides(lumps: &MapLumps, map: &mut Map) {
    let mut first_repaired = None;
    for (id, side) in map.sides.iter_mut().enumerate().filter(|(_, side)| !map.sectors.has(side.sector)) {
        side.sector = SectorId(0);
        first_repaired.get_or_insert(id);
    }
    if let Some(id) = first_repaired {
        lumps.warn(Part::Sides, format_args!("side {id} faces a sector that does not exist; using sector 0"));
    }
}

/// A missing front becomes side 0 and a missing back is dropped, as in the ports that demos come from.
fn repair_lines(lumps: &MapLumps, map: &mut Map) {
    let mut first_repaired = None;
    for (id, line) in map.lines.iter_mut().enumerate() {
        let exists = |side: &SideId| *side != NO_SIDE && map.sides.has(*side);
        let sides = (Some(line.front).filter(exists).unwrap_or(SideId(0)), line.back.filter(exists));
        if sides != (line.front, line.back) {
            (line.front, line.back) = sides;
            first_repaired.get_or_insert(id);
        }
    }
    if let Some(id) = first_repaired {
        lumps.warn(Part::Lines, format_args!("line {id} uses a side that does not exist"));
    }
}
