//! What maps do with the original's way of drawing walls, flats and the sky.

use smelt_author::{Hue, Image, Plan};
use smelt_units::{Angle, SectorId};
use smelt_wad::LineFlags;

use crate::studio::{BARREL, Studio, art, hall};

const HALL: SectorId = SectorId(0);

#[test]
fn textures_hang_from_the_heights_that_their_lines_ask_for() {
    let mut plan = hall();
    for (y, flags) in
        [(40, LineFlags::empty()), (-100, LineFlags::UPPER_UNPEGGED | LineFlags::LOWER_UNPEGGED)]
    {
        plan.rect((160, y), (220, y + 60)).heights(28, 84).light(255).outside("DOOR");
        plan.line((160, y + 60), (160, y)).flags(flags);
    }
    let picture = Studio::new(&plan).expect("pegging");
    // A unit is a pixel at this distance, and DOOR is brightest at its bottom. A pegged upper texture
    // ends with its last row; an unpegged one starts with its first.
    assert_eq!(picture.at(61, 56), Hue::Cyan.shade(17));
    assert_eq!(picture.at(201, 14), Hue::Cyan.shade(12));
}

#[test]
fn flats_bleed_into_missing_textures() {
    let mut plan = hall();
    plan.room(HALL).walls("-");
    for corners in [[(-64, 160), (320, 160)], [(320, 160), (320, -160)], [(320, -160), (-64, -160)]] {
        plan.line(corners[0], corners[1]).middle("WALL");
    }
    // A pit and a shaft with bare sides, each of two sectors.
    for (y, depth) in [(-60, 24), (0, 48)] {
        plan.rect((120, y), (220, y + 60))
            .heights(-depth, 128 + depth)
            .floor_flat("NUKAGE1")
            .light(255)
            .walls("-")
            .outside("-");
    }
    let picture = Studio::new(&plan).expect("bleeding");
    assert_eq!(picture.undrawn(), 0);
    // The far side of the pit is where the floor beyond it runs on.
    assert!(picture.shows(Hue::Grey, 150, 135));
}

#[test]
fn a_wall_with_no_texture_leaves_its_pixels_undrawn() {
    let mut plan = hall();
    plan.line((320, 20), (320, -20)).middle("-");
    assert!((19 * 63..=21 * 65).contains(&Studio::new(&plan).indices().undrawn()));
}

/// The hall, with a green sector at that height whose lines have it on both sides, and a barrel in each.
fn self_referencing(floor: i32) -> Plan {
    let mut plan = hall();
    // A subsector takes the sector of its first line, so the hall's own lines must come before the other's.
    let walls = [(-64, -160), (-64, 160), (320, 160), (320, -160)];
    (0..4).for_each(|index| _ = plan.line(walls[index], walls[(index + 1) % 4]));
    let corners = [(120, -100), (120, -20), (220, -20), (220, -100)];
    let hidden = plan.polygon(&corners).floor(floor).floor_flat("NUKAGE1").light(255).id();
    for (index, &corner) in corners.iter().enumerate() {
        plan.line(corner, corners[(index + 1) % 4])
            .facing(hidden)
            .lower("-")
            .on_back()
            .facing(hidden)
            .lower("-");
    }
    plan.thing(BARREL, (160, 60));
    plan.thing(BARREL, (160, -60));
    plan
}

#[test]
fn self_referencing_pools_and_bridges_are_covered_by_the_floor_around_them() {
    for (name, floor, barrel_row) in [("hidden-pool", -16, 150), ("hidden-bridge", 32, 90)] {
        let picture = Studio::new(&self_referencing(floor)).expect(name);
        assert_eq!((picture.undrawn(), picture.count(Hue::Green)), (0, 0), "{name}");
        assert!(
            picture.shows(Hue::Red, 220, barrel_row) && !picture.shows(Hue::Red, 100, barrel_row),
            "{name}"
        );
    }
}

#[test]
fn a_side_that_names_the_wrong_sector_leaves_no_hole() {
    let mut plan = hall();
    let elsewhere = plan.rect((1000, 0), (1064, 64)).floor_flat("NUKAGE1").light(255).id();
    plan.rect((160, -60), (240, 60)).floor(16).light(255);
    plan.line((240, 60), (240, -60)).facing(elsewhere);
    assert_eq!(Studio::new(&plan).expect("wrong-sector").undrawn(), 0);
}

#[test]
fn no_wall_is_drawn_between_two_skies() {
    let mut plan = Plan::new();
    plan.rect((-64, -160), (320, 160)).ceiling(256).sky().light(255);
    plan.rect((320, -160), (336, 160)).heights(64, 64).sky().light(255);
    plan.rect((336, -160), (600, 160)).ceiling(512).light(255).walls("DOOR");
    plan.pillar(&[(160, 40), (160, 80), (200, 80), (200, 40)], "SW1COMP");
    plan.player((0, 0));
    let picture = Studio::new(&plan).expect("sky-ceilings");
    assert!(picture.shows(Hue::Brown, 160, 90) && picture.shows(Hue::Blue, 160, 87));
    assert_eq!((picture.count(Hue::Cyan), picture.undrawn()), (0, 0));
}

#[test]
fn a_sky_on_the_floor_hides_what_is_below_it() {
    let mut plan = hall();
    plan.room(HALL).floor_flat("F_SKY1");
    plan.rect((160, -60), (260, 60)).floor(-200).floor_flat("F_SKY1").light(255).walls("-").outside("-");
    let mut studio = Studio::new(&plan);
    let picture = studio.expect("sky-floors");
    assert!((123..200).all(|y| picture.shows(Hue::Blue, 160, y)));
    studio.view.extra_yaw = Angle::DEG_180;
    assert_eq!(studio.indices().undrawn(), 0);
}

#[test]
fn a_masked_mid_texture_is_drawn_once_and_runs_into_a_floor_that_does_not_change() {
    let mut plan = hall();
    plan.line((160, 120), (160, 20)).middle("GRATE");
    plan.line((160, -20), (160, -120)).middle("GRATE").flags(LineFlags::LOWER_UNPEGGED).offset(0, -16);
    let picture = Studio::new(&plan).expect("fences");
    let column = |x| (0..200).filter(|&y| picture.at(x, y) == Hue::Yellow.shade(24)).collect::<Vec<_>>();
    assert!(column(41).ends_with(&(13..77).collect::<Vec<_>>()));
    assert!(column(181).ends_with(&(93..157).collect::<Vec<_>>()));
}

#[test]
fn a_texture_of_any_height_tiles_down_a_tall_wall() {
    let stripes = Image::from_fn(64, 24, |_, y| if y < 4 { Hue::Red.bright() } else { Hue::Cyan.bright() });
    let mut plan = hall();
    plan.rect((160, -160), (320, 160)).heights(0, 0).outside("STRIPES");
    let picture = Studio::with_art(art().texture("STRIPES", &stripes), &plan).indices();
    let red: Vec<_> = (0..200).filter(|&y| picture.shows(Hue::Red, 160, y)).collect();
    assert_eq!(red.len(), 20);
    // The wall is a hair further than 160, so rounding may put a stripe one row late.
    assert!(red.chunks(4).zip(0..).all(|(stripe, n)| (0..=1).contains(&(stripe[0] - red[0] - 24 * n))));
}

#[test]
fn only_lines_in_view_are_seen() {
    let mut plan = hall();
    let (ahead, behind) = (plan.line((320, 160), (320, -160)).id(), plan.line((-64, -160), (-64, 160)).id());
    let mut studio = Studio::new(&plan);
    studio.indices();
    let seen: Vec<_> = studio.renderer().seen_lines().collect();
    assert!(seen.contains(&ahead) && !seen.contains(&behind));
}
