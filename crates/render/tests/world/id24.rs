//! ID24's looks: turned flats, any picture on any surface, sectors' colormaps, and skies.

use smelt_author::{Hue, Image, Plan, Wad, minimal_palette};
use smelt_sim::Complevel;
use smelt_units::SectorId;
use smelt_wad::Colormap;

use crate::studio::{BARREL, Studio, armed, art, hall};

const HALL: SectorId = SectorId(0);

fn studio(art: Wad, plan: &Plan) -> Studio {
    Studio::with_rules(art, plan, Complevel::MBF21, 1)
}

/// The hall, with a line of that type out of sight that runs along `direction` and points at it.
fn controlled(special: u16, direction: (i32, i32)) -> Plan {
    let mut plan = hall();
    plan.room(HALL).tag(1);
    plan.rect((1000, -200), (1400, 200));
    plan.line((1200, 0), (1200 + direction.0, direction.1)).special(special).tag(1);
    plan
}

/// An open field under one sky, whose SKYDEFS entry is the usual one with some `from>to` changes.
fn under_sky(art: Wad, fields: &str) -> Studio {
    let mut plan = hall();
    plan.room(HALL).heights(0, 64).ceiling_flat("NUKAGE1");
    let layer = |name| {
        format!(r#""name": "{name}", "mid": 100, "scrollx": 0, "scrolly": 0, "scalex": 1, "scaley": 1"#)
    };
    let entry = fields.split(';').filter_map(|change| change.split_once('>')).fold(
        format!(r#"{{ "type": 0, {}, "fire": null, "foregroundtex": null }}"#, layer("SKY2")),
        |entry, (from, to)| entry.replacen(from, to, 1),
    );
    let entry = entry.replace("FRONT", &format!("{{ {} }}", layer("CLOUDS")));
    let data =
        format!(r#"{{ "skies": [{entry}], "flatmapping": [{{ "flat": "NUKAGE1", "sky": "SKY2" }}] }}"#);
    studio(art.json("SKYDEFS", "skydefs", &data), &plan)
}

#[test]
fn a_turned_flat_looks_like_one_that_was_drawn_turned() {
    let stripes = |along_x: bool| {
        Image::from_fn(64, 64, move |x, y| {
            if (if along_x { y } else { x }) / 32 == 0 { Hue::Red } else { Hue::Green }.bright()
        })
    };
    let picture = |along_x, special| {
        let mut plan = controlled(special, (0, 64));
        plan.room(HALL).floor_flat("STRIPES");
        studio(art().flat("STRIPES", &stripes(along_x)), &plan).indices()
    };
    // A quarter turn takes the flat's columns, which count east, to north. Its rows count south.
    let (turned, drawn) = (picture(false, 2051), picture(true, 0));
    for (x, y) in [(120, 190), (200, 190), (60, 190)] {
        assert_eq!(turned.shows(Hue::Red, x, y), drawn.shows(Hue::Green, x, y));
    }
    assert_ne!(turned.shows(Hue::Red, 120, 190), turned.shows(Hue::Red, 200, 190));
    studio(art(), &controlled(2056, (96, 48))).expect("id24-turned-flats");
}

#[test]
fn a_texture_lies_on_a_floor_and_an_animated_flat_hangs_on_a_wall() {
    let mut plan = hall();
    plan.room(HALL).floor_flat("DOOR").ceiling_flat("GRATE").walls("NUKAGE1");
    let mut studio = studio(art(), &plan);
    let picture = studio.expect("id24-any-surface");
    assert!(picture.shows(Hue::Cyan, 160, 190) && picture.shows(Hue::Green, 160, 90));
    assert!((0..320).any(|x| picture.at(x, 10) == 0), "a hole has colour 0");
    assert!(studio.wait(8).indices().shows(Hue::Cyan, 160, 90));
}

#[test]
fn a_sectors_colormap_tints_its_planes_walls_things_and_weapon_but_not_under_a_power() {
    let blue = Colormap::fading(&minimal_palette(), |[red, green, blue]| [0, 0, red.max(green).max(blue)]);
    let mut plan = hall();
    plan.rect((-64, -160), (320, 40)).heights(0, 128).light(255).tag(1);
    plan.line((-64, 0), (-64, 32)).special(2075).tag(1).upper("BLUEMAP");
    plan.thing(BARREL, (128, -48));
    plan.thing(BARREL, (128, 72));
    let mut studio = studio(armed().colormap("BLUEMAP", &blue), &plan);
    let picture = studio.wait(20).expect("id24-sector-colormap");
    for (x, y) in [(300, 190), (300, 10), (200, 90), (220, 135), (160, 170)] {
        assert!(picture.shows(Hue::Blue, x, y), "{x}, {y}");
    }
    assert!(picture.shows(Hue::Red, 70, 135));
    studio.player().fixed_colormap = Some(1);
    assert_eq!(studio.indices().count(Hue::Blue), 0);
}

#[test]
fn a_sky_on_another_flat_scrolls_and_is_scaled() {
    let sky = |fields, tics| under_sky(art(), fields).wait(tics).indices();
    let still = sky("", 0);
    assert!(still.shows(Hue::Blue, 160, 20) && still.equals(&sky("", 35)));
    // A second at 8 rows a second brings up the row that was 8 below.
    let risen = sky(r#""scrolly": 0>"scrolly": 8"#, 34);
    assert!((0..60).all(|y| risen.at(100, y) == still.at(100, y + 8)));
    let tall = sky(r#""scaley": 1>"scaley": 2"#, 0);
    assert!((25..40).all(|rise| tall.at(100, 100 - 2 * rise) == still.at(100, 100 - rise)));
    assert!(!sky(r#""scrollx": 0>"scrollx": 5"#, 34).equals(&still));
    assert!(!sky(r#""scalex": 1>"scalex": 2"#, 0).equals(&still));
}

#[test]
fn a_foreground_shows_the_background_through_colour_0() {
    let clouds =
        Image::from_fn(256, 100, |x, y| if (x / 32 + y / 16) % 2 == 0 { 0 } else { Hue::Grey.bright() });
    let fields = r#""type": 0>"type": 2;"foregroundtex": null>"foregroundtex": FRONT"#;
    let picture = under_sky(art().texture("CLOUDS", &clouds), fields).expect("id24-two-skies");
    assert!((0..320).all(|x| picture.shows(Hue::Blue, x, 20) != picture.shows(Hue::Grey, x, 20)));
    assert!(picture.shows(Hue::Blue, 160, 20) != picture.shows(Hue::Blue, 160, 36));
}

#[test]
fn a_fire_is_alight_from_the_start_and_moves_in_steps() {
    let palette = Vec::from_iter(
        (0..32)
            .step_by(2)
            .map(|shade| Hue::Red.shade(shade))
            .chain((8..32).map(|shade| Hue::Yellow.shade(shade))),
    );
    let fields = format!(
        r#""type": 0>"type": 1;"mid": 100>"mid": 136;"fire": null>"fire": {{ "updatetime": 0.1143, "palette": {palette:?} }}"#
    );
    let mut studio = under_sky(art(), &fields);
    let first = studio.expect("id24-fire-sky");
    assert!(first.count(Hue::Red) > 3000 && first.count(Hue::Yellow) > 3000 && first.count(Hue::Blue) == 0);
    assert!(studio.wait(2).indices().equals(&first));
    let later = studio.wait(9).indices();
    assert!(!later.equals(&first));
    assert!(under_sky(art(), &fields).wait(11).indices().equals(&later), "it depends only on the time");
}

#[test]
fn a_patch_gives_a_thing_a_translation_and_a_frame_a_translucency_table() {
    let mut plan = hall();
    plan.thing(BARREL, (128, 0));
    let art = art()
        .json("ALLCYAN", "translation", &format!(r#"{{ "table": {:?} }}"#, [Hue::Cyan.bright(); 256]))
        .lump("GREENISH", vec![Hue::Green.bright(); 256 * 256]);
    let barrel = |patch: &str| studio(art.clone().lump("DEHACKED", patch), &plan).indices();
    assert!(barrel("").shows(Hue::Red, 160, 135));
    assert!(barrel("Thing 31\nTranslation = ALLCYAN\n").shows(Hue::Cyan, 160, 135));
    let own_frame = "Thing 31\nInitial frame = -9\n\nFrame -9\nSprite number = -9\nTranmap = GREENISH\n\n[SPRITES]\n-9 = BAR1\n";
    assert!(barrel(own_frame).shows(Hue::Green, 160, 135));
}
