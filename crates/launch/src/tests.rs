//! Requests on made-up machines.

mod id24;
mod packages;

use std::{
    fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use smelt_author::Wad;
use smelt_defs::Edition;
use smelt_wad::Archive;
use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{IwadChoice, IwadNeed, Loadout, Places, Request, host::Host};

const PATCH: &[u8] = b"Thing 12\nHit points = 1\n";
const DEMO: &[u8] = b"\x6d\x03\x01\x01\0\0\0\0\0\x01\0\0\0\x80";

struct Machine(TempDir);

impl Machine {
    /// It has a working folder `work`, a DOOMWADPATH of `wads` and `more`, and Steam and GOG.
    fn with(files: &[(&str, Vec<u8>)]) -> Self {
        let machine = Self(TempDir::new().unwrap());
        fs::create_dir(machine.path("work")).unwrap();
        for (name, bytes) in files {
            machine.write(name, bytes);
        }
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn places(&self) -> Places {
        Places::of(&Host {
            working: self.path("work"),
            data: self.path("data"),
            wad_folders: vec![self.path("wads"), self.path("more")],
            data_folders: vec![self.path("share")],
            steam_roots: vec![self.path("steam")],
            gog_games: vec![self.path("gog/Final DOOM")],
            ..Host::default()
        })
    }

    fn load(&self, request: Request) -> Loadout {
        self.places().load(&request).unwrap()
    }

    fn iwad_for(&self, request: Request) -> PathBuf {
        self.load(request).iwad.unwrap().path.strip_prefix(self.0.path()).unwrap().to_owned()
    }

    fn refusal(&self, request: Request) -> String {
        self.places().load(&request).unwrap_err().to_string()
    }
}

fn with_lumps(wad: Wad, lumps: &str) -> Wad {
    lumps.split_whitespace().fold(wad, |wad, lump| wad.lump(lump, []))
}

fn iwad(lumps: &str) -> Vec<u8> {
    with_lumps(Wad::iwad(), &format!("PLAYPAL COLORMAP PNAMES {lumps}")).to_bytes()
}

fn pwad(lumps: &str) -> Vec<u8> {
    with_lumps(Wad::pwad(), lumps).to_bytes()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn paths(names: &[&str]) -> Vec<PathBuf> {
    names.iter().map(PathBuf::from).collect()
}

fn bare(names: &[&str]) -> Request {
    Request { bare: paths(names), ..Request::default() }
}

fn named(iwad: impl AsRef<Path>) -> Request {
    Request { iwad: IwadChoice::Named(iwad.as_ref().to_owned()), ..Request::default() }
}

fn archives(loadout: &Loadout) -> Vec<&str> {
    loadout.archives.iter().map(Archive::name).collect()
}

/// A disk that ignores letter case answers to a name as it was asked for, and so keeps its own spelling to itself.
fn in_lower_case(loadout: &Loadout) -> Vec<String> {
    archives(loadout).into_iter().map(str::to_lowercase).collect()
}

#[test]
fn names_match_in_any_case_with_or_without_extension() {
    let machine = Machine::with(&[
        ("wads/DOOM2.WAD", iwad("MAP01")),
        ("work/Mes Créations/Épée 1.5.Wad", pwad("MAP02 THINGS")),
        ("more/FIX.DEH", PATCH.into()),
        ("work/Run.LMP", DEMO.into()),
    ]);
    for [game, file, patch, demo] in [
        ["doom2", "mes créations/épée 1.5", "fix", "run"],
        ["Doom2.wad", "MES CRÉATIONS\\ÉPÉE 1.5.WAD", "fix.deh", "RUN.lmp"],
    ] {
        let loadout =
            machine.load(Request { files: paths(&[file]), patches: paths(&[patch]), ..named(game) });
        assert_eq!(in_lower_case(&loadout), ["doom2.wad", "épée 1.5.wad"]);
        assert_eq!(loadout.patches[0].bytes, PATCH);
        assert_eq!(machine.places().read_demo(demo).unwrap().unwrap().bytes, DEMO);
    }
    assert_eq!(machine.places().read_demo("demo1").unwrap(), None);
}

#[test]
fn bare_files_are_sorted_by_their_contents() {
    let machine = Machine::with(&[
        ("work/a", DEMO.into()),
        ("work/b.txt", PATCH.into()),
        ("work/c.zip", pwad("E2M3 THINGS E2M1 THINGS")),
        ("work/d.dat", iwad("E1M1 E3M1")),
        ("work/readme.txt", "Frame 1 of this story\nis short.".into()),
    ]);
    let loadout = machine.load(bare(&["a", "b.txt", "c.zip", "d.dat", "readme.txt"]));
    assert_eq!(archives(&loadout), ["d.dat", "c.zip"]);
    assert_eq!(loadout.patches.len(), 1);
    assert_eq!(loadout.demo.unwrap().name, "a");
    assert_eq!(loadout.first_map, Some("E2M1".into()));
}

#[test]
fn a_zip_gives_its_wads_and_patches_whatever_else_it_holds() {
    let zip = zipped(&[
        ("Mod v2/README.TXT", b"Thing 1\nis = great"),
        ("Mod v2/NULL.WAD", &pwad("")),
        ("Mod v2/EMPTY.WAD", b""),
        ("Mod v2/MOD.WAD", &pwad("MAP05 THINGS")),
        ("Mod v2/MOD.DEH", PATCH),
        ("Mod v2/DEMO.LMP", DEMO),
    ]);
    let machine = Machine::with(&[
        ("wads/mod.zip", zip),
        ("wads/doom.wad", iwad("E1M1 E4M1")),
        ("share/games/doom/freedoom2.wad", iwad("MAP01 FREEDOOM")),
    ]);
    let loadout = machine.load(bare(&["mod"]));
    assert_eq!(archives(&loadout), ["freedoom2.wad", "MOD.WAD", "NULL.WAD"]);
    assert_eq!((loadout.patches.len(), loadout.demo), (1, None));
    assert_eq!(loadout.first_map, Some("MAP05".into()));
    assert_eq!(loadout.iwad.unwrap().reason.unwrap(), "MOD.WAD has MAP05");
}

#[test]
fn a_zip_with_only_a_demo_is_a_demo() {
    let machine = Machine::with(&[("work/run.zip", zipped(&[("run.txt", b"fast"), ("run.lmp", DEMO)]))]);
    assert_eq!(machine.load(bare(&["run.zip"])).demo.unwrap().bytes, DEMO);
    assert_eq!(machine.places().read_demo("run.zip").unwrap().unwrap().bytes, DEMO);
}

#[test]
fn every_game_of_a_steam_bundle_is_found_and_originals_come_first() {
    let machine = Machine::with(&[
        ("steam/steamapps/common/Ultimate Doom/rerelease/doom.wad", iwad("E1M1 E4M1 DMENUPIC")),
        ("steam/steamapps/common/Ultimate Doom/rerelease/doom2.wad", iwad("MAP01 DMENUPIC")),
        ("disk 2/SteamApps/common/Ultimate Doom/base/DOOM.WAD", iwad("E1M1 E4M1")),
        ("disk 2/SteamApps/common/Ultimate Doom/base/tnt/TNT.WAD", iwad("MAP01 REDTNT2")),
        ("gog/Final DOOM/Plutonia/PLUTONIA.WAD", iwad("MAP01 CAMO1")),
    ]);
    let list = format!(
        "\"libraryfolders\"\n{{\n\t\"1\"\n\t{{\n\t\t\"path\"\t\t{:?}\n\t}}\n}}",
        machine.path("disk 2")
    );
    machine.write("steam/config/libraryfolders.vdf", list.as_bytes());

    assert!(machine.iwad_for(named("doom")).with_file_name("").ends_with("base"));
    assert!(machine.iwad_for(named("tnt")).with_file_name("").ends_with("base/tnt"));
    assert!(machine.iwad_for(named("plutonia")).starts_with("gog"));
    assert!(machine.iwad_for(Request::default()).ends_with("rerelease/doom2.wad"));
}

#[test]
fn gogs_bundle_gives_its_originals_and_the_library_lists_each_game_once() {
    let machine = Machine::with(&[
        ("gog/Final DOOM/doom2.wad", iwad("MAP01 DMENUPIC")),
        ("gog/Final DOOM/dosdoom/base/doom2/DOOM2.WAD", iwad("MAP01")),
        ("gog/Final DOOM/DOOM_Data/StreamingAssets/doom.wad", iwad("E1M1 E4M1 DMENUPIC")),
        ("share/doom/doom2.wad", iwad("MAP01")),
        ("data/mods/tnt.wad", iwad("MAP01 REDTNT2")),
    ]);
    let titles: Vec<_> = machine.places().games().iter().map(crate::Iwad::title).collect();
    assert_eq!(
        titles,
        ["Doom II", "Doom II (re-release)", "TNT: Evilution", "The Ultimate Doom (re-release)"]
    );
}

#[test]
fn the_mods_folder_pairs_a_wad_with_its_patch_and_leaves_out_games_and_notes() {
    let names =
        ["b.zip", "A.WAD", "a.deh", "a.txt", "a.zip", "c/maps/map01.wad", "d.rar", "doom2.wad", "._b.zip"];
    let machine = Machine::with(&[]);
    names.iter().for_each(|name| machine.write(&format!("data/mods/{name}"), b""));
    let mods = machine.places().mods();
    let names = |paths: &Vec<PathBuf>| {
        paths.iter().map(|path| crate::folder::name(path)).collect::<Vec<_>>().join("+")
    };
    assert_eq!(mods.iter().map(names).collect::<Vec<_>>(), ["a.deh+A.WAD", "a.zip", "b.zip", "c", "d.rar"]);
}

#[test]
fn an_original_beats_a_rerelease_earlier_on_the_path_unless_that_is_pointed_at() {
    let machine =
        Machine::with(&[("wads/doom2.wad", iwad("MAP01 DMENUPIC")), ("more/doom2.wad", iwad("MAP01"))]);
    assert!(machine.iwad_for(Request::default()).starts_with("more"));
    assert!(machine.iwad_for(named("doom2.wad")).starts_with("more"));
    assert!(machine.iwad_for(named(machine.path("wads/doom2.wad"))).starts_with("wads"));
}

#[test]
fn pwads_show_which_game_they_need() {
    let map = || with_lumps(Wad::pwad(), "MAP01 THINGS");
    let side = |texture: &[u8; 8]| [&[0; 20][..], texture, &[0; 2]].concat();
    for (wad, edition) in [
        (Wad::pwad(), None),
        (with_lumps(Wad::pwad(), "E1M1 THINGS"), Some(Edition::Registered)),
        (with_lumps(Wad::pwad(), "E1M1 THINGS E4M2 THINGS"), Some(Edition::Ultimate)),
        (map().lump("SIDEDEFS", side(b"STARTAN3")), Some(Edition::Doom2)),
        (map().lump("SIDEDEFS", side(b"A-BRICK1")), Some(Edition::Plutonia)),
        (map().lump("SIDEDEFS", side(b"btntmetl")), Some(Edition::Tnt)),
        (map().lump("PNAMES", *b"\x01\0\0\0REDTNT2\0"), Some(Edition::Tnt)),
        (map().lump("PNAMES", *b"\x01\0\0\0REDTNT2\0").lump("REDTNT2", [0]), Some(Edition::Doom2)),
        (map().lump("GAMEINFO", "IWAD = \"Plutonia.wad\""), Some(Edition::Plutonia)),
    ] {
        assert_eq!(IwadNeed::of(&[wad.archive("mod.wad")]).map(|need| need.edition), edition);
    }
}

#[test]
fn autoload_follows_each_file_and_can_be_left_out() {
    let machine = Machine::with(&[
        ("wads/doom2.wad", iwad("MAP01")),
        ("work/mod.wad", pwad("MAP01 THINGS")),
        ("data/autoload/all-all/a.wad", pwad("")),
        ("data/autoload/doom1-all/no.wad", pwad("")),
        ("data/autoload/doom2-all/b.deh", PATCH.into()),
        ("data/autoload/DOOM2.WAD/c.wad", pwad("")),
        ("data/autoload/mod.wad/d.wad", pwad("")),
    ]);
    let loadout = machine.load(Request { autoload: true, ..bare(&["mod"]) });
    assert_eq!(archives(&loadout), ["doom2.wad", "a.wad", "b.deh", "c.wad", "mod.wad", "d.wad"]);
    assert_eq!(archives(&machine.load(bare(&["mod"]))), ["doom2.wad", "mod.wad"]);
}

#[test]
fn a_patch_includes_its_neighbours() {
    let machine =
        Machine::with(&[("wads/main.bex", "INCLUDE base.deh\n".into()), ("wads/BASE.DEH", PATCH.into())]);
    let patch = machine.load(bare(&["main.bex"])).patches.remove(0);
    assert_eq!(patch.bytes.trim_ascii(), PATCH.trim_ascii());
}

#[test]
fn the_dos_program_is_found_beside_its_iwad() {
    let machine = Machine::with(&[("wads/doom2.wad", iwad("MAP01")), ("wads/DOOM2.EXE", "MZ".into())]);
    assert_eq!(machine.load(Request::default()).iwad.unwrap().executable().unwrap(), b"MZ");
}

#[test]
fn with_no_iwad_and_no_need_for_one_there_is_none() {
    assert!(Machine::with(&[]).load(Request::default()).iwad.is_none());
}

#[test]
fn each_refusal_names_the_file_and_the_cause() {
    let machine = Machine::with(&[
        ("work/heretic.wad", iwad("E1M1 M_HTIC")),
        ("work/mod.wad", pwad("MAP01 THINGS")),
        ("work/page.wad", "<html>".into()),
        ("work/photo.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF".into()),
        ("work/texts.zip", zipped(&[("a.txt", b"a")])),
        ("work/bad.zip", zipped(&[("cut.wad", b"PWAD\x01")])),
    ]);
    for (request, start) in [
        (named("heretic"), "heretic.wad: it is not an IWAD of Doom"),
        (bare(&["mod"]), "mod.wad has MAP01: it needs Doom II, or the free freedoom2.wad"),
        (bare(&["page"]), "page.wad: it is neither a WAD nor a zip"),
        (bare(&["photo.jpg"]), "photo.jpg: it is not a WAD, a zip, a patch or a demo"),
        (bare(&["texts"]), "texts.zip: it holds no WAD, patch or demo"),
        (bare(&["bad"]), "bad.zip: cut.wad: it is too short"),
        (bare(&["lost\x1b[2J"]), "lost?[2J: there is no such file in "),
    ] {
        let refusal = machine.refusal(request);
        assert!(refusal.contains(start), "{refusal}");
    }
}
