//! Patches, PNGs, wall textures, flats, sprites and colour tables.

use proptest::prelude::*;
use smelt_author::{Hue, Image, Wad, minimal_palette};
use smelt_units::Angle;
use smelt_wad::{Colormap, Flats, Palettes, Picture, Sprites, Textures, Tranmap};

use crate::damage::seeded;
use crate::stacked;

fn decode(bytes: Vec<u8>) -> Result<Picture, String> {
    let resources = Wad::pwad().lump("ART", bytes).resources();
    Picture::decode(resources.require("ART").unwrap(), &minimal_palette()).map_err(|error| error.to_string())
}

fn column(picture: &Picture, x: usize) -> Vec<Option<u8>> {
    (0..picture.height).map(|y| picture.get(x, y)).collect()
}

/// A texture four pixels high, of patches that are one wide and hold 1, 2, 3 or 11, 12, 13.
fn compose(width: usize, patches: &[(&str, i16, i16)]) -> Picture {
    let counting = |from: u8| Image::from_fn(1, 3, |_, y| from + y as u8);
    let wad = Wad::minimal().picture("LOW", &counting(1)).picture("HIGH", &counting(11));
    let resources = wad.composite("TEST", (width, 4), patches).resources();
    let textures = Textures::load(&resources).unwrap();
    textures.compose(&resources, &minimal_palette(), textures.id("test").unwrap())
}

/// A PNG two pixels square: red and a hole, above blue and white.
pub(crate) fn png() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().unwrap();
    let anchor = [5_i32, -3].map(i32::to_be_bytes);
    writer.write_chunk(png::chunk::ChunkType(*b"grAb"), anchor.as_flattened()).unwrap();
    writer.write_image_data(&[255, 45, 35, 255, 9, 9, 9, 100, 64, 96, 255, 200, 255, 255, 255, 255]).unwrap();
    writer.finish().unwrap();
    bytes
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_patch_of_any_height_comes_back_as_written(runs in prop::collection::vec((any::<Option<u8>>(), 1..600_usize), 1..8)) {
        let colors: Vec<_> = runs.into_iter().flat_map(|(color, len)| vec![color; len]).collect();
        let picture = decode(Image::from_fn(1, colors.len(), |_, y| colors[y]).anchored(-4, 9).to_patch()).unwrap();
        prop_assert_eq!((picture.left_offset, picture.top_offset), (-4, 9));
        prop_assert_eq!(column(&picture, 0), colors);
    }
}

#[test]
fn a_png_is_matched_to_the_palette_and_keeps_its_anchor() {
    let picture = decode(png()).unwrap();
    assert_eq!(column(&picture, 0), [Some(Hue::Red.bright()), Some(Hue::Blue.bright())]);
    assert_eq!(column(&picture, 1), [None, Some(Hue::Grey.bright())]);
    assert_eq!((picture.left_offset, picture.top_offset), (5, -3));
}

#[test]
fn a_lump_that_is_no_picture_is_refused() {
    assert_eq!(
        decode(vec![]).unwrap_err(),
        "test.wad: lump ART: it is not a usable picture: it is cut short"
    );
    assert!(decode(vec![0x7f; 64]).unwrap_err().ends_with("32639 by 32639 pixels is empty or too large"));
    assert!(decode(png()[..60].to_vec()).is_err());
}

#[test]
fn a_column_with_one_patch_ignores_its_vertical_offset() {
    assert_eq!(column(&compose(1, &[("LOW", 0, 1)]), 0), [Some(1), Some(2), Some(3), None]);
}

#[test]
fn later_patches_cover_earlier_ones() {
    assert_eq!(column(&compose(1, &[("LOW", 0, 0), ("HIGH", 0, 2)]), 0), [1, 2, 11, 12].map(Some));
}

#[test]
fn a_patch_that_starts_above_the_texture_loses_its_bottom_not_its_top() {
    assert_eq!(column(&compose(1, &[("LOW", 0, 1), ("HIGH", 0, -1)]), 0), [11, 12, 2, 3].map(Some));
}

#[test]
fn holes_and_missing_patches_take_the_colours_beside_them() {
    let picture = compose(2, &[("LOW", 0, 0), ("ABSENT", 1, 0)]);
    assert_eq!(column(&picture, 1), [None; 4]);
    assert_eq!(picture.pixels, [1, 2, 3, 3, 1, 2, 3, 3]);
}

#[test]
fn flats_of_any_size_fill_64_by_64() {
    let lumps = [("SHORT", vec![1, 2]), ("LONG", vec![3; 4160]), ("EMPTY", vec![]), ("PNG", png())];
    let wad =
        lumps.into_iter().fold(Wad::pwad().lump("F_START", []), |wad, (name, bytes)| wad.lump(name, bytes));
    let resources = wad.resources();
    let flats = Flats::load(&resources);
    let pixels = |id| flats.pixels(&resources, &minimal_palette(), id);
    let named = |name| pixels(flats.id(name).unwrap());
    assert_eq!(named("SHORT"), [1, 2].repeat(2048));
    assert_eq!(named("LONG"), [3; 4096]);
    assert_eq!(named("EMPTY"), pixels(flats.missing()));
    assert_eq!([named("PNG")[31], named("PNG")[4095]], [Hue::Red.bright(), Hue::Grey.bright()]);
}

#[test]
fn a_pwad_replaces_single_directions_of_a_sprite() {
    let with_sprites = |wad: Wad, names: &[&str]| {
        names.iter().fold(wad, |wad, &name| wad.sprite(name, &Image::solid(4, 4, 1)))
    };
    let resources = stacked(&[
        with_sprites(Wad::iwad(), &["TROOA1", "TROOA2A8", "TROOA3A7", "TROOA4A6", "TROOA5", "TROOB1"]),
        with_sprites(Wad::pwad(), &["TROOA8", "TROOB0", "TROO"]),
    ]);
    let sprites = Sprites::load(&resources);
    let seen_from = |frame, eighths| {
        let view = sprites.frame("troo", frame).unwrap().view(Angle::DEG_180 + Angle::DEG_45 * eighths);
        (resources.get(view.lump).name().to_string(), view.flipped)
    };
    assert_eq!(seen_from(0, 0), ("TROOA1".into(), false));
    assert_eq!(seen_from(0, 6), ("TROOA3A7".into(), true));
    assert_eq!(seen_from(0, 7), ("TROOA8".into(), false));
    assert_eq!(seen_from(1, 3), ("TROOB0".into(), false));
    assert_eq!(sprites.frame("TROO", 2), None);
}

#[test]
fn empty_and_short_colour_tables_fall_back() {
    let palette = minimal_palette();
    let plain = Colormap::fading(&palette, |color| color);
    let emptied = stacked(&[Wad::minimal(), Wad::pwad().lump("PLAYPAL", []).lump("COLORMAP", [])]);
    assert_eq!(Palettes::load(&emptied).unwrap().get(99), &palette);
    assert_eq!(Colormap::load(&emptied, &palette), plain);

    let short = Colormap::load(&Wad::pwad().lump("COLORMAP", [9; 256]).resources(), &palette);
    assert_eq!(short.as_bytes(), [&[9; 256], &plain.as_bytes()[256..]].concat());
}

#[test]
fn the_generated_tranmap_shows_two_thirds_of_the_front() {
    let tranmap = Tranmap::load(&Wad::minimal().resources(), &minimal_palette());
    let blend = |behind: u8, front: u8| tranmap.as_bytes()[usize::from(behind) << 8 | usize::from(front)];
    assert_eq!(blend(Hue::Grey.shade(0), Hue::Grey.shade(30)), Hue::Grey.shade(20));
    assert_eq!(blend(Hue::Grey.shade(30), Hue::Grey.shade(0)), Hue::Grey.shade(10));
}
