//! What the mapper drew, its repairs, and blockmaps.

use smelt_author::{Plan, Wad};
use smelt_units::{Fixed, LineId, Point, SectorId, SideId, VertexId};
use smelt_wad::{Line, Map, Straighten};

use crate::{freedoom, sector_at, shorts, two_rooms, with_lumps};

fn load_outline(outline: &Map) -> Map {
    Map::load(&Wad::pwad().outline("MAP01", outline).resources(), "MAP01").unwrap()
}

fn load_with(changes: &[(&str, &[u8])]) -> Result<Map, String> {
    let resources = with_lumps(&Wad::pwad().map("MAP01", &two_rooms()), changes);
    Map::load(&resources, "MAP01").map_err(|error| error.to_string())
}

fn numbers(lines: &[LineId]) -> Vec<u32> {
    lines.iter().map(|line| line.0).collect()
}

#[test]
fn an_outline_comes_back_as_it_was_written() {
    let outline = Map { name: "E1M1".into(), ..two_rooms().outline() };
    let resources = Wad::pwad().outline("E1M1", &outline).resources();
    assert_eq!(Map::load_outline(&resources, "e1m1").unwrap(), outline);
}

#[test]
fn missing_sides_and_sectors_are_repaired_as_demos_expect() {
    let mut outline = two_rooms().outline();
    outline.lines[LineId(1)].front = SideId(0xffff);
    outline.lines[LineId(2)].back = Some(SideId(999));
    outline.sides.last_mut().unwrap().sector = SectorId(50);
    let map = load_outline(&outline);
    assert_eq!(map.lines[LineId(1)].front, SideId(0));
    assert_eq!(map.lines[LineId(2)].back, None);
    assert_eq!(map.sides.last().unwrap().sector, SectorId(0));
}

#[test]
fn maps_that_cannot_be_played_are_refused_by_name() {
    let refusal = |changes| load_with(changes).unwrap_err();
    assert_eq!(refusal(&[("BEHAVIOR", b"ACS")]), "test.wad: lump MAP01: Hexen-format maps are not supported");
    assert_eq!(refusal(&[("SECTORS", b"")]), "test.wad: lump SECTORS: in MAP01, it is missing or empty");
    assert!(
        refusal(&[("VERTEXES", &[0; 4])])
            .starts_with("test.wad: lump LINEDEFS: in MAP01, line 0 uses vertex")
    );
    let udmf = Wad::pwad().lump("MAP01", []).lump("TEXTMAP", "namespace=\"doom\";").resources();
    assert!(Map::load(&udmf, "MAP01").unwrap_err().to_string().ends_with("UDMF maps are not supported"));
}

#[test]
fn more_than_32767_sides_and_segs_load() {
    const ROOMS: i32 = 100;
    let mut plan = Plan::new();
    plan.rect((0, 0), (32, 32));
    let one = plan.outline();
    let mut outline = Map { sectors: one.sectors.clone(), ..Map::default() };
    for corner in (0..ROOMS * ROOMS).map(|n| Point::from_ints(n % ROOMS * 64, n / ROOMS * 64)) {
        for line in &one.lines {
            let [from, to] = [line.from, line.to].map(|end| VertexId(outline.vertices.len() as u32 + end.0));
            outline.lines.push(Line { from, to, front: outline.sides.push(one.sides[line.front]), ..*line });
        }
        one.vertices.iter().for_each(|&vertex| _ = outline.vertices.push(corner + vertex));
    }
    let map = load_outline(&outline);
    assert_eq!(map.lines.last().unwrap().front, SideId(39_999));
    assert!(map.segs.len() >= 40_000);
}

#[test]
fn a_stored_blockmap_offers_both_readings() {
    // The first block's list is empty, so skipping its first entry runs into the second's.
    let blockmap = load_with(&[("BLOCKMAP", &shorts(&[-8, -8, 2, 1, 6, 7, -1, 3, 2, -1]))]).unwrap().blockmap;
    assert_eq!((blockmap.origin, blockmap.width), (Point::from_ints(-8, -8), 2));
    assert_eq!([0, 1].map(|block| numbers(blockmap.lines(block))), [vec![], vec![3, 2]]);
    assert_eq!([0, 1].map(|block| numbers(blockmap.lines_after_first(block))), [vec![3, 2], vec![2]]);
    assert_eq!(blockmap.stored_lists_start_with_zero, Some(false));
}

#[test]
fn a_damaged_or_overflowed_blockmap_is_built_afresh() {
    let built = load_with(&[]).unwrap().blockmap;
    let sound = shorts(&[0, 0, 1, 1, 5, 0, -1]);
    let overflowed = [sound.clone(), vec![0; 0x2_0000]].concat();
    let missing_line = shorts(&[0, 0, 1, 1, 5, 0, 900, -1]);
    for bytes in [&sound[..12], &overflowed, &missing_line, &shorts(&[0, 0, 9, 9, 5])] {
        assert_eq!(load_with(&[("BLOCKMAP", bytes)]).unwrap().blockmap, built);
    }
}

#[test]
fn a_built_blockmap_lists_lines_from_last_to_first_after_a_zero() {
    let mut plan = Plan::new();
    plan.rect((0, 0), (300, 100));
    let blockmap = load_outline(&plan.outline()).blockmap;
    assert_eq!((blockmap.width, blockmap.height), (3, 1));
    let lists = [0, 1, 2].map(|block| numbers(blockmap.lines(block)));
    assert_eq!(lists, [vec![0, 3, 1, 0], vec![0, 3, 1], vec![0, 3, 2, 1]]);
}

#[test]
fn only_the_game_sees_a_vertex_straightened_by_more_than_8_units() {
    let mut map = load_with(&[]).unwrap();
    let on_slope = |map: &Map, line: &Line| {
        let direction = map.vertices[line.to] - map.vertices[line.from];
        !direction.x.is_zero() && !direction.y.is_zero()
    };
    let seg = *map.segs.iter().find(|seg| on_slope(&map, &map.lines[seg.line])).unwrap();
    let line = map.lines[seg.line];
    let (start, direction) = (map.vertices[line.from], map.vertices[line.to] - map.vertices[line.from]);
    let stray = map.vertices.push(start + Point::new(-direction.y, direction.x));
    map.segs = vec![smelt_wad::Seg { to: stray, ..seg }].into();
    assert_eq!(map.straightened_vertices(Straighten::ForPlay)[stray], start);
    assert_eq!(map.straightened_vertices(Straighten::ForDrawing)[stray], map.vertices[stray]);
}

#[test]
fn built_nodes_find_the_same_sectors_as_freedooms_own() {
    let resources = freedoom();
    for name in ["MAP01", "MAP12", "MAP29"] {
        let stored = Map::load(&resources, name).unwrap();
        let built = load_outline(&Map::load_outline(&resources, name).unwrap());
        for thing in &stored.things {
            // Things often stand exactly on a line, where either answer is right.
            let spot = thing.position + Point::new(Fixed(0x5432), Fixed(0x2345));
            assert_eq!(sector_at(&built, spot), sector_at(&stored, spot), "{name} at {spot:?}");
        }
    }
}
