//! Wall textures of any width, and the stand-ins for missing ones.

use smelt_author::{Hue, Image};
use smelt_units::{Angle, SectorId};

use crate::studio::{Studio, art, hall};

#[test]
fn a_texture_of_any_width_shows_all_its_columns_and_repeats_at_its_width() {
    for (width, offset) in [(96, 0), (96, -1000), (24, 7), (200, 0), (64, -3)] {
        let hue = |x: usize| if x >= width * 3 / 4 { Hue::Magenta } else { Hue::Red };
        let art = art().texture("ODD", &Image::from_fn(width, 128, |x, _| hue(x).bright()));
        let mut plan = hall();
        plan.rock(&[(160, -160), (160, 160), (320, 160), (320, -160)]);
        plan.line((160, 160), (160, -160)).middle("ODD").offset(offset, 0);
        let picture = Studio::with_art(art, &plan).indices();
        // A unit is a pixel at this distance. Rounding may move each change of hue by one.
        let column = |x: u32| (x as i32 + offset).rem_euclid(width as i32) as usize;
        let is_right = |&x: &u32| (x - 1..=x + 1).any(|near| picture.shows(hue(column(near)), x, 90));
        assert_eq!((2..318).find(|x| !is_right(x)), None, "{width} wide, offset by {offset}");
    }
}

#[test]
fn missing_textures_are_marked_only_on_request() {
    let mut plan = hall();
    plan.line((320, 160), (320, -160)).middle("-");
    plan.rect((160, 60), (220, 120)).heights(24, 100).light(255).outside("-");
    plan.rect((160, -120), (220, -60)).heights(24, 100).light(255).outside("NOSUCH");
    plan.inlay(&[(240, -20), (240, 20), (260, 20), (260, -20)]);
    plan.line((240, 20), (240, -20)).middle("NOSUCH");
    let mut studio = Studio::new(&plan);
    let plain = studio.indices();
    assert!(plain.undrawn() > 0 && plain.count(Hue::Magenta) == 0);

    studio.renderer_mut().mark_missing_textures(true);
    let marked = studio.expect("missing-textures");
    assert_eq!(marked.undrawn(), 0);
    for (x, y) in [(60, 20), (60, 125), (250, 20), (250, 125), (125, 80), (155, 45)] {
        assert!((x..x + 18).any(|x| marked.shows(Hue::Magenta, x, y)), "no stand-in near {x}, {y}");
    }
}

#[test]
fn a_map_with_nothing_missing_looks_the_same_when_marked() {
    let mut plan = hall();
    plan.room(SectorId(0)).sky();
    plan.rect((160, -40), (220, 40)).heights(0, 64).sky().light(255).outside("-");
    let mut studio = Studio::new(&plan);
    let plain = studio.indices();
    studio.renderer_mut().mark_missing_textures(true);
    assert!(studio.indices().equals(&plain));
}

#[test]
fn an_atlas_that_grows_keeps_what_it_held() {
    let art = art().texture("HUGE", &Image::solid(2048, 1024, Hue::Magenta.bright()));
    let mut plan = hall();
    plan.line((-64, -160), (-64, 160)).middle("HUGE");
    let mut studio = Studio::with_art(art, &plan);
    let ahead = studio.indices();
    studio.view.extra_yaw = Angle::DEG_180;
    assert!(studio.indices().shows(Hue::Magenta, 160, 100));
    studio.view.extra_yaw = Angle::ZERO;
    assert!(studio.indices().equals(&ahead));
}
