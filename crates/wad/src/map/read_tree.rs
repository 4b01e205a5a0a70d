//! Reads a stored BSP tree: Doom's format, DeePBSP's, or one of ZDoom's eight.

use std::io::Read;
use std::ops::Range;

use flate2::read::ZlibDecoder;
use smelt_units::{Angle, BoundingBox, Fixed, LineId, NodeId, Point, SectorId, SegId, SubsectorId, VertexId};

use super::lumps::{MapLumps, Part};
use super::read_parts::{point, units};
use super::tree::Tree;
use super::{Child, Face, Map, MapOptions, Node, Seg, Subsector};
use crate::error::{Damage, damage};
use crate::limits;
use crate::reader::{Reader, Record, Records, records};

const DEEPBSP_SIGNATURE: &[u8] = b"xNd4\0\0\0\0";
/// Set in a 32-bit child that is a subsector.
const LEAF_BIT: u32 = 1 << 31;
/// 30 degrees.
const MOST_ROUNDING: Angle = Angle(Angle::DEG_90.0 / 3);

/// How wide a format's indices are.
#[derive(Clone, Copy)]
enum Width {
    Short = 2,
    Long = 4,
}

impl Width {
    fn size(self) -> usize {
        self as usize
    }

    fn read(self, record: &mut Record) -> u32 {
        match self {
            Self::Short => record.u16().into(),
            Self::Long => record.u32(),
        }
    }

    /// The index with every bit set, which stands for none.
    fn none(self) -> u32 {
        u32::MAX >> (32 - 8 * self.size())
    }

    fn read_child(self, record: &mut Record) -> u32 {
        let child = self.read(record);
        let index = child & (self.none() >> 1);
        if index == child { index } else { index | LEAF_BIT }
    }
}

/// What sets ZDoom's formats apart from each other.
#[derive(Clone, Copy)]
struct ZDoomFormat {
    compressed: bool,
    /// Subsectors are closed loops, and each seg ends where the next one starts.
    gl: bool,
    line_width: Width,
    fractional_partitions: bool,
}

impl ZDoomFormat {
    fn of(lump: &[u8]) -> Option<(Self, &[u8])> {
        let ([packing @ (b'X' | b'Z'), kind @ ..], body) = lump.split_first_chunk::<4>()? else {
            return None;
        };
        let (gl, line_width) = match kind {
            b"NOD" => (false, Width::Short),
            b"GLN" => (true, Width::Short),
            b"GL2" | b"GL3" => (true, Width::Long),
            _ => return None,
        };
        Some((
            Self { compressed: *packing == b'Z', gl, line_width, fractional_partitions: kind == b"GL3" },
            body,
        ))
    }
}

/// The map's stored tree, if it has one.
pub(super) fn read(map: &Map, lumps: &MapLumps, options: MapOptions) -> Result<Option<Tree>, Damage> {
    let [nodes, subsectors, segs] = [Part::Nodes, Part::Subsectors, Part::Segs].map(|part| lumps.bytes(part));
    let mut loader = Loader { map, tree: Tree { vertices: map.vertices.clone(), ..Tree::default() } };
    let [plain, gl] = [&nodes, &subsectors].map(|lump| ZDoomFormat::of(lump));
    if let Some((format, body)) = if options.prefers_plain_nodes { plain.or(gl) } else { gl.or(plain) } {
        if format.compressed {
            loader.read_zdoom(format, &inflate(body)?)?;
        } else {
            loader.read_zdoom(format, body)?;
        }
    } else if let Some(nodes) = nodes.strip_prefix(DEEPBSP_SIGNATURE) {
        loader.read_doom(Width::Long, &segs, &subsectors, nodes)?;
    } else if segs.is_empty() {
        return Ok(None);
    } else {
        loader.read_doom(Width::Short, &segs, &subsectors, &nodes)?;
    }
    loader.tree.check_shape()?;
    Ok(Some(loader.tree))
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>, Damage> {
    let mut bytes = Vec::new();
    let mut decoder = ZlibDecoder::new(packed).take(limits::LUMP_BYTES as u64);
    decoder.read_to_end(&mut bytes).map_err(|error| damage!("it does not unpack: {error}"))?;
    Ok(bytes)
}

fn within_limit(records: Records) -> Result<Records, Damage> {
    if records.len() > limits::TREE_PARTS {
        return Err(damage!(
            "the tree has {} of one part; the limit is {}",
            records.len(),
            limits::TREE_PARTS
        ));
    }
    Ok(records)
}

struct Loader<'a> {
    map: &'a Map,
    tree: Tree,
}

impl Loader<'_> {
    /// DeePBSP's format is Doom's with longer indices.
    fn read_doom(&mut self, width: Width, segs: &[u8], leaves: &[u8], nodes: &[u8]) -> Result<(), Damage> {
        for mut record in within_limit(records(segs, 2 * width.size() + 8))? {
            let ends = [width.read(&mut record), width.read(&mut record)];
            // The stored offset is left unread: it is imprecise, and often wrong.
            let angle = Angle(u32::from(record.u16()) << 16);
            self.add_seg(ends, record.u16().into(), record.u16())?;
            self.note_if_turned(ends.map(VertexId), angle);
        }
        let mut total = 0;
        for mut record in within_limit(records(leaves, 2 + width.size()))? {
            let (count, first) = (record.u16(), width.read(&mut record));
            self.add_subsector(first..first.saturating_add(count.into()))?;
            total += usize::from(count);
        }
        if total > 2 * self.tree.segs.len() {
            return Err(damage!("the subsectors share their segs"));
        }
        self.add_nodes(records(nodes, 24 + 2 * width.size()), width, point)
    }

    fn read_zdoom(&mut self, format: ZDoomFormat, body: &[u8]) -> Result<(), Damage> {
        let fractional_point = |record: &mut Record| Point::new(Fixed(record.i32()), Fixed(record.i32()));
        let mut reader = Reader::new(body);

        let kept_vertices = reader.record(4)?.index32();
        let uses_dropped_vertex = |line: &super::Line| line.from.max(line.to).index() >= kept_vertices;
        if kept_vertices > self.map.vertices.len() || self.map.lines.iter().any(uses_dropped_vertex) {
            return Err(damage!("the nodes were built for other vertices"));
        }
        self.tree.vertices.resize(kept_vertices, Point::ZERO);
        for mut record in within_limit(reader.counted_records(8)?)? {
            self.tree.vertices.push(fractional_point(&mut record));
        }

        let leaves = within_limit(reader.counted_records(4)?)?;
        let mut segs = within_limit(reader.counted_records(9 + format.line_width.size())?)?;
        for mut leaf in leaves {
            let count = leaf.index32();
            if count == 0 || count > segs.len() {
                return Err(damage!("the subsectors do not add up to the segs"));
            }
            self.add_zdoom_subsector(format, segs.by_ref().take(count))?;
        }

        if format.fractional_partitions {
            self.add_nodes(reader.counted_records(40)?, Width::Long, fractional_point)
        } else {
            self.add_nodes(reader.counted_records(32)?, Width::Long, point)
        }
    }

    fn add_zdoom_subsector<'a>(
        &mut self,
        format: ZDoomFormat,
        records: impl Iterator<Item = Record<'a>>,
    ) -> Result<(), Damage> {
        let fields = |mut seg: Record| (seg.u32(), seg.u32(), format.line_width.read(&mut seg), seg.u8());
        let segs: Vec<_> = records.map(fields).collect();
        let next_starts = segs.iter().cycle().skip(1).map(|&(from, ..)| from);
        let first = self.tree.segs.len() as u32;
        for (&(from, to, line, face), next_start) in segs.iter().zip(next_starts) {
            if !format.gl {
                self.add_seg([from, to], line, face.into())?;
            } else if line != format.line_width.none() {
                self.add_seg([from, next_start], line, face.into())?;
            }
        }
        self.add_subsector(first..self.tree.segs.len() as u32)
    }

    fn add_seg(&mut self, ends: [u32; 2], line_number: u32, face: u16) -> Result<(), Damage> {
        let face = if face == 0 { Face::Front } else { Face::Back };
        let line = self.map.lines.get(LineId(line_number)).filter(|line| line.side(face).is_some());
        let line =
            line.ok_or_else(|| damage!("a seg lies on a side of line {line_number} that is missing"))?;
        let ends = ends.map(VertexId);
        let [from, to] =
            if ends.iter().all(|&end| self.tree.vertices.has(end)) { ends } else { line.ends(face) };
        self.tree.segs.push(Seg { from, to, line: LineId(line_number), face });
        Ok(())
    }

    /// Keeps the stored angle of the seg just added if it is too far out to be a rounding error.
    fn note_if_turned(&mut self, ends: [VertexId; 2], stored: Angle) {
        if let [Some(&from), Some(&to)] = ends.map(|end| self.tree.vertices.get(end))
            && (stored - from.angle_to(to)).signed().unsigned_abs() > MOST_ROUNDING.0
        {
            self.tree.turned_segs.push((SegId(self.tree.segs.len() as u32 - 1), stored));
        }
    }

    fn add_subsector(&mut self, segs: Range<u32>) -> Result<(), Damage> {
        let found = (*self.tree.segs).get(segs.start as usize..segs.end as usize);
        let Some([first, ..]) = found else {
            return Err(damage!("subsector {} has no segs", self.tree.subsectors.len()));
        };
        let sector = self.map.sector_faced_by(first);
        self.tree.subsectors.push(Subsector { sector, segs });
        Ok(())
    }

    fn add_nodes(
        &mut self,
        records: Records,
        width: Width,
        read_point: impl Fn(&mut Record) -> Point,
    ) -> Result<(), Damage> {
        let count = records.len();
        for mut record in within_limit(records)? {
            let (origin, direction) = (read_point(&mut record), read_point(&mut record));
            let bounds = [bounding_box(&mut record), bounding_box(&mut record)];
            let [front, back] = [(); 2].map(|()| self.child(width.read_child(&mut record), count));
            self.tree.nodes.push(Node { origin, direction, bounds, children: [front?, back?] });
        }
        Ok(())
    }

    fn child(&self, number: u32, node_count: usize) -> Result<Child, Damage> {
        if number & LEAF_BIT != 0 {
            // Released maps point at subsectors that do not exist, and their demos expect the first.
            let leaf = SubsectorId(number & !LEAF_BIT);
            Ok(Child::Subsector(if self.tree.subsectors.has(leaf) { leaf } else { SubsectorId(0) }))
        } else if (number as usize) < node_count {
            Ok(Child::Node(NodeId(number)))
        } else {
            Err(damage!("a node leads to node {number}, but there are only {node_count}"))
        }
    }
}

fn bounding_box(record: &mut Record) -> BoundingBox {
    BoundingBox { top: units(record), bottom: units(record), left: units(record), right: units(record) }
}

impl Map {
    pub(super) fn sector_faced_by(&self, seg: &Seg) -> SectorId {
        let line = &self.lines[seg.line];
        self.sides[line.side(seg.face).unwrap_or(line.front)].sector
    }
}
