//! The crate as its users see it, on files made in code and on Freedoom.

mod animation;
mod damage;
mod files;
mod maps;
mod nodes;
mod pictures;
mod repairs;
mod unsupported;

use smelt_author::{Plan, Wad};
use smelt_units::{Point, SectorId};
use smelt_wad::{Archive, Child, Map, Resources};

fn freedoom() -> Resources {
    let path = "/usr/share/games/doom/freedoom2.wad";
    Resources::new(vec![Archive::open(path).expect("Freedoom is installed")])
}

fn stacked(wads: &[Wad]) -> Resources {
    Resources::new(wads.iter().enumerate().map(|(n, wad)| wad.archive(&format!("{n}.wad"))).collect())
}

/// Two rooms, one with a slanted pillar, so that the tree has to split lines.
fn two_rooms() -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (256, 256));
    plan.polygon(&[(256, 64), (256, 192), (500, 301), (430, -35)]).floor(16);
    plan.pillar(&[(100, 90), (110, 150), (170, 120)], "WALL");
    plan.player((32, 32));
    plan
}

/// The map with some of its lumps replaced, or added after it.
fn with_lumps(map: &Wad, changes: &[(&str, &[u8])]) -> Resources {
    let original = map.resources();
    let mut wad = Wad::pwad();
    for name in original.archives()[0].lump_names() {
        let changed = changes.iter().find(|(changed, _)| name == *changed);
        wad = wad
            .lump(name, changed.map_or(original.require(name).unwrap().bytes(), |&(_, bytes)| bytes.into()));
    }
    let added = changes.iter().filter(|(name, _)| !original.contains(*name));
    added.fold(wad, |wad, &(name, bytes)| wad.lump(name, bytes)).resources()
}

fn shorts(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

fn sector_at(map: &Map, point: Point) -> SectorId {
    let mut child = map.root();
    loop {
        match child {
            Child::Subsector(id) => return map.subsectors[id].sector,
            Child::Node(id) => {
                let node = &map.nodes[id];
                let (along, offset) = (node.direction, point - node.origin);
                let is_left = along.x.to_f64() * offset.y.to_f64() >= along.y.to_f64() * offset.x.to_f64();
                child = node.children[usize::from(is_left)];
            }
        }
    }
}
