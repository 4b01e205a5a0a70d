//! Frames of every size and shape, on every back end.

use smelt_author::{Hue, Image, Plan};
use smelt_render::{AdapterChoice, Frame, Gpu, GpuError};
use smelt_units::Angle;

use crate::studio::{BARREL, REVENANT, SPECTRE, Studio, armed, art, gpu, hall};

/// A closed map with a little of everything, at awkward angles.
fn courtyard() -> Plan {
    let mut plan = Plan::new();
    plan.polygon(&[(-300, -410), (-377, 333), (250, 701), (3011, 97), (1207, -555)])
        .ceiling(300)
        .sky()
        .light(192);
    for step in 0..12 {
        let x = 150 + step * 37;
        let corners = [(x, 61 + step), (x + 3, 207), (x + 31, 211), (x + 29, 57)];
        plan.polygon(&corners).heights(8 + step * 9, 200 - step * 5).floor_flat("NUKAGE1").outside("DOOR");
    }
    plan.polygon(&[(90, -40), (301, -13), (333, -190), (111, -171)]).floor(-24).ceiling(300).sky().light(128);
    plan.pillar(&[(-90, 50), (-130, 97), (-61, 121)], "SW1COMP");
    plan.line((401, 11), (367, -200)).middle("GRATE").special(260).offset(0, -200);
    plan.thing(REVENANT, (200, -90));
    plan.thing(BARREL, (130, 20));
    plan.thing(SPECTRE, (260, 20));
    plan.player((0, 0));
    plan
}

#[test]
fn a_wider_frame_sees_more_of_the_same_picture() {
    let mut studio = Studio::with_art(armed(), &courtyard());
    let narrow = studio.wait(20).resize(320, 240).expect("four-by-three");
    let wide = studio.resize(560, 240).expect("ultrawide");
    let ([narrow_columns, narrow_rows], [columns, rows]) = (narrow.extent(Hue::Red), wide.extent(Hue::Red));
    assert_eq!((columns.start - 120..columns.end - 120, rows), (narrow_columns, narrow_rows));
}

#[test]
fn square_pixels_show_things_a_fifth_taller() {
    let mut plan = hall();
    plan.thing(BARREL, (160, 0));
    let mut studio = Studio::new(&plan);
    let mut barrel =
        |width, height| studio.resize(width, height).indices().extent(Hue::Red).map(|side| side.len());
    assert_eq!([barrel(320, 200), barrel(640, 400), barrel(1600, 1200)], [[24, 32], [48, 64], [120, 192]]);
}

#[test]
fn the_field_of_view_zooms_the_world_and_not_the_weapon() {
    let mut plan = hall();
    plan.thing(BARREL, (160, 0));
    let mut studio = Studio::with_art(armed(), &plan);
    let usual = studio.wait(20).indices();
    // Twice the tangent of half the usual angle.
    studio.view.field_of_view = 126.87;
    let wide = studio.expect("field-of-view");
    assert_eq!(wide.extent(Hue::Red).map(|side| side.len()), [12, 16]);
    assert_eq!(wide.extent(Hue::Cyan), usual.extent(Hue::Cyan));
}

#[test]
fn every_pixel_of_a_closed_map_is_drawn_at_any_size_and_angle() {
    let mut studio = Studio::new(&courtyard());
    let sizes = [(0, 0), (1, 1), (2, 900), (319, 199), (1364, 640), (2559, 600), (100_000, 3)];
    for (width, height, turns) in
        sizes.map(|(w, h)| (w, h, 24)).into_iter().chain([(3840, 2160, 8), (7680, 4320, 1)])
    {
        studio.resize(width, height);
        for turn in 0..turns {
            studio.view.extra_yaw = Angle(u32::MAX / turns * turn);
            assert_eq!(studio.indices().undrawn(), 0, "{width}x{height}, turn {turn}");
        }
    }
}

#[test]
fn a_long_wall_is_straight_and_free_of_sparkles_at_4k() {
    // Only the top half belongs on the wall, so any red has come from beyond its top or bottom.
    let texture = Image::from_fn(64, 256, |_, y| if y < 128 { Hue::Cyan } else { Hue::Red }.bright());
    let mut plan = Plan::new();
    plan.polygon(&[(-100, 400), (4000, -1650), (4000, -3000), (-100, -3000)]).light(255).walls("HALF");
    plan.line((700, 0), (700, -3000)).middle("-").special(48);
    plan.player((0, 0));
    let mut studio = Studio::with_art(art().texture("HALF", &texture), &plan);
    assert_eq!(studio.resize(1920, 1080).indices().count(Hue::Red), 0);
    let picture = studio.resize(3840, 2160).indices();
    assert_eq!(picture.count(Hue::Red), 0);
    for x in (0..2400).step_by(7) {
        // The wall is the line y = 350 - x / 2, and the focal lengths are 1,440 and 1,728.
        let distance = 350.0 / (0.5 + (1920.0 - f64::from(x)) / 1440.0);
        let top = (0..2160).find(|&y| picture.shows(Hue::Cyan, x, y)).unwrap();
        assert!((f64::from(top) - (1080.5 - 87.0 * 1728.0 / distance)).abs() < 0.7, "column {x}");
    }
}

#[test]
fn vulkan_and_opengl_draw_the_same_pictures() {
    let mut studio = Studio::with_art(armed(), &courtyard());
    studio.wait(20).view.swirl_all = true;
    let [vulkan, opengl] = ["vulkan software", "opengl software"].map(|name| {
        studio.move_to(&Gpu::headless(&AdapterChoice::Named(name.into())).unwrap());
        [(320, 200), (1366, 768), (2560, 1440)].map(|(width, height)| studio.resize(width, height).indices())
    });
    assert!(vulkan.iter().zip(&opengl).all(|(vulkan, opengl)| vulkan.equals(opengl)));
}

#[test]
fn a_lost_device_is_reported_and_a_new_one_draws_the_same_world() {
    let doomed = Gpu::headless(&AdapterChoice::Software).unwrap();
    let mut studio = Studio::new(&courtyard());
    studio.move_to(&doomed);
    let (before, frame) = (studio.indices(), Frame::new(&doomed, 8, 8));
    doomed.device.destroy();
    assert!(matches!(frame.read(&doomed), Err(GpuError::Lost)) && doomed.is_lost());
    studio.move_to(gpu());
    assert!(studio.indices().equals(&before));
}

#[test]
fn an_unknown_adapter_is_refused_by_name() {
    let error = Gpu::headless(&AdapterChoice::Named("voodoo 2".into())).unwrap_err();
    assert!(error.to_string().contains("\"voodoo 2\""));
    assert!(Gpu::adapters().contains(&gpu().description()));
}
