//! When wipes run, how long they last, and what is drawn over them.

use std::time::Duration;

use smelt_defs::MapId;
use smelt_game::Screen;
use smelt_settings::Input;
use smelt_sim::Skill;
use smelt_ui::{Request, SaveSlot};
use smelt_wipe::{BuiltInWipe, Wipe};

use super::{Launch, Rig, SIZE, TIC};

#[test]
fn every_change_of_screen_uses_the_chosen_wipe() {
    for &style in BuiltInWipe::ALL {
        let mut rig = Launch::title().wipe(style.name()).start();
        let expect_wipe = |rig: &mut Rig, trigger: &str| {
            let steps = (style != BuiltInWipe::None).then(|| Wipe::built_in(style, rig.tic().into()).steps());
            assert_eq!(rig.app.wipe_step(), steps.map(|steps| (1, steps)), "{trigger}");
            rig.finish_wipe();
        };
        rig.frames(1);
        rig.ask(Request::NewGame { map: MapId::new(1, 6), skill: Skill::Medium });
        expect_wipe(&mut rig, "new game");
        rig.ask(Request::Save { slot: SaveSlot::Quick, name: String::new() });
        rig.ask(Request::Load(SaveSlot::Quick));
        expect_wipe(&mut rig, "load");
        rig.die();
        rig.use_until(|rig| rig.player().health > 0);
        expect_wipe(&mut rig, "death");
        rig.use_until(|rig| matches!(rig.app.game().screen(), Screen::Intermission(_)));
        expect_wipe(&mut rig, "exit");
        rig.use_until(|rig| matches!(rig.app.game().screen(), Screen::Finale(_)));
        expect_wipe(&mut rig, "finale");
        rig.ask(Request::EndGame);
        expect_wipe(&mut rig, "title");
    }
}

#[test]
fn the_game_stands_still_during_a_wipe_and_then_runs_one_tic_of_fresh_input() {
    let mut rig = Launch::map(1).wipe("melt").start();
    rig.frames(5);
    rig.tap(Input::ControlLeft);
    rig.app.move_mouse((500.0, 0.0));
    rig.app.press(Input::KeyS);
    while rig.is_wiping() {
        assert_eq!(rig.tic(), 1);
        rig.frame_of(Duration::from_millis(200), SIZE);
    }
    assert_eq!(rig.tic(), 2);
    let command = rig.player().command;
    assert_eq!((command.forward, command.turn, command.buttons.attacks()), (-50, 0, false));
}

#[test]
fn a_wipe_lasts_as_long_at_any_frame_rate() {
    for rate in [35, 60, 144] {
        let mut rig = Launch::map(1).wipe("crossfade").start();
        let (frame, mut lasted) = (Duration::from_secs(1) / rate, Duration::ZERO);
        rig.frames(2);
        while rig.is_wiping() {
            rig.frame_of(frame, SIZE);
            lasted += frame;
        }
        assert!(lasted.abs_diff(TIC * 31) <= frame, "{lasted:?} at {rate} frames a second");
    }
}

#[test]
fn resizing_at_every_step_of_a_wipe_ends_on_the_right_picture() {
    for style in ["melt", "crossfade", "burn"] {
        let [mut steady, mut resized] = [(); 2].map(|()| Launch::map(1).wipe(style).start());
        let mut sizes = [[320, 200], [0, 0], [1, 1], [333, 77], [2, 400]].into_iter().cycle();
        while resized.is_wiping() {
            resized.frame_of(TIC, sizes.next().unwrap());
        }
        steady.finish_wipe();
        [&mut steady, &mut resized].into_iter().for_each(|rig| rig.frames(1));
        assert_eq!(resized.picture(), steady.picture(), "{style}");
    }
}

#[test]
fn the_menu_stays_live_and_whole_on_top_of_a_wipe() {
    let size = [320, 200];
    let picture = |wipe: &str, menu: bool| {
        let mut rig = Launch::map(1).wipe(wipe).start();
        if menu {
            rig.app.press(Input::Escape);
        }
        rig.frame_of(Duration::ZERO, size);
        rig.picture().rgba.as_chunks::<4>().0.to_vec()
    };
    let (wipe, menu_on_wipe) = (picture("melt", false), picture("melt", true));
    let menu_alone = picture("none", true);
    let is_black = |pixel: &[u8; 4]| pixel[..3] == [0; 3];
    // Below its first rows, a melt's first step is still the black that it starts from.
    let lower = 320 * 4..;
    assert!(wipe[lower.clone()].iter().all(is_black));
    let lit =
        menu_on_wipe[lower.clone()].iter().zip(&menu_alone[lower]).filter(|(pixel, _)| !is_black(pixel));
    assert!(lit.filter(|(pixel, alone)| pixel == alone).count() > 500);
}

#[test]
fn the_speed_setting_scales_a_wipes_length() {
    let steps = |speed| Launch::map(1).wipe("crossfade").settings(speed).start().app.wipe_step();
    assert_eq!(["wipe_speed = 25", "", "wipe_speed = 400"].map(steps), [(1, 128), (1, 32), (1, 8)].map(Some));
}

#[test]
fn under_a_live_wipe_the_game_goes_on_and_is_seen_to() {
    let [mut wiped, mut plain] =
        ["crossfade", "none"].map(|wipe| Launch::map(1).wipe(wipe).settings("live_wipe = true").start());
    [&mut wiped, &mut plain].into_iter().for_each(|rig| rig.app.press(Input::ArrowLeft));
    while wiped.app.wipe_step() != Some((32, 32)) {
        wiped.frames(1);
    }
    assert_eq!(wiped.tic(), 32);
    plain.frames(32);
    for rig in [&mut wiped, &mut plain] {
        rig.app.draw(&mut rig.painter, SIZE, smelt_units::Fixed::ONE).unwrap();
    }
    assert!(wiped.is_wiping());
    assert_eq!((wiped.state(), wiped.picture()), (plain.state(), plain.picture()));
}
