//! Animated and swirling flats, and games with very many.

use smelt_author::{Hue, Image, Plan, Wad, minimal_palette};
use smelt_render::{AdapterChoice, Gpu};
use smelt_wad::{AnimationEntry, Surface};

use crate::studio::{Studio, art, hall};

/// Three pools from left to right, each naming the next frame of the cycle.
fn pools() -> Plan {
    let mut plan = hall();
    for (y, flat) in [(40, "NUKAGE1"), (-30, "NUKAGE2"), (-100, "NUKAGE3")] {
        plan.rect((80, y), (240, y + 60)).floor_flat(flat).light(255);
    }
    plan
}

#[test]
fn a_cycle_moves_on_at_level_times_9_and_17() {
    const FRAMES: [Hue; 3] = [Hue::Green, Hue::Cyan, Hue::Magenta];
    let mut studio = Studio::new(&pools());
    for (time, step) in [(1, 0), (8, 0), (9, 1), (16, 1), (17, 2)] {
        let picture = studio.wait(time - studio.world.time).expect(&format!("flats-{time:02}"));
        for (pool, x) in [90, 160, 230].into_iter().enumerate() {
            assert!(picture.shows(FRAMES[(pool + step) % 3], x, 140), "pool {pool} at time {time}");
        }
    }
}

#[test]
fn an_animation_uploads_only_the_table_of_flats() {
    let mut studio = Studio::new(&pools());
    let mut uploaded_after = |tics| {
        studio.wait(tics).indices();
        studio.preparation.bytes_uploaded
    };
    let [first, at_8, at_9, at_10] = [0, 7, 1, 1].map(&mut uploaded_after);
    assert!(first > at_8);
    assert_eq!((at_9, at_10), (at_8 + 4 * studio.world.level.assets.flats.count(), at_8));
}

#[test]
fn flats_out_of_view_are_not_uploaded() {
    let first_upload = |art| {
        let mut studio = Studio::with_art(art, &pools());
        studio.wait(0).indices();
        studio.preparation.bytes_uploaded
    };
    let entry_in_the_table = 4;
    assert_eq!(
        first_upload(art().flat("UNUSED", &Image::solid(64, 64, 1))),
        first_upload(art()) + entry_in_the_table
    );
}

#[test]
fn swirling_flats_ripple_with_a_period_of_256_tics() {
    let swirl = AnimationEntry {
        surface: Surface::Flat,
        first: "NUKAGE1".into(),
        last: "NUKAGE3".into(),
        speed: 65_536,
    };
    let mut studio = Studio::with_art(art().animated(&[swirl]), &pools());
    let first = studio.expect("swirl");
    let later = studio.wait(20).indices();
    assert!(later.shows(Hue::Green, 90, 140) && later.changes_from(&first).len() > 1000);
    assert!(studio.wait(236).indices().equals(&first));
}

#[test]
fn a_setting_swirls_every_animated_flat_and_no_other() {
    let mut studio = Studio::new(&pools());
    let still = studio.indices();
    studio.view.swirl_all = true;
    let changes = studio.indices().changes_from(&still);
    assert!(changes.len() > 1000 && changes.iter().all(|&(x, y)| !still.shows(Hue::Grey, x, y)));
}

#[test]
fn any_number_of_flats_works_on_vulkan_and_opengl() {
    let opengl = Gpu::headless(&AdapterChoice::Named("opengl".into())).unwrap();
    assert!(opengl.device.limits().max_texture_array_layers <= 256);
    let color = |number: usize| (number % 251) as u8;
    // The stand-in for missing flats is one of them.
    for count in [2, 6, 12, 256, 257, 3000] {
        let bare = Wad::iwad()
            .palette(&minimal_palette())
            .lump("COLORMAP", (0..34).flat_map(|_| 0..=255).collect::<Vec<u8>>())
            .texture("WALL", &Image::solid(8, 8, 0));
        let wad = (1..count).fold(bare, |wad, n| wad.flat(format!("F{n}"), &Image::solid(64, 64, color(n))));
        let mut plan = hall();
        let (floor, ceiling) = (count - 1, count / 2);
        plan.room(smelt_units::SectorId(0))
            .floor_flat(format!("F{floor}"))
            .ceiling_flat(format!("F{ceiling}"));
        let mut studio = Studio::with_art(wad, &plan);
        let picture = studio.indices();
        assert_eq!(
            [picture.at(160, 199), picture.at(160, 0)],
            [color(floor), color(ceiling)],
            "{count} flats"
        );
        studio.move_to(&opengl);
        assert!(studio.indices().equals(&picture), "{count} flats on OpenGL");
    }
}
