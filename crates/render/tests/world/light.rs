//! Which row of the colormap each pixel is drawn through.

use smelt_author::{Hue, Image, Plan, Wad, minimal_palette};
use smelt_render::Colors;
use smelt_sim::Complevel;
use smelt_units::SectorId;

use crate::studio::{BARREL, Studio, armed, art, hall};

const INVULNERABILITY_ROW: u8 = 32;

/// With this colormap, a pixel's index is the row that lit it.
fn row_revealing(wad: Wad) -> Wad {
    wad.lump("COLORMAP", (0..34).flat_map(|row| [row; 256]).collect::<Vec<u8>>())
}

fn corridor() -> Plan {
    let mut plan = Plan::new();
    plan.rect((-64, -64), (1024, 64)).light(144);
    plan.pillar(&[(200, -64), (260, -20), (320, -64)], "WALL");
    plan.thing(BARREL, (400, 20));
    plan.player((0, 0));
    plan
}

#[test]
fn light_falls_off_with_distance() {
    let picture = Studio::with_art(armed(), &corridor()).wait(20).expect("light-falloff");
    assert!(picture.at(160, 130) > picture.at(160, 109));
}

#[test]
fn walls_flats_and_sprites_take_the_original_s_rows_at_every_level_and_size() {
    let mut plan = hall();
    plan.thing(BARREL, (150, 0));
    let mut studio = Studio::with_art(row_revealing(art()), &plan);
    for level in 0..16 {
        studio.world.sectors[SectorId(0)].light = level * 16;
        let row = |brighter: i16| ((15 - level) * 4 - brighter).clamp(0, 31) as u8;
        for scale in [1, 2] {
            let picture = studio.resize(320 * scale, 200 * scale).indices();
            let at = |x, y| picture.at(x * scale, y * scale);
            // 1,280 rows over the distance: 320 to the wall, 150 to the barrel and 73 to the floor, whose
            // distance is rounded up to 80. A wall that runs north is a level brighter.
            assert_eq!(
                [at(160, 80), at(160, 125), at(160, 190)],
                [row(4 + 4), row(8), row(16)],
                "level {level}"
            );
        }
    }
}

#[test]
fn walls_along_the_axes_have_fake_contrast() {
    let row_of_wall = |corners: &[(i32, i32)], degrees| {
        let mut plan = Plan::new();
        plan.polygon(corners).light(128);
        plan.player((0, 0)).angle(degrees);
        Studio::with_art(row_revealing(art()), &plan).indices().at(160, 100)
    };
    let square = [(-300, -300), (-300, 300), (300, 300), (300, -300)];
    let diamond = [(-424, 0), (0, 424), (424, 0), (0, -424)];
    assert_eq!([row_of_wall(&square, 0), row_of_wall(&diamond, 45), row_of_wall(&square, 90)], [20, 24, 28]);

    let mut plan = Plan::new();
    plan.polygon(&[(-64, -64), (-64, 200), (120, 200), (200, 120), (200, -64)]).light(144);
    plan.player((0, 0)).angle(45);
    Studio::new(&plan).expect("fake-contrast");
}

#[test]
fn a_gun_flash_brightens_by_whole_levels() {
    let mut studio = Studio::with_art(row_revealing(art()), &corridor());
    let before = studio.indices().at(160, 109);
    studio.player().extra_light = 2;
    assert_eq!(studio.indices().at(160, 109), before - 8);
}

#[test]
fn invulnerability_reaches_the_sky_only_from_mbf_on() {
    let mut plan = corridor();
    plan.room(SectorId(0)).sky();
    let mut studio = Studio::with_art(armed(), &plan);
    studio.wait(20).player().fixed_colormap = Some(INVULNERABILITY_ROW);
    studio.expect("invulnerability");
    for (complevel, sky_row) in [(Complevel::DOOM_19, 0), (Complevel::MBF, INVULNERABILITY_ROW)] {
        let mut studio = Studio::with_rules(row_revealing(art()), &plan, complevel, 1);
        studio.player().fixed_colormap = Some(INVULNERABILITY_ROW);
        let picture = studio.indices();
        assert_eq!(picture.at(160, 0), sky_row);
        assert_eq!(
            [(0, 100), (160, 199), (152, 110)].map(|(x, y)| picture.at(x, y)),
            [INVULNERABILITY_ROW; 3]
        );
    }
}

#[test]
fn every_colour_of_the_palette_reaches_the_frame_unchanged() {
    let identity = (0..34).flat_map(|_| 0..=255).collect::<Vec<u8>>();
    let ramp = Image::from_fn(256, 128, |x, _| x as u8);
    let mut plan = hall();
    plan.rect((160, -160), (320, 160)).heights(0, 0).outside("RAMP");
    let mut studio = Studio::with_art(art().texture("RAMP", &ramp).lump("COLORMAP", identity), &plan);
    let flash = [[255, 0, 0]; 256];
    for colors in
        [studio.colors.clone(), Colors::new(&minimal_palette().0).with_flash(&flash, 0.5).with_gamma(1.5)]
    {
        studio.resize(640, 400).colors = colors;
        let (indices, picture) = (studio.indices(), studio.screenshot());
        let mut shown = [false; 256];
        for x in 0..640 {
            let index = usize::from(indices.at(x, 200));
            assert_eq!(picture.pixel(x, 200), studio.colors.rgba()[index][..3]);
            shown[index] = true;
        }
        assert_eq!(shown, [true; 256]);
    }
    assert!(studio.indices().count(Hue::Magenta) > 0);
}
