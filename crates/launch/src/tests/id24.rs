//! The files that GAMECONF lists, and `id24res.wad`.

use smelt_author::{Plan, Wad};

use super::{Machine, PATCH, iwad};
use crate::{Loadout, Request};

fn with_conf(data: &str) -> Vec<u8> {
    Wad::pwad().json("GAMECONF", "gameconf", data).to_bytes()
}

fn load(machine: &Machine, files: &[&str]) -> Loadout {
    machine
        .load(Request { files: files.iter().map(|name| machine.path(name)).collect(), ..Request::default() })
}

fn names(loadout: &Loadout) -> Vec<&str> {
    loadout
        .archives
        .iter()
        .map(|archive| archive.name())
        .chain(loadout.patches.iter().map(|patch| &*patch.name))
        .collect()
}

#[test]
fn listed_files_load_once_before_their_mod_on_the_iwad_that_it_names() {
    let conf =
        r#"{ "iwad": "TNT.WAD", "pwads": ["Art.wad", "gone.wad", "songs.wad"], "dehfiles": ["guns.deh"] }"#;
    let machine = Machine::with(&[
        ("wads/doom2.wad", iwad("MAP01")),
        ("wads/tnt.wad", iwad("MAP01 REDTNT2")),
        ("wads/songs.wad", with_conf(r#"{ "pwads": ["art.wad"] }"#)),
        ("downloads/mod.wad", with_conf(conf)),
        ("downloads/art.wad", Wad::pwad().lump("ART", [1]).to_bytes()),
        ("downloads/guns.deh", PATCH.into()),
    ]);
    for files in [&["downloads/mod.wad"][..], &["downloads/art.wad", "downloads/mod.wad"]] {
        assert_eq!(names(&load(&machine, files)), ["tnt.wad", "art.wad", "songs.wad", "mod.wad", "guns.deh"]);
    }
}

#[test]
fn a_listed_file_is_never_looked_for_in_another_folder() {
    let machine = Machine::with(&[
        ("wads/doom2.wad", iwad("MAP01")),
        ("work/mod.wad", with_conf(r#"{ "pwads": ["../private.wad"] }"#)),
        ("private.wad", Wad::pwad().lump("ART", [1]).to_bytes()),
    ]);
    assert_eq!(names(&load(&machine, &["work/mod.wad"])), ["doom2.wad", "mod.wad"]);
}

#[test]
fn the_resource_wad_loads_only_for_a_mod_that_uses_its_things() {
    let placing = |kind| {
        let mut plan = Plan::new();
        plan.rect((0, 0), (128, 128));
        plan.thing(kind, (64, 64));
        Wad::pwad().map("MAP01", &plan).to_bytes()
    };
    let machine = Machine::with(&[
        ("wads/doom2.wad", iwad("MAP01")),
        ("wads/ID24RES.WAD", Wad::pwad().lump("ART", [1]).to_bytes()),
        ("work/ghoul.wad", placing(-28_672)),
        ("work/imp.wad", placing(3001)),
    ]);
    assert_eq!(names(&load(&machine, &["work/ghoul.wad"])), ["doom2.wad", "ID24RES.WAD", "ghoul.wad"]);
    assert_eq!(names(&load(&machine, &["work/imp.wad"])), ["doom2.wad", "imp.wad"]);
}
