//! Zips, pk3s and folders, as people pack them.

use std::cell::RefCell;

use smelt_author::{Image, Plan};
use smelt_wad::{Map, Namespace, Resources, Textures};
use zip::CompressionMethod;

use super::*;
use crate::NamedFile;

type Files = Vec<(String, Vec<u8>)>;

thread_local!(static WARNINGS: RefCell<Vec<String>> = RefCell::default());

struct Keeper;

impl log::Log for Keeper {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// What a request loads, and its warnings as lines.
fn heard(machine: &Machine, request: Request) -> (Loadout, String) {
    // Only the first call in the process succeeds, which is enough.
    log::set_logger(&Keeper).ok();
    log::set_max_level(log::LevelFilter::Warn);
    WARNINGS.take();
    (machine.load(request), WARNINGS.take().join("\n"))
}

/// Each file holds its own path, padded to be long enough for a sprite.
fn files(paths: &[&str]) -> Files {
    paths.iter().map(|path| ((*path).to_owned(), format!("{path:<12}").into_bytes())).collect()
}

fn zip_of(files: &Files) -> Vec<u8> {
    zipped(&Vec::from_iter(files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))))
}

fn machine_with(name: &str, bytes: Vec<u8>) -> Machine {
    Machine::with(&[("wads/doom2.wad", iwad("MAP01")), (&format!("work/{name}"), bytes)])
}

fn load_zip(name: &str, files: &Files) -> (Loadout, String) {
    heard(&machine_with(name, zip_of(files)), bare(&[name]))
}

fn text(loadout: &Loadout, namespace: Namespace, name: &str) -> Option<String> {
    let resources = Resources::new(loadout.archives.clone());
    Some(String::from_utf8_lossy(&resources.lump_in(namespace, name)?.bytes()).trim().to_owned())
}

fn map(name: &str) -> Vec<u8> {
    let mut plan = Plan::new();
    plan.rect((0, 0), (64, 64));
    Wad::pwad().map(name, &plan).to_bytes()
}

const USUAL_LUMPS: [(&str, Namespace, &str); 11] = [
    ("dehacked.txt", Namespace::Global, "DEHACKED"),
    ("UMAPINFO", Namespace::Global, "UMAPINFO"),
    ("mysky.png", Namespace::Global, "MYSKY"),
    ("music/d_runnin.ogg", Namespace::Global, "D_RUNNIN"),
    ("sounds/weapons/dspistol.wav", Namespace::Global, "DSPISTOL"),
    ("graphics/titlepicture.png", Namespace::Global, "TITLEPIC"),
    ("patches/step1.lmp", Namespace::Global, "STEP1"),
    ("flats/step1.lmp", Namespace::Flats, "STEP1"),
    ("sprites/vile/vile^1.png", Namespace::Sprites, "VILE\\1"),
    ("sprites/colua0", Namespace::Sprites, "COLUA0"),
    ("colormaps/fog.cmp", Namespace::Colormaps, "FOG"),
];

fn usual_mod() -> Files {
    let mut usual = files(&USUAL_LUMPS.map(|(path, ..)| path));
    usual.extend(files(&[
        "readme.txt",
        "help.txt",
        ".DS_Store",
        "sprites/Thumbs.db",
        "__MACOSX/sprites/._colua0",
    ]));
    usual.extend([("maps/map07.wad".into(), map("E1M1")), ("res.wad".into(), pwad("EXTRA"))]);
    usual
}

#[track_caller]
fn assert_has_usual_mod((loadout, warnings): &(Loadout, String)) {
    for (path, namespace, name) in USUAL_LUMPS {
        assert_eq!(text(loadout, namespace, name).as_deref(), Some(path));
    }
    let resources = Resources::new(loadout.archives.clone());
    assert!(resources.contains("EXTRA") && !resources.contains("HELP") && !resources.contains("E1M1"));
    assert!(Map::load(&resources, "MAP07").is_ok());
    assert_eq!(warnings, "");
}

#[test]
fn the_usual_layout_loads_whole_however_it_is_packed() {
    let spellings: [fn(&str) -> String; 5] = [
        |path| path.to_owned(),
        |path| path.to_uppercase(),
        |path| path.replace('/', "\\"),
        |path| format!("My Mod v2/{path}"),
        |path| format!("./{path}"),
    ];
    let mut checksums = Vec::new();
    for spell in spellings {
        let spelt = usual_mod().into_iter().map(|(path, bytes)| (spell(&path), bytes)).collect();
        for name in ["mod.pk3", "mod.zip"] {
            let loaded = load_zip(name, &spelt);
            assert_has_usual_mod(&loaded);
            assert_eq!(loaded.0.first_map, Some("MAP07".into()));
            assert!(loaded.0.archives[1..].iter().all(|archive| archive.package_name() == name));
            checksums.push(loaded.0.archives[3].checksum());
        }
    }
    checksums.dedup();
    assert_eq!(checksums.len(), 1);
    let other = load_zip("mod.pk3", &files(&["dehacked.txt"])).0;
    assert_ne!(other.archives[1].checksum(), checksums[0]);
}

#[test]
fn the_usual_layout_loads_from_every_place() {
    let pk3 = zip_of(&usual_mod());
    let machine = machine_with("mod.pk3", pk3.clone());
    machine.write("work/download.zip", &zipped(&[("mod.txt", b"hello"), ("mod.pk3", &pk3)]));
    for (path, bytes) in usual_mod() {
        for folder in ["work/unpacked", "work/wrapped/inner", "data/autoload/doom2-all"] {
            machine.write(&format!("{folder}/{path}"), &bytes);
        }
    }
    for name in ["mod", "download.zip", "unpacked", "unpacked/", "wrapped"] {
        assert_has_usual_mod(&heard(&machine, bare(&[name])));
        assert_has_usual_mod(&heard(
            &machine,
            Request { files: paths(&[name]), in_memory: true, ..named("doom2") },
        ));
    }
    assert!(machine.load(bare(&["unpacked"])).paths.contains(&machine.path("work/unpacked/sprites/colua0")));
    let autoloading = || Request { autoload: true, ..Request::default() };
    assert_has_usual_mod(&heard(&machine, autoloading()));
    let machine =
        Machine::with(&[("wads/doom2.wad", iwad("MAP01")), ("data/autoload/all-all/mod.pk3", pk3.clone())]);
    assert_has_usual_mod(&heard(&machine, autoloading()));

    let dropped = [("mod.pk3", pk3), ("doom2.wad", iwad("MAP01"))];
    let loadout =
        Loadout::from_memory(dropped.map(|(name, bytes)| NamedFile { name: name.into(), bytes }).into())
            .unwrap();
    assert_eq!(archives(&loadout), ["doom2.wad", "map07.wad", "res.wad", "mod.pk3"]);
    assert_has_usual_mod(&(loadout, String::new()));
}

#[test]
fn a_zip_of_music_alone_works() {
    for path in ["D_RUNNIN.ogg", "Soundtrack/d_runnin.mid", "music/d_runnin.mp3", "D_RUNNIN.lmp"] {
        let (loadout, warnings) = load_zip("songs.zip", &files(&[path, "songs.txt"]));
        assert_eq!(text(&loadout, Namespace::Global, "D_RUNNIN").as_deref(), Some(path));
        assert_eq!((loadout.demo, &*warnings), (None, ""));
    }
}

#[test]
fn what_comes_with_a_wad_adds_no_archive_and_is_named_unless_it_is_a_document() {
    let mut idgames =
        files(&["mod.txt", "credit.txt", "README", "shot.png", "play.bat", "src/sprites/trooa1.png"]);
    idgames.extend([
        ("mod.wad".into(), map("MAP01")),
        ("demo1.lmp".into(), DEMO.into()),
        ("src.zip".into(), zipped(&[])),
    ]);
    let (loadout, warnings) = load_zip("mod.zip", &idgames);
    assert_eq!(archives(&loadout), ["doom2.wad", "mod.wad"]);
    assert!(warnings.ends_with(": shot.png, play.bat, src/sprites/trooa1.png, src.zip"), "{warnings}");
}

#[test]
fn a_copy_in_a_deeper_folder_is_left_out_and_named() {
    let mut mod_files =
        files(&["sprites/colua0.png", "sprites/z/colua0.png", "umapinfo.txt", "old/umapinfo.txt"]);
    mod_files.extend(files(&["graphics/titlepic.png", "graphics/titlepic_old.png"]));
    let wads = [("mod.wad", map("MAP01")), ("old/MOD.WAD", pwad("OLD")), ("old/mod_v1.wad", map("MAP01"))];
    mod_files.extend(wads.map(|(path, bytes)| (path.to_owned(), bytes)));
    mod_files.extend([
        ("mod.deh".into(), PATCH.into()),
        ("old/mod.deh".into(), PATCH.into()),
        ("extra/x.wad".into(), map("MAP02")),
    ]);
    for _order in 0..2 {
        let (loadout, warnings) = load_zip("mod.zip", &mod_files);
        assert_eq!(
            (archives(&loadout), loadout.patches.len()),
            (vec!["doom2.wad", "mod.wad", "x.wad", "mod.zip"], 1)
        );
        assert_eq!(text(&loadout, Namespace::Sprites, "COLUA0").unwrap(), "sprites/colua0.png");
        assert_eq!(text(&loadout, Namespace::Global, "UMAPINFO").unwrap(), "umapinfo.txt");
        assert_eq!(text(&loadout, Namespace::Global, "TITLEPIC").unwrap(), "graphics/titlepic.png");
        for copy in
            ["z/colua0", "old/umapinfo", "titlepic_old", "old/MOD.WAD", "old/mod_v1.wad", "old/mod.deh"]
        {
            assert!(warnings.contains(copy), "{copy}: {warnings}");
        }
        mod_files.reverse();
    }
}

#[test]
fn lumps_under_filter_load_with_their_game_only() {
    let songs = [
        "music/d_intro.ogg",
        "filter/doom.id.doom2/music/d_intro.ogg",
        "filter/doom.id.doom2.tnt/d_intro.ogg",
    ];
    let (loadout, _) = load_zip("songs.pk3", &files(&songs));
    assert_eq!(text(&loadout, Namespace::Global, "D_INTRO").unwrap(), songs[1]);
}

#[test]
fn pictures_in_the_textures_folder_are_wall_textures() {
    let picture = Image::solid(96, 72, 1).to_patch();
    let (loadout, _) = load_zip(
        "mod.pk3",
        &["textures/new.lmp", "textures/wall.lmp"].map(|path| (path.into(), picture.clone())).into(),
    );
    let stock = Wad::minimal().archive("stock.wad");
    let before = Textures::load(&Resources::new(vec![stock.clone()])).unwrap();
    let resources = Resources::new(vec![stock, loadout.archives[1].clone()]);
    let textures = Textures::load(&resources).unwrap();
    assert_eq!(textures.id("WALL"), before.id("WALL"));
    for name in ["NEW", "WALL"] {
        let composed =
            textures.compose(&resources, &smelt_author::minimal_palette(), textures.id(name).unwrap());
        assert_eq!((composed.width, composed.height, composed.get(95, 71)), (96, 72, Some(1)));
    }
}

#[test]
fn a_mod_for_gzdoom_is_told_apart_in_one_line() {
    let mut mod_files = files(&["zscript.zs", "acs/lib.o"]);
    mod_files.push(("maps/map01.wad".into(), pwad("MAP01 TEXTMAP ENDMAP")));
    let resources = Resources::new(load_zip("mod.pk3", &mod_files).0.archives);
    let needs = "mod.pk3 needs ZScript and ACS, which Smelt does not run; it was made for GZDoom";
    assert_eq!(resources.unsupported_features(), [needs]);
    let refusal = Map::load(&resources, "MAP01").unwrap_err().to_string();
    assert_eq!(refusal, format!("map01.wad in mod.pk3: lump MAP01: UDMF maps are not supported. {needs}"));
}

fn packed_by(method: CompressionMethod, files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path.as_str(), SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_opens_whichever_method_packed_it() {
    use CompressionMethod::{Bzip2, Deflated, Ppmd, Stored, Xz};
    for method in [Stored, Deflated, Bzip2, Xz, Ppmd] {
        let (loadout, _) =
            heard(&machine_with("a.zip", packed_by(method, &files(&["umapinfo"]))), bare(&["a"]));
        assert_eq!(text(&loadout, Namespace::Global, "UMAPINFO").unwrap(), "umapinfo", "{method}");
    }
}

#[test]
fn a_damaged_file_in_a_pk3_costs_only_its_lump() {
    let mut pk3 = packed_by(
        CompressionMethod::Stored,
        &vec![("sounds/a".into(), "first".into()), ("sounds/b".into(), "second".into())],
    );
    let first = pk3.windows(5).position(|bytes| bytes == b"first").unwrap();
    pk3[first] ^= 1;
    let (loadout, warnings) = heard(&machine_with("mod.pk3", pk3), bare(&["mod"]));
    assert_eq!(["A", "B"].map(|name| text(&loadout, Namespace::Global, name)), [None, Some("second".into())]);
    assert!(warnings.starts_with("mod.pk3: a: it cannot be unpacked"), "{warnings}");
}

#[test]
fn an_archive_that_cannot_be_opened_is_refused_with_what_to_do() {
    let zip = packed_by(CompressionMethod::Stored, &files(&["umapinfo"]));
    let entry = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    let mut locked = zip.clone();
    (locked[6], locked[entry + 8]) = (1, 1);
    for (name, bytes, cause) in [
        ("mod.7z", b"7z\xbc\xaf\x27\x1c\0\x04".to_vec(), "7-Zip"),
        ("mod.pk3", b"7z\xbc\xaf\x27\x1c\0\x04".to_vec(), "7-Zip"),
        ("mod.wad", b"Rar!\x1a\x07\0".to_vec(), "RAR"),
        ("mod.tar.gz", b"\x1f\x8b\x08\0".to_vec(), "gzip"),
        ("mod", [&[0; 257][..], b"ustar"].concat(), "tar"),
        ("mod.z01", [b"PK\x07\x08", &zip[..]].concat(), "split"),
        ("mod.zip.001", zip[..entry].to_vec(), "in parts"),
        ("mod.7z.002", vec![7; 40], "split"),
        ("mod.zip", zip_of(&files(&["mod.rar"])), "RAR"),
        ("mod.zip", locked, "password"),
    ] {
        for request in [bare(&[name]), Request { files: paths(&[name]), ..Request::default() }] {
            let refusal = machine_with(name, bytes.clone()).refusal(request);
            assert!(
                refusal.starts_with(name) && refusal.contains(cause) && refusal.contains("unpack it"),
                "{refusal}"
            );
        }
    }
}

#[test]
fn a_master_level_is_found_in_the_store_and_starts_on_its_map() {
    let folder = "steam/steamapps/common/Doom 2/masterbase/master/wads";
    let machine = machine_with("unused", Vec::new());
    for (name, lumps) in
        [("ATTACK", "MAP01 THINGS"), ("CANYON", "MAP01 THINGS"), ("TEETH", "MAP31 THINGS MAP32 THINGS")]
    {
        machine.write(&format!("{folder}/{name}.WAD"), &pwad(lumps));
    }
    assert_eq!(machine.load(bare(&["teeth"])).first_map, Some("MAP31".into()));
    let (_, warnings) = heard(&machine, Request { bare: vec![machine.path(folder)], ..Request::default() });
    assert_eq!(warnings, "wads: its later WADs replace MAP01 of ATTACK.WAD; name a WAD alone to play it");
}

#[test]
fn chex_quest_is_an_iwad_and_brings_its_patch() {
    let machine = Machine::with(&[
        ("more/CHEX.WAD", pwad("PLAYPAL COLORMAP PNAMES E1M1 E4M1")),
        ("work/chex2.wad", pwad("E1M1 THINGS")),
    ]);
    let (loadout, warnings) = heard(&machine, Request::default());
    assert_eq!(in_lower_case(&loadout), ["chex.wad"]);
    assert!(warnings.contains("Chex Quest needs chex.deh"), "{warnings}");

    machine.write("wads/doom.wad", &iwad("E1M1 E4M1"));
    machine.write("wads/chex.deh", PATCH);
    assert!(machine.iwad_for(Request::default()).ends_with("doom.wad"));
    for request in [bare(&["chex.wad"]), named("chex")] {
        let (loadout, warnings) = heard(&machine, request);
        assert_eq!(in_lower_case(&loadout), ["chex.wad", "chex.deh"]);
        assert_eq!(warnings, "");
    }
    assert_eq!(in_lower_case(&machine.load(bare(&["chex2"]))), ["chex.wad", "chex.deh", "chex2.wad"]);
    let by_hand = machine.load(Request { patches: paths(&["chex"]), ..named("chex") });
    assert_eq!((in_lower_case(&by_hand), by_hand.patches.len()), (vec!["chex.wad".to_owned()], 1));
}
