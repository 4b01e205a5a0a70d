//! Maps as the bytes of their lumps.

use smelt_units::{Fixed, Point};
use smelt_wad::{Child, LumpName, Map};

/// Little-endian fields, one after another.
#[derive(Default)]
pub(crate) struct Fields(pub(crate) Vec<u8>);

impl Fields {
    pub(crate) fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    /// Signed or unsigned.
    pub(crate) fn short(&mut self, value: impl TryInto<i64>) -> &mut Self {
        let value = value.try_into().ok().filter(|value| (i16::MIN.into()..=u16::MAX.into()).contains(value));
        self.raw(&(value.expect("a number is too large for Doom's format") as u16).to_le_bytes())
    }

    /// Signed or unsigned.
    pub(crate) fn long(&mut self, value: impl TryInto<i64>) -> &mut Self {
        self.raw(&(value.try_into().unwrap_or_default() as u32).to_le_bytes())
    }

    pub(crate) fn name(&mut self, name: LumpName) -> &mut Self {
        self.raw(&name.padded())
    }

    fn units(&mut self, value: Fixed) -> &mut Self {
        self.short(value.to_int())
    }

    fn point(&mut self, point: Point) -> &mut Self {
        self.units(point.x).units(point.y)
    }

    fn each<T>(items: &[T], write: impl for<'a> Fn(&'a mut Self, &T) -> &'a mut Self) -> Vec<u8> {
        let mut fields = Self::default();
        for item in items {
            write(&mut fields, item);
        }
        fields.0
    }
}

/// The ten lumps of a map, in order. The blockmap is left for the engine to build.
pub(crate) fn map_lumps(map: &Map, nodes: Vec<u8>) -> [(&'static str, Vec<u8>); 10] {
    let things = Fields::each(&map.things, |out, thing| {
        out.point(thing.position).short(thing.angle).short(thing.kind).short(thing.options.bits())
    });
    let lines = Fields::each(&map.lines, |out, line| {
        out.short(line.from.0).short(line.to.0).short(line.flags.bits()).short(line.special).short(line.tag);
        out.short(line.front.0).short(line.back.map_or(u16::MAX.into(), |side| side.0))
    });
    let sides = Fields::each(&map.sides, |out, side| {
        out.point(side.offset).name(side.upper).name(side.lower).name(side.middle).short(side.sector.0)
    });
    let sectors = Fields::each(&map.sectors, |out, sector| {
        out.units(sector.floor_height).units(sector.ceiling_height);
        out.name(sector.floor_flat).name(sector.ceiling_flat);
        out.short(sector.light).short(sector.special).short(sector.tag)
    });
    // A short table would be padded with rubbish under Doom's rules, and blind some monsters.
    let all_visible = || vec![0; map.sectors.len().pow(2).div_ceil(8)];
    [
        ("THINGS", things),
        ("LINEDEFS", lines),
        ("SIDEDEFS", sides),
        ("VERTEXES", Fields::each(&map.vertices, |out, &vertex| out.point(vertex))),
        ("SEGS", Vec::new()),
        ("SSECTORS", Vec::new()),
        ("NODES", nodes),
        ("SECTORS", sectors),
        ("REJECT", if map.reject.is_empty() { all_visible() } else { map.reject.clone() }),
        ("BLOCKMAP", Vec::new()),
    ]
}

/// The map's tree in ZDoom's XNOD format. Its first `drawn_vertices` vertices are those in VERTEXES.
pub(crate) fn extended_nodes(map: &Map, drawn_vertices: usize) -> Vec<u8> {
    let mut out = Fields::default();
    out.raw(b"XNOD").long(drawn_vertices).long(map.vertices.len() - drawn_vertices);
    for vertex in map.vertices.iter().skip(drawn_vertices) {
        out.long(vertex.x.0).long(vertex.y.0);
    }
    out.long(map.subsectors.len());
    for subsector in &map.subsectors {
        out.long(subsector.segs.len());
    }
    out.long(map.segs.len());
    for seg in &map.segs {
        out.long(seg.from.0).long(seg.to.0).short(seg.line.0).raw(&[seg.face as u8]);
    }
    out.long(map.nodes.len());
    for node in &map.nodes {
        out.point(node.origin).point(node.direction);
        for bounds in node.bounds {
            let rounded_up = |edge: Fixed| edge + Fixed::ONE - Fixed::EPSILON;
            out.units(rounded_up(bounds.top)).units(bounds.bottom);
            out.units(bounds.left).units(rounded_up(bounds.right));
        }
        for child in node.children {
            out.long(match child {
                Child::Node(id) => id.0,
                Child::Subsector(id) => id.0 | 1 << 31,
            });
        }
    }
    out.0
}
