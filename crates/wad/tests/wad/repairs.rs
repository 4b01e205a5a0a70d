//! Damage costs only the damaged part.

use smelt_author::{Hue, Image, Wad, minimal_palette};
use smelt_wad::{Archive, Map, Picture, Resources, Textures};

use crate::{stacked, two_rooms, with_lumps};

fn loaded(files: Vec<Vec<u8>>) -> Resources {
    Resources::new(files.into_iter().map(|bytes| Archive::from_bytes("test.wad", bytes).unwrap()).collect())
}

fn contents(resources: &Resources, name: &str) -> Option<Vec<u8>> {
    resources.lump(name).map(|lump| lump.bytes().into_owned())
}

/// A map's marker and its ten lumps.
fn map_lumps() -> Vec<(String, Vec<u8>)> {
    let resources = with_lumps(&Wad::pwad().map("MAP01", &two_rooms()), &[("REJECT", &[0b0110])]);
    let names = "MAP01 THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS REJECT BLOCKMAP";
    names.split(' ').map(|name| (name.to_owned(), contents(&resources, name).unwrap())).collect()
}

fn wad_of(lumps: Vec<(String, Vec<u8>)>) -> Wad {
    lumps.into_iter().fold(Wad::pwad(), |wad, (name, bytes)| wad.lump(name, bytes))
}

fn only_map(lumps: Vec<(String, Vec<u8>)>) -> Map {
    let resources = wad_of(lumps).lump("DEHACKED", "Patch File").lump("D_RUNNIN", [7; 260]).resources();
    assert_eq!(resources.maps().iter().map(|marker| marker.name()).collect::<Vec<_>>(), ["MAP01"]);
    Map::load(&resources, "MAP01").unwrap()
}

#[test]
fn a_lump_past_the_end_keeps_what_is_there_and_hides_nothing_if_that_is_nothing() {
    let base = Wad::iwad().lump("LAST", "earlier").to_bytes();
    let sound = Wad::pwad().lump("FIRST", "one").lump("LAST", "two").to_bytes();
    let with_field = |from_end: usize, value: i32| {
        let mut bytes = sound.clone();
        bytes[sound.len() - from_end..][..4].copy_from_slice(&value.to_le_bytes());
        loaded(vec![base.clone(), bytes])
    };
    for size in [99_999, -1] {
        assert!(contents(&with_field(12, size), "LAST").unwrap().starts_with(b"two"));
    }
    let lost = with_field(16, 99_999);
    assert_eq!(
        [contents(&lost, "FIRST").unwrap(), contents(&lost, "LAST").unwrap()],
        [&b"one"[..], b"earlier"]
    );
}

#[test]
fn a_directory_that_is_cut_short_keeps_its_whole_entries() {
    let mut bytes = Wad::pwad().lump("FIRST", "one").lump("LAST", "two").to_bytes();
    bytes.truncate(bytes.len() - 5);
    let resources = loaded(vec![bytes]);
    assert_eq!([contents(&resources, "FIRST"), contents(&resources, "LAST")], [Some(b"one".into()), None]);
}

#[test]
fn misnamed_map_lumps_are_read_by_position() {
    let want = only_map(map_lumps());
    let renamed = |names: &[(usize, &str)]| {
        let mut lumps = map_lumps();
        names.iter().for_each(|&(position, name)| lumps[position].0 = name.to_owned());
        only_map(lumps)
    };
    for name in ["SEGS", "THINGS", "BLOCKMAP", "JUNK", ""] {
        for position in 1..=10 {
            assert!(renamed(&[(position, name)]) == want, "lump {position} named {name:?}");
        }
        assert!(renamed(&Vec::from_iter((1..=10).map(|position| (position, name)))) == want, "all {name:?}");
    }
    assert!(renamed(&[(2, "SIDEDEFS"), (3, "LINEDEFS")]) == want);
}

#[test]
fn well_named_map_lumps_are_read_by_name_in_any_order_and_may_be_absent() {
    let want = only_map(map_lumps());
    for (a, b) in [(2, 3), (5, 7), (4, 8), (9, 10)] {
        let mut lumps = map_lumps();
        lumps.swap(a, b);
        assert!(only_map(lumps) == want, "lumps {a} and {b} swapped");
    }
    let short = only_map(map_lumps()[..9].to_vec());
    assert_eq!((short.reject.len(), short.blockmap.stored_lists_start_with_zero), (0, None));
}

#[test]
fn a_picture_that_is_cut_short_keeps_its_first_part() {
    let (side, color) = (64, Hue::Red.bright());
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, side, side);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::NoCompression);
    let pixels = minimal_palette().0[usize::from(color)].repeat((side * side) as usize);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();

    for bytes in [Image::solid(64, 64, color).to_patch(), png] {
        let resources = Wad::pwad().lump("ART", &bytes[..bytes.len() / 2]).resources();
        let picture = Picture::decode(resources.require("ART").unwrap(), &minimal_palette()).unwrap();
        assert_eq!([picture.get(20, 20), picture.get(63, 63)], [Some(color), None]);
    }
}

#[test]
fn a_texture_directory_that_is_cut_short_keeps_the_other_textures() {
    let wad = Wad::minimal().texture("LAST", &Image::solid(8, 8, 1));
    let (whole, directory) =
        (Textures::load(&wad.resources()).unwrap(), contents(&wad.resources(), "TEXTURE1").unwrap());
    for (lost_bytes, has_last) in [(4, true), (20, false)] {
        let resources =
            stacked(&[wad.clone(), Wad::pwad().lump("TEXTURE1", &directory[..directory.len() - lost_bytes])]);
        let textures = Textures::load(&resources).unwrap();
        assert_eq!((textures.count(), textures.id("WALL")), (whole.count(), whole.id("WALL")));
        assert_eq!(textures.id("LAST").is_some(), has_last);
    }
}

#[test]
fn a_wad_that_is_saved_again_is_called_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mod.wad");
    std::fs::write(&path, wad_of(map_lumps()).to_bytes()).unwrap();
    let resources = Resources::new(vec![Archive::open(&path).unwrap()]);

    let file = std::fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(Map::load(&resources, "MAP01").is_ok(), "a new date alone costs nothing");

    std::fs::write(&path, Wad::pwad().lump("NEW", [9; 999]).map("MAP01", &two_rooms()).to_bytes()).unwrap();
    let error = Map::load(&resources, "MAP01").unwrap_err().to_string();
    assert!(error.starts_with("mod.wad: the file has changed since it was loaded"), "{error}");
}
