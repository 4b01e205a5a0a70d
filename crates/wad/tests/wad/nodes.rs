//! Every format of BSP tree, written from one small tree and read back.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use smelt_author::{Plan, Wad};
use smelt_units::{Angle, LineId, Point, SectorId, SegId};
use smelt_wad::{Face, LoadedMap, Map, MapOptions};

use crate::{sector_at, shorts, with_lumps};

/// The partition runs north along x = 64, and each child has a box around it.
const PARTITION: [i32; 4] = [64, 0, 0, 64];
const BOXES: [i32; 8] = [64, 0, 64, 128, 64, 0, 0, 64];

fn longs(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// Two squares side by side. Line 0 runs north between them, from vertex 1 to vertex 2.
fn load(changes: &[(&str, &[u8])]) -> Map {
    load_with(changes, MapOptions::default()).map
}

fn load_with(changes: &[(&str, &[u8])], options: MapOptions) -> LoadedMap {
    let mut plan = Plan::new();
    plan.rect((0, 0), (64, 64));
    plan.rect((64, 0), (128, 64));
    plan.line((64, 0), (64, 64));
    let resources = with_lumps(&Wad::pwad().outline("MAP01", &plan.outline()), changes);
    Map::load_with(&resources, "MAP01".into(), options).unwrap()
}

fn doom_lumps(children: [i32; 2]) -> Map {
    load(&[
        ("SEGS", &shorts(&[1, 2, 0, 0, 0, 0, 2, 1, 0, 0, 1, 0])),
        ("SSECTORS", &shorts(&[1, 0, 1, 1])),
        ("NODES", &shorts(&[&PARTITION[..], &BOXES, &children].concat())),
    ])
}

fn expected() -> Map {
    doom_lumps([0x8000, 0x8001])
}

fn long_children() -> Vec<u8> {
    longs(&[i32::MIN, i32::MIN + 1])
}

/// The body of a ZDoom lump. In the GL formats, each subsector is closed by a seg that is on no line.
fn zdoom_body(kind: &str) -> Vec<u8> {
    let line = |number| if kind < "GLN" { longs(&[number]) } else { shorts(&[number]) };
    let seg = |from, to, number, face| [longs(&[from, to]), line(number), vec![face]].concat();
    let segs = match kind {
        "NOD" => vec![seg(1, 2, 0, 0), seg(2, 1, 0, 1)],
        _ => vec![seg(1, -1, 0, 0), seg(2, -1, -1, 0), seg(1, -1, -1, 0), seg(2, -1, 0, 1)],
    };
    let count = segs.len() as i32;
    let partition =
        if kind == "GL3" { longs(&PARTITION.map(|units| units << 16)) } else { shorts(&PARTITION) };
    let counts = longs(&[6, 0, 2, count / 2, count / 2, count]);
    [counts, segs.concat(), longs(&[1]), partition, shorts(&BOXES), long_children()].concat()
}

#[test]
fn dooms_format_is_read_as_stored() {
    let map = expected();
    let segs: Vec<_> = map.segs.iter().map(|seg| (seg.line, seg.face)).collect();
    assert_eq!(segs, [(LineId(0), Face::Front), (LineId(0), Face::Back)]);
    assert_eq!([30, 90].map(|x| sector_at(&map, Point::from_ints(x, 9))), [SectorId(0), SectorId(1)]);
}

#[test]
fn deepbsps_format_gives_the_same_tree() {
    let seg = |from, to, face| [longs(&[from, to]), shorts(&[0, 0, face, 0])].concat();
    let map = load(&[
        ("SEGS", &[seg(1, 2, 0), seg(2, 1, 1)].concat()),
        ("SSECTORS", &shorts(&[1, 0, 0, 1, 1, 0])),
        ("NODES", &[b"xNd4\0\0\0\0".to_vec(), shorts(&PARTITION), shorts(&BOXES), long_children()].concat()),
    ]);
    assert_eq!(map, expected());
}

#[test]
fn zdooms_eight_formats_give_the_same_tree() {
    for (kind, lump) in [("NOD", "NODES"), ("GLN", "SSECTORS"), ("GL2", "SSECTORS"), ("GL3", "SSECTORS")] {
        let plain = [b"X", kind.as_bytes(), &zdoom_body(kind)].concat();
        let mut packed = ZlibEncoder::new([b"Z", kind.as_bytes()].concat(), Compression::fast());
        packed.write_all(&zdoom_body(kind)).unwrap();
        for bytes in [plain, packed.finish().unwrap()] {
            assert_eq!(load(&[(lump, &bytes)]), expected(), "{:?}", &bytes[..4]);
        }
    }
}

#[test]
fn a_missing_subsector_stands_for_the_first() {
    assert_eq!(doom_lumps([0xffff, 0x8001]), expected());
}

#[test]
fn a_cycle_or_a_missing_node_gets_a_new_tree() {
    let built = load(&[]);
    assert_eq!(built.segs.len(), 8);
    assert_eq!(doom_lumps([0x8000, 0]), built);
    assert_eq!(doom_lumps([0x8000, 7]), built);
}

#[test]
fn a_convex_room_needs_no_nodes() {
    let mut plan = Plan::new();
    plan.rect((0, 0), (64, 64));
    let map = Map::load(&Wad::pwad().map("MAP01", &plan).resources(), "MAP01").unwrap();
    assert_eq!((map.nodes.len(), map.subsectors.len(), map.segs.len()), (0, 1, 4));
}

#[test]
fn lines_that_cross_each_other_too_often_are_refused() {
    let mut plan = Plan::new();
    plan.rect((0, 0), (64, 64));
    let wad = Wad::pwad().outline("MAP01", &plan.outline());
    let load_lattice = |count: i32| {
        let ends = (1..=count).flat_map(|place| [place, 0, place, count + 1, 0, place, count + 1, place]);
        let lines = (0..2 * count).flat_map(|line| [2 * line, 2 * line + 1, 0, 0, 0, 0, -1]);
        let (ends, lines) = (shorts(&Vec::from_iter(ends)), shorts(&Vec::from_iter(lines)));
        Map::load(&with_lumps(&wad, &[("VERTEXES", &ends), ("LINEDEFS", &lines)]), "MAP01")
    };
    assert!(load_lattice(50).is_ok());
    assert!(load_lattice(600).unwrap_err().to_string().ends_with("too tangled to build nodes for"));
}

#[test]
fn of_two_trees_the_gl_one_is_used_unless_the_other_is_asked_for() {
    // Only the GL tree's partition runs south.
    let (plain, mut gl) =
        ([b"XNOD".to_vec(), zdoom_body("NOD")].concat(), [b"XGLN".to_vec(), zdoom_body("GLN")].concat());
    let rise = gl.len() - 26;
    gl[rise..rise + 2].copy_from_slice(&shorts(&[-64]));
    let rises = [false, true].map(|prefers_plain_nodes| {
        let mut options = MapOptions::default();
        options.prefers_plain_nodes = prefers_plain_nodes;
        let map = load_with(&[("NODES", &plain), ("SSECTORS", &gl)], options).map;
        map.nodes.iter().map(|node| node.direction.y.to_int()).sum::<i32>()
    });
    assert_eq!(rises, [-64, 64]);
}

#[test]
fn a_segs_stored_angle_is_kept_only_if_it_is_far_from_its_own() {
    // The first runs north and says nearly so. The second runs south and says east.
    let segs = shorts(&[1, 2, 0x4100, 0, 0, 0, 2, 1, 0, 0, 1, 0]);
    let nodes = shorts(&[&PARTITION[..], &BOXES, &[0x8000, 0x8001]].concat());
    let lumps = [("SEGS", &segs[..]), ("SSECTORS", &shorts(&[1, 0, 1, 1])), ("NODES", &nodes)];
    assert_eq!(load_with(&lumps, MapOptions::default()).turned_segs, [(SegId(1), Angle::ZERO)]);
}
