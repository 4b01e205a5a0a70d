//! Frames between two tics, and looking up and down.

use smelt_author::{Hue, Image, Plan};
use smelt_render::{Bobbing, View};
use smelt_sim::{Buttons, TicCommand};
use smelt_units::{Fixed, SectorId};

use crate::studio::{BARREL, Indices, Studio, armed, art, hall};

const HALF: Fixed = Fixed(1 << 15);
const RAISE_TO_LOWEST_CEILING: u16 = 5;
const RUN: TicCommand = TicCommand { forward: 50, side: 0, turn: 0, buttons: Buttons::NONE };

/// Plays a tic, and returns the frames at its start, middle and end. The first must be the frame before.
#[track_caller]
fn across_tic(studio: &mut Studio, command: TicCommand) -> [Indices; 3] {
    let before = studio.indices();
    studio.act(command);
    let frames = [Fixed::ZERO, HALF, Fixed::ONE].map(|fraction| {
        studio.view.fraction = fraction;
        studio.indices()
    });
    assert!(frames[0].equals(&before), "the tic starts with a jump");
    frames
}

#[track_caller]
fn assert_moves_evenly(frames: &[Indices; 3], measure: impl Fn(&Indices) -> u32) {
    let [start, middle, end] = frames.each_ref().map(measure);
    assert!(
        start.abs_diff(end) >= 4 && middle.abs_diff(start.midpoint(end)) <= 1,
        "{start}, {middle}, {end}"
    );
}

#[test]
fn turning_is_interpolated() {
    let mut plan = hall();
    plan.thing(BARREL, (160, 0));
    let frames = across_tic(&mut Studio::new(&plan), TicCommand { turn: 1024, ..TicCommand::default() });
    assert_moves_evenly(&frames, |frame| frame.extent(Hue::Red)[0].start);
}

#[test]
fn walking_and_the_weapon_s_sway_are_interpolated() {
    let mut plan = hall();
    plan.thing(BARREL, (300, 100));
    let mut studio = Studio::with_art(armed(), &plan);
    studio.resize(1600, 1200).wait(4);
    studio.repeat(RUN, 12);
    let frames = across_tic(&mut studio, RUN);
    assert_moves_evenly(&frames, |frame| frame.extent(Hue::Red)[0].end);
    assert_moves_evenly(&frames, |frame| frame.extent(Hue::Cyan)[0].start);
}

#[test]
fn a_door_and_a_thing_on_a_lift_are_interpolated() {
    let mut plan = hall();
    plan.rect((160, 20), (176, 100)).ceiling(0).light(255).tag(1).outside("DOOR");
    plan.rect((140, -100), (200, -40)).floor(64).light(255).tag(2);
    plan.thing(BARREL, (160, -70));
    plan.line((8, 32), (8, -32)).special(109).tag(1);
    plan.line((9, 32), (9, -32)).special(121).tag(2);
    let mut studio = Studio::new(&plan);
    studio.repeat(RUN, 4);
    let body = studio.player().body;
    studio.world.things[body].momentum = Default::default();
    let frames = across_tic(studio.wait(1), TicCommand::default());
    assert_moves_evenly(&frames, |frame| frame.extent(Hue::Cyan)[1].end);
    assert_moves_evenly(&frames, |frame| frame.extent(Hue::Red)[1].start);
}

#[test]
fn scrolling_walls_are_interpolated() {
    let stripe = Image::from_fn(256, 128, |x, _| if x == 32 { Hue::Red } else { Hue::Cyan }.bright());
    let mut plan = Plan::new();
    plan.rect((-64, -32), (32, 32)).light(255);
    plan.line((32, 32), (32, -32)).middle("STRIPE").special(48);
    plan.player((0, 0));
    let frames =
        across_tic(&mut Studio::with_art(art().texture("STRIPE", &stripe), &plan), TicCommand::default());
    assert_moves_evenly(&frames, |frame| frame.extent(Hue::Red)[0].start);
}

#[test]
fn scrolling_floors_are_interpolated() {
    let stripe = Image::from_fn(64, 64, |_, y| if y < 2 { Hue::Red } else { Hue::Grey }.bright());
    let mut plan = hall();
    plan.rect((70, -40), (100, 20)).floor_flat("STRIPE").light(255).tag(1);
    // The floor moves by a thirty-second of this line in a tic.
    plan.line((-32, -64), (-32, 64)).special(251).tag(1);
    let frames =
        across_tic(&mut Studio::with_art(art().flat("STRIPE", &stripe), &plan), TicCommand::default());
    assert_moves_evenly(&frames, |frame| frame.extent(Hue::Red)[0].start);
}

#[test]
fn a_sliding_thing_is_interpolated() {
    let mut plan = hall();
    plan.thing(BARREL, (160, 0));
    let mut studio = Studio::new(&plan);
    let (barrel, _) = studio.world.things().find(|(_, thing)| thing.player.is_none()).unwrap();
    studio.world.things[barrel].momentum.y = Fixed::from_int(12);
    let frames = across_tic(&mut studio, TicCommand::default());
    assert_moves_evenly(&frames, |frame| frame.extent(Hue::Red)[0].start);
}

#[test]
fn a_floor_that_moves_at_once_is_not_interpolated() {
    let mut plan = hall();
    // A floor that is told to rise to a height below it drops there in one tic.
    plan.rect((140, -60), (200, 60)).floor(64).light(255).outside("DOOR").tag(1);
    plan.line((4, 32), (4, -32)).special(RAISE_TO_LOWEST_CEILING).tag(1);
    plan.rect((200, -60), (210, 60)).heights(0, 24).light(255);
    let mut studio = Studio::new(&plan);
    while studio.world.sectors[SectorId(1)].floor_height == Fixed::from_int(64) {
        assert!(studio.act(RUN).world.time < 10, "the floor should have moved");
    }
    studio.view.fraction = Fixed::ZERO;
    let block = studio.indices().extent(Hue::Cyan);
    assert!(block[1].start > 100, "the block should be below the eye, and is at {block:?}");
}

#[test]
fn a_teleport_is_not_interpolated() {
    let mut plan = hall();
    plan.rect((1000, 0), (1256, 256)).tag(1).walls("DOOR");
    plan.thing(14, (1128, 128)).angle(90);
    plan.line((4, 32), (4, -32)).special(97).tag(1);
    let mut studio = Studio::new(&plan);
    while studio.world.body(studio.view.player).sector == SectorId(0) {
        assert!(studio.act(RUN).world.time < 10, "the player should have teleported");
    }
    let arrived = studio.indices();
    studio.view.fraction = Fixed::ZERO;
    assert!(arrived.count(Hue::Cyan) > 0 && studio.indices().equals(&arrived));
}

#[test]
fn free_look_shears_the_view_and_keeps_the_sky_whole() {
    // It darkens all the way up, so a repeat would show as a step.
    let sky = Image::from_fn(256, 128, |_, y| Hue::Blue.shade(4 + y / 5));
    let mut plan = hall();
    plan.room(SectorId(0)).sky();
    let mut studio = Studio::with_art(armed().texture("DAWN", &sky), &plan);
    studio.wait(20).view.sky = studio.world.level.assets.textures.id("DAWN");
    let level = studio.indices();
    (studio.view.free_look, studio.view.pitch) = (true, 0.25_f32.atan() + 0.001);
    let raised = studio.expect("free-look");
    assert!((60..130).all(|y| raised.at(160, y + 40) == level.at(160, y) || y >= 100));
    assert_eq!(raised.extent(Hue::Cyan), level.extent(Hue::Cyan));

    studio.view.pitch = View::MAX_PITCH * 2.0;
    for (width, height, field_of_view) in [(320, 200, 90.0), (1920, 1080, 60.0), (800, 1200, 120.0)] {
        studio.resize(width, height).view.field_of_view = field_of_view;
        let picture = studio.indices();
        let sky: Vec<_> = picture.extent(Hue::Blue)[1].clone().map(|y| picture.at(width / 2, y)).collect();
        assert!(sky[..sky.len() / 2].is_sorted() && sky[0] == Hue::Blue.shade(4), "at {width}x{height}");
    }
}

/// Where the weapon is in each tic of a run, and then of firing.
fn bobbing_run(change: impl FnOnce(&mut Bobbing)) -> [Vec<(u32, u32)>; 2] {
    let mut studio = Studio::with_art(armed(), &hall());
    let mut bobbing = Bobbing::default();
    change(&mut bobbing);
    studio.renderer_mut().set_bobbing(bobbing);
    studio.wait(20).repeat(RUN, 6);
    [(RUN, 8), (TicCommand { buttons: Buttons::ATTACK, ..RUN }, 3)].map(|(command, tics)| {
        let weapon = |_| studio.act(command).indices().extent(Hue::Cyan).map(|side| side.start).into();
        (0..tics).map(weapon).collect()
    })
}

#[test]
fn the_weapon_can_be_kept_still_or_fire_from_the_middle() {
    let [swinging, fired_aside] = bobbing_run(|_| ());
    let [still, fired_still] = bobbing_run(|bobbing| bobbing.weapon = Fixed::ZERO);
    let [centred_swinging, fired_centred] = bobbing_run(|bobbing| bobbing.centres_weapon = true);
    assert!(still.iter().all(|&place| place == still[0]) && swinging != still);
    assert_eq!((&centred_swinging, &fired_centred), (&swinging, &fired_still));
    assert_ne!(fired_aside, fired_still);
}

#[test]
fn without_bobbing_a_runner_sees_what_one_who_stands_there_sees() {
    let mut studio = Studio::new(&hall());
    let mut bobbing = Bobbing::default();
    bobbing.view = Fixed::ZERO;
    let bobbed = studio.repeat(RUN, 14).indices();
    studio.renderer_mut().set_bobbing(bobbing);
    let steady = studio.indices();
    let (body, player) = (studio.world.body(studio.view.player).clone(), studio.view.player);
    studio.world.place_player(player, body.position, body.angle);
    assert!(studio.indices().equals(&steady) && !bobbed.equals(&steady));
}
