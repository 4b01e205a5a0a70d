//! Whatever happens to a file's bytes, it loads as something sound or is refused in one line.

use std::io::Cursor;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use smelt_author::{Image, Wad, minimal_palette};
use smelt_wad::{
    Archive, Child, Map, Picture, Resources, Straighten, Textures, WadError, decode_text, unzip,
};

use crate::files::zipped;
use crate::pictures::png;
use crate::two_rooms;

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1993), failure_persistence: None, ..Config::default() }
}

fn damaged(sound: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), 0..4_u8, Just(0x7f), Just(0x80), Just(0xff)];
    prop::collection::vec((any::<Index>(), byte), 1..12).prop_map(move |changes| {
        let mut bytes = sound.clone();
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        bytes
    })
}

fn art() -> Vec<u8> {
    let holed = Image::from_fn(4, 6, |x, y| (x != y).then_some(7));
    let wad = Wad::pwad().picture("HOLED", &holed).lump("PNG", png());
    wad.composite("BOTH", (6, 8), &[("HOLED", 0, -2), ("PNG", 1, 3), ("HOLED", 3, 1)]).to_bytes()
}

fn load<T>(bytes: Vec<u8>, read: impl Fn(&Resources) -> Result<T, WadError>) -> Option<T> {
    let loaded = Archive::from_bytes("test.wad", bytes).and_then(|wad| read(&Resources::new(vec![wad])));
    let check =
        |message: String| assert!(message.starts_with("test.wad: ") && !message.contains(char::is_control));
    loaded.map_err(|error| check(error.to_string())).ok()
}

fn assert_sound(map: &Map) {
    assert!(map.sides.iter().all(|side| map.sectors.has(side.sector)));
    for line in &map.lines {
        assert!(map.vertices.has(line.from) && map.vertices.has(line.to));
        assert!(map.sides.has(line.front) && line.back.is_none_or(|side| map.sides.has(side)));
    }
    assert!(map.segs.iter().all(|seg| map.lines[seg.line].side(seg.face).is_some()));
    assert_eq!(map.straightened_vertices(Straighten::ForPlay).len(), map.vertices.len());
    for block in 0..map.blockmap.width * map.blockmap.height {
        let lines = map.blockmap.lines(block).iter().chain(map.blockmap.lines_after_first(block));
        assert!(lines.into_iter().all(|&line| map.lines.has(line)));
    }
    let mut pending = vec![map.root()];
    for _ in 0..=2 * map.nodes.len() {
        match pending.pop() {
            Some(Child::Node(id)) => pending.extend(map.nodes[id].children),
            Some(Child::Subsector(id)) => assert!(map.subsectors[id].seg_ids().all(|seg| map.segs.has(seg))),
            None => break,
        }
    }
    assert_eq!(pending, [], "the tree has a cycle");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_damaged_map_has_no_bad_index(bytes in damaged(Wad::pwad().map("MAP01", &two_rooms()).to_bytes())) {
        load(bytes, |resources| Map::load(resources, "MAP01")).inspect(assert_sound);
    }

    #[test]
    fn damaged_art_has_as_many_pixels_as_it_claims(bytes in damaged(art())) {
        let pictures = load(bytes, |resources| {
            let (textures, palette) = (Textures::load(resources)?, minimal_palette());
            let mut pictures: Vec<_> = textures.ids().map(|id| textures.compose(resources, &palette, id)).collect();
            pictures.push(Picture::decode(resources.require("HOLED")?, &palette)?);
            Ok(pictures)
        });
        for picture in pictures.into_iter().flatten() {
            prop_assert_eq!([picture.pixels.len(), picture.opaque.len()], [picture.width * picture.height; 2]);
        }
    }

    #[test]
    fn a_damaged_zip_never_gives_wrong_contents(bytes in damaged(zipped(&[("a/b.wad", &[5; 300])]))) {
        for file in unzip("test.zip", Cursor::new(bytes), |_| true).into_iter().flatten() {
            prop_assert_eq!(file.bytes, [5; 300]);
        }
    }

    #[test]
    fn any_bytes_decode_to_text_with_plain_line_ends(bytes in damaged(b"\xff\xfea\0\r\0\n\0b\r\r\x1a".to_vec())) {
        prop_assert!(!decode_text(&bytes).contains('\r'));
    }
}
