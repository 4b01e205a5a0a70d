//! Aids and strict mode, attempts and splits, rivals, and the automap of a demo.

use smelt_author::{Image, Plan, Wad};
use smelt_game::{Demo, Screen};
use smelt_settings::Input;

use super::{Launch, Rig};
use crate::{Options, Start};

const SPLITS: &str = "saves/test/MAP01-skill3-cl2.splits";

fn recording() -> Launch {
    Launch::map(1).settings("bind_turn_around = ['Q']").with(|options| options.record = Some("run".into()))
}

fn demo_of(rig: &Rig) -> Demo {
    Demo::parse("run.lmp", &rig.app.game().recording().unwrap()).unwrap()
}

fn aids(rig: &Rig) -> String {
    demo_of(rig).footer().unwrap().aids().unwrap().join(" ")
}

fn try_every_aid(launch: Launch) -> Rig {
    let launch = launch.settings("free_look = true\nshow_speed = true");
    let mut rig = launch.with(|options| options.runner.speed_percent = Some(200)).start();
    rig.frames(10);
    rig.tap(Input::KeyQ);
    rig.app.move_mouse((0.0, 100.0));
    "iddt".chars().for_each(|letter| rig.app.type_char(letter));
    rig.frames(1);
    rig.app.press(Input::Backspace);
    rig.frames(2);
    rig
}

#[test]
fn each_aid_reaches_the_footer_and_the_screen() {
    let mut clean = recording().start();
    clean.frames(5);
    assert_eq!(aids(&clean), "");
    assert_eq!(aids(&try_every_aid(recording())), "free-look half-turn readouts reveal rewind speed");

    let mut assisted = recording().start();
    assisted.frames(4);
    assisted.app.game.note_aid(smelt_game::Aid::Rewind);
    let mut unrecorded = Launch::map(1).start();
    unrecorded.frames(4);
    let pictures = [&mut clean, &mut assisted, &mut unrecorded].map(|rig| {
        rig.frames(5 - rig.tic());
        rig.frame_of(Default::default(), [320, 200]);
        rig.picture()
    });
    assert!(pictures[0] != pictures[1] && pictures[0] != pictures[2]);
}

#[test]
fn strict_mode_withholds_every_aid() {
    let by_flag = recording().with(|options| options.runner.strict = Some(true));
    for launch in [by_flag, recording().settings("strict = true")] {
        let rig = try_every_aid(launch);
        assert_eq!((aids(&rig), rig.tic(), rig.notice()), (String::new(), 14, "Strict mode bars rewinding"));
        assert_eq!(rig.app.game().world().unwrap().body(Default::default()).angle.0, 0);
        assert!(!rig.app.seats.first.ui.is_map_revealed());
    }
    let lifted = recording().settings("strict = true").with(|options| options.runner.strict = Some(false));
    assert!(aids(&try_every_aid(lifted)).contains("rewind"));
}

#[test]
fn a_map_that_was_revealed_before_the_attempt_counts_too() {
    let mut rig = recording().start();
    "iddt".chars().for_each(|letter| rig.app.type_char(letter));
    rig.tap(Input::Home);
    rig.frames(1);
    assert_eq!(aids(&rig), "reveal");
}

#[test]
fn the_restart_key_starts_a_new_attempt_at_once() {
    let mut rig = recording().wipe("melt").start();
    rig.frames(1);
    rig.finish_wipe();
    rig.frames(20);
    let level = rig.app.game().world().unwrap().level.clone();
    rig.tap(Input::Home);
    rig.frames(1);
    assert_eq!((rig.tic(), rig.is_wiping()), (1, false));
    assert!(std::sync::Arc::ptr_eq(&level, &rig.app.game().world().unwrap().level));
    assert!(
        rig.notice().ends_with("Attempt 2, 2 in all") && rig.memory.names().contains(&"run-00002.lmp".into())
    );
}

fn exit_after(rig: &mut Rig, tics: u32) {
    rig.frames(tics);
    rig.tap(Input::Space);
    rig.frames(1);
    assert!(matches!(rig.app.game().screen(), Screen::Intermission(_)));
}

#[test]
fn the_best_clean_time_is_kept_from_day_to_day() {
    let mut rig = recording().start();
    for (tics, key) in [(20, Input::KeyZ), (10, Input::KeyZ), (30, Input::KeyZ)] {
        rig.tap(key);
        exit_after(&mut rig, tics);
        rig.tap(Input::Home);
    }
    (0..2).for_each(|_| rig.tap(Input::KeyQ));
    exit_after(&mut rig, 1);
    rig.app.close().unwrap();
    let text = String::from_utf8(rig.memory.bytes(SPLITS)).unwrap();
    assert!(text.starts_with("attempts 4\n") && text.ends_with("\nMAP01 12 0\n"), "{text}");

    let mut later = recording().keeping(&rig.memory).start();
    exit_after(&mut later, 5);
    let status = later.app.runner_status();
    assert_eq!((status.attempt, status.split.unwrap().tics, status.best.unwrap().tics), (Some(5), 6, 12));
}

#[test]
fn a_damaged_record_is_reported_and_left_alone() {
    let launch = recording();
    launch.memory.put(SPLITS, "attempts many");
    let mut rig = launch.start();
    assert!(rig.notice().starts_with("Splits are off: "), "{}", rig.notice());
    exit_after(&mut rig, 5);
    rig.app.close().unwrap();
    assert_eq!(rig.memory.bytes(SPLITS), b"attempts many");
}

/// A corridor with a room round its corner, and a sprite for the player.
fn with_corridor(mut launch: Launch) -> Launch {
    let mut plan = Plan::new();
    plan.rect((0, 0), (1024, 128));
    plan.rect((896, 128), (1024, 1024));
    plan.rect((640, 896), (896, 1024));
    plan.player((64, 64));
    let body = Image::solid(32, 56, 200).standing();
    let wad = ["PLAYA0", "PLAYB0", "PLAYC0", "PLAYD0"]
        .into_iter()
        .fold(Wad::pwad(), |wad, name| wad.sprite(name, &body));
    launch.wads.push(wad.map("MAP01", &plan).archive("corridor.wad"));
    launch
}

/// Runs to the corner, looks round it, and looks back.
fn run_down_corridor() -> Demo {
    let mut rig = with_corridor(recording()).start();
    for (key, tics) in [(Input::KeyW, 80), (Input::ArrowLeft, 17), (Input::ArrowRight, 17), (Input::KeyZ, 20)]
    {
        rig.app.press(key);
        rig.frames(tics);
        rig.app.release(key);
    }
    demo_of(&rig)
}

#[test]
fn a_rival_is_seen_and_changes_nothing() {
    let demo = run_down_corridor();
    let race = |options: &mut Options| options.runner.races.push(demo);
    let [alone, racing] = [recording(), recording().with(race)].map(|launch| {
        let mut rig = with_corridor(launch.settings("hud = 'none'")).start();
        rig.frames(15);
        rig
    });
    assert_eq!((racing.state(), aids(&racing)), (alone.state(), "ghost".to_owned()));
    // The sign of the recording is in the top rows.
    let lower_half = |rig: &Rig| rig.picture().rgba.split_off(64 * 24 * 4);
    assert_ne!(lower_half(&racing), lower_half(&alone));
}

#[test]
fn after_a_seek_the_automap_holds_what_the_demo_had_seen() {
    let demo = run_down_corridor();
    let watch = || {
        with_corridor(Launch::title())
            .with(|options| options.start = Start::Demo(Box::new(demo.clone()), None))
            .start()
    };
    let lines_seen = |rig: &Rig| {
        rig.app.seats.first.ui.automap_notes().iter().skip(8).map(|bits| bits.count_ones()).sum::<u32>()
    };
    let [early, late] = [10, 125].map(|tics| {
        let mut rig = watch();
        (0..tics).for_each(|_| rig.frame_of(super::TIC, [320, 200]));
        lines_seen(&rig)
    });
    assert!(early < late);

    let mut rig = watch();
    rig.frames(1);
    rig.tap(Input::Tab);
    for (tic, seen) in [(125, late), (10, early), (125, late)] {
        rig.app.seek(tic).unwrap();
        rig.frame_of(Default::default(), [320, 200]);
        assert_eq!(lines_seen(&rig), seen, "at tic {tic}");
    }
}

#[test]
fn trackers_speak_once_and_events_are_timed() {
    let mut rig = Launch::map(1)
        .with(|options| (options.runner.track_reality, options.runner.time_use) = (true, 10))
        .start();
    rig.frames(1);
    assert_eq!(rig.notice(), "Almost reality!");
    rig.app.press(Input::ArrowLeft);
    rig.frames(20);
    rig.tap(Input::Space);
    assert_eq!(rig.app.runner_status().timed_event, Some(("Use", 21)));
    rig.frames(10);
    assert_eq!(rig.app.runner_status().timed_event, None);
}
