//! WADs, their stacking, and zips.

use std::io::{Cursor, Write};

use smelt_author::{Image, Wad};
use smelt_wad::{Archive, Namespace, Resources, is_zip, unzip};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::{stacked, two_rooms};

fn refusal(bytes: Vec<u8>) -> String {
    Archive::from_bytes("bad\x1b.wad", bytes).unwrap_err().to_string()
}

#[test]
fn the_last_lump_of_a_name_wins_and_all_stay_reachable() {
    let resources = stacked(&[Wad::iwad().lump("DEHACKED", "one"), Wad::pwad().lump("dehacked", "two")]);
    let last = resources.lump("DeHackEd").unwrap();
    assert_eq!((&*last.bytes(), last.archive().name()), (&b"two"[..], "1.wad"));
    let all: Vec<_> = resources.lumps_named("DEHACKED").map(|lump| lump.bytes().into_owned()).collect();
    assert_eq!(all, [b"one", b"two"]);
    assert_eq!(
        resources.require("PLAYPAL").unwrap_err().to_string(),
        "0.wad, 1.wad: there is no lump PLAYPAL"
    );
}

#[test]
fn namespaces_merge_across_files_and_spellings() {
    let square = Image::solid(64, 64, 1);
    let iwad = Wad::iwad().lump("STEP1", "patch").flat("STEP1", &square).sprite("TROOA0", &square);
    let pwad = Wad::pwad().lump("FF_START", []).lump("MINE", [2; 4096]).lump("F_END", []);
    let pwad = pwad.lump("SS_START", []).lump("TROOA0", [0; 8]).lump("SS_END", []).lump("AFTER", [1]);
    let resources = stacked(&[iwad, pwad]);

    let flats: Vec<_> = resources.lumps_in(Namespace::Flats).map(|lump| lump.name()).collect();
    assert_eq!(flats, ["STEP1", "MINE"]);
    assert_eq!(&*resources.lump("STEP1").unwrap().bytes(), b"patch");
    assert!(resources.contains("AFTER") && !resources.contains("MINE"));
    let sprite = resources.lump_in(Namespace::Sprites, "TROOA0").unwrap();
    assert_eq!(sprite.archive().name(), "0.wad", "a tiny sprite lump replaces nothing");
}

#[test]
fn maps_are_listed_once_each() {
    let plan = two_rooms();
    let resources =
        stacked(&[Wad::iwad().map("MAP02", &plan).map("MAP01", &plan), Wad::pwad().map("MAP02", &plan)]);
    let maps: Vec<_> = resources.maps().iter().map(|map| format!("{map:?}")).collect();
    assert_eq!(maps, ["MAP01 in 0.wad", "MAP02 in 1.wad"]);
}

#[test]
fn damaged_wads_are_refused_in_one_clean_line() {
    let sound = Wad::pwad().lump("THINGS", [0; 10]).to_bytes();
    let changed = |at: usize, value: u32| [&sound[..at], &value.to_le_bytes(), &sound[at + 4..]].concat();
    assert_eq!(refusal(vec![]), "bad?.wad: it is too short to be a WAD");
    assert!(refusal(changed(0, 7)).contains("it is not a WAD"));
    assert!(refusal(changed(4, u32::MAX)).contains("the limit is"));
    assert!(refusal(sound[..30].to_vec()).contains("directory runs past the end"));
}

#[test]
fn a_snapshot_outlives_its_file_and_an_open_file_degrades_to_empty_lumps() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("é mod.wad");
    let bytes = Wad::pwad().lump("DATA", vec![7; 100_000]).to_bytes();
    std::fs::write(&path, &bytes).unwrap();
    let archives = [Archive::read(&path).unwrap(), Archive::open(&path).unwrap()];
    assert_eq!(archives.each_ref().map(Archive::checksum), [crc32fast::hash(&bytes); 2]);

    std::fs::write(&path, "PWAD").unwrap();
    let sizes = archives.map(|archive| Resources::new(vec![archive]).require("DATA").unwrap().bytes().len());
    assert_eq!(sizes, [100_000, 0]);
}

#[test]
fn a_loose_file_is_a_lump_named_after_it() {
    let resources = Resources::new(vec![Archive::loose("demo1.lmp", vec![109]).unwrap()]);
    assert_eq!(*resources.require("DEMO1").unwrap().bytes(), [109]);
}

pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_gives_its_wanted_files_without_their_folders() {
    let no_lumps = Wad::pwad().to_bytes();
    let zip = zipped(&[
        ("Mod/NULL.WAD", &no_lumps),
        ("Mod/readme.txt", b"hello"),
        ("Mod/empty.wad", b""),
        ("__MACOSX/Mod/._NULL.WAD", b"fork"),
        ("..\\..\\a\x1b.deh", b"patch"),
    ]);
    assert!(is_zip(&zip));
    let files = unzip("mod.zip", Cursor::new(zip), |name| !name.ends_with(".txt")).unwrap();
    assert_eq!(files.iter().map(|file| &*file.name).collect::<Vec<_>>(), ["a?.deh", "NULL.WAD"]);
    assert_eq!(Archive::from_bytes("NULL.WAD", files[1].bytes.clone()).unwrap().lump_names().len(), 0);
}

/// A zip of one file that is `packed` already, by the method with that number.
fn zip_of_packed(method: u8, packed: &[u8], contents: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("a", SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
    zip.write_all(packed).unwrap();
    let mut zip = zip.finish().unwrap().into_inner();
    let directory = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    for method_field in [8, directory + 10] {
        zip[method_field] = method;
        zip[method_field + 6..][..4].copy_from_slice(&crc32fast::hash(contents).to_le_bytes());
        zip[method_field + 14..][..4].copy_from_slice(&(contents.len() as u32).to_le_bytes());
    }
    zip
}

#[test]
fn methods_that_the_zip_crate_only_reads_are_unpacked() {
    let unpacked = |method, packed: &[u8]| {
        let files = unzip("a.zip", Cursor::new(zip_of_packed(method, packed, b"aaaa")), |_| true);
        files.map(|files| files[0].bytes.clone()).map_err(|error| error.to_string())
    };
    let methods: [(&str, u8, &[u8]); 4] = [
        ("Shrink", 1, b"\x61\xc2\x84\x09\x03"),
        ("Deflate64", 9, b"\x01\x04\0\xfb\xffaaaa"),
        ("LZMA", 14, b"\x09\x04\x05\x00\x5d\x00\x00\x80\x00\x00\x30\xe8\xbd\xff\xff\xff\xff\xe0\x00\x00\x00"),
        ("Zstandard", 93, b"\x28\xb5\x2f\xfd\x20\x04\x23\0\0a"),
    ];
    for (name, method, packed) in methods {
        assert_eq!(unpacked(method, packed), Ok(b"aaaa".into()), "{name}");
    }
    assert!(unpacked(96, b"jpeg").unwrap_err().ends_with("unpack it, and load the folder"));
}

#[test]
fn a_zip_that_lies_about_a_size_is_refused() {
    let zip = zipped(&[("big.wad", &[0; 5000])]);
    let size_field = zip.windows(4).rposition(|bytes| bytes == 5000_u32.to_le_bytes()).unwrap();
    for (claimed, cause) in [(10_u32, "mod.zip: big.wad: "), (3 << 30, "unpacks to more than 1024 MiB")] {
        let mut zip = zip.clone();
        zip[size_field..][..4].copy_from_slice(&claimed.to_le_bytes());
        let error = unzip("mod.zip", Cursor::new(zip), |_| true).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
