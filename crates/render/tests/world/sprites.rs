//! How things and the weapon are placed, cut and coloured.

use smelt_author::{Hue, Image};
use smelt_render::{AdapterChoice, Gpu};
use smelt_sim::{Complevel, Power};
use smelt_units::Fixed;

use crate::studio::{BARREL, POOL_OF_BLOOD, REVENANT, SPECTRE, Studio, armed, art, figure, hall};

#[test]
fn floors_and_ceilings_do_not_cut_sprites() {
    let mut plan = hall();
    plan.room(smelt_units::SectorId(0)).ceiling(64);
    plan.thing(REVENANT, (160, 60));
    plan.thing(POOL_OF_BLOOD, (160, -60));
    let picture = Studio::new(&plan).expect("sprites-overdraw");
    assert_eq!(picture.extent(Hue::Magenta), [84..116, 54..141]);
    assert_eq!(picture.extent(Hue::Red), [196..244, 138..154]);
}

#[test]
fn ledges_doors_and_walls_do_cut_sprites() {
    let mut plan = hall();
    plan.rect((140, 40), (240, 160)).floor(-32).light(255);
    plan.thing(REVENANT, (160, 90));
    plan.rect((200, -30), (208, 30)).heights(0, 0).outside("DOOR");
    plan.thing(BARREL, (240, 0));
    plan.pillar(&[(140, -70), (140, -110), (180, -110), (180, -70)], "SW2COMP");
    plan.thing(REVENANT, (200, -80));
    let picture = Studio::new(&plan).expect("sprites-cut");
    assert_eq!(picture.count(Hue::Red), 0);
    // The pit's near edge is on row 146.
    assert_eq!(picture.extent(Hue::Magenta)[1].end, 147);
    // The second revenant would reach column 237, but the pillar starts at 222.
    assert!(picture.shows(Hue::Magenta, 214, 100) && picture.shows(Hue::Green, 232, 100));
}

#[test]
fn a_masked_mid_texture_can_be_behind_one_sprite_and_in_front_of_another() {
    let mut plan = hall();
    plan.line((120, 80), (240, -80)).middle("GRATE").offset(0, -64);
    plan.thing(BARREL, (150, -30));
    plan.thing(REVENANT, (200, 50));
    let (picture, alone) = (Studio::new(&plan).expect("sprites-and-fence"), {
        let mut plan = hall();
        plan.thing(BARREL, (150, -30));
        plan.thing(REVENANT, (200, 50));
        Studio::new(&plan).indices()
    });
    assert_eq!(picture.count(Hue::Red), alone.count(Hue::Red));
    assert!(picture.count(Hue::Magenta) < alone.count(Hue::Magenta) * 3 / 4);
}

#[test]
fn a_crowd_looks_the_same_as_its_front_row() {
    let scene = |copies| {
        let mut plan = hall();
        plan.line((100, 40), (100, 0)).middle("GRATE").offset(0, -64);
        plan.thing(BARREL, (80, -10));
        plan.thing(SPECTRE, (70, -40));
        (0..copies).for_each(|_| _ = plan.thing(REVENANT, (120, 0)));
        Studio::new(&plan)
    };
    // Together they would cover the frame three times.
    let (mut crowd, alone) = (scene(40), scene(1).indices());
    assert!(crowd.indices().equals(&alone));
    crowd.move_to(&Gpu::headless(&AdapterChoice::Named("opengl".into())).unwrap());
    assert!(crowd.indices().equals(&alone));
}

#[test]
fn trimming_what_nearer_sprites_hide_loses_no_pixel() {
    let ragged = Image::from_fn(40, 70, |x, y| {
        let is_hole = (x / 3 + y / 9) % 7 == 0 && x > 22 || x + y < 9;
        (!is_hole).then(|| Hue::Magenta.shade(1 + (x + 3 * y) % 30))
    });
    let ragged = ragged.standing();
    let art = art().sprite("SKELA0", &ragged).sprite("SKELB0", &ragged);
    let scene = |places: &[(i32, i32)]| {
        let mut plan = hall();
        plan.rect((100, 10), (110, 60)).floor(30).light(255);
        places.iter().for_each(|&place| _ = plan.thing(REVENANT, place));
        Studio::with_art(art.clone(), &plan).indices()
    };
    let near_to_far = Vec::from_iter((0..14).map(|rank| (70 + 17 * rank, rank * 37 % 61 - 30)));
    let (crowd, alone) =
        (scene(&near_to_far), Vec::from_iter(near_to_far.iter().map(|&place| scene(&[place]))));
    for (x, y) in (0..320).flat_map(|x| (0..200).map(move |y| (x, y))) {
        let nearest = alone.iter().find(|picture| picture.shows(Hue::Magenta, x, y)).unwrap_or(&alone[0]);
        assert_eq!(crowd.at(x, y), nearest.at(x, y), "at {x}, {y}");
    }
}

#[test]
fn a_crowd_in_front_of_a_spectre_is_still_drawn_front_to_back() {
    let scene = |copies| {
        let mut plan = hall();
        plan.thing(SPECTRE, (200, 30));
        plan.thing(SPECTRE, (70, -20));
        (0..copies).for_each(|_| _ = plan.thing(REVENANT, (120, 0)));
        Studio::new(&plan)
    };
    let mut crowd = scene(40);
    assert!(crowd.indices().equals(&scene(1).indices()));
    let masked = crowd.renderer().pipelines_in_use().skip_while(|name| name != "Fuzz");
    assert_eq!(Vec::from_iter(masked), ["Fuzz", "Sprite, front to back", "Fuzz"]);
}

#[test]
fn a_thing_shows_the_side_that_faces_the_eye() {
    let side =
        Image::from_fn(20, 40, |x, _| if x < 10 { Hue::Red.bright() } else { Hue::Cyan.bright() }).standing();
    let turning =
        [("POSSA1", Hue::Magenta), ("POSSA5", Hue::Green), ("POSSA2A8", Hue::Blue), ("POSSA4A6", Hue::Blue)]
            .into_iter()
            .fold(art(), |wad, (name, hue)| wad.sprite(name, &figure(hue, 20, 40).standing()))
            .sprite("POSSA3A7", &side);
    let facing = |degrees| {
        let mut plan = hall();
        plan.thing(3004, (160, 0)).angle(degrees);
        let mut studio = Studio::with_art(turning.clone(), &plan);
        let picture = studio.indices();
        [155, 165].map(|x| picture.at(x, 120) & !31)
    };
    assert_eq!(facing(0), [Hue::Green.shade(0); 2]);
    assert_eq!(facing(270), [Hue::Cyan.shade(0), Hue::Red.shade(0)]);
    assert_eq!(facing(90), [Hue::Red.shade(0), Hue::Cyan.shade(0)]);
}

#[test]
fn each_player_wears_their_own_colour() {
    let mut plan = hall();
    for (start, y) in [(2, 60), (3, 0), (4, -60)] {
        plan.thing(start, (160, y));
    }
    let picture = Studio::with_rules(art(), &plan, Complevel::MBF, 4).expect("player-colours");
    assert_eq!([100, 160, 220].map(|x| picture.at(x, 120) & 0xf0), [0x60, 0x40, 0x20]);
}

#[test]
fn the_weapon_rests_on_the_bottom_of_the_view_at_any_shape() {
    let mut studio = Studio::with_art(armed(), &hall());
    assert_eq!(studio.wait(20).expect("weapon").extent(Hue::Cyan), [141..181, 140..200]);
    assert_eq!(studio.resize(1920, 1080).indices().extent(Hue::Cyan), [874..1054, 756..1080]);
    assert_eq!(studio.resize(320, 480).indices().extent(Hue::Cyan), [141..181, 408..480]);

    // Above a status bar it moves up by half as much as the view shrinks.
    studio.resize(320, 200).view.view_height = 168;
    let picture = studio.expect("above-status-bar");
    assert_eq!((picture.extent(Hue::Cyan), picture.undrawn()), ([141..181, 124..168], 320 * 32));
}

#[test]
fn an_invisible_player_s_weapon_is_fuzz() {
    let mut studio = Studio::with_art(armed(), &hall());
    studio.wait(20).player().powers[Power::Invisibility as usize] = 1000;
    let picture = studio.expect("fuzzy-weapon");
    assert_eq!(picture.count(Hue::Cyan), 0);
    assert!(picture.changes_from(&Studio::new(&hall()).indices()).len() > 40 * 50);
}

#[test]
fn fuzz_has_the_same_cells_at_any_size_and_moves_only_with_the_game() {
    let mut plan = hall();
    plan.line((320, 160), (320, -160)).middle("WHITE");
    plan.thing(SPECTRE, (240, 0));
    let white = art().texture("WHITE", &Image::solid(64, 128, Hue::Grey.bright()));
    let mut studio = Studio::with_art(white, &plan);
    let small = studio.expect("fuzz");
    let cells = || (150..170).flat_map(|x| (96..114).map(move |y| (x, y)));
    assert!(cells().all(|(x, y)| small.at(x, y) < Hue::Grey.bright()));
    for (across, down) in [(2, 2), (5, 6), (10, 12)] {
        let large = studio.resize(320 * across, 200 * down).indices();
        for (x, y) in cells() {
            let corners =
                [(0, 0), (across - 1, down - 1)].map(|(dx, dy)| large.at(x * across + dx, y * down + dy));
            assert_eq!(corners, [small.at(x, y); 2], "cell {x}, {y} at {across} times");
        }
    }
    studio.resize(320, 200);
    assert!(studio.indices().equals(&small));
    studio.wait(1).view.fraction = Fixed::ONE;
    assert!(!studio.indices().equals(&small));
}
