//! Boom's and MBF's effects: deep water, translucency, transfers and scrolling flats.

use smelt_author::{Hue, Image, LinePlan, Plan, minimal_palette};
use smelt_render::Colors;
use smelt_units::SectorId;
use smelt_wad::{Colormap, LineFlags};

use crate::studio::{BARREL, REVENANT, SPECTRE, Studio, art, hall};

const HALL: SectorId = SectorId(0);
const TAG: i16 = 1;
const FLOOR_LIGHT: u16 = 213;
const DEEP_WATER: u16 = 242;
const SCROLL_FLOOR: u16 = 251;
const TRANSLUCENT: u16 = 260;
const CEILING_LIGHT: u16 = 261;
const SKY: u16 = 271;
const FLIPPED_SKY: u16 = 272;

/// Adds a room out of sight, and returns it with a line of that type that points at [`TAG`].
fn control(plan: &mut Plan, special: u16) -> (SectorId, &mut LinePlan) {
    let x = 1000 + i32::from(special) * 64;
    let room = plan.rect((x, 0), (x + 32, 64)).light(255).id();
    (room, plan.line((x, 0), (x, 64)).special(special).tag(TAG))
}

/// The hall, flooded to `surface` and with a false ceiling at `lid`.
fn flooded(surface: i32, lid: i32) -> Plan {
    let mut plan = hall();
    plan.room(HALL).tag(TAG).floor_flat("NUKAGE2");
    let (room, line) = control(&mut plan, DEEP_WATER);
    line.lower("WATERMAP").upper("REDMAP");
    plan.room(room).heights(surface, lid).floor_flat("FLOOR").ceiling_flat("NUKAGE1");
    plan.thing(REVENANT, (160, 40));
    plan.thing(BARREL, (160, -40));
    plan
}

fn red_map() -> Colormap {
    Colormap::fading(&minimal_palette(), |[red, green, blue]| {
        let most = red.max(green).max(blue);
        [most, most / 5, most / 8]
    })
}

fn flooded_studio(surface: i32, lid: i32) -> Studio {
    Studio::with_art(art().colormap("REDMAP", &red_map()), &flooded(surface, lid))
}

#[test]
fn from_above_deep_water_hides_what_is_under_its_surface() {
    let picture = flooded_studio(20, 128).expect("water-from-above");
    assert!(picture.shows(Hue::Cyan, 160, 190));
    assert_eq!(
        [picture.extent(Hue::Magenta)[1].clone(), picture.extent(Hue::Red)[1].clone()],
        [54..120, 110..121]
    );
}

#[test]
fn under_water_everything_is_blue_and_things_end_at_the_surface() {
    let picture = flooded_studio(60, 128).expect("water-from-below");
    assert!(picture.count(Hue::Blue) > 320 * 200 * 99 / 100);
}

#[test]
fn above_a_false_ceiling_the_upper_colormap_applies() {
    let picture = flooded_studio(8, 36).expect("above-false-ceiling");
    assert!(picture.count(Hue::Red) > 320 * 200 * 99 / 100);
}

#[test]
fn floors_and_ceilings_can_take_another_sector_s_light() {
    let mut plan = hall();
    plan.rect((100, -60), (240, 60)).light(255).tag(TAG);
    let plain = Studio::new(&plan).indices();
    for (special, light) in [(FLOOR_LIGHT, 96), (CEILING_LIGHT, 144)] {
        let room = control(&mut plan, special).0;
        plan.room(room).light(light);
    }
    let picture = Studio::new(&plan).expect("light-transfers");
    assert!(picture.at(160, 140) < plain.at(160, 140) && picture.at(160, 20) < plain.at(160, 20));
    assert!(picture.changes_from(&plain).iter().all(|(_, y)| !(43..127).contains(y)));
}

#[test]
fn a_sector_can_have_its_own_sky_either_way_round() {
    let dusk =
        Image::from_fn(256, 128, |x, y| if y < 64 { Hue::Red } else { Hue::Magenta }.shade(8 + x / 11));
    let brightens_rightward = |special, name| {
        let mut plan = hall();
        plan.room(HALL).sky();
        plan.rect((60, -160), (320, 0)).ceiling(136).sky().light(255).tag(TAG);
        control(&mut plan, special).1.upper("DUSK");
        let picture = Studio::with_art(art().texture("DUSK", &dusk), &plan).expect(name);
        assert!(picture.shows(Hue::Blue, 100, 10) && picture.shows(Hue::Red, 200, 10));
        picture.at(240, 10) > picture.at(180, 10)
    };
    assert!(brightens_rightward(SKY, "sky-transfer"));
    assert!(!brightens_rightward(FLIPPED_SKY, "sky-transfer-flipped"));
}

#[test]
fn a_scrolling_floor_moves_and_nothing_else_does() {
    let mut plan = hall();
    plan.room(HALL).tag(TAG);
    control(&mut plan, SCROLL_FLOOR);
    let mut studio = Studio::new(&plan);
    let first = studio.indices();
    let changes = studio.wait(2).expect("scrolling-floor").changes_from(&first);
    assert!(changes.len() > 5000 && changes.iter().all(|&(_, y)| y > 120));
    // The line is 64 long, so the flat moves 2 units a tic and comes round in 32.
    assert!(studio.wait(30).indices().equals(&first));
}

/// Hangs a sheet of glass across the hall, from the floor up.
fn glass(plan: &mut Plan, x: i32, texture: &str) {
    plan.line((x, 50), (x, -50)).middle(texture).flags(LineFlags::LOWER_UNPEGGED).special(TRANSLUCENT);
}

#[test]
fn translucent_walls_blend_through_the_wad_s_own_table_in_order() {
    // Not symmetric, so the order of layers shows.
    let blend = |behind: u8, front: u8| behind.wrapping_mul(3).wrapping_add(front);
    let table: Vec<_> =
        (0..=255).flat_map(|behind| (0..=255).map(move |front| blend(behind, front))).collect();
    let (far, near) = (Hue::Blue.bright(), Hue::Green.bright());
    let wad = art()
        .lump("TRANMAP", table)
        .texture("FAR", &Image::solid(64, 64, far))
        .texture("NEAR", &Image::solid(64, 64, near));
    let mut plan = hall();
    plan.thing(BARREL, (260, 20));
    plan.thing(REVENANT, (180, -20));
    let plain = Studio::new(&plan).indices();
    glass(&mut plan, 220, "FAR");
    glass(&mut plan, 140, "NEAR");
    let picture = Studio::with_art(wad, &plan).indices();
    assert!(plain.shows(Hue::Red, 148, 115) && plain.shows(Hue::Magenta, 178, 115));
    assert_eq!(picture.at(148, 115), blend(blend(plain.at(148, 115), far), near));
    assert_eq!(picture.at(178, 115), blend(plain.at(178, 115), near));
}

#[test]
fn a_spectre_shows_through_a_translucent_wall_under_a_tint() {
    let mut plan = hall();
    glass(&mut plan, 120, "DOOR");
    plan.thing(BARREL, (260, -20));
    let without = Studio::new(&plan).expect("translucency");
    plan.thing(SPECTRE, (180, 0));
    let mut studio = Studio::new(&plan);
    studio.colors = Colors::new(&minimal_palette().0).with_flash(&[[0, 255, 0]; 256], 0.125);
    let picture = studio.expect("spectre-behind-glass");
    let changes = picture.changes_from(&without);
    assert!(
        changes.len() > 1000 && changes.iter().all(|(x, y)| (138..182).contains(x) && (86..137).contains(y))
    );
}

#[test]
fn any_number_of_translucent_layers_can_be_drawn() {
    let mut plan = hall();
    (0..60).for_each(|layer| glass(&mut plan, 64 + 4 * layer, "DOOR"));
    let picture = Studio::new(&plan).indices();
    assert!(picture.shows(Hue::Cyan, 160, 100) && picture.undrawn() == 0);
}
